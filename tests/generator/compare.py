"""Runs a program in several ways, and says how the outcomes differ."""

import os
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

TIMEOUT_SECONDS = 300
RAN, FAULTED = 0, 3


@dataclass(frozen=True)
class Way:
    flags: tuple[str, ...]
    variables: tuple[str, ...] = ()  # of the environment, as NAME=value
    reads_back: bool = False  # the flags write a program, which is then evaluated

    def __str__(self) -> str:
        return " ".join([*self.variables, "memrun", *self.flags])


def compiled(threads: int, level: int = 3) -> Way:
    """Whole, with nothing known of the sizes that the program hides."""
    return Way(("--engine=jit", f"-O{level}", f"--threads={threads}"))


def specialised(threads: int) -> Way:
    """A kernel at a time, with its sizes and strides as constants."""
    return Way((f"--threads={threads}",), ("MEMRUN_EAGERNESS=1000000",))


def optimised(threads: int, cpu: str = "host") -> Way:
    """The optimiser without GCC, which takes a tenth of the time."""
    return Way(("--emit=optimised", f"--threads={threads}"), (f"MEMRUN_CPU={cpu}",), True)


REFERENCE = Way(("--engine=interpret", "-O0"))
# Any two neighbours differ in engine and in threads.
COMPILED = [compiled(1), specialised(2), compiled(5), specialised(1), compiled(2), specialised(5)]
OTHER_LEVELS = [compiled(2, 0), compiled(1, 1), compiled(5, 2), Way(())]
OPTIMISED = [
    optimised(1),
    optimised(2),
    optimised(5),
    optimised(2, "x86-64"),
    optimised(5, "x86-64-v4"),
]


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str
    errors: str

    def without_locations(self) -> "Outcome":
        return replace(self, errors=self.errors.partition("\n")[0].partition("error: ")[2] + "\n")


def difference(way: Way | None, found: Outcome, wanted: Outcome) -> str | None:
    if way and way.reads_back:
        found, wanted = found.without_locations(), wanted.without_locations()
    if (found.status, found.errors) != (wanted.status, wanted.errors):
        return f"status {found.status}, not {wanted.status}:\n{found.errors}not:\n{wanted.errors}"
    return None if found.output == wanted.output else "other results"


@dataclass(frozen=True)
class Runner:
    memrun: str
    upstream: str | None
    folder: Path  # for the program and the cache

    def run(self, text: str, way: Way | None) -> Outcome:
        """With no way, on upstream."""
        path = self.folder / "generated.mlir"
        path.write_text(text)
        command = [self.memrun, str(path), *way.flags] if way else [str(self.upstream), str(path)]
        environment = os.environ | {"MEMRUN_CACHE": str(self.folder / "cache")}
        for variable in way.variables if way else ():
            name, environment[name] = variable.split("=")
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, env=environment, timeout=TIMEOUT_SECONDS
            )
        except subprocess.TimeoutExpired:
            return Outcome(-1, "", "timed out\n")
        if way and way.reads_back and done.returncode == RAN:
            return self.run(done.stdout, REFERENCE)
        return Outcome(done.returncode, done.stdout, done.stderr)
