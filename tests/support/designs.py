"""Building and assessing designs without a book."""

from functools import partial

from keelbook.domain.parts.design import minus, staying
from keelbook.domain.pricing import price_retrofit
from keelbook.domain.rules.house_rules import house_pack
from keelbook.domain.rules.planning import plan
from keelbook.domain.rules.registry import get_system
from keelbook.domain.rules.templates import built_in_craft, template_design


class Yard:
    """One system and pack. Orders are written as on the command line, apart by spaces."""

    def __init__(self, system, rules=None):
        self.system = get_system(system)
        self.pack = house_pack(self.system, rules) if rules else self.system.pack

    def plan(self, design, fits="", removals=""):
        craft = partial(built_in_craft, self.system, self.pack)
        return plan(self.system, self.pack, design, fits.split(), removals.split(), craft)

    def design(self, orders):
        return self.plan({}, orders).design

    def template(self, key):
        return template_design(self.system, self.pack, key)

    def assess(self, design, *standing):
        design = self.design(design) if isinstance(design, str) else design
        return self.system.assess(self.pack, design, *standing)

    def broken_rules(self, design):
        return {violation.rule for violation in self.assess(design).violations}

    def retrofit(self, design, fits="", removals=""):
        design = self.design(design) if isinstance(design, str) else design
        changes = self.plan(design, fits, removals).changes
        return price_retrofit(self.system, self.pack, design, changes)


def total(lines):
    return sum(line.amount for line in lines)


def taken_out(part, change):
    """What a change takes off the ship, as the value that would fit it again."""
    was = part.pieces(change.before)
    gone = minus(was, staying(was, part.pieces(change.after)))
    return part.loose(gone) if gone else None
