"""A few generated programs of each suite. `make soak` runs many more."""

import tempfile
import unittest
from pathlib import Path

from generator.check import check
from generator.compare import Runner
from generator.program import SUITES
from harness import MEMRUN


class Generated(unittest.TestCase):
    def agree(self, suite: str, seeds: range, compiles: int) -> None:
        with tempfile.TemporaryDirectory() as folder:
            runner = Runner(MEMRUN, None, Path(folder))
            for seed in seeds:
                if failure := check(runner, SUITES[suite], seed, compiles):
                    self.fail(f"{suite} --seed {seed}: {failure.way}: {failure.problem}")

    def test_optimising_changes_no_result_and_no_fault(self) -> None:
        self.agree("nests", range(2, 22), compiles=0)

    def test_nor_does_compiling_or_specialising(self) -> None:
        self.agree("nests", range(2), compiles=2)


if __name__ == "__main__":
    unittest.main()
