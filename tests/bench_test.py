"""Tests of `memrun bench`: what it counts and reports. None depends on how long anything takes."""

import csv
import json
import unittest
from typing import Any
from xml.etree import ElementTree

from harness import REPOSITORY, CommandTest

KERNELS = (REPOSITORY / "examples/kernels.mlir").read_text()
QUICK = ("--runs=3", "--min-time=0.001")

COUNTED = """
func.func @collatz(%a: memref<4xi64>, %out: memref<f64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %half = arith.constant 0.5 : f64
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    %start = memref.load %a[%i] : memref<4xi64>
    scf.while (%x = %start) : (i64) -> i64 {
      %more = arith.cmpi ne, %x, %one : i64
      scf.condition(%more) %x : i64
    } do {
    ^bb0(%x: i64):
      %odd = arith.trunci %x : i64 to i1
      %next = scf.if %odd -> i64 {
        %folded = arith.addf %half, %half : f64
        %tripled = arith.muli %x, %three : i64
        %up = arith.addi %tripled, %one : i64
        scf.yield %up : i64
      } else {
        %down = arith.shrui %x, %one : i64
        scf.yield %down : i64
      }
      memref.store %next, %a[%i] : memref<4xi64>
      scf.yield %next : i64
    }
    scf.reduce
  }
  return
}
func.func @triangle(%a: memref<100x100xf16>) {
  affine.for %i = 0 to 100 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) step 2 {
      %x = affine.load %a[%i, %j] : memref<100x100xf16>
      %y = math.fma %x, %x, %x : f16
      affine.store %y, %a[%j, %i] : memref<100x100xf16>
    }
  }
  return
}
func.func @vectors(%a: memref<10xf32>, %b: memref<4x8xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %clipped = vector.transfer_read %a[%c4], %zero : memref<10xf32>, vector<8xf32>
  %square = arith.mulf %clipped, %clipped : vector<8xf32>
  %rows = vector.broadcast %square : vector<8xf32> to vector<4x8xf32>
  vector.transfer_write %rows, %b[%c0, %c0] : vector<4x8xf32>, memref<4x8xf32>
  %sum = vector.reduction <add>, %square, %zero : vector<8xf32> into f32
  return %sum : f32
}
func.func @copy(%a: memref<?x?xf64>) -> memref<30x30xf64> {
  %b = memref.alloc() : memref<30x30xf64>
  memref.copy %a, %b : memref<?x?xf64> to memref<30x30xf64>
  return %b : memref<30x30xf64>
}
"""

NEEDS_FRESH_INPUT = """
func.func @"once<&,\\22"(%flag: memref<i32>) {
  %one = arith.constant 1 : i32
  %seen = memref.load %flag[] : memref<i32>
  %fresh = arith.cmpi ne, %seen, %one : i32
  cf.assert %fresh, "used before"
  memref.store %one, %flag[] : memref<i32>
  vector.print %seen : i32
  return
}
"""


class Bench(CommandTest):
    def bench(self, text: str, *flags: str) -> list[dict[str, Any]]:
        done = self.memrun(text, "bench", "-", "--format=json", *QUICK, *flags)
        return list(json.loads(done.stdout)["benchmarks"])

    def counts(self, text: str, *flags: str) -> tuple[int, int, int]:
        (result,) = self.bench(text, *flags)
        return result["bytes_loaded"], result["bytes_stored"], result["flops"]

    def test_scaling_in_place_moves_32_mb(self) -> None:
        counts = self.counts(KERNELS, "-e", "scale", "--set=n=2000")
        self.assertEqual(counts, (16_000_000, 16_000_000, 4_000_000))

    def test_linalg_is_counted_as_its_loops(self) -> None:
        shapes = [f"--input={shape}=random" for shape in ("3x5", "5x7", "3x7")]
        self.assertEqual(self.counts(KERNELS, "-e", "product", *shapes), (105 * 12, 105 * 4, 210))

    def test_data_dependent_loops_are_exact_even_where_they_fold(self) -> None:
        # 1, 6, 7 and 27 take 0, 8, 16 and 111 steps, of which 0, 2, 5 and 41 go up.
        counts = self.counts(COUNTED, "-e", "collatz", "--input=1 6 7 27")
        self.assertEqual(counts, (32, 135 * 8, 48))

    def test_triangles_halves_vectors_and_copies(self) -> None:
        flags = ("-e", "triangle", "-e", "vectors", "-e", "copy", "--set=n=30")
        results = self.bench(COUNTED, *flags)
        found = [(r["bytes_loaded"], r["bytes_stored"], r["flops"]) for r in results]
        self.assertEqual(found, [(5000, 5000, 5000), (24, 128, 16), (7200, 7200, 0)])

    def test_every_call_of_a_batch_gets_fresh_inputs(self) -> None:
        (result,) = self.bench(NEEDS_FRESH_INPUT, "--input=0")
        self.assertTrue(result["restored"])

    def test_cold_runs_are_single_calls(self) -> None:
        (result,) = self.bench(NEEDS_FRESH_INPUT, "--input=0", "--cold")
        self.assertEqual((result["batch"], result["iterations"]), (1, 3))

    def test_a_fault_is_reported(self) -> None:
        done = self.memrun(NEEDS_FRESH_INPUT, "bench", "-", "--input=1", status=3)
        self.assertIn("used before", done.stderr)

    def test_names_stay_text(self) -> None:
        flags = ("--input=0", "--format=csv", "--svg=a.svg", *QUICK)
        done = self.memrun(NEEDS_FRESH_INPUT, "bench", "-", *flags)
        (row,) = csv.DictReader(done.stdout.splitlines())
        self.assertEqual((row["name"], row["time_unit"]), ('once<&,"', "ns"))
        self.assertIn('once<&,"', ElementTree.parse(self.folder / "a.svg").getroot().itertext())

    def test_a_sweep_of_strides_widens_the_working_set(self) -> None:
        flags = ("-e", "scale", "--input=1x{k}=random", "--set=k=1K", "--sweep=stride=1..16*16")
        results = self.bench(KERNELS, *flags, "--svg=a.svg")
        self.assertEqual(
            [(r["name"], r["working_set"], r["bytes_loaded"]) for r in results],
            [("scale/stride:1", 4096, 4096), ("scale/stride:16", 1023 * 64 + 4, 4096)],
        )
        self.assertIn("Bandwidth by stride", (self.folder / "a.svg").read_text())

    def test_functions_are_compared_without_colour(self) -> None:
        flags = ("-e", "scale", "-e", "product", "--set=n=8", "--svg=a.svg", *QUICK)
        done = self.memrun(KERNELS, "bench", "-", *flags)
        self.assertIn("times as fast as", done.stdout)
        self.assertNotIn("\033", done.stdout + done.stderr)
        self.assertIn("Roofline", (self.folder / "a.svg").read_text())

    def test_the_suite_has_every_pattern(self) -> None:
        done = self.memrun("", "bench", "--set=n=32", "--format=json", *QUICK)
        loaded = {r["name"]: r["bytes_loaded"] for r in json.loads(done.stdout)["benchmarks"]}
        whole = ("contiguous", "reversed", "column_wise", "transposed", "tiled", "gathered")
        self.assertEqual(loaded, {"strided": 1024} | dict.fromkeys(whole, 4096))

    def test_open_sizes_are_asked_for_by_name(self) -> None:
        done = self.memrun(KERNELS, "bench", "-", "-e", "product", "--input=2x2=1", status=1)
        self.assertIn("the shape of %b", done.stderr)
        self.assertNotIn("%a", done.stderr)

    def test_a_variable_must_make_a_difference(self) -> None:
        done = self.memrun(KERNELS, "bench", "-", "-e", "views", "--sweep=m=1,2", status=1)
        self.assertIn("'m' makes no difference", done.stderr)

    def test_wrong_usage(self) -> None:
        for flags in (
            ("bench", "--sweep=n=0..8"),
            ("bench", "--sweep=n=8..1"),
            ("bench", "--sweep=n=1..1G+1"),
            ("bench", "--sweep=a=1,2", "--sweep=b=1,2"),
            ("bench", "--set=n=1,2"),
            ("bench", "--engine=interpret"),
            ("explain", "--cold"),
            ("--svg=a.svg",),
        ):
            with self.subTest(flags):
                self.memrun("", *flags, status=2)


if __name__ == "__main__":
    unittest.main()
