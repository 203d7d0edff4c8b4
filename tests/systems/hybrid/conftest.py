import pytest

from designs import Yard


@pytest.fixture(scope="session")
def yard():
    return Yard("hybrid")


@pytest.fixture
def stats(yard):
    return lambda design: yard.assess(design).stats


@pytest.fixture
def added(yard):
    """The tons and credits that `parts` add to the ship `base`."""

    def difference(base, parts):
        before, after = yard.assess(base), yard.assess(f"{base} {parts}")
        return after.budgets["tons"].used - before.budgets["tons"].used, after.price - before.price

    return difference


@pytest.fixture
def violation(yard):
    """The one rule that a design breaks."""

    def only(design):
        (broken,) = yard.assess(design).violations
        return broken

    return only
