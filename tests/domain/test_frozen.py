"""A `Frozen` class is a frozen dataclass, whatever is asked of it first."""

import dataclasses
import inspect
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from keelbook import ledger
from keelbook.domain.frozen import ByKeyword, Frozen


@pytest.fixture
def berth():
    class Berth(Frozen):
        deck: int
        guests: tuple = dataclasses.field(default_factory=tuple)
        code: str = dataclasses.field(default="", repr=False)

    return Berth


FIRST_QUESTIONS = {
    "is it one": lambda kind: dataclasses.is_dataclass(kind),
    "its fields": lambda kind: [f.name for f in dataclasses.fields(kind)][-1] == "code",
    "its signature": lambda kind: [*inspect.signature(kind).parameters][-1] == "code",
    "an instance": lambda kind: dataclasses.astuple(kind(2)) == (2, (), ""),
    "a plain subclass": lambda kind: type("Cabin", (kind,), {})(2).deck == 2,
    "a dataclass under it": lambda kind: (
        dataclasses.make_dataclass("Suite", [("rooms", int, 3)], bases=(kind,), frozen=True)(
            2
        ).rooms
        == 3
    ),
}


@pytest.mark.parametrize("question", FIRST_QUESTIONS)
def test_any_first_use_makes_it(berth, question):
    assert FIRST_QUESTIONS[question](berth)


def test_it_is_compared_hashed_shown_and_frozen(berth):
    one = berth(2, code="secret")
    assert {one, berth(2, (), "secret")} == {one}
    assert one not in (berth(2), (2, (), "secret"))
    assert repr(dataclasses.replace(one, deck=3)).endswith("Berth(deck=3, guests=())")
    with pytest.raises(dataclasses.FrozenInstanceError):
        one.deck = 3


def test_threads_may_be_first_together(berth):
    with ThreadPoolExecutor(8) as pool:
        assert [each.deck for each in pool.map(berth, range(64))] == list(range(64))


def test_results_are_frozen_dataclasses_that_can_be_pickled(book):
    sheet = book.new("Beagle", system="cepheus", template="merchant_trader").sheet
    assert pickle.loads(pickle.dumps(sheet)) == sheet
    kinds = (getattr(ledger, name) for name in ledger.__all__)
    assert all(kind.__dataclass_params__.frozen for kind in kinds if issubclass(kind, Frozen))


class Fitting(ByKeyword):
    name: str
    tons: int = 1


class Locker(Fitting):
    keys: int


def test_by_keyword_inherits_fields_and_is_changed_only_in_a_copy():
    locker = Locker(name="Arms", keys=2)
    assert (locker.replace(tons=4).tons, locker.replace(tons=4).keys, locker.tons) == (4, 2, 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        locker.tons = 3


@pytest.mark.parametrize("given", [{"name": "Arms"}, {"name": "Arms", "keys": 2, "key": 1}])
def test_by_keyword_names_a_missing_or_unknown_field(given):
    with pytest.raises(TypeError, match="key"):
        Locker(**given)
