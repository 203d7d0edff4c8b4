"""Under graded terms an old part costs money to take out, which must not end a search early."""

import pytest


@pytest.mark.parametrize(
    ("system", "template", "demand", "new", "old"),
    [
        ("cepheus", "merchant_trader", "computer_rating=15", 2_000_000, 160_000),
        ("hybrid", "trader", "refinery=2", 200_000, 100_000),
    ],
)
def test_a_budget_that_just_covers_a_swap_finds_it(book, system, template, demand, new, old):
    book.new("Mule", system=system, template=template)
    book.commission("Mule")
    book.adopt("Mule", settings="retrofit.terms=graded")
    # A minor part costs 1.1 times its price to fit, and 0.1 times to take out.
    charge = new * 11 // 10 + old // 10
    assert book.solve_retrofit("Mule", demand, budget=charge, quote=True).credits == charge
