"""The reading room: a Gradio page with the paper and the conversation side by side."""
