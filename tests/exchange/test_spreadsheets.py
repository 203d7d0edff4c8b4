import re
from pathlib import Path

import pytest

from keelbook.ledger import Refusal
from ships import KESTREL, POINT, SPEED_RETROFIT, beagle, kestrel, parts, refused

HEADER = "date,ship,action,part,value,note"
LIFE = [
    "001-1105,Kestrel,new,points,scale=4 builder=kharos,Ordered at Épée",
    "001-1105,Kestrel,fit,speed,3,",
    "002-1105,Kestrel,fit,cargo,10,",
    "010-1105,Kestrel,commission,,,",
    '100-1105,Kestrel,fit,speed,+1,"Faster, at last"',
    "200-1105,Kestrel,income,freight,MCr1.5,",
]


def table(*rows, header=HEADER):
    return "\n".join([header, *rows]) + "\n"


@pytest.fixture
def load(book, saved):
    def run(*rows, header=HEADER, **options):
        return book.import_file(saved(table(*rows, header=header), "refits.csv"), **options)

    return run


def assert_lived(book):
    sheet = book.show("Kestrel")
    assert (sheet.paid, sheet.stats["speed"]) == (KESTREL + SPEED_RETROFIT, 4)
    assert book.statement("Kestrel").income == 1_500_000
    assert book.log("Kestrel")[0].note == "Ordered at Épée"


def test_rows_become_a_ships_life_and_fit_in_service_is_a_retrofit(book, load):
    result = load(*LIFE)
    assert_lived(book)
    assert (result.added, result.skipped, result.recorded) == (6, 0, True)
    assert [entry.credits for entry in result.entries] == [0, 0, 0, KESTREL, SPEED_RETROFIT, 0]


def retyped(delimiter):
    return re.sub(r",(?! )", delimiter, table(*LIFE))


SAVED = {
    "bom": (table(*LIFE), "utf-8-sig"),
    "powershell": ("#TYPE Refit\r\n" + table(*LIFE).replace("\n", "\r\n"), "utf-16"),
    "excel": (table(*LIFE).replace("\n", "\r\n"), "cp1252"),
    "old mac": (table(*LIFE).replace("\n", "\r"), "mac-roman"),
    "semicolons": ("sep=;\n" + retyped(";").replace("MCr1.5", "1,5 MCr"), "utf-8"),
    "tabs": (retyped("\t").replace("MCr1.5", "Cr1,500,000"), "utf-8"),
    "title": ("Refits, by ship and date,,\n\n" + table(*LIFE[:2], ",,,,,", "", *LIFE[2:]), "utf-8"),
    "total": (table("Year one", *LIFE, "Total,,,,1500000,"), "utf-8"),
    "newest first": (table(*reversed(LIFE)), "utf-8"),
    "spellings": (
        table(*LIFE, header=" Date , VESSEL,Action:,Part,Value,Notes,,")
        .replace("001-1105", "1/1105")
        .replace(",fit,speed,3", ", Installed ,Speed,3.0")
        .replace("+1", "'+1")
        .replace("MCr1.5", "1.5M"),
        "utf-8",
    ),
    "columns": (
        table(
            *(re.sub(r"^([^,]*),([^,]*),(.*)", r"x,\3,\2,\1", row) for row in LIFE),
            header="session,action,part,value,note,ship,date",
        ),
        "utf-8",
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_gives_the_same_rows_however_it_was_saved(book, load, saved, way):
    text, encoding = SAVED[way]
    assert book.import_file(saved(text, "refits.txt", encoding)).added == 6
    assert_lived(book)
    head = book.head()
    assert (load(*LIFE).skipped, book.head()) == (6, head)


def test_importing_again_adds_only_rows_that_were_appended_or_inserted(book, load):
    load(*LIFE)
    book.retrofit("Kestrel", "cargo=+1", date="250-1105")
    result = load(
        *LIFE[:4], "050-1105,Kestrel,add,cargo,2,", *LIFE[4:], "300-1105,Kestrel,note,,,Hi"
    )
    assert [entry.rows for entry in result.entries] == [(6,), (9,)]
    assert [parts(book.show("Kestrel", at=at))["cargo"] for at in ("060-1105", None)] == [12, 13]


def test_identical_rows_are_each_entered_once(book, load):
    kestrel(book)
    row = "020-1105,Kestrel,add,cargo,1,"
    assert [load(*[row] * times).added for times in (2, 2, 3, 1, 3)] == [2, 0, 1, 0, 0]
    assert parts(book.show("Kestrel"))["cargo"] == 13


def test_a_row_touched_up_since_is_not_charged_twice(book, load):
    kestrel(book)
    load("020-1105,Kestrel,fit,speed,+1,Fastre")
    again = load("020-1105,Kestrel,refit,speed,1,Faster")
    assert (again.added, book.show("Kestrel").paid) == (0, KESTREL + SPEED_RETROFIT)
    assert "Row 2 was imported before" in again.remarks[0]


def test_a_row_that_changed_nothing_is_remembered_too(book, load):
    kestrel(book)
    rows = ["020-1105,Kestrel,fit,speed,3,", "020-1105,Kestrel,fit,speed,4,"]
    assert (load(*rows).added, load(*rows).added) == (2, 0)
    assert book.show("Kestrel").stats["speed"] == 4


def test_rows_stay_remembered_through_a_rebuild_and_are_new_after_an_undo(book, load):
    load(*LIFE)
    book.rebuild()
    assert load(*LIFE).added == 0
    book.undo("Kestrel")
    assert load(*LIFE).added == len(LIFE)


def test_a_dry_run_reports_the_charges_and_creates_no_book(keelbook, book, saved):
    file = saved(table(*LIFE), "refits.csv")
    result = keelbook.json(f"import {file} --dry-run")
    assert (result["added"], result["recorded"]) == (6, False)
    shown = keelbook(f"import {file} --dry-run").stdout
    assert f"Cr{SPEED_RETROFIT:,}" in shown
    assert "6 new rows. Nothing was written." in shown
    assert not book.exists()


def test_every_bad_row_is_listed_and_nothing_is_written(book, load):
    kestrel(book)
    head = book.head()
    rows = {
        "020-1105,Kestrel,fit,cargo,+1,": None,
        "400-1105,Kestrel,fit,speed,4,": "is no date",
        "021-1105,Kestral,fit,speed,4,": "Did you mean Kestrel",
        "022-1105,Kestrel,retorfit,speed,4,": "Did you mean retrofit",
        "023-1105,Kestrel,fit,sped,4,": "Did you mean speed",
        "024-1105,Kestrel,income,,Cr1,500,000": "past the last column",
        "025-1105,Kestrel,income,,1.500,": "ambiguous",
        "026-1105,Kestrel,income,,,": "needs a sum",
        "026-1105,,fit,speed,4,": "no ship",
        "47609,Kestrel,fit,speed,4,": "Format the column as dates",
        "027-1105,Kestrel,sell_ship,cargo,5000,": "passes on the whole ship",
        "028-1105,Kestrel,sale,,,": "names nobody",
        "029-1105,Kestrel,fit,,,": "names no part",
        "030-1105,Merlin,new,,,": "needs its system",
        "031-1105,Merlin,fit,speed,3,": None,
        "032-1105,Kestrel,retire,speed,,": "takes no part",
    }
    with pytest.raises(Refusal, match=r"^refits\.csv was not imported") as refusal:
        load(*rows)
    listed = dict(re.findall(r"row (\d+): (.*)", str(refusal.value)))
    expected = {str(n): error for n, error in enumerate(rows.values(), start=2) if error}
    assert list(listed) == list(expected)
    assert all(error in listed[number] for number, error in expected.items()), listed
    assert book.head() == head


def test_rows_that_are_legal_only_together_are_one_retrofit(book, load):
    beagle(book)
    kestrel(book)
    result = load(
        "020-1105,Beagle,fit,jump_drive,B,Further",
        "020-1105,Kestrel,fit,speed,4,",
        "020-1105,Beagle,fit,power_plant,B,",
        "020-1105,Beagle,fit,fuel_tons,44,",
        "020-1105,Beagle,fit,low_berth,2,",
    )
    charges = {entry.rows: entry.credits for entry in result.entries}
    # Plant B burns 2 tons a week, so its two weeks and one parsec still fit the tanks.
    assert charges == {
        (2, 4): (20_000_000 + 16_000_000) * 5 // 2,
        (3,): SPEED_RETROFIT,
        (5,): 0,
        (6,): 100_000 * 5 // 2,
    }


def test_an_illegal_row_is_refused_unless_a_column_waives_the_rule(book, load):
    beagle(book)
    rows = ["020-1105,Beagle,fit,jump_drive,B,A gamble", "020-1105,Beagle,fit,low_berth,2,"]
    with refused(
        book, r"(?s)row 2: Beagle would not be legal.*plant below drive.* in a waive column"
    ):
        load(*rows)
    load(rows[0] + ",plant_below_drive", rows[1], header=HEADER + ",waive")
    assert [breach.waived for breach in book.show("Beagle").violations] == [True]


def test_rows_of_one_retrofit_are_all_priced_or_none(book, load):
    beagle(book)
    drive, plant = "020-1105,Beagle,fit,jump_drive,B,,", "020-1105,Beagle,fit,power_plant,B,,"
    with refused(book, "row 2 and row 3: .*Give each a price"):
        load(drive + "3", plant, header=HEADER + ",Cost (MCr)")
    (entry,) = load(drive + "3", plant + "1.5", header=HEADER + ",Cost (MCr)").entries
    assert entry.credits == 4_500_000


def test_every_action_and_the_further_columns(book, load):
    rows = [
        "001-1105,Beagle,bought,merchant_trader,12M,,,referee,Tern,",
        "002-1105,Beagle,damaged,jump_drive,,,,,,",
        "003-1105,Beagle,destroyed,stateroom,2,,,,,",
        "004-1105,Beagle,repair,,50000,,,,,",
        "005-1105,Beagle,remove,low_berth,1,,7000,,,",
        "006-1105,Beagle,expense,fuel,400,,,,,",
        "007-1105,Beagle,rename,,Harrier,,,,,",
        "008-1105,Beagle,note,,Met pirates,,,gunner,,",
        "100-1105,Harrier,pay,,1000,,,,,",
        "101-1105,Harrier,sale,,9M,,,,Navy,military",
        "102-1105,Harrier,gift,owner,Scouts,,,,,",
        "103-1105,Harrier,captured,,Raiders,,,,,",
        "104-1105,Harrier,lost,,,,,,,",
        "105-1105,Harrier,salvaged,,Wreckers,,,,,",
        "106-1105,Harrier,retire,,,,,,,",
        "107-1105,Harrier,scrap,,1M,,,,,",
    ]
    load(*rows, header=HEADER + ",price,author,owner,tier")
    sheet, statement = book.show("Harrier"), book.statement("Harrier")
    assert (sheet.status, sheet.paid) == ("scrapped", 12_000_000 + 50_000 - 7_000)
    assert [link.owner for link in book.title("Harrier")] == [
        "Tern",
        "Navy",
        "Scouts",
        "Raiders",
        "Wreckers",
    ]
    assert statement.owners[0].sales == 7_000 + 9_000_000
    assert statement.owners[0].paid == 12_000_000 + 50_000 + 400 + 1_000
    assert [entry.note for entry in book.log("Harrier", author="gunner")] == ["Met pirates"]


@pytest.mark.parametrize(
    "rows",
    [
        ["new,scale,4"],
        ["new,,points scale=4"],
        ["new,,system=points scale=4"],
        ["new,system,points", "new,scale,4"],
        ["fit,scale,4", "new,points,"],
    ],
)
def test_a_new_ship_is_understood_in_six_columns(book, load, rows):
    load(*(f"001-1105,Kestrel,{row}," for row in [*rows, "fit,builder,kharos", "fit,cargo,2"]))
    assert (book.show("Kestrel").system, book.show("Kestrel").price) == ("points", 2 * POINT)


def test_options_stand_in_for_empty_cells(book, load):
    load(",,new,scale,4,", name="Merlin", date="005-1105", owner="Tern", note="Old", author="GM")
    first = book.log("Merlin")[0]
    assert (first.date, first.note, first.author) == ("005-1105", "Old", "GM")
    assert book.show("Merlin").owner == "Tern"


def test_a_column_of_real_dates_settles_day_and_month_or_is_refused(book, load):
    with pytest.raises(Refusal, match=r"row 2: '01/02/2030' is ambiguous"):
        load("01/02/2030,K,new,scale,4,")
    load("01/02/2030,K,new,scale,4,", "25/02/2030,K,fit,cargo,1,")
    assert book.log("K")[0].date == "2030-02-01"
    assert load("2/1/2030,K,new,scale,4,", "2/25/2030,K,fit,cargo,1,").added == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (LIFE[0], "no header row"),
        ("date,ship,part\n", "no action column"),
        ("date,ship,action,part,vaule\n", "Did you mean value"),
        ("date,ship,action,note,NOTE\n", "two note columns"),
        (table('020-1105,Kestrel,note,,,"open', LIFE[-1]), "row 2 cannot be read as CSV"),
        (table(*["020-1105,Kestrel,note,,,x"] * 20_001), "over 20,000 rows"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("d\0a\0t\0e\0", "Save it again as UTF-8"),
    ],
    ids=lambda text: text[:20].replace("\0", ""),
)
def test_a_file_that_is_no_table_of_refits_is_refused_by_name(book, saved, text, message):
    kestrel(book)
    with refused(book, f"^refits.csv.*{message}"):
        book.import_file(saved(text, "refits.csv"))


def test_a_file_past_the_limit_is_refused_unread(keelbook, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**30)
    assert "huge.csv is over 10 MB" in keelbook.refused("import huge.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_dump_is_sent_to_restore(keelbook, book, saved, encoding):
    kestrel(book)
    file = saved(keelbook("dump").stdout, "book.jsonl", encoding)
    assert "keelbook restore" in keelbook.refused(f"import {file}")


def test_a_row_can_be_secret_or_else_says_that_it_cannot(book, keelbook):
    kestrel(book)
    header = "date,ship,action,part,value,secret\n"
    rows = "020-1105,Kestrel,add,cargo,2,yes\n030-1105,Kestrel,income,,500,\n"
    Path("log.csv").write_text(header + rows, encoding="utf-8")
    book.import_file("log.csv")
    assert [entry.secret for entry in book.log("Kestrel")[-2:]] == [True, False]
    assert keelbook.json("show Kestrel --players")["stats"]["cargo"] == 10
    Path("log.csv").write_text(header + "040-1105,Kestrel,retire,,,yes\n", encoding="utf-8")
    with pytest.raises(Refusal, match="row 2: Only a note"):
        book.import_file("log.csv")


@pytest.mark.parametrize("row", ["installed,cargo,12", "settle,,"])
def test_whatever_command_can_be_secret_can_be_so_as_a_row(book, row):
    kestrel(book)
    book.finance("Kestrel")
    book.import_text(f"date,ship,action,part,value,secret\n020-1105,Kestrel,{row},yes\n")
    assert book.log("Kestrel")[-1].secret
