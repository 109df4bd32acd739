"""Plants one fault in a nest that is otherwise valid, and marks its line with its kind.

Each function is given `hit`, which is 0 until some iteration and 1 from then on. It writes code
that is valid for 0, and that faults for 1.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .indices import Linear, Variable, compute, linear
from .kernel import Kernel
from .nests import assignment, keep, update
from .scalars import DIVISIONS, compare, constant, convert, select, width
from .text import Value

ROW = "memref<4xf32>"
ANY_ROW = "memref<?xf32>"


def mark(k: Kernel, kind: str) -> None:
    k.lines[-1] += f"  // fault: {kind}"


def shifted(k: Kernel, hit: Value, valid: int, faulty: int) -> Value:
    return compute(k, Linear(valid) + linear(Variable(hit, 0, 1)) * (faulty - valid))


@contextmanager
def only_if(k: Kernel, hit: Value) -> Iterator[None]:
    with k.region(f"scf.if {compare(k, 'ne', hit, k.index(0))}"):
        yield


def write(k: Kernel, buffer: Value, at: Value | None = None) -> None:
    k.line(f"memref.store {constant(k, 1, 'f32')}, {buffer}[{at or k.index(0)}] : {buffer.type}")


def free(k: Kernel, buffer: Value) -> None:
    k.line(f"memref.dealloc {buffer} : {buffer.type}")


def row(k: Kernel, size: Value | None = None) -> Value:
    return k.op(
        f"memref.alloca({size or ''}) : {ANY_ROW if size else ROW}", ANY_ROW if size else ROW
    )


def beyond_shape(k: Kernel, hit: Value) -> None:
    at = [*k.scope.indices[len(k.scope.parallel) :]]
    array = k.array_for(at + [Linear()], True, "f32", 0)
    array.is_fixed = True
    valid = k.address(array, at + [Linear(2)]).rpartition("%")[0]
    place = f"{valid}{shifted(k, hit, 2, k.random.choice([3, -1, 1 << 62]))}] : {array.value.type}"
    if k.chance(0.5):
        k.line(f"memref.store {constant(k, 1, 'f32')}, {place}")
        return mark(k, "out of bounds")
    value = k.op(f"memref.load {place}", "f32")
    mark(k, "out of bounds")
    if k.chance(0.8):  # it faults even if nothing wants the value
        keep(k, value)


def beyond_allocation(k: Kernel, hit: Value) -> None:
    buffer, type = row(k), "memref<2xf32, strided<[?]>>"
    fields = f"offset: [0], sizes: [2], strides: [{shifted(k, hit, 3, k.random.choice([4, -1]))}]"
    write(
        k, k.op(f"memref.reinterpret_cast {buffer} to {fields} : {ROW} to {type}", type), k.index(1)
    )
    mark(k, "out of bounds")


def beyond_slice(k: Kernel, hit: Value) -> None:
    type = "memref<2xf32, strided<[1], offset: ?>>"
    k.op(f"memref.subview {row(k)}[{shifted(k, hit, 2, 3)}] [2] [1] : {ROW} to {type}", type)
    mark(k, "out of bounds")


def beyond_lanes(k: Kernel, hit: Value) -> None:
    value = constant(k, 1, "vector<3xf32>")
    k.line(f"vector.store {value}, {row(k)}[{shifted(k, hit, 1, 2)}] : {ROW}, {value.type}")
    mark(k, "out of bounds")


def wrong_cast(k: Kernel, hit: Value) -> None:
    k.cast("memref.cast", row(k, shifted(k, hit, 4, 5)), ROW)
    mark(k, "cast")


def shape_mismatch(k: Kernel, hit: Value) -> None:
    source, target = row(k, shifted(k, hit, 4, 3)), row(k)
    if k.chance(0.5):
        k.line(f"memref.copy {source}, {target} : {ANY_ROW} to {ROW}")
    else:
        k.line(f"linalg.copy ins({source} : {ANY_ROW}) outs({target} : {ROW})")
    mark(k, "shape mismatch")


def allocation(kind: str, name: str, size: int) -> Callable[[Kernel, Value], None]:
    def allocate(k: Kernel, hit: Value) -> None:
        buffer = k.op(f"memref.{name}({shifted(k, hit, 4, size)}) : {ANY_ROW}", ANY_ROW)
        mark(k, kind)
        write(k, buffer)
        if name == "alloc":
            free(k, buffer)

    return allocate


def misalignment(k: Kernel, hit: Value) -> None:
    source = k.op("memref.alloca() {alignment = 64} : memref<64xi8>", "memref<64xi8>")
    view = k.op(f"memref.view {source}[{shifted(k, hit, 16, 4)}][] : {source.type} to {ROW}", ROW)
    k.op(f"memref.assume_alignment {view}, 16 : {ROW}", ROW)
    mark(k, "alignment")


def early_free(k: Kernel, hit: Value) -> None:
    buffer, is_used = k.op(f"memref.alloc() : {ROW}", ROW), k.chance(0.5)
    with only_if(k, hit):
        free(k, buffer)
    if is_used:
        write(k, buffer)
        mark(k, "use after free")
    free(k, buffer)
    if not is_used:
        mark(k, "double free")


def invalid_free(k: Kernel, hit: Value) -> None:
    buffer = row(k)
    with only_if(k, hit):
        free(k, buffer)
        mark(k, "invalid free")


def read_only(k: Kernel, hit: Value) -> None:
    k.callees.append(f'memref.global "private" constant @{k.name}_table : {ROW} = dense<1.0>\n')
    table = k.op(f"memref.get_global @{k.name}_table : {ROW}", ROW)
    write(k, select(k, compare(k, "ne", hit, k.index(0)), table, row(k)))
    mark(k, "read-only")


def null_pointer(k: Kernel, hit: Value) -> None:
    with only_if(k, hit):
        null = k.op("llvm.mlir.zero : !llvm.ptr", "!llvm.ptr")
        k.line(f"llvm.store {constant(k, 1, 'f32')}, {null} : f32, {null.type}")
        mark(k, "null pointer")


def division(k: Kernel, hit: Value) -> None:
    type, by_zero = k.random.choice(["i8", "i32", "i64", "index"]), k.chance(0.5)
    name = k.random.choice(DIVISIONS if by_zero else ["divsi", "ceildivsi", "floordivsi"])
    divisor = convert(k, shifted(k, hit, 3, 0 if by_zero else -1), type)
    quotient = k.apply(f"arith.{name}", constant(k, 1 << width(type) - 1, type), divisor)
    mark(k, "division by zero" if by_zero else "overflow")
    keep(k, quotient)


def assertion(k: Kernel, hit: Value) -> None:
    k.line(f'cf.assert {compare(k, "eq", hit, k.index(0))}, "planted"')
    mark(k, "assert")


FAULTS = [beyond_shape] * 4 + [division] * 3 + [early_free] * 2
FAULTS += [beyond_allocation, beyond_slice, beyond_lanes, wrong_cast, shape_mismatch, misalignment]
FAULTS += [invalid_free, read_only, null_pointer, assertion]
SIZE_FAULTS = [
    allocation("negative size", "alloc", -1),
    allocation("out of memory", "alloc", 1 << 61),
    allocation("stack overflow", "alloca", 1 << 40),
]


def faulty_nest(k: Kernel) -> None:
    rows, columns = k.random.choice([1, 5, 40, 300]), k.random.choice([1, 9, 64])
    variable, end = Variable(k.fresh("index"), 0, rows - 1), compute(k, k.size(rows))
    is_parallel = k.chance(0.4)
    head = (
        "scf.parallel ({}) = ({}) to ({}) step ({})"
        if is_parallel
        else "scf.for {} = {} to {} step {}"
    )
    with k.region(head.format(variable.value, k.index(0), end, k.index(1))):
        with k.independent(variable) if is_parallel else k.nested(linear(variable), rows):
            with k.counting(columns) as column:
                k.random.choice([assignment, update])(k)
                first = k.random.choice([0, rows * columns - 1, k.random.randrange(rows * columns)])
                position = compute(k, linear(variable) * columns + column)
                is_hit = compare(k, "sge", position, compute(k, k.size(first)))
                k.random.choice([*FAULTS, *SIZE_FAULTS])(
                    k, select(k, is_hit, k.index(1), k.index(0))
                )
                k.random.choice([assignment, update])(k)
