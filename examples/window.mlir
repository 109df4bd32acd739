// A view shares its matrix's memory: filling a 2x2 window changes the matrix.
memref.global @matrix : memref<3x4xi32> = dense<0>
func.func private @printMemrefI32(memref<*xi32>)
func.func @main() {
  %matrix = memref.get_global @matrix : memref<3x4xi32>
  %window = memref.subview %matrix[1, 1] [2, 2] [1, 1]
      : memref<3x4xi32> to memref<2x2xi32, strided<[4, 1], offset: 5>>
  %seven = arith.constant 7 : i32
  linalg.fill ins(%seven : i32) outs(%window : memref<2x2xi32, strided<[4, 1], offset: 5>>)
  %any = memref.cast %matrix : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}
