"""Writes MLIR a line at a time, naming the results."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Value:
    name: str
    type: str

    def __str__(self) -> str:
        return self.name


def commas(items: Sequence[object]) -> str:
    return ", ".join(str(item) for item in items)


def types(values: Sequence[Value]) -> str:
    return commas([value.type for value in values])


def typed(values: Sequence[Value]) -> str:
    """The operands of a terminator or a linalg op."""
    return f"{commas(values)} : {types(values)}" if values else ""


def declared(values: Sequence[Value]) -> str:
    return commas([f"{value}: {value.type}" for value in values])


class Writer:
    """The body of one function, and the source of the choices made in it."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines: list[str] = []
        self.depth = 1
        self.count = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self, type: str) -> Value:
        self.count += 1
        return Value(f"%{self.count}", type)

    def line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text.rstrip())

    def op(self, text: str, type: str) -> Value:
        result = self.fresh(type)
        self.line(f"{result} = {text}")
        return result

    def apply(self, name: str, *operands: Value) -> Value:
        """An op whose result has the type of its last operand."""
        return self.op(f"{name} {commas(operands)} : {operands[-1].type}", operands[-1].type)

    def cast(self, name: str, value: Value, type: str) -> Value:
        return self.op(f"{name} {value} : {value.type} to {type}", type)

    def index(self, number: int) -> Value:
        return self.op(f"arith.constant {number} : index", "index")

    @contextmanager
    def region(self, head: str, *result_types: str, tail: str = "") -> Iterator[list[Value]]:
        results = [self.fresh(type) for type in result_types]
        self.line(f"{commas(results)} = {head} {{" if results else f"{head} {{")
        self.depth += 1
        yield results
        self.depth -= 1
        self.line(f"}} {tail}")

    def next_region(self, keyword: str) -> None:
        self.lines.append("  " * (self.depth - 1) + f"}} {keyword} {{")

    def function(self, signature: str) -> str:
        return "\n".join([f"func.func private {signature} {{", *self.lines, "}\n"])
