func.func @main(%x: f32) {
  // expected-error @+1 {{branch operand}}
  cf.br ^next(%x : f32)
// expected-note @+1 {{the block branched to is here}}
^next(%y: i32):
  return
}

// -----

func.func @main(%c: i1) {
  // expected-error @+1 {{expected 2 branch weights, found 3}}
  cf.cond_br %c weights([1, 2, 3]), ^exit, ^exit
^exit:
  return
}

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{found 2 case values for 1 case destinations}}
  "cf.switch"(%n)[^exit, ^exit] <{case_operand_segments = array<i32: 0>,
      case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}>
      : (i32) -> ()
^exit:
  return
}

// -----

func.func @main(%n: i32) {
  // expected-error @+1 {{to deal 0 operands to 1 cases}}
  "cf.switch"(%n)[^exit, ^exit] <{case_operand_segments = array<i32: 5>,
      case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}>
      : (i32) -> ()
^exit:
  return
}
