"""Plainread."""
from assistant.privacy import silence_telemetry
silence_telemetry()
