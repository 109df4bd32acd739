"""Loop nests of no particular form: any statements, subscripts, bounds and guards."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import prod

from .indices import Linear, Variable, compute, linear
from .kernel import MAX_ELEMENTS, Array, Kernel, Loop
from .scalars import (
    DIVISIONS,
    compare,
    constant,
    convert,
    is_float,
    random_comparison,
    random_constant,
    random_reduction,
    select,
    width,
)
from .text import Value, Writer, commas, declared, typed, types
from .views import loose_type

MAX_RUNS = 40_000  # of one statement
TRIPS = [0, 1, 2, 3, 4, 5, 7, 8, 9, 13, 16, 17, 24, 31, 32, 33, 37, 48, 64, 67, 100, 130, 257, 9001]
EXTREMES = [-(2**63), 1 - 2**63, 2**63 - 1, 2**63 - 2, 2**40, -(2**41), 2**31]

# ---- Subscripts


def irregular(k: Kernel, index: Linear) -> Linear:
    """A function of an index that is not linear."""
    index -= index.least
    value, top, divisor = k.compute(index), index.greatest, k.random.choice([2, 3, 4, 8, 19])
    match k.random.choice(
        ["remainder", "quotient", "clamp", "narrow", "scaled", "gather", "shift"]
    ):
        case "remainder":
            value = k.apply(
                f"arith.rem{k.random.choice('su')}i", value, compute(k, k.size(divisor))
            )
            top = divisor - 1
        case "quotient":
            value = k.apply(
                f"arith.div{k.random.choice('su')}i", value, compute(k, k.size(divisor))
            )
            top //= divisor
        case "clamp":
            top = top * 3 // 4
            limit = compute(k, k.size(top))
            if k.chance(0.3):
                value = select(k, compare(k, "slt", value, limit), value, limit)
            else:
                value = k.apply(f"arith.min{k.random.choice('su')}i", value, limit)
        case "shift":
            name = k.random.choice(["shli", "shrsi", "shrui"])
            value = k.apply(f"arith.{name}", value, k.index(1))
            top = top * 2 if name == "shli" else top // 2
        case "narrow":
            narrow = k.cast("arith.index_cast", value, k.random.choice(["i8", "i32"]))
            value = k.cast("arith.index_castui", narrow, "index")
            top = min(top, 255) if narrow.type == "i8" else top
        case "scaled" if top < 300:
            value, top = k.apply("arith.muli", value, compute(k, k.hidden(divisor))), top * divisor
        case "gather":
            data = k.load(k.array_for([index], False, "i32", 0.5), [index])
            value, top = k.apply("arith.andi", convert(k, data, "index"), k.index(31)), 31
    return linear(Variable(value, 0, top))


def subscript(k: Kernel, index: Linear) -> Linear:
    match k.random.choices(range(7), [20, 8, 2, 2, 2, 2, 1.5])[0]:
        case 1:
            return index + k.random.choice([1, 1, 2, 3, 8, -1])
        case 2:
            return k.size(index.greatest) - index
        case 3:
            return index * k.random.choice([2, 2, 3, 4]) + k.random.randrange(2)
        case 4:
            return index + k.random.choice(k.scope.indices) * k.random.choice([1, 1, -1, 2])
        case 5:
            return k.size(k.random.randrange(6))
        case 6:
            return irregular(k, index)
    return index


def subscripts(k: Kernel) -> list[Linear]:
    indices = [index for index in k.scope.indices if k.chance(0.8)][-3:]
    if k.chance(0.25):
        k.random.shuffle(indices)
    chosen = [subscript(k, index) for index in indices]
    if len(chosen) == 2 and k.chance(0.1):
        chosen = [chosen[0] * (chosen[1].greatest + k.random.randrange(3)) + chosen[1]]
    while (
        chosen
        and prod(s.greatest - min(s.least, 0) + 1 for s in [*k.scope.parallel, *chosen])
        > MAX_ELEMENTS
    ):
        chosen.pop(0)
    return chosen


# ---- Expressions


def operand(k: Kernel) -> Value:
    if k.scope.values and k.chance(0.3):
        return k.random.choice(k.scope.values[-3:])
    if k.scope.indices and k.chance(0.08):
        return k.compute(subscript(k, k.random.choice(k.scope.indices)))
    at = subscripts(k)
    return k.load(k.array_for(at, False, k.element(), 0.5), at)


def expression(k: Kernel, type: str) -> Value:
    return k.arithmetic.combine([operand(k) for _ in range(k.random.choice([1, 1, 2, 2, 3]))], type)


def keep(k: Kernel, value: Value) -> None:
    """Stores a value where the driver will see it."""
    at = subscripts(k)
    k.store(value, k.array_for(at, True, value.type, 0.4), at)


# ---- Statements


def assignment(k: Kernel) -> None:
    keep(k, expression(k, k.element()))


def update(k: Kernel) -> None:
    at = subscripts(k)
    array = k.array_for(at, True, k.element(), 0.5)
    source = [s + k.random.choice([0, 1, -1, 9]) for s in at] if k.chance(0.25) else at
    old, term = k.load(array, source), expression(k, array.element)
    k.store(k.apply(f"arith.{random_reduction(k, old.type)}", old, term), array, at)


def binding(k: Kernel) -> None:
    k.scope.values.append(expression(k, k.element()))


def condition(k: Kernel) -> tuple[Value, Linear | None]:
    """A condition, and perhaps an index that has a narrower range where it holds."""
    if not k.scope.indices or k.chance(0.4):
        value = operand(k)
        return random_comparison(k, value, k.arithmetic.combine([operand(k)], value.type)), None
    index = subscript(k, k.random.choice(k.scope.indices)) - k.random.randrange(3)
    value = k.compute(index)
    if k.chance(0.4):
        other = k.random.choice(k.scope.indices)
        if k.chance(0.6):
            other = k.hidden(k.random.choice(k.random.choice([EXTREMES, TRIPS])))
        return random_comparison(k, value, compute(k, other)), None
    end = max(index.greatest + 1 - k.random.randrange(4), 1)
    limit = compute(k, k.size(end))
    inside = compare(k, "ult", value, limit)
    if k.chance(0.5):
        above, below = compare(k, "sge", value, k.index(0)), compare(k, "slt", value, limit)
        inside = k.apply("arith.andi", above, below)
    return inside, linear(Variable(value, 0, end - 1))


def guarded(k: Kernel) -> None:
    holds, narrowed = condition(k)
    type = k.element() if k.chance(0.4) else None
    with k.region(f"scf.if {holds} -> ({type or ''})", *filter(None, [type])) as results:
        for branch in range(2 if type or k.chance(0.4) else 1):
            if branch:
                k.next_region("else")
            with k.nested(None if branch else narrowed):
                if type:
                    value = expression(k, type) if k.chance(0.6) else random_constant(k, type)
                    k.line(f"scf.yield {typed([value])}")
                else:
                    statements(k, 1)
    for result in results:
        k.scope.values.append(result)
        keep(k, result)


def either_store(k: Kernel) -> None:
    at, type = subscripts(k), k.element()
    array, value = k.array_for(at, True, type, 0.5), expression(k, type)
    with k.region(f"scf.if {condition(k)[0]}"):
        k.store(k.arithmetic.unary(value), array, at)
        k.next_region("else")
        k.store(value, array, at if k.chance(0.8) else [s + 1 for s in at])


def guarded_division(k: Kernel) -> None:
    """It would trap if it were moved out from under its condition."""
    type = k.random.choice(["i8", "i32", "i64"])
    source = k.compute(k.hidden(k.random.randrange(2))) if k.chance(0.5) else operand(k)
    divisor = k.apply("arith.andi", convert(k, source, type), constant(k, 3, type))
    dividend = expression(k, type) if k.chance(0.5) else constant(k, 100, type)
    is_safe = compare(k, "ne", divisor, constant(k, 0, type))
    with k.region(f"scf.if {is_safe} -> ({type})", type) as (result,):
        quotient = k.apply(f"arith.{k.random.choice(DIVISIONS)}", dividend, divisor)
        k.line(f"scf.yield {typed([quotient])}")
        k.next_region("else")
        k.line(f"scf.yield {typed([dividend])}")
    keep(k, result)


def trips(k: Kernel) -> int:
    fitting = [count for count in TRIPS if count * k.scope.runs <= MAX_RUNS] or [1]
    return k.random.choice(fitting if k.chance(0.4) else fitting[len(fitting) // 2 :])


@contextmanager
def random_loop(k: Kernel, count: int, initial: Sequence[Value] = ()) -> Iterator[Loop]:
    lower, upper = [Linear(k.random.choice([0] * 8 + [1, 2, -3]))], [k.size(count)]
    if k.scope.indices and k.chance(0.3):
        outer = k.random.choice(k.scope.indices)
        outer = irregular(k, outer) if k.chance(0.1) else outer + k.random.choice([0, 0, 1, -2])
        is_short = -count <= outer.least and outer.greatest <= 2 * count
        match k.random.randrange(4):
            case 0:
                lower = [outer] if is_short else [*lower, outer]
            case 1:
                upper = [outer] if is_short else [*upper, outer]
            case 2:
                lower, upper = [*lower, outer - 2], [*upper, outer + k.random.choice([3, 20])]
            case 3:
                upper.append(k.size(count) - outer)
    with k.loop(lower, upper, k.random.choice([1] * 12 + [2, 3, 8]), initial) as loop:
        yield loop


def nest(k: Kernel, count: int | None = None) -> None:
    with random_loop(k, trips(k) if count is None else count):
        if len(k.scope.indices) < 3 and k.chance(0.45):
            nest(k)
        else:
            statements(k, k.random.choice([1, 1, 2, 3]))


def neighbours(k: Kernel) -> None:
    """Nests over the same ranges, of which the later may use what the earlier made."""
    outer = trips(k)
    with k.nested(runs=max(outer, 1)):
        inner = trips(k) if k.chance(0.6) else None
    for _ in range(k.random.choice([2, 2, 3])):
        with k.counting(outer):
            if inner is None:
                statements(k, 1)
            else:
                with k.counting(inner):
                    k.random.choice([assignment, update])(k)


def advance(k: Kernel, carried: Value, levels: int) -> Value:
    """What a loop carries on: a reduction, a counter, or something that no pass can name."""
    if levels and k.chance(0.3):
        with random_loop(k, trips(k), [carried]) as loop:
            loop.yielded = [advance(k, loop.carried[0], levels - 1)]
        return loop.results[0]
    if not is_float(carried.type) and k.chance(0.25):
        keep(k, carried)
        return k.apply("arith.addi", carried, random_constant(k, carried.type))
    term = expression(k, carried.type)
    if k.chance(0.8):
        return k.apply(f"arith.{random_reduction(k, carried.type)}", carried, term)
    return k.arithmetic.binary(*k.random.sample([carried, term], 2))


def carrying(k: Kernel) -> None:
    elements = [k.element() for _ in range(k.random.choice([1, 1, 1, 2, 3]))]
    initial = [expression(k, e) if k.chance(0.3) else random_constant(k, e) for e in elements]
    with random_loop(k, trips(k), initial) as loop:
        if k.chance(0.1):
            k.scope.values += loop.carried
        loop.yielded = [advance(k, carried, 2) for carried in loop.carried]
        if len(set(elements)) == 1 and k.chance(0.1):
            loop.yielded.reverse()
        if k.chance(0.2):
            statements(k, 1)
    for result in loop.results:
        k.scope.values.append(result)
        keep(k, result)


def cursor(k: Kernel) -> None:
    """A subscript that is carried, and not computed."""
    count, step = trips(k), k.random.choice([1, 1, 2, -1])
    start = count if step < 0 else 0
    with k.loop([Linear()], [k.size(count)], 1, [compute(k, k.size(start))]) as loop:
        k.scope.indices[-1] = linear(Variable(loop.carried[0], 0, abs(step) * count))
        statements(k, 1)
        loop.yielded = [k.apply("arith.addi", loop.carried[0], compute(k, k.size(step)))]


def far_loop(k: Kernel) -> None:
    """Its counter may be narrow, and runs up to an end of its type or starts from one."""
    type, count = k.random.choice(["index", "i32", "i16"]), trips(k)
    top = 1 << width(type) - 1
    start = k.random.choice([0, -top, top - 1 - count, -5])
    first, end = (convert(k, k.compute(k.size(n)), type) for n in (start, start + count))
    counter, step = k.fresh(type), constant(k, 1, type)
    suffix = "" if type == "index" else f" : {type}"
    with k.region(f"scf.for {counter} = {first} to {end} step {step}{suffix}"):
        index = convert(k, k.apply("arith.subi", counter, first), "index")
        with k.nested(linear(Variable(index, 0, max(count - 1, 0))), max(count, 1)):
            k.scope.values.append(counter)
            statements(k, k.random.choice([1, 2]))


def parallel(k: Kernel) -> None:
    count = trips(k)
    variable, end = Variable(k.fresh("index"), 0, max(count - 1, 0)), compute(k, k.size(count))
    if k.chance(0.2):
        with k.region(f"scf.forall ({variable.value}) in ({end})"), k.independent(variable):
            statements(k, 1)
        return
    initial = [random_constant(k, k.element()) for _ in range(k.random.choice([0, 1, 1, 2]))]
    step = k.index(k.random.choice([1, 1, 1, 3]))
    head = f"scf.parallel ({variable.value}) = ({k.index(0)}) to ({end}) step ({step})"
    head += f" init ({commas(initial)}) -> ({types(initial)})" if initial else ""
    with k.region(head, *(value.type for value in initial)) as results, k.independent(variable):
        statements(k, k.random.choice([1, 2]))
        if initial:
            reduce(k, [expression(k, value.type) for value in initial])
    for result in results:
        keep(k, result)


def reduce(k: Kernel, terms: Sequence[Value]) -> None:
    with k.region(f"scf.reduce({typed(terms)})"):
        for term in terms:
            if term is not terms[0]:
                k.next_region(",")
            pair = [k.fresh(term.type), k.fresh(term.type)]
            k.line(f"^bb0({declared(pair)}):")
            total = k.apply(f"arith.{random_reduction(k, term.type)}", *pair)
            k.line(f"scf.reduce.return {typed([total])}")


def scratch(k: Kernel) -> None:
    """A buffer that one loop fills and the next reads."""
    count, element, on_heap = min(trips(k), 257), k.element(), k.chance(0.6)
    size = k.size(count)
    type = f"memref<{'?' if size.terms else count}x{element}>"
    name = "alloc" if on_heap else "alloca"
    buffer = k.op(f"memref.{name}({compute(k, size) if size.terms else ''}) : {type}", type)
    with k.counting(size) as i:
        k.line(f"memref.store {expression(k, element)}, {buffer}[{compute(k, i)}] : {type}")
    with k.counting(size) as i:
        at = compute(k, k.random.choice([i, size - 1 - i]))
        k.scope.values.append(k.op(f"memref.load {buffer}[{at}] : {type}", element))
        keep(k, k.scope.values[-1])
    if on_heap:
        k.line(f"memref.dealloc {buffer} : {type}")


def window(k: Kernel, at: Sequence[Linear], shape: Sequence[int], array: Array) -> Value:
    """A subview with the given shape, in the last dimensions of an array."""
    sizes = [1] * (len(array.shape) - len(shape)) + list(shape)
    start = k.address(array, at, shape).removeprefix(array.value.name)
    whole = k.cast("memref.cast", array.value, loose_type(array.element, sizes, False))
    slices, type = f"{start} {sizes} {[1] * len(sizes)}", loose_type(array.element, sizes, True)
    return k.op(f"memref.subview {whole}{slices} : {whole.type} to {type}", type)


def copy(k: Kernel) -> None:
    """Between two small windows. Upstream leaves open what happens if they overlap."""
    at, type = subscripts(k)[-2:] or [Linear()], k.element()
    if k.scope.parallel or k.scope.runs > 2000:
        return assignment(k)
    shape = [k.random.choice([1, 2, 4, 7]) for _ in at]
    source, target = (k.array_for(at, True, type, 0 if k.portable else 0.7) for _ in range(2))
    target.is_exclusive |= k.portable or target is not source
    moved = [s + k.random.randrange(3) for s in at]
    ends = window(k, at, shape, source), window(k, moved, shape, target)
    k.line(f"memref.copy {commas(ends)} : {ends[0].type} to {ends[1].type}")


def call(k: Kernel) -> None:
    """Of a function that loads, computes and perhaps stores."""
    at, type = subscripts(k), k.element()
    array = k.array_for(at, True, type, 0.5)
    positions = k.address(array, at).partition("[")[2].rstrip("]")
    arguments = [array.value, expression(k, type)]
    arguments += [Value(name, "index") for name in positions.split(", ") if name]
    w = Writer(k.random)
    formals = [w.fresh(argument.type) for argument in arguments]
    place = f"{formals[0]}[{commas(formals[2:])}] : {array.value.type}"
    old = w.op(f"memref.load {place}", type)
    new = w.apply(f"arith.{random_reduction(w, type)}", old, formals[1])
    if k.chance(0.5):
        w.line(f"memref.store {new}, {place}")
    w.line(f"return {typed([new])}")
    name = f"@{k.name}_callee{len(k.callees)}"
    k.callees.append(w.function(f"{name}({declared(formals)}) -> {type}"))
    keep(k, k.op(f"func.call {name}({commas(arguments)}) : ({types(arguments)}) -> {type}", type))


Weights = dict[Callable[[Kernel], None], float]
FLAT: Weights = {
    assignment: 10,
    update: 10,
    binding: 2,
    either_store: 1,
    call: 0.7,
    copy: 0.7,
    guarded_division: 1,
}
LOOPS: Weights = {
    nest: 8,
    neighbours: 2,
    carrying: 5,
    cursor: 0.7,
    parallel: 1.5,
    scratch: 0.7,
    far_loop: 1.5,
}


def statements(k: Kernel, count: int) -> None:
    for _ in range(count):
        has_room = k.depth < 5 and len(k.lines) < 120
        choices = dict(FLAT)
        if has_room:
            choices[guarded] = 4
        if has_room and len(k.scope.indices) < 3:
            choices |= LOOPS
        k.random.choices(list(choices), list(choices.values()))[0](k)


def any_nest(k: Kernel) -> None:
    k.random.choices(list(LOOPS), list(LOOPS.values()))[0](k)
