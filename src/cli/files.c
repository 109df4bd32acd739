// An output file is written under another name and then renamed, so that nobody sees half of one.
#include "cli/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

memrun_error *read_source(const char *path, Source *source) {
  *source = (Source){path ? path : "<stdin>"};
  int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
  if (descriptor < 0)
    return error_format(MEMRUN_ERROR_SYSTEM, "cannot read '%s': %s", path, strerror(errno));
  char *text = NULL;
  memrun_error *error = engine_read(descriptor, source->name, &text, &source->length);
  source->text = text;
  if (path)
    close(descriptor);
  return error;
}

static bool is_marker(const char *line, const char *end) {
  static const char marker[] = "// -----";
  line += strspn(line, " \t");
  if (strncmp(line, marker, strlen(marker)))
    return false;
  line += strlen(marker);
  return line + strspn(line, " \t\r") == end;
}

bool next_chunk(Source *rest, Source *chunk) {
  if (!rest->text)
    return false;
  *chunk = *rest;
  const char *end = rest->text + rest->length;
  for (char *line = (char *)rest->text, *stop; line < end; line = stop + 1) {
    stop = memchr(line, '\n', (size_t)(end - line));
    stop = stop ? stop : (char *)end;
    rest->lines_before++;
    if (!is_marker(line, stop))
      continue;
    *line = '\0';
    chunk->length = (size_t)(line - chunk->text);
    rest->text = stop < end ? stop + 1 : end;
    rest->length = (size_t)(end - rest->text);
    return true;
  }
  rest->text = NULL;
  return true;
}

// Closes the file.
static bool write_and_close(FILE *file, Writer *write, const void *contents) {
  if (!file)
    return false;
  bool written = write(file, contents);
  return !fclose(file) && written;
}

static bool replace_file(const char *path, const struct stat *old, Writer *write,
                         const void *contents) {
  char temporary[PATH_MAX + 32];
  snprintf(temporary, sizeof temporary, "%s.%d.part", path, (int)getpid());
  FILE *file = fopen(temporary, "wxe");
  if (!file)
    return false;
  if (old)
    fchmod(fileno(file), old->st_mode & ACCESSPERMS);
  if (write_and_close(file, write, contents) && !rename(temporary, path))
    return true;
  int cause = errno;
  unlink(temporary);
  errno = cause;
  return false;
}

static bool write_file(const char *path, Writer *write, const void *contents) {
  struct stat old;
  if (stat(path, &old))
    return errno == ENOENT && replace_file(path, NULL, write, contents);
  // A device or a pipe is written to as it is, and a link is followed.
  if (!S_ISREG(old.st_mode))
    return write_and_close(fopen(path, "we"), write, contents);
  char resolved[PATH_MAX];
  return realpath(path, resolved) && replace_file(resolved, &old, write, contents);
}

memrun_error *write_whole_with(const char *path, Writer *write, const void *contents) {
  if (!path)
    write(stdout, contents);
  else if (!write_file(path, write, contents))
    return error_format(MEMRUN_ERROR_SYSTEM, "cannot write '%s': %s", path, strerror(errno));
  return NULL;
}

static bool write_text(FILE *file, const void *contents) {
  const Text *text = contents;
  return fwrite(text->chars, 1, text->length, file) == text->length;
}

memrun_error *write_whole(const char *path, const char *bytes, size_t length) {
  return write_whole_with(path, write_text, &(Text){.chars = (char *)bytes, .length = length});
}

memrun_error *finish_output(void) {
  if (fflush(stdout))
    return error_format(MEMRUN_ERROR_SYSTEM, "cannot write the output: %s", strerror(errno));
  return ferror(stdout) ? error_format(MEMRUN_ERROR_SYSTEM, "some output could not be written")
                        : NULL;
}
