// Conditionals that the data decides, one inside another, run under masks.
func.func @update_i64(%keys: memref<?xi32>, %values: memref<?xi64>, %mirror: memref<?xi64>) {
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %c0 = arith.constant 0 : index
  %n = memref.dim %keys, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    %key = affine.load %keys[%i] : memref<?xi32>
    %is_positive = arith.cmpi sgt, %key, %zero : i32
    scf.if %is_positive {
      %old = affine.load %values[%i] : memref<?xi64>
      %new = arith.addi %old, %old : i64
      affine.store %new, %values[%i] : memref<?xi64>
      %low = arith.andi %key, %three : i32
      %is_round = arith.cmpi eq, %low, %zero : i32
      scf.if %is_round {
        affine.store %old, %mirror[symbol(%n) - 1 - %i] : memref<?xi64>
      }
    }
  }
  return
}

func.func @checksum_i64(%keys: memref<?xi32>, %n: index) {
  %values = memref.alloc(%n) : memref<?xi64>
  %mirror = memref.alloc(%n) : memref<?xi64>
  affine.for %i = 0 to %n {
    %value = arith.index_cast %i : index to i64
    affine.store %value, %values[%i] : memref<?xi64>
    affine.store %value, %mirror[%i] : memref<?xi64>
  }
  func.call @update_i64(%keys, %values, %mirror) : (memref<?xi32>, memref<?xi64>, memref<?xi64>) -> ()
  %one = arith.constant 1 : index
  %prime = arith.constant 31 : index
  %sum = affine.for %i = 0 to %n iter_args(%so_far = %one) -> index {
    %value = affine.load %values[%i] : memref<?xi64>
    %image = affine.load %mirror[%i] : memref<?xi64>
    %both = arith.subi %value, %image : i64
    %wide = arith.index_cast %both : i64 to index
    %scaled = arith.muli %so_far, %prime : index
    %next = arith.addi %scaled, %wide : index
    affine.yield %next : index
  }
  vector.print %sum : index
  return
}

func.func @update_i16(%keys: memref<?xi32>, %values: memref<?xi16>, %mirror: memref<?xi16>) {
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %c0 = arith.constant 0 : index
  %n = memref.dim %keys, %c0 : memref<?xi32>
  affine.for %i = 0 to %n {
    %key = affine.load %keys[%i] : memref<?xi32>
    %is_positive = arith.cmpi sgt, %key, %zero : i32
    scf.if %is_positive {
      %old = affine.load %values[%i] : memref<?xi16>
      %new = arith.addi %old, %old : i16
      affine.store %new, %values[%i] : memref<?xi16>
      %low = arith.andi %key, %three : i32
      %is_round = arith.cmpi eq, %low, %zero : i32
      scf.if %is_round {
        affine.store %old, %mirror[symbol(%n) - 1 - %i] : memref<?xi16>
      }
    }
  }
  return
}

func.func @checksum_i16(%keys: memref<?xi32>, %n: index) {
  %values = memref.alloc(%n) : memref<?xi16>
  %mirror = memref.alloc(%n) : memref<?xi16>
  affine.for %i = 0 to %n {
    %value = arith.index_cast %i : index to i16
    affine.store %value, %values[%i] : memref<?xi16>
    affine.store %value, %mirror[%i] : memref<?xi16>
  }
  func.call @update_i16(%keys, %values, %mirror) : (memref<?xi32>, memref<?xi16>, memref<?xi16>) -> ()
  %one = arith.constant 1 : index
  %prime = arith.constant 31 : index
  %sum = affine.for %i = 0 to %n iter_args(%so_far = %one) -> index {
    %value = affine.load %values[%i] : memref<?xi16>
    %image = affine.load %mirror[%i] : memref<?xi16>
    %both = arith.subi %value, %image : i16
    %wide = arith.index_cast %both : i16 to index
    %scaled = arith.muli %so_far, %prime : index
    %next = arith.addi %scaled, %wide : index
    affine.yield %next : index
  }
  vector.print %sum : index
  return
}

func.func @main() {
  %n = arith.constant 203 : index
  %scramble = arith.constant 0x2545F491 : i32
  %keys = memref.alloc(%n) : memref<?xi32>
  affine.for %i = 0 to %n {
    %number = arith.index_cast %i : index to i32
    %key = arith.muli %number, %scramble : i32
    affine.store %key, %keys[%i] : memref<?xi32>
  }
  func.call @checksum_i64(%keys, %n) : (memref<?xi32>, index) -> ()  // CHECK: 5307835463208126502
  func.call @checksum_i16(%keys, %n) : (memref<?xi32>, index) -> ()  // CHECK-NEXT: 5307835463208126502
  return
}
