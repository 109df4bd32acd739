"""Literals and placements in `--input`, and `--output` and `--expected-output`."""

import unittest

from harness import CommandTest, identity

DESCRIBES = """
func.func @f(%m: {type}) -> (index, index, index, {type}) {{
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : {type} -> memref<i32>, index, index, index, index, index
  return %offset, %strides#0, %strides#1, %m : index, index, index, {type}
}}
"""
ANY_LAYOUT = "memref<?x?xi32, strided<[?, ?], offset: ?>>"

INCREMENTS = """
func.func @f(%m: memref<?xf32>, %by: f32) {
  %zero = arith.constant 0 : index
  %x = memref.load %m[%zero] : memref<?xf32>
  %y = arith.addf %x, %by : f32
  memref.store %y, %m[%zero] : memref<?xf32>
  return
}
"""


class Literals(CommandTest):
    def echo(self, kind: str, value: str) -> str:
        return self.memrun(identity(kind), f"--input={value}").stdout.rstrip("\n")

    def test_values_come_back(self) -> None:
        for kind, value, printed in [
            ("i32", "42", "42"),
            ("i32", "i32=-7", "-7"),
            ("i8", "255", "-1"),
            ("i7", "i7=0x7f", "-1"),
            ("i32", "010", "10"),
            ("i1", "true", "1"),
            ("si1", "1", "1"),
            ("index", "-9223372036854775808", "-9223372036854775808"),
            ("ui64", "18446744073709551615", "18446744073709551615"),
            ("f32", "1.5", "1.500000e+00"),
            ("f32", "0x3F800000", "1.000000e+00"),
            ("f16", "-inf", "-inf"),
            ("memref<2x3xf32>", "2x3xf32=1 2 3 4 5 6", "2x3xf32=1 2 3 4 5 6"),
            ("memref<2x2xi8>", "1,2, 3 ,4", "2x2xi8=1 2 3 4"),
            ("memref<?x2xindex>", "1 2 3 4", "2x2xindex=1 2 3 4"),
            ("memref<?xindex>", "2xi64=1 2", "2xindex=1 2"),
            ("memref<?x?xi16>", "1x2=5 6", "1x2xi16=5 6"),
            ("memref<?x?xi16>", "[[1, 2, 3], [4, 5, 6]]", "2x3xi16=1 2 3 4 5 6"),
            ("memref<?x?xi16>", "2x2xi16=[1 2][3 4]", "2x2xi16=1 2 3 4"),
            ("memref<2x2xf64>", "0.1", "2x2xf64=0.1 0.1 0.1 0.1"),
            ("memref<?xui8>", "3=200", "3xui8=200 200 200"),
            ("memref<*xf32>", "1x2=16777216 0.3", "1x2xf32=16777216 0.3"),
            ("memref<f32>", "f32=2", "f32=2"),
            ("memref<?x3xf32>", "0x3xf32=", "0x3xf32="),
            ("memref<?xf16>", "0.1 65504 nan", "3xf16=0.1 65504 nan"),
            ("memref<?xbf16>", "3.14159 -0", "2xbf16=3.14 -0"),
            ("memref<?xcomplex<f32>>", "(1, -2) 3", "2xcomplex<f32>=(1,-2) (3,0)"),
        ]:
            with self.subTest(kind=kind, value=value):
                self.assertEqual(self.echo(kind, value), printed)

    def test_a_large_result_has_a_line_to_each_row_and_reads_back(self) -> None:
        kind = "memref<2x2x5xi8>"
        printed = self.echo(kind, "7")
        self.assertEqual(printed, "2x2x5xi8=\n7 7 7 7 7\n7 7 7 7 7\n\n7 7 7 7 7\n7 7 7 7 7")
        self.assertEqual(self.echo(kind, printed), printed)

    def test_random_data_depends_on_the_seed_alone(self) -> None:
        kind = "memref<?xf64, strided<[?]>>"
        first = self.echo(kind, "50xf64=random")
        numbers = {float(word) for word in first.split("=")[1].split()}
        self.assertTrue(len(numbers) == 50 and 0 <= min(numbers) < 0.2 < 0.8 < max(numbers) < 1)
        self.assertEqual(self.echo(kind, "step=3:50=random:0"), first)
        self.assertNotEqual(self.echo(kind, "50=random:1"), first)
        self.memrun(identity(kind), "--input=50=random", f"--expected-output={first}")

    def test_each_argument_has_its_own_random_data(self) -> None:
        text = identity("memref<4xf32>", "memref<4xf32>")
        first, second = self.memrun(text, "--input=random", "--input=random").stdout.splitlines()
        self.assertNotEqual(first, second)

    def test_bad_literals_are_refused_with_the_cause(self) -> None:
        for kind, value, cause in [
            ("i32", "1.5", "'1.5' is not a value of type i32"),
            ("i32", "", "expected i32, found 0xi32"),
            ("i32", "1 2", "expected i32, found 2xi32"),
            ("i32", "f32=1", "expected i32, found f32"),
            ("i32", "step=2:1", "a number cannot be given a placement"),
            ("i8", "256", "'256' does not fit in i8"),
            ("si8", "128", "'128' does not fit in si8"),
            ("ui8", "-1", "'-1' does not fit in ui8"),
            ("i64", "18446744073709551616", "does not fit in i64"),
            ("f16", "1e5", "'1e5' does not fit in f16"),
            ("f64", "1e999", "'1e999' does not fit in f64"),
            ("memref<?xf32>", "a.npy", "a file's name needs '@'"),
            ("memref<?xf32>", "3xf32=1 2", "expected 3 elements for 3xf32, found 2"),
            ("memref<?xf32>", "3xfloat=1", "found 'float'"),
            ("memref<?xf32>", "3*3=1", "expected a shape"),
            ("memref<?xf32>", "random", "leaves the shape open"),
            ("memref<?xf32>", "2=random:x", "'random:SEED'"),
            ("memref<?xf32>", "step=0:1", "expected a placement"),
            ("memref<?xf32>", "strides=1x1:1", "expected 1 strides"),
            ("memref<?xf32>", "strides=0:1 2", "elements that differ in one place"),
            ("memref<?x?xf32>", "4294967296x4294967296=0", "too large"),
            ("memref<?x?xf32>", "[[1 2] [3]]", "rows of equal length"),
            ("memref<?x?xf32>", "3x2=[[1 2 3] [4 5 6]]", "make a 2x3xf32, not a 3x2xf32"),
            ("memref<2x2xf32>", "1 2 3", "expected memref<2x2xf32>, found 3xf32"),
            ("memref<*xf32>", "1x1x1x1x1x1x1x1x1=0", "the rank is more than 8"),
            ("vector<4xf32>", "0", "unsupported"),
        ]:
            with self.subTest(kind=kind, value=value):
                message = self.memrun(identity(kind), f"--input={value}", status=1).stderr
                self.assertIn("arg0 of @f: ", message)
                self.assertIn(cause, message)

    def test_inputs_are_counted(self) -> None:
        message = self.memrun(INCREMENTS, "--input=1", status=1).stderr
        self.assertIn("takes 2 arguments, but 1 was given with --input; the next is f32", message)
        self.memrun(identity("i8"), "--input=1", "--input=2", status=1)

    def test_a_pointer_takes_an_array_or_null(self) -> None:
        text = """llvm.func @f(%p: !llvm.ptr) -> i32 {
          %x = llvm.load %p : !llvm.ptr -> i32
          llvm.return %x : i32
        }"""
        self.assertEqual(self.memrun(text, "--input=2xi32=5 6").stdout, "5\n")
        self.assertEqual(self.echo("!llvm.ptr", "null"), "0x0")


class Layouts(CommandTest):
    def check(self, kind: str, placement: str, offset_and_strides: str) -> None:
        done = self.memrun(DESCRIBES.format(type=kind), f"--input={placement}2x3=1 2 3 4 5 6")
        self.assertEqual(done.stdout.split(), f"{offset_and_strides} 2x3xi32=1 2 3 4 5 6".split())

    def test_a_buffer_suits_the_signature(self) -> None:
        for layout, expected in [
            ("strided<[8, 2], offset: 5>", "5 8 2"),
            ("strided<[1, ?]>", "0 1 2"),
            ("strided<[?, 2], offset: ?>", "0 6 2"),
            ("strided<[-3, 1], offset: ?>", "3 -3 1"),
            ("strided<[3, -1]>", "0 3 -1"),
            ("affine_map<(i, j) -> (i + 2 * j + 1)>", "1 1 2"),
        ]:
            with self.subTest(layout):
                self.check(f"memref<?x?xi32, {layout}>", "", expected)

    def test_a_placement_moves_elements_and_keeps_their_values(self) -> None:
        for placement, expected in [
            ("", "0 3 1"),
            ("transpose:", "0 1 2"),
            ("step=2:", "0 6 2"),
            ("step=-1:", "2 3 -1"),
            ("pad=5:offset=1:", "1 8 1"),
            ("transpose:step=2:pad=1:", "0 2 5"),
            ("strides=2x10:", "0 2 10"),
        ]:
            with self.subTest(placement):
                self.check(ANY_LAYOUT, placement, expected)

    def test_a_placement_that_the_signature_forbids_is_refused(self) -> None:
        done = self.memrun(identity("memref<4xi8>"), "--input=step=2:0", status=1)
        self.assertIn("has stride 2 in dimension 0, not 1", done.stderr)


class Outputs(CommandTest):
    def test_an_argument_is_printed_and_compared_after_the_call(self) -> None:
        inputs = ["--input=1 2", "--input=0.5"]
        done = self.memrun(INCREMENTS, *inputs, "--output=arg0", "--expected-output=arg0=1.5 2")
        self.assertEqual(done.stdout, "2xf32=1.5 2\n")
        self.memrun(INCREMENTS, *inputs, "--expected-output=arg0=1 2", status=4)

    def test_the_first_difference_is_named(self) -> None:
        text, inputs = identity("i8", "memref<2x2xi32>"), ["--input=-1", "--input=1 2 3 4"]
        done = self.memrun(
            text, *inputs, "--expected-output=255", "--expected-output=1 2 9 9", status=4
        )
        self.assertEqual(done.stdout, "-1\n")
        self.assertIn(
            "result 1: 2 of 4 elements differ: expected 9 at [1, 0], found 3\n", done.stderr
        )

    def test_floats_are_exact_unless_there_is_a_tolerance(self) -> None:
        for found, expected, tolerance, status in [
            ("0.1", "0.1", "0", 0),
            ("nan", "nan", "0", 0),
            ("1", "1.0000001", "0", 4),
            ("1000", "1000.5", "1e-3", 0),
            ("0", "1e-4", "1e-3", 0),
            ("1", "1.01", "1e-3", 4),
            ("1", "inf", "1e-3", 4),
            ("nan", "1", "1e9", 4),
            ("1", "1", "-1", 2),
            ("1", "one", "0", 1),
            ("1", "1 1", "0", 4),
        ]:
            with self.subTest(found=found, expected=expected):
                flags = [f"--input={found}", f"--expected-output={expected}"]
                self.memrun(identity("f32"), *flags, f"--tolerance={tolerance}", status=status)

    def test_bad_requests_are_refused(self) -> None:
        for flag, cause in [
            ("--output=@r.npy", "@f has 0 results"),
            ("--expected-output=arg2=0", "@f has 2 arguments"),
            ("--output=arg1=@r.npy", "cannot change"),
            ("--output=arg0=r.npy", "expected '@FILE'"),
        ]:
            with self.subTest(flag):
                done = self.memrun(INCREMENTS, "--input=1", "--input=1", flag, status=1)
                self.assertIn(cause, done.stderr)
        self.memrun(INCREMENTS, "--check", "--output=@r.npy", status=2)


if __name__ == "__main__":
    unittest.main()
