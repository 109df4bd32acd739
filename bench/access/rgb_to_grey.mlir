// Weighs the three channels of an interleaved 8-bit image, each seen as a rank-reduced subview.

func.func @kernel(%image: memref<?x?x3xi8>, %grey: memref<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %frames = arith.constant 32 : index
  %red_weight = arith.constant 77 : i32
  %green_weight = arith.constant 150 : i32
  %blue_weight = arith.constant 29 : i32
  %nine = arith.constant 9 : i32
  %eight = arith.constant 8 : i32
  %height = memref.dim %image, %c0 : memref<?x?x3xi8>
  %width = memref.dim %image, %c1 : memref<?x?x3xi8>
  %red = memref.subview %image[0, 0, 0] [%height, %width, 1] [1, 1, 1]
      : memref<?x?x3xi8> to memref<?x?xi8, strided<[?, 3], offset: 0>>
  %green = memref.subview %image[0, 0, 1] [%height, %width, 1] [1, 1, 1]
      : memref<?x?x3xi8> to memref<?x?xi8, strided<[?, 3], offset: 1>>
  %blue = memref.subview %image[0, 0, 2] [%height, %width, 1] [1, 1, 1]
      : memref<?x?x3xi8> to memref<?x?xi8, strided<[?, 3], offset: 2>>
  scf.for %frame = %c0 to %frames step %c1 {
    scf.for %y = %c0 to %height step %c1 {
      scf.for %x = %c0 to %width step %c1 {
        %r8 = memref.load %red[%y, %x] : memref<?x?xi8, strided<[?, 3], offset: 0>>
        %r32 = arith.extui %r8 : i8 to i32
        %r = arith.muli %r32, %red_weight : i32
        %g8 = memref.load %green[%y, %x] : memref<?x?xi8, strided<[?, 3], offset: 1>>
        %g32 = arith.extui %g8 : i8 to i32
        %g = arith.muli %g32, %green_weight : i32
        %b8 = memref.load %blue[%y, %x] : memref<?x?xi8, strided<[?, 3], offset: 2>>
        %b32 = arith.extui %b8 : i8 to i32
        %b = arith.muli %b32, %blue_weight : i32
        %rg = arith.addi %r, %g : i32
        %rgb = arith.addi %rg, %b : i32
        // Each frame is blended with the one before.
        %before8 = memref.load %grey[%y, %x] : memref<?x?xi8>
        %before32 = arith.extui %before8 : i8 to i32
        %before = arith.shli %before32, %eight : i32
        %both = arith.addi %rgb, %before : i32
        %mean = arith.shrui %both, %nine : i32
        %byte = arith.trunci %mean : i32 to i8
        memref.store %byte, %grey[%y, %x] : memref<?x?xi8>
      }
    }
  }
  return
}

// Driver: three timed calls on fresh pseudo-random data; prints the best time, then a checksum.
func.func private @rtclock() -> f64
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

// Indexed from a zero that comes from the clock, so that no compiler sees these as constants.
memref.global "private" constant @params : memref<3xindex> = dense<[1080, 1920, 0]>

func.func private @fill_i8(%m: memref<?xi8>, %seed: i64) {
  %c32_i64 = arith.constant 32 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %big_i64_1 = arith.constant 0xD6E8FEB86659FD93 : i64
  %base = arith.shli %seed, %c32_i64 : i64
  %0 = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c0 to %0 step %c1 {
    %1 = arith.index_cast %i : index to i64
    %2 = arith.addi %base, %1 : i64
    %x = arith.muli %2, %big_i64 : i64
    %3 = arith.shrui %x, %c32_i64 : i64
    %4 = arith.xori %x, %3 : i64
    %z = arith.muli %4, %big_i64_1 : i64
    %5 = arith.shrui %z, %c32_i64 : i64
    %6 = arith.trunci %5 : i64 to i8
    memref.store %6, %m[%i] : memref<?xi8>
  }
  return
}

func.func private @hash_i8(%m: memref<?xi8>, %h: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %c32_i64 = arith.constant 32 : i64
  %0 = memref.dim %m, %c0 : memref<?xi8>
  %h_2 = scf.for %i = %c0 to %0 step %c1 iter_args(%h_1 = %h) -> (i64) {
    %1 = memref.load %m[%i] : memref<?xi8>
    %2 = arith.extui %1 : i8 to i64
    %3 = arith.xori %h_1, %2 : i64
    %x = arith.muli %3, %big_i64 : i64
    %4 = arith.shrui %x, %c32_i64 : i64
    %h_3 = arith.xori %x, %4 : i64
    scf.yield %h_3 : i64
  }
  return %h_2 : i64
}

func.func @main() {
  %never = arith.constant 1000000000.0 : f64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2_i64 = arith.constant 2 : i64
  %c16_i64 = arith.constant 16 : i64
  %tiny = arith.constant 1.0e-30 : f64
  %params = memref.get_global @params : memref<3xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n1080 = memref.load %params[%zero] : memref<3xindex>
  %at1 = arith.addi %zero, %c1 : index
  %n1920 = memref.load %params[%at1] : memref<3xindex>
  %image = memref.alloc(%n1080, %n1920) : memref<?x?x3xi8>
  %image_flat = memref.collapse_shape %image [[0, 1, 2]] : memref<?x?x3xi8> into memref<?xi8>
  %grey = memref.alloc(%n1080, %n1920) : memref<?x?xi8>
  %grey_flat = memref.collapse_shape %grey [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_i8(%image_flat, %seed_1) : (memref<?xi8>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_i8(%grey_flat, %seed_2) : (memref<?xi8>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%image, %grey) : (memref<?x?x3xi8>, memref<?x?xi8>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_i8(%grey_flat, %check_0) : (memref<?xi8>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %image : memref<?x?x3xi8>
  memref.dealloc %grey : memref<?x?xi8>
  return
}
