"""Errors that the package raises on purpose."""


class ReaderError(Exception):
    """A refusal. Its message is worded for the reader: it names the cause and what to do."""


class ModelError(Exception):
    """The generator failed, timed out or was too busy. The safe wording is used instead."""
