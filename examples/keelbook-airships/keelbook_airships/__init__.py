"""Airships: everything aboard has a weight, and speed is thrust over weight."""

from collections.abc import Iterator

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.packs import CommonFigures, Figures, Pack, Rows
from keelbook.domain.parts import Choice, Count, Design, Part, extras
from keelbook.domain.system import System
from keelbook.domain.worksheet import Worksheet


class Envelope(Figures):
    cost: int
    lift: int
    weight: int


class Fitting(Figures):
    cost: int
    weight: int
    thrust: int = 0


class Flight(Figures):
    top_speed: int


class AirshipFigures(CommonFigures):
    envelopes: Rows[Envelope]
    fittings: Rows[Fitting]
    flight: Flight


class Airships(System):
    name = "airships"
    title = "Airships"
    model = AirshipFigures
    space = "tons"

    def parts(self, pack: Pack, design: Design) -> Iterator[Part]:
        figures = pack.read(AirshipFigures)
        yield Choice(
            name="envelope",
            group="Hull",
            role="hull",
            required=True,
            fixed=True,
            options=tuple(figures.envelopes),
            origin=figures.envelopes.origin(),
        )
        for name, row in figures.fittings.items():
            size, cost = f"{row.weight} tons", credits(row.cost)
            yield Count(name=name, size=size, cost=cost, origin=row.origin())

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        if "envelope" not in design:
            sheet.violate("envelope_required", "there is no envelope: fit one")
            return
        figures = sheet.read(AirshipFigures)
        envelope, thrust = figures.envelopes[design["envelope"]], 0
        sheet.charge("envelope", "Envelope", envelope.cost, rule="An envelope has a list price")
        sheet.limit("tons", envelope.lift)
        sheet.use("tons", envelope.weight, "envelope")
        for name, row in figures.fittings.items():
            if count := int(design.get(name, 0)):
                sheet.charge(name, name.capitalize(), count * row.cost, rule="Sold by the unit")
                thrust += count * row.thrust
                sheet.use("tons", count * row.weight, name)
        for extra in extras(sheet.pack, design):
            sheet.charge_extra(extra)
            sheet.use("tons", extra.size, extra.key)

        weight = sheet.used("tons")
        sheet.stat("speed", min(thrust // weight, figures.flight.top_speed))
        if (excess := weight - envelope.lift) > 0:
            sheet.violate(
                "too_heavy", f"it cannot lift: shed {grouped(excess)} tons", excess=excess
            )


SYSTEM = Airships()
