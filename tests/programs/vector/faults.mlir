// fault: @+8 out of bounds
// A lane that is on is past the end of its row.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xi32>
  %v = arith.constant dense<[0, -1, 2]> : vector<3xi32>
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  vector.maskedstore %m[%c0, %c3], %mask, %v : memref<?x4xi32>, vector<3xi1>, vector<3xi32>
  return
}
// -----
// fault: @+8 out of bounds
// An offset leads to before the start.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xi32>
  %v = arith.constant dense<[0, -1, 2]> : vector<3xi32>
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  vector.scatter %m[%c0, %c0][%v], %mask, %v : memref<?x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  return
}
// -----
// fault: @+8 out of bounds
// There is room for one of the two lanes.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xi32>
  %v = arith.constant dense<[0, -1, 2]> : vector<3xi32>
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  vector.compressstore %m[%c0, %c3], %mask, %v : memref<?x4xi32>, vector<3xi1>, vector<3xi32>
  return
}
// -----
// fault: @+8 out of bounds
// Only the dimensions that the vector runs along are clipped.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xi32>
  %v = arith.constant dense<[0, -1, 2]> : vector<3xi32>
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  vector.transfer_write %v, %m[%c3, %c0] : vector<3xi32>, memref<?x4xi32>
  return
}
// -----
// fault: @+8 out of bounds
// The last row is outside.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xi32>
  %v = arith.constant dense<[0, -1, 2]> : vector<3xi32>
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  %r = vector.load %m[%c0, %c0] : memref<?x4xi32>, vector<4x4xi32>
  return
}
// -----
// fault: @+9 use after free
// A whole row is checked against its allocation too.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc(%c3) : memref<?x4xi32>
  %v = arith.constant dense<[0, -1, 2]> : vector<3xi32>
  %mask = arith.constant dense<[false, true, true]> : vector<3xi1>
  memref.dealloc %m : memref<?x4xi32>
  vector.store %v, %m[%c0, %c0] : memref<?x4xi32>, vector<3xi32>
  return
}
