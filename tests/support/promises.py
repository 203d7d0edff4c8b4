"""Comparing what a later release shows with what an earlier one did."""

WORDING = {"message", "warnings", "remarks", "group", "said", "headline", "details"}


def holds(actual, expected):
    """A later release may add keys and reword sentences, and may change nothing else."""
    if isinstance(expected, dict):
        return all(holds(actual[key], expected[key]) for key in expected.keys() - WORDING)
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected
