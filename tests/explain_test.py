"""Tests of `memrun explain`: the views that it draws, and the strides that it measures."""

import json
import unittest
from typing import Any
from xml.etree import ElementTree

from harness import REPOSITORY, CommandTest

KERNELS = (REPOSITORY / "examples/kernels.mlir").read_text()

VIEWS = """
func.func @tiles(%a: memref<1024x1024xf32>) {
  affine.for %i = 0 to 900 step 100 {
    %band = memref.subview %a[%i, 0] [128, 24] [1, 1]
        : memref<1024x1024xf32> to memref<128x24xf32, strided<[1024, 1], offset: ?>>
  }
  return
}
func.func @reshapes() {
  %c8 = arith.constant 8 : index
  %bytes = memref.alloca() : memref<32xi8>
  %floats = memref.view %bytes[%c8][] : memref<32xi8> to memref<4xf32>
  %square = memref.expand_shape %floats [[0, 1]] output_shape [2, 2]
      : memref<4xf32> into memref<2x2xf32>
  %sliding = memref.reinterpret_cast %bytes to offset: [0], sizes: [3, 2], strides: [1, 1]
      : memref<32xi8> to memref<3x2xi8, strided<[1, 1]>>
  return
}
func.func @faults(%a: memref<4xf32>) -> f32 {
  %c5 = arith.constant 5 : index
  %long = memref.reinterpret_cast %a to offset: [0], sizes: [6], strides: [1]
      : memref<4xf32> to memref<6xf32>
  %x = memref.load %long[%c5] : memref<6xf32>
  return %x : f32
}
"""

WALKS = """
func.func @walks(%table: memref<128x16xf32>, %picks: memref<64xindex>, %out: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c64 = arith.constant 64 : index
  affine.for %round = 0 to 3 {
    scf.while (%i = %c0) : (index) -> index {
      %more = arith.cmpi ult, %i, %c64 : index
      scf.condition(%more) %i : index
    } do {
    ^bb0(%i: index):
      %pick = memref.load %picks[%i] : memref<64xindex>
      %x = memref.load %table[%pick, %round] : memref<128x16xf32>
      memref.store %x, %out[%i] : memref<64xf32>
      %next = arith.addi %i, %c2 : index
      scf.yield %next : index
    }
  }
  return
}
"""

RECURRENCE = """
func.func @chase(%next: memref<128xindex>) {
  affine.for %i = 0 to 128 {
    %j = affine.load %next[%i] : memref<128xindex>
    memref.store %i, %next[%j] : memref<128xindex>
  }
  return
}
"""


class Explain(CommandTest):
    def explain(self, text: str, *flags: str, status: int = 0) -> dict[str, Any]:
        done = self.memrun(text, "explain", "--format=json", *flags, status=status)
        return dict(json.loads(done.stdout))

    def accesses(self, text: str, *flags: str) -> list[tuple[str, str, float, list[int | None]]]:
        return [
            (a["kind"], a["memref"], a["cache_line_use"], [loop["stride"] for loop in a["loops"]])
            for a in self.explain(text, *flags)["accesses"]
        ]

    def test_views_are_drawn_on_their_buffer(self) -> None:
        window, lattice, diagonal, tail = self.explain(KERNELS, "-e", "views")["views"]
        self.assertEqual(window["offset"], 27)
        self.assertEqual((window["sizes"], window["strides"]), ([4, 6], [12, 1]))
        self.assertTrue(window["arithmetic"][0].endswith("= 0 + 2 x 12 + 3 x 1 = 27"))
        self.assertEqual(
            window["picture"]["cells"],
            ["." * 12] * 2 + ["...######...", "...####X#..."] * 2 + ["." * 12] * 2,
        )
        self.assertEqual([other["name"] for other in lattice["overlaps"]], ["%window"])
        self.assertIn("the source's offset, 27, is dropped", diagonal["arithmetic"][0])
        cells = diagonal["picture"]["cells"]
        self.assertEqual([row.find("#") for row in cells[:5]], [0, 1, 2, 3, -1])
        self.assertEqual(diagonal["overlaps"], [])
        self.assertEqual((tail["leaves_allocation"], tail["elements_outside"]), (True, 5))
        self.assertEqual(tail["picture"]["cells"][-2:], ["#####.......", "!!!!!       "])

    def test_a_large_buffer_is_scaled_down_and_tiles_overlap(self) -> None:
        views = self.explain(VIEWS, "-e", "tiles")["views"]
        picture = views[0]["picture"]
        self.assertEqual((len(views), views[0]["runs"]), (4, 9))
        self.assertEqual((picture["cell_height"], picture["cell_width"]), (64, 16))
        self.assertEqual([row[:3] for row in picture["cells"][:3]], ["#+.", "XX.", "..."])
        self.assertEqual([other["run"] for other in views[1]["overlaps"]], [1, 3])

    def test_views_of_a_buffer_in_the_frame(self) -> None:
        floats, square, sliding = self.explain(VIEWS, "-e", "reshapes")["views"]
        self.assertEqual(floats["arithmetic"][0], "the aligned pointer moves by 8 bytes")
        self.assertEqual(floats["picture"]["cells"], ["..####.."])
        self.assertEqual((square["buffer"], square["overlaps"]), ("%bytes", []))
        self.assertIn("stride 0 = size 1 x stride 1 = 2 x 1 = 2", square["arithmetic"])
        self.assertTrue(sliding["overlaps_itself"])
        self.assertEqual(sliding["picture"]["cells"], ["#XX#" + "." * 28])

    def test_what_came_before_a_fault_is_shown(self) -> None:
        (view,) = self.explain(VIEWS, "-e", "faults", status=3)["views"]
        self.assertEqual(view["picture"]["cells"], ["####", "!!  "])

    def test_the_column_walk_of_a_product_comes_first(self) -> None:
        found = self.accesses(KERNELS, "-e", "product", "--set=n=100")
        self.assertEqual(found[0], ("load", "%b", 4 / 64, [0, 4, 400]))
        self.assertIn(("load", "%a", 1, [400, 0, 4]), found)
        self.assertIn(("store", "%c", 1, [400, 4, 0]), found)

    def test_strides_follow_the_input(self) -> None:
        found = self.accesses(KERNELS, "-e", "scale", "--input=transpose:step=-2:5x9=random")
        self.assertEqual(found[0], ("load", "%a", 0.1, [-8, 40]))

    def test_gathers_and_while_loops(self) -> None:
        table, picks, out = self.accesses(WALKS)
        self.assertEqual((table[1], table[3]), ("%table", [4, None]))
        self.assertLess(table[2], 0.1)
        self.assertEqual(picks, ("load", "%picks", 0.5, [0, 16]))
        self.assertEqual(out, ("store", "%out", 0.5, [0, 8]))

    def test_remarks_say_what_was_done_and_what_prevented_it(self) -> None:
        remarks = self.explain(KERNELS, "-e", "scale", "--set=n=256")["remarks"]
        self.assertTrue(any(r["nest"] == 10 and "vectorised," in r["message"] for r in remarks))
        remarks = self.explain(RECURRENCE)["remarks"]
        self.assertIn((3, 5), [(r["nest"], r["line"]) for r in remarks])

    def test_text_and_picture(self) -> None:
        done = self.memrun(KERNELS, "explain", "-e", "views", "--svg=a.svg")
        self.assertIn("      . . . # # # # X # . . .\n", done.stdout)
        self.assertIn("leaves its allocation by 5 elements", done.stdout)
        picture = ElementTree.parse(self.folder / "a.svg").getroot()
        self.assertIn("offset 27, sizes [4, 6], strides [12, 1]", picture.itertext())


if __name__ == "__main__":
    unittest.main()
