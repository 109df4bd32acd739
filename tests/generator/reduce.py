"""Shrinks a program's kernels, for as long as it goes on showing a difference."""

import re
from collections.abc import Callable, Iterator

DEFINITION = re.compile(r" *(%\d+) = \S+ (.*)")
NAME = re.compile(r"%\w+")


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def end_of_op(lines: list[str], start: int) -> int:
    end = start + 1
    while lines[end - 1].endswith("{") or depth(lines[end - 1]) > depth(lines[start]):
        end += 1
    return end


def is_in_kernel(lines: list[str], position: int) -> bool:
    head = next(line for line in reversed(lines[: position + 1]) if not line.startswith(" "))
    return head.startswith("func.func private @kernel") and lines[position].startswith(" ")


def without_op(lines: list[str], position: int) -> Iterator[list[str]]:
    """Drops an op that nothing uses; or has its users take one of its operands instead."""
    line, end = lines[position], end_of_op(lines, position)
    if line.lstrip().startswith(("}", "^", "return")) or re.search(r"yield|reduce|condition", line):
        return
    close = lines.index("}", end)
    later = "\n".join(lines[end:close])
    results = NAME.findall(line.partition(" = ")[0]) if line.lstrip().startswith("%") else []
    if not set(results) & set(NAME.findall(later)):
        yield lines[:position] + lines[end:]
    elif (match := DEFINITION.match(line)) and re.search(r"= (arith|math)\.", line):
        for operand in NAME.findall(match[2]):
            yield (
                lines[:position]
                + re.sub(rf"{match[1]}\b", operand, later).split("\n")
                + lines[close:]
            )


def shrink(text: str, differs: Callable[[str], bool]) -> str:
    """Goes backwards, so that an op is tried once its users are gone."""
    lines = text.split("\n")
    for whole_statements in (True, False):
        position = len(lines)
        while (position := position - 1) >= 0:
            if not is_in_kernel(lines, position):
                continue
            if whole_statements and not re.search(r"store |{$", lines[position]):
                continue
            smaller = (less for less in without_op(lines, position) if differs("\n".join(less)))
            lines = next(smaller, lines)
    return "\n".join(lines)
