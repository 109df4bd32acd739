"""Nests of the forms that passes look for, and near misses which they have to leave alone."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import prod

from .indices import Linear, Variable, linear
from .kernel import Kernel
from .nests import assignment, guarded, update
from .scalars import (
    compare,
    constant,
    convert,
    is_float,
    plain,
    random_comparison,
    random_constant,
    random_element,
    random_reduction,
    select,
)
from .text import Value

MAX_TERMS = 250_000


@contextmanager
def band(k: Kernel, counts: Sequence[int], shuffled: bool = False) -> Iterator[list[Linear]]:
    """A perfect nest. The indices are in the order of `counts`, whatever that of the loops."""
    order = k.random.sample(range(len(counts)), len(counts)) if shuffled else range(len(counts))
    with ExitStack() as loops:
        indices = {d: loops.enter_context(k.counting(counts[d])) for d in order}
        yield [indices[d] for d in range(len(counts))]


def read(k: Kernel, at: Sequence[Linear], element: str, reuse: float = 0.1) -> Value:
    return k.load(k.array_for(at, False, element, reuse), at)


def disturb(k: Kernel) -> None:
    """Now and then, a statement that does not belong."""
    if k.chance(0.06):
        k.random.choice([assignment, update, guarded])(k)


def perhaps_reversed(k: Kernel, at: Sequence[Linear]) -> list[Linear]:
    return list(reversed(at) if k.chance(0.3) else at)


def accumulate(
    k: Kernel,
    at: Sequence[Linear],
    counts: Sequence[int],
    term: Callable[[list[Linear]], Value],
    type: str,
) -> None:
    """Sums terms into one element: through memory, or in carried values."""
    output = k.array_for(at, True, type, 0.1)
    name = f"arith.{random_reduction(k, type)}"

    def carry(sums: list[Value], indices: list[Linear]) -> list[Value]:
        if len(indices) == len(counts):
            disturb(k)
            return [k.apply(name, total, term(indices)) for total in sums]
        upper = k.size(counts[len(indices)])
        with k.loop([Linear(int(k.chance(0.1)))], [upper], 1, sums) as loop:
            loop.yielded = carry(loop.carried, [*indices, loop.index])
        return loop.results

    if k.chance(0.5):
        starts = [k.load(output, at) if k.chance(0.5) else random_constant(k, type)]
        sums = carry(starts * k.random.choice([1, 1, 1, 2]), [])
        others = [read(k, at[-1:], type), starts[0]][: k.random.choice([0, 0, 1, 2])]
        k.store(k.arithmetic.combine(sums + others, type), output, at)
        return
    if k.chance(0.5):
        k.store(k.arithmetic.combine([k.load(output, at)][: k.chance(0.5)], type), output, at)
    with band(k, counts) as indices:
        k.store(k.apply(name, k.load(output, at), term(indices)), output, at)
        disturb(k)
    if k.chance(0.3):
        k.store(k.arithmetic.unary(k.load(output, at)), output, at)


def contraction(k: Kernel) -> None:
    """A matrix product or a convolution, perhaps batched, triangular, converted or computed."""
    random, type, is_triangular = k.random, k.usual_element, k.chance(0.35)
    while True:
        groups = [random.choice([2, 3, 5]) for _ in range(random.choice([0, 0, 0, 1, 2]))]
        rows = random.choice([4, 7, 12, 13, 18, 25, 50, 101, 200])
        columns = random.choice([4, 5, 8, 15, 16, 17, 33, 48, 70, 131, 530, 1100])
        columns = rows + random.choice([0, 0, -3, 9]) if is_triangular else columns
        terms = random.choice([[8], [9], [21], [64], [150], [3, 3], [2, 3, 5], [0], [1]])
        if prod([*groups, rows, columns, *terms]) <= MAX_TERMS:
            break

    def factor(at: list[Linear]) -> Value:
        value = read(k, at, random_element(k) if k.chance(0.15) else type)
        if k.chance(0.3):
            others = [read(k, random.sample(at, 1), type)][: k.chance(0.5)]
            return k.arithmetic.combine([value, *others], type)
        return convert(k, value, type)

    def product(outer: list[Linear], i: Linear, j: Linear, ks: list[Linear]) -> Value:
        window = [i * random.choice([1, 2]) + ks[0], *ks[1:]] if len(ks) > 1 else [i, *ks]
        lhs = factor([g for g in outer if k.chance(0.8)] + perhaps_reversed(k, window))
        rhs = factor([g for g in outer if k.chance(0.4)] + perhaps_reversed(k, [*ks, j]))
        return plain(k, "mul", lhs, rhs) if k.chance(0.7) else k.arithmetic.binary(lhs, rhs)

    if not is_triangular and k.chance(0.35):
        with band(k, [rows, columns, *terms, *groups], shuffled=True) as (i, j, *rest):
            outer, ks = rest[len(terms) :], rest[: len(terms)]
            at = [*outer, *perhaps_reversed(k, [i, j])]
            output = k.array_for(at, True, type, 0.1)
            k.store(plain(k, "add", k.load(output, at), product(outer, i, j, ks)), output, at)
        return
    with (
        band(k, groups) as outer,
        k.loop([Linear(random.choice([0, 0, 2]))], [k.size(rows)]) as row,
    ):
        i, lower, upper = row.index, Linear(random.choice([0, 0, 0, 3])), k.size(columns)
        if is_triangular:
            edge = i + random.choice([0, 1, 1, -4, 6])
            lower, upper = random.choice([(edge, upper), (lower, edge)])
        with k.loop([lower], [upper]) as column:
            j = column.index
            at = [*outer, *perhaps_reversed(k, [i, j])]
            accumulate(k, at, terms, lambda ks: product(outer, i, j, ks), type)
            disturb(k)


def line_sums(k: Kernel) -> None:
    """Of the rows or the columns of a matrix, which may be too large for the caches."""
    type = k.usual_element
    outputs, terms = k.random.choice(
        [
            (37, [50]),
            (64, [16]),
            (19, [131]),
            (301, [300]),
            (1030, [9, 9]),
            (4200, [34]),
            (9, [3, 17]),
        ]
    )
    by_column = k.chance(0.6)

    def term(indices: list[Linear]) -> Value:
        at = [*indices, j] if by_column else [j, *indices]
        others = [read(k, k.random.choice([indices, [j]]), type)][: k.chance(0.5)]
        return k.arithmetic.combine([read(k, at, k.element()), *others], type)

    with k.loop([Linear(k.random.choice([0, 0, 5]))], [k.size(outputs)]) as loop:
        j = loop.index
        accumulate(k, [j], terms, term, type)


def transposition(k: Kernel) -> None:
    """Perhaps repeated, with other accesses to the same arrays in between."""
    type = k.usual_element
    counts = k.random.choice([[64, 64], [67, 130], [9, 530], [140, 141], [5, 30, 33], [20, 12]])
    source, target = (k.new_array(type, len(counts)) for _ in range(2))

    def meddle() -> None:
        corner = [Linear(k.random.randrange(3)) for _ in counts]
        value = k.load(k.random.choice([source, target]), corner)
        if k.chance(0.5):
            k.store(k.arithmetic.unary(value), k.random.choice([source, target]), corner)
        k.store(value, k.new_array(type, len(k.scope.indices)), k.scope.indices)

    with band(k, [3][: k.chance(0.5)]):
        if k.chance(0.5):
            meddle()
        with band(k, counts, shuffled=True) as indices:
            value = k.load(source, [*indices[1:], indices[0]])
            if k.chance(0.4):
                value = k.arithmetic.binary(value, k.load(target, indices))
            k.store(value, target, indices)
        if k.chance(0.3):
            meddle()


def pivoting(k: Kernel) -> None:
    """Updates a matrix from its own row and column, as in shortest paths and factorisations."""
    count, type = k.random.choice([16, 17, 24, 35, 41]), k.usual_element
    matrix, size = k.new_array(type, 2), k.size(count)
    with k.counting(size) as first:
        lower = k.random.choice([Linear(), Linear(), first, first + 1])
        with k.loop([lower], [size]) as middle:
            second = middle.index
            upper = k.random.choice([size, size, first, second])
            with k.loop([k.random.choice([Linear(), lower])], [upper]) as inner:
                p, i, j = first, second, inner.index
                if k.chance(0.5):
                    p, i, j = k.random.sample([p, i, j], 3)
                pair = k.load(matrix, [i, p]), k.load(matrix, perhaps_reversed(k, [p, j]))
                through = plain(k, k.random.choice(["add", "mul"]), *pair)
                name = f"arith.{random_reduction(k, type)}"
                k.store(k.apply(name, k.load(matrix, [i, j]), through), matrix, [i, j])
            disturb(k)


def stencil(k: Kernel) -> None:
    """Sweeps in place or between two grids, in any order of the loops."""
    type = k.usual_element
    counts = k.random.choice([[1000], [37], [33, 70], [100, 101], [9, 12, 35], [40, 3]])
    grids = [k.new_array(type, len(counts)) for _ in range(k.random.choice([1, 2, 2]))]
    with band(k, [3][: k.chance(0.5)]):
        for sweep in range(k.random.choice([1, 2])):
            with band(k, counts, shuffled=k.chance(0.4)) as indices:
                reach = [1, 1, 1, 0, 2] if k.chance(0.7) else [1]
                points = [
                    k.load(k.random.choice(grids), [i + k.random.choice(reach) for i in indices])
                    for _ in range(k.random.choice([1, 2, 3, 5]))
                ]
                value = k.arithmetic.combine(points, type)
                k.store(value, grids[sweep % len(grids)], [i + 1 for i in indices])
                disturb(k)


def substitution(k: Kernel) -> None:
    """A triangular solve, in which each output may need all the earlier ones."""
    type, near = k.usual_element, [0, 0, 0, 0, 1, -1]
    solution = k.new_array(type, 1)
    with band(k, [5][: k.chance(0.3)]), k.counting(k.random.choice([48, 50, 77, 130])) as i:
        at = [i + 1]
        start = (
            read(k, at, type)
            if k.chance(0.5)
            else k.load(solution, [i + 1 + k.random.choice(near)])
        )
        lower = Linear(k.random.choice([0, 0, 0, 20]))
        with k.loop([lower], [i + k.random.choice(near)], 1, [start]) as terms:
            j = terms.index
            known = k.load(solution, [j + 1 + k.random.choice(near)])
            term = plain(k, "mul", read(k, perhaps_reversed(k, [i, j]), type), known)
            terms.yielded = [plain(k, "sub", terms.carried[0], term)]
        k.store(k.arithmetic.combine([*terms.results, read(k, [i], type)], type), solution, at)
        disturb(k)


def recurrence(k: Kernel) -> None:
    """Each row follows from those above it, in the same column or nearly."""
    type, (rows, columns) = k.usual_element, k.random.choice([(9, 70), (20, 333), (40, 97)])
    matrix = k.new_array(type, 2)
    with band(k, [rows, columns]) as (i, j):
        column = j + k.random.choice([1, 1, 1, 1, 0, 2])
        if k.chance(0.5):
            value = k.arithmetic.binary(k.load(matrix, [i, column]), read(k, [i, j], type))
            k.store(value, matrix, [i + 1, j + 1])
            return
        with k.counting(i + 1) as above:
            term = plain(k, "mul", k.load(matrix, [above, column]), read(k, [i, above], type))
            k.store(plain(k, "add", k.load(matrix, [i + 1, j + 1]), term), matrix, [i + 1, j + 1])


def pipeline(k: Kernel) -> None:
    """Passes over one matrix, by element and by row, as in a softmax."""
    type, counts = k.usual_element, k.random.choice([[37, 40], [16, 3], [100, 67], [50, 5]])
    matrix = k.new_array(type, 2)
    for _ in range(k.random.choice([1, 2, 3])):
        with k.counting(counts[0]) as i:
            if k.chance(0.4):
                accumulate(k, [i], counts[1:], lambda js: k.load(matrix, [i, *js]), type)
                continue
            with k.counting(counts[1]) as j:
                at = k.random.choice([[i, j], [i, j], [i], [j], [i + 1, j]])
                inputs = [k.load(matrix, [i, j]), read(k, at, type, 0.7)]
                inputs += [k.compute(k.random.choice([j, i * counts[1] + j]))][: k.chance(0.2)]
                k.store(k.arithmetic.combine(inputs, type), matrix, [i, j])


def factorisation(k: Kernel) -> None:
    """Each row is solved against the rows above it, as by Cholesky or by Doolittle."""
    type, size, near = k.usual_element, k.size(k.random.choice([96, 101])), [0] * 7 + [1]
    matrix = k.new_array(type, 2)
    with k.counting(size) as i:
        with k.counting(i + k.random.choice(near)) as j:
            with k.counting(j + k.random.choice(near)) as p:
                above = k.load(matrix, perhaps_reversed(k, [j + k.random.choice(near), p]))
                term = plain(k, "mul", k.load(matrix, [i, p]), above)
                term = (
                    term if not is_float(type) else plain(k, "mul", term, constant(k, 0.01, type))
                )
                k.store(plain(k, "sub", k.load(matrix, [i, j]), term), matrix, [i, j])
            disturb(k)
        k.store(k.arithmetic.unary(k.load(matrix, [i, i])), matrix, [i, i])


def small_number(k: Kernel, data: Value, greatest: int) -> Linear:
    """Known to be in bounds from its mask alone, so that no check stays to keep a loop in order."""
    value = k.apply("arith.andi", convert(k, data, "index"), k.index(greatest))
    return linear(Variable(value, 0, greatest))


def histogram(k: Kernel) -> None:
    type, k.dynamism = k.random.choice(["i8", "i32", "i64", "f32"]), 0
    table, name = k.new_array(type, 1), f"arith.{random_reduction(k, type)}"
    with band(k, k.random.choice([[66_000], [260, 257]])) as at:
        for _ in range(k.random.choice([1, 1, 2])):
            entry = [small_number(k, read(k, at, "i16", 0.5), 63) + k.random.choice([0, 0, 5])]
            old = k.load(table, entry)
            k.store(k.apply(name, old, k.arithmetic.combine([], type)), table, entry)
            if k.chance(0.15):
                k.store(old, k.array_for(at, True, type, 0), at)
        disturb(k)


def steering(k: Kernel) -> None:
    """A bound, a condition or an offset is read from one place, which the loop itself changes."""
    type, k.dynamism = k.usual_element, 0
    state, line = k.new_array("i32", 1), k.new_array(type, 1)
    with k.counting(k.random.choice([24, 67])) as i:
        old = k.load(state, [Linear()])
        place = k.random.choice([Linear(), small_number(k, k.compute(i), 1)])
        k.store(plain(k, "add", old, read(k, [i], "i32")), state, [place])
        number = small_number(k, old, 31)
        if k.chance(0.3):
            at = i + number
            k.store(plain(k, "add", k.load(line, [at]), read(k, [i], type)), line, [at + 1])
            return
        is_bound = k.chance(0.5)
        holds = compare(k, "slt", k.compute(number), k.index(32 if is_bound else 16))
        with k.region(f"scf.if {holds}"):
            start = random_constant(k, type)
            with k.loop([Linear()], [number if is_bound else Linear(30)], 1, [start]) as terms:
                terms.yielded = [plain(k, "add", terms.carried[0], read(k, [terms.index], type))]
            k.store(terms.results[0], line, [i])


def interleaving(k: Kernel) -> None:
    """Writes the fields of each record, or all but one, and may read them as it goes."""
    type, fields = k.usual_element, k.random.choice([2, 2, 3, 4])
    records = k.new_array(type, 1)
    with k.counting(k.random.choice([8, 37, 500])) as i:
        for field in k.random.sample(range(fields), fields - k.chance(0.15)):
            inputs = [read(k, [i], type, 0)]
            if k.chance(0.25):
                inputs.append(k.load(records, [i * fields + k.random.randrange(fields + 1)]))
            k.store(k.arithmetic.combine(inputs, type), records, [i * fields + field])
            disturb(k)


def reassociation(k: Kernel) -> None:
    """A sum that may be reordered and fused. Its terms are whole, so every order is exact."""
    type, flags = k.random.choice(["f32", "f64"]), "fastmath<reassoc,contract>"
    rows, terms = k.random.choice([(1, 15_001), (7, 33), (40, 300)])
    with k.counting(rows) as i:
        with k.loop([Linear()], [k.size(terms)], 1, [constant(k, 1, type)]) as loop:
            lhs, rhs = (
                convert(k, k.compute(small_number(k, read(k, at, "i8"), 31)), type)
                for at in ([i, loop.index], [loop.index])
            )
            product = k.op(f"arith.mulf {lhs}, {rhs} {flags} : {type}", type)
            name = k.random.choice(["addf", "subf"])
            loop.yielded = [
                k.op(f"arith.{name} {loop.carried[0]}, {product} {flags} : {type}", type)
            ]
        k.store(loop.results[0], k.new_array(type, 1), [i])


def filtering(k: Kernel) -> None:
    """Conditions on the data, one inside another, around accesses that walk in step."""
    type, count = k.usual_element, k.random.choice([19, 64, 203])

    def branch(levels: int) -> None:
        at = [k.random.choice([i, i, i, i, k.size(count) - i])]
        value = k.arithmetic.combine([read(k, at, type, 0.5), read(k, [], type)], type)
        if not levels or k.chance(0.5):
            k.store(value, k.array_for([i], True, type, 0.5), [i])
        if levels:
            with k.region(f"scf.if {random_comparison(k, value, read(k, at, type))}"):
                branch(levels - 1)
                if k.chance(0.4):
                    k.next_region("else")
                    branch(levels - 1)

    with k.counting(count) as i:
        branch(k.random.choice([1, 2]))


def pixels(k: Kernel) -> None:
    """Bytes are extended, computed with in a range that may or may not fit 16 bits, and cut."""
    type = k.random.choice(["i32", "i32", "i64"])
    names = "addi subi muli andi ori xori minsi maxsi minui maxui".split()
    with k.counting(k.random.choice([64, 100, 1001])) as i:
        value = convert(k, read(k, [i], "i8"), type)
        for _ in range(k.random.randint(1, 5)):
            other = convert(k, read(k, [i], "i8", 0.5), type)
            if k.chance(0.5):
                other = constant(k, k.random.choice([1, 77, 128, 257, -3, 32767, 65535]), type)
            if k.chance(0.3):
                name = k.random.choice(["shli", "shrsi", "shrui", "divui"])
                value = k.apply(f"arith.{name}", value, constant(k, k.random.randint(1, 17), type))
            elif k.chance(0.2):
                value = select(k, random_comparison(k, value, other), other, value)
            else:
                value = k.apply(f"arith.{k.random.choice(names)}", value, other)
        result = k.random.choice(["i8", "i8", "i16"])
        high = k.apply("arith.shrsi", value, constant(k, k.random.choice([0, 8, 12]), type))
        k.store(convert(k, high, result), k.new_array(result, 1), [i])


IDIOMS = [contraction] * 5 + [line_sums, stencil, pipeline, transposition, recurrence] * 2
IDIOMS += [filtering, pixels]
IDIOMS += [pivoting, substitution, interleaving, reassociation, factorisation, histogram, steering]


def any_idiom(k: Kernel) -> None:
    k.random.choice(IDIOMS)(k)
