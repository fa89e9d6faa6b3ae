"""Jargon, the glossary, readability and statistics: what is known about words, with no paper in hand."""
