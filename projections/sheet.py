"""A ship's sheet, as `show` gives it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple, Self

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.accounts.postings import Balances
from keelbook.domain.amounts import credits
from keelbook.domain.state.loans import Loan, running
from keelbook.domain.values.crew import duties
from keelbook.domain.values.dates import day_number, years_between
from keelbook.domain.values.harm import has_passed

MAIN = "main"
MONTHLY_COST = "Monthly cost"

Number = int | Decimal
Figure = Number | str


@dataclass(frozen=True)
class Difference:
    name: str
    before: Figure | None
    after: Figure | None


@dataclass(frozen=True)
class Usage:
    used: Number
    limit: Number


@dataclass(frozen=True)
class Breach:
    rule: str
    message: str
    waived: bool
    said: str = ""
    """The rule and the message, in a player's words."""


@dataclass(frozen=True)
class Fitted:
    part: str
    value: Figure
    group: str
    damaged: bool
    said: str = ""
    """As people say it, which any command takes as the part's name."""


@dataclass(frozen=True)
class Share:
    """What one part takes of the ship's main budget, which is its first."""

    part: str
    """Empty for what the rules count, but no command can name."""
    said: str
    kind: str
    """Such as `drive`, `fuel`, `hold` or `quarters`. It decides where the part is drawn."""
    size: Number


class PartGroup(NamedTuple):
    """Parts that are alike, told once."""

    group: str
    said: str
    numbers: tuple[int, ...]

    def __str__(self) -> str:
        """`3 x triple turret (#1-3)`."""
        if not self.numbers:
            return self.said
        first, last, count = self.numbers[0], self.numbers[-1], len(self.numbers)
        unbroken = count > 2 and last - first < count
        which = f"{first}-{last}" if unbroken else ",".join(map(str, self.numbers))
        return f"{f'{count} x ' if count > 1 else ''}{self.said} (#{which})"


@dataclass(frozen=True)
class Reading:
    """One line of a sheet, with its units."""

    label: str
    text: str


@dataclass(frozen=True)
class Damage:
    """So many units of a part, each of which has taken so many hits."""

    part: str
    count: Number
    hits: int
    of: Number
    """How many are aboard."""
    kind: str = ""
    """The weapon, if it is one in a mount that is itself sound or hit otherwise."""
    said: str = ""
    """What is damaged, as people say it."""

    def __str__(self) -> str:
        some = f"{self.count:,} of {self.of:,} damaged" if self.of != 1 else "damaged"
        return f"{self.said or self.part}: {some}{f', {self.hits} hits' if self.hits > 1 else ''}"


@dataclass(frozen=True)
class Suffered:
    """What a hit did to the fuel, the cargo or the crew."""

    date: str
    kind: str
    """`leak` (tons an hour), `fuel` or `cargo` (a percentage), `injury` or `radiation`."""
    amount: int
    part: str
    everyone: bool
    said: str


@dataclass(frozen=True)
class Target:
    """Something that `damage` can name."""

    part: str
    said: str
    count: Number | None = None
    """How many points or units there are to hit, if `part=N` hits so many."""


@dataclass(frozen=True)
class Hired:
    name: str
    post: str
    salary: int
    since: str
    also: tuple[str, ...] = ()
    """Further posts, which the one salary covers."""

    @property
    def duties(self) -> str:
        return duties(self.post, self.also)


@dataclass(frozen=True)
class Vacancy:
    post: str
    count: int


@dataclass(frozen=True)
class Lot:
    name: str
    tons: Number
    cost: int


@dataclass(frozen=True)
class Creditor:
    kind: str
    """`wages`, `upkeep`, `instalments`, or `bill` for one of the table's own."""
    name: str
    """The hand, lender or bill, if it has a name."""
    amount: int
    """Negative if they were paid too much."""

    @property
    def said(self) -> str:
        if self.kind == "bill":
            return self.name
        return self.kind.capitalize() + (f" to {self.name}" if self.name else "")

    @classmethod
    def all_of(cls, balances: Balances, owner: str | None) -> tuple[Self, ...]:
        debts = balances.debts(owner) if balances.owed(owner) > 0 else ()
        return tuple(cls(account.kind, account.name, amount) for account, amount in debts)


@dataclass(frozen=True)
class Sheet:
    ship: str
    branch: str
    system: str
    status: str
    """`yard`, `in service`, `retired`, `lost` or `scrapped`."""
    owner: str | None
    tier: str | None
    """The owner's tier, once a transfer has named one."""
    date: str
    legal: bool
    """No violations at all. One that is waived still counts, and says so."""
    violations: tuple[Breach, ...]
    warnings: tuple[str, ...]
    remarks: tuple[str, ...]
    price: int
    paid: int
    stats: Mapping[str, Figure]
    budgets: Mapping[str, Usage]
    parts: tuple[Fitted, ...]
    damaged: tuple[str, ...]
    destroyed: tuple[str, ...]
    build_days: int | None
    ready: str | None
    """When the latest work in a yard ends."""
    yard: str
    place: str
    condition: str
    age: int | None
    pack: str
    house_figures: tuple[str, ...]
    damage: tuple[Damage, ...] = ()
    harm: tuple[Suffered, ...] = ()
    """It is listed until its part is repaired, or for 30 days if it was to the crew."""
    targets: tuple[Target, ...] = ()
    crew: tuple[Hired, ...] = ()
    vacant: tuple[Vacancy, ...] = ()
    """The posts that the rules require and nobody fills."""
    arrears: int = 0
    """Its owner's unpaid bills for it on the day asked about, by default today."""
    headline: tuple[Reading, ...] = ()
    """What players ask for first."""
    details: tuple[Reading, ...] = ()
    """The other stats. Neither lists what is absent."""
    wrecks: tuple[str, ...] = ()
    """`destroyed`, as people say it."""
    monthly_cost: int | None = None
    """Of running it, without loans. `None` once it has left service."""
    as_of: str = ""
    """The day asked about, by default today. `date` is that of the ship's latest entry."""
    shares: tuple[Share, ...] = ()
    rulings: tuple[str, ...] = ()
    """Those of the `remarks` that are on what the rules say, or how they were read."""

    creditors: tuple[Creditor, ...] = ()
    """To whom the arrears are owed."""
    manifest: tuple[Lot, ...] = ()
    hold: Usage | None = None
    """In tons. `None` where the system has no tons of cargo, and so sets no limit."""

    def on(self, date: str, dues: Dues) -> Self:
        """The same sheet on a later day, when it is older and more bills have fallen due."""
        date, age = max(self.date, date or self.date, key=day_number), self.age
        schedule, balances = dues.schedule, dues.on(date)
        if age is not None and (delivered := schedule.delivered):
            age += years_between(delivered, date) - years_between(delivered, self.date)
        headline = self.headline
        if running(schedule.loans, date) != running(schedule.loans, self.date):
            others = (each for each in headline if each.label != MONTHLY_COST)
            headline = (*others, *monthly_reading(self.monthly_cost, schedule.loans, date))
        past = [each for each in self.harm if has_passed(each.part, each.date, date)]
        outdated = {each.said for each in past}
        return replace(
            self,
            as_of=date,
            age=age,
            headline=headline,
            arrears=max(balances.owed(schedule.owner), 0),
            creditors=Creditor.all_of(balances, schedule.owner),
            harm=tuple(each for each in self.harm if each not in past),
            warnings=tuple(each for each in self.warnings if each not in outdated),
        )

    def runs(self) -> list[PartGroup]:
        """The parts as a sheet lists them: by group, and without those that are absent."""
        groups: dict[str, dict[tuple[str, str], list[int]]] = {}
        for each in self.parts:
            if each.value not in ("no", "none"):
                name, _, number = each.part.partition("#")
                numbers = groups.setdefault(each.group, {}).setdefault((name, each.said), [])
                numbers += [int(number)] if number else []
        return [
            PartGroup(group, said, tuple(numbers))
            for group, runs in groups.items()
            for (_, said), numbers in runs.items()
        ]

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text, parse_float=Decimal)
        fields["violations"] = [Breach(**item) for item in fields["violations"]]
        fields["damage"] = [Damage(**item) for item in fields["damage"]]
        fields["harm"] = [Suffered(**item) for item in fields["harm"]]
        fields["targets"] = [Target(**item) for item in fields["targets"]]
        fields["crew"] = [Hired(**item | {"also": tuple(item["also"])}) for item in fields["crew"]]
        fields["manifest"] = [Lot(**item) for item in fields["manifest"]]
        fields["hold"] = fields["hold"] and Usage(**fields["hold"])
        fields["vacant"] = [Vacancy(**item) for item in fields["vacant"]]
        fields["shares"] = [Share(**item) for item in fields["shares"]]
        fields["parts"] = [Fitted(**item) for item in fields["parts"]]
        for name in ("headline", "details"):
            fields[name] = [Reading(**item) for item in fields.get(name, ())]
        fields["budgets"] = {name: Usage(**item) for name, item in fields["budgets"].items()}
        fields |= {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
        return cls(**fields)


def name_of(ship: str, branch: str) -> str:
    return ship if branch == MAIN else f"{ship}@{branch}"


def figure(value: str) -> Figure:
    """A design's stored value, as a number if it is one."""
    if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value):
        return Decimal(value) if "." in value else int(value)
    return value


def monthly_reading(upkeep: int | None, loans: Iterable[Loan], date: str) -> list[Reading]:
    instalments = sum(loan.monthly for loan in running(loans, date))
    costs = {"to run it": upkeep, "to its backers": instalments}
    told = " and ".join(f"{credits(cost)} {what}" for what, cost in costs.items() if cost)
    return [Reading(MONTHLY_COST, told)] if told else []
