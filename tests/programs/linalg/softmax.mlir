// Along either dimension, and with inputs whose powers alone would overflow.
!matrix = memref<2x2xf32>
memref.global "private" constant @scores : !matrix = dense<[[1000.0, 1000.0], [1001.0, 998.0]]>

func.func @main() {
  %scores = memref.get_global @scores : !matrix
  %out = memref.alloca() : !matrix
  linalg.softmax dimension(1) ins(%scores : !matrix) outs(%out : !matrix)
  %rows = affine.vector_load %out[0, 0] : !matrix, vector<2x2xf32>
  vector.print %rows : vector<2x2xf32> // CHECK: ( ( 0.5, 0.5 ), ( 0.952574, 0.0474259 ) )

  linalg.softmax dimension(0) ins(%scores : !matrix) outs(%out : !matrix)
  %columns = affine.vector_load %out[0, 0] : !matrix, vector<2x2xf32>
  vector.print %columns : vector<2x2xf32>
  // CHECK-NEXT: ( ( 0.268941, 0.880797 ), ( 0.731059, 0.119203 ) )
  return
}
