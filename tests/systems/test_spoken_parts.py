"""What a sheet prints for a part can be typed back as its name."""

import re

import pytest

from keelbook.domain.decisions import naming
from keelbook.domain.decisions.battle import destroy
from keelbook.domain.errors import Refusal
from keelbook.domain.parts import Choice, Count, Level, Order, Several, part_name
from keelbook.domain.parts.design import changed
from keelbook.domain.parts.parsing import order_for
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import template_design, templates
from keelbook.domain.values.formatting import in_words, said, said_change
from keelbook.projections.sheet_building import said_of

TEMPLATES = [(name, each.key) for name in SYSTEM_NAMES for each in templates(get_system(name))]
SNAKE = re.compile(r"[A-Za-z0-9]_[A-Za-z0-9]")


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("turret#2", "triple:pulse_laser,pulse_laser", "triple turret, two pulse lasers"),
        ("turret#1", "double+pop_up:sandcaster", "double pop-up turret, sandcaster"),
        ("turret", "+beam_laser+beam_laser", "two beam lasers"),
        ("double_turret#1", "beam_laser+empty", "double turret, one beam laser"),
        ("battery#1", "laser:50:bay_50:tl12", "laser battery of 50, 50-ton bay, TL12"),
        ("weapon#1", "heavy:my_old gun", "heavy weapon, my_old gun"),
        ("custom#1", "smelter:4:90000", "smelter (size 4, Cr90,000)"),
        ("armory", "2", "2 armories"),
        ("fuel_tons", "1044", "1,044 tons of fuel"),
        ("handling", "-2", "handling -2"),
        ("ai_core", "basic", "basic AI core"),
    ],
)
def test_a_part_is_told_as_people_say_it(key, value, words):
    assert said(key, value) == words


def test_a_change_is_told_as_people_say_it():
    assert said_change("jump_drive", "A", "B") == "jump drive A -> B"
    assert said_change("fuel_scoops", "yes", "no") == "fuel scoops removed"
    assert said_change("turret#2", None, "single") == "single turret (#2)"


def test_an_order_in_a_message_loses_its_underscores_and_still_works():
    told = in_words("jump_drive is short: fit fuel_tons=44, or stateroom=2.")
    assert told == 'jump drive is short: fit "fuel tons=44", or stateroom=2.'
    system = get_system("cepheus")
    design = plan(system, system.pack, {}, ["hull_tons=200", "fuel tons=44"]).design
    assert design["fuel_tons"] == "44"


def _values(part):
    if isinstance(part, Choice):
        return part.options
    if isinstance(part, Level):
        return {str(int(part.lowest) + more) for more in (1, 2)}
    return [part.read(part.example)] if part.example and part.name != "carried_craft" else []


@pytest.mark.parametrize("name", SYSTEM_NAMES)
def test_every_part_of_the_catalogue_is_heard_as_itself(name):
    system = get_system(name)
    catalogue = system.catalogue(system.pack, {})
    wrong = []
    for part in catalogue:
        key = f"{part.name}#1" if isinstance(part, Several) else part.name
        for value in _values(part):
            words = said_of(part, key, value)
            order = order_for(catalogue, {}, words)
            meant = changed({}, part.fit({}, Order(part.name, value)))
            if catalogue.get(order.part) != part or changed({}, part.fit({}, order)) != meant:
                wrong.append((key, value, words, order))
            assert not SNAKE.search(words)
    assert wrong == []


@pytest.mark.parametrize(
    ("name", "hull", "words", "fitted"),
    [
        ("cepheus", "hull_tons=200", "Double pop-up turret, two sandcasters",
         {"turret#1": "double+pop_up:sandcaster,sandcaster"}),
        ("cepheus", "hull_tons=200", "2 x single turret (#4,5)",
         {"turret#1": "single", "turret#2": "single"}),
        ("modular", "frame=V", "triple turret, two beam lasers",
         {"triple_turret#1": "beam_laser+beam_laser+empty"}),
        ("modular", "frame=V", "triple turret, one beam laser",
         {"triple_turret#1": "beam_laser+empty+empty"}),
        ("hybrid", "hull_tons=200", "laser battery of 4, turret, TL11",
         {"battery#1": "laser:4:turret:tl11"}),
        ("points", "scale=4", "galley (Cr8,000)", {"fitting#1": "galley:8000"}),
    ],
)  # fmt: skip
def test_a_part_that_is_not_aboard_can_be_said(name, hull, words, fitted):
    system = get_system(name)
    design = plan(system, system.pack, {}, [hull]).design
    assert plan(system, system.pack, design, [words]).design == design | fitted


def test_a_misspelt_weapon_is_named_in_the_refusal():
    system = get_system("cepheus")
    with pytest.raises(Refusal, match=r"plse_laser.*Did you mean pulse_laser"):
        plan(system, system.pack, {}, ["hull_tons=200", "triple turret, two plse lasers"])


def test_to_name_some_staterooms_adds_them():
    system = get_system("cepheus")
    design = {"hull_tons": "200", "stateroom": "10"}
    assert plan(system, system.pack, design, ["two staterooms"]).design["stateroom"] == "12"
    assert plan(system, system.pack, design, [], ["2 staterooms"]).design["stateroom"] == "8"


@pytest.mark.parametrize(("name", "template"), TEMPLATES)
def test_a_template_is_built_again_from_the_words_on_its_sheet(book, name, template):
    sheet = book.new("Pattern", system=name, template=template).sheet
    printed = [str(run) for run in sheet.runs()]
    copy = book.new("Copy", *printed, system=name).sheet
    assert sorted((part_name(p.part), str(p.value)) for p in copy.parts) == sorted(
        (part_name(p.part), str(p.value)) for p in sheet.parts
    )
    readings = [text for each in (*sheet.headline, *sheet.details) for text in vars(each).values()]
    assert not SNAKE.search(" ".join([*printed, *readings]))


def _result(call, *arguments, **options):
    try:
        return call(*arguments, **options)
    except Refusal as refusal:
        return type(refusal)


@pytest.mark.parametrize(("name", "template"), TEMPLATES)
def test_each_part_of_a_template_answers_to_its_words_as_to_its_key(book, name, template):
    sheet = book.new("Wren", system=name, template=template).sheet
    book.commission("Wren", waive=[each.rule for each in sheet.violations], note="As printed")
    with book.reader.history("Wren", None) as (history, branch, moment):
        vessel = history.vessel(branch, moment)
    design = template_design(vessel.system, vessel.pack, template)
    for each in {(part_name(p.part), p.said): p for p in sheet.parts}.values():
        part, value = vessel.catalogue[each.part], design[each.part]
        typed = f"{part.name}={value}"
        more = f"{part.name}=+{value}" if isinstance(part, Count) else typed
        assert _result(vessel.plan, [each.said]) == _result(vessel.plan, [more]), each.said
        pairs = [(each.said, typed)]
        if number := each.part.partition("#")[2]:
            pairs.append((f"{each.said} (#{number})", f"{each.part}={value}"))
        for words, typed in pairs:
            assert _result(vessel.plan, [], [words]) == _result(vessel.plan, [], [typed]), words
            assert _result(destroy, vessel, [words]) == _result(destroy, vessel, [typed]), words
            meant = (_result(naming.meant, vessel, naming.named(vessel, t)) for t in (words, typed))
            assert next(meant) == next(meant), words


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("cepheus", "turret", "double:beam_laser,beam_laser"),
        ("modular", "double_turret", "beam_laser"),
        ("hybrid", "battery", "laser:2:double_turret"),
    ],
)
def test_a_turret_is_named_by_its_size_and_weapon(name, key, value):
    system = get_system(name)
    catalogue = system.catalogue(system.pack, {})
    for text in ("double beam laser", "Double Beam Laser turret", f"{key}=double beam lasers"):
        assert order_for(catalogue, {}, text) == Order(key, value)
    assert order_for(catalogue, {}, "3 double beam lasers") == Order(key, f"3x{value}")
