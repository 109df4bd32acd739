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
        self.agree("nests", range(2, 14), compiles=0)
        self.agree("unchecked", range(100, 106), compiles=0)

    def test_nor_does_compiling_or_specialising(self) -> None:
        self.agree("nests", range(2), compiles=2)

    def test_the_engines_agree_on_every_dialect(self) -> None:
        self.agree("dialects", range(2), compiles=1)

    def test_a_planted_fault_is_reported_as_what_and_where_it_is(self) -> None:
        self.agree("faults", range(5), compiles=1)
        self.agree("faults", range(5, 45), compiles=0)


if __name__ == "__main__":
    unittest.main()
