func.func @yields_another_type(%n: index, %x: f32) {
  // expected-note@+1 {{to match the results of this 'scf.for'}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %i : index // expected-error {{yielded value}}
  }
  return
}

// -----

func.func @results_without_else(%c: i1, %x: f32) {
  %r = scf.if %c -> f32 { // expected-error {{needs an 'else' region}}
    scf.yield %x : f32
  }
  return
}

// -----

func.func @while_without_condition() {
  scf.while : () -> () {
    scf.yield // expected-error {{must end with 'scf.condition'}}
  } do {
    scf.yield
  }
  return
}

// -----

func.func @repeated_case(%n: index) {
  scf.index_switch %n // expected-error {{case 3 appears twice}}
  case 3 {}
  case 1 {}
  case 3 {}
  default {}
  return
}

// -----

func.func @step_of_zero(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error@+1 {{the step of loop 0 must be positive, but is 0}}
  scf.parallel (%i) = (%c0) to (%n) step (%c0) {}
  return
}

// -----

func.func @reduction_without_region(%n: index) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) // expected-error {{expected 1 regions}}
  }
  return
}

// -----

func.func @too_few_bounds() {
  scf.forall (%i, %j) in (4) {} // expected-error {{expected 1 entry}}
  return
}
