"""A design is what its things add up to."""

from keelbook.domain.rules.registry import get_system
from keelbook.domain.rules.templates import template_design, templates


def test_each_value_is_assembled_again_from_its_pieces(case):
    system = get_system(case.system)
    for template in templates(system):
        design = template_design(system, system.pack, template.key)
        catalogue = system.catalogue(system.pack, design)
        for key in {*design, *(part.name for part in catalogue)}:
            part, value = catalogue[key], design.get(key)
            pieces = part.pieces(value)
            assert part.assembled(pieces) == value, key
            if pieces and part.storable:
                assert part.loose_pieces(part.loose(pieces)) == pieces, key
