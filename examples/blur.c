// Blurs one part of an image. The kernel works on cropped views of the host's own buffers.
//
//   cc blur.c $(pkg-config --cflags --libs memrun) -o blur && ./blur blur.mlir
#include <memrun.h>
#include <stdio.h>

enum { HEIGHT = 6, WIDTH = 8 };

// A crop is the same data with another offset and smaller sizes.
static memrun_value crop(float *pixels, int top, int left, int height, int width) {
  memrun_view view = memrun_wrap(pixels, MEMRUN_F32, 2, (int64_t[]){HEIGHT, WIDTH});
  view.layout.offset = top * WIDTH + left;
  view.layout.sizes[0] = height;
  view.layout.sizes[1] = width;
  return (memrun_value){.kind = MEMRUN_MEMREF, .view = view};
}

int main(int argc, char **argv) {
  float image[HEIGHT][WIDTH] = {[2][3] = 9, [3][4] = 18}, blurred[HEIGHT][WIDTH] = {{0}};
  memrun_value args[] = {crop(*image, 0, 1, 6, 5), crop(*blurred, 1, 2, 4, 3)};
  args[0].view.read_only = true;

  memrun_module *module;
  memrun_error *error = memrun_compile_file(argc > 1 ? argv[1] : "blur.mlir", NULL, &module);
  if (!error)
    error = memrun_call(memrun_lookup(module, "blur"), args, 2, NULL, 0);
  memrun_module_free(module);
  if (error) {
    fputs(error->rendered, stderr);
    memrun_error_free(error);
    return 1;
  }

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      printf("%g%c", blurred[y][x], x == WIDTH - 1 ? '\n' : ' ');
  return 0;
}
