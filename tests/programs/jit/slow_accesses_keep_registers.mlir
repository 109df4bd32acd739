// A view that overhangs its buffer has each access checked by the runtime, in the middle of a loop
// whose integers and floats must come through unharmed.
func.func private @printI64(i64)
func.func private @printF64(f64)
func.func private @printNewline()

func.func @sum(%buffer: memref<?xf64>, %claimed: index, %used: index) -> (f64, f64, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %one = arith.constant 1.0 : f64
  %seed = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %view = memref.reinterpret_cast %buffer to offset: [0], sizes: [%claimed], strides: [1]
      : memref<?xf64> to memref<?xf64>
  %r:3 = scf.for %i = %c0 to %used step %c1 iter_args(%sum = %zero, %product = %one, %power = %seed)
      -> (f64, f64, i64) {
    %tripled = arith.muli %power, %three : i64
    %x = memref.load %view[%i] : memref<?xf64>
    %next_sum = arith.addf %sum, %x : f64
    memref.store %next_sum, %view[%i] : memref<?xf64>
    %next_product = arith.mulf %product, %x : f64
    scf.yield %next_sum, %next_product, %tripled : f64, f64, i64
  }
  return %r#0, %r#1, %r#2 : f64, f64, i64
}

memref.global @numbers : memref<5xf64> = dense<[1.0, 2.0, 3.0, 4.0, 5.0]>
memref.global @sizes : memref<2xindex> = dense<[100, 5]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sizes = memref.get_global @sizes : memref<2xindex>
  %claimed = memref.load %sizes[%c0] : memref<2xindex>
  %used = memref.load %sizes[%c1] : memref<2xindex>
  %numbers = memref.get_global @numbers : memref<5xf64>
  %buffer = memref.cast %numbers : memref<5xf64> to memref<?xf64>
  %r:3 = call @sum(%buffer, %claimed, %used) : (memref<?xf64>, index, index) -> (f64, f64, i64)
  call @printF64(%r#0) : (f64) -> ()  // CHECK: 15
  call @printNewline() : () -> ()
  call @printF64(%r#1) : (f64) -> ()  // CHECK-NEXT: 120
  call @printNewline() : () -> ()
  call @printI64(%r#2) : (i64) -> ()  // CHECK-NEXT: 243
  call @printNewline() : () -> ()
  return
}
