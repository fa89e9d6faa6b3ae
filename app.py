"""Builds and launches the page. This is the entry point of a Gradio Space."""

import os

if os.environ.get("SPACES_ZERO_GPU"):
    import spaces  # noqa: F401 - ZeroGPU needs it imported before torch

from assistant import Reader
from assistant.web.server import serve

if __name__ == "__main__":
    serve(Reader())
