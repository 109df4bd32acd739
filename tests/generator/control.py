"""Control flow that is not a counted loop, and scalar ops that nests leave out."""

from collections.abc import Callable

from .indices import Linear, Variable, linear
from .kernel import Kernel
from .nests import condition, expression, keep, statements
from .scalars import compare, constant, convert
from .text import Value, commas, declared, typed, types

INDEX_OPS = "add sub mul and or xor maxs maxu mins minu".split()
INDEX_DIVISIONS = "divs divu rems remu ceildivu floordivs".split()
ATOMICS = {"f32": ["addf", "assign"], "i32": ["addi", "maxs", "minu", "ori"]}


def while_loop(k: Kernel, is_pure: bool = False) -> None:
    """Counts up or down to a bound, and may end sooner if the data says so."""
    rounds, step = k.random.choice([0, 1, 5, 40]), k.random.choice([1, 1, 1, 3, -1, -2])
    counter = k.random.choice(["index", "i32"])
    first, bound = (
        convert(k, k.compute(k.size(end)), counter)
        for end in ([0, rounds] if step > 0 else [rounds, 0])
    )
    start, term = [first, expression(k, k.element())], expression(k, k.element())
    before, after = ([k.fresh(value.type) for value in start] for _ in range(2))
    pairs = commas([f"{inner} = {outer}" for inner, outer in zip(before, start)])
    head = f"scf.while ({pairs}) : ({types(start)}) -> ({types(start)})"
    with k.region(head, *(value.type for value in start)) as results:
        sides = [before[0], bound] if step > 0 else [bound, before[0]]
        strictness = k.random.choice("te")
        more = (
            compare(k, f"sl{strictness}", *sides)
            if k.chance(0.5)
            else compare(k, f"sg{strictness}", *sides[::-1])
        )
        if k.chance(0.8 if is_pure else 0.4):
            unlike = compare(k, "ugt", convert(k, before[1], "i8"), constant(k, 40, "i8"))
            more = k.apply("arith.andi", more, unlike)
        k.line(f"scf.condition({more}) {typed(before)}")
        k.next_region("do")
        k.line(f"^bb0({declared(after)}):")
        with k.nested(linear(Variable(convert(k, after[0], "index"), 0, rounds)), rounds + 1):
            if not is_pure:
                statements(k, 1)
            carried = k.arithmetic.combine([after[1], term], after[1].type)
            counted = k.apply("arith.addi", after[0], constant(k, step, counter))
            k.line(f"scf.yield {typed([counted, carried])}")
    for result in results:
        keep(k, result)


def uneven_loops(k: Kernel) -> None:
    """A while loop for each element, which may run for several side by side."""
    with k.counting(k.random.choice([16, 37, 200])):
        while_loop(k, is_pure=True)


def loop_of_blocks(k: Kernel, levels: int = 2) -> None:
    """A loop as a C compiler leaves it, with its test at the top or at the bottom."""
    count, type, label = k.random.choice([1, 6, 19]), k.element(), f"^loop{k.count}"
    tests_first, bound = k.chance(0.5), k.compute(k.size(count))
    k.line(f"cf.br {label}({typed([k.index(0), expression(k, type)])})")
    index, total = k.fresh("index"), k.fresh(type)
    k.line(f"{label}({declared([index, total])}):")
    if tests_first:
        k.line(f"cf.cond_br {compare(k, 'slt', index, bound)}, {label}_body, {label}_end")
        k.line(f"{label}_body:")
    with k.nested(linear(Variable(index, 0, count - 1)), count):
        if levels > 1 and k.chance(0.5):
            loop_of_blocks(k, levels - 1)
        if k.chance(0.5):
            k.line(f"cf.cond_br {condition(k)[0]}, {label}_arm, {label}_join")
            k.line(f"{label}_arm:")
            keep(k, expression(k, k.element()))
            k.line(f"cf.br {label}_{'end' if k.chance(0.2) else 'join'}")
            k.line(f"{label}_join:")
        later = [
            k.apply("arith.addi", index, k.index(1)),
            k.arithmetic.binary(total, expression(k, type)),
        ]
    again = f"{label}({typed(later)})"
    if tests_first:
        k.line(f"cf.br {again}")
    else:
        k.line(f"cf.cond_br {compare(k, 'slt', later[0], bound)}, {again}, {label}_end")
    k.line(f"{label}_end:")
    keep(k, total)


def reducible_graph(k: Kernel) -> None:
    with k.region("scf.execute_region"):
        loop_of_blocks(k)
        k.line("scf.yield")


def graph(k: Kernel) -> None:
    """Blocks that branch anywhere, for as long as some fuel lasts."""
    type, count, fuel = k.element(), k.random.randint(1, 5), k.random.choice([3, 30])

    def jump(target: int, values: list[Value]) -> str:
        return f"^block{target}({typed(values)})"

    with k.region(f"scf.execute_region -> {type}", type) as (result,):
        k.line(f"cf.br {jump(0, [k.index(0), expression(k, type)])}")
        for block in range(count):
            spent, value = arguments = [k.fresh("index"), k.fresh(type)]
            k.line(f"^block{block}({declared(arguments)}):")
            has_fuel = compare(k, "slt", spent, k.index(fuel))
            k.line(f"cf.cond_br {has_fuel}, ^body{block}, ^end({typed([value])})")
            k.line(f"^body{block}:")
            with k.nested(linear(Variable(spent, 0, fuel - 1)), fuel):
                later = [
                    k.apply("arith.addi", spent, k.index(1)),
                    k.arithmetic.binary(value, expression(k, type)),
                ]
                first, second, third = k.random.choices(range(count), k=3)
                if k.chance(0.3):
                    key = k.apply("arith.andi", convert(k, later[1], "i32"), constant(k, 3, "i32"))
                    cases = f"default: {jump(first, later)}, 0: {jump(second, later)}"
                    cases += f", 2: {jump(third, [later[0], value])}"
                    k.line(f"cf.switch {key} : i32, [{cases}]")
                    continue
                k.line(f"cf.cond_br {condition(k)[0]}, ^then{block}, ^else{block}")
                for arm, target in (("then", first), ("else", k.random.choice([first, second]))):
                    k.line(f"^{arm}{block}:")
                    passed = k.arithmetic.unary(k.random.choice([value, later[1]]))
                    k.line(f"cf.br {jump(target, [later[0], passed])}")
        last = k.fresh(type)
        k.line(f"^end({declared([last])}):")
        k.line(f"scf.yield {typed([last])}")
    keep(k, result)


def switch(k: Kernel) -> None:
    type, key = k.element(), k.apply("arith.remui", expression(k, "index"), k.index(5))
    with k.region(f"scf.index_switch {key} -> {type} case 3", type) as (result,):
        for next_case in ("case 0", "default", None):
            with k.nested():
                statements(k, k.random.randrange(2))
                k.line(f"scf.yield {typed([expression(k, type)])}")
            if next_case:
                k.next_region(next_case)
    keep(k, result)


def index_arithmetic(k: Kernel) -> None:
    lhs, rhs = expression(k, "index"), expression(k, "index")
    name = k.random.choice(INDEX_OPS + INDEX_DIVISIONS)
    rhs = k.arithmetic.divisor(rhs) if name in INDEX_DIVISIONS else rhs
    keep(k, k.op(f"index.{name} {lhs}, {rhs}", "index"))


def affine_arithmetic(k: Kernel) -> None:
    if not k.is_affine:
        return index_arithmetic(k)
    text = "d0 * 3 - 17"
    for name in k.random.choices(["floordiv", "ceildiv", "mod"], k=2):
        text = f"({text}) {name} {k.random.randint(1, 9)} - d0"
    name = k.random.choice(["min", "max"])
    map = f"affine_map<(d0) -> ({text}, d0 * {k.random.choice([9, -9])})>"
    keep(k, k.op(f"affine.{name} {map}({k.compute(k.scope.indices[0])})", "index"))


def wide_arithmetic(k: Kernel) -> None:
    type = k.random.choice(["i8", "i16", "i32", "i64"])
    name = k.random.choice(["mulsi_extended", "mului_extended", "addui_extended"])
    operands = [expression(k, type), expression(k, type)]
    results = [k.fresh(type), k.fresh("i1" if name.startswith("add") else type)]
    spelled = types(results) if name.startswith("add") else type
    k.line(f"{commas(results)} = arith.{name} {commas(operands)} : {spelled}")
    for result in results:
        keep(k, result)


def complex_arithmetic(k: Kernel) -> None:
    part = k.random.choice(["f32", "f64"])
    type = f"complex<{part}>"
    lhs, rhs = (
        k.op(f"complex.create {expression(k, part)}, {expression(k, part)} : {type}", type)
        for _ in range(2)
    )
    result = k.op(f"complex.{k.random.choice(['add', 'sub', 'mul'])} {lhs}, {rhs} : {type}", type)
    keep(k, k.op(f"complex.{k.random.choice(['re', 'im'])} {result} : {type}", part))


def atomic(k: Kernel) -> None:
    type, at = k.random.choice(list(ATOMICS)), [Linear(k.random.randrange(2))]
    array, value = k.array_for(at, True, type, 0.5), expression(k, type)
    operands = f"{value}, {k.address(array, at)} : ({type}, {array.value.type}) -> {type}"
    keep(k, k.op(f"memref.atomic_rmw {k.random.choice(ATOMICS[type])} {operands}", type))


def any_control(k: Kernel) -> None:
    if k.chance(0.25):
        return uneven_loops(k)
    choices: list[Callable[[Kernel], None]] = [while_loop, reducible_graph, graph]
    choices += [*choices, switch]
    choices += [index_arithmetic, affine_arithmetic, wide_arithmetic, complex_arithmetic, atomic]
    with k.counting(k.random.choice([1, 7, 33])):
        for choice in k.random.choices(choices, k=k.random.choice([1, 2])):
            choice(k)
