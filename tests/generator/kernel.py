"""A function under construction, with the loops that are open in it and the arrays that it uses.

The code comes first: each access makes its array large enough, and arrays get their types once the
kernel is complete. So any subscript is in bounds, and just so.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import prod
from random import Random

from .indices import Linear, Variable, affine_map, compute, linear
from .scalars import Arithmetic, random_element
from .text import Value, Writer, commas, typed, types

MAX_ELEMENTS = 150_000


@dataclass(eq=False)
class Array:
    value: Value  # its type is a placeholder
    element: str
    shape: list[int]
    pins: tuple[Linear, ...] = ()  # the parallel indices that are its first subscripts
    is_exclusive: bool = False  # overlaps nothing, not even itself
    is_fixed: bool = False  # has its final shape
    has_unit_stride: bool = False
    is_whole: bool = False  # is a buffer, not a view of one


@dataclass
class Scope:
    indices: list[Linear] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)
    parallel: tuple[Linear, ...] = ()
    runs: int = 1  # at most


@dataclass
class Loop:
    index: Linear
    carried: list[Value]
    results: list[Value]
    yielded: list[Value]  # for the body to set


class Kernel(Writer):
    def __init__(self, random: Random, name: str, portable: bool) -> None:
        super().__init__(random)
        self.name = name
        self.portable = portable
        self.arithmetic = Arithmetic(self, portable)
        self.is_affine = self.chance(0.3)
        self.dynamism = random.choice([0, 0, 0.5, 1, 1])  # the share of numbers that are hidden
        self.usual_element = random_element(self)
        self.arrays: list[Array] = []
        self.parameters: dict[int, Variable] = {}
        self.callees: list[str] = []
        self.scope = Scope()

    # ---- Numbers

    def element(self) -> str:
        return self.usual_element if self.chance(0.85) else random_element(self)

    def hidden(self, number: int) -> Linear:
        if number not in self.parameters:
            self.parameters[number] = Variable(self.fresh("index"), number, number, "symbol")
        return linear(self.parameters[number])

    def size(self, number: int) -> Linear:
        is_hidden = number in self.parameters or self.chance(self.dynamism)
        return self.hidden(number) if is_hidden else Linear(number)

    def compute(self, expression: Linear) -> Value:
        if self.is_affine and expression.is_affine:
            return self.op(f"affine.apply {affine_map([expression])}", "index")
        return compute(self, expression)

    # ---- Regions

    @contextmanager
    def nested(self, index: Linear | None = None, runs: int = 1) -> Iterator[None]:
        outer = self.scope
        indices = outer.indices + ([index] if index else [])
        self.scope = replace(outer, indices=indices, values=[*outer.values], runs=outer.runs * runs)
        yield
        self.scope = outer

    def extreme(self, name: str, bounds: Sequence[Linear]) -> Value:
        values = [compute(self, bound) for bound in bounds]
        return values[0] if len(values) == 1 else self.apply(f"arith.{name}si", *values)

    @contextmanager
    def loop(
        self,
        lower: Sequence[Linear],
        upper: Sequence[Linear],
        step: int = 1,
        initial: Sequence[Value] = (),
    ) -> Iterator[Loop]:
        """From the greater of one or two bounds to the lesser."""
        least = max(bound.least for bound in lower)
        greatest = max(min(bound.greatest for bound in upper) - 1, least)
        is_affine = self.is_affine and all(bound.is_affine for bound in [*lower, *upper])
        variable = Variable(
            self.fresh("index"), least, greatest, "dimension" if is_affine else None
        )
        if is_affine:
            dialect, bounds = (
                "affine",
                f"max {affine_map(lower)} to min {affine_map(upper)} step {step}",
            )
        else:
            first, end = self.extreme("max", lower), self.extreme("min", upper)
            stride = compute(self, self.size(step) if step > 1 else Linear(1))
            dialect, bounds = "scf", f"{first} to {end} step {stride}"
        head = f"{dialect}.for {variable.value} = {bounds}"
        carried = [self.fresh(value.type) for value in initial]
        if initial:
            pairs = [f"{inner} = {outer}" for inner, outer in zip(carried, initial)]
            head += f" iter_args({commas(pairs)}) -> ({types(initial)})"
        with self.region(head, *(value.type for value in initial)) as results:
            with self.nested(linear(variable), (greatest - least) // step + 1):
                loop = Loop(linear(variable), carried, results, carried)
                yield loop
                if initial:
                    self.line(f"{dialect}.yield {typed(loop.yielded)}")

    @contextmanager
    def counting(self, trips: int | Linear) -> Iterator[Linear]:
        with self.loop([Linear()], [self.size(trips) if isinstance(trips, int) else trips]) as loop:
            yield loop.index

    @contextmanager
    def independent(self, variable: Variable) -> Iterator[Linear]:
        """The body of a parallel loop."""
        index = linear(variable)
        with self.nested(index, variable.greatest + 1):
            self.scope.parallel += (index,)
            yield index

    # ---- Arrays

    def new_array(self, element: str, rank: int) -> Array:
        name = f"%array{len(self.arrays)}"
        self.arrays.append(Array(Value(name, f"<<{name}>>"), element, [0] * rank))
        return self.arrays[-1]

    def shaped_array(self, element: str, shape: Sequence[int], is_written: bool) -> Array:
        """For ops that take whole arrays, and may assume that what they write overlaps nothing."""
        array = self.new_array(element, len(shape))
        array.shape, array.is_fixed, array.is_exclusive = list(shape), True, is_written
        return array

    def open_pins(self, array: Array) -> tuple[Linear, ...]:
        return tuple(pin for pin in array.pins if pin in self.scope.parallel)

    def may_access(self, array: Array, subscripts: Sequence[Linear], writes: bool) -> bool:
        pins = self.open_pins(array)
        if len(array.shape) != len(pins) + len(subscripts) or array.is_fixed:
            return False
        needed = [s.greatest - min(s.least, 0) + 1 for s in [*pins, *subscripts]]
        is_small = prod(max(pair) for pair in zip(array.shape, needed)) <= MAX_ELEMENTS
        return is_small and (not writes or pins == self.scope.parallel)

    def array_for(
        self, subscripts: Sequence[Linear], writes: bool, element: str, reuse: float
    ) -> Array:
        """In a parallel loop, each iteration writes its own slice of an array made for that."""
        known = [
            array
            for array in self.arrays
            if array.element == element and self.may_access(array, subscripts, writes)
        ]
        if known and self.chance(reuse):
            return self.random.choice(known)
        pins = self.scope.parallel if writes else ()
        array = self.new_array(element, len(pins) + len(subscripts))
        array.pins, array.is_exclusive = pins, bool(pins)
        return array

    def address(self, array: Array, subscripts: Sequence[Linear], span: Sequence[int] = ()) -> str:
        """Makes room for an access, and for the `span` of a vector in the last dimensions."""
        natural = [*self.open_pins(array), *(s - min(s.least, 0) for s in subscripts)]
        spans = [1] * (len(natural) - len(span)) + list(span)
        array.shape = [max(n, s.greatest + k) for n, s, k in zip(array.shape, natural, spans)]
        return f"{array.value}[{commas([self.compute(s) for s in natural])}]"

    def dialect(self, array: Array, subscripts: Sequence[Linear]) -> str:
        is_affine = all(s.is_affine for s in [*self.open_pins(array), *subscripts])
        return "affine" if self.is_affine and is_affine else "memref"

    def load(self, array: Array, subscripts: Sequence[Linear]) -> Value:
        place = f"{self.address(array, subscripts)} : {array.value.type}"
        return self.op(f"{self.dialect(array, subscripts)}.load {place}", array.element)

    def store(self, value: Value, array: Array, subscripts: Sequence[Linear]) -> None:
        place = f"{self.address(array, subscripts)} : {array.value.type}"
        self.line(f"{self.dialect(array, subscripts)}.store {value}, {place}")
