#include "support/diagnostics.h"

#include "runtime/fault.h"

#include <string.h>

static bool add_message(Diagnostics *diag, bool is_note, Location location, const char *format,
                        va_list arguments) {
  Diagnostic message = {is_note, location, arena_vformat(diag->arena, format, arguments)};
  PUSH(diag->arena, &diag->messages, message);
  return false;
}

bool diag_error(Diagnostics *diag, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_message(diag, false, location, format, arguments);
  va_end(arguments);
  return false;
}

bool diag_note(Diagnostics *diag, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_message(diag, true, location, format, arguments);
  va_end(arguments);
  return false;
}

// Finds the lines up to the one after `offset`, so an early error reads little of a huge file.
static void find_lines(Diagnostics *diag, size_t offset) {
  static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
  const Source *source = &diag->source;
  IntegerList *starts = &diag->line_starts;
  if (!starts->count)
    PUSH(diag->arena, starts,
         source->length >= 3 && !memcmp(source->text, BYTE_ORDER_MARK, 3) ? 3 : 0);
  for (size_t start = (size_t)starts->items[starts->count - 1];
       start <= source->length && (start <= offset || starts->count == 1);) {
    const char *end = memchr(source->text + start, '\n', source->length - start);
    start = (end ? (size_t)(end - source->text) : source->length) + 1;
    PUSH(diag->arena, starts, (int64_t)start);
  }
}

Site diag_site(Diagnostics *diag, Location location) {
  size_t offset = location.offset < diag->source.length ? location.offset : diag->source.length;
  find_lines(diag, offset);
  const int64_t *starts = diag->line_starts.items;
  int line = 0;
  for (int after = diag->line_starts.count - 1; after - line > 1;) {
    int middle = line + (after - line) / 2;
    *((size_t)starts[middle] <= offset ? &line : &after) = middle;
  }
  Site site = {
      .file = diag->source.name,
      .line = diag->source.lines_before + line + 1,
      .column = (int64_t)offset > starts[line] ? (int32_t)((int64_t)offset - starts[line]) + 1 : 1,
      .text = diag->source.text + starts[line],
      .text_length = (int32_t)(starts[line + 1] - 1 - starts[line])};
  site.text_length -= site.text_length > 0 && site.text[site.text_length - 1] == '\r';
  if (location.caller) {
    Site caller = diag_site(diag, *location.caller);
    site.caller = arena_copy(diag->arena, &caller, sizeof caller);
  }
  return site;
}

SourceLine diag_locate(Diagnostics *diag, Location location) {
  Site site = diag_site(diag, (Location){location.offset});
  return (SourceLine){site.line, site.column, site.text, (size_t)site.text_length};
}

// A diagnostic looks just like a fault, so the runtime draws both.
char *diag_render(Diagnostics *diag) {
  // The arena may jump, so all that needs it is done before there is a stream to lose.
  Site *sites = NEW_ARRAY(diag->arena, Site, diag->messages.count);
  for (int i = 0; i < diag->messages.count; i++)
    sites[i] = diag_site(diag, diag->messages.items[i].location);

  char *text = NULL;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  if (!stream)
    return NULL;
  for (int i = 0; i < diag->messages.count; i++) {
    const Diagnostic *message = &diag->messages.items[i];
    site_print(&sites[i], stream, message->is_note ? "note" : "error", "%s", message->message);
  }
  fclose(stream);
  return text;
}
