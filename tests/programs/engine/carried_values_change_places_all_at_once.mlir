// A yield that rotates its values, here of one, two and three words, must read before it writes.
func.func @rotate(%n: index, %one: i128, %two: i128, %u: vector<3xi64>, %v: vector<3xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:6 = scf.for %i = %c0 to %n step %c1
      iter_args(%a = %one, %b = %two, %c = %u, %d = %v, %e = %c0, %f = %n)
      -> (i128, i128, vector<3xi64>, vector<3xi64>, index, index) {
    scf.yield %b, %a, %d, %c, %i, %e : i128, i128, vector<3xi64>, vector<3xi64>, index, index
  }
  %low = arith.trunci %r#0 : i128 to i64
  vector.print %low : i64            // CHECK: 2
  vector.print %r#2 : vector<3xi64>  // CHECK-NEXT: ( 4, 5, 6 )
  vector.print %r#3 : vector<3xi64>  // CHECK-NEXT: ( 1, 2, 3 )
  vector.print %r#5 : index          // CHECK-NEXT: 1
  return
}

func.func @main() {
  %n = arith.constant 3 : index
  %one = arith.constant 1 : i128
  %two = arith.constant 2 : i128
  %u = arith.constant dense<[1, 2, 3]> : vector<3xi64>
  %v = arith.constant dense<[4, 5, 6]> : vector<3xi64>
  call @rotate(%n, %one, %two, %u, %v) : (index, i128, i128, vector<3xi64>, vector<3xi64>) -> ()
  return
}
