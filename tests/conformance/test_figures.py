"""A system's pack and its typed model agree."""

from keelbook.domain.packs.figures import mismatches
from keelbook.domain.rules.registry import get_system


def test_the_model_names_every_figure_of_the_pack_and_no_other(case):
    system = get_system(case.system)
    assert list(mismatches(system.model, system.pack.data)) == []


def test_the_classes_name_parts_of_the_catalogue(case):
    system = get_system(case.system)
    classes, names = system.pack.common.classes, {p.name for p in system.catalogue(system.pack, {})}
    assert {*classes.supplies, *classes.paper, *classes.major} <= names
