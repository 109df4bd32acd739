// Streaming, ordered and atomic accesses see one another.
core.func @main() {
  %3 = core.constant 3 : i64
  %8 = core.constant 8 : i64
  %buffer = core.local 64
  core.prefetch %buffer
  %lanes = core.constant dense<[1, 2, 3, 4]> : vector<4xi64>
  core.store streaming %lanes, %buffer[] : vector<4xi64>
  %fourth = core.load ordered %buffer[%3 * %8] : i64
  core.call @show(%fourth) : (i64) -> ()  // CHECK: 4
  core.store ordered %3, %buffer[] : i64
  %swapped = core.compare_exchange %buffer, %3, %8 : i64
  %refused = core.compare_exchange %buffer, %3, %fourth : i64
  core.call @show(%swapped) : (i64) -> ()  // CHECK-NEXT: 3
  core.call @show(%refused) : (i64) -> ()  // CHECK-NEXT: 8
  %eight = core.constant 8 : i8
  %all = core.constant -1 : i8
  %byte = core.compare_exchange %buffer, %eight, %all : i8
  %word = core.load %buffer[] : i64
  core.call @show(%word) : (i64) -> ()  // CHECK-NEXT: 255
  core.return
}

core.import @printI64
core.import @printNewline
core.func private @show(%value: i64) {
  %print = core.address @printI64
  %newline = core.address @printNewline
  core.call_foreign %print(%value) : (i64) -> ()
  core.call_foreign %newline() : () -> ()
  core.return
}
