// Poison may be passed around, and only reaching ub.unreachable is a fault.
func.func @require(%holds: i1, %unused: memref<?xf32>) {
  cf.cond_br %holds, ^fine, ^never
^never:
  // fault: @+1 assert: reached code marked unreachable
  ub.unreachable
^fine:
  vector.print %holds : i1  // CHECK: 1
  return
}

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %poison = ub.poison <#ub.poison> : memref<?xf32>
  call @require(%true, %poison) : (i1, memref<?xf32>) -> ()
  call @require(%false, %poison) : (i1, memref<?xf32>) -> ()
  return
}
