// Ops that only move lanes about, at ranks 0 to 3.
func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %row = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %column = arith.constant dense<[[8], [9]]> : vector<2x1xi32>
  %matrix = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>

  %point = vector.broadcast %seven : i32 to vector<i32>
  vector.print %point : vector<i32>  // CHECK: ( 7 )
  %stretched = vector.broadcast %column : vector<2x1xi32> to vector<2x2x3xi32>
  vector.print %stretched : vector<2x2x3xi32>  // CHECK-NEXT: ( ( ( 8, 8, 8 ), ( 9, 9, 9 ) ), ( ( 8, 8, 8 ), ( 9, 9, 9 ) ) )
  %turned = vector.transpose %stretched, [2, 0, 1] : vector<2x2x3xi32> to vector<3x2x2xi32>
  vector.print %turned : vector<3x2x2xi32>  // CHECK-NEXT: ( ( ( 8, 9 ), ( 8, 9 ) ), ( ( 8, 9 ), ( 8, 9 ) ), ( ( 8, 9 ), ( 8, 9 ) ) )
  %recut = vector.shape_cast %matrix : vector<2x3xi32> to vector<3x2xi32>
  vector.print %recut : vector<3x2xi32>  // CHECK-NEXT: ( ( 1, 2 ), ( 3, 4 ), ( 5, 6 ) )
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>  // CHECK-NEXT: ( 0, 1, 2 )

  %lane = vector.extract %point[] : i32 from vector<i32>
  vector.print %lane : i32  // CHECK-NEXT: 7
  %second = vector.extract %matrix[%c1] : vector<3xi32> from vector<2x3xi32>
  vector.print %second : vector<3xi32>  // CHECK-NEXT: ( 4, 5, 6 )
  %poked = vector.insert %seven, %matrix[0, %c1] : i32 into vector<2x3xi32>
  vector.print %poked : vector<2x3xi32>  // CHECK-NEXT: ( ( 1, 7, 3 ), ( 4, 5, 6 ) )
  %doubled = vector.insert %row, %matrix[1] : vector<3xi32> into vector<2x3xi32>
  vector.print %doubled : vector<2x3xi32>  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 1, 2, 3 ) )
  %e:3 = vector.to_elements %second : vector<3xi32>
  %square = vector.from_elements %e#2, %e#1, %e#0, %seven : vector<2x2xi32>
  vector.print %square : vector<2x2xi32>  // CHECK-NEXT: ( ( 6, 5 ), ( 4, 7 ) )

  %slice = vector.extract_strided_slice %matrix {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]}
      : vector<2x3xi32> to vector<2x2xi32>
  vector.print %slice : vector<2x2xi32>  // CHECK-NEXT: ( ( 2, 3 ), ( 5, 6 ) )
  %patched = vector.insert_strided_slice %square, %stretched {offsets = [1, 0, 1], strides = [1, 1]}
      : vector<2x2xi32> into vector<2x2x3xi32>
  vector.print %patched : vector<2x2x3xi32>  // CHECK-NEXT: ( ( ( 8, 8, 8 ), ( 9, 9, 9 ) ), ( ( 8, 6, 5 ), ( 9, 4, 7 ) ) )
  %picked = vector.shuffle %square, %recut [4, 0, 2] : vector<2x2xi32>, vector<3x2xi32>
  vector.print %picked : vector<3x2xi32>  // CHECK-NEXT: ( ( 5, 6 ), ( 6, 5 ), ( 1, 2 ) )
  %pair = vector.shuffle %point, %point [1, 0] : vector<i32>, vector<i32>
  vector.print %pair : vector<2xi32>  // CHECK-NEXT: ( 7, 7 )
  %woven = vector.interleave %square, %slice : vector<2x2xi32> -> vector<2x4xi32>
  vector.print %woven : vector<2x4xi32>  // CHECK-NEXT: ( ( 6, 2, 5, 3 ), ( 4, 5, 7, 6 ) )
  %even, %odd = vector.deinterleave %woven : vector<2x4xi32> -> vector<2x2xi32>
  vector.print %even : vector<2x2xi32>  // CHECK-NEXT: ( ( 6, 5 ), ( 4, 7 ) )
  vector.print %odd : vector<2x2xi32>  // CHECK-NEXT: ( ( 2, 3 ), ( 5, 6 ) )

  %bytes = arith.constant dense<[[0x21, -1], [1, 2]]> : vector<2x2xi8>
  %words = vector.bitcast %bytes : vector<2x2xi8> to vector<2x1xi16>
  vector.print %words : vector<2x1xi16>  // CHECK-NEXT: ( ( -223 ), ( 513 ) )
  %nibbles = vector.bitcast %bytes : vector<2x2xi8> to vector<2x4xi4>
  vector.print %nibbles : vector<2x4xi4>  // CHECK-NEXT: ( ( 1, 2, -1, -1 ), ( 1, 0, 2, 0 ) )

  %far = arith.constant 0x100000000 : index
  %negative = arith.constant -1 : index
  %box = vector.create_mask %c1, %far : vector<2x3xi1>
  vector.print %box : vector<2x3xi1>  // CHECK-NEXT: ( ( 1, 1, 1 ), ( 0, 0, 0 ) )
  %none = vector.create_mask %negative : vector<2xi1>
  vector.print %none : vector<2xi1>  // CHECK-NEXT: ( 0, 0 )
  %fixed = vector.constant_mask [2, 1] : vector<3x2xi1>
  vector.print %fixed : vector<3x2xi1>  // CHECK-NEXT: ( ( 1, 0 ), ( 1, 0 ), ( 0, 0 ) )
  %on = vector.constant_mask [1] : vector<i1>
  vector.print %on : vector<i1>  // CHECK-NEXT: ( 1 )
  return
}
