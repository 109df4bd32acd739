"""Lays a view of a given shape over a flat buffer: by one cast, or by a chain of view ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import prod

from .text import Value, Writer, commas


@dataclass(frozen=True)
class Field:
    """An offset, a size or a stride, and whether its type says so."""

    number: int
    is_static: bool = True

    def __add__(self, other: Field) -> Field:
        return Field(self.number + other.number, self.is_static and other.is_static)

    def __mul__(self, other: Field) -> Field:
        is_zero = Field(0) in (self, other)
        return Field(self.number * other.number, is_zero or self.is_static and other.is_static)

    def __str__(self) -> str:
        return str(self.number) if self.is_static else "?"


@dataclass(frozen=True)
class Layout:
    offset: Field
    sizes: list[Field]
    strides: list[Field]

    def type(self, element: str) -> str:
        shape = "".join(f"{size}x" for size in self.sizes)
        return f"memref<{shape}{element}, strided<[{commas(self.strides)}], offset: {self.offset}>>"

    @property
    def end(self) -> int:
        """The elements that its buffer needs."""
        reach = [max((n.number - 1) * s.number, 0) for n, s in zip(self.sizes, self.strides)]
        return self.offset.number + sum(reach) + 1


def loose_type(element: str, shape: Sequence[int], has_static_sizes: bool) -> str:
    """One that any view of this shape can be cast to."""
    sizes, unknown = [Field(size, has_static_sizes) for size in shape], Field(0, False)
    return Layout(unknown, sizes, [unknown] * len(shape)).type(element)


class Viewer:
    """Writes views in a driver, where `hide` makes a number unknown to every compiler."""

    def __init__(self, w: Writer, hide: Callable[[int], Value], dynamism: float) -> None:
        self.w = w
        self.hide = hide
        self.dynamism = dynamism
        self.oddness = w.random.choice([0, 0, 0.3, 0.7])  # the share that are not row-major

    def field(self, number: int) -> Field:
        return Field(number, not self.w.chance(self.dynamism))

    def fields(self, numbers: Sequence[int]) -> list[Field]:
        return [self.field(number) for number in numbers]

    def operands(self, fields: Sequence[Field]) -> str:
        return f"[{commas([f if f.is_static else self.hide(f.number) for f in fields])}]"

    def random_layout(self, shape: Sequence[int], start: int, may_overlap: bool) -> Layout:
        w, strides = self.w, [0] * len(shape)
        order = list(reversed(range(len(shape))))
        is_odd = w.chance(self.oddness)
        if is_odd and w.chance(0.4):
            w.random.shuffle(order)
        stride = w.random.choice([1, 1, 2, 3, 4]) if is_odd else 1
        for dimension in order:
            strides[dimension] = -stride if is_odd and w.chance(0.25) else stride
            if is_odd and may_overlap and w.chance(0.2):
                strides[dimension] = w.random.choice([0, 1, stride - 1, stride // 2])
            stride = stride * max(shape[dimension], 1) + (
                w.random.choice([1, 3]) if w.chance(0.1 + self.oddness / 2) else 0
            )
        offset = start + sum(max(-s * (n - 1), 0) for n, s in zip(shape, strides))
        # A type cannot say that a stride is 0.
        return Layout(
            self.field(offset),
            self.fields(shape),
            [self.field(s) if s else Field(0, False) for s in strides],
        )

    def reinterpret(self, buffer: Value, layout: Layout, element: str) -> Value:
        offset, sizes = self.operands([layout.offset]), self.operands(layout.sizes)
        fields = f"offset: {offset}, sizes: {sizes}, strides: {self.operands(layout.strides)}"
        type = layout.type(element)
        return self.w.op(
            f"memref.reinterpret_cast {buffer} to {fields} : {buffer.type} to {type}", type
        )


class Chain:
    """Works back from the shape that is wanted. No element of the result is another's too."""

    def __init__(self, viewer: Viewer, element: str, allocate: Callable[[int], Value]) -> None:
        self.viewer = viewer
        self.w = viewer.w
        self.element = element
        self.allocate = allocate

    def view(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        if links == 0 or prod(shape) > 50_000:
            return self.dense(shape)
        choices = [self.subview, self.subview, self.erased, self.rebuilt]
        if shape and all(shape):
            choices += [self.transposed, self.expanded, self.collapsed]
        return self.w.random.choice(choices)(shape, links - 1)

    def finish(self, text: str, source: Value, layout: Layout, word: str) -> tuple[Value, Layout]:
        type = layout.type(self.element)
        return self.w.op(f"memref.{text} : {source.type} {word} {type}", type), layout

    def dense(self, shape: Sequence[int]) -> tuple[Value, Layout]:
        viewer = self.viewer
        strides = [prod(max(n, 1) for n in shape[d + 1 :]) for d in range(len(shape))]
        offset = viewer.field(self.w.random.choice([0, 0, 5]))
        layout = Layout(offset, viewer.fields(shape), viewer.fields(strides))
        return viewer.reinterpret(self.allocate(layout.end), layout, self.element), layout

    def subview(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        random, viewer = self.w.random, self.viewer
        sizes = viewer.fields(shape)
        # Beside another unit dimension, it would be ambiguous which one is dropped.
        dropped = random.randint(0, len(shape)) if 1 not in shape and self.w.chance(0.4) else -1
        if dropped >= 0:
            sizes.insert(dropped, Field(1))
        starts = viewer.fields([random.choice([0, 0, 1, 2]) for _ in sizes])
        steps = viewer.fields([random.choice([1, 1, 1, 2, 3]) for _ in sizes])
        ends = [a.number + max(n.number - 1, 0) * s.number for a, n, s in zip(starts, sizes, steps)]
        source, old = self.view([end + random.randint(1, 2) for end in ends], links)
        offset = sum((start * stride for start, stride in zip(starts, old.strides)), old.offset)
        kept = [d for d in range(len(sizes)) if d != dropped]
        layout = Layout(offset, [sizes[d] for d in kept], [steps[d] * old.strides[d] for d in kept])
        slices = " ".join(viewer.operands(fields) for fields in (starts, sizes, steps))
        return self.finish(f"subview {source}{slices}", source, layout, "to")

    def transposed(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        order = self.w.random.sample(range(len(shape)), len(shape))
        source, old = self.view([shape[order.index(d)] for d in range(len(shape))], links)
        layout = Layout(old.offset, [old.sizes[d] for d in order], [old.strides[d] for d in order])
        before, after = (commas([f"d{d}" for d in ds]) for ds in (sorted(order), order))
        return self.finish(f"transpose {source} ({before}) -> ({after})", source, layout, "to")

    def expanded(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        """Splits the last dimension of the source in two."""
        if len(shape) < 2:
            return self.view(shape, links)
        source, old = self.view([*shape[:-2], shape[-2] * shape[-1]], links)
        if (old.offset, old.strides) == (Field(0), [Field(1)]):  # the result would have no layout
            source, old = self.finish(
                f"cast {source}", source, replace(old, offset=Field(0, False)), "to"
            )
        sizes = [*old.sizes[:-1], Field(shape[-2], old.sizes[-1].is_static), Field(shape[-1])]
        strides = [*old.strides[:-1], old.strides[-1] * sizes[-1], old.strides[-1]]
        text = f"expand_shape {source} {self.groups(len(shape))}"
        text += f" output_shape {self.viewer.operands(sizes)}"
        return self.finish(text, source, Layout(old.offset, sizes, strides), "into")

    def collapsed(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        """Joins the last two dimensions of a source in which they are contiguous."""
        factors = [f for f in range(2, shape[-1]) if shape[-1] % f == 0]
        if not factors:
            return self.dense(shape)
        factor = self.w.random.choice(factors)
        source, old = self.dense([*shape[:-1], shape[-1] // factor, factor])
        stride = Field(1, old.strides[-1].is_static and old.sizes[-1].is_static)
        sizes = [*old.sizes[:-2], old.sizes[-2] * old.sizes[-1]]
        layout = Layout(old.offset, sizes, [*old.strides[:-2], stride])
        return self.finish(
            f"collapse_shape {source} {self.groups(len(shape) + 1)}", source, layout, "into"
        )

    def erased(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        """Casts to an unranked memref, and back to a type that may say more or less."""
        source, old = self.view(shape, links)
        layout = self.retyped(old)
        unranked = self.w.cast("memref.cast", source, f"memref<*x{self.element}>")
        return self.finish(f"cast {unranked}", unranked, layout, "to")

    def rebuilt(self, shape: Sequence[int], links: int) -> tuple[Value, Layout]:
        """Takes a descriptor apart and puts it together."""
        source, old = self.view(shape, links)
        base = self.w.fresh(f"memref<{self.element}>")
        parts = [self.w.fresh("index") for _ in range(1 + 2 * len(shape))]
        self.w.line(
            f"{commas([base, *parts])} = memref.extract_strided_metadata {source} : {source.type}"
            f" -> {commas([base.type, *['index'] * len(parts)])}"
        )
        sizes, strides = commas(parts[1 : 1 + len(shape)]), commas(parts[1 + len(shape) :])
        text = f"reinterpret_cast {base} to offset: [{parts[0]}]"
        text += f", sizes: [{sizes}], strides: [{strides}]"
        hidden = [[Field(f.number, False) for f in fields] for fields in (old.sizes, old.strides)]
        return self.finish(text, base, Layout(Field(old.offset.number, False), *hidden), "to")

    def retyped(self, layout: Layout) -> Layout:
        sizes, strides = ([f.number for f in fields] for fields in (layout.sizes, layout.strides))
        viewer = self.viewer
        return Layout(
            viewer.field(layout.offset.number), viewer.fields(sizes), viewer.fields(strides)
        )

    @staticmethod
    def groups(rank: int) -> str:
        return str([*([d] for d in range(rank - 2)), [rank - 2, rank - 1]])
