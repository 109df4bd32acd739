// Reductions, scans and products of floats, with and without masks.
#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}
#matmul = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
                   affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

func.func @main() {
  %ten = arith.constant 10.0 : f32
  %row = arith.constant dense<[1.5, -2.0, 4.0]> : vector<3xf32>
  %pair = arith.constant dense<[100.0, 200.0]> : vector<2xf32>
  %matrix = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %square = arith.constant dense<0.5> : vector<2x2xf32>
  %first_two = vector.constant_mask [2] : vector<3xi1>

  %product = vector.reduction <mul>, %row, %ten : vector<3xf32> into f32
  vector.print %product : f32  // CHECK: -120
  %greatest = vector.mask %first_two {
    vector.reduction <maxnumf>, %row : vector<3xf32> into f32
  } : vector<3xi1> -> f32
  vector.print %greatest : f32  // CHECK-NEXT: 1.5
  // In any other order, the sum would not be 1.
  %cancelling = arith.constant dense<[1.0e9, 1.0, -1.0e9, 1.0]> : vector<4xf32>
  %in_order = vector.reduction <add>, %cancelling : vector<4xf32> into f32
  vector.print %in_order : f32  // CHECK-NEXT: 1
  %halves = arith.constant dense<[0.5, 3.0, -1.0, 8.0]> : vector<4xf16>
  %least = vector.reduction <minimumf>, %halves : vector<4xf16> into f16
  vector.print %least : f16  // CHECK-NEXT: -1
  %bytes = arith.constant dense<[3, -1, 6, 7, 2, 3]> : vector<6xi8>
  %unsigned = vector.reduction <maxui>, %bytes : vector<6xi8> into i8
  vector.print %unsigned : i8  // CHECK-NEXT: -1
  %common = vector.reduction <and>, %bytes : vector<6xi8> into i8
  vector.print %common : i8  // CHECK-NEXT: 2

  %sums = vector.multi_reduction <add>, %matrix, %pair [1] : vector<2x3xf32> to vector<2xf32>
  vector.print %sums : vector<2xf32>  // CHECK-NEXT: ( 106, 215 )
  %running, %last = vector.scan <add>, %matrix, %pair {inclusive = false, reduction_dim = 1}
      : vector<2x3xf32>, vector<2xf32>
  vector.print %running : vector<2x3xf32>  // CHECK-NEXT: ( ( 100, 101, 103 ), ( 200, 204, 209 ) )
  vector.print %last : vector<2xf32>  // CHECK-NEXT: ( 103, 209 )

  %outer = vector.outerproduct %pair, %row, %matrix : vector<2xf32>, vector<3xf32>
  vector.print %outer : vector<2x3xf32>  // CHECK-NEXT: ( ( 151, -198, 403 ), ( 304, -395, 806 ) )
  %scaled = vector.outerproduct %row, %ten : vector<3xf32>, f32
  vector.print %scaled : vector<3xf32>  // CHECK-NEXT: ( 15, -20, 40 )
  // 4097 * 4097 needs 25 bits, so these give 1 only if they round once.
  %x = arith.constant dense<4097.0> : vector<1xf32>
  %scale = arith.constant 4097.0 : f32
  %almost = arith.constant dense<-16785408.0> : vector<1xf32>
  %fused = vector.fma %x, %x, %almost : vector<1xf32>
  vector.print %fused : vector<1xf32>  // CHECK-NEXT: ( 1 )
  %fused_too = vector.outerproduct %x, %scale, %almost : vector<1xf32>, f32
  vector.print %fused_too : vector<1xf32>  // CHECK-NEXT: ( 1 )

  %dot = vector.contract #dot %row, %row, %ten : vector<3xf32>, vector<3xf32> into f32
  vector.print %dot : f32  // CHECK-NEXT: 32.25
  %gram = vector.contract #matmul %matrix, %matrix, %square
      : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  vector.print %gram : vector<2x2xf32>  // CHECK-NEXT: ( ( 14.5, 32.5 ), ( 32.5, 77.5 ) )
  %partial = vector.mask %first_two {
    vector.contract #dot %row, %row, %ten : vector<3xf32>, vector<3xf32> into f32
  } : vector<3xi1> -> f32
  vector.print %partial : f32  // CHECK-NEXT: 16.25
  return
}
