"""Linear expressions in indices, which know their least and greatest values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .text import Value, Writer, commas


@dataclass(frozen=True)
class Variable:
    value: Value
    least: int
    greatest: int
    role: Literal["dimension", "symbol"] | None = None  # if the affine dialect may use it


@dataclass(frozen=True)
class Linear:
    constant: int = 0
    terms: tuple[tuple[Variable, int], ...] = ()

    def __add__(self, other: Linear | int) -> Linear:
        other = Linear(other) if isinstance(other, int) else other
        return Linear(self.constant + other.constant, self.terms + other.terms)

    def __mul__(self, factor: int) -> Linear:
        return Linear(self.constant * factor, tuple((v, f * factor) for v, f in self.terms))

    def __sub__(self, other: Linear | int) -> Linear:
        return self + other * -1

    @property
    def least(self) -> int:
        return self.constant + sum(min(v.least * f, v.greatest * f) for v, f in self.terms)

    @property
    def greatest(self) -> int:
        return -(self * -1).least

    @property
    def is_affine(self) -> bool:
        return all(variable.role for variable, _ in self.terms)


def linear(variable: Variable) -> Linear:
    return Linear(0, ((variable, 1),))


def affine_map(results: Sequence[Linear]) -> str:
    """A map applied to its operands."""
    variables = list(dict.fromkeys(v for result in results for v, _ in result.terms))
    names = {variable: f"v{position}" for position, variable in enumerate(variables)}
    dimensions = [v for v in variables if v.role == "dimension"]
    symbols = [v for v in variables if v.role == "symbol"]
    sums = [
        " + ".join([*(f"{names[v]} * {factor}" for v, factor in r.terms), str(r.constant)])
        for r in results
    ]
    formal = f"({commas([names[v] for v in dimensions])})[{commas([names[v] for v in symbols])}]"
    actual = f"({commas([v.value for v in dimensions])})[{commas([v.value for v in symbols])}]"
    return f"affine_map<{formal} -> ({commas(sums)})>{actual}"


def compute(w: Writer, expression: Linear) -> Value:
    total = w.index(expression.constant) if expression.constant or not expression.terms else None
    for variable, factor in expression.terms:
        if total and factor == -1:
            total = w.apply("arith.subi", total, variable.value)
            continue
        term = variable.value
        if factor != 1:
            term = w.apply("arith.muli", term, w.index(factor))
        total = w.apply("arith.addi", term, total) if total else term
    assert total
    return total
