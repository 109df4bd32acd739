"""Nests that make views and pointers as they go, or that see one buffer as several types."""

from .idioms import band, disturb, read
from .indices import Linear
from .kernel import Kernel
from .nests import window
from .scalars import constant, convert, plain, width
from .text import Value, commas

POINTER = "!llvm.ptr"


def mix_into(k: Kernel, view: Value, at: list[Linear], term: Value) -> None:
    place = f"{view}[{commas([k.compute(index) for index in at])}] : {view.type}"
    old = k.op(f"memref.load {place}", term.type)
    k.line(f"memref.store {k.arithmetic.binary(old, term)}, {place}")


def tiles(k: Kernel) -> None:
    """A subview for each tile. They may overlap, or leave gaps."""
    type, shape = k.usual_element, [k.random.choice([1, 4, 8, 19]) for _ in range(2)]
    matrix = k.new_array(type, 2)
    with band(k, [k.random.choice([2, 5, 9]) for _ in shape]) as numbers:
        corner = [i * max(n + k.random.choice([0, 0, 0, 1, -1]), 0) for i, n in zip(numbers, shape)]
        tile = window(k, corner, shape, matrix)
        with band(k, shape, shuffled=True) as at:
            mix_into(k, tile, at, read(k, [c + i for c, i in zip(corner, at)], type, 0.3))
        disturb(k)


def bytes_of(k: Kernel, count: int) -> Value:
    """A flat buffer with no layout, which is what memref.view takes."""
    array = k.shaped_array("i8", [count], is_written=True)
    array.is_whole = True
    return array.value


def punning(k: Kernel) -> None:
    """Integers of two widths, in the same bytes and at any distance."""
    count, elements = (
        k.random.choice([9, 40, 300]),
        k.random.choices(["i8", "i16", "i32", "i64"], k=2),
    )
    buffer, views = bytes_of(k, 8 * count + 512), []
    for element in elements:
        shift = k.compute(k.size(k.random.choice([0, 1, 3, 60]) * width(element) // 8))
        type = f"memref<{count}x{element}>"
        views.append(k.op(f"memref.view {buffer}[{shift}][] : {buffer.type} to {type}", type))
    with k.counting(count) as i:
        value = k.op(f"memref.load {views[0]}[{k.compute(i)}] : {views[0].type}", elements[0])
        mix_into(k, views[1], [i], convert(k, value, elements[1]))


def records(k: Kernel) -> None:
    """A view of each record, which is cut from the buffer afresh."""
    count, fields, step = (
        k.random.choice([7, 100]),
        k.random.choice([1, 3, 16]),
        k.random.choice([1, 4, 16]),
    )
    buffer = bytes_of(k, 4 * (step * count + fields))
    with k.counting(count) as i:
        type = f"memref<{fields}xi32>"
        view = k.op(
            f"memref.view {buffer}[{k.compute(i * (4 * step))}][] : {buffer.type} to {type}", type
        )
        if k.chance(0.5):
            type = f"memref<{fields}xi32, strided<[-1], offset: {fields - 1}>>"
            layout = f"offset: [{fields - 1}], sizes: [{fields}], strides: [-1]"
            view = k.op(f"memref.reinterpret_cast {view} to {layout} : {view.type} to {type}", type)
        with k.counting(fields) as j:
            mix_into(k, view, [j], read(k, [i, j], "i32"))


def pointer_walk(k: Kernel) -> None:
    """Two raw pointers are carried through one buffer."""
    count, type = k.random.choice([5, 33, 500]), k.random.choice(["i8", "i32", "i64"])
    buffer = bytes_of(k, 8 * (3 * count + 40))
    address = k.op(
        f"memref.extract_aligned_pointer_as_index {buffer} : {buffer.type} -> index", "index"
    )
    start = k.cast("llvm.inttoptr", convert(k, address, "i64"), POINTER)

    def advance(pointer: Value, elements: int) -> Value:
        return k.op(
            f"llvm.getelementptr {pointer}[{elements}] : ({POINTER}) -> {POINTER}, {type}", POINTER
        )

    pointers = [advance(start, k.random.choice([0, 1, 2, 39, count])) for _ in range(2)]
    with k.loop([Linear()], [k.size(count)], 1, pointers) as loop:
        value = k.op(f"llvm.load {loop.carried[0]} : {POINTER} -> {type}", type)
        value = plain(k, "add", value, constant(k, 3, type))
        k.line(f"llvm.store {value}, {loop.carried[1]} : {type}, {POINTER}")
        loop.yielded = [advance(pointer, k.random.choice([0, 1, 1, 2])) for pointer in loop.carried]


def any_window(k: Kernel) -> None:
    k.random.choice([tiles, tiles, punning, records, pointer_walk])(k)
