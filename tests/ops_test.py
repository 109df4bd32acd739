#!/usr/bin/env python3
"""docs/ops.md lists the ops that there are, and some program exercises each one that can run."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from run_programs import EXIT_RAN, Case, find_cases

ROOT = Path(__file__).resolve().parent.parent
CENSUS = Path(os.environ.get("MEMRUN", ROOT / "build/memrun")).with_name("op-census")


def census(*arguments: str) -> str:
    return subprocess.run([CENSUS, *arguments], capture_output=True, text=True, check=True).stdout


def ops_reached(case: Case) -> set[str]:
    """Only a program that runs counts, and of one that faults, the op that does."""
    flags = " ".join(case.flags())
    if case.messages() or re.search(r"--(check|emit)\b", flags):
        return set()
    entry = re.search(r"(?:^| )--?e[ =](\S+)", flags)
    command = [str(CENSUS), "reached", entry[1] if entry else "main"]
    run = subprocess.run(command, input=case.text, capture_output=True, encoding="utf-8")
    reached = set(run.stdout.split()) if run.returncode == 0 else set()
    if case.exit_status() == EXIT_RAN:
        return reached
    lines = case.text.split("\n")
    return reached & set(re.findall(r"[\w.]+", lines[case.faults()[0].line - 1]))


class Ops(unittest.TestCase):
    def test_the_table_is_current(self) -> None:
        page = (ROOT / "docs/ops.md").read_text(encoding="utf-8")
        self.assertEqual(page, census("table"), "run `make docs`")

    def test_every_op_that_can_run_is_in_a_program_that_runs(self) -> None:
        untested = set(census("runnable").split()).difference(*map(ops_reached, find_cases([])))
        self.assertFalse(untested, f"no test executes {', '.join(sorted(untested))}")


if __name__ == "__main__":
    unittest.main()
