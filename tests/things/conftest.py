import pytest


@pytest.fixture
def trader(book):
    """`B`: ten staterooms at Cr500,000, twenty low berths at Cr50,000, and drives A."""
    book.acquire("B", template="merchant_trader", price="20M", owner="Tern", date="001-1105")


@pytest.fixture
def used(book):
    def acquire(name, template, *settings, owner="Tern", **terms):
        return book.acquire(name, *settings, template=template, price="1M", owner=owner, **terms)

    return acquire
