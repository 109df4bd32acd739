#!/usr/bin/env python3
"""Dependencies point one way: a folder includes only from those above it in docs/architecture.md."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = re.findall(r"^\| `([a-z/]+)/` \|", (ROOT / "docs/architecture.md").read_text(), re.M)


def layer_of(path: Path) -> int:
    return next(i for i, layer in enumerate(LAYERS) if path.is_relative_to(ROOT / layer))


def includes_of(path: Path) -> list[Path]:
    names = re.findall(r'^#include "([^"]+/[^"]+)"', path.read_text(), re.M)
    # A name that is in neither place is of a file that the build makes.
    return [top / name for name in names for top in (ROOT, ROOT / "src") if (top / name).exists()]


class Layers(unittest.TestCase):
    def test_no_file_includes_from_a_later_layer(self) -> None:
        sources = [path for top in ("runtime", "src", "jit") for path in (ROOT / top).rglob("*.[ch]")]
        self.assertGreater(len(sources), len(LAYERS))
        backwards = [
            f"{path.relative_to(ROOT)} includes {included.relative_to(ROOT)}"
            for path in sources
            for included in includes_of(path)
            if layer_of(included) > layer_of(path)
        ]
        self.assertEqual(backwards, [])

    def test_only_the_helper_sees_libgccjit(self) -> None:
        users = {path.parent for top in ("runtime", "src", "jit")
                 for path in (ROOT / top).rglob("*.[ch]") if "<libgccjit.h>" in path.read_text()}
        self.assertEqual(users, {ROOT / "jit/helper"})


if __name__ == "__main__":
    unittest.main()
