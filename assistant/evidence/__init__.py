"""Finds the sentences that answer a question, and knows when there are none."""
