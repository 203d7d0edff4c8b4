"""Who holds how many shares, in a ship or in a company."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import TopologicalSorter

from keelbook.domain.values.names import label_key

Stakes = Mapping[str, int]
Companies = Mapping[str, Stakes]
"""The stakes in each owner that has any, by the `label_key` of its name."""


def restaked(stakes: Stakes, changes: Sequence[tuple[str, int]]) -> dict[str, int]:
    named = {label_key(holder) for holder, _ in changes}
    return pooled([*(each for each in stakes.items() if label_key(each[0]) not in named), *changes])


def pooled(stakes: Iterable[tuple[str, int]]) -> dict[str, int]:
    joined: dict[str, tuple[str, int]] = {}
    for holder, shares in stakes:
        name, held = joined.get(label_key(holder), (holder, 0))
        joined[label_key(holder)] = name, held + shares
    return {holder: shares for holder, shares in joined.values() if shares}


def innermost_first(companies: Companies) -> list[str]:
    """Each comes after those that it holds shares in. A circle raises `graphlib.CycleError`."""
    order: TopologicalSorter[str] = TopologicalSorter()
    for company, stakes in companies.items():
        for holder in stakes:
            order.add(label_key(holder), company)
    return [name for name in order.static_order() if companies.get(name)]
