"""`python -m keelbook.conformance CASES.toml [PYTEST OPTIONS]`: the suite, on a plugin's system."""

import os
import sys
from pathlib import Path

import pytest

from keelbook.conformance.checks import CASES_VARIABLE
from keelbook.ledger import Book


class Books:
    """What Keelbook's own tests would otherwise supply."""

    @pytest.fixture
    def book(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        with Book(tmp_path / "campaign.keelbook", author="referee") as opened:
            yield opened


def main(arguments):
    if not arguments or not Path(arguments[0]).is_file():
        return "Usage: python -m keelbook.conformance CASES.toml [PYTEST OPTIONS]"
    os.environ[CASES_VARIABLE] = str(Path(arguments[0]).resolve())
    suite = str(Path(__file__).parent)
    apart = ["-c", os.devnull, "--rootdir", suite, "--confcutdir", suite, "-p", "no:cacheprovider"]
    return pytest.main([suite, *apart, "--import-mode=importlib", *arguments[1:]], [Books()])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
