import pytest

from keelbook.cli.printing import stacked, table

ROWS = [("7", "星 class survey ship", "Cr1,250,000"), ("112", stacked("Tug", "a\tnote"), "Cr5")]


@pytest.mark.parametrize(
    ("width", "lines"),
    [
        (
            80,
            [
                "Number  Ship                      Credits",
                "     7  星 class survey ship  Cr1,250,000",
                "   112  Tug                           Cr5",
                "        a       note",
            ],
        ),
        (
            35,
            [
                "Number  Ship                Credits",
                "     7  星 class        Cr1,250,000",
                "        survey ship",
                "   112  Tug                     Cr5",
                "        a       note",
            ],
        ),
    ],
)
def test_words_wrap_and_wide_letters_line_up(capsys, monkeypatch, width, lines):
    monkeypatch.setenv("COLUMNS", str(width))
    # An old Windows console has one column fewer.
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    table([">Number", "Ship", ">Credits"], ROWS)
    assert capsys.readouterr().out.splitlines() == lines


def test_no_terminal_is_too_narrow_for_a_figure(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "10")
    table([">Number", "Ship", ">Credits"], ROWS)
    assert "Cr1,250,000" in capsys.readouterr().out


def test_a_cell_keeps_its_style_and_cannot_drive_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    table(["Ship"], [["\x1b[2J"]])
    assert capsys.readouterr().out == "\x1b[2mShip\x1b[0m\n\\x1b[2J\n"
