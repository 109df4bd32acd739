// Elements that are complex, vectors, halves or booleans, and a named op in the generic syntax.
!complex = memref<2xcomplex<f32>>
!vectors = memref<2xvector<2xf32>>

func.func @main() {
  %c1 = arith.constant 1 : index
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %zs = memref.alloca() : !complex
  linalg.fill ins(%z : complex<f32>) outs(%zs : !complex)
  %wider = memref.alloca() : memref<2xcomplex<f64>>
  linalg.copy ins(%zs : !complex) outs(%wider : memref<2xcomplex<f64>>)
  %total = memref.alloca() : memref<complex<f64>>
  %three = arith.constant 3.0 : f32
  linalg.copy ins(%three : f32) outs(%total : memref<complex<f64>>)
  linalg.dot ins(%wider, %wider : memref<2xcomplex<f64>>, memref<2xcomplex<f64>>)
      outs(%total : memref<complex<f64>>)
  %sum = memref.load %total[] : memref<complex<f64>>
  %real = complex.re %sum : complex<f64>
  %imaginary = complex.im %sum : complex<f64>
  vector.print %real : f64 // CHECK: -3
  vector.print %imaginary : f64 // CHECK-NEXT: 8

  %v = arith.constant dense<[1.5, -2.0]> : vector<2xf32>
  %vs = memref.alloca() : !vectors
  linalg.fill ins(%v : vector<2xf32>) outs(%vs : !vectors)
  linalg.map { arith.mulf } ins(%vs, %vs : !vectors, !vectors) outs(%vs : !vectors)
  %square = memref.load %vs[%c1] : !vectors
  vector.print %square : vector<2xf32> // CHECK-NEXT: ( 2.25, 4 )

  %halves = memref.alloca() : memref<2xf16>
  %wide = memref.alloca() : memref<f32>
  %third = arith.constant 0.3333333 : f32
  linalg.copy ins(%third : f32) outs(%halves : memref<2xf16>)
  linalg.fill ins(%three : f32) outs(%wide : memref<f32>)
  "linalg.dot"(%halves, %halves, %wide) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f16, %y: f16, %so_far: f32):
    %0 = arith.extf %x : f16 to f32
    %1 = arith.extf %y : f16 to f32
    %2 = arith.mulf %0, %1 : f32
    %3 = arith.addf %so_far, %2 : f32
    linalg.yield %3 : f32
  }) : (memref<2xf16>, memref<2xf16>, memref<f32>) -> ()
  %dot = memref.load %wide[] : memref<f32>
  vector.print %dot : f32 // CHECK-NEXT: 3.22211

  // A sum of booleans is their disjunction.
  %true = arith.constant true
  %flag = memref.alloca() : memref<i1>
  linalg.add ins(%true, %true : i1, i1) outs(%flag : memref<i1>)
  %either = memref.load %flag[] : memref<i1>
  vector.print %either : i1 // CHECK-NEXT: 1
  return
}
