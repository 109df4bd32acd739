"""Random arithmetic on scalars and on vectors of them, with no poison and no NaN's bits on show."""

from collections.abc import Sequence

from .text import Value, Writer

FLOATS = ["f16", "bf16", "f32", "f64"]
ELEMENTS = ["f32"] * 8 + ["f64", "i32"] * 4 + ["i8", "i16", "i64"] * 2
RARE_ELEMENTS = ["f16", "bf16", "i1", "index", "i128", "i24"]

INTEGER_REDUCTIONS = ["addi", "addi", "xori", "muli", "andi", "ori"]
INTEGER_REDUCTIONS += ["minsi", "maxsi", "minui", "maxui"]
FLOAT_REDUCTIONS = ["addf", "addf", "addf", "mulf", "maximumf", "minimumf"]
INTEGER_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_PREDICATES = "oeq one olt ole ogt oge ueq une ult ule ugt uge ord uno".split()
DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi".split()
EXACT_FUNCTIONS = "absf sqrt floor ceil trunc round roundeven".split()
# Upstream may round these differently; memrun's engines may not.
INEXACT_FUNCTIONS = "exp tanh log sin cos erf rsqrt exp2 log1p cbrt atan".split()


def element(type: str) -> str:
    return type.removesuffix(">").rpartition("x")[2] if type.startswith("vector") else type


def like(type: str, new_element: str) -> str:
    """The same shape with another element."""
    return f"{type.rpartition('x')[0]}x{new_element}>" if type.startswith("vector") else new_element


def is_float(type: str) -> bool:
    return element(type) in FLOATS


def width(type: str) -> int:
    return 64 if type == "index" else int(element(type).lstrip("ibf"))


def random_element(w: Writer) -> str:
    return w.random.choice(RARE_ELEMENTS if w.chance(0.08) else ELEMENTS)


def constant(w: Writer, number: float, type: str) -> Value:
    if is_float(type):
        literal = f"{number:.6e}"
    elif width(type) == 1:
        literal = "true" if int(number) & 1 else "false"
    else:
        half = 1 << width(type) - 1
        literal = str((int(number) + half) % (2 * half) - half)
    if type == "i1":
        return w.op(f"arith.constant {literal}", type)
    literal = literal if element(type) == type else f"dense<{literal}>"
    return w.op(f"arith.constant {literal} : {type}", type)


def random_constant(w: Writer, type: str) -> Value:
    if is_float(type):
        return constant(w, w.random.choice([0.0, -0.0, 1, -1, 0.5, 0.3, -1.7, 3, 1e-4]), type)
    top = 1 << width(type) - 1
    edges = [0, 1, -1, 2, 3, 7, 8, 255, top, top - 1, w.random.getrandbits(width(type))]
    return constant(w, w.random.choice(edges), type)


def compare(w: Writer, predicate: str, lhs: Value, rhs: Value) -> Value:
    name = "cmpf" if is_float(lhs.type) else "cmpi"
    return w.op(f"arith.{name} {predicate}, {lhs}, {rhs} : {lhs.type}", like(lhs.type, "i1"))


def random_comparison(w: Writer, lhs: Value, rhs: Value) -> Value:
    predicates = FLOAT_PREDICATES if is_float(lhs.type) else INTEGER_PREDICATES
    return compare(w, w.random.choice(predicates), lhs, rhs)


def select(w: Writer, condition: Value, chosen: Value, otherwise: Value) -> Value:
    operands = f"{condition}, {chosen}, {otherwise}"
    return w.op(f"arith.select {operands} : {condition.type}, {chosen.type}", chosen.type)


def convert(w: Writer, value: Value, type: str) -> Value:
    source, sign = value.type, w.random.choice("su")
    if source == type:
        return value
    if "index" in (source, type):
        if is_float(source) or is_float(type):
            return convert(w, convert(w, value, "i64"), type)
        return w.cast("arith.index_cast" + ("ui" if sign == "u" else ""), value, type)
    if is_float(source) and is_float(type):
        if "f32" not in (element(source), element(type)):
            return convert(w, convert(w, value, like(type, "f32")), type)
        return w.cast("arith.extf" if width(source) < width(type) else "arith.truncf", value, type)
    if is_float(type):
        if width(type) == 16:
            return convert(w, convert(w, value, like(type, "f32")), type)
        return w.cast(f"arith.{sign}itofp", value, type)
    if is_float(source):
        scaled = w.apply("arith.mulf", value, constant(w, 100, source))
        fits = compare(w, "olt", w.apply("math.absf", scaled), constant(w, 30000, source))
        safe = select(w, fits, scaled, constant(w, 5, source))
        return convert(w, w.cast("arith.fptosi", safe, like(type, "i32")), type)
    return w.cast(
        f"arith.ext{sign}i" if width(source) < width(type) else "arith.trunci", value, type
    )


def random_reduction(w: Writer, type: str) -> str:
    return w.random.choice(FLOAT_REDUCTIONS if is_float(type) else INTEGER_REDUCTIONS)


def plain(w: Writer, name: str, lhs: Value, rhs: Value) -> Value:
    """`add`, `sub` or `mul`, of either kind of number."""
    return w.apply(f"arith.{name}{'f' if is_float(lhs.type) else 'i'}", lhs, rhs)


class Arithmetic:
    def __init__(self, w: Writer, portable: bool) -> None:
        self.w = w
        self.portable = portable  # keeps to ops whose bits upstream must match

    def unary(self, value: Value) -> Value:
        w = self.w
        if value.type == "index":
            return w.apply("arith.xori", value, w.index(-1))
        if not is_float(value.type):
            names = ["ctpop"]
            if not self.portable or value.type == element(value.type):  # upstream's are scalar
                names += ["absi", "ctlz", "cttz"]
            return w.apply("math." + w.random.choice(names), value)
        if w.chance(0.2):
            return w.apply("arith.negf", value)
        names = EXACT_FUNCTIONS + ([] if self.portable else INEXACT_FUNCTIONS)
        return w.apply("math." + w.random.choice(names), value)

    def binary(self, lhs: Value, rhs: Value) -> Value:
        w, type = self.w, lhs.type
        if w.chance(0.6):
            return plain(w, w.random.choice(["add", "sub", "mul"]), lhs, rhs)
        if w.chance(0.25):
            return select(w, random_comparison(w, lhs, rhs), self.unary(lhs), rhs)
        if is_float(type):
            if width(type) > 16 and w.chance(0.2):
                return w.apply("math.fma", lhs, rhs, random_constant(w, type))
            names = ["divf", "maximumf", "minimumf"]
            names += [] if self.portable else ["maxnumf", "minnumf"]
            return w.apply("arith." + w.random.choice(names), lhs, rhs)
        if width(type) < 8 or w.chance(0.5):
            return w.apply("arith." + w.random.choice(INTEGER_REDUCTIONS), lhs, rhs)
        if w.chance(0.5):
            amount = w.apply("arith.remui", rhs, constant(w, width(type), type))
            return w.apply("arith." + w.random.choice(["shli", "shrsi", "shrui"]), lhs, amount)
        return w.apply("arith." + w.random.choice(DIVISIONS), lhs, self.divisor(rhs))

    def divisor(self, value: Value) -> Value:
        """Neither 0 nor -1."""
        w, type = self.w, value.type
        if w.chance(0.5):
            return constant(w, w.random.choice([1, 2, 3, 7, 16, -2, -5]), type)
        even = w.apply("arith.andi", value, constant(w, -2, type))
        return w.apply("arith.ori", even, constant(w, 2, type))

    def combine(self, values: Sequence[Value], type: str) -> Value:
        """An expression that uses each of the values once."""
        w = self.w
        if len(values) > 1:
            cut = w.random.randrange(1, len(values))
            return self.binary(self.combine(values[:cut], type), self.combine(values[cut:], type))
        value = convert(w, values[0], type) if values else random_constant(w, type)
        if w.chance(0.15):
            return self.binary(value, random_constant(w, type))
        return self.unary(value) if w.chance(0.1) else value
