"""Measuring whole processes, and printing rows of Markdown."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Job = Callable[[], float]
"""Does one run, and gives its CPU seconds."""

_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    cpu: float
    """User and system seconds, with those of the processes that it waited for."""
    megabytes: float
    """Its peak resident size."""


def run(*command: str | Path) -> Cost:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=_ENVIRONMENT)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))[:300]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def job(*command: str | Path) -> Job:
    return lambda: run(*command).cpu


def typical(runs: int, *jobs: Job) -> list[float]:
    """Each job's median. They take turns, since a shared host has quick spells and slow ones."""
    rounds = [[each() for each in jobs] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def seconds(times: Sequence[float]) -> list[str]:
    return [f"{each:.3f} s" if each < 10 else f"{each:.1f} s" for each in times]


def compared(label: str, first: float, second: float) -> None:
    row(label, *seconds([first, second]), f"{second / first:.2f}")
