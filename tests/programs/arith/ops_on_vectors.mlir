// Ops apply lane by lane, at any rank.
func.func @main() {
  %v0 = arith.constant dense<[[7, -7], [7, -7]]> : vector<2x2xi32>
  %v1 = arith.constant dense<[[2, 2], [-2, -2]]> : vector<2x2xi32>
  %v2 = arith.constant dense<[100, -100, 3]> : vector<3xi8>
  %v3 = arith.constant dense<[100, 100, -1]> : vector<3xi8>
  %v4 = arith.constant dense<[true, false, true]> : vector<3xi1>
  %false = arith.constant false
  %v6 = arith.constant dense<[2.0, -1.0, 0.5]> : vector<3xf32>
  %v7 = arith.constant dense<[3.0, 4.0, -5.0]> : vector<3xf32>

  %0 = arith.floordivsi %v0, %v1 : vector<2x2xi32>
  vector.print %0 : vector<2x2xi32>  // CHECK: ( ( 3, -4 ), ( -4, 3 ) )
  %1, %2 = arith.mulsi_extended %v2, %v3 : vector<3xi8>
  vector.print %1 : vector<3xi8>  // CHECK-NEXT: ( 16, -16, -3 )
  vector.print %2 : vector<3xi8>  // CHECK-NEXT: ( 39, -40, -1 )
  %3 = arith.select %v4, %v2, %v3 : vector<3xi1>, vector<3xi8>
  vector.print %3 : vector<3xi8>  // CHECK-NEXT: ( 100, 100, 3 )
  %4 = arith.select %false, %v2, %v3 : vector<3xi8>
  vector.print %4 : vector<3xi8>  // CHECK-NEXT: ( 100, 100, -1 )
  %5 = arith.uitofp %v2 : vector<3xi8> to vector<3xf32>
  vector.print %5 : vector<3xf32>  // CHECK-NEXT: ( 100, 156, 3 )
  %6 = math.ipowi %v1, %v0 : vector<2x2xi32>
  vector.print %6 : vector<2x2xi32>  // CHECK-NEXT: ( ( 128, 0 ), ( -128, 0 ) )
  %7 = math.fpowi %v6, %v2 : vector<3xf32>, vector<3xi8>
  vector.print %7 : vector<3xf32>  // CHECK-NEXT: ( 1.26765e+30, 1, 0.125 )
  %8 = math.copysign %v7, %v6 : vector<3xf32>
  vector.print %8 : vector<3xf32>  // CHECK-NEXT: ( 3, -4, 5 )
  return
}
