"""What has to hold of each generated program."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .compare import (
    COMPILED,
    FAULTED,
    OPTIMISED,
    OTHER_LEVELS,
    RAN,
    REFERENCE,
    Outcome,
    Runner,
    Way,
    difference,
)
from .program import Suite, case_seeds, program

PLANTED = re.compile(r"// fault: (.*)")


@dataclass(frozen=True)
class Failure:
    text: str
    way: Way | None  # None for upstream
    problem: str


def reference_problem(text: str, outcome: Outcome, may_fault: bool) -> str | None:
    """A planted fault is reported as what and where it is, and a valid program runs."""
    for number, line in enumerate(text.split("\n"), 1):
        if planted := PLANTED.search(line):
            first = outcome.errors.partition("\n")[0]
            is_right = re.search(rf":{number}:\d+: error: {planted[1]}\b", first)
            wanted = f"wanted '{planted[1]}' at line {number}, found: {first}"
            return None if outcome.status == FAULTED and is_right else wanted
    is_allowed = may_fault and outcome.status == FAULTED and "out of bounds" in outcome.errors
    return None if outcome.status == RAN or is_allowed else outcome.errors


def check_text(
    runner: Runner, text: str, ways: Sequence[Way | None], may_fault: bool
) -> Iterator[Failure]:
    reference = runner.run(text, REFERENCE)
    if problem := reference_problem(text, reference, may_fault):
        yield Failure(text, REFERENCE, problem)
        return
    for way in ways:
        if problem := difference(way, runner.run(text, way), reference):
            yield Failure(text, way, problem)


def ways_for(suite: Suite, seed: int, count: int) -> list[Way | None]:
    """Programs take turns through the ways. Each is optimised alone, and compiled `count` times."""
    ways = COMPILED + OTHER_LEVELS if suite.all_levels else COMPILED
    turn = [ways[(seed * count + i) % len(ways)] for i in range(min(count, len(ways)))]
    if suite.reads_back:
        turn.append(OPTIMISED[seed % len(OPTIMISED)])
    return [replace(way, flags=way.flags + suite.flags) for way in turn]


def check(runner: Runner, suite: Suite, seed: int, way_count: int) -> Failure | None:
    """Narrows a failure down to one case, if it shows there alone."""
    ways = ways_for(suite, seed, way_count) + [None] * bool(suite.portable and runner.upstream)
    seeds, may_fault = case_seeds(suite, seed), suite.last_part is not None
    for failure in check_text(runner, program(suite, seeds), ways, may_fault):
        alone = (program(suite, [one]) for one in seeds if len(seeds) > 1)
        narrowed = (f for text in alone for f in check_text(runner, text, [failure.way], may_fault))
        return next(narrowed, failure)
    return None
