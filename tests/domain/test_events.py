import pytest
from pydantic import PydanticUserError, ValidationError

from keelbook.domain.errors import BadBook
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Model
from keelbook.domain.events.codec import decode, encode
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.domain.state.fold import fold

KEEL = ShipLaidDown(name="Wren", system="points", pack="0")


def test_an_event_cannot_be_changed():
    with pytest.raises(ValidationError, match="frozen"):
        KEEL.name = "Robin"
    with pytest.raises(ValidationError, match="frozen"):
        del KEEL.name
    assert (KEEL.replace(name="Robin").name, KEEL.name) == ("Robin", "Wren")


@pytest.mark.parametrize(
    ("topic", "content", "place"),
    [
        ("ShipRenamed/1", "{}", ("name",)),
        ("ShipRenamed/1", '{"name":"Wren","colour":"red"}', ("colour",)),
        ("PaymentMade/1", '{"price":1.5}', ("price",)),
        ("OwnershipTransferred/1", '{"owner":"Auk","kind":"theft"}', ("kind",)),
        ("HullChosen/1", '{"changes":[{"part":"hull","size":1}]}', ("changes", 0, "size")),
        ("StakesChanged/1", '{"stakes":[["Auk"]]}', ("stakes", 0, 1)),
        ("SuppliesUsed/1", '{"things":[{"units":"NaN"}]}', ("things", 0, "units")),
    ],
)
def test_a_field_that_is_missing_unknown_or_of_another_type_is_refused(topic, content, place):
    with pytest.raises(ValidationError) as refusal:
        decode(topic, content)
    assert refusal.value.errors()[0]["loc"] == place


def test_events_are_stored_under_a_name_and_version():
    assert decode("ShipLaidDown/1", encode(KEEL)) == KEEL
    with pytest.raises(BadBook, match="newer release"):
        decode("ShipLaidDown/2", encode(KEEL))


def test_the_fold_raises_on_an_event_that_it_does_not_know():
    class ShipPainted(ShipEvent):
        pass

    with pytest.raises(TypeError, match="ShipPainted"):
        fold([KEEL, ShipPainted()], None)


def test_a_model_is_built_without_reading_its_callers_locals():
    """Reading them from inside a comprehension can crash an early Python 3.13."""

    class Crate(Model):
        tons: "Tons"

    Tons = int
    with pytest.raises(PydanticUserError, match="not fully defined"):
        Crate(tons=1)
