"""The Cepheus rules behind the protocol that all systems share."""

from collections.abc import Iterable, Mapping, Sequence

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Origin, Pack
from keelbook.domain.parts import LOST, Change, Design, Order, Part, part_name
from keelbook.domain.state.loans import running
from keelbook.domain.state.ship import Ship
from keelbook.domain.system import Draft, System
from keelbook.domain.systems.cepheus import (
    catalogue,
    command,
    crew,
    damage,
    description,
    design_file,
    engineering,
    fittings,
    hull,
    pack_checks,
    shorthand,
    totals,
    weapons,
)
from keelbook.domain.systems.cepheus.battle import HitTracks
from keelbook.domain.systems.cepheus.figures import CepheusFigures, figures_of
from keelbook.domain.systems.cepheus.turrets import Turret
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.values.crew import Post
from keelbook.domain.values.documents import Document
from keelbook.domain.worksheet import Worksheet

# Each step is billed, and is reviewed once the whole bill is known.
_DESIGN_SEQUENCE = (
    (hull.bill, hull.review),
    (engineering.bill_drives, engineering.review_drives),
    (engineering.bill_fuel, engineering.review_fuel),
    (command.bill, command.review),
    (fittings.bill_fittings, fittings.review_fittings),
    (fittings.bill_hangars, fittings.review_hangars),
    (weapons.bill, weapons.review),
)


def _crewed(pack: Pack, design: Design) -> Design:
    """The parts by which wages and fuel are billed."""
    if figures_of(pack).readings.spares_are_crewed:
        return design
    return {key: value for key, value in design.items() if part_name(key) != "spare"}


class Cepheus(System):
    name = "cepheus"
    title = "Cepheus Engine starships and small craft"
    model = CepheusFigures
    space = "tons"
    damage_rules = HitTracks()
    formats = ("usd", "twodsix")

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        # A part of the wrong class of hull is a violation, so a hull can change under its parts.
        return catalogue.listing(pack)

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        vessel = CepheusVessel(sheet, design)
        for bill, _ in _DESIGN_SEQUENCE:
            bill(vessel)
        command.bill_unlisted_software(vessel)
        totals.bill(vessel)
        for _, review in _DESIGN_SEQUENCE:
            review(vessel)
        damage.review(vessel)
        crew.review(vessel)
        totals.review(vessel)

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        return shorthand.expand(pack, order)

    def expand_removal(self, pack: Pack, order: Order) -> Sequence[Order]:
        return shorthand.expand_removal(pack, order)

    def check_pack(self, pack: Pack) -> None:
        pack_checks.check(pack)

    def lesser(self, pack: Pack, design: Design, key: str) -> Iterable[Design]:
        vessel, worse = CepheusVessel(Worksheet(pack), design), super().lesser(pack, design, key)
        if key not in engineering.ENGINES:
            return worse
        return (parts for parts in worse if engineering.serves(vessel, key, parts[key]))

    def without(self, key: str, value: str, banned: frozenset[str]) -> str | None:
        left = Turret.stored(value).without(banned) if part_name(key) == "turret" else None
        return str(left) if left else None

    def list_price(
        self, sheet: Worksheet, design: Design, change: Change
    ) -> tuple[Exact, int] | None:
        """The first tanks and the standard suite are free, so only a replacement has a price."""
        if change.before not in (None, LOST) or change.now is None:
            return None
        price = damage.price_of_free(CepheusVessel(sheet, design), change.part, change.now)
        return (price, 0) if price else None

    def upkeep(self, sheet: Worksheet, design: Design, assessment: Assessment) -> None:
        self.crewed_upkeep(sheet, design, assessment, {})

    def crewed_upkeep(
        self, sheet: Worksheet, design: Design, assessment: Assessment, taken: Mapping[str, int]
    ) -> None:
        totals.bill_upkeep(CepheusVessel(sheet, _crewed(sheet.pack, design)), assessment, taken)

    def posts(self, pack: Pack, design: Design, assessment: Assessment) -> Sequence[Post]:
        return totals.posts(crew.complement(CepheusVessel(Worksheet(pack), _crewed(pack, design))))

    def full_posts(self, pack: Pack, design: Design, assessment: Assessment) -> Sequence[Post]:
        vessel = CepheusVessel(Worksheet(pack), design)
        return totals.posts(crew.complement(vessel) | crew.full(vessel))

    def review_quarters(
        self, sheet: Worksheet, design: Design, assessment: Assessment, heads: int
    ) -> None:
        crew.review_quarters(CepheusVessel(sheet, design), heads)

    def wage(self, pack: Pack, post: str) -> Exact:
        return totals.wage(figures_of(pack), post)

    def wage_origin(self, pack: Pack, post: str) -> Origin:
        figures = figures_of(pack)
        return figures.running.monthly_salary_cr.origin(totals.paid_as(figures, post))

    def read_design(self, table: Document) -> list[Order]:
        return design_file.read(table)

    def write_design(self, pack: Pack, design: Design) -> Document:
        return design_file.write(self, pack, design)

    def design_schema(self) -> Document:
        return design_file.schema(figures_of(self.pack), self.catalogue(self.pack, {}))

    def export(self, format: str, ship: Ship, pack: Pack, date: str) -> str:
        if format not in self.formats:
            return super().export(format, ship, pack, date)
        if format == "usd":
            vessel = CepheusVessel(Worksheet(pack), ship.design)
            return description.describe(ship.name, vessel, self.assess(pack, ship.design))
        from keelbook.domain.systems.cepheus.foundry import writer  # noqa: PLC0415

        loans = running(ship.loans, date)
        monthly, balance = sum(n.monthly for n in loans), sum(n.balance(date) for n in loans)
        mortgage = writer.Mortgage(monthly, balance) if loans else None
        return writer.write(self, ship.name, pack, ship.design, ship.standing, mortgage)

    def read_foreign(self, document: Document) -> Draft | None:
        from keelbook.domain.systems.cepheus.foundry import reader as foundry_reader  # noqa: PLC0415

        return foundry_reader.read(self, document)

    def read_descriptions(self, pack: Pack, text: str) -> Sequence[Draft]:
        from keelbook.domain.systems.cepheus import usd  # noqa: PLC0415

        return usd.read(self, pack, text)
