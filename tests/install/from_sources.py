"""From the tarball given, and from a clone of this repository, memrun installs and then runs with
its sources gone. The clone reuses the tarball's objects wherever its files are the same."""

import filecmp
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
EXAMPLES = REPOSITORY / "examples"
# These builds are a user's, and take no settings from the make that started this script.
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("MAKE")},
    "MEMRUN_CACHE": "off",
}


def run(*command: str | Path) -> str:
    done = subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def install(sources: Path, prefix: Path) -> None:
    jobs = f"-j{len(os.sched_getaffinity(0))}"
    run("make", "-C", sources, jobs, "install", "BUILD=build", "CFLAGS=-O0", f"PREFIX={prefix}")


def borrow_objects(clone: Path, built: Path) -> None:
    for folder in "objects", "generated":
        shutil.copytree(built / "build" / folder, clone / "build" / folder)
    for name in run("git", "-C", clone, "ls-files", "-z").split("\0")[:-1]:
        if (built / name).exists() and filecmp.cmp(built / name, clone / name, shallow=False):
            shutil.copystat(built / name, clone / name)


def check_install(prefix: Path, scratch: Path) -> None:
    """The command and a statically linked host each have to find the compiler."""
    flags = ["--engine=jit", "--input=3x3=2", "--input=1x1=0", "--output=arg1"]
    printed = run(prefix / "bin/memrun", EXAMPLES / "blur.mlir", *flags)
    assert printed == "1x1xf32=2\n", printed

    flags = ["--cflags", "--libs", "--static", "memrun"]
    linking = shlex.split(run("pkg-config", f"--with-path={prefix}/lib/pkgconfig", *flags))
    linking[linking.index("-lmemrun")] = "-l:libmemrun.a"
    run("c++", REPOSITORY / "tests/install/host.cpp", *linking, "-o", scratch / "host")
    assert run(scratch / "host") == "42\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run("tar", "-xf", sys.argv[1], "-C", scratch)
        (unpacked,) = scratch.iterdir()
        clone, prefixes = scratch / "clone", [scratch / "plain", scratch / "it's \"odd\" #1"]
        install(unpacked, prefixes[0])
        run("git", "clone", "--quiet", REPOSITORY.as_uri(), clone)
        borrow_objects(clone, unpacked)
        shutil.rmtree(unpacked)
        install(clone, prefixes[1])
        shutil.rmtree(clone)
        for prefix in prefixes:
            check_install(prefix, scratch)
    print("installed and ran, from the tarball and from a clone")


if __name__ == "__main__":
    main()
