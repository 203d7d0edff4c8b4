"""The rules that a legal craft keeps."""

from keelbook.domain.systems.bands.build import Build
from keelbook.domain.systems.bands.figures import Gated
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def check(sheet: Worksheet, build: Build) -> None:
    hardpoints = build.figures.sizes[build.size].hardpoints
    if (over := len(build.weapons) - hardpoints) > 0:
        sheet.violate(
            "hardpoints_exceeded",
            f"weapons need {len(build.weapons)} hardpoints, {over} more than the {hardpoints} of"
            f" size {build.size}: remove {over}, or build a larger size",
            excess=over,
        )
    cap = build.figures.tech_levels[build.tl].qualities
    if (over := len(build.qualities) - cap) > 0:
        sheet.violate(
            "qualities_exceeded",
            f"{len(build.qualities)} qualities are {over} over the {cap} that TL {build.tl}"
            f" allows: remove {over}, or build at a higher tl",
            excess=over,
        )
    for name in build.qualities:
        if short := _levels_short(
            build.figures.qualities[name], build.unnoted.qualities[name], build.tl
        ):
            sheet.violate(
                "quality_above_tl",
                f"{name} needs TL {build.tl + short}, {short} above the craft's {build.tl}:"
                f" remove it, or build at tl={build.tl + short}",
                excess=short,
                subject=name,
            )
    for key, weapon in build.weapons.items():
        for name in weapon.traits:
            if short := _levels_short(
                build.figures.traits[name], build.unnoted.traits[name], build.tl
            ):
                sheet.violate(
                    "trait_above_tl",
                    f"{words(name)} on {key} needs TL {build.tl + short}, {short} above the"
                    f" craft's {build.tl}: fit {key} without it, or build at tl={build.tl + short}",
                    excess=short,
                    subject=f"{key}:{name}",
                )
    _check_jump(sheet, build)


def _levels_short(row: Gated, unnoted: Gated, tl: int) -> int:
    # Where the book's example shows it to be legal, the result does not rest on our minimum.
    if unnoted.attested_tl is not None and unnoted.min_tl <= unnoted.attested_tl <= tl:
        return 0
    return max(row.min_tl - tl, 0)


def _check_jump(sheet: Worksheet, build: Build) -> None:
    drives = [name for name in build.qualities if build.figures.qualities[name].jump]
    if not build.figures.sizes[build.size].jump:
        for name in drives:
            sheet.violate(
                "starship_required",
                f"size {build.size} is no starship and cannot carry {name}: remove it, or build"
                " at size=S3",
                subject=name,
            )
    elif len(drives) > 1:
        sheet.warn(f"Only the best of {' and '.join(drives)} counts. Remove the rest.")
