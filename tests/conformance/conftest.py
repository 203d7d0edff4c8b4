"""What the one suite needs to know of each system. A new system adds a `Case`."""

from dataclasses import dataclass

import pytest

from keelbook.domain.registry import SYSTEM_NAMES


@dataclass(frozen=True)
class Case:
    system: str
    template: str
    """A legal ship with room for `part`, and for one unit of space more."""
    part: str
    order: str
    """Adds `part`."""
    cost: int
    """What `order` adds to the price at the yard."""
    warship: str
    restricted: str
    """A part of the warship that a civilian may not keep as it is."""
    dearer: str
    """House rules under which `order` adds `dearer_cost`."""
    dearer_cost: int
    preparation: tuple[str, ...]
    """Makes the room, at the yard."""


CASES = {
    case.system: case
    for case in (
        Case(
            system="points",
            template="model_20",
            preparation=("module_slots=+2",),
            part="workshop",
            order="workshop=+1",
            cost=12_000,
            warship="shoiyan_picket",
            restricted="hardpoints",
            dearer="modules.workshop.cost = 20_000",
            dearer_cost=20_000,
        ),
        Case(
            system="cepheus",
            template="merchant_trader",
            preparation=("standard_design=no",),
            part="laboratory",
            order="laboratory",
            cost=1_000_000,
            warship="light_cruiser",
            restricted="particle_beam",
            dearer='components.laboratory.cost = "MCr3"',
            dearer_cost=3_000_000,
        ),
        Case(
            system="modular",
            template="free_trader",
            preparation=("cargo_hold=2",),
            part="brig",
            order="brig",
            cost=300_000,  # one slot at the Special rate
            warship="mercenary_cruiser",
            restricted="computer_military",
            dearer="modules.brig.extra_cost = 100_000",
            dearer_cost=400_000,
        ),
        Case(
            system="bands",
            template="sparrows_due",
            preparation=("cargo_hold=no", "atmospheric=no"),
            part="workshop",
            order="workshop",
            cost=10_692_000,  # 22,500,000 x 1.44 x 0.75 = 24,300,000, and 0.44 of that
            warship="line_warship",
            restricted="command_suite",
            dearer="factors.quality = 2",
            dearer_cost=24_300_000,
        ),
        Case(
            system="hybrid",
            template="trader",
            preparation=("low_berth=0",),
            part="low_berth",
            order="low_berth",
            cost=50_000,
            warship="line_battleship",
            restricted="spinal_mount",
            dearer="quarters.low_berth.cost = 80_000",
            dearer_cost=80_000,
        ),
    )
}


@pytest.fixture(params=SYSTEM_NAMES)
def case(request):
    return CASES[request.param]


@pytest.fixture
def drawn(book, case):
    """The sheet of `Ship`, at the yard."""
    start = {"system": case.system, "template": case.template, "owner": "Tern Freight"}
    return book.new("Ship", *case.preparation, **start).sheet


@pytest.fixture
def built(book, drawn):
    """The sheet of `Ship`, in service."""
    return book.commission("Ship", days=0).sheet
