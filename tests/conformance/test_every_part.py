"""Every part and template of every system keeps to the protocol."""

import random

import tomli_w

from keelbook.conformance.checks import house_rules, parts, total
from keelbook.domain.rules.house_rules import house_pack
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.registry import get_system
from keelbook.domain.rules.templates import built_in_craft, template_design
from keelbook.domain.values.documents import parse_toml
from keelbook.ledger import Book


def order_for(entry, aboard):
    """An order that changes the part, made from its entry alone, as a picker would."""
    match entry.kind:
        case "several":
            return f"{entry.name}={entry.example}"
        case "choice" | "flag":
            options = (option for option in reversed(entry.options) if option != entry.default)
            return f"{entry.name}={next(options)}"
    return f"{entry.name}={aboard.get(entry.name, entry.minimum) + entry.step}"


def test_every_part_can_be_fitted_and_removed(book, case):
    (hull,) = [entry.name for entry in Book.parts(case.system) if entry.required]
    system = get_system(case.system)
    size = template_design(system, system.pack, case.template)[hull]
    bare = book.new("Bare", f"{hull}={size}", system=case.system).sheet

    def fit_and_remove(book):
        for entry in book.catalogue("Bare"):
            if not entry.required:
                order = order_for(entry, parts(bare))
                assert book.fit("Bare", order).changes, order
                trail = book.price("Bare")
                assert total(trail.lines) == trail.price, order
                restoring = book.fit if entry.default == "yes" else book.remove
                after = restoring("Bare", entry.name).sheet
                assert (parts(after), after.price) == (parts(bare), bare.price), order

    book.batch(fit_and_remove, dry_run=True)


def test_the_order_of_fitting_does_not_change_a_yard_price(book, case):
    model = book.new("Model", system=case.system, template=case.warship).sheet
    hull = {entry.name for entry in book.catalogue("Model") if entry.role == "hull"}
    orders = [(each.part.partition("#")[0], each.value) for each in model.parts]
    settings = [f"{name}={value}" for name, value in orders if name in hull]
    rest = [f"{name}={value}" for name, value in orders if name not in hull]

    def build(book):
        book.new("Copy", *settings, system=case.system)
        return [book.fit("Copy", order) for order in rest][-1].sheet

    for seed in range(2):
        random.Random(seed).shuffle(rest)
        copy = book.batch(build, dry_run=True)
        assert (copy.price, copy.budgets, copy.stats) == (model.price, model.budgets, model.stats)


def test_every_template_enters_a_book_at_its_listed_price(book, case):
    for entry in Book.templates(case.system):
        result = book.new(entry.key, system=case.system, template=entry.key)
        assert (result.price, result.legal) == (entry.price, entry.legal)
        assert total(book.price(entry.key).lines) == entry.price


def test_every_design_table_reads_back_as_it_was_written(case):
    system = get_system(case.system)
    pack = house_pack(system, house_rules(case, "parts.smelter = { size = 1, cost = 5 }"))
    designs = [template_design(system, pack, entry.key) for entry in Book.templates(case.system)]
    everything = (entry for entry in Book.parts(case.system) if entry.kind != "level")
    orders = [order_for(entry, {}) for entry in everything if entry.role != "hull"]

    def planned(design, orders):
        return plan(system, pack, design, orders, (), lambda n: built_in_craft(system, pack, n))

    model = template_design(system, pack, case.template)
    own = planned(model, ["smelter=2", "custom=Shrine:0.5:9"]).design
    for design in [*designs, own, planned(own, orders).design]:
        table = parse_toml(tomli_w.dumps(system.write_design(pack, design)), "the design")
        assert planned({}, system.read_design(table)).design == design
