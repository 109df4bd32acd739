// A 3x3 box blur. Both images may be views of larger ones, with any distance between their rows.
!image = memref<?x?xf32, strided<[?, 1], offset: ?>>

// The source has a border of one pixel around the part that the target covers.
func.func @blur(%source: !image, %target: !image) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %nine = arith.constant 9.0 : f32
  %height = memref.dim %target, %c0 : !image
  %width = memref.dim %target, %c1 : !image
  affine.for %y = 0 to %height {
    affine.for %x = 0 to %width {
      %sum = affine.for %i = 0 to 3 iter_args(%above = %zero) -> f32 {
        %row = affine.for %j = 0 to 3 iter_args(%so_far = %above) -> f32 {
          %pixel = affine.load %source[%y + %i, %x + %j] : !image
          %next = arith.addf %so_far, %pixel : f32
          affine.yield %next : f32
        }
        affine.yield %row : f32
      }
      %mean = arith.divf %sum, %nine : f32
      affine.store %mean, %target[%y, %x] : !image
    }
  }
  return
}
