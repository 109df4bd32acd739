#include "jit/io.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

bool read_to_end(int descriptor, JitOutput *bytes) {
  for (size_t capacity = bytes->length;;) {
    if (bytes->length == capacity) {
      capacity = 2 * capacity + (32 << 10);
      char *grown = realloc(bytes->bytes, capacity + 1);
      if (!grown)
        return false;
      bytes->bytes = grown;
    }
    ssize_t count = read(descriptor, bytes->bytes + bytes->length, capacity - bytes->length);
    bytes->length += count > 0 ? (size_t)count : 0;
    bytes->bytes[bytes->length] = '\0';
    if (count == 0 || (count < 0 && errno != EINTR))
      return count == 0;
  }
}

static bool write_all(int descriptor, const char *data, size_t length, bool is_socket) {
  while (length) {
    ssize_t count =
        is_socket ? send(descriptor, data, length, MSG_NOSIGNAL) : write(descriptor, data, length);
    if (count < 0 && errno == EINTR)
      continue;
    if (count < 0)
      return false;
    data += count;
    length -= (size_t)count;
  }
  return true;
}

bool write_to_file(int descriptor, const void *data, size_t length) {
  struct rlimit limit;
  off_t written = lseek(descriptor, 0, SEEK_CUR);
  if (written >= 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 && written + length > limit.rlim_cur) {
    errno = EFBIG;
    return false;
  }
  return write_all(descriptor, data, length, false);
}

bool write_to_socket(int descriptor, const void *data, size_t length) {
  return write_all(descriptor, data, length, true);
}

bool jit_fail(JitError *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  return false;
}
