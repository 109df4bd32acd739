// select chooses between whole views, and bitcast views the same bytes as another element type.
memref.global @ones : memref<2xf32> = dense<1.0>
memref.global @twos : memref<5xf32> = dense<2.0>

func.func @describe(%first: i1, %a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %chosen = arith.select %first, %a, %b : memref<?xf32>
  %bits = arith.bitcast %chosen : memref<?xf32> to memref<?xi32>
  %size = memref.dim %bits, %c0 : memref<?xi32>
  %element = memref.load %bits[%c0] : memref<?xi32>
  vector.print %size : index punctuation <comma>
  vector.print %element : i32
  return
}

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %ones = memref.get_global @ones : memref<2xf32>
  %twos = memref.get_global @twos : memref<5xf32>
  %a = memref.cast %ones : memref<2xf32> to memref<?xf32>
  %b = memref.cast %twos : memref<5xf32> to memref<?xf32>
  call @describe(%true, %a, %b) : (i1, memref<?xf32>, memref<?xf32>) -> ()  // CHECK: 2, 1065353216
  call @describe(%false, %a, %b) : (i1, memref<?xf32>, memref<?xf32>) -> ()  // CHECK: 5, 1073741824
  return
}
