"""The conversation: familiarity, intents, follow-ups and safety replies."""
