"""Runs the examples in the guides. A block that opens with `// NAME` is a file, and each command in
a `console` block must print what follows it."""

import re
import unittest

from harness import REPOSITORY, InstalledTest


class Guides(InstalledTest):
    def check(self, name: str) -> None:
        page = (REPOSITORY / "docs" / name).read_text()
        commands = 0
        for language, block in re.findall(r"^```(\w*)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            if file := re.match(r"// (\w+\.\w+)\n", block):
                (self.folder / file[1]).write_text(block)
            elif language == "console":
                for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                    command, _, printed = step.partition("\n")
                    self.assertEqual(self.shell(command), printed, command)
                    commands += 1
        self.assertGreater(commands, 0)

    def test_the_command_line(self) -> None:
        self.check("command-line.md")

    def test_the_c_api(self) -> None:
        self.check("c-api.md")


if __name__ == "__main__":
    unittest.main()
