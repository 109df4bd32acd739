// Scalars, vectors, strings and punctuation look as they do upstream.
func.func @main() {
  %true = arith.constant true
  %byte = arith.constant -3 : i8
  %index = arith.constant -1 : index
  %half = arith.constant 1.5 : f16
  %brain = arith.constant -2.5 : bf16
  %double = arith.constant 1.0e-7 : f64
  vector.print %true : i1      // CHECK: 1
  vector.print %byte : i8      // CHECK-NEXT: -3
  vector.print %index : index  // CHECK-NEXT: 18446744073709551615
  vector.print %half : f16     // CHECK-NEXT: 1.5
  vector.print %brain : bf16   // CHECK-NEXT: -2.5
  vector.print %double : f64   // CHECK-NEXT: 1e-07

  %point = arith.constant dense<0.25> : vector<f32>
  %matrix = arith.constant dense<[[1, -2], [3, 4]]> : vector<2x2xi4>
  %unsigned = arith.constant dense<[0, 255]> : vector<2xui8>
  vector.print %point : vector<f32>       // CHECK-NEXT: ( 0.25 )
  vector.print %matrix : vector<2x2xi4>   // CHECK-NEXT: ( ( 1, -2 ), ( 3, 4 ) )
  vector.print %unsigned : vector<2xui8>  // CHECK-NEXT: ( 0, 255 )

  // CHECK-NEXT: pair: ( -3, 1 )
  vector.print str "pair: "
  vector.print punctuation <open>
  vector.print %byte : i8 punctuation <comma>
  vector.print %true : i1 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print
  return
}
