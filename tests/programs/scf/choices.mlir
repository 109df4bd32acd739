// scf.if, scf.while, scf.index_switch and scf.execute_region.

func.func @name_of(%key: index) -> i32 {
  %name = scf.index_switch %key -> i32
  case 7 {
    %0 = arith.constant 70 : i32
    scf.yield %0 : i32
  }
  case -1 {
    %0 = arith.constant -10 : i32
    scf.yield %0 : i32
  }
  case 2 {
    %0 = arith.constant 20 : i32
    scf.yield %0 : i32
  }
  case 4294967296 {
    %0 = arith.constant 32 : i32
    scf.yield %0 : i32
  }
  default {
    %0 = arith.constant 0 : i32
    scf.yield %0 : i32
  }
  return %name : i32
}

func.func @collatz_steps(%start: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %last, %is_odd, %steps = scf.while (%n = %start, %count = %c0) : (i64, i64) -> (i64, i1, i64) {
    %goes_on = arith.cmpi ne, %n, %c1 : i64
    %odd = arith.trunci %n : i64 to i1
    scf.condition(%goes_on) %n, %odd, %count : i64, i1, i64
  } do {
  ^bb0(%n: i64, %odd: i1, %count: i64):
    %next = scf.if %odd -> i64 {
      %0 = arith.muli %n, %c3 : i64
      %1 = arith.addi %0, %c1 : i64
      scf.yield %1 : i64
    } else {
      %0 = arith.shrui %n, %c1 : i64
      scf.yield %0 : i64
    }
    %more = arith.addi %count, %c1 : i64
    scf.yield %next, %more : i64, i64
  }
  return %steps : i64
}

func.func @main() {
  %start = arith.constant 27 : i64
  %steps = call @collatz_steps(%start) : (i64) -> i64
  vector.print %steps : i64
  // CHECK: 111

  %first = arith.constant -2 : index
  %end = arith.constant 9 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  scf.for %key = %first to %end step %c1 {
    %name = func.call @name_of(%key) : (index) -> i32
    %is_named = arith.cmpi ne, %name, %none : i32
    scf.if %is_named {
      vector.print %name : i32
    }
  }
  // CHECK-NEXT: -10
  // CHECK-NEXT: 20
  // CHECK-NEXT: 70
  %wide = arith.constant 4294967296 : index
  %name = call @name_of(%wide) : (index) -> i32
  vector.print %name : i32
  // CHECK-NEXT: 32
  scf.index_switch %wide
  default {
    vector.print %c1 : index
  }
  // CHECK-NEXT: 1

  %limit = arith.constant 1000 : i64
  %doubled = scf.execute_region -> i64 {
    cf.br ^test(%steps : i64)
  ^test(%n: i64):
    %is_small = arith.cmpi slt, %n, %limit : i64
    %twice = arith.addi %n, %n : i64
    cf.cond_br %is_small, ^test(%twice : i64), ^done
  ^done:
    scf.yield %n : i64
  }
  vector.print %doubled : i64
  // CHECK-NEXT: 1776
  return
}
