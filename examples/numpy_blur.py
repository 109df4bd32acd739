"""Calls a kernel on slices of NumPy arrays through ctypes, without copying them.

python3 numpy_blur.py
"""

import ctypes as c
import os
from pathlib import Path

import numpy
from numpy.typing import NDArray

MAX_RANK, F32, MEMREF = 8, 8, 2  # as in memrun.h


class Error(c.Structure):
    _fields_ = [("message", c.c_char_p), ("rendered", c.c_char_p)]  # and more that go unused here


class Layout(c.Structure):
    _fields_ = [
        ("rank", c.c_int),
        ("offset", c.c_int64),
        ("sizes", c.c_int64 * MAX_RANK),
        ("strides", c.c_int64 * MAX_RANK),
    ]


class View(c.Structure):
    _fields_ = [
        ("dtype", c.c_int),
        ("layout", Layout),
        ("data", c.c_void_p),
        ("owned", c.c_void_p),
        ("read_only", c.c_bool),
    ]


class Value(c.Structure):
    _fields_ = [("kind", c.c_int), ("view", View)]  # the view is the union's largest member


memrun = c.CDLL("libmemrun.so.0")
memrun.memrun_compile_file.restype = memrun.memrun_call.restype = c.POINTER(Error)
memrun.memrun_lookup.restype = c.c_void_p
memrun.memrun_call.argtypes = [c.c_void_p, c.POINTER(Value), c.c_size_t, c.c_void_p, c.c_size_t]


def check(error: "c._Pointer[Error]") -> None:
    if error:
        text = error.contents.rendered.decode(errors="replace")
        memrun.memrun_error_free(error)
        raise RuntimeError(text)


def borrow(array: NDArray[numpy.float32]) -> Value:
    """NumPy counts strides in bytes, and memrun in elements."""
    if array.dtype != numpy.float32 or not array.flags.aligned:
        raise TypeError("expected aligned float32 data")
    strides = tuple(stride // array.itemsize for stride in array.strides)
    layout = Layout(array.ndim, 0, array.shape, strides)
    return Value(MEMREF, View(F32, layout, array.ctypes.data, None, not array.flags.writeable))


def blur(module: c.c_void_p, *images: NDArray[numpy.float32]) -> None:
    args = (Value * len(images))(*map(borrow, images))
    check(memrun.memrun_call(memrun.memrun_lookup(module, b"blur"), args, len(args), None, 0))


def main() -> None:
    module, path = c.c_void_p(), os.fsencode(Path(__file__).with_name("blur.mlir"))
    check(memrun.memrun_compile_file(path, None, c.byref(module)))

    image = numpy.arange(48, dtype=numpy.float32).reshape(6, 8)
    blurred = numpy.zeros((2, 3), numpy.float32)
    blur(module, image[4:0:-1, 2:7], blurred)  # cropped, and upside down
    print(blurred)
    try:
        blur(module, image[:3], blurred)  # a row too few
    except RuntimeError as error:
        print(str(error).splitlines()[0].partition("error: ")[2])
    memrun.memrun_module_free(module)


if __name__ == "__main__":
    main()
