"""Ops of the linalg dialect: generics with random maps, and named ops."""

from collections.abc import Sequence
from math import prod

from .kernel import Kernel
from .scalars import is_float, random_constant, random_reduction, width
from .text import Value, commas, declared, typed
from .views import loose_type

MAX_POINTS = 30_000

# Each letter is a dimension. A window is `output+kernel`, which takes a stride and a dilation.
PRODUCTS = {
    "matmul": ("m k", "k n", "m n"),
    "batch_matmul": ("b m k", "b k n", "b m n"),
    "batch_reduce_matmul": ("b m k", "b k n", "m n"),
    "matvec": ("m k", "k", "m"),
    "vecmat": ("k", "k n", "n"),
    "batch_matvec": ("b m k", "b k", "b m"),
    "dot": ("k", "k", ""),
    "mmt4d": ("m k a c", "n k b c", "m n a b"),
    "conv_1d_nwc_wcf": ("n w+x c", "x c f", "n w f"),
    "conv_1d_ncw_fcw": ("n c w+x", "f c x", "n f w"),
    "conv_2d_nhwc_hwcf": ("n h+y w+x c", "y x c f", "n h w f"),
    "conv_2d_nhwc_fhwc": ("n h+y w+x c", "f y x c", "n h w f"),
    "conv_2d_nchw_fchw": ("n c h+y w+x", "f c y x", "n f h w"),
    "conv_3d_ndhwc_dhwcf": ("n d+z h+y w+x c", "z y x c f", "n d h w f"),
    "depthwise_conv_2d_nhwc_hwc": ("n h+y w+x c", "y x c", "n h w c"),
    "depthwise_conv_2d_nchw_chw": ("n c h+y w+x", "c y x", "n c h w"),
    "depthwise_conv_2d_nhwc_hwcm": ("n h+y w+x c", "y x c m", "n h w c m"),
    "pooling_nhwc_sum": ("n h+y w+x c", "y x", "n h w c"),
    "pooling_nhwc_max": ("n h+y w+x c", "y x", "n h w c"),
    "pooling_nhwc_min": ("n h+y w+x c", "y x", "n h w c"),
    "pooling_nchw_max": ("n c h+y w+x", "y x", "n c h w"),
}


def extents(k: Kernel, count: int) -> list[int]:
    while True:
        sizes = [
            k.random.choice([1, 2, 2, 3, 3, 4, 5, 8, 13, 17, 32, 45, 130]) for _ in range(count)
        ]
        if prod(sizes) <= MAX_POINTS:
            return sizes


def operand(k: Kernel, element: str, shape: Sequence[int], is_written: bool = False) -> Value:
    """Now and then, what an earlier op has read or written."""
    known = [a for a in k.arrays if a.is_fixed and (a.element, a.shape) == (element, [*shape])]
    if known and not is_written and k.chance(0.5):
        return k.random.choice(known).value
    return k.shaped_array(element, shape, is_written).value


def clauses(inputs: Sequence[Value], outputs: Sequence[Value]) -> str:
    return (f"ins({typed(inputs)}) " if inputs else "") + f"outs({typed(outputs)})"


def numeric_element(k: Kernel) -> str:
    element = k.element()
    return "i32" if element in ("i1", "index") else element


def product(k: Kernel) -> None:
    name = k.random.choice(list(PRODUCTS))
    forms = [form.split() for form in PRODUCTS[name]]
    letters = sorted({letter for form in forms for word in form for letter in word.split("+")})
    size = dict(zip(letters, extents(k, len(letters))))
    windows = {w: k.random.choices([1, 1, 2], k=2) for w in forms[0] if "+" in w}
    for window, (stride, dilation) in windows.items():
        size[window] = (size[window[0]] - 1) * stride + (size[window[2]] - 1) * dilation + 1
    type = numeric_element(k)
    narrow = k.random.choice([type, type, "i8"]) if width(type) > 16 else type
    shapes = [[size[word] for word in form] for form in forms]
    inputs = [operand(k, narrow, shape) for shape in shapes[:2]]
    output = operand(k, type, shapes[2], is_written=True)
    attributes = [
        f"{key} = dense<{[pair[i] for pair in windows.values()]}> : vector<{len(windows)}xi64>"
        for i, key in enumerate(["strides", "dilations"] if windows else [])
    ]
    if k.chance(0.4):
        k.line(f"linalg.fill {clauses([random_constant(k, type)], [output])}")
    k.line(f"linalg.{name} {{{commas(attributes)}}} {clauses(inputs, [output])}")


def generic(k: Kernel) -> None:
    random = k.random
    sizes = extents(k, random.choice([1, 2, 2, 3, 3, 4]))
    dimensions = list(range(len(sizes)))
    kept = [d for d in random.sample(dimensions, len(sizes)) if k.chance(0.75)]
    kept = sorted(kept) if k.chance(0.7) else kept
    # The first input has every dimension, which gives each loop its bound.
    maps = [[[d] for d in random.sample(dimensions, len(sizes))]]
    for _ in range(random.choice([0, 1, 1, 2])):
        maps.append(
            [
                random.choices(dimensions, k=random.choice([1, 1, 1, 2]))
                for _ in range(random.randrange(3))
            ]
        )
    input_count = len(maps)
    maps += [[[d] for d in kept]] * random.choice([1, 1, 2])

    elements = [k.element() for _ in maps]
    shapes = [[sum(sizes[d] - 1 for d in terms) + 1 for terms in map] for map in maps]
    arrays = [operand(k, *pair, i >= input_count) for i, pair in enumerate(zip(elements, shapes))]
    domain = commas([f"d{d}" for d in dimensions])
    results = [commas([" + ".join(f"d{d}" for d in terms) for terms in map]) for map in maps]
    spelled = commas([f"affine_map<({domain}) -> ({result})>" for result in results])
    kinds = commas(['"parallel"' if d in kept else '"reduction"' for d in dimensions])
    head = f"linalg.generic {{indexing_maps = [{spelled}], iterator_types = [{kinds}]}}"
    with k.region(f"{head} {clauses(arrays[:input_count], arrays[input_count:])}"):
        scalars = [k.fresh(element) for element in elements]
        k.line(f"^bb0({declared(scalars)}):")
        terms = scalars[:input_count]
        if k.chance(0.3):
            terms.append(k.op(f"linalg.index {random.choice(dimensions)} : index", "index"))
        yielded = []
        for old in scalars[input_count:]:
            new = k.arithmetic.combine(terms, old.type)
            if len(kept) < len(sizes) or k.chance(0.3):
                new = k.apply(f"arith.{random_reduction(k, old.type)}", old, new)
            yielded.append(new)
        k.line(f"linalg.yield {typed(yielded)}")


def reshaping(k: Kernel) -> None:
    shape, type = extents(k, k.random.choice([1, 2, 3, 4])), k.element()
    order = k.random.sample(range(len(shape)), len(shape))
    some = sorted(order[: k.random.randint(1, len(shape))])
    rest = [size for d, size in enumerate(shape) if d not in some]
    name, source, target, tail = k.random.choice(
        [
            ("transpose", shape, [shape[d] for d in order], f"permutation = {order}"),
            ("broadcast", rest, shape, f"dimensions = {some}"),
            (
                f"reduce {{ arith.{random_reduction(k, type)} }}",
                shape,
                rest,
                f"dimensions = {some}",
            ),
            ("copy", shape, shape, ""),
        ]
    )
    # These ops want their operands to agree on which sizes are dynamic.
    is_static = k.chance(0.5)
    ends = [
        k.cast(
            "memref.cast", operand(k, type, sizes, is_written), loose_type(type, sizes, is_static)
        )
        for sizes, is_written in ((source, False), (target, True))
    ]
    k.line(f"linalg.{name} {clauses(ends[:1], ends[1:])} {tail}")


def elementwise(k: Kernel) -> None:
    """A few ops in a row on one shape."""
    shape, type = extents(k, k.random.choice([0, 1, 2, 3])), numeric_element(k)
    arities = dict.fromkeys(["add", "sub", "mul", "max", "min"], 2)
    if is_float(type):
        arities |= {"div": 2} | dict.fromkeys(
            ["abs", "negf", "sqrt", "square", "floor", "round"], 1
        )
    for name in k.random.choices(list(arities), k=k.random.randint(1, 3)):
        inputs = [operand(k, type, shape) for _ in range(arities[name])]
        k.line(f"linalg.{name} {clauses(inputs, [operand(k, type, shape, is_written=True)])}")


def any_structured_op(k: Kernel) -> None:
    k.random.choice([product, product, generic, generic, reshaping, elementwise])(k)
