"""Comparing what a later release shows with what an earlier one did."""

WORDING = {"message", "warnings", "remarks", "group", "said", "headline", "details"}
AS_OF_TODAY = {"age"}
"""Earlier releases gave these as of the ship's last entry."""

DERIVED = {"worth"}
"""Net worth now counts stakes, and what other owners owe."""


def holds(actual, expected):
    """A later release may add keys and reword sentences, and may change nothing else."""
    if isinstance(expected, dict):
        keys = expected.keys() - WORDING - AS_OF_TODAY - DERIVED
        return all(holds(actual[key], expected[key]) for key in keys)
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected
