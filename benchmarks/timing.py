"""Timing whole processes, and printing rows of Markdown."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import NamedTuple

Job = Callable[[], float]
"""Does one run, and gives its seconds."""

_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    elapsed: float
    cpu: float


def run(*command: str | Path, watch: Callable[[int], None] | None = None) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=_ENVIRONMENT)
    if watch:
        watch(process.pid)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"Failed: {' '.join(map(str, command))[:300]}")
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, cpu)


def peak(*command: str | Path) -> tuple[float, float]:
    """CPU seconds, and megabytes: the peak of the process, plus that of each of its helpers."""
    peaks: dict[str, int] = {}

    def watch(pid: int) -> None:
        while not os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            for each in (str(pid), *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
                with suppress(OSError):
                    status = Path(f"/proc/{each}/status").read_text()
                    peaks.update((each, int(kb)) for kb in re.findall(r"VmHWM:\s+(\d+)", status))
            time.sleep(0.02)

    return run(*command, watch=watch).cpu, sum(peaks.values()) / 1024


@dataclass(frozen=True)
class Clock:
    cpu: bool

    def job(self, *command: str | Path) -> Job:
        def timed() -> float:
            cost = run(*command)
            return cost.cpu if self.cpu else cost.elapsed

        return timed


def typical(runs: int, *jobs: Job) -> list[float]:
    """Each job's median. They take turns, since a shared host has quick spells and slow ones."""
    rounds = [[job() for job in jobs] for _ in range(runs)]
    return [median(times) for times in zip(*rounds, strict=True)]


def heading(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def seconds(times: Sequence[float]) -> list[str]:
    return [f"{each:.3f} s" if each < 10 else f"{each:.1f} s" for each in times]


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"
