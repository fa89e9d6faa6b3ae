"""Keeps a model's weights from being counted in memory twice."""

import ctypes
import mmap
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_EVERY_SECONDS = 0.2


def _release(file: Path) -> None:
    for line in Path("/proc/self/maps").read_text().splitlines():
        fields = line.split(maxsplit=5)
        # Read-only or shared, so the file still has every page.
        if fields[-1] == str(file) and (fields[1].startswith("r-") or fields[1].endswith("s")):
            start, end = (int(address, 16) for address in fields[0].split("-"))
            ctypes.CDLL(None).madvise(ctypes.c_void_p(start), ctypes.c_size_t(end - start), mmap.MADV_DONTNEED)


@contextmanager
def releasing(file: Path) -> Iterator[None]:
    """OpenVINO copies a mapped file's weights into its own layout and keeps the pages. On Linux, this frees them."""
    done = threading.Event()

    def keep_releasing() -> None:
        while sys.platform == "linux" and not done.is_set():
            done.wait(_EVERY_SECONDS)
            _release(file.resolve())

    thread = threading.Thread(target=keep_releasing, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
