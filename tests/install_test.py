"""What `make install` leaves, and the hosts under examples/ built against it."""

import re
import shlex
import shutil
import sys
import unittest

from harness import REPOSITORY, InstalledTest


class Libraries(InstalledTest):
    def test_they_show_only_public_names_and_all_that_the_header_declares(self) -> None:
        header = (self.prefix / "include/memrun.h").read_text()
        declared = set(re.findall(r"^(?!typedef|//)\w.*?\b(memrun_\w+)\(", header, re.MULTILINE))
        self.assertIn("memrun_call", declared)
        for arguments in '-D "$LD_LIBRARY_PATH"/libmemrun.so', '-g "$LD_LIBRARY_PATH"/libmemrun.a':
            names = self.shell(f"nm --defined-only --format=just-symbols {arguments}").split()
            self.assertEqual([name for name in names if not name.startswith("memrun_")], [])
            self.assertLessEqual(declared, set(names))

    def test_the_shared_one_has_a_soname_and_does_not_link_gcc(self) -> None:
        dynamic = self.shell('readelf --dynamic "$LD_LIBRARY_PATH"/libmemrun.so')
        self.assertRegex(dynamic, r"SONAME.*\[libmemrun\.so\.0\]")
        self.assertNotIn("gccjit", dynamic)

    def test_a_cxx_host_links_either_despite_names_that_clash(self) -> None:
        shutil.copy(REPOSITORY / "tests/install/host.cpp", self.folder)
        self.shell(
            "c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -c host.cpp"
            " $(pkg-config --cflags memrun)"
        )
        self.assertEqual(self.shell("c++ host.o $(pkg-config --libs memrun) && ./a.out"), "42\n")
        # A staged helper is not yet at its path, so this host finds it beside itself.
        (self.folder / "libexec").symlink_to(self.prefix / "libexec")
        static = "$(pkg-config --libs --static memrun | sed s/-lmemrun/-l:libmemrun.a/)"
        self.assertEqual(self.shell(f"c++ host.o {static} && LD_LIBRARY_PATH= ./a.out"), "42\n")


class Examples(InstalledTest):
    def run_example(self, name: str) -> list[str]:
        """Runs the command that the example's opening comment gives."""
        shutil.copytree(REPOSITORY / "examples", self.folder, dirs_exist_ok=True)
        text = (self.folder / name).read_text()
        (command,) = re.findall(r"^(?://   )?((?:cc|python3) .*)", text, re.MULTILINE)
        return self.shell(command.replace("python3", shlex.quote(sys.executable))).splitlines()

    def test_blur(self) -> None:
        rows = ["00000000", "00111000", "00133000", "00133000", "00022000", "00000000"]
        self.assertEqual(self.run_example("blur.c"), [" ".join(row) for row in rows])

    def test_callback(self) -> None:
        *steps, last = self.run_example("callback.c")
        self.assertEqual(steps, ["step 0", "step 1", "step 2"])
        self.assertRegex(last, "stopped at line 4: .*that is enough")

    def test_numpy(self) -> None:
        fault = "out of bounds: index 3 in dimension 0 of size 3"
        self.assertEqual(
            self.run_example("numpy_blur.py"), ["[[27. 28. 29.]", " [19. 20. 21.]]", fault]
        )


class Accessories(InstalledTest):
    def complete(self, word: str, replaced: str) -> list[str]:
        script = shlex.quote(str(self.prefix / "share/bash-completion/completions/memrun"))
        return self.shell(
            f"source {script}; COMP_LINE='memrun a {word}' COMP_POINT=999 COMP_CWORD=2;"
            f" _memrun memrun '{replaced}'; echo \"${{COMPREPLY[@]}}\""
        ).split()

    def test_the_manual_and_the_completion_list_every_option(self) -> None:
        options = re.findall(r"^  (-[-\w]+)", self.shell("memrun --help"), re.MULTILINE)
        self.assertIn("--input", options)
        manual = (self.prefix / "share/man/man1/memrun.1").read_text().replace("\\-", "-")
        completions = [option.rstrip("=") for option in self.complete("-", "-")]
        for option in options:
            self.assertIn(f".TP\n\\fB\\&{option}", manual)
            self.assertIn(option, completions)

    def test_choices_and_files_are_completed(self) -> None:
        (self.folder / "image.npy").touch()
        self.assertEqual(self.complete("--engine=j", "j"), ["jit"])
        self.assertEqual(self.complete("--input=@im", "@im"), ["@image.npy"])
        self.assertEqual(self.complete("im", "im"), ["image.npy"])

    def test_uninstall_removes_every_file_and_no_other(self) -> None:
        copy = self.folder / "stage"
        shutil.copytree(self.stage, copy, symlinks=True)
        other = copy / self.prefix.relative_to(self.stage) / "lib/libmemrunner.so"
        other.touch()
        self.shell(f'make -C {shlex.quote(str(REPOSITORY))} uninstall DESTDIR="$PWD/stage"')
        self.assertEqual([path for path in copy.rglob("*") if not path.is_dir()], [other])


if __name__ == "__main__":
    unittest.main()
