"""What a short command leaves unimported changes nothing that it does."""

import pytest
from typer.testing import CliRunner

from keelbook.cli.main import _described, build_app
from keelbook.ledger import Book
from keelbook.ledger.on_demand import PARTS, BookOnDemand, part_with


def test_help_from_the_source_is_that_of_the_commands_themselves():
    quick, whole = (
        CliRunner().invoke(app, ["--help"]) for app in (build_app(find=_described), build_app())
    )
    assert "retrofit" in whole.output
    # typer lists a group of commands last in its panel.
    assert sorted(quick.output.splitlines()) == sorted(whole.output.splitlines())


@pytest.mark.parametrize("names", PARTS.values())
def test_each_short_cut_leads_to_the_method_that_book_has(names):
    for name in names.split():
        assert getattr(part_with(name), name) is getattr(Book, name)


def test_a_book_on_demand_takes_on_one_part_after_another(tmp_path):
    with BookOnDemand(tmp_path / "one.keelbook") as book:
        book.new("Beagle", system="cepheus", template="merchant_trader")
        book.batch(lambda book: (book.note("Beagle", "One"), book.commission("Beagle")))
        assert [ship.status for ship in book.fleet()] == ["in service"]
        assert book.verify().ok
        with pytest.raises(AttributeError):
            book.no_such_method()
