"""The designer's choices, what they say of themselves, and the orders that they make."""

from html.parser import HTMLParser

import pytest

from keelbook.domain.parts import Several
from keelbook.domain.parts.slots import Slot, filling_of, slots_of, value_of
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import template_design, templates
from ships import beagle, kestrel, parts


class Bench(HTMLParser):
    """What a browser would send from a page's form, and the options of each list."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.options, self.list, self.option = {}, {}, None, None
        self.feed(page[page.index('<form class="bench"') :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and "name" in given:
            if given.get("type") != "file" and (
                given.get("type") != "checkbox" or "checked" in given
            ):
                self.fields.setdefault(given["name"], []).append(given.get("value", ""))
        elif tag == "select":
            self.list = given["name"]
        elif tag == "option" and self.list:
            self.option = given["value"]
            if "selected" in given or self.list not in self.fields:
                self.fields[self.list] = [self.option]

    def handle_data(self, text):
        if self.option is not None:
            self.options.setdefault(self.list, {})[self.option] = text

    def handle_endtag(self, tag):
        self.option = None
        if tag == "select":
            self.list = None


def send(visitor, ship, edits, path="/design", intent="record", status=303):
    fields = Bench(visitor.get("/design", ship=ship)).fields | edits | {"intent": intent}
    return visitor.post(path, fields, status, ship=ship)


@pytest.fixture
def hull(book):
    book.new(
        "Tern", "hull_tons=200", "power_plant=B", "turret=2x double beam laser", system="cepheus"
    )


def test_a_drive_says_what_it_gives_and_takes(visitor, hull):
    drives = Bench(visitor.get("/design", ship="Tern")).options["part:jump_drive"]
    # The drive table: B is 15 tons and MCr20, and gives Jump-2 in a 200-ton hull.
    assert drives["B"].startswith("B: jump 2, ")
    assert "15 tons, Cr20,000,000" in drives["B"]


def test_the_choices_follow_a_hull_that_is_not_fitted_yet(visitor, hull):
    page = send(visitor, "Tern", {"part:hull_tons": "400"}, intent="preview", status=200)
    assert Bench(page).options["part:jump_drive"]["B"].startswith("B: jump 1, ")


def test_armour_is_offered_by_whole_layers_of_its_type(visitor, hull):
    page = send(visitor, "Tern", {"part:armour_type": "crystaliron"}, intent="preview", status=200)
    layers = Bench(page).options["part:armour"]
    # Crystaliron gives 4 points for each 5% of the hull, at 20% of the hull's MCr8.
    assert list(layers)[:3] == ["0", "4", "8"]
    assert layers["8"].startswith("8: 20 tons, Cr3,200,000")


def test_a_mount_has_a_list_for_each_weapon_that_it_holds(visitor, hull):
    def weapons(mount):
        page = send(visitor, "Tern", {"slot:turret+1:0:0": mount}, intent="preview", status=200)
        return sum(name.startswith("slot:turret+1:2:") for name in Bench(page).options)

    assert [weapons("single"), weapons("triple")] == [1, 3]


def test_one_of_two_like_mounts_is_rearmed_and_a_third_is_built(visitor, book, hull):
    rearmed = {"slot:turret#1:2:1": "sandcaster", "only:turret#1": "1"}
    built = {"slot:turret+1:0:0": "triple", "slot:turret+1:1:0": "pop_up"}
    send(visitor, "Tern", rearmed | built | {"slot:turret+1:2:2": "missile_rack"})
    assert [parts(book.show("Tern"))[f"turret#{number}"] for number in (1, 2, 3)] == [
        "double:beam_laser,sandcaster",
        "double:beam_laser,beam_laser",
        "triple+pop_up:missile_rack",
    ]


def test_a_stepper_takes_like_mounts_out(visitor, book, hull):
    send(visitor, "Tern", {"times:turret#1": "1"})
    assert [key for key in parts(book.show("Tern")) if "#" in key] == ["turret#1"]


@pytest.mark.parametrize(
    ("template", "edits", "key", "value"),
    [
        (
            "sparrows_due",
            {"slot:weapon+1:1:0": "blast", "slot:weapon+1:1:4": "auto"},
            "weapon",
            "8D:blast:auto",
        ),
        (
            "corsair",
            {"slot:battery+1:1:0": "6", "slot:battery+1:3:0": "11"},
            "battery",
            "laser:6:turret:tl11",
        ),
        ("patrol_corvette", {"slot:triple_turret+1:0:0": "railgun"}, "triple_turret", "railgun"),
        ("model_20", {"slot:mount+1:1:0": "sealed"}, "mount", "standard:sealed"),
        (
            "ore_lighter",
            {"slot:custom+1:0:0": "Mk 2: rover", "slot:custom+1:2:0": "5k"},
            "custom",
            "Mk 2: rover:0:5000",
        ),
    ],
)
def test_each_system_builds_its_parts(visitor, book, template, edits, key, value):
    book.new("Tern", template=template)
    send(visitor, "Tern", edits)
    assert value in [v for k, v in parts(book.show("Tern")).items() if k.startswith(f"{key}#")]


@pytest.mark.parametrize("name", SYSTEM_NAMES)
def test_every_stock_part_goes_into_its_slots_and_back(name):
    system = get_system(name)
    for template in templates(system):
        design = template_design(system, system.pack, template.key)
        for key, value in design.items():
            if isinstance(part := system.catalogue(system.pack, design)[key], Several):
                slots = slots_of(part)
                assert value_of(slots, filling_of(slots, value)) == value


def test_a_plugins_pattern_that_has_no_slots_is_one_typed_field():
    assert slots_of(Several(name="sail", read=str, pattern="<area> m2")) == [Slot("sail")]


def test_a_row_that_is_refused_keeps_its_typing(visitor, hull):
    page = send(
        visitor, "Tern", {"slot:custom+1:0:0": "still", "slot:custom+1:1:0": "big"}, status=422
    )
    assert Bench(page).fields["slot:custom+1:1:0"] == ["big"]
    assert (
        page.index('id="row:custom+1"') < page.index('id="fault"') < page.index('id="row:custom+2"')
    )


@pytest.mark.parametrize(("answer", "speed"), [("fit", 4), ("leave", 3)])
def test_commissioning_asks_about_unsaved_edits(visitor, book, answer, speed):
    kestrel(book, commissioned=False)
    page = send(visitor, "Kestrel", {"part:speed": "4"}, "/commission", "preview", 200)
    assert "edits that are not saved" in page
    fields = Bench(page).fields | {"edits": answer, "intent": "record"}
    visitor.post("/commission", fields, ship="Kestrel")
    sheet = book.show("Kestrel")
    assert (sheet.status, parts(sheet)["speed"], sheet.paid) == ("in service", speed, sheet.price)


def test_merging_takes_the_plans_unsaved_edits_along(visitor, book):
    kestrel(book)
    book.branch("Kestrel", "fast")
    page = send(visitor, "Kestrel@fast", {"part:speed": "4"}, "/merge", "preview", 200)
    visitor.post("/merge", Bench(page).fields | {"intent": "record"}, ship="Kestrel@fast")
    assert parts(book.show("Kestrel"))["speed"] == 4


def test_the_players_designer_does_not_stir_for_a_secret_refit(player, book):
    def drawn():
        page = player.get("/design", ship="Beagle")
        return page[page.index('id="redrawn"') : page.index("For the log")]

    beagle(book)
    before = drawn()
    book.retrofit("Beagle", "double beam laser", "low_berth=2", secret=True)
    assert drawn() == before


def test_an_illegal_ship_is_shown_its_violations_and_no_trial(visitor, book):
    kestrel(book, commissioned=False)
    book.fit("Kestrel", "speed=73")
    page = visitor.get("/commission", ship="Kestrel")
    assert "over the Scale 4 budget" in page
    assert "Mend that in the designer" in page
    assert [word for word in ("A trial", "Waived", "a retrofit costs") if word in page] == []
