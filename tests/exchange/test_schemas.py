import tomllib

import pytest
from jsonschema import Draft202012Validator

from command_line import CommandLine
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import templates

each_system = pytest.mark.parametrize("system", SYSTEM_NAMES)


def published(kind, system):
    return CommandLine().json(f"schema {kind} {system}")


def faults(kind, system, text):
    errors = Draft202012Validator(published(kind, system)).iter_errors(tomllib.loads(text))
    return [error.message for error in errors]


@each_system
def test_every_templates_design_file_fits_its_schema(book, system):
    Draft202012Validator.check_schema(published("design", system))
    for template in templates(get_system(system)):
        book.new(f"The {template.name}", system=system, template=template.key, owner="Tern")
        assert faults("design", system, book.export(f"The {template.name}")) == []


@each_system
@pytest.mark.parametrize("option", ["", "--house-only"])
def test_every_exported_pack_fits_its_schema(keelbook, system, option):
    assert faults("pack", system, keelbook(f"rules export {system} {option}").stdout) == []


def test_a_schema_faults_a_wrong_type_and_a_misspelt_key():
    design = 'name = "K"\nsystem = "points"\n[design]\nscale = true'
    assert "True is not of type" in faults("design", "points", design)[0]
    assert "'retrofitt' was unexpected" in faults("pack", "points", "[retrofitt]")[0]


def test_a_schema_needs_no_book(keelbook, book):
    assert keelbook.json("schema design bands")["properties"]["system"] == {"const": "bands"}
    assert not book.exists()
