"""Which violations stop a command, and which the referee has allowed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from keelbook.domain.amounts import as_decimal
from keelbook.domain.assessment import Violation
from keelbook.domain.errors import IllegalDesign, Option, Refusal, did_you_mean, quoted
from keelbook.domain.events.yard import RuleWaived
from keelbook.domain.state.ship import Ship, breach
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import said_breach
from keelbook.domain.values.names import snake, words


def is_waived(ship: Ship, violation: Violation) -> bool:
    allowed = ship.waivers.get(breach(violation.rule, violation.subject))
    return allowed is not None and violation.excess <= Fraction(allowed)


def new_or_worse(before: Iterable[Violation], after: Vessel) -> list[Violation]:
    known: dict[str, Fraction] = {}
    for old in before:
        name = breach(old.rule, old.subject)
        known[name] = max(Fraction(old.excess), known.get(name, Fraction(old.excess)))
    return [
        violation
        for violation in after.assessment.violations
        for name in [breach(violation.rule, violation.subject)]
        if not is_waived(after.ship, violation)
        and (name not in known or violation.excess > known[name])
    ]


def waivers(before: Iterable[Violation], after: Vessel, waive: Sequence[str]) -> list[RuleWaived]:
    """Refuse a new or worse violation, unless its rule is in `waive`."""
    rules = {snake(rule) for rule in waive}
    broken = {violation.rule for violation in after.assessment.violations}
    if unbroken := rules - broken:
        rule, names = min(unbroken), sorted(map(words, broken))
        hint = did_you_mean(words(rule), names) or f" It breaks: {', '.join(names) or 'none'}."
        raise Refusal(
            f"The result breaks no rule called {quoted(words(rule))}, so leave that out.", hint
        )
    if refused := [item for item in new_or_worse(before, after) if item.rule not in rules]:
        raise IllegalDesign(
            f"{after.ship.name} would not be legal:",
            "Mend that, or allow it with ",
            Option("waive", words(refused[0].rule)),
            " and ",
            Option("note", "WHY"),
            ".",
            details=(said_breach(item.rule, item.message) for item in refused),
            excess={item.rule: as_decimal(item.excess) for item in refused},
        )
    waived = [item for item in after.assessment.violations if item.rule in rules]
    return [
        RuleWaived(
            rule=item.rule,
            subject=item.subject,
            excess=str(Fraction(item.excess)),
            message=item.message,
        )
        for item in sorted(waived, key=lambda item: item.excess)
    ]
