"""Ships that many tests start from, and a check that a refusal writes nothing."""

from contextlib import contextmanager

import pytest

from keelbook.ledger import Refusal

POINT = 2_250  # a point at Scale 4, in credits
KESTREL = (2 * 3 + 10) * POINT  # two steps of Speed at 3 points, ten blocks of cargo at 1
SPEED_RETROFIT = 16_875  # 3 points x Cr2,250 x 2.5
BEAGLE_PARTS = "jump_drive=A manoeuvre_drive=A power_plant=A fuel_tons=30 stateroom=4 turret=single"
STATEROOM = 500_000
TRADERS_UPKEEP = 39_903


def kestrel(book, name="Kestrel", *, commissioned=True):
    """A Scale 4 civilian Kharos, ordered on 010-1105 and delivered the same day."""
    book.new(name, "scale=4", "builder=kharos", system="points", owner="Tern", date="001-1105")
    book.fit(name, "speed=3", "cargo=10", date="001-1105")
    if commissioned:
        book.commission(name, date="010-1105", days=0)


def beagle(book, name="Beagle", *, commissioned=True):
    """A 200-ton trader, ordered on 010-1105 and delivered the same day."""
    book.new(name, "hull_tons=200", system="cepheus", owner="Tern", date="001-1105")
    book.fit(name, *BEAGLE_PARTS.split(), date="001-1105")
    if commissioned:
        book.commission(name, date="010-1105", days=0)


def parts(sheet):
    return {fitted.part: fitted.value for fitted in sheet.parts}


@contextmanager
def refused(book, match, kind=Refusal):
    before = book.head()
    with pytest.raises(kind, match=match):
        yield
    assert book.head() == before


def trader(book, name="B", owner="Tern", **options):
    """A used merchant trader, bought for Cr20,000,000 on 001-1105."""
    options = {"price": "20M", "date": "001-1105"} | options
    return book.acquire(name, template="merchant_trader", owner=owner, **options)


def carrier(book):
    """The freighter C and the launch L, which is not aboard yet."""
    book.acquire("C", template="merchant_freighter", price="20M", owner="Tern", date="001-1105")
    book.acquire("L", template="launch", system="cepheus", price="4M", owner="Tern")


def cash(book):
    return {each.owner: each.cash for each in book.balance()}
