"""The command's .npy files, against NumPy's own reader and writer."""

import io
import pickle
import resource
import subprocess
import unittest
from typing import Any

import numpy
from harness import MEMRUN, NO_COVERAGE, CommandTest, identity

ELEMENTS = {
    "?": "i1",
    "i1": "i8",
    "u1": "ui8",
    "i2": "i16",
    "u2": "ui16",
    "i4": "i32",
    "u4": "ui32",
    "i8": "index",
    "u8": "ui64",
    "f2": "f16",
    "f4": "f32",
    "f8": "f64",
    "c8": "complex<f32>",
    "c16": "complex<f64>",
}

STORES_ONE = """
func.func @f(%m: memref<?xi8>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : i8
  memref.store %one, %m[%zero] : memref<?xi8>
  return
}
"""


def saved(array: Any, version: tuple[int, int] = (1, 0)) -> bytes:
    file = io.BytesIO()
    write: Any = numpy.lib.format.write_array
    write(file, array, version)
    return file.getvalue()


def with_header(header: str, data: bytes = b"") -> bytes:
    return b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header.encode() + data


class Files(CommandTest):
    def check_round_trip(self, cases: list[tuple[str, Any, tuple[int, int]]]) -> None:
        """Passes each array through one function, and wants what NumPy would have saved."""
        flags = []
        for i, (_, array, version) in enumerate(cases):
            (self.folder / f"in {i}.npy").write_bytes(saved(array, version))
            flags += [f"--input=@in {i}.npy", f"--expected-output=@in {i}.npy"]
            flags += [f"--output=@out {i}.npy"]
        self.assertEqual(self.memrun(identity(*(case[0] for case in cases)), *flags).stdout, "")
        for i, (kind, array, _) in enumerate(cases):
            found = numpy.load(self.folder / f"out {i}.npy")
            self.assertEqual(found.dtype, array.dtype.newbyteorder("="), kind)
            self.assertEqual(found.shape, array.shape, kind)
            self.assertEqual(found.tobytes(), array.astype(found.dtype).tobytes(), kind)

    def test_every_dtype_order_and_version(self) -> None:
        numbers = numpy.arange(24).reshape(2, 3, 4) * 37 % 5 * 1001.25
        for code, element in ELEMENTS.items():
            array = (numbers + 1j * numbers[::-1] if "c" in code else numbers).astype(code)
            arrays = [array, array.astype(array.dtype.newbyteorder(">"))]
            arrays += [numpy.asfortranarray(each) for each in arrays]
            kinds = [f"?x?x?x{element}", f"*x{element}", f"2x3x4x{element}, strided<[?, ?, ?]>"]
            self.check_round_trip(
                [
                    (f"memref<{kind}>", each, (1 + (i + j) % 3, 0))
                    for i, kind in enumerate(kinds)
                    for j, each in enumerate(arrays)
                ]
            )

    def test_odd_shapes_and_layouts(self) -> None:
        cases = [
            ("memref<f64>", numpy.array(2.5)),
            ("f16", numpy.array(0.1, "f2")),
            ("ui8", numpy.array(200, "u1")),
            ("memref<?x3xf64>", numpy.zeros((0, 3))),
            ("memref<?x?x?xf64>", numpy.asfortranarray(numpy.arange(12.0).reshape(3, 4, 1))),
            ("memref<*xf64>", numpy.arange(256.0).reshape([2] * 8)),
            ("memref<3xf64, strided<[-2], offset: 9>>", numpy.array([numpy.nan, -0.0, numpy.inf])),
        ]
        self.check_round_trip([(kind, array, (1, 0)) for kind, array in cases])

    def test_fortran_order_is_passed_as_it_lies_if_the_strides_are_open(self) -> None:
        kind = "memref<?x?xf64, strided<[?, ?]>>"
        text = f"""func.func @f(%m: {kind}) -> (index, index) {{
          %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
              : {kind} -> memref<f64>, index, index, index, index, index
          return %strides#0, %strides#1 : index, index
        }}"""
        numpy.save(self.folder / "a.npy", numpy.zeros((3, 5), order="F"))
        self.assertEqual(self.memrun(text, "--input=@a.npy").stdout, "1\n3\n")

    def test_an_input_never_changes_and_stays_unsigned(self) -> None:
        before = saved(numpy.array([200, 201], "u1"))
        (self.folder / "a.npy").write_bytes(before)
        self.memrun(STORES_ONE, "--input=@a.npy", "--output=arg0=@b.npy")
        self.assertEqual((self.folder / "a.npy").read_bytes(), before)
        self.memrun(STORES_ONE, "--input=@a.npy", "--output=arg0=@a.npy")
        for name in "a.npy", "b.npy":
            self.assertEqual((self.folder / name).read_bytes(), saved(numpy.array([1, 201], "u1")))

    def test_other_writers_headers(self) -> None:
        header = '{"shape":(3L,),"fortran_order":False,"descr":"b1"}\n'
        (self.folder / "a.npy").write_bytes(with_header(header, b"\0\1\2"))
        done = self.memrun(identity("memref<?xi1>"), "--input=@a.npy")
        self.assertEqual(done.stdout, "3xi1=0 1 1\n")

    def test_bf16_is_two_opaque_bytes(self) -> None:
        text = identity("memref<2xbf16>")
        self.memrun(text, "--input=1 -2", "--output=@a.npy")
        self.assertEqual(numpy.load(self.folder / "a.npy").view("u2").tolist(), [0x3F80, 0xC000])
        self.assertEqual(self.memrun(text, "--input=@a.npy").stdout, "2xbf16=1 -2\n")

    def test_pipes(self) -> None:
        (self.folder / "f.mlir").write_text(identity("memref<?xf64>"))
        contents = saved(numpy.arange(20000.0))
        command = [MEMRUN, "f.mlir", "--input=@/dev/stdin", "--output=@/dev/stdout"]
        for given, expected in (contents, contents), (contents[:-1], b""):
            done = subprocess.run(
                command, input=given, capture_output=True, cwd=self.folder, env=self.environment
            )
            self.assertEqual(done.stdout, expected)
            self.assertEqual(b"truncated" in done.stderr, not expected)

    def test_each_bad_file_is_named_with_the_cause(self) -> None:
        good, archive = saved(numpy.zeros(4, "f4")), io.BytesIO()
        numpy.savez(archive, a=numpy.zeros(4, "f4"))
        shaped = "{{'descr': '<f4', 'fortran_order': False, 'shape': {}}}".format
        for contents, cause in [
            (b"", "truncated"),
            (good[:9], "ends before its header"),
            (good[:40], "ends in its header"),
            (good[:-1], "ends after 15 of its 16 bytes"),
            (b"1,2,3,4\n", "not a .npy file"),
            (archive.getvalue(), "zip archive"),
            (pickle.dumps([1.0]), "pickle"),
            (saved(numpy.array([None])), "pickled"),
            (saved(numpy.zeros(4, [("é", "f4")]), (3, 0)), "records"),
            (saved(numpy.array(["text"])), "'<U4'"),
            (saved(numpy.zeros(4, "M8[s]")), "'<M8[s]'"),
            (saved(numpy.zeros(4)), "expected memref<?xf32>, but 'bad.npy' holds 4xf64"),
            (saved(numpy.zeros((2, 2), "f4")), "holds 2x2xf32"),
            (saved(numpy.zeros([1] * 9, "f4")), "rank is more than 8"),
            (good[:6] + b"\4" + good[7:], "version 4.0"),
            (with_header("{'descr': '<f4'}"), "damaged"),
            (with_header(shaped("(-1,)")), "damaged"),
            (with_header(shaped((2**40, 2**40))), "too large"),
            (with_header(shaped((2**40,))), "truncated"),
        ]:
            with self.subTest(cause):
                (self.folder / "bad.npy").write_bytes(contents)
                done = self.memrun(identity("memref<?xf32>"), "--input=@bad.npy", status=1)
                self.assertIn("'bad.npy'", done.stderr)
                self.assertIn(cause, done.stderr)
        for name, cause in ("absent", "No such file"), (".", "Is a directory"):
            done = self.memrun(identity("f32"), f"--input=@{name}", status=1)
            self.assertIn(f"cannot read '{name}': {cause}", done.stderr)

    def test_an_output_is_written_whole_or_not_at_all(self) -> None:
        (self.folder / "r.npy").write_text("before")
        done = subprocess.run(
            [MEMRUN, "--input=random", "--output=@r.npy"],
            input=identity("memref<10000xf32>"),
            capture_output=True,
            text=True,
            cwd=self.folder,
            env={**self.environment, "MEMRUN_CACHE": "off", **NO_COVERAGE},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write 'r.npy': File too large", done.stderr)
        self.memrun(STORES_ONE, "--input=0=", "--output=arg0=@r.npy", status=3)
        self.assertEqual([file.read_text() for file in self.folder.glob("r.npy*")], ["before"])


if __name__ == "__main__":
    unittest.main()
