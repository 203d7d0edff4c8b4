import random
import textwrap
from collections import Counter

import pytest

from keelbook.domain.errors import Refusal
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.registry import get_system
from keelbook.domain.state.ship import Ship
from keelbook.domain.systems.cepheus.figures import figures_of

SYSTEM = get_system("cepheus")
PACK = SYSTEM.pack
FIGURES = figures_of(PACK)

HERON = (
    "Using a 200-ton hull (4 Hull, 4 Structure), the Heron works the frontier. It carries a type-B"
    " jump drive, M-drive A and power plant B. It has forty-four tons of fuel, a Model/2bis"
    " computer and basic military electronics. Aboard are six staterooms and a dozen low berths."
    " It is armed with a dual turret with a pulse laser and a sandcaster. The hull is streamlined"
    " and self-sealing, with 4 points of crystaliron armor. There are 60 tons of cargo space. It"
    " costs MCr51.5 and takes 44 weeks to build."
)
HERON_PARTS = (
    "hull_tons=200 jump_drive=B manoeuvre_drive=A power_plant=B fuel_tons=44 computer=2 bis"
    " electronics=basic_military stateroom=6 low_berth=12 turret=double:pulse_laser,sandcaster"
    " configuration=streamlined self_sealing armour=crystaliron:4"
)


def read(text):
    return SYSTEM.read_descriptions(PACK, text)


def built(orders):
    design = plan(SYSTEM, PACK, {}, orders.split() if isinstance(orders, str) else orders).design
    return Counter((key.partition("#")[0], value) for key, value in design.items())


def saying(sentence):
    (draft,) = read(f"Using a 400-ton hull, the Tern is a trader. {sentence}")
    return draft


def test_a_paragraph_in_another_authors_words():
    (draft,) = read(HERON)
    assert (draft.name, draft.unread) == ("Heron", ())
    assert built(draft.orders) == built(HERON_PARTS)
    assert (draft.printed["price"], draft.printed["cargo_tons"]) == (51_500_000, 60)
    assert "Not found in the paragraph, and so left out: tech level." in draft.remarks


@pytest.mark.parametrize("width", range(24, 80, 19))
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_what_copying_from_a_pdf_leaves_changes_nothing(width, end):
    text = textwrap.fill(HERON + " Fuel scoops are fitted.", width)
    text = text.replace("staterooms", "state-\nrooms").replace("fi", "\ufb01")
    (draft,) = read(text.replace("military", "mili\xadtary").replace("\n", end))
    assert (built(draft.orders), draft.unread) == (built(f"{HERON_PARTS} fuel_scoops"), ())


def test_several_ships_under_headings():
    wren = "The Wren is built on a 100-ton streamlined hull. It has two staterooms."
    first, second = read(f"# Our ships\n\n## **TL 11 Grey Heron**\n\n{HERON}\n\n## Wren\n{wren}")
    assert (first.name, first.unread, second.name) == ("Grey Heron", ("Our ships",), "Wren")
    assert built(first.orders) == built(f"{HERON_PARTS} tech_level=11")
    assert built(second.orders) == built("hull_tons=100 configuration=streamlined stateroom=2")


@pytest.mark.parametrize("text", ["", "date,ship,action", "A fine ship with two staterooms."])
def test_text_with_no_ship_gives_none(text):
    assert not read(text)


@pytest.mark.parametrize(
    ("sentence", "orders"),
    [
        ("It has one hundred and twenty-two low berths.", "low_berth=122"),
        ("It has 1,200 smart missiles and no vault.", "smart_missile=1200"),
        ("It has ten probe drones.", "probe_drones=2"),
        ("It has two double turrets with four beam lasers.", "turret=2xdouble:2xbeam_laser"),
        ("It has a triple beam laser turret.", "turret=triple:3xbeam_laser"),
        (
            "It has a double turret with particle beams and a particle beam bay.",
            "turret=double:2xparticle_beam particle_beam",
        ),
        ("It has a backup power plant A.", "spare=power_plant:A"),
    ],
)
def test_phrases(sentence, orders):
    draft = saying(sentence)
    assert (built(draft.orders), draft.unread) == (built(f"hull_tons=400 {orders}"), ())


def test_hangars_come_with_their_craft():
    found = built(
        saying("It has three hangars, two holding fighters and one housing a cutter.").orders
    )
    assert (found["custom_hangar", "10"], found["cutter", "1"]) == (2, 1)
    assert sum(count for (part, _), count in found.items() if part == "carried_craft") == 3


@pytest.mark.parametrize(
    "sentence",
    [
        "It has room for two triple turrets",
        "It has four luxury staterooms",
        "It lacks a vault, a library and fuel scoops",
        "It has a computer Model 9",
        "It has 2.5 staterooms",
        "It has 9,999 single turrets",
    ],
)
def test_what_is_not_understood_is_listed_and_fits_nothing(sentence):
    draft = saying(f"{sentence}.")
    assert (built(draft.orders), draft.unread) == (built("hull_tons=400"), (sentence,))


def test_a_part_given_twice_keeps_the_first_and_lists_the_second():
    draft = saying("It has jump drive B. It has jump drive C.")
    assert built(draft.orders) == built("hull_tons=400 jump_drive=B")
    assert draft.unread == ("It has jump drive C",)


def test_an_assumption_is_remarked_on():
    draft = saying("It has a triple turret with missiles. It costs MCr9, including discounts.")
    assert "3 missile racks to a triple turret" in " ".join(draft.remarks)
    assert "Assumed to be a standard design" in " ".join(draft.remarks)


def random_orders(rng):
    small = rng.random() < 0.3
    tables = FIGURES.small_craft if small else FIGURES

    def pick(table):
        return rng.choice(list(table))

    def turret():
        mount = pick(FIGURES.turrets)
        arms = [
            pick(FIGURES.turret_weapons)
            for _ in range(rng.randint(0, FIGURES.turrets[mount].weapons))
        ]
        return (
            f"turret={rng.randint(1, 3)}x{mount}{pick(['', '+pop_up', '+fixed'])}:{','.join(arms)}"
        )

    likely = [
        f"tech_level={rng.randint(7, 15)}",
        f"configuration={pick(['distributed', 'streamlined fuel_scoops'])}",
        f"armour={pick(FIGURES.armour.types)}:{rng.randint(1, 12)}",
        f"manoeuvre_drive={pick(tables.drives)}",
        f"power_plant={pick(['', 'fission:', 'antimatter:'])}{pick(tables.drives)}",
        f"fuel_tons={rng.randint(1, 20_000) / 100}",
        f"computer={rng.randint(1, 7)}{pick(['', '/bis', '/fib', '/bis/fib'])}",
        f"electronics={pick(list(FIGURES.electronics)[1:])}",
        f"controls={pick(FIGURES.small_craft.controls)} extra_cabin_passengers=2 airlock"
        f" cutter_module={pick(FIGURES.small_craft.cutter_modules)}"
        if small
        else f"jump_drive={pick(['', 'warp:', 'hyperspace:'])}{pick(FIGURES.drives)}",
        f"spare={pick(['bridge', 'computer:2', 'power_plant:A', 'electronics:advanced'])}",
        pick(FIGURES.armour.options),
        pick(["standard_design", "architect_fee"]),
        "custom_hangar=2x12.5 launch_tube=10 carried_craft=2xSkiff:12.5:700000",
        f"custom=Still,and-bar:1.5:{rng.randint(1, 10**7)}",
        turret(),
        turret(),
    ]
    counted = [key for table in FIGURES.counted.values() for key in table if key != "fuel_scoops"]
    orders = [order for order in likely if rng.random() < 0.7]
    orders += [f"{key}={rng.randint(1, 3)}" for key in rng.sample(counted, 8)]
    return " ".join([f"hull_tons={pick(tables.hulls)}", *orders]).split()


@pytest.mark.parametrize("seed", range(25))
def test_keelbooks_own_description_reads_back_to_the_design(seed):
    orders = random_orders(random.Random(seed))
    design = plan(SYSTEM, PACK, {}, orders).design
    (draft,) = read(SYSTEM.export("usd", Ship(name="St. Elmo's Fire", design=design), PACK, ""))
    assert (draft.name, draft.unread) == ("St. Elmo's Fire", ())
    assert built(draft.orders) == built(orders)
    assert draft.printed["price"] == SYSTEM.assess(PACK, design).price


@pytest.mark.parametrize("seed", range(5))
def test_mangled_text_gives_drafts_that_can_be_built_or_a_refusal(seed):
    rng = random.Random(seed)
    design = plan(SYSTEM, PACK, {}, random_orders(rng)).design
    source = f"{HERON} {SYSTEM.export('usd', Ship(name='Tern', design=design), PACK, '')}".split(
        " "
    )
    junk = [*source, *'()".,:#\n\0\u0130\u017f\u0663\xbd', "9" * 15, "0", "no", "half a", "TL0"]
    for _ in range(12):
        words = [rng.choice(junk) if rng.random() < 0.1 else word for word in source]
        try:
            drafts = read(" ".join(words))
        except Refusal as refusal:
            assert "the rules stop at 5,000" in str(refusal)
        else:
            assert all(built(draft.orders) for draft in drafts)


@pytest.mark.parametrize(
    "aside",
    [
        " (she is cheap to run.)",
        ". Her crews love her (she is cheap to run!)",
        ". She is not fast (but she is cheap to run.)",
        '. Crews call her "the bucket."',
        ". (She is cheap to run.)",
    ],
)
def test_a_sentence_may_end_inside_brackets_or_quotation_marks(aside):
    (plain,) = SYSTEM.read_descriptions(PACK, HERON)
    (draft,) = SYSTEM.read_descriptions(PACK, HERON.replace("frontier.", f"frontier{aside}"))
    assert draft.orders == plain.orders
