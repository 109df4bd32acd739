// A schedule in a module of its own.
func.func @main() -> i32 {
  %0 = arith.constant 7 : i32
  return %0 : i32 // CHECK: 7
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root // }
      : (!transform.any_op) -> !transform.any_op
    transform.print %loop {name = "}"} : !transform.any_op
    transform.yield
  }
}

// -----

// Schedules among the functions.
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @elsewhere(!transform.any_op {transform.readonly})
      -> !transform.any_op
  func.func @main() -> i32 {
    %0 = arith.constant 8 : i32
    return %0 : i32 // CHECK: 8
  }
  transform.sequence failures(propagate)
  {
  ^start(%root: !transform.any_op):
    transform.yield
  }
}
