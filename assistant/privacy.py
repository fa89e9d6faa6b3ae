"""Switches off the telemetry of the libraries underneath, which read these variables on import."""

import os

QUIET = {
    "OPENVINO_TELEMETRY_OPTOUT": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "GRADIO_ANALYTICS_ENABLED": "False",
}


def silence_telemetry() -> None:
    os.environ.update(QUIET)
