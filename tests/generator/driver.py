"""The function that prepares a kernel's arguments, calls it, and prints a hash of each buffer."""

from dataclasses import dataclass
from random import Random

from .kernel import Array, Kernel
from .scalars import compare, constant, is_float, select, width
from .text import Value, Writer, commas, declared, typed, types
from .views import Chain, Field, Layout, Viewer

DECLARATIONS = """func.func private @labs(i64) -> i64
func.func private @printI64(i64)
func.func private @printNewline()
"""
GOLDEN = 0x9E3779B97F4A7C15
CHUNK = 4096

# ---- Data


def mix(w: Writer, bits: Value) -> Value:
    product = w.apply("arith.muli", bits, constant(w, GOLDEN, "i64"))
    return w.apply("arith.xori", product, w.apply("arith.shrui", product, constant(w, 29, "i64")))


def from_bits(w: Writer, bits: Value, element: str, is_edge: Value) -> Value:
    """A float near 1 or any integer; for an edge, a value at or beyond the ends of the type."""
    top = w.apply("arith.shrsi", bits, constant(w, 61, "i64"))
    if is_float(element):
        usual = w.apply(
            "arith.mulf", w.cast("arith.sitofp", bits, "f64"), constant(w, 1.5e-19, "f64")
        )
        # The sign, an exponent of all ones or all zeros, and the first bit of the fraction.
        is_large = w.cast("arith.trunci", bits, "i1")
        exponent = select(w, is_large, constant(w, 0x7FF << 52, "i64"), constant(w, 0, "i64"))
        rest = w.apply("arith.andi", bits, constant(w, 1 << 63 | 1 << 51, "i64"))
        edge = w.cast("arith.bitcast", w.apply("arith.ori", exponent, rest), "f64")
        value = select(w, is_edge, edge, usual)
        for type in dict.fromkeys(["f32", element] if element != "f64" else []):
            value = w.cast("arith.truncf", value, type)
        return value
    sign = w.apply("arith.andi", bits, constant(w, 1 << min(width(element), 64) - 1, "i64"))
    value = select(w, is_edge, w.apply("arith.addi", sign, top), bits)
    if element == "i64":
        return value
    name = "index_cast" if element == "index" else "extsi" if element == "i128" else "trunci"
    return w.cast(f"arith.{name}", value, element)


def to_bits(w: Writer, value: Value) -> Value:
    """All NaNs are alike."""
    if is_float(value.type):
        known = select(w, compare(w, "uno", value, value), constant(w, 77, value.type), value)
        value = w.cast("arith.bitcast", known, f"i{width(value.type)}")
    if value.type == "i128":
        high = w.apply("arith.shrui", value, constant(w, 61, "i128"))
        return w.cast("arith.trunci", w.apply("arith.addi", value, high), "i64")
    name = "index_cast" if value.type == "index" else "extui"
    return value if value.type == "i64" else w.cast(f"arith.{name}", value, "i64")


def data_function(element: str) -> str:
    """`@visit_T(buffer, start, state, mode)` hashes in mode 0, fills in 1, and adds edges in 2.

    It recurs on each chunk, which keeps it from being inlined and compiled again for every buffer.
    """
    w, type = Writer(Random(0)), f"memref<?x{element}>"
    formals = buffer, start, state, mode = [w.fresh(t) for t in (type, "index", "i64", "i64")]
    size = w.op(f"memref.dim {buffer}, {w.index(0)} : {type}", "index")
    end = w.apply("arith.minsi", size, w.apply("arith.addi", start, w.index(CHUNK)))
    hashes, has_edges = (compare(w, "eq", mode, constant(w, m, "i64")) for m in (0, 2))
    i, old = w.fresh("index"), w.fresh("i64")
    head = f"scf.for {i} = {start} to {end} step {w.index(1)} iter_args({old} = {state}) -> (i64)"
    with w.region(head, "i64") as (last,):
        with w.region(f"scf.if {hashes} -> (i64)", "i64") as (new,):
            bits = to_bits(w, w.op(f"memref.load {buffer}[{i}] : {type}", element))
            w.line(f"scf.yield {typed([mix(w, w.apply('arith.xori', old, bits))])}")
            w.next_region("else")
            bits = mix(w, w.apply("arith.addi", old, constant(w, 1, "i64")))
            byte = w.cast("arith.trunci", bits, "i8")
            is_edge = w.apply(
                "arith.andi", has_edges, compare(w, "ult", byte, constant(w, 24, "i8"))
            )
            w.line(f"memref.store {from_bits(w, bits, element, is_edge)}, {buffer}[{i}] : {type}")
            w.line(f"scf.yield {typed([bits])}")
        w.line(f"scf.yield {typed([new])}")
    with w.region(f"scf.if {compare(w, 'slt', end, size)} -> (i64)", "i64") as (result,):
        w.line(f"scf.yield {typed([visit(w, [buffer, end, last, mode], element)])}")
        w.next_region("else")
        w.line(f"scf.yield {typed([last])}")
    w.line(f"return {typed([result])}")
    return w.function(f"@visit_{element}({declared(formals)}) -> i64")


def visit(w: Writer, arguments: list[Value], element: str) -> Value:
    return w.op(
        f"func.call @visit_{element}({commas(arguments)}) : ({types(arguments)}) -> i64", "i64"
    )


# ---- Arguments


@dataclass
class Buffer:
    element: str
    views: list[tuple[Array, Layout]]


class Driver(Writer):
    def __init__(self, kernel: Kernel, chains: bool) -> None:
        super().__init__(kernel.random)
        self.kernel = kernel
        self.chains = chains
        self.fill_mode = 2 if self.chance(0.2) else 1
        self.buffers: list[tuple[Value, str]] = []
        nothing = self.op(f"func.call @labs({constant(self, 0, 'i64')}) : (i64) -> i64", "i64")
        self.zero = self.cast("arith.index_cast", nothing, "index")
        self.viewer = Viewer(self, self.hide, kernel.dynamism)

    def hide(self, number: int) -> Value:
        return self.apply("arith.xori", self.index(number), self.zero)

    def visit(self, buffer: Value, element: str, state: int, mode: int) -> Value:
        words = [constant(self, number, "i64") for number in (state, mode)]
        return visit(self, [buffer, self.index(0), *words], element)

    def allocate(self, element: str, count: int) -> Value:
        type = f"memref<?x{element}>"
        size = self.hide(count) if self.chance(self.kernel.dynamism) else self.index(count)
        buffer = self.op(f"memref.alloc({size}) : {type}", type)
        self.visit(buffer, element, self.random.getrandbits(60), self.fill_mode)
        self.buffers.append((buffer, element))
        if self.chance(0.3):  # then nothing shows that it is apart from the others
            is_zero = compare(self, "eq", self.zero, self.index(0))
            others = [other for other, _ in self.buffers if other.type == type]
            return select(self, is_zero, buffer, others[0])
        return buffer

    def place(self, array: Array, buffers: list[Buffer], sharing: float) -> None:
        """Gives an array a buffer of its own, or some of another's."""
        hosts = [
            buffer
            for buffer in buffers
            if buffer.element == array.element and not buffer.views[0][0].is_exclusive
        ]
        buffer, start = Buffer(array.element, []), self.random.choice([0, 0, 1, 7])
        if hosts and not array.is_exclusive and self.chance(sharing):
            buffer = self.random.choice(hosts)
            end = buffer.views[-1][1].end
            start = self.random.choice([start, start, end, end, end - 1, end // 2])
        else:
            buffers.append(buffer)
        layout = self.viewer.random_layout(array.shape, start, not array.is_exclusive)
        while array.has_unit_stride and layout.strides[-1].number != 1:
            layout = self.viewer.random_layout(array.shape, start, not array.is_exclusive)
        if array.has_unit_stride:
            layout.strides[-1] = Field(1)
        buffer.views.append((array, layout))

    def make_views(self) -> dict[Array, Value]:
        views: dict[Array, Value] = {}
        buffers: list[Buffer] = []
        sharing = self.random.choice([0, 0, 0.3, 0.7])
        for array in self.kernel.arrays:
            if array.is_whole:
                views[array] = self.allocate(array.element, *array.shape)
            elif self.chains and not array.has_unit_stride and self.chance(0.5):
                element = array.element
                chain = Chain(self.viewer, element, lambda count: self.allocate(element, count))
                views[array] = chain.view(array.shape, self.random.randint(1, 4))[0]
            else:
                self.place(array, buffers, sharing)
        for buffer in buffers:
            flat = self.allocate(buffer.element, max(layout.end for _, layout in buffer.views))
            for array, layout in buffer.views:
                views[array] = self.viewer.reinterpret(flat, layout, buffer.element)
        return views

    def show(self, value: Value) -> None:
        self.line(f"func.call @printI64({value}) : (i64) -> ()")
        self.line("func.call @printNewline() : () -> ()")

    def text(self, number: int) -> str:
        """The kernel, its callees and `@case_NUMBER`, which first prints that number."""
        kernel, views = self.kernel, self.make_views()
        formals = [array.value for array in kernel.arrays]
        formals += [variable.value for variable in kernel.parameters.values()]
        arguments = [views[array] for array in kernel.arrays]
        arguments += [self.hide(number) for number in kernel.parameters]
        self.show(constant(self, number, "i64"))
        self.line(f"func.call @{kernel.name}({commas(arguments)}) : ({types(arguments)}) -> ()")
        for buffer, element in self.buffers:
            self.show(self.visit(buffer, element, 0, 0))
            self.line(f"memref.dealloc {buffer} : {buffer.type}")
        for writer in (kernel, self):
            writer.line("return")
        text = "".join([*kernel.callees, kernel.function(f"@{kernel.name}({declared(formals)})")])
        for array in kernel.arrays:
            text = text.replace(array.value.type, views[array].type)
        return text + self.function(f"@case_{number}()")
