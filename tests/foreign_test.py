#!/usr/bin/env python3
"""Calls a C library that was written for upstream's calling convention."""

import subprocess
import unittest
from pathlib import Path

from harness import CommandTest

SOURCES = Path(__file__).resolve().parent / "foreign"


class ForeignCalls(CommandTest):
    def test_memrefs_and_several_results_cross_in_both_directions(self) -> None:
        build = ["cc", "-shared", "-fPIC", str(SOURCES / "library.c"), "-o", "library.so"]
        subprocess.run(build, cwd=self.folder, check=True)
        program = (SOURCES / "calls.mlir").read_text()
        for engine in ("interpret", "jit"):
            with self.subTest(engine):
                done = self.memrun(program, "--shared-libs=./library.so", f"--engine={engine}")
                self.assertEqual(done.stdout, (SOURCES / "calls.out").read_text())


if __name__ == "__main__":
    unittest.main()
