"""What work on a ship in service costs, in any system."""

from keelbook.domain.pricing.charge import Charge, Work, lines_for, with_agreed_price, yard_change
from keelbook.domain.pricing.repairs import price_repair
from keelbook.domain.pricing.retrofits import TERMS, price_retrofit

__all__ = [
    "TERMS",
    "Charge",
    "Work",
    "lines_for",
    "price_repair",
    "price_retrofit",
    "with_agreed_price",
    "yard_change",
]
