"""One host, written for upstream's `_mlir_ciface_` ABI, with its kernels from every source."""

import shutil
import signal
import subprocess
import unittest

from harness import REPOSITORY, InstalledTest

SOURCES = REPOSITORY / "tests/ciface"
EXPECTED = (SOURCES / "host.out").read_text()
RUNTIME = "$(pkg-config --libs memrun-runtime)"

# For each way that host.c can fault: the text of the line to blame, and the message.
FAULTS = {
    "index": ("memref.load %m[%i, %j]", "out of bounds: index 2 in dimension 1 of size 2"),
    "stride": ("func.func @add", "shape mismatch: argument 1 has stride 2 in dimension 0"),
    "size": ("func.func @element", "negative size: argument 0 has size -1 in dimension 1"),
    "task": ("arith.divsi %big", "division by zero"),
    "recursion": ("func.call @fibonacci(%n1)", "stack overflow"),
    "dangling": ("func.func @dangling", "use after free: a result has been released"),
}


class Host(InstalledTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(SOURCES, self.folder, dirs_exist_ok=True)

    def check_results(self, flags: str) -> None:
        self.shell(f"cc host.c {flags} -pthread -o host")
        self.assertEqual(self.shell("./host"), EXPECTED)

    def check_faults(self) -> None:
        lines = (SOURCES / "kernels.mlir").read_text().splitlines()
        for way, (blamed, message) in FAULTS.items():
            with self.subTest(way):
                done = subprocess.run(
                    ["./host", way],
                    capture_output=True,
                    text=True,
                    cwd=self.folder,
                    env=self.environment,
                    timeout=120,
                )
                self.assertEqual(done.returncode, -signal.SIGABRT, done.stderr)
                self.assertEqual(done.stdout, "before the fault\n")
                (index,) = [i for i, line in enumerate(lines) if blamed in line]
                error, source = done.stderr.splitlines()[:2]
                self.assertRegex(error, rf"^kernels.mlir:{index + 1}:\d+: error: {message}")
                self.assertEqual(source, lines[index])

    def check_pointers(self, engine: str) -> None:
        self.check_results(
            f"-DKERNELS_FILE='\"kernels.mlir\"' -DENGINE={engine} -rdynamic"
            " $(pkg-config --cflags --libs memrun)"
        )
        self.check_faults()

    def test_pointers_from_the_library(self) -> None:
        self.check_pointers("MEMRUN_ENGINE_AUTO")

    def test_pointers_from_an_engine_that_starts_no_compiler(self) -> None:
        self.check_pointers("MEMRUN_ENGINE_INTERPRET")
        self.assertEqual(list(self.folder.glob("cache/**/*")), [])

    def test_our_object_with_the_static_runtime_alone(self) -> None:
        self.shell("memrun kernels.mlir --emit=object -o kernels.o")
        self.check_results('kernels.o "$LD_LIBRARY_PATH"/libmemrun-runtime.a -lm')
        self.check_faults()

    def test_our_shared_library_for_this_cpu(self) -> None:
        self.shell("memrun kernels.mlir --emit=shared --cpu=host --threads=2 -o kernels.so")
        self.check_results("./kernels.so")
        self.check_faults()

    def test_our_object_unchecked_and_unoptimised(self) -> None:
        self.shell("memrun kernels.mlir --emit=object --unchecked -O0 -o kernels.o")
        self.check_results(f"kernels.o {RUNTIME}")

    def test_upstreams_object(self) -> None:
        script = REPOSITORY / "scripts/upstream-object"
        done = subprocess.run(
            [script, "kernels.mlir", "kernels.o"], capture_output=True, text=True, cwd=self.folder
        )
        if done.returncode == 77:
            print(f"skipping a test: {done.stderr}", end="")
            self.skipTest(done.stderr)
        self.assertEqual(done.returncode, 0, done.stderr)
        prefix = self.environment.get("LLVM_PREFIX", "/usr/lib/llvm-22")
        self.environment["LD_LIBRARY_PATH"] = self.environment["LIBRARY_PATH"] = f"{prefix}/lib"
        self.check_results("kernels.o -lmlir_c_runner_utils -lm")


if __name__ == "__main__":
    unittest.main()
