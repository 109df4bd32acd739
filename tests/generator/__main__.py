"""Checks generated programs: `PYTHONPATH=tests python3 -m generator --help`."""

import argparse
import math
import sys
import tempfile
import time
from itertools import takewhile
from pathlib import Path

from .check import Failure, check
from .compare import FAULTED, RAN, REFERENCE, Runner, difference
from .program import SUITES, case_seeds, program
from .reduce import shrink


def reduced(runner: Runner, failure: Failure) -> str:
    def differs(text: str) -> bool:
        reference = runner.run(text, REFERENCE)
        if reference.status != status:
            return False
        outcome = runner.run(text, failure.way)
        return outcome.status == failing_status and bool(
            difference(failure.way, outcome, reference)
        )

    status, failing_status = (
        runner.run(failure.text, way).status for way in (REFERENCE, failure.way)
    )
    is_comparable = failure.way != REFERENCE and status in (RAN, FAULTED)
    return shrink(failure.text, differs) if is_comparable else failure.text


def main() -> int:
    parser = argparse.ArgumentParser(prog="generator", description="Checks generated programs.")
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=1, help="of programs")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop early after these")
    parser.add_argument("--ways", type=int, default=2, help="of compiling each; 10 is all")
    parser.add_argument("--memrun", default="build/memrun")
    parser.add_argument("--upstream", help="a command that runs a file on upstream MLIR")
    parser.add_argument("--failures", type=Path, default=Path("build/soak"), help="where they go")
    parser.add_argument("--reduce", action="store_true", help="shrink each that fails")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    options = parser.parse_args()
    suite, seeds = SUITES[options.suite], range(options.seed, options.seed + options.count)
    if options.print:
        print("// -----\n".join(program(suite, case_seeds(suite, seed)) for seed in seeds))
        return 0

    checked, failures, deadline = 0, 0, time.monotonic() + options.seconds
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(options.memrun, options.upstream, Path(folder))
        for seed in takewhile(lambda _: time.monotonic() < deadline, seeds):
            checked += 1
            if failure := check(runner, suite, seed, options.ways):
                failures += 1
                path = options.failures / f"{options.suite}_{seed}.mlir"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(reduced(runner, failure) if options.reduce else failure.text)
                print(f"{path}: {failure.way or 'upstream'}: {failure.problem}", flush=True)
    cases = checked * suite.cases_per_program
    print(f"{options.suite}: {failures} of {checked} programs failed ({cases} cases)")
    return failures > 0


sys.exit(main())
