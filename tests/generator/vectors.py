"""The vector dialect: a vector is read, reshaped and computed with a few times, and written."""

from collections.abc import Sequence
from math import prod

from .indices import Linear
from .kernel import Kernel
from .scalars import (
    INTEGER_REDUCTIONS,
    compare,
    convert,
    element,
    is_float,
    like,
    random_constant,
    select,
)
from .text import Value, commas, types

ELEMENTS = ["f32", "f32", "f64", "i8", "i16", "i32", "i32", "i64", "f16"]
MAX_LANES = 96


def vector(shape: Sequence[int], element: str) -> str:
    return f"vector<{'x'.join(map(str, shape))}x{element}>" if shape else element


def shape_of(value: Value) -> list[int]:
    return [int(size) for size in value.type.removeprefix("vector<").split("x")[:-1]]


def random_shape(k: Kernel) -> list[int]:
    if k.chance(0.5):
        return [k.random.choice([1, 2, 3, 4, 5, 8, 8, 13, 16, 32])]
    return [k.random.choice([1, 2, 3, 4]) for _ in range(k.random.choice([2, 2, 3]))]


def combining_kind(k: Kernel, type: str) -> str:
    """Only those for which the order does not matter."""
    if is_float(type):
        return k.random.choice(["maximumf", "minimumf"])
    name = k.random.choice(INTEGER_REDUCTIONS)
    return name if name.startswith(("min", "max")) else name.removesuffix("i")


# ---- Memory


def mask(k: Kernel, shape: Sequence[int]) -> Value:
    type = vector(shape, "i1")
    if k.chance(0.3):
        data = load(k, shape, "i32")
        return compare(k, "slt", data, random_constant(k, data.type))
    if k.chance(0.3):
        return k.op(
            f"vector.constant_mask {[k.random.randint(1, n) for n in shape]} : {type}", type
        )
    ends = [k.compute(k.random.choice([*k.scope.indices, k.size(n // 2 + 1)]) - 1) for n in shape]
    return k.op(f"vector.create_mask {commas(ends)} : {type}", type)


def place(k: Kernel, shape: Sequence[int], element: str, has_unit_stride: bool) -> tuple[str, str]:
    """An address with room for the shape, and the type of its memref."""
    at = [Linear(k.random.randrange(3)) for _ in range(len(shape) + k.chance(0.3))]
    at[0] += k.scope.indices[-1] * k.random.choice([1, shape[0]])
    array = k.new_array(element, len(at))
    array.has_unit_stride, array.is_exclusive = has_unit_stride, True
    return k.address(array, at, shape), array.value.type


def transfer(k: Kernel, shape: Sequence[int], element: str, reads: bool) -> tuple[str, str, str]:
    """A transfer may be permuted, may repeat what it reads, and may hang over the end."""
    order = k.random.sample(range(len(shape)), len(shape)) if k.chance(0.4) else range(len(shape))
    fits = [k.chance(0.5) for _ in shape]
    room = [n if fit else k.random.randint(1, n) for n, fit in zip(shape, fits)]
    address, type = place(
        k, [room[order.index(d)] for d in range(len(shape))], element, k.chance(0.5)
    )
    rank, may_repeat = len(k.arrays[-1].shape), reads and k.arrays[-1].has_unit_stride
    results = [f"d{rank - len(shape) + d}" for d in order]
    results = ["0" if may_repeat and fit and k.chance(0.3) else r for r, fit in zip(results, fits)]
    map = f"affine_map<({commas([f'd{d}' for d in range(rank)])}) -> ({commas(results)})>"
    return address, f"{{in_bounds = {str(fits).lower()}, permutation_map = {map}}}", type


def lane_offsets(k: Kernel, lanes: int) -> Value:
    type = vector([lanes], "i32")
    return k.op(f"arith.constant dense<{k.random.sample(range(2 * lanes), lanes)}> : {type}", type)


def load(k: Kernel, shape: Sequence[int], element: str) -> Value:
    type = vector(shape, element)
    if len(shape) > 1 or k.chance(0.3):
        address, attributes, memref = transfer(k, shape, element, reads=True)
        padding = random_constant(k, element)
        return k.op(
            f"vector.transfer_read {address}, {padding} {attributes} : {memref}, {type}", type
        )
    name = k.random.choice(["load", "load", "maskedload", "expandload", "gather"])
    address, memref = place(k, [shape[0] * (2 if name == "gather" else 1)], element, True)
    if name == "load":
        return k.op(f"vector.load {address} : {memref}, {type}", type)
    operands = [mask(k, shape), random_constant(k, type)]
    offsets = [lane_offsets(k, shape[0])] if name == "gather" else []
    address += f"[{offsets[0]}]" if offsets else ""
    signature = f"{memref}, {types(offsets + operands)} into {type}"
    return k.op(f"vector.{name} {address}, {commas(operands)} : {signature}", type)


def store(k: Kernel, value: Value) -> None:
    shape = shape_of(value)
    if len(shape) > 1 or k.chance(0.3):
        address, attributes, memref = transfer(k, shape, element(value.type), reads=False)
        k.line(f"vector.transfer_write {value}, {address} {attributes} : {value.type}, {memref}")
        return
    name = k.random.choice(["store", "store", "maskedstore", "compressstore", "scatter"])
    address, memref = place(
        k, [shape[0] * (2 if name == "scatter" else 1)], element(value.type), True
    )
    if name == "store":
        k.line(f"vector.store {value}, {address} : {memref}, {value.type}")
        return
    operands = [mask(k, shape), value]
    offsets = [lane_offsets(k, shape[0])] if name == "scatter" else []
    address += f"[{offsets[0]}]" if offsets else ""
    k.line(f"vector.{name} {address}, {commas(operands)} : {memref}, {types(offsets + operands)}")


# ---- Steps, from one vector to another


def arithmetic(k: Kernel, value: Value) -> Value:
    other = load(
        k, shape_of(value), k.random.choice(ELEMENTS) if k.chance(0.3) else element(value.type)
    )
    return k.arithmetic.combine([value, other], value.type)


def conversion(k: Kernel, value: Value) -> Value:
    return convert(k, value, like(value.type, k.random.choice(ELEMENTS)))


def masking(k: Kernel, value: Value) -> Value:
    return select(k, mask(k, shape_of(value)), value, random_constant(k, value.type))


def transposition(k: Kernel, value: Value) -> Value:
    shape = shape_of(value)
    order = k.random.sample(range(len(shape)), len(shape))
    type = vector([shape[d] for d in order], element(value.type))
    return k.op(f"vector.transpose {value}, {order} : {value.type} to {type}", type)


def reshaping(k: Kernel, value: Value) -> Value:
    lanes = prod(shape_of(value))
    rows = k.random.choice([n for n in range(1, lanes + 1) if lanes % n == 0])
    shape = k.random.choice([[lanes], [rows, lanes // rows]])
    return k.cast("vector.shape_cast", value, vector(shape, element(value.type)))


def broadcast(k: Kernel, value: Value) -> Value:
    shape = [2, *(3 if n == 1 else n for n in shape_of(value))]
    return k.cast("vector.broadcast", value, vector(shape, element(value.type)))


def shuffle(k: Kernel, value: Value) -> Value:
    first, *rest = shape_of(value)
    other, picks = (
        load(k, [first, *rest], element(value.type)),
        k.random.choices(range(2 * first), k=k.random.randint(1, 2 * first)),
    )
    type = vector([len(picks), *rest], element(value.type))
    return k.op(f"vector.shuffle {value}, {other} {picks} : {types([value, other])}", type)


def interleaving(k: Kernel, value: Value) -> Value:
    *rest, last = shape_of(value)
    other, type = k.arithmetic.unary(value), vector([*rest, 2 * last], element(value.type))
    return k.op(f"vector.interleave {value}, {other} : {value.type} -> {type}", type)


def moving(k: Kernel, value: Value) -> Value:
    """Takes a lane or a row out, and puts it back elsewhere."""
    shape = shape_of(value)
    depth = k.random.randint(1, len(shape))
    source, target = ([k.random.randrange(n) for n in shape[:depth]] for _ in range(2))
    position = f"[{k.compute(k.hidden(source[0]))}]" if len(shape) == 1 else source
    type = vector(shape[depth:], element(value.type))
    part = k.arithmetic.unary(
        k.op(f"vector.extract {value}{position} : {type} from {value.type}", type)
    )
    return k.op(f"vector.insert {part}, {value}{target} : {type} into {value.type}", value.type)


def slicing(k: Kernel, value: Value) -> Value:
    shape = shape_of(value)
    sizes, strides = [k.random.randint(1, n) for n in shape], f"strides = {[1] * len(shape)}"
    source, target = ([k.random.randint(0, n - m) for n, m in zip(shape, sizes)] for _ in range(2))
    type = vector(sizes, element(value.type))
    fields = f"{{offsets = {source}, sizes = {sizes}, {strides}}}"
    part = k.op(f"vector.extract_strided_slice {value} {fields} : {value.type} to {type}", type)
    fields = f"{{offsets = {target}, {strides}}} : {type} into {value.type}"
    return (
        part
        if k.chance(0.4)
        else k.op(f"vector.insert_strided_slice {part}, {value} {fields}", value.type)
    )


def reduction(k: Kernel, value: Value) -> Value:
    shape, scalar, kind = shape_of(value), element(value.type), combining_kind(k, value.type)
    if len(shape) == 1:
        kind = "add" if k.chance(0.4) else kind
        operands = f"{value}, {random_constant(k, scalar)}"
        total = k.op(f"vector.reduction <{kind}>, {operands} : {value.type} into {scalar}", scalar)
        return k.cast("vector.broadcast", total, vector([2], scalar))
    gone = sorted(k.random.sample(range(len(shape)), k.random.randrange(1, len(shape))))
    start = load(k, [n for d, n in enumerate(shape) if d not in gone], scalar)
    return k.op(
        f"vector.multi_reduction <{kind}>, {value}, {start} {gone} : {value.type} to {start.type}",
        start.type,
    )


def multiplication(k: Kernel, value: Value) -> Value:
    shape, scalar, columns = shape_of(value), element(value.type), k.random.randint(1, 4)
    if len(shape) == 1 and scalar != "f16":
        other, start = load(k, [columns], scalar), load(k, [*shape, columns], scalar)
        return k.op(
            f"vector.outerproduct {value}, {other}, {start} : {types([value, other])}", start.type
        )
    if len(shape) != 2 or is_float(scalar) and k.portable:  # each has its own order of sums
        return arithmetic(k, value)
    operands = [value, load(k, [shape[1], columns], scalar), load(k, [shape[0], columns], scalar)]
    maps = commas([f"affine_map<(i, j, k) -> ({results})>" for results in ("i, k", "k, j", "i, j")])
    traits = f'{{indexing_maps = [{maps}], iterator_types = ["parallel", "parallel", "reduction"]}}'
    type = operands[2].type
    return k.op(
        f"vector.contract {traits} {commas(operands)} : {types(operands[:2])} into {type}", type
    )


STEPS = [arithmetic] * 4 + [
    conversion,
    masking,
    transposition,
    reshaping,
    moving,
    slicing,
    reduction,
]
GROWING = [broadcast, shuffle, interleaving, multiplication]


def any_vector_code(k: Kernel) -> None:
    with k.counting(k.random.choice([1, 3, 10])):
        value = load(k, random_shape(k), k.random.choice(ELEMENTS))
        for _ in range(k.random.randint(1, 5)):
            shape = shape_of(value)
            may_grow = len(shape) < 3 and prod(shape) <= MAX_LANES // 4
            value = k.random.choice(STEPS + GROWING * may_grow)(k, value)
        store(k, value)
