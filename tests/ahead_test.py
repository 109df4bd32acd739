"""`--emit=object|shared|header`: what a C program can do with them, and what is refused."""

import platform
import re
import shutil
import struct
import sys
import unittest

from harness import REPOSITORY, InstalledTest, identity

RUNTIME = "$(pkg-config --libs memrun-runtime)"
STRICT = "-Wall -Wextra -Wpedantic -Werror"

COUNTER = """
memref.global @count : memref<i64> = dense<START>
func.func @NAME(%step: memref<?xi64>) -> i64 {
  %c0 = arith.constant 0 : index
  %count = memref.get_global @count : memref<i64>
  %old = memref.load %count[] : memref<i64>
  %by = memref.load %step[%c0] : memref<?xi64>
  %new = arith.addi %old, %by : i64
  memref.store %new, %count[] : memref<i64>
  return %new : i64
}
"""

SCALE = """
func.func @scale(%m: memref<?xf32>) {
  linalg.add ins(%m, %m : memref<?xf32>, memref<?xf32>) outs(%m : memref<?xf32>)
  return
}
"""


class AheadTest(InstalledTest):
    def build(self, name: str, text: str, *flags: str) -> None:
        """Leaves NAME.o and NAME.h."""
        self.memrun(text, "--emit=object", "-o", f"{name}.o", *flags)
        self.memrun(text, "--emit=header", "-o", f"{name}.h", *flags)

    def run_host(self, names: list[str], body: str, before: str = "") -> str:
        includes = "".join(f'#include "{name}.h"\n' for name in names)
        (self.folder / "host.c").write_text(
            f"{includes}#include <stdio.h>\n{before}\nint main(void) {{ {body} }}\n"
        )
        objects = " ".join(f"{name}.o" for name in dict.fromkeys(names))
        self.shell(f"cc {STRICT} host.c {objects} {RUNTIME} -o host")
        return self.shell("./host || true")


class Objects(AheadTest):
    def test_the_example(self) -> None:
        shutil.copytree(REPOSITORY / "examples", self.folder, dirs_exist_ok=True)
        commands = re.findall(r"^//   (.*)", (self.folder / "ahead.c").read_text(), re.MULTILINE)
        self.assertEqual(self.shell(" && ".join(commands)), "9\n90\n900\n")
        self.assertNotRegex(self.shell("ldd ./ahead"), "gccjit|ffi|isl|libmemrun.so")

    def test_several_link_together_each_with_its_own_globals(self) -> None:
        for name, start in ("up", "10"), ("on", "500"):
            self.build(name, COUNTER.replace("NAME", name).replace("START", start))
        self.assertEqual(self.shell("nm -gj --defined-only up.o"), "_mlir_ciface_up\n")
        before = """
          static int64_t one = 1;
          static memrun_memref_1d_i64 step = {&one, &one, 0, {1}, {1}};
          __attribute__((constructor(101))) static void early(void) { _mlir_ciface_up(&step); }"""
        body = 'printf("%d %d", (int)_mlir_ciface_up(&step), (int)_mlir_ciface_on(&step));'
        self.assertEqual(self.run_host(["up", "on", "up"], body, before), "12 501")

    def test_large_data_is_included_and_a_splat_takes_no_room(self) -> None:
        count = 1 << 18
        text = f"""
          memref.global constant @table : memref<{count}xi32>
              = dense<"0x{struct.pack(f"<{count}i", *range(count)).hex()}"> {{alignment = 4096}}
          memref.global @sevens : memref<{16 * count}xi32> = dense<7>
          func.func @look(%i: index) -> (i32, i32, index) {{
            %table = memref.get_global @table : memref<{count}xi32>
            %sevens = memref.get_global @sevens : memref<{16 * count}xi32>
            %x = memref.load %table[%i] : memref<{count}xi32>
            %y = memref.load %sevens[%i] : memref<{16 * count}xi32>
            %at = memref.extract_aligned_pointer_as_index %table : memref<{count}xi32> -> index
            return %x, %y, %at : i32, i32, index
          }}"""
        (self.folder / "data").write_text("a file that the assembler must not take for ours")
        self.build("k", text)
        self.assertLess((self.folder / "k.o").stat().st_size, 5 * count)
        body = """memrun_results_of_look r; _mlir_ciface_look(&r, 200001);
                  printf("%d %d %d", r.r0, r.r1, (int)(r.r2 % 4096));"""
        self.assertEqual(self.run_host(["k"], body), "200001 7 0")

    def test_constructors_destructors_and_function_pointers(self) -> None:
        text = """
          llvm.func @host_apply(!llvm.ptr, i32) -> i32
          llvm.func internal @triple(%x: i32) -> i32 {
            %c3 = llvm.mlir.constant(3 : i32) : i32
            %y = llvm.mul %x, %c3 : i32
            llvm.return %y : i32
          }
          llvm.func @hello() attributes {sym_visibility = "private"} {
            vector.print str "hello\\n"
            llvm.return
          }
          llvm.func @bye() attributes {sym_visibility = "private"} {
            vector.print str "bye\\n"
            llvm.return
          }
          llvm.mlir.global_ctors ctors = [@hello], priorities = [1 : i32], data = [#llvm.zero]
          llvm.mlir.global_dtors dtors = [@bye], priorities = [1 : i32], data = [#llvm.zero]
          func.func @run(%x: i32) -> i32 {
            %f = llvm.mlir.addressof @triple : !llvm.ptr
            %y = llvm.call @host_apply(%f, %x) : (!llvm.ptr, i32) -> i32
            return %y : i32
          }"""
        self.build("k", text, "-e", "run")
        self.assertIn("host_apply", self.shell("nm -uj k.o").split())
        before = "int host_apply(int (*f)(int), int x) { return f(f(x)); }"
        output = self.run_host(["k"], 'printf("%d\\n", _mlir_ciface_run(2));', before)
        self.assertEqual(output.split(), ["hello", "18", "bye"])

    def test_a_fault_names_an_odd_file_and_the_calls_that_led_there(self) -> None:
        name = 'a "b" \\ ??/\n*.mlir'.replace("/", "(")
        (self.folder / name).write_text(
            """func.func private @inner(%ok: i1) {
              cf.assert %ok, "\\"100%s\\" \\\\ {}"
              return
            }
            func.func @outer(%ok: i1) {
              call @inner(%ok) : (i1) -> ()
              return
            }"""
        )
        self.build("k", "", name)
        output = self.run_host(["k"], "_mlir_ciface_outer(true); _mlir_ciface_outer(false);")
        self.assertIn(f'{name}:2:15: error: assert: "100%s" \\ {{}}\n', output)
        self.assertEqual(output.count("note:"), 1)
        self.assertIn(f"{name}:6:15: note: called from here\n", output)

    def test_a_shared_library_loads_by_itself(self) -> None:
        self.memrun(identity("i64"), "--emit=shared", "-o", "k.so")
        script = "import ctypes; print(ctypes.CDLL('./k.so')._mlir_ciface_f(42))"
        self.assertEqual(self.shell(f'{sys.executable} -c "{script}"'), "42\n")

    def test_the_runtime_library_shows_one_name(self) -> None:
        for flags in '-D "$LD_LIBRARY_PATH"/*runtime.so', '-g "$LD_LIBRARY_PATH"/*runtime.a':
            self.assertEqual(self.shell(f"nm --defined-only -j {flags}"), "memrunrt_start\n")

    @unittest.skipUnless(platform.machine() == "x86_64", "it names x86 levels")
    def test_the_cpu_is_the_baseline_unless_another_is_named(self) -> None:
        self.environment["MEMRUN_CPU"] = "x86-64-v3"
        self.build("plain", SCALE)
        self.build("wide", SCALE, "--cpu=x86-64-v3")
        self.assertRegex(self.shell("objdump -d plain.o"), r"\saddps")
        self.assertNotRegex(self.shell("objdump -d plain.o"), r"\sv\w+ps\s|ymm")
        self.assertRegex(self.shell("objdump -d wide.o"), r"vaddps.*ymm")


class Headers(AheadTest):
    def test_every_kind_of_type_is_declared_rightly_for_c_and_cxx(self) -> None:
        types = ["i1", "ui8", "i128", "f32", "complex<f64>", "!llvm.ptr", "memref<*xf32>"]
        types += ["memref<bf16>", "memref<?x2xcomplex<f32>>", "memref<3xvector<4xf32>>", "i24"]
        types += ["!llvm.struct<(i8, f64)>"]
        self.build("k", identity(*types))
        body = """
          float data[4] = {1, 2, 3, 4};
          uint16_t bits = 0x3f80;
          memrun_complex_f32 z[2] = {{1, 2}, {3, 4}};
          memrun_memref_1d_opaque vectors = {data, data, 0, {3}, {1}};
          memrun_memref_unranked any = {1, &vectors};
          memrun_memref_0d_bf16 half = {&bits, &bits, 0};
          memrun_memref_2d_complex_f32 pairs = {z, z, 0, {1, 2}, {2, 1}};
          memrun_results_of_f r;
          _mlir_ciface_f(&r, true, 200, (memrun_i128)9 << 64, 0.5f, 6, 7, data, &any, &half, &pairs,
                         &vectors, 77, 5, 0.25);
          printf("%d %d %d %g %g %d %d %x %g %d %d %d", r.r0, r.r1, (int)(r.r2 >> 64), r.r3,
                 r.r4.im, r.r5 == data, (int)r.r6.rank, *r.r7.aligned, r.r8.aligned[1].im,
                 (int)r.r9.sizes[0], r.r10 & 0xffffff, r.r11[0]);"""
        expected = "1 200 9 0.5 7 1 1 3f80 4 3 77 5"
        self.assertEqual(self.run_host(["k"], body), expected)
        cxx = f"c++ -std=c++11 {STRICT} -x c++ host.c -x none k.o {RUNTIME} && ./a.out"
        self.assertEqual(self.shell(cxx), expected)

    def test_an_f16_is_a_float16(self) -> None:
        self.build("k", "func.func @f(%x: f16) -> f16 { %y = math.sqrt %x : f16 \n return %y : f16 }")
        self.assertEqual(self.run_host(["k"], 'printf("%g", (double)_mlir_ciface_f(6.25));'), "2.5")


class Refusals(AheadTest):
    def refuse(self, text: str, message: str, *flags: str, status: int = 1) -> None:
        output = self.folder / "out"
        output.write_text("as it was")
        for stage in "object", "shared", "header":
            done = self.memrun(text, f"--emit={stage}", "-o", "out", *flags, status=status)
            self.assertIn(message, done.stderr)
            self.assertEqual(output.read_text(), "as it was")

    def test_a_function_that_c_cannot_name(self) -> None:
        self.refuse('func.func @"a b"() { return }', "1:1: error: unsupported: C cannot name")

    def test_an_import_that_an_object_cannot_name(self) -> None:
        for name in "a+1", "_binding":
            text = f"""func.func private @"{name}"()
                       func.func @f() {{ call @"{name}"() : () -> () \n return }}"""
            self.refuse(text, f"cannot import '{name}'")

    def test_a_vector_by_value(self) -> None:
        self.refuse(identity("vector<4xf32>"), "unsupported: 'vector<4xf32>' cannot pass")

    def test_nothing_public(self) -> None:
        self.refuse("func.func private @f() { return }", "defines no public function")

    def test_an_unknown_cpu(self) -> None:
        self.refuse(SCALE, "--cpu takes one of host, portable", "--cpu=z80", status=2)


if __name__ == "__main__":
    unittest.main()
