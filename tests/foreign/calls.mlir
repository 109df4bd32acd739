// Calls the functions of library.c, and prints calls.out.
!Row = memref<?xi32>
!View = memref<?xi32, strided<[?], offset: ?>>

func.func private @last_of(!View) -> i32
func.func private @count_to(index) -> !Row
func.func private @count_unranked(index) -> memref<*xi32>
func.func private @neighbours(i32) -> (i32, i32)
func.func private @square(i128) -> i128
func.func private @same_view(!View) -> !View attributes {llvm.emit_c_interface}
func.func private @several(index) -> (i1, !Row, f32) attributes {llvm.emit_c_interface}
func.func private @one_longer(memref<*xi32>) -> memref<*xi32> attributes {llvm.emit_c_interface}

func.func @print_last(%view: !View) {
  %last = call @last_of(%view) : (!View) -> i32
  vector.print %last : i32
  return
}

// What C allocated is the program's to free.
func.func @consume(%row: !Row) {
  %view = memref.cast %row : !Row to !View
  call @print_last(%view) : (!View) -> ()
  memref.dealloc %row : !Row
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index

  %row = call @count_to(%c9) : (index) -> !Row
  %sparse = memref.subview %row[%c1] [%c3] [%c3] : !Row to !View
  %same = call @same_view(%sparse) : (!View) -> !View
  call @print_last(%same) : (!View) -> ()
  call @consume(%row) : (!Row) -> ()

  %three = call @count_unranked(%c3) : (index) -> memref<*xi32>
  %four = call @one_longer(%three) : (memref<*xi32>) -> memref<*xi32>
  %ranked_three = memref.cast %three : memref<*xi32> to !Row
  %ranked_four = memref.cast %four : memref<*xi32> to !Row
  call @consume(%ranked_three) : (!Row) -> ()
  call @consume(%ranked_four) : (!Row) -> ()

  %flag, %counted, %ratio = call @several(%c9) : (index) -> (i1, !Row, f32)
  vector.print %flag : i1
  call @consume(%counted) : (!Row) -> ()
  vector.print %ratio : f32

  %zero = arith.constant 0 : i32
  %before, %after = call @neighbours(%zero) : (i32) -> (i32, i32)
  vector.print %before : i32
  vector.print %after : i32

  %root = arith.constant 0x10000000000000003 : i128
  %c64 = arith.constant 64 : i128
  %square = call @square(%root) : (i128) -> i128
  %shifted = arith.shrui %square, %c64 : i128
  %low = arith.trunci %square : i128 to i64
  %high = arith.trunci %shifted : i128 to i64
  vector.print %low : i64
  vector.print %high : i64
  return
}
