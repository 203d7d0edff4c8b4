"""Time `keelbook solve`, as a whole process, on each template's own specification.

    uv run python benchmarks/shipwright.py [--runs N] [SYSTEM]...

It prints a Markdown table, and exits 1 if an answer is missing, illegal, over the target time, or
dearer than a template that it can be compared with.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass

from keelbook.domain.amounts import plain
from keelbook.domain.rules.registry import get_system
from keelbook.domain.rules.templates import template_design, templates
from keelbook.domain.solver.brief import search_of

TARGET_SECONDS = 2

# The stats, then the parts, that make up a specification. A discount or a cheaper core is among
# the parts, so that the answer is priced on the same terms as the template.
SPECIFICATIONS = {
    "points": (
        "speed handling armour deflection_fore deflection_aft hull_points system_points"
        " power_capacity heat_threshold hardpoints module_slots cargo_tons berth_slots",
        "slipstream_drive atmospheric_package landing_systems barracks_bunk ai_core",
    ),
    "cepheus": (
        "jump thrust armour cargo_tons hardpoints",
        "stateroom low_berth emergency_low_berth barracks extra_cabin_passengers standard_design",
    ),
    "modular": ("jump thrust armour cargo_tons staterooms bunks low_berths", ""),
    "hybrid": ("jump thrust cargo_tons", "tl armour stateroom low_berth"),
}


@dataclass(frozen=True)
class Case:
    system: str
    template: str
    demands: tuple[str, ...]
    price: int
    objection: str
    """Why the template is no yardstick, if it is none."""


def cases(name: str) -> Iterator[Case]:
    system = get_system(name)
    stats, parts = (names.split() for names in SPECIFICATIONS[name])
    for template in templates(system):
        design = template_design(system, system.pack, template.key)
        sheet = system.assess(system.pack, design)
        figures = {stat: sheet.stats[stat] for stat in stats if stat in sheet.stats}
        demands = [f"{k}={v if isinstance(v, str) else plain(v)}" for k, v in figures.items()]
        demands += [f"{part}={design[part]}" for part in parts if part in design]
        needs = search_of(system).shortfalls(system.pack, design, sheet)
        short = " and ".join(need for need, amount in needs.items() if amount)
        objection = "illegal" if sheet.violations else short and f"short of {short}"
        yield Case(name, template.key, tuple(demands), sheet.price, objection)


def solve(case: Case, *options: str) -> tuple[int | None, float]:
    """The price of the answer, if it is a legal one, and the seconds that the process took."""
    command = [sys.executable, "-m", "keelbook.cli", "solve", "--json", "--system", case.system]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        run = subprocess.run(
            [*command, *options, *case.demands], cwd=folder, capture_output=True, encoding="utf-8"
        )
        seconds = time.perf_counter() - started
    answer = json.loads(run.stdout or "{}")
    return answer["price"] if answer.get("legal") else None, seconds


def verdict(case: Case, price: int | None) -> tuple[str, bool]:
    if price is None:
        return "NO ANSWER", False
    if case.objection == "illegal":
        return "template is illegal", True
    if price <= case.price:
        return "no dearer", True
    # A template that is legal but would not work is held against the answer to the same standard.
    bare = solve(case, "--bare")[0] if case.objection else None
    if bare is not None and bare <= case.price:
        return f"no dearer with `--bare`; template is {case.objection}", True
    return "DEARER", False


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the shipwright on each template.")
    parser.add_argument("systems", nargs="*", metavar="SYSTEM", default=list(SPECIFICATIONS))
    parser.add_argument("--runs", type=int, default=3, help="The median of this many is reported.")
    arguments = parser.parse_args()
    if arguments.runs < 1 or not set(arguments.systems) <= set(SPECIFICATIONS):
        parser.error(f"Give 1 run or more, and systems from {', '.join(SPECIFICATIONS)}.")
    print("| System | Template | Its price | Answer | Check | Seconds |")
    print("|---|---|--:|--:|---|--:|")
    times, faults = [], 0
    for case in (case for name in arguments.systems for case in cases(name)):
        runs = [solve(case) for _ in range(arguments.runs)]
        price, seconds = runs[0][0], statistics.median(seconds for _, seconds in runs)
        check, passed = verdict(case, price)
        times.append(seconds)
        faults += not passed
        cells = (case.system, case.template, f"{case.price:,}", f"{price or 0:,}", check)
        print(f"| {' | '.join(cells)} | {seconds:.2f} |", flush=True)
    slow = sum(seconds >= TARGET_SECONDS for seconds in times)
    print(
        f"\n{len(times)} templates; slowest {max(times):.2f} s; {slow} over the target of"
        f" {TARGET_SECONDS} s; {faults} failed the price check."
    )
    return int(bool(slow or faults))


if __name__ == "__main__":
    sys.exit(main())
