#!/usr/bin/env python3
"""Runs the MLIR programs under tests/programs and checks what their comments expect.

  // CHECK: text            a later line of standard output is this, with spaces collapsed
  // CHECK-NEXT: text       the very next line is
  // CHECK-NOT: text        no line holds this
  // CHECK-COUNT-n: text    the output holds this exactly n times
  // flags: ...             options for memrun, which runs in the program's folder
  // fault: LINE KIND       the run ends in that fault; LINE is of the file, or @+N or @-N
  // expected-error {{text}}, // expected-note {{text}}
                            a message on this line (or on @+N, @-N) holds this text
  // -----                  splits the file into independent cases

In a CHECK, {{...}} is a regular expression. A file NAME.out beside NAME.mlir holds its exact
output. In the output, any address reads as 0x? and -nan as nan.
"""

import argparse
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
JOBS = 2
TIME_LIMIT_SECONDS = 120
EXIT_RAN, EXIT_INVALID, EXIT_FAULT = 0, 1, 3

SEPARATOR = re.compile(r"^// -----[ \t]*$", re.M)
CHECK = re.compile(r"// *CHECK(-[A-Z0-9-]+)?:(.*)")
FLAGS = re.compile(r"// flags:(.*)")
FAULT = re.compile(r"// fault: (\d+|@[-+]\d+) +(\S.*)")
EXPECTED = re.compile(r"expected-(error|note) *(?:@([-+]\d+))? *\{\{(.*?)\}\}(?!\})")
MESSAGE = re.compile(r"^.+?:(\d+):\d+: (error|note): (.*)$", re.M)
ADDRESS = re.compile(r"0x[0-9a-fA-F]+")


class Failure(Exception):
    """Why a case failed."""


@dataclass(frozen=True)
class Message:
    severity: str
    line: int
    text: str

    def is_met_by(self, other: "Message") -> bool:
        same_place = (self.severity, self.line) == (other.severity, other.line)
        return same_place and self.text in other.text


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    text: str  # after enough empty lines that line numbers are the file's
    is_whole_file: bool

    def directives(self, pattern: re.Pattern[str]) -> list[tuple[int, re.Match[str]]]:
        lines = enumerate(self.text.split("\n"), 1)
        return [(number, match) for number, line in lines for match in pattern.finditer(line)]

    def flags(self) -> list[str]:
        return [flag for _, match in self.directives(FLAGS) for flag in shlex.split(match[1])]

    def faults(self) -> list[Message]:
        return [
            Message("error", here + int(m[1][1:]) if m[1][0] == "@" else int(m[1]), m[2].strip())
            for here, m in self.directives(FAULT)
        ]

    def messages(self) -> list[Message]:
        return [Message(m[1], here + int(m[2] or 0), m[3]) for here, m in self.directives(EXPECTED)]

    def exit_status(self) -> int:
        return EXIT_FAULT if self.faults() else EXIT_INVALID if self.messages() else EXIT_RAN


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def find_cases(prefixes: list[str]) -> Iterator[Case]:
    """A prefix is a path from the current folder, or else from tests/programs."""
    starts = tuple(str(base / prefix) for prefix in prefixes for base in (Path.cwd(), PROGRAMS))
    for path in sorted(PROGRAMS.rglob("*.mlir")):
        if starts and not str(path).startswith(starts):
            continue
        name = path.relative_to(PROGRAMS).as_posix()
        chunks = SEPARATOR.split(read(path))
        if len(chunks) == 1:
            yield Case(name, path, chunks[0], True)
            continue
        lines_before = 0
        for chunk in chunks:
            if re.sub(r"//.*", "", chunk).strip():
                yield Case(f"{name}:{lines_before + 1}", path, "\n" * lines_before + chunk, False)
            lines_before += chunk.count("\n")


def normalise(output: str) -> str:
    return ADDRESS.sub("0x?", output).replace("-nan", "nan")


def collapse(line: str) -> str:
    return " ".join(line.split())


def compile_check(text: str) -> re.Pattern[str]:
    pieces = re.split(r"\{\{(.*?)\}\}(?!\})", collapse(text))
    return re.compile(
        "".join(f"(?:{p})" if i % 2 else re.escape(normalise(p)) for i, p in enumerate(pieces))
    )


def check_directives(case: Case, output: str) -> None:
    lines = [collapse(line) for line in normalise(output).splitlines()]
    position = 0
    for here, match in case.directives(CHECK):
        kind, text = match[1] or "", match[2].strip()
        pattern = compile_check(text)
        if count := re.fullmatch(r"-NOT|-COUNT-(\d+)", kind):
            wanted = int(count[1] or 0)
            found = sum(len(pattern.findall(line)) for line in lines)
            if found != wanted:
                raise Failure(f"line {here}: want {text!r} {wanted} times, found it {found} times")
        elif kind in ("", "-NEXT"):
            candidates = range(position, min(position + 1, len(lines)) if kind else len(lines))
            hit = next((i for i in candidates if pattern.fullmatch(lines[i])), None)
            if hit is None:
                raise Failure(f"line {here}: want {text!r}, next is {lines[position:position + 1]}")
            position = hit + 1
        else:
            raise Failure(f"line {here}: there is no directive CHECK{kind}")


def check_exact_output(expected: Path, output: str) -> None:
    got, want = normalise(output).split("\n"), normalise(read(expected)).split("\n")
    for number, (got_line, want_line) in enumerate(zip(got, want), 1):
        if got_line != want_line:
            raise Failure(f"output line {number}: got {got_line!r}, want {want_line!r}")
    if len(got) != len(want):
        raise Failure(f"got {len(got) - 1} lines of output, want {len(want) - 1}")


def check_messages(expected: list[Message], errors: str) -> None:
    """Everything expected is there, and so is no other error."""
    found = [Message(m[2], int(m[1]), m[3]) for m in MESSAGE.finditer(errors)]
    for want in expected:
        if not any(want.is_met_by(message) for message in found):
            raise Failure(f"want {want.severity} {want.text!r} at line {want.line}, got:\n{errors}")
    for message in found:
        if message.severity == "error" and not any(want.is_met_by(message) for want in expected):
            raise Failure(f"unexpected error at line {message.line}: {message.text}")


def invoke(command: list[str], case: Case, scratch: Path) -> tuple[int, str, str]:
    path = case.path
    if not case.is_whole_file:
        path = Path(tempfile.mkdtemp(dir=scratch)) / path.name
        path.write_text(case.text, encoding="utf-8")
    with subprocess.Popen(
        [*command, *case.flags(), str(path)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=case.path.parent,
        env={**os.environ, "MEMRUN_CACHE": str(scratch / "cache")},
        start_new_session=True,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            output, errors = process.communicate(timeout=TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)  # with any compiler that it started
            raise Failure(f"still running after {TIME_LIMIT_SECONDS} s") from None
    return process.returncode, output, errors


def run_case(command: list[str], case: Case, scratch: Path) -> None:
    exact = case.path.with_suffix(".out")
    expected = case.faults() + case.messages()
    if not (expected or exact.exists() or case.directives(CHECK) or case.flags()):
        raise Failure("it expects nothing")
    status, output, errors = invoke(command, case, scratch)
    if status != case.exit_status():
        ending = f"signal {-status}" if status < 0 else f"exit status {status}"
        raise Failure(f"{ending}, want exit status {case.exit_status()}\n{errors}")
    check_messages(expected, errors)
    check_directives(case, output)
    if exact.exists():
        check_exact_output(exact, output)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--memrun", type=Path, default=Path("build/memrun"), metavar="PATH")
    parser.add_argument("--flags", default="", metavar="TEXT", help="given to every case")
    parser.add_argument("prefixes", nargs="*", metavar="PATH_PREFIX", help="run only these")
    options = parser.parse_args()
    if not os.access(options.memrun, os.X_OK):
        parser.error(f"cannot run {options.memrun}; build it, or pass --memrun")
    command = [str(options.memrun.absolute()), *shlex.split(options.flags)]
    cases = list(find_cases(options.prefixes))
    if not cases:
        parser.error("no program matches")

    failed = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(JOBS) as pool:
        runs = [pool.submit(run_case, command, case, Path(scratch)) for case in cases]
        for case, run in zip(cases, runs):
            try:
                run.result()
            except Failure as failure:
                failed += 1
                report = "\n    ".join(line[:200] for line in str(failure).splitlines()[:6])
                print(f"FAIL {case.name}: {report}", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
