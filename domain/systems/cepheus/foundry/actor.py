"""A ship actor of Foundry VTT's twodsix system, its sums, and a design's bill in the same terms."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, as_decimal, parse_credits, parse_number
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.packs import Origin, Pack
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import label_key
from keelbook.domain.worksheet import Worksheet

MEGACREDIT = 10**6

UNPRICED = ("fuel", "cargo", "ammo", "vehicle")
"""The subtypes that twodsix leaves out of a ship's price."""

_DEAREST = 100_000
"""In MCr: many times the price of the largest ship."""

FLAG = "keelbook"
"""The key under `flags` for what twodsix has no field for."""


def _typed(value: object) -> object:
    """Older files hold numbers as text, in their user's locale."""
    try:
        return as_decimal(parse_number(value, "It")) if isinstance(value, str) else value
    except BadValue:
        return value


def _in_megacredits(value: object) -> object:
    """A price is in MCr, unless it names a unit or is so large that it must be in credits."""
    number = _typed(value)
    if isinstance(number, int | float | Decimal):
        return Decimal(str(number)) / MEGACREDIT if number > _DEAREST else number
    try:
        return Decimal(parse_credits(str(value))) / MEGACREDIT
    except BadValue:
        return value


Number = Annotated[
    Decimal,
    Field(ge=-limits.QUANTITY, le=limits.QUANTITY),
    AfterValidator(lambda number: round(number, 15)),
    BeforeValidator(_typed),
]
Money = Annotated[Decimal, Field(ge=-limits.PRICE, le=limits.PRICE), BeforeValidator(_typed)]
Text = Annotated[str, Field(max_length=limits.VALUE_LENGTH)]
Keyword = Annotated[Text, AfterValidator(lambda text: label_key(text).strip("."))]
Basis = Literal["perUnit", "perCompTon", "perHullTon", "per100HullTon", "pctHull", "pctHullPerUnit"]
ZERO = Decimal(0)


def _at(default: object, path: str) -> Any:
    return Field(default, validation_alias=AliasPath(*path.split(".")))


def _filled(fields: object) -> object:
    if not isinstance(fields, dict):
        return fields
    return {key: _filled(value) for key, value in fields.items() if value not in (None, "")}


class _ActorModel(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: object) -> object:
        return _filled(fields)


class Particulars(_ActorModel):
    subtype: Keyword = "other"
    quantity: Number = Decimal(1)
    weight: Number = ZERO
    weight_is_pct: bool = False
    price: Number = ZERO
    pricing_basis: Basis = "perUnit"
    is_base_hull: bool = False
    is_popup: bool = False
    rating: Text = ""
    drive_type: Keyword = "other"
    status: Keyword = "operational"
    hits: Number = ZERO
    shortdescr: str = ""


class ActorComponent(_ActorModel):
    name: Text = "Component"
    system: Particulars = Field(Particulars(), validation_alias=AliasChoices("system", "data"))
    custom: bool = _at(False, f"flags.{FLAG}.custom")
    """One of Keelbook's custom parts, whatever it is called."""

    @property
    def is_hull(self) -> bool:
        return self.system.subtype == "hull" and self.system.is_base_hull

    def tons(self, hull_tons: Fraction) -> Fraction:
        each = Fraction(self.system.weight)
        if self.system.weight_is_pct and not self.is_hull:
            each *= hull_tons / 100
        return each * Fraction(self.system.quantity)

    def cost(self, hull_tons: Fraction, hull_cost: Fraction) -> Fraction:
        """In credits."""
        quantity, hundredth = Fraction(self.system.quantity), hull_cost / MEGACREDIT / 100
        units = {
            "perUnit": quantity,
            "perCompTon": self.tons(hull_tons),
            "perHullTon": hull_tons,
            "per100HullTon": hull_tons / 100,
            "pctHull": hundredth,
            "pctHullPerUnit": hundredth * quantity,
        }
        return Fraction(self.system.price) * units[self.system.pricing_basis] * MEGACREDIT


class Totals(_ActorModel):
    tech_level: Number = ZERO
    ship_value: Annotated[Number, BeforeValidator(_in_megacredits)] = ZERO
    is_mass_produced: bool = False
    discount: Number = _at(Decimal("0.1"), "financeValues.massProductionDiscount")
    mass: Number = _at(ZERO, "shipStats.mass.max")
    fuel: Number = _at(ZERO, "shipStats.fuel.max")
    armour: Number = _at(ZERO, "shipStats.armor.max")
    armour_left: Number | None = _at(None, "shipStats.armor.value")
    hull: Number = _at(ZERO, "shipStats.hull.max")
    hull_left: Number | None = _at(None, "shipStats.hull.value")
    cash: Money = _at(ZERO, "financeValues.cash")
    common_funds: Money = ZERO
    jump: Number = _at(ZERO, "shipStats.drives.jDrive.rating")
    thrust: Number = _at(ZERO, "shipStats.drives.mDrive.rating")


class Actor(_ActorModel):
    name: Text = ""
    system: Totals = Field(Totals(), validation_alias=AliasChoices("system", "data"))
    items: list[ActorComponent] = Field([], max_length=limits.ORDERS)
    others: list[str] = []
    """The names of the items that are no components, and so no part of the ship."""
    parts: dict[Text, Text] = _at({}, f"flags.{FLAG}.parts")
    hits: dict[Text, Number] | None = _at(None, f"flags.{FLAG}.hits")
    """Those on what twodsix has no gauge or component for, if Keelbook wrote the file."""
    rules: str = _at("", f"flags.{FLAG}.rules")


def _kind(item: object) -> str:
    return label_key(str(item.get("type"))) if isinstance(item, dict) else "component"


def parse_actor(document: Document) -> Actor | None:
    """`None` if the document is no actor at all."""
    if "type" not in document or not document.keys() & {"items", "system", "data"}:
        return None
    if document["type"] != "ship":
        kind = quoted(document["type"])
        raise BadValue(f"it is a Foundry document of type {kind}.", "Export a ship actor instead.")
    items, others = document.get("items") or [], []
    if isinstance(items, list):
        others = [
            str(i.get("name")) for i in items if _kind(i) not in ("component", "ship_position")
        ]
        items = [item for item in items if _kind(item) == "component"]
    try:
        return Actor.model_validate({**document, "items": items, "others": others})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        path = [str(step) for step in error["loc"]]
        if path[0] == "items" and len(path) > 2:
            path[:2] = [f"the component {quoted(items[int(path[1])].get('name'))}"]
        place = f"{path[0]} {'.'.join(path[1:])}" if " " in path[0] else ".".join(path)
        raise BadValue(f"{place} is {quoted(error['input'])}. {error['msg']}.") from None


@dataclass
class BilledPart:
    part: str
    label: str
    cost: Fraction
    tons: Fraction = Fraction(0)


class ItemisedWorksheet(Worksheet):
    """A worksheet that pairs each charge with the tons that the rules take straight after it."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.charges: list[BilledPart] = []

    def charge(
        self,
        part: str,
        label: str,
        amount: Exact,
        *,
        rule: str,
        arithmetic: str = "",
        origin: Origin = "stated",
    ) -> None:
        super().charge(part, label, amount, rule=rule, arithmetic=arithmetic, origin=origin)
        # A line with no part, such as the bridge, comes with the hull.
        self.charges.append(BilledPart(part or "hull_tons", label, Fraction(amount)))

    def use(self, budget: str, amount: Exact, part: str = "") -> None:
        super().use(budget, amount, part)
        self.charges[-1].tons += amount
