"""The figures of `charts.html`, as positions to draw at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from keelbook.domain.values.dates import day_number
from keelbook.projections.dossier.scales import Sums, Years, year_of
from keelbook.projections.reports.fortunes import Fortune
from keelbook.projections.reports.lives import Lives


@dataclass(frozen=True)
class FortunesPlot:
    years: Years
    sums: Sums
    paths: Mapping[str, str]
    handovers: list[Fortune]
    """The first reading under each later owner."""
    yearly: list[Fortune]
    """The last reading of each year, for those who cannot see the lines."""


def fortunes_plot(readings: Sequence[Fortune]) -> FortunesPlot:
    series = {
        name: [(each.date, getattr(each, name)) for each in readings]
        for name in ("value", "debt", "cash")
    }
    years = Years.between(readings[0].date, readings[-1].date)
    sums = Sums.around([amount for line in series.values() for _, amount in line])
    return FortunesPlot(
        years=years,
        sums=sums,
        paths={name: sums.stairs(years, line) for name, line in series.items()},
        handovers=[now for was, now in pairwise(readings) if now.owner != was.owner],
        yearly=list({year_of(each.date): each for each in readings}.values()),
    )


def lives_axis(lives: Lives) -> Years:
    return Years.between(min((life.since for life in lives.parts), key=day_number), lives.until)
