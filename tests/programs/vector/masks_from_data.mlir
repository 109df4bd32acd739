// fault: 11 out of bounds
// Only the lanes that are on move, and only they can fault.
!cells = memref<6xi32>
!lanes = vector<4xi32>

func.func @copy_positive(%cells: !cells, %at: index, %given: !lanes) {
  %zero = arith.constant dense<0> : !lanes
  %mask = arith.cmpi sgt, %given, %zero : !lanes
  %c0 = arith.constant 0 : index
  %nines = arith.constant dense<9> : !lanes
  %old = vector.maskedload %cells[%at], %mask, %nines : !cells, vector<4xi1>, !lanes into !lanes
  vector.maskedstore %cells[%at], %mask, %given : !cells, vector<4xi1>, !lanes
  %whole = vector.load %cells[%c0] : !cells, vector<6xi32>
  vector.print %old : !lanes
  vector.print %whole : vector<6xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %cells = memref.alloc() : !cells
  %start = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
  vector.store %start, %cells[%c0] : !cells, vector<6xi32>
  %given = arith.constant dense<[7, -1, 8, 0]> : !lanes
  // CHECK: ( 1, 9, 3, 9 )
  // CHECK-NEXT: ( 7, 2, 8, 4, 5, 6 )
  func.call @copy_positive(%cells, %c0, %given) : (!cells, index, !lanes) -> ()
  // CHECK-NEXT: ( 4, 9, 6, 9 )
  // CHECK-NEXT: ( 7, 2, 8, 7, 5, 8 )
  func.call @copy_positive(%cells, %c3, %given) : (!cells, index, !lanes) -> ()
  func.call @copy_positive(%cells, %c4, %given) : (!cells, index, !lanes) -> ()
  return
}
