"""What the default engine compiles. Each program also has to print what the evaluator prints."""

import os
import pty
import re
import shutil
import subprocess
import unittest

from harness import MEMRUN, CommandTest

CONSTANTS = """
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
"""

# `unknown` hides a number from the lowering, as reading it from a file would.
PRELUDE = """
func.func private @labs(index) -> index
func.func private @unknown(%x: index) -> index {
  %y = call @labs(%x) : (index) -> index
  return %y : index
}
"""


def mixer(name: str, factor: int = 31) -> str:
    """A function that takes `n` steps from `seed`, of about four ops each."""
    return f"""
func.func private @{name}(%n: index, %seed: index) -> index {{ {CONSTANTS}
  %factor = arith.constant {factor} : index
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%h = %seed) -> index {{
    %product = arith.muli %h, %factor : index
    %next = arith.xori %product, %i : index
    scf.yield %next : index
  }}
  return %last : index
}}"""


def main(n: int, body: str) -> str:
    """A program whose body is given `%n` and defines `%result`."""
    return f"""{PRELUDE}
func.func @main() -> index {{ {CONSTANTS}
  %literal = arith.constant {n} : index
  %n = call @unknown(%literal) : (index) -> index
  {body}
  return %result : index
}}"""


def call(result: str, callee: str, n: str, seed: str) -> str:
    return f"%{result} = func.call @{callee}(%{n}, %{seed}) : (index, index) -> index\n"


def repeat(times: str, body: str) -> str:
    """A loop that gives its body `%t` and `%h`, and carries its `%next`."""
    return f"""%result = scf.for %t = %c0 to %{times} step %c1 iter_args(%h = %c1) -> index {{
    {body}
    scf.yield %next : index
  }}"""


TALK = "%noise = func.call @labs(%t) : (index) -> index\n"

WHILE_LOOP = """
  %count, %result = scf.while (%i = %c0, %h = %c1) : (index, index) -> (index, index) {
    %more = arith.cmpi ne, %i, %n : index
    scf.condition(%more) %i, %h : index, index
  } do {
  ^bb0(%i: index, %h: index):
    %tripled = arith.muli %h, %c3 : index
    %mixed = arith.xori %tripled, %i : index
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %mixed : index, index
  }
"""

# The inner loop is hot long before the outer one comes round, and uses a value of the outer one.
NESTED_BLOCKS = """
  cf.br ^outer(%c0, %c1 : index, index)
^outer(%t: index, %result: index):
  %salt = arith.muli %t, %result : index
  %again = arith.cmpi slt, %t, %c3 : index
  cf.cond_br %again, ^inner(%c0, %result : index, index), ^done
^inner(%i: index, %h: index):
  %tripled = arith.muli %h, %c3 : index
  %salted = arith.addi %tripled, %salt : index
  %mixed = arith.xori %salted, %i : index
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  %later = arith.addi %t, %c1 : index
  cf.cond_br %more, ^inner(%next, %mixed : index, index), ^outer(%later, %mixed : index, index)
^done:
"""

COUNTED_BLOCKS = """
  cf.br ^head(%c0, %c1 : index, index)
^head(%i: index, %result: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^done
^body:
  %tripled = arith.muli %result, %c3 : index
  %mixed = arith.xori %tripled, %i : index
  %next = arith.addi %i, %STEP : index
  cf.br ^head(%next, %mixed : index, index)
^done:
"""

# Adds the right half of each row to its left half. The two views interleave in memory.
HALVES = """
  %width = arith.addi %n, %n : index
  %matrix = memref.alloc(%n, %width) : memref<?x?xindex>
  linalg.fill ins(%c3 : index) outs(%matrix : memref<?x?xindex>)
  %left = memref.subview %matrix[0, 0] [%n, %n] [1, 1]
      : memref<?x?xindex> to memref<?x?xindex, strided<[?, 1]>>
  %right = memref.subview %matrix[0, %n] [%n, %n] [1, 1]
      : memref<?x?xindex> to memref<?x?xindex, strided<[?, 1], offset: ?>>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %a = memref.load %left[%i, %j] : memref<?x?xindex, strided<[?, 1]>>
      %b = memref.load %right[%i, %j] : memref<?x?xindex, strided<[?, 1], offset: ?>>
      %sum = arith.addi %a, %b : index
      memref.store %sum, %left[%i, %j] : memref<?x?xindex, strided<[?, 1]>>
    }
  }
  %result = memref.load %matrix[%c3, %c1] : memref<?x?xindex>
"""

FIBONACCI = f"""
func.func private @fibonacci(%n: index, %unused: index) -> index {{ {CONSTANTS}
  %small = arith.cmpi slt, %n, %c3 : index
  %f = scf.if %small -> index {{
    scf.yield %c1 : index
  }} else {{
    %m = arith.subi %n, %c1 : index
    %l = arith.subi %m, %c1 : index
    {call("a", "fibonacci", "m", "c0")}
    {call("b", "fibonacci", "l", "c0")}
    %sum = arith.addi %a, %b : index
    scf.yield %sum : index
  }}
  return %f : index
}}"""

HEAVY = 3_000_000
COMPILED = re.compile(r": compiled (.*)")


class Tiers(CommandTest):
    def compiled(self, program: str, *flags: str) -> list[str]:
        done = self.memrun(program, "--timing", *flags)
        evaluated = self.memrun(program, "--timing", "--engine=interpret")
        self.assertEqual(done.stdout, evaluated.stdout)
        self.assertNotRegex(evaluated.stderr, COMPILED)
        return COMPILED.findall(done.stderr)

    def test_light_work_is_compiled_only_on_request(self) -> None:
        program = mixer("mix") + main(1000, call("result", "mix", "n", "c1"))
        self.assertEqual(self.compiled(program), [])
        self.assertEqual(self.compiled(program, "--engine=jit"), ["function @main"])

    def test_a_heavy_nest_is_compiled_before_it_starts(self) -> None:
        program = main(HEAVY, repeat("n", "%next = arith.addi %h, %t : index"))
        self.assertEqual(self.compiled(program), ["loop, specialised on 1 value"])

    def test_a_driver_is_evaluated_and_its_kernel_is_not_specialised_on_data(self) -> None:
        program = mixer("mix") + main(HEAVY, repeat("c3", TALK + call("next", "mix", "n", "h")))
        self.assertEqual(self.compiled(program), ["function @mix, specialised on 1 value"])

    def test_nothing_is_specialised_on_the_index_of_a_driver(self) -> None:
        body = TALK + "%size = arith.addi %n, %t : index\n" + call("next", "mix", "size", "h")
        program = mixer("mix") + main(HEAVY, repeat("c3", body))
        self.assertEqual(self.compiled(program), ["function @mix"])

    def test_a_long_loop_around_small_nests_is_compiled_whole(self) -> None:
        program = mixer("mix") + main(2000, repeat("n", TALK + call("next", "mix", "n", "h")))
        self.assertEqual(self.compiled(program), ["loop, specialised on 1 value"])

    def test_sizes_that_are_sure_to_come_share_one_version(self) -> None:
        body = "%m = arith.addi %n, %c1 : index\n" + call("a", "mix", "n", "c1")
        program = mixer("mix") + main(HEAVY, body + call("result", "mix", "m", "a"))
        self.assertEqual(self.compiled(program), ["function @mix"])

    def test_a_long_while_loop_is_taken_over(self) -> None:
        self.assertEqual(self.compiled(main(HEAVY, WHILE_LOOP)), ["rest of loop"])

    def test_an_inner_loop_of_blocks_is_taken_over_and_hands_back(self) -> None:
        self.assertEqual(self.compiled(main(HEAVY, NESTED_BLOCKS)), ["rest of loop"])

    def test_a_counted_loop_of_blocks_is_compiled_before_it_starts(self) -> None:
        for step in ("c1", "c3"):
            program = main(3 * HEAVY, COUNTED_BLOCKS.replace("STEP", step))
            self.assertEqual(self.compiled(program), ["loop, specialised on 1 value"])

    def test_views_of_one_buffer_are_specialised_on_their_distance(self) -> None:
        # The size, the stride of a row, and the distance.
        self.assertEqual(self.compiled(main(1200, HALVES))[-1], "loop, specialised on 3 values")

    def test_cached_code_that_has_moved_blames_its_new_line(self) -> None:
        program = main(0, "%result = arith.divui %c1, %n : index")
        line = next(i for i, text in enumerate(program.splitlines(), 1) if "divui" in text)
        self.memrun(program, "--engine=jit", status=3)
        moved = self.memrun("\n\n" + program, "--engine=jit", "--timing", status=3).stderr
        self.assertIn("(from the cache)", moved)
        self.assertRegex(moved, rf":{line + 2}:\d+: error: division by zero")

    def test_many_middling_loops_share_a_quick_compile(self) -> None:
        names = [f"mix{i}" for i in range(12)]
        body = "".join(call(f"h{i + 1}", name, "n", f"h{i}") for i, name in enumerate(names))
        body = f"%h0 = arith.addi %n, %c1 : index\n{body}%result = arith.addi %h12, %c1 : index"
        program = "".join(mixer(name, 3 + 2 * i) for i, name in enumerate(names))
        self.assertEqual(
            self.compiled(program + main(HEAVY // 3, body)),
            ["function @mix0 and 11 more, without optimising"],
        )

    def test_a_hot_recursion_is_compiled(self) -> None:
        program = FIBONACCI + main(30, call("result", "fibonacci", "n", "c0"))
        self.assertEqual(self.compiled(program), ["function @fibonacci"])

    def test_a_deep_recursion_with_large_frames_does_not_wait_to_become_hot(self) -> None:
        steps = "".join(f"%v{i + 1} = arith.xori %v{i}, %n : index\n" for i in range(400))
        program = f"""func.func private @deep(%n: index, %v0: index) -> index {{ {CONSTANTS}
          %done = arith.cmpi eq, %n, %c0 : index
          cf.cond_br %done, ^bottom, ^deeper
        ^bottom:
          {steps}
          return %v400 : index
        ^deeper:
          %m = arith.subi %n, %c1 : index
          {call("below", "deep", "m", "v0")}
          %sum = arith.addi %below, %c1 : index
          return %sum : index
        }}""" + main(300_000, call("result", "deep", "n", "c0"))
        self.assertEqual(self.memrun(program).stdout, "300000\n")

    def test_a_slow_compile_says_so_on_a_terminal(self) -> None:
        assembler = self.folder / "as"
        assembler.write_text(f'#!/bin/sh\nsleep 2.1\nexec {shutil.which("as")} "$@"\n')
        assembler.chmod(0o755)
        self.environment["PATH"] = f"{self.folder}:{self.environment['PATH']}"
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with open(terminal, "w") as stderr:
            subprocess.run(
                [MEMRUN, "--engine=jit"],
                input=b"func.func @main() { return }",
                stderr=stderr,
                env=self.environment,
                check=True,
            )
        self.assertIn(b"still compiling", os.read(screen, 1000))

    def test_editing_one_function_recompiles_only_that(self) -> None:
        rest = main(HEAVY, call("a", "first", "n", "c1") + call("result", "second", "n", "a"))
        self.memrun(mixer("first", 3) + mixer("second", 5) + rest)
        edited = self.compiled("\n\n" + mixer("first", 7) + mixer("second", 5) + rest)
        self.assertEqual([line.endswith("(from the cache)") for line in edited], [False, True])


if __name__ == "__main__":
    unittest.main()
