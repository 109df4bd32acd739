// Cases may be negative, out of order or repeated, and share a block with different operands.
func.func @classify(%n: i8) -> i32 {
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %c30 = arith.constant 30 : i32
  %c99 = arith.constant 99 : i32
  cf.switch %n : i8, [
    default: ^done(%c99 : i32),
    2: ^done(%c10 : i32),
    -1: ^done(%c20 : i32),
    0: ^zero,
    2: ^done(%c30 : i32)
  ]
^zero:
  cf.switch %n : i8, [default: ^done(%c30 : i32)]
^done(%class: i32):
  return %class : i32
}

func.func @main() {
  %first = arith.constant -2 : i8
  %last = arith.constant 2 : i8
  %c1 = arith.constant 1 : i8
  cf.br ^loop(%first : i8)
^loop(%n: i8):
  %class = call @classify(%n) : (i8) -> i32
  vector.print %class : i32
  %next = arith.addi %n, %c1 : i8
  %more = arith.cmpi sle, %next, %last : i8
  cf.cond_br %more weights([4, 1]), ^loop(%next : i8), ^exit
^exit:
  %finished = arith.cmpi eq, %n, %last : i8
  cf.assert %finished, "left the loop early"
  return
}
// CHECK: 99
// CHECK-NEXT: 20
// CHECK-NEXT: 30
// CHECK-NEXT: 99
// CHECK-NEXT: 10
