// Scalars reach C, and come back, in the registers that upstream's lowering would use.
func.func private @abs(i8 {llvm.signext}) -> i32
func.func private @toupper(i8 {llvm.zeroext}) -> i8
func.func private @ldexpf(f32, i32) -> f32
func.func private @ldiv(i64, i64) -> (i64, i64)
func.func private @conj(complex<f64>) -> complex<f64>
// The low half of a float's bits passes through this unchanged.
func.func private @fabsf(f16) -> f16

func.func @main() {
  %negative = arith.constant -5 : i8
  %abs = call @abs(%negative) : (i8) -> i32
  vector.print %abs : i32  // CHECK: 5

  %letter = arith.constant 97 : i8
  %capital = call @toupper(%letter) : (i8) -> i8
  vector.print %capital : i8  // CHECK-NEXT: 65

  %fraction = arith.constant 1.5 : f32
  %scaled = call @ldexpf(%fraction, %abs) : (f32, i32) -> f32
  vector.print %scaled : f32  // CHECK-NEXT: 48

  %c17 = arith.constant 17 : i64
  %c5 = arith.constant 5 : i64
  %quotient, %remainder = call @ldiv(%c17, %c5) : (i64, i64) -> (i64, i64)
  vector.print %quotient : i64  // CHECK-NEXT: 3
  vector.print %remainder : i64  // CHECK-NEXT: 2

  %z = complex.constant [1.0, 2.0] : complex<f64>
  %mirrored = call @conj(%z) : (complex<f64>) -> complex<f64>
  %im = complex.im %mirrored : complex<f64>
  vector.print %im : f64  // CHECK-NEXT: -2

  %half = arith.constant -2.5 : f16
  %same = call @fabsf(%half) : (f16) -> f16
  %wide = arith.extf %same : f16 to f32
  vector.print %wide : f32  // CHECK-NEXT: -2.5
  return
}
