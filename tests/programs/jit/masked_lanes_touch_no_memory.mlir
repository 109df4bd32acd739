// Lanes that are off load as zeros and store nothing, whether or not the machine can mask them.
core.func @main() {
  %buffer = core.local 64
  %eight = core.constant 8 : i64
  %old = core.constant dense<[1, 2, 3, 4]> : vector<4xi64>
  core.store %old, %buffer[] : vector<4xi64>
  %mask = core.constant dense<[false, true, true, false]> : vector<4xi1>
  %new = core.constant dense<[5, 6, 7, 8]> : vector<4xi64>
  core.store %new, %buffer[] : vector<4xi64> if %mask : vector<4xi1>
  %whole = core.load %buffer[] : vector<4xi64>
  core.call @show(%whole) : (vector<4xi64>) -> ()  // CHECK: 1 6 7 4
  %some = core.load %buffer[] : vector<4xi64> if %mask : vector<4xi1>
  core.call @show(%some) : (vector<4xi64>) -> ()  // CHECK-NEXT: 0 6 7 0

  %bytes = core.constant dense<[9, 1, 2, 9]> : vector<4xi8>
  core.store %bytes, %buffer[] : vector<4xi8> if %mask : vector<4xi1>
  %mixed = core.load %buffer[] : vector<4xi64>
  core.call @show(%mixed) : (vector<4xi64>) -> ()  // CHECK-NEXT: 131329 6 7 4
  %narrow = core.load %buffer[] : vector<4xi8> if %mask : vector<4xi1>
  %widened = core.extui %narrow : vector<4xi8> to vector<4xi64>
  core.call @show(%widened) : (vector<4xi64>) -> ()  // CHECK-NEXT: 0 1 2 0

  %nowhere = core.bitcast %eight : i64 to !core.ptr
  %none = core.cmpi eq, %whole, %widened : vector<4xi64>
  core.store %new, %nowhere[] : vector<4xi64> if %none : vector<4xi1>
  core.store %bytes, %nowhere[] : vector<4xi8> if %none : vector<4xi1>
  %zeros = core.load %nowhere[] : vector<4xi64> if %none : vector<4xi1>
  core.call @show(%zeros) : (vector<4xi64>) -> ()  // CHECK-NEXT: 0 0 0 0
  core.return
}

core.import @printI64
core.import @putchar
core.import @printNewline
core.func private @show(%lanes: vector<4xi64>) {
  %print = core.address @printI64
  %put = core.address @putchar
  %newline = core.address @printNewline
  %space = core.constant 32 : i32
  %0 = core.constant 0 : i64
  %4 = core.constant 4 : i64
  core.for %i = %0 to %4 {
    %lane = core.extract %lanes[%i] : vector<4xi64>
    core.call_foreign %print(%lane) : (i64) -> ()
    core.call_foreign %put(%space) : (i32) -> ()
  }
  core.call_foreign %newline() : () -> ()
  core.return
}
