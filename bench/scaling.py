"""Shows how time and memory grow when a program is made ten times as large, along each axis.

    scaling.py [--memrun PATH] [--mode check|auto|jit] [--keep FOLDER] [AXIS...]

Time is CPU time, with that of the compiler and its tools. Fails if either grows past 15 times.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

MOST_GROWTH = 15
FLAGS: dict[str, list[str]] = {"check": ["--check"], "auto": [], "jit": ["--engine=jit"]}


@dataclass(frozen=True)
class Axis:
    generate: Callable[[int], str]
    size: int  # the larger of the two
    compiled_size: int  # the same, where all of it goes through GCC
    status: int


AXES: dict[str, Axis] = {}
Generator = Callable[[int], str]


def axis(size: int, compiled_size: int, status: int = 0) -> Callable[[Generator], Generator]:
    def register(generate: Generator) -> Generator:
        AXES[generate.__name__] = Axis(generate, size, compiled_size, status)
        return generate

    return register


def each(count: int, template: str, separator: str = "\n") -> str:
    """The template for each number below `count`: `$i` is the number, and `$j` the next."""
    pieces = (template.replace("$i", str(i)).replace("$j", str(i + 1)) for i in range(count))
    return separator.join(pieces)


def program(*body: str, before: Iterable[str] = ()) -> str:
    """A main function in which `%x0` is 1 and `%n` is 8, though no compiler can know that."""
    opening = """
memref.global @seed : memref<i64> = dense<1>
func.func @main() {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%c8 = arith.constant 8 : index
%seed = memref.get_global @seed : memref<i64>
%x0 = memref.load %seed[] : memref<i64>
%one = arith.index_cast %x0 : i64 to index
%n = arith.muli %one, %c8 : index
%yes = arith.cmpi eq, %one, %c1 : index
%buffer = memref.alloc(%n) : memref<?xi64>
linalg.fill ins(%x0 : i64) outs(%buffer : memref<?xi64>)"""
    closing = """%last = memref.load %buffer[%c0] : memref<?xi64>
vector.print %last : i64
return
}
"""
    return "\n".join([*before, opening, *body, closing])


def keep(value: str) -> str:
    return f"memref.store {value}, %buffer[%c0] : memref<?xi64>"


def bump(index: str) -> str:
    return f"""%old$i = memref.load %buffer[{index}] : memref<?xi64>
%new$i = arith.addi %old$i, %x0 : i64
memref.store %new$i, %buffer[{index}] : memref<?xi64>"""


def chain(n: int) -> str:
    return each(n, "%t$i = arith.muli %x$i, %x$i : i64\n%x$j = arith.addi %t$i, %x0 : i64")


@axis(50_000, 5000)
def ops(n: int) -> str:
    return program(chain(n), keep(f"%x{n}"))


@axis(20_000, 2000)
def ops_in_a_loop(n: int) -> str:
    store = f"memref.store %x{n}, %buffer[%i] : memref<?xi64>"
    body = each(n, "%t$i = arith.muli %x$i, %y : i64\n%x$j = arith.addi %t$i, %x0 : i64")
    load = "%y = memref.load %buffer[%i] : memref<?xi64>"
    return program("scf.for %i = %c0 to %n step %c1 {", load, body, store, "}")


@axis(20_000, 2000)
def index_chain(n: int) -> str:
    body = each(n, "%t$i = arith.addi %i$i, %one : index\n%i$j = arith.subi %t$i, %c1 : index")
    return program("scf.for %i0 = %c0 to %n step %c1 {", body, each(1, bump(f"%i{n}")), "}")


@axis(10_000, 1000)
def accesses(n: int) -> str:
    place = "%k$i = arith.constant $i : index\n%p$i = arith.remui %k$i, %n : index\n"
    return program(each(n, place + bump("%p$i")))


@axis(5000, 500)
def accesses_in_a_loop(n: int) -> str:
    access = """%k$i = arith.constant $i : index
%p$i = arith.addi %k$i, %i : index
%v$i = memref.load %wide[%p$i] : memref<?xi64>
%w$i = arith.addi %v$i, %x0 : i64
memref.store %w$i, %wide[%p$i] : memref<?xi64>"""
    wide = f"""%more = arith.constant {n} : index
%size = arith.addi %n, %more : index
%wide = memref.alloc(%size) : memref<?xi64>
linalg.fill ins(%x0 : i64) outs(%wide : memref<?xi64>)"""
    result = "%first = memref.load %wide[%c0] : memref<?xi64>"
    loop = "scf.for %i = %c0 to %n step %c1 {"
    return program(wide, loop, each(n, access), "}", result, keep("%first"))


@axis(5000, 300)
def allocations(n: int) -> str:
    step = """%m$j = memref.alloc(%n) : memref<?xi64>
memref.copy %m$i, %m$j : memref<?xi64> to memref<?xi64>
memref.dealloc %m$i : memref<?xi64>"""
    first = """%m0 = memref.alloc(%n) : memref<?xi64>
memref.copy %buffer, %m0 : memref<?xi64> to memref<?xi64>"""
    last = f"memref.copy %m{n}, %buffer : memref<?xi64> to memref<?xi64>"
    return program(first, each(n, step), last)


@axis(10_000, 1000)
def views(n: int) -> str:
    view = "memref<?xi64, strided<[1], offset: ?>>"
    first = f"%v0 = memref.cast %buffer : memref<?xi64> to {view}"
    step = f"""%k$i = arith.constant $j : index
%o$i = arith.remui %k$i, %one : index
%v$j = memref.subview %v$i[%o$i] [%n] [1] : {view} to {view}"""
    return program(first, each(n, step), f"%y = memref.load %v{n}[%c0] : {view}", keep("%y"))


@axis(10_000, 500)
def functions(n: int) -> str:
    callee = """func.func private @f$i(%a: i64) -> i64 {
%k = arith.constant $j : i64
%b = arith.xori %a, %k : i64
return %b : i64
}"""
    calls = each(n, "%x$j = func.call @f$i(%x$i) : (i64) -> i64")
    return program(calls, keep(f"%x{n}"), before=[each(n, callee)])


@axis(10_000, 500)
def call_depth(n: int) -> str:
    link = """func.func private @f$j(%a: i64) -> i64 {
%b = func.call @f$i(%a) : (i64) -> i64
%c = arith.addi %a, %b : i64
return %c : i64
}"""
    bottom = "func.func private @f0(%a: i64) -> i64 { return %a : i64 }"
    call = f"%y = func.call @f{n}(%x0) : (i64) -> i64"
    return program(call, keep("%y"), before=[bottom, each(n, link)])


@axis(20_000, 1000)
def blocks(n: int) -> str:
    block = """^b$i(%a$i: i64):
%k$i = arith.constant $j : i64
%s$i = arith.xori %a$i, %k$i : i64
%q$i = arith.cmpi slt, %s$i, %x0 : i64
cf.cond_br %q$i, ^e$i, ^b$j(%s$i : i64)
^e$i:
memref.store %s$i, %buffer[%c1] : memref<?xi64>
cf.br ^b$j(%k$i : i64)"""
    return program("cf.br ^b0(%x0 : i64)", each(n, block), f"^b{n}(%y: i64):", keep("%y"))


@axis(20_000, 1000)
def early_exits(n: int) -> str:
    block = """^b$i:
%k$i = arith.constant -$j : i64
%q$i = arith.cmpi eq, %k$i, %x0 : i64
cf.cond_br %q$i, ^end(%k$i : i64), ^b$j"""
    last = f"^b{n}:\ncf.br ^end(%x0 : i64)\n^end(%y: i64):"
    return program("cf.br ^b0", each(n, block), last, keep("%y"))


@axis(5000, 200)
def block_loops(n: int) -> str:
    loop = f"""^b$i(%i$i: index):
{bump("%i$i")}
%j$i = arith.addi %i$i, %c1 : index
%q$i = arith.cmpi slt, %j$i, %n : index
cf.cond_br %q$i, ^b$i(%j$i : index), ^b$j(%c0 : index)"""
    return program("cf.br ^b0(%c0 : index)", each(n, loop), f"^b{n}(%end: index):")


@axis(3000, 50)
def loop_nests(n: int) -> str:
    loops = "scf.for %i = %c0 to %n step %c1 {\nscf.for %j = %c0 to %n step %c1 {\n"
    return program(each(n, loops + bump("%j") + "\n}\n}"))


@axis(3000, 50)
def loops_in_a_loop(n: int) -> str:
    inner = "scf.for %j = %c0 to %n step %c1 {\n" + bump("%j") + "\n}"
    return program("scf.for %i = %c0 to %n step %c1 {", each(n, inner), "}")


@axis(250, 250)
def loop_depth(n: int) -> str:
    loops = each(n, "scf.for %i$i = %c0 to %one step %c1 {")
    return program(loops, each(1, bump(f"%i{n - 1}")), "}" * n)


@axis(250, 250)
def branch_depth(n: int) -> str:
    branch = """%k$i = arith.constant -$j : i64
%q$i = arith.cmpi ne, %k$i, %x0 : i64
scf.if %q$i {
"""
    return program(each(n, branch + bump("%c0")), "}" * n)


@axis(10_000, 500)
def operands_and_results(n: int) -> str:
    types, names = each(n, "i64", ", "), each(n, "%a$i", ", ")
    callee = f"func.func private @f({each(n, '%a$i: i64', ', ')}) -> ({types}) {{"
    call = f"%r:{n} = func.call @f({each(n, '%x$j', ', ')}) : ({types}) -> ({types})"
    before = [callee, f"return {names} : {types}", "}"]
    return program(chain(n), call, keep(f"%r#{n - 1}"), before=before)


@axis(10_000, 500)
def carried_values(n: int) -> str:
    types, starts = each(n, "i64", ", "), each(n, "%a$i = %x0", ", ")
    loop = f"%r:{n} = scf.for %i = %c0 to %n step %c1 iter_args({starts}) -> ({types}) {{"
    sums = each(n - 1, "%b$j = arith.addi %a$i, %a$j : i64")
    first = f"%b0 = arith.addi %a{n - 1}, %x0 : i64"
    end = f"scf.yield {each(n, '%b$i', ', ')} : {types}\n}}"
    return program(loop, first, sums, end, keep("%r#0"))


@axis(10_000, 1000)
def global_buffers(n: int) -> str:
    use = """%g$i = memref.get_global @g$i : memref<2xi64>
%v$i = memref.load %g$i[%one] : memref<2xi64>
%x$j = arith.addi %x$i, %v$i : i64"""
    definitions = each(n, 'memref.global "private" @g$i : memref<2xi64> = dense<[$i, $j]>')
    return program(each(n, use), keep(f"%x{n}"), before=[definitions])


@axis(1_000_000, 1_000_000)
def constant_data(n: int) -> str:
    kind = f"memref<{n}xf32>"
    table = f"memref.global constant @table : {kind} = dense<[{each(n, '$i.5', ', ')}]>"
    use = f"""%table = memref.get_global @table : {kind}
%v = memref.load %table[%one] : {kind}
vector.print %v : f32"""
    return program(use, before=[table])


@axis(65_530, 10_000)
def vector_lanes(n: int) -> str:
    kind = f"vector<{n}xi64>"
    return program(
        f"%steps = arith.constant dense<[{each(n, '$i', ', ')}]> : {kind}",
        f"%ones = vector.broadcast %x0 : i64 to {kind}",
        f"%sums = arith.addi %steps, %ones : {kind}",
        f"%y = vector.reduction <add>, %sums : {kind} into i64",
        keep("%y"),
    )


@axis(20_000, 1000)
def switch_cases(n: int) -> str:
    case = "case $i {\n%k = arith.constant $j : i64\nscf.yield %k : i64\n}"
    default = "default {\nscf.yield %x0 : i64\n}"
    return program("%y = scf.index_switch %n -> i64", each(n, case), default, keep("%y"))


@axis(20_000, 1000)
def switch_blocks(n: int) -> str:
    switch = f"cf.switch %x0 : i64, [default: ^end(%x0 : i64), {each(n, '$i: ^b$i', ', ')}]"
    case = "^b$i:\n%k$i = arith.constant $j : i64\ncf.br ^end(%k$i : i64)"
    return program(switch, each(n, case), "^end(%y: i64):", keep("%y"))


@axis(32, 32)
def memref_rank(n: int) -> str:
    kind, sizes = f"memref<{'?x' * n}i64>", each(n, "%one", ", ")
    return program(
        f"%a = memref.alloc({sizes}) : {kind}\n%b = memref.alloc({sizes}) : {kind}",
        f"linalg.fill ins(%x0 : i64) outs(%a : {kind})",
        f"linalg.add ins(%a, %a : {kind}, {kind}) outs(%b : {kind})",
        f"%y = memref.load %b[{each(n, '%c0', ', ')}] : {kind}",
        keep("%y"),
    )


@axis(30_000, 0, status=1)
def error_far_in(n: int) -> str:
    return program(chain(n), "%bad = arith.addi %x0, %n : i64")


@axis(20_000, 0, status=3)
def fault_on_one_line(n: int) -> str:
    return program(chain(n), keep(f"%x{n}"), each(1, bump("%n"))).replace("\n", " ")


@axis(10_000, 0, status=3)
def fault_deep_in_calls(n: int) -> str:
    zero = "%z = arith.subi %a, %a : i64 %q = arith.divsi %a, %z : i64 return %q : i64 }"
    return call_depth(n).replace("return %a : i64 }", zero)


def measure(command: list[str], status: int) -> tuple[float, float]:
    """The seconds and the megabytes that a command takes."""
    # A child starts with its parent's peak memory, so a small program stands between them.
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as errors:
        child = subprocess.Popen(
            ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command],
            stdout=subprocess.DEVNULL,
            stderr=errors,
            env={**os.environ, "MEMRUN_CACHE": "off"},
        )
        _, ended, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(ended)
        if child.returncode != status:
            errors.seek(0)
            raise RuntimeError(f"exit status {child.returncode}: {errors.read(300)}")
        return usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024


def compare(memrun: str, folder: Path, name: str, mode: str) -> bool:
    chosen = AXES[name]
    size = chosen.compiled_size if mode == "jit" else chosen.size
    if not size:
        return True
    status = 0 if mode == "check" and chosen.status != 1 else chosen.status
    costs = []
    for n in (size // 10, size):
        path = folder / f"{name}_{n}.mlir"
        path.write_text(chosen.generate(n))
        try:
            costs.append(measure([memrun, str(path), *FLAGS[mode]], status))
        except RuntimeError as failure:
            print(f"{name:22}{mode:6}{n:>9}  {failure}", flush=True)
            return False
    (short, small), (long, large) = costs
    is_linear = max(long / short, large / small) <= MOST_GROWTH
    print(
        f"{name:22}{mode:6}{size:>9}{long:9.3f} s{long / short:6.1f}x"
        f"{large:8.0f} MB{large / small:6.1f}x{'' if is_linear else '  too steep'}",
        flush=True,
    )
    return is_linear


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("axes", nargs="*", metavar="AXIS", help=", ".join(AXES))
    parser.add_argument("--memrun", default="build/memrun")
    parser.add_argument("--mode", action="append", choices=FLAGS)
    parser.add_argument("--keep", type=Path, help="a folder to leave the programs in")
    options = parser.parse_args()
    for name in set(options.axes) - set(AXES):
        parser.error(f"there is no axis '{name}'")
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        results = [
            compare(options.memrun, folder, name, mode)
            for mode in options.mode or FLAGS
            for name in options.axes or AXES
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
