import pytest
from pydantic import ValidationError

from keelbook.domain.errors import BadBook
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.codec import decode, encode
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.domain.fold import fold

KEEL = ShipLaidDown(name="Wren", system="points", pack="0")


def test_an_event_cannot_be_changed():
    with pytest.raises(ValidationError, match="frozen"):
        KEEL.name = "Robin"


def test_events_are_stored_under_a_name_and_version():
    assert decode("ShipLaidDown/1", encode(KEEL)) == KEEL
    with pytest.raises(BadBook, match="newer release"):
        decode("ShipLaidDown/2", encode(KEEL))


def test_the_fold_raises_on_an_event_that_it_does_not_know():
    class ShipPainted(ShipEvent):
        pass

    with pytest.raises(TypeError, match="ShipPainted"):
        fold([KEEL, ShipPainted()], None)
