"""Seeded random MLIR programs, whose results must not depend on how they are run.

A program packs several cases, so that starting the compiler is paid for once. A case is a kernel
and a driver, which fills buffers, makes views of them, calls the kernel and prints a hash of each
buffer. Nothing in a case is poison or undefined, and it is a function of its seed alone.

    text, indices, scalars, views    how MLIR is written
    kernel                           loops and accesses, with arrays sized to fit afterwards
    nests, idioms, windows           what the loop optimiser works on
    structured, vectors, control     the other dialects
    faults                           one fault of a known kind, at a known line
    program                          drivers, and the suites that choose among all those
    compare, check, reduce           running programs, and shrinking those that differ
"""
