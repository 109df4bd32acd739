"""The command and the library where the system is unkind, and programs at the stated limits."""

import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import MEMRUN, NO_COVERAGE, CommandTest

HARDSHIPS = str(Path(MEMRUN).with_name("hardships"))

# Heavy enough for the default engine to compile it.
HEAVY = """
func.func @main() {
  %n = arith.constant 3000000 : index
  %m = memref.alloc(%n) : memref<?xf32>
  %x = arith.constant 1.5 : f32
  affine.parallel (%i) = (0) to (symbol(%n)) {
    memref.store %x, %m[%i] : memref<?xf32>
  }
  %y = affine.load %m[2999999] : memref<?xf32>
  vector.print %y : f32
  return
}
"""


def nested(depth: int, opening: str) -> str:
    """Prints 1.5 from inside so many regions, with the function's own."""
    regions = "".join(opening.replace("$", str(i)) + "\n" for i in range(depth - 1))
    return f"""memref.global @one : memref<index> = dense<1>
func.func @main() {{
  %c0 = arith.constant 0 : index
  %g = memref.get_global @one : memref<index>
  %one = memref.load %g[] : memref<index>
  %yes = arith.cmpi ne, %one, %c0 : index
  %x = arith.constant 1.5 : f32
  %m = memref.alloc(%one) : memref<?xf32>
  {regions}linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  {"}" * (depth - 1)}
  %y = memref.load %m[%c0] : memref<?xf32>
  vector.print %y : f32
  return
}}"""


LOOP = "scf.for %i$ = %c0 to %one step %one {"


class RoughTest(CommandTest):
    def run_program(self, *command: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=self.folder, env=self.environment
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def limited(
        self, limit: str, text: str, *flags: str, status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        (self.folder / "a.mlir").write_text(text)
        script = f'{limit} "$@"'
        return self.run_program("sh", "-c", script, "sh", MEMRUN, "a.mlir", *flags, status=status)


class Command(RoughTest):
    def test_without_an_assembler_a_program_is_evaluated_with_one_warning(self) -> None:
        self.environment["PATH"] = str(self.folder)
        done = self.memrun(HEAVY)
        self.assertEqual(done.stdout, "1.5\n")
        self.assertEqual(done.stderr.count("warning: cannot compile: cannot run 'as'"), 1)
        self.assertIn("binutils", self.memrun(HEAVY, "--engine=jit", status=1).stderr)

    def test_it_needs_no_home_and_no_usable_tmpdir(self) -> None:
        self.environment = {"PATH": os.environ["PATH"], "TMPDIR": "/dev/null/nowhere"}
        self.assertEqual(self.memrun(HEAVY, "--engine=jit").stdout, "1.5\n")

    def test_it_compiles_within_modest_means(self) -> None:
        self.environment["MEMRUN_CACHE"] = "off"
        one_cpu = f"taskset -c {min(os.sched_getaffinity(0))}"
        for limit in ("ulimit -v 500000;", "ulimit -s 256;", one_cpu):
            with self.subTest(limit):
                self.assertEqual(self.limited(limit, HEAVY, "--engine=jit").stdout, "1.5\n")

    def test_a_buffer_beyond_the_address_space_is_a_located_fault(self) -> None:
        for size in (2**31, 2**62):
            text = HEAVY.replace("3000000", str(size))
            done = self.limited("ulimit -v 500000;", text, status=3)
            self.assertRegex(done.stderr, r"^a.mlir:4:\d+: error: out of memory")

    def test_a_file_that_cannot_be_written_whole_is_not_left(self) -> None:
        self.environment |= NO_COVERAGE
        text = nested(50, LOOP)
        done = self.limited("ulimit -f 1;", text, "--emit=mlir", "-o", "out.mlir", status=1)
        self.assertIn("cannot write 'out.mlir'", done.stderr)
        self.assertEqual(list(self.folder.glob("*out*")), [])

    def test_odd_names_stay_text(self) -> None:
        file, symbol = "a b;$(c)%s\"é'.mlir", '@"*/ %n \\22é\\0A"'
        callee = f"func.func @main() {{ call {symbol}() : () -> ()\nreturn }}"
        text = HEAVY.replace("@main", symbol).replace("2999999", "3000000")
        (self.folder / file).write_text(text + callee)
        done = self.memrun("", file, "--engine=jit", status=3)
        self.assertTrue(done.stderr.startswith(f"{file}:9:"), done.stderr)

    def test_an_interrupt_during_a_compile_leaves_nothing(self) -> None:
        temporary, started, assembler = (self.folder / name for name in ("tmp", "started", "as"))
        temporary.mkdir()
        assembler.write_text(f"#!/bin/sh\necho $$ > new\nmv new {started.name}\nexec sleep 100\n")
        assembler.chmod(0o755)
        (self.folder / "a.mlir").write_text(HEAVY)
        self.environment |= {"PATH": f"{self.folder}:{os.environ['PATH']}", "TMPDIR": str(temporary)}
        with subprocess.Popen(
            [MEMRUN, "a.mlir", "--engine=jit"],
            cwd=self.folder,
            env=self.environment,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as command:
            while not started.exists() and command.poll() is None:
                time.sleep(0.01)
            command.send_signal(signal.SIGINT)
        self.assertEqual(command.returncode, -signal.SIGINT)
        deadline = time.monotonic() + 30
        while any(temporary.iterdir()) and time.monotonic() < deadline:
            time.sleep(0.01)
        self.assertEqual(list(temporary.iterdir()), [])
        self.assertFalse(Path("/proc", started.read_text().strip()).exists())


class Host(RoughTest):
    def cramped(self, text: str) -> str:
        (self.folder / "a.mlir").write_text(text)
        return self.run_program(HARDSHIPS, "cramped", "a.mlir").stdout

    def test_any_allocation_may_fail(self) -> None:
        self.run_program(HARDSHIPS, "short-of-memory")

    def test_it_may_fork_while_another_thread_works(self) -> None:
        self.run_program(HARDSHIPS, "forking")

    def test_the_deepest_nests_run_on_a_small_stack(self) -> None:
        self.environment["LC_ALL"] = "C"
        for opening in (LOOP, "scf.if %yes {"):
            with self.subTest(opening):
                self.assertEqual(self.cramped(nested(256, opening)), "0.5\n1.5\n1.5\n")
                done = self.memrun(nested(257, opening), status=1)
                self.assertRegex(done.stderr, r"^<stdin>:\d+:\d+: error: .* limit of 256")

    @unittest.skipUnless(shutil.which("localedef") and Path("/usr/share/i18n").exists(), "locales")
    def test_its_decimal_comma_does_not_reach_the_program(self) -> None:
        self.run_program("localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de_DE")
        self.environment |= {"LOCPATH": str(self.folder), "LC_ALL": "de_DE"}
        self.assertEqual(self.cramped(HEAVY), "0,5\n1.5\n1.5\n")


if __name__ == "__main__":
    unittest.main()
