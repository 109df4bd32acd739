"""What the scripts that test the command share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
MEMRUN = str(Path(os.environ.get("MEMRUN", "build/memrun")).resolve())
# For a command whose files are limited in size, which would damage the counts of `make coverage`.
NO_COVERAGE = {"GCOV_PREFIX": "/dev/null"}


def identity(*types: str) -> str:
    """A program whose one function returns its arguments."""
    names = [f"%a{i}" for i in range(len(types))]
    parameters = ", ".join(f"{name}: {kind}" for name, kind in zip(names, types))
    listed = ", ".join(types)
    return f"func.func @f({parameters}) -> ({listed}) {{ return {', '.join(names)} : {listed} }}"


class CommandTest(unittest.TestCase):
    """Each test has a folder to work in, with a cache of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {**os.environ, "MEMRUN_CACHE": str(self.folder / "cache")}

    def memrun(self, text: str, *flags: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs the command with `text` as its standard input, and checks how it exits."""
        done = subprocess.run(
            [MEMRUN, *flags],
            input=text,
            capture_output=True,
            text=True,
            cwd=self.folder,
            env=self.environment,
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class InstalledTest(CommandTest):
    """Commands find memrun where `make stage` has installed it."""

    def setUp(self) -> None:
        super().setUp()
        self.stage = self.folder / "root"  # whose name has no spaces for `$(pkg-config)` to split
        self.stage.symlink_to(Path(os.environ.get("MEMRUN_STAGE", "build/stage")).resolve())
        self.prefix = next(self.stage.rglob("bin/memrun")).parents[1]
        libraries = next(self.stage.rglob("libmemrun.a")).parent
        self.environment |= {
            "PATH": f"{self.prefix}/bin:{os.environ['PATH']}",
            "LD_LIBRARY_PATH": str(libraries),
            "PKG_CONFIG_PATH": str(libraries / "pkgconfig"),
            "PKG_CONFIG_SYSROOT_DIR": str(self.stage),
        }

    def shell(self, script: str) -> str:
        """Runs a script, which must succeed, and gives all that it prints."""
        done = subprocess.run(
            ["bash", "-c", script],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            cwd=self.folder,
            env=self.environment,
            timeout=120,
        )
        self.assertEqual(done.returncode, 0, done.stdout)
        return done.stdout
