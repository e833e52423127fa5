"""Timing a call, or `scales` as a whole process."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path

BUILD = Path(__file__).resolve().parent.parent / "target/release"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def scales(line: str, repeats: int = 1) -> tuple[float, str]:
    """The best wall time of a command, and its peak memory."""
    return program(f"scales {line} --quiet --replace", repeats)


def program(line: str, repeats: int) -> tuple[float, str]:
    """The same of any program of the release build."""
    name, *arguments = line.split()
    command = ["/usr/bin/time", "-f", "%M", "-o", "peak", str(BUILD / name), *arguments]
    best = seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats)
    return best, f"{int(Path('peak').read_text()) / 1e6:.2f} GB"
