"""What holds for every command."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from command_line import CommandLine, every_command
from keelbook.cli.commands.start import NEXT_STEPS
from keelbook.ledger.release import RELEASE

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
READS = "show price log blame title inspect costs statement branches"


COMMANDS = dict(every_command())


def process(*arguments, **environment):
    program = [sys.executable, *arguments]
    result = subprocess.run(program, capture_output=True, env=os.environ | environment, check=False)
    assert result.returncode == 0, result.stderr
    return result.stdout.decode(), result.stderr.decode()


def program(line, **environment):
    return process("-m", "keelbook.cli", *shlex.split(line), **environment)[0]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_json_and_a_line_in_the_manual(name):
    command = COMMANDS[name]
    example = command.help.partition("Example: keelbook ")[2]
    assert example.startswith(name)
    command.make_context(name, shlex.split(example.removeprefix(name)))
    assert "--json" in [flag for parameter in command.params for flag in parameter.opts]
    assert f"`{name}" in MANUAL.read_text(encoding="utf-8")


def test_help_is_grouped_and_the_version_is_told(keelbook):
    assert {"Design", "History", "Money"} <= set(keelbook("--help").stdout.split())
    assert keelbook("--version").stdout == f"keelbook {RELEASE}\n"


def test_help_names_an_options_value_and_not_its_type(keelbook):
    shown = " ".join(keelbook("finance --help").stdout.split())
    assert "--lender LENDER Who lends it." in shown and "--quote Show the result" in shown
    assert "<bool>" not in shown + keelbook("--help").stdout + keelbook("rules --help").stdout


def test_the_demo_never_overwrites_and_its_suggestions_work(keelbook):
    shown = keelbook("demo").stdout
    assert all(
        word in shown for word in ("twice the points", "stripped", "the store of", "Try next")
    )
    assert "never overwrites" in keelbook.refused("demo")
    for line in NEXT_STEPS:
        assert keelbook(line).output


def test_output_fits_80_columns_without_colour_or_trailing_space(keelbook):
    keelbook("demo")
    keelbook("new Warden --template dreadnought")
    lines = [f"{verb} {ship}" for verb in READS.split() for ship in ("Kestrel", "Warden")]
    for line in (*lines, "log Kestrel --all", "blame Kestrel --all", "store", "fleet", "templates"):
        for row in keelbook(line).stdout.splitlines():
            assert (
                len(row) <= 80 and row == row.rstrip() and "\x1b" not in row and "\u2026" not in row
            ), line


@pytest.mark.parametrize(
    "name", ["[red]", "[/bold]", ":smile:", "<script>alert(1)</script>", "Žár"]
)
def test_a_users_text_stays_text(keelbook, name):
    assert name in keelbook(["new", name, "--system", "points", "scale=4", "--owner", name]).stdout
    for verb in ("show", "price", "log", "title", "blame", "inspect"):
        assert name in keelbook([verb, name]).stdout
    assert name in keelbook("fleet").stdout
    assert name in keelbook.refused(["retrofit", name, "speed=2"])


def test_the_book_is_the_flag_then_the_variable_then_the_default(monkeypatch):
    keelbook = CommandLine()
    keelbook("new Default --system bands size=S1")
    monkeypatch.setenv("KEELBOOK_BOOK", "variable.keelbook")
    keelbook("new Variable --system bands size=S1")
    keelbook("--book flag.keelbook new Flag --system bands size=S1")
    for file, ship in (("campaign", "Default"), ("variable", "Variable"), ("flag", "Flag")):
        assert [row["ship"] for row in keelbook.json(f"fleet --book {file}.keelbook")] == [ship]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("show Kes", ["Kestrel", "Kestrel@runner"]),
        ("show kes", ["kestrel", "kestrel@runner"]),
        ("retrofit Kestrel hea", ["heat_threshold", "heat_dissipation"]),
    ],
)
def test_the_shell_completes_ships_branches_and_parts(typed, offered):
    CommandLine()("demo")
    words = {"COMP_WORDS": f"keelbook {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert program("", _KEELBOOK_COMPLETE="complete_bash", **words).split() == offered


def test_a_legacy_code_page_does_not_break_output():
    assert "星" in program("new 星 --system bands size=S1", PYTHONIOENCODING="cp1252")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["show Kestrel", "export Kestrel", "fleet --json", "dump"])
def test_output_to_a_full_disk_gets_one_line(line):
    CommandLine()("demo")
    command = [sys.executable, "-m", "keelbook.cli", *line.split()]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
    assert result.returncode == 1
    assert result.stderr.count(b"\n") == result.stderr.count(b"is not whole") == 1


def imported_by(line):
    spy = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    code = f"{spy}; from keelbook.cli.main import run; run()"
    imported = set(process("-c", code, *line.split())[1].split())
    assert "keelbook.cli.views.sheet" in imported
    return imported


@pytest.mark.slow
def test_everyday_commands_leave_out_what_is_slow_to_import():
    CommandLine()("demo")
    slow = {"flask", "ftfy", "highspy", "jinja2", "jsonschema", "sqlite_utils", "tenacity"}
    slow |= {"keelbook.ledger.imports", "keelbook.domain.solver", "keelbook.ledger.audit.replay"}
    slow |= {"keelbook.domain.systems.cepheus"}
    for line in ("price Kestrel", "log Kestrel", "statement Kestrel", "retrofit Kestrel cargo=+1"):
        assert not imported_by(line) & slow, line
    slow |= {"keelbook.domain.events", "keelbook.domain.system"}
    for line in ("show Kestrel", "fleet", "balance"):
        assert not imported_by(line) & slow, line


def test_a_mistyped_command_gets_a_suggestion(keelbook):
    assert "'retrofit'" in keelbook("retorfit Kestrel", status=2).stderr
