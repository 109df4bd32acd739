// Loads and stores, where the lanes that are off may lie anywhere.
memref.global @line : memref<8xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7]>
memref.global @grid : memref<2x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13]]> {alignment = 64}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %pad = arith.constant -1 : i32
  %line = memref.get_global @line : memref<8xi32>
  %grid = memref.get_global @grid : memref<2x4xi32>
  %mask = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %other = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  %offsets = arith.constant dense<[2, 1000000, -5, -1000000]> : vector<4xi32>

  %plain = vector.load %line[%c1] : memref<8xi32>, vector<4xi32>
  vector.print %plain : vector<4xi32>  // CHECK: ( 1, 2, 3, 4 )
  %masked = vector.maskedload %line[%c5], %mask, %other
      : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %masked : vector<4xi32>  // CHECK-NEXT: ( 5, -2, 7, -4 )
  %expanded = vector.expandload %line[%c5], %mask, %other
      : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %expanded : vector<4xi32>  // CHECK-NEXT: ( 5, -2, 6, -4 )
  %gathered = vector.gather %line[%c5][%offsets], %mask, %other
      : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %gathered : vector<4xi32>  // CHECK-NEXT: ( 7, -2, 0, -4 )

  vector.store %plain, %line[%c0] : memref<8xi32>, vector<4xi32>
  vector.maskedstore %line[%c5], %mask, %other : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %stored = vector.load %line[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %stored : vector<8xi32>  // CHECK-NEXT: ( 1, 2, 3, 4, 4, -1, 6, -3 )
  vector.compressstore %line[%c1], %mask, %other : memref<8xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %line[%c5][%offsets], %mask, %plain
      : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %scattered = vector.load %line[%c0] : memref<8xi32>, vector<8xi32>
  vector.print %scattered : vector<8xi32>  // CHECK-NEXT: ( 3, -1, -3, 4, 4, -1, 6, 1 )

  %turned = vector.transfer_read %grid[%c0, %c1], %pad
      {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x4xi32>, vector<4x3xi32>
  vector.print %turned : vector<4x3xi32>  // CHECK-NEXT: ( ( 1, 11, -1 ), ( 2, 12, -1 ), ( 3, 13, -1 ), ( -1, -1, -1 ) )
  vector.mask %mask {
    vector.transfer_write %other, %grid[%c1, %c1] : vector<4xi32>, memref<2x4xi32>
  } : vector<4xi1>
  %whole = vector.type_cast %grid : memref<2x4xi32> to memref<vector<2x4xi32>>
  %all = memref.load %whole[] : memref<vector<2x4xi32>>
  vector.print %all : vector<2x4xi32>  // CHECK-NEXT: ( ( 0, 1, 2, 3 ), ( 10, -1, 12, -3 ) )
  return
}
