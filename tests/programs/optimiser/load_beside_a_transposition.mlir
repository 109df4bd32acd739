// flags: --engine=jit
// The inner nest becomes a copy, which still writes what the outer loop loads.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 9 : index
  %c64 = arith.constant 64 : index
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i32
  %a = memref.alloc() : memref<64x64xi32>
  %b = memref.alloc() : memref<64x64xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<64x64xi32>)
  linalg.fill ins(%zero : i32) outs(%b : memref<64x64xi32>)
  %r = scf.for %t = %c0 to %c3 step %c1 iter_args(%s = %zero) -> i32 {
    %x = memref.load %b[%c1, %c0] : memref<64x64xi32>
    scf.for %i = %c0 to %c64 step %c1 {
      scf.for %j = %c0 to %c64 step %c1 {
        %v = memref.load %a[%j, %i] : memref<64x64xi32>
        memref.store %v, %b[%i, %j] : memref<64x64xi32>
      }
    }
    %n = arith.addi %s, %x : i32
    scf.yield %n : i32
  }
  vector.print %r : i32  // CHECK: 8
  return
}
