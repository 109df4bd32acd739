"""The command's options, exit statuses and files."""

import os
import subprocess
import unittest

from harness import MEMRUN, CommandTest

PRINTS_THEN_RETURNS = """
func.func private @printI64(i64)
func.func private @printNewline()
func.func @main() -> (i32, f32) {
  %n = arith.constant 7 : i64
  call @printI64(%n) : (i64) -> ()
  call @printNewline() : () -> ()
  %i = arith.constant -1 : i32
  %f = arith.constant 1.5 : f32
  return %i, %f : i32, f32
}
"""

TWO_FUNCTIONS = """
func.func @one() -> i32 {
  %c = arith.constant 1 : i32
  return %c : i32
}
func.func @two() -> i64 {
  %c = arith.constant 2 : i64
  return %c : i64
}
"""

CALLS_C = """
func.func private @printNewline()
func.func private @{name}(i64) -> i64
func.func @main() -> i64 {{
  %x = arith.constant {argument} : i64
  call @printNewline() : () -> ()
  %y = call @{name}(%x) : (i64) -> i64
  return %y : i64
}}
"""

PRINTS_FOR_EVER = """
func.func private @printNewline()
func.func @main() {
  cf.br ^again
^again:
  call @printNewline() : () -> ()
  cf.br ^again
}
"""

DEEP_RECURSION = """
func.func private @depth(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  cf.cond_br %done, ^bottom, ^deeper
^bottom:
  return %c0 : i64
^deeper:
  %less = arith.subi %n, %c1 : i64
  %below = call @depth(%less) : (i64) -> i64
  %sum = arith.addi %below, %c1 : i64
  return %sum : i64
}
func.func @main() -> i64 {
  %n = arith.constant 500000 : i64
  %d = call @depth(%n) : (i64) -> i64
  return %d : i64
}
"""

RETURNS_A_BUFFER = """
memref.global constant @g : memref<2x2xf32> = dense<[[1.0, 2.5], [3.0, 4.0]]>
func.func @main() -> memref<2x2xf32> {
  %g = memref.get_global @g : memref<2x2xf32>
  %lost = memref.alloc() : memref<2x2xf32>
  %m = memref.alloc() : memref<2x2xf32>
  memref.copy %g, %lost : memref<2x2xf32> to memref<2x2xf32>
  memref.copy %lost, %m : memref<2x2xf32> to memref<2x2xf32>
  return %m : memref<2x2xf32>
}
"""


class Usage(CommandTest):
    def test_help_and_version(self) -> None:
        self.assertIn("--shared-libs=A,B", self.memrun("", "--help").stdout)
        self.assertRegex(self.memrun("", "-version").stdout, r"^memrun \d+\.\d+\.\d+\n$")

    def test_wrong_usage_is_named(self) -> None:
        for flags, said in [
            (["--nonsense"], "unknown option '--nonsense'"),
            (["-e"], "'-e' needs a value"),
            (["--engine=fast"], "auto|jit|interpret, not 'fast'"),
            (["--threads=0"], "--threads takes a number"),
            (["--check=1"], "--check takes no value"),
            (["--check", "--emit=mlir"], "--emit asks for something else"),
            (["-o", "x"], "-o is for"),
            (["a.mlir", "b.mlir"], "two input files"),
        ]:
            with self.subTest(flags):
                self.assertIn(said, self.memrun("", *flags, status=2).stderr)

    def test_an_unreadable_input_is_named(self) -> None:
        self.assertIn("'absent.mlir'", self.memrun("", "absent.mlir", status=1).stderr)
        self.assertIn("Is a directory", self.memrun("", ".", status=1).stderr)


class Running(CommandTest):
    def test_results_print_last(self) -> None:
        self.assertEqual(self.memrun(PRINTS_THEN_RETURNS).stdout, "7\n-1\n1.500000e+00\n")

    def test_a_returned_buffer_is_printed_and_is_no_leak(self) -> None:
        done = self.memrun(RETURNS_A_BUFFER, "--leaks")
        self.assertEqual(done.stdout, "2x2xf32=1 2.5 3 4\n")
        self.assertEqual(done.stderr.count("warning:"), 1)
        self.assertRegex(done.stderr, "<stdin>:5:.* 16 bytes")

    def test_options_take_one_dash_or_two(self) -> None:
        for flags in (
            ["-e", "two", "-entry-point-result=i64", "-O0"],
            ["--e=two", "--entry-point-result", "i64", "--O3", "-"],
            ["-e", "@two"],
        ):
            self.assertEqual(self.memrun(TWO_FUNCTIONS, *flags).stdout, "2\n")

    def test_the_entry_is_main_or_the_only_public_function(self) -> None:
        self.assertIn("among @one, @two", self.memrun(TWO_FUNCTIONS, status=1).stderr)
        only = TWO_FUNCTIONS.replace("@one", "private @one")
        self.assertEqual(self.memrun(only).stdout, "2\n")

    def test_a_stated_result_type_is_checked(self) -> None:
        done = self.memrun(TWO_FUNCTIONS, "-e=one", "--entry-point-result=f32", status=1)
        self.assertIn("@one returns i32", done.stderr)

    def test_a_missing_function_is_reported_before_the_start(self) -> None:
        done = self.memrun(CALLS_C.format(name="nowhere", argument=0), status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, "<stdin>:7:.*'nowhere'")

    def test_a_shared_library_comes_before_libc(self) -> None:
        (self.folder / "own.c").write_text("long labs(long x) { return x - 1; }")
        build = ["cc", "-shared", "-fPIC", "-fno-builtin", "own.c", "-o", "own.so"]
        subprocess.run(build, cwd=self.folder, check=True)
        program = CALLS_C.format(name="labs", argument=-5)
        self.assertEqual(self.memrun(program).stdout, "\n5\n")
        libraries = "--shared-libs=/not/installed/libmlir_c_runner_utils.so,./own.so"
        self.assertEqual(self.memrun(program, libraries).stdout, "\n-6\n")
        self.assertIn("absent.so", self.memrun(program, "-shared-libs=absent.so", status=1).stderr)

    def test_a_crash_in_c_is_a_fault_at_the_call(self) -> None:
        for engine in ("interpret", "jit"):
            program = CALLS_C.format(name="strlen", argument=8)
            done = self.memrun(program, f"--engine={engine}", status=3)
            self.assertEqual(done.stdout, "\n")
            self.assertRegex(done.stderr, r"<stdin>:7:\d+: error: null pointer")

    def test_deep_recursion_survives(self) -> None:
        for engine in ("auto", "interpret", "jit"):
            self.assertEqual(self.memrun(DEEP_RECURSION, f"--engine={engine}").stdout, "500000\n")

    def test_a_full_disk_is_an_error(self) -> None:
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [MEMRUN], input=PRINTS_THEN_RETURNS, stdout=full, stderr=subprocess.PIPE, text=True
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn("No space left", done.stderr)

    def test_a_closed_pipe_is_an_error(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [MEMRUN], input=PRINTS_FOR_EVER, stdout=writer, stderr=subprocess.PIPE, text=True
        )
        os.close(writer)
        self.assertEqual(done.returncode, 1)
        self.assertIn("Broken pipe", done.stderr)

    def test_chunks_are_separate_and_keep_their_line_numbers(self) -> None:
        text = "oops\n// -----\n" + PRINTS_THEN_RETURNS + "// -----\nagain"
        done = self.memrun(text, "--split-input-file", status=1)
        self.assertEqual(done.stdout, "7\n-1\n1.500000e+00\n")
        self.assertIn("<stdin>:1:1: error", done.stderr)
        self.assertIn(f"<stdin>:{len(text.splitlines())}:1: error", done.stderr)

    def test_timing_lists_every_phase(self) -> None:
        said = self.memrun(PRINTS_THEN_RETURNS, "--timing").stderr
        phases = [line.split()[0] for line in said.splitlines()]
        self.assertEqual(phases, "parse lower optimise compile cache run total".split())

    def test_the_cache_can_be_shown_and_cleared(self) -> None:
        self.memrun(PRINTS_THEN_RETURNS, "--engine=jit")
        self.assertIn(": 1 entr", self.memrun("", "--show-cache").stdout)
        self.memrun("", "--clear-cache")
        self.assertIn(": 0 entries", self.memrun("", "--show-cache").stdout)


class Emitting(CommandTest):
    def test_check_runs_nothing(self) -> None:
        self.assertEqual(self.memrun(PRINTS_THEN_RETURNS, "--check").stdout, "")

    def test_every_stage_in_mlir_runs_as_the_source_does(self) -> None:
        for stage, sign in [
            ("mlir", " arith.constant"),
            ("generic", '"arith.constant"'),
            ("lowered", "core.func"),
            ("optimised", "core.func"),
        ]:
            with self.subTest(stage):
                text = self.memrun(PRINTS_THEN_RETURNS, f"--emit={stage}").stdout
                self.assertIn(sign, text)
                self.assertEqual(self.memrun(text).stdout, "7\n-1\n1.500000e+00\n")

    def test_an_entry_narrows_what_is_lowered(self) -> None:
        self.assertIn("@one", self.memrun(TWO_FUNCTIONS, "--emit=lowered").stdout)
        self.assertNotIn("@one", self.memrun(TWO_FUNCTIONS, "--emit=lowered", "-e=two").stdout)

    def test_gccs_stages(self) -> None:
        self.assertIn("return", self.memrun(TWO_FUNCTIONS, "--emit=gimple").stdout)
        self.assertIn(".globl", self.memrun(TWO_FUNCTIONS, "--emit=asm").stdout)

    def test_a_file_is_written_whole_or_not_at_all(self) -> None:
        output = self.folder / "out.mlir"
        self.memrun(TWO_FUNCTIONS, "--emit=mlir", "-o", "out.mlir")
        written = output.read_text()
        self.assertIn("@two", written)
        self.memrun("oops", "--emit=mlir", "-o", "out.mlir", status=1)
        self.assertEqual(output.read_text(), written)
        self.assertEqual([path.name for path in self.folder.glob("out*")], ["out.mlir"])
        done = self.memrun(TWO_FUNCTIONS, "--emit=mlir", "-o", "absent/out.mlir", status=1)
        self.assertIn("cannot write 'absent/out.mlir'", done.stderr)


if __name__ == "__main__":
    unittest.main()
