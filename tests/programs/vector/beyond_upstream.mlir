// Cases that upstream defines but cannot lower, and choices that it leaves open.
#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}
memref.global @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %grid = memref.get_global @grid : memref<2x3xi32>

  // A mask has the shape of what is read, and a passthru that of the result.
  %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
  %passthru = arith.constant dense<9> : vector<3x2xi32>
  %turned = vector.mask %mask, %passthru {
    vector.transfer_read %grid[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>}
        : memref<2x3xi32>, vector<3x2xi32>
  } : vector<2x3xi1> -> vector<3x2xi32>
  vector.print %turned : vector<3x2xi32>  // CHECK: ( ( 1, 9 ), ( 2, 9 ), ( 9, 9 ) )

  // A gather obeys both its masks.
  %offsets = arith.constant dense<[2, 77, 88]> : vector<3xindex>
  %own = arith.constant dense<[true, true, false]> : vector<3xi1>
  %outer = arith.constant dense<[true, false, true]> : vector<3xi1>
  %sevens = arith.constant dense<7> : vector<3xi32>
  %gathered = vector.mask %outer {
    vector.gather %grid[%c1, %c0][%offsets], %own, %sevens
        : memref<2x3xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  } : vector<3xi1> -> vector<3xi32>
  vector.print %gathered : vector<3xi32>  // CHECK-NEXT: ( 6, 7, 7 )

  // The elements of a memref may be vectors, here with padded rows.
  %rows = memref.alloca() : memref<2xvector<3xi32>>
  %matrix = vector.load %grid[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  vector.transfer_write %matrix, %rows[%c0] : vector<2x3xi32>, memref<2xvector<3xi32>>
  vector.store %gathered, %rows[%c0] : memref<2xvector<3xi32>>, vector<3xi32>
  %first = vector.load %rows[%c0] : memref<2xvector<3xi32>>, vector<3xi32>
  %tail = vector.transfer_read %rows[%c1], %first : memref<2xvector<3xi32>>, vector<2x3xi32>
  vector.print %tail : vector<2x3xi32>  // CHECK-NEXT: ( ( 4, 5, 6 ), ( 6, 7, 7 ) )

  // Each lane is an element of the memref, however narrow.
  %flags = memref.alloca() : memref<3xi1>
  vector.store %own, %flags[%c0] : memref<3xi1>, vector<3xi1>
  %flag = memref.load %flags[%c1] : memref<3xi1>
  vector.print %flag : i1  // CHECK-NEXT: 1

  // A position outside a vector is no fault.
  %far = arith.constant 1000000 : index
  %poison = vector.extract %matrix[%far] : vector<3xi32> from vector<2x3xi32>
  vector.print %poison : vector<3xi32>  // CHECK-NEXT: {{\( .* \)}}

  // A contraction widens its factors, sums their products in order, and adds the accumulator last.
  %lhs = arith.constant dense<[32768.0, 1.0, -32768.0, 1.0]> : vector<4xf16>
  %rhs = arith.constant dense<[32768.0, 1.0, 32768.0, 1.0]> : vector<4xf16>
  %half = arith.constant 0.5 : f32
  %sum = vector.contract #dot %lhs, %rhs, %half : vector<4xf16>, vector<4xf16> into f32
  vector.print %sum : f32  // CHECK-NEXT: 1.5
  return
}
