import tomllib
from fnmatch import fnmatch
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_hand_kept_package_list_takes_in_every_source_file():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    settings = project["tool"]["setuptools"]
    files = [
        file.relative_to(ROOT)
        for folder in ("cli", "domain", "ledger", "projections")
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and not file.name.startswith(".")
    ]
    packages = {".".join(("keelbook", *file.parent.parts)) for file in files}
    assert {*packages, "keelbook.conformance"} == set(settings["packages"])
    patterns = ["*.py", *settings["package-data"]["*"]]
    assert [file for file in files if not any(fnmatch(file.name, glob) for glob in patterns)] == []
