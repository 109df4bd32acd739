// Tiles that overhang are padded by linalg.pack, and cut off again by linalg.unpack.
!plain = memref<2x3xi32>
memref.global "private" constant @numbers : !plain = dense<[[1, 2, 3], [4, 5, 6]]>

func.func @main() {
  %numbers = memref.get_global @numbers : !plain
  %padding = arith.constant -1 : i32
  %c2 = arith.constant 2 : index
  %tiles = memref.alloca(%c2) : memref<2x2x?xi32>
  linalg.pack %numbers padding_value(%padding : i32) outer_dims_perm = [1, 0]
      inner_dims_pos = [1] inner_tiles = [%c2] into %tiles : !plain -> memref<2x2x?xi32>
  %packed = affine.vector_load %tiles[0, 0, 0] : memref<2x2x?xi32>, vector<2x2x2xi32>
  vector.print %packed : vector<2x2x2xi32>
  // CHECK: ( ( ( 1, 2 ), ( 4, 5 ) ), ( ( 3, -1 ), ( 6, -1 ) ) )

  %back = memref.alloca() : !plain
  linalg.unpack %tiles outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [%c2]
      into %back : memref<2x2x?xi32> -> !plain
  %unpacked = affine.vector_load %back[0, 0] : !plain, vector<2x3xi32>
  vector.print %unpacked : vector<2x3xi32>
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 5, 6 ) )

  %one = memref.alloca() : memref<1x1x3x2xi32>
  linalg.pack %numbers inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %one
      : !plain -> memref<1x1x3x2xi32>
  %tile = affine.vector_load %one[0, 0, 0, 0] : memref<1x1x3x2xi32>, vector<3x2xi32>
  vector.print %tile : vector<3x2xi32>
  // CHECK-NEXT: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  return
}
