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


def in_service(book, terms, parts):
    book.new("Mule", "bridge", "barracks", *parts.split(), system="modular")
    book.commission("Mule")
    book.adopt("Mule", settings=f"retrofit.terms={terms}")


def test_a_modular_retrofit_weighs_major_parts_against_minor_ones(book):
    # It draws 4 of 4, and needs 4 more. A small plant is major, and a generator is not.
    in_service(book, "graded", "frame=IV m_drive_basic fusion_plant_small")
    found = book.solve_retrofit("Mule", "thrust=3", quote=True)
    assert found.credits == 2 * 500_000 * 3 // 2 + 2 * 250_000 * 11 // 10


@pytest.mark.parametrize(("hits", "fetches"), [((), 2_000_000), (("jump_drive_1",), 1_000_000)])
def test_a_modular_retrofit_trades_in_an_outdone_drive_and_keeps_the_holds(book, hits, fetches):
    in_service(
        book, "trade_in", "frame=V jump_drive_1 fuel_storage fusion_plant_small cargo_hold=3"
    )
    for part in hits:
        book.damage("Mule", part)
    found = book.solve_retrofit("Mule", "jump=2", quote=True)
    assert found.credits == 6_000_000 * 11 // 10 - fetches
