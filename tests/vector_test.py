#!/usr/bin/env python3
"""Vector ops of random shapes agree with a model of their definitions, lane for lane.

The shapes fall on both sides of the sizes at which lowerings turn from unrolled code into loops.
"""

import itertools
import math
import operator
import random
import unittest
from collections.abc import Callable, Sequence

from harness import CommandTest

Point = tuple[int, ...]
Lanes = dict[Point, int]

CASES = 12
KINDS: dict[str, Callable[[int, int], int]] = {
    "add": operator.add,
    "xor": operator.xor,
    "minsi": min,
    "maxsi": max,
}


def points(shape: Sequence[int]) -> list[Point]:
    return list(itertools.product(*map(range, shape)))


def pick(items: Sequence[int], positions: Sequence[int]) -> Point:
    return tuple(items[position] for position in positions)


def shaped(kind: str, shape: Sequence[int | str], element: str = "i32") -> str:
    return f"{kind}<{''.join(f'{size}x' for size in shape)}{element}>"


def vector(shape: Sequence[int], element: str = "i32") -> str:
    return shaped("vector", shape, element) if shape else element


def nested(lanes: Lanes, shape: Sequence[int], brackets: str, prefix: Point = ()) -> str:
    if len(prefix) == len(shape):
        return str(lanes[prefix])
    inner = (nested(lanes, shape, brackets, (*prefix, i)) for i in range(shape[len(prefix)]))
    return brackets.format(", ".join(inner))


def affine_map(count: int, results: Sequence[int | None]) -> str:
    names = ", ".join(f"d{d}" for d in range(count))
    return f"affine_map<({names}) -> ({', '.join('0' if d is None else f'd{d}' for d in results)})>"


class Program:
    """Its inputs come from globals, so that nothing is worked out before it runs."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.globals: list[str] = []
        self.body: list[str] = []
        self.expected: list[str] = []

    def define(self, op: str) -> str:
        name = f"%v{len(self.body)}"
        self.body.append(f"{name} = {op}")
        return name

    def shape(self, rank: int) -> Point:
        while True:
            shape = tuple(self.random.choice([1, 2, 3, 4, 8, 17]) for _ in range(rank))
            if math.prod(shape) <= 1200:
                return shape

    def buffer(self, lanes: Lanes, shape: Sequence[int], element: str = "i32") -> str:
        name, memref = f"@g{len(self.globals)}", shaped("memref", shape, element)
        data = nested(lanes, shape, "[{}]")
        self.globals.append(f"memref.global {name} : {memref} = dense<{data}>")
        return self.define(f"memref.get_global {name} : {memref}")

    def load(self, buffer: str, shape: Sequence[int], element: str = "i32") -> str:
        memref, origin = shaped("memref", shape, element), ", ".join(["%c0"] * len(shape))
        if not shape:
            return self.define(f"memref.load {buffer}[] : {memref}")
        return self.define(f"vector.load {buffer}[{origin}] : {memref}, {vector(shape, element)}")

    def value(self, lanes: Lanes, shape: Sequence[int], element: str = "i32") -> str:
        return self.load(self.buffer(lanes, shape, element), shape, element)

    def index(self, index: int) -> str:
        return self.value({(): index}, (), "index")

    def numbers(self, shape: Sequence[int]) -> Lanes:
        return {point: self.random.randint(-99, 99) for point in points(shape)}

    def input(self, shape: Sequence[int], element: str = "i32") -> tuple[str, Lanes]:
        lanes = self.numbers(shape)
        return self.value(lanes, shape, element), lanes

    def mask(self, shape: Sequence[int]) -> tuple[str, Lanes]:
        """Arbitrary lanes, or a box that is often all of them."""
        if self.random.random() < 0.5:
            lanes = {point: int(self.random.random() < 0.7) for point in points(shape)}
            return self.value(lanes, shape, "i1"), lanes
        bounds = [size + self.random.choice([-1, 0, 0, 5]) for size in shape]
        operands = ", ".join(map(self.index, bounds))
        lanes = {point: int(all(map(operator.lt, point, bounds))) for point in points(shape)}
        return self.define(f"vector.create_mask {operands} : {vector(shape, 'i1')}"), lanes

    def maybe_masked(self, op: str, shape: Sequence[int], result: str) -> tuple[str, Lanes]:
        if self.random.random() < 0.5:
            return self.define(op), dict.fromkeys(points(shape), 1)
        mask, lanes = self.mask(shape)
        types = f"{vector(shape, 'i1')} -> {result}"
        return self.define(f"vector.mask {mask} {{ {op} }} : {types}"), lanes

    def expect(self, value: str, lanes: Lanes, shape: Sequence[int]) -> None:
        self.body.append(f"vector.print {value} : {vector(shape)}")
        self.expected.append(nested(lanes, shape, "( {} )"))

    def text(self) -> str:
        main = ["func.func @main() {", "%c0 = arith.constant 0 : index", *self.body, "return", "}"]
        return "\n".join(self.globals + main)


def add_transfer(program: Program, reads: bool) -> None:
    chance = program.random
    sizes = program.shape(chance.randint(1, 3))
    rank = len(sizes)
    along = chance.sample(range(rank), chance.randint(1, rank))
    window = {d: min(sizes[d], program.shape(1)[0]) + chance.choice([0, 0, 0, 2]) for d in along}
    origin = [chance.randint(0, max(sizes[d] - window.get(d, 1), 0)) for d in range(rank)]
    origin[along[0]] += chance.choice([-1, 0, 0, 0, 1])
    results: list[int | None] = list(along)
    if reads and chance.random() < 0.3:
        results.insert(chance.randint(0, len(along)), None)
    shape = [3 if d is None else window[d] for d in results]
    fits = [d is None or 0 <= origin[d] <= sizes[d] - window[d] for d in results]
    in_bounds = ", ".join(str(fit and chance.random() < 0.5).lower() for fit in fits)

    memory = program.numbers(sizes)
    buffer = program.buffer(memory, sizes)
    static, dynamic = shaped("memref", sizes), shaped("memref", "?" * rank)
    view = program.define(f"memref.cast {buffer} : {static} to {dynamic}")
    place = f"{view}[{', '.join(map(program.index, origin))}]"
    mask, enabled = program.mask([window[d] for d in sorted(along)])
    is_masked = chance.random() < 0.5
    options = f"{f', {mask}' if is_masked else ''} {{in_bounds = [{in_bounds}], "
    options += f"permutation_map = {affine_map(rank, results)}}}"

    reached = {}
    for point in points(shape):
        offsets = dict(zip(results, point, strict=True))
        element = tuple(origin[d] + offsets.get(d, 0) for d in range(rank))
        is_on = not is_masked or enabled[tuple(offsets[d] for d in sorted(along))]
        if is_on and element in memory:
            reached[point] = element
    if reads:
        padding, pad = program.input(())
        read = f"vector.transfer_read {place}, {padding}{options} : {dynamic}, {vector(shape)}"
        lanes = {p: memory[reached[p]] if p in reached else pad[()] for p in points(shape)}
        program.expect(program.define(read), lanes, shape)
    else:
        value, lanes = program.input(shape)
        program.body.append(
            f"vector.transfer_write {value}, {place}{options} : {vector(shape)}, {dynamic}"
        )
        memory.update({element: lanes[point] for point, element in reached.items()})
        program.expect(program.load(buffer, sizes), memory, sizes)


def add_contraction(program: Program) -> None:
    chance = program.random
    # The operands that each loop runs along: left, right and accumulator.
    roles = ["lr", *chance.choices(["lr", "la", "ra", "lra"], k=chance.randint(0, 3))]
    chance.shuffle(roles)
    space = program.shape(len(roles))
    maps = [[loop for loop, role in enumerate(roles) if name in role] for name in "lra"]
    for loops in maps:
        chance.shuffle(loops)
    shapes = [pick(space, loops) for loops in maps]
    element, kind = chance.choice(["i8", "i32"]), chance.choice(list(KINDS))
    (lhs, left), (rhs, right) = (program.input(shape, element) for shape in shapes[:2])
    acc, lanes = program.input(shapes[2])
    iterators = ", ".join('"parallel"' if "a" in role else '"reduction"' for role in roles)
    indexing_maps = ", ".join(affine_map(len(roles), loops) for loops in maps)
    op = (
        f"vector.contract {{indexing_maps = [{indexing_maps}], "
        f"iterator_types = [{iterators}], kind = #vector.kind<{kind}>}} {lhs}, {rhs}, {acc} : "
        f"{vector(shapes[0], element)}, {vector(shapes[1], element)} into {vector(shapes[2])}"
    )
    result, enabled = program.maybe_masked(op, space, vector(shapes[2]))
    for point in filter(enabled.get, points(space)):
        at_left, at_right, at = (pick(point, loops) for loops in maps)
        lanes[at] = KINDS[kind](lanes[at], left[at_left] * right[at_right])
    program.expect(result, lanes, shapes[2])


def add_outer_product(program: Program) -> None:
    shape, kind = program.shape(2), program.random.choice(list(KINDS))
    (lhs, left), (rhs, right), (acc, lanes) = map(program.input, (shape[:1], shape[1:], shape))
    op = (
        f"vector.outerproduct {lhs}, {rhs}, {acc} {{kind = #vector.kind<{kind}>}} : "
        f"{vector(shape[:1])}, {vector(shape[1:])}"
    )
    result, enabled = program.maybe_masked(op, shape, vector(shape))
    for point in filter(enabled.get, points(shape)):
        lanes[point] = KINDS[kind](lanes[point], left[point[:1]] * right[point[1:]])
    program.expect(result, lanes, shape)


def add_multi_reduction(program: Program) -> None:
    chance = program.random
    shape, kind = program.shape(chance.randint(1, 3)), chance.choice(list(KINDS))
    reduced = chance.sample(range(len(shape)), chance.randint(0, len(shape)))
    kept = [d for d in range(len(shape)) if d not in reduced]
    (source, inputs), (acc, lanes) = map(program.input, (shape, pick(shape, kept)))
    to = vector(pick(shape, kept))
    op = f"vector.multi_reduction <{kind}>, {source}, {acc} {reduced} : {vector(shape)} to {to}"
    result, enabled = program.maybe_masked(op, shape, to)
    for point in filter(enabled.get, points(shape)):
        lanes[pick(point, kept)] = KINDS[kind](lanes[pick(point, kept)], inputs[point])
    program.expect(result, lanes, pick(shape, kept))


def add_scan(program: Program) -> None:
    chance = program.random
    shape, kind = program.shape(chance.randint(2, 3)), chance.choice(list(KINDS))
    along, inclusive = chance.randrange(len(shape)), chance.random() < 0.5
    kept = [d for d in range(len(shape)) if d != along]
    (source, inputs), (initial, first) = map(program.input, (shape, pick(shape, kept)))
    name = f"%scan{len(program.body)}"
    program.body.append(
        f"{name}:2 = vector.scan <{kind}>, {source}, {initial} {{reduction_dim = {along}, "
        f"inclusive = {str(inclusive).lower()}}} : {vector(shape)}, {vector(pick(shape, kept))}"
    )
    lanes: Lanes = {}
    for point in points(shape):
        before = tuple(i - (d == along) for d, i in enumerate(point))
        if before in lanes:
            lanes[point] = KINDS[kind](lanes[before], inputs[point if inclusive else before])
        else:
            lanes[point] = inputs[point] if inclusive else first[pick(point, kept)]
    program.expect(f"{name}#0", lanes, shape)
    program.expect(f"{name}#1", {pick(p, kept): n for p, n in lanes.items()}, pick(shape, kept))


def add_moved_subvector(program: Program) -> None:
    chance = program.random
    shape = program.shape(chance.randint(1, 3))
    depth = chance.randint(1, len(shape))
    source, target = (chance.choice(points(shape[:depth])) for _ in range(2))
    at_source, at_target = (
        ", ".join(chance.choice([str(i), program.index(i)]) for i in position)
        for position in (source, target)
    )
    value, lanes = program.input(shape)
    part, whole = vector(shape[depth:]), vector(shape)
    taken = program.define(f"vector.extract {value}[{at_source}] : {part} from {whole}")
    result = program.define(f"vector.insert {taken}, {value}[{at_target}] : {part} into {whole}")
    lanes.update({target + point: lanes[source + point] for point in points(shape[depth:])})
    program.expect(result, lanes, shape)


class Vectors(CommandTest):
    def check(self, add_case: Callable[[Program], None], seed: int = 1) -> None:
        program = Program(seed)
        for _ in range(CASES):
            add_case(program)
        for engine in ("interpret", "jit"):
            with self.subTest(engine):
                output = self.memrun(program.text(), f"--engine={engine}").stdout
                self.assertEqual(output.splitlines(), program.expected)

    def test_transfer_read(self) -> None:
        self.check(lambda program: add_transfer(program, reads=True))

    def test_transfer_write(self) -> None:
        self.check(lambda program: add_transfer(program, reads=False))

    def test_contract(self) -> None:
        self.check(add_contraction)

    def test_outerproduct(self) -> None:
        self.check(add_outer_product)

    def test_multi_reduction(self) -> None:
        self.check(add_multi_reduction)

    def test_scan(self) -> None:
        self.check(add_scan)

    def test_extract_and_insert(self) -> None:
        self.check(add_moved_subvector)


if __name__ == "__main__":
    unittest.main()
