// With no output there is no window to fit, and a sum over nothing leaves its output as it was.
!line = memref<?xf32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %empty = memref.alloca(%c0) : !line
  %filter = memref.alloca(%c3) : !line
  linalg.conv_1d ins(%empty, %filter : !line, !line) outs(%empty : !line)

  %seven = arith.constant 7.0 : f32
  %total = memref.alloca() : memref<f32>
  linalg.fill ins(%seven : f32) outs(%total : memref<f32>)
  linalg.dot ins(%empty, %empty : !line, !line) outs(%total : memref<f32>)
  %sum = memref.load %total[] : memref<f32>
  vector.print %sum : f32 // CHECK: 7
  return
}
