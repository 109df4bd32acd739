"""The suites, which say what goes into a case, and the programs that cases are packed into."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from .control import any_control
from .driver import DECLARATIONS, Driver, data_function
from .faults import faulty_nest
from .idioms import any_idiom
from .kernel import Kernel
from .nests import any_nest
from .structured import any_structured_op
from .vectors import any_vector_code
from .windows import any_window

Part = Callable[[Kernel], None]


@dataclass(frozen=True)
class Suite:
    parts: Sequence[Part]
    cases_per_program: int
    chains: bool = False  # of view ops
    portable: bool = False  # upstream has to print the same
    last_part: Part | None = None  # of the last case, which may end the program
    all_levels: bool = False
    flags: tuple[str, ...] = ()  # for every way but the reference
    reads_back: bool = True  # has no globals, whose data the optimised text leaves out


def shrink_an_array(k: Kernel) -> None:
    """Makes it likely that some access is out of bounds."""
    if arrays := [array for array in k.arrays if array.shape and not array.is_whole]:
        array = k.random.choice(arrays)
        dimension = k.random.randrange(len(array.shape))
        size = array.shape[dimension]
        array.shape[dimension] = max(k.random.choice([size - 1, size - 1, size // 2]), 0)


NESTS = [any_nest, any_idiom] * 4 + [any_control, any_window]
EVERYTHING = [any_nest, any_idiom, any_window]
EVERYTHING += [any_structured_op, any_vector_code, any_control] * 2
SUITES = {
    "nests": Suite(NESTS, 5, last_part=shrink_an_array),
    # With no check left to keep a loop in order, the passes meet data-dependent accesses too.
    "unchecked": Suite(NESTS, 5, flags=("--unchecked",)),
    "dialects": Suite(EVERYTHING, 5, chains=True, portable=True, all_levels=True),
    "faults": Suite(
        EVERYTHING, 1, chains=True, last_part=faulty_nest, all_levels=True, reads_back=False
    ),
}


def case(suite: Suite, seed: int) -> str:
    kernel = Kernel(Random(seed), f"kernel_{seed}", suite.portable)
    for _ in range(kernel.random.choice([1, 1, 1, 2])):
        kernel.random.choice(suite.parts)(kernel)
    if suite.last_part and (seed + 1) % suite.cases_per_program == 0:
        suite.last_part(kernel)
    return Driver(kernel, suite.chains).text(seed)


def case_seeds(suite: Suite, program_seed: int) -> range:
    return range(
        program_seed * suite.cases_per_program, (program_seed + 1) * suite.cases_per_program
    )


def program(suite: Suite, seeds: Sequence[int]) -> str:
    cases = "\n".join(case(suite, seed) for seed in seeds)
    helpers = [
        data_function(element) for element in sorted(set(re.findall(r"@visit_(\w+)", cases)))
    ]
    calls = "".join(f"  func.call @case_{seed}() : () -> ()\n" for seed in seeds)
    return "\n".join(
        [cases, DECLARATIONS, *helpers, f"func.func @main() {{\n{calls}  return\n}}\n"]
    )
