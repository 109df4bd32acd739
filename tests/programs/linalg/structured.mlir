// The ops that are given their maps, their dimensions or their region.
!wide = memref<2x3xi32>
!tall = memref<3x2xi32>
#id = affine_map<(i, j) -> (i, j)>

func.func @show(%values: memref<?x?xi32>) {
  %base = arith.constant 1000 : i64
  %zero = arith.constant 0 : i64
  %digits = memref.alloca() : memref<i64>
  linalg.fill ins(%zero : i64) outs(%digits : memref<i64>)
  linalg.reduce ins(%values : memref<?x?xi32>) outs(%digits : memref<i64>) dimensions = [0, 1]
      (%value: i32, %so_far: i64) {
    %digit = arith.extsi %value : i32 to i64
    %shifted = arith.muli %so_far, %base : i64
    %appended = arith.addi %shifted, %digit : i64
    linalg.yield %appended : i64
  }
  %number = memref.load %digits[] : memref<i64>
  vector.print %number : i64
  return
}

func.func @main() {
  %a = memref.alloca() : !wide
  %b = memref.alloca() : !wide
  %t = memref.alloca() : !tall
  %any_a = memref.cast %a : !wide to memref<?x?xi32>
  %any_b = memref.cast %b : !wide to memref<?x?xi32>
  %any_t = memref.cast %t : !tall to memref<?x?xi32>

  // A scalar operand and two outputs. `show` gives each element three decimal digits.
  %first = arith.constant 1 : i32
  linalg.generic {indexing_maps = [affine_map<(i, j) -> ()>, #id, #id],
                  iterator_types = ["parallel", "parallel"]}
      ins(%first : i32) outs(%a, %b : !wide, !wide) {
  ^bb0(%start: i32, %old_a: i32, %old_b: i32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %position = affine.apply affine_map<(i, j) -> (i * 3 + j)>(%i, %j)
    %offset = arith.index_cast %position : index to i32
    %value = arith.addi %start, %offset : i32
    %square = arith.muli %value, %value : i32
    linalg.yield %value, %square : i32, i32
  }
  call @show(%any_a) : (memref<?x?xi32>) -> () // CHECK: 1002003004005006
  call @show(%any_b) : (memref<?x?xi32>) -> () // CHECK-NEXT: 1004009016025036

  linalg.transpose ins(%a : !wide) outs(%t : !tall) permutation = [1, 0]
  call @show(%any_t) : (memref<?x?xi32>) -> () // CHECK-NEXT: 1004002005003006
  linalg.map { arith.subi } ins(%b, %a : !wide, !wide) outs(%b : !wide)
  call @show(%any_b) : (memref<?x?xi32>) -> () // CHECK-NEXT: 2006012020030

  // The short form of a reduction puts the output first.
  %row = memref.alloca() : memref<3xi32>
  %hundred = arith.constant 100 : i32
  linalg.fill ins(%hundred : i32) outs(%row : memref<3xi32>)
  linalg.reduce { arith.subi } ins(%a : !wide) outs(%row : memref<3xi32>) dimensions = [0]
  linalg.broadcast ins(%row : memref<3xi32>) outs(%t : !tall) dimensions = [1]
  call @show(%any_t) : (memref<?x?xi32>) -> () // CHECK-NEXT: 95095093093091091

  // Subscripts that run backwards, and that are not linear.
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (1 - i, (j + 1) mod 3)>, #id],
                  iterator_types = ["parallel", "parallel"]}
      ins(%any_a : memref<?x?xi32>) outs(%any_b : memref<?x?xi32>) {
  ^bb0(%value: i32, %old: i32):
    linalg.yield %value : i32
  }
  call @show(%any_b) : (memref<?x?xi32>) -> () // CHECK-NEXT: 5006004002003001

  linalg.elementwise kind=#linalg.elementwise_kind<sub>
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j, i)>, #id]
      ins(%row, %a : memref<3xi32>, !wide) outs(%t : !tall)
  call @show(%any_t) : (memref<?x?xi32>) -> () // CHECK-NEXT: 94091091088088085

  // A transposed left operand and a broadcast right one.
  %pair = memref.alloca() : memref<2xi32>
  linalg.fill ins(%first : i32) outs(%pair : memref<2xi32>)
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>,
                                 affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %pair : !wide, memref<2xi32>) outs(%t : !tall)
  call @show(%any_t) : (memref<?x?xi32>) -> () // CHECK-NEXT: 99096098095097094
  linalg.contract indexing_maps = [affine_map<(k, m, n) -> (k)>, affine_map<(k, m, n) -> (k, n)>,
                                   affine_map<(k, m, n) -> (m, n)>]
      ins(%pair, %a : memref<2xi32>, !wide) outs(%b : !wide)
  call @show(%any_b) : (memref<?x?xi32>) -> () // CHECK-NEXT: 10013013007010010

  %least = arith.constant 10.0 : f64
  %greatest = arith.constant 999.0 : f64
  linalg.fill_rng_2d ins(%least, %greatest, %hundred : f64, f64, i32) outs(%b : !wide)
  call @show(%any_b) : (memref<?x?xi32>) -> () // CHECK-NEXT: 363617871125380634

  // In place, later iterations see what earlier ones wrote.
  %corner = memref.subview %a[0, 0] [2, 2] [1, 1] : !wide to memref<2x2xi32, strided<[3, 1]>>
  linalg.transpose ins(%corner : memref<2x2xi32, strided<[3, 1]>>)
      outs(%corner : memref<2x2xi32, strided<[3, 1]>>) permutation = [1, 0]
  call @show(%any_a) : (memref<?x?xi32>) -> () // CHECK-NEXT: 1004003004005006
  return
}
