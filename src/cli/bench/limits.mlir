// The kernels that show what a machine can do at best.

// One load and one store for each element, in one stream, and nothing to allocate in the caches.
// The result does not depend on the input, which therefore never has to be restored.
func.func @update(%a: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bit = arith.constant 128 : i32
  %n = memref.dim %a, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xi32>
    %y = arith.ori %x, %bit : i32
    memref.store %y, %a[%i] : memref<?xi32>
  }
  return
}

// Multiplies and adds in enough independent lanes to hide their latency, fused where that exists.
func.func @arithmetic(%seeds: memref<?x96xf32>, %out: memref<?x96xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 20000 : index
  %half = arith.constant dense<0.5> : vector<96xf32>
  %tasks = memref.dim %out, %c0 : memref<?x96xf32>
  scf.parallel (%task) = (%c0) to (%tasks) step (%c1) {
    %seed = vector.load %seeds[%task, %c0] : memref<?x96xf32>, vector<96xf32>
    %last = scf.for %round = %c0 to %rounds step %c1 iter_args(%x = %seed) -> vector<96xf32> {
      %product = arith.mulf %x, %half fastmath<contract> : vector<96xf32>
      %sum = arith.addf %product, %half fastmath<contract> : vector<96xf32>
      scf.yield %sum : vector<96xf32>
    }
    vector.store %last, %out[%task, %c0] : memref<?x96xf32>, vector<96xf32>
    scf.reduce
  }
  return
}
