"""Ways into a paper besides the chat. Each is a thin layer over the same evidence, wording and check."""
