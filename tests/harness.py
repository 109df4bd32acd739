"""What the scripts that test the command share."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

MEMRUN = str(Path(os.environ.get("MEMRUN", "build/memrun")).resolve())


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
