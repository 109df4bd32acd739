// Builds the record of a fault, and writes it in clang's style.
#include "runtime/fault.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_words[] = {
#define FAULT(NAME, words) words,
#include "runtime/faults.def"
};

void fault_start(Fault *fault, FaultKind kind, const char *format, va_list arguments) {
  *fault = (Fault){.kind = kind};
  char *message = fault->short_message;
  size_t room = sizeof fault->short_message;
  int opening = kind >= FAULT_HOST ? 0 : snprintf(message, room, "%s: ", kind_words[kind]);

  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(message + opening, room - opening, format, arguments);
  size_t needed = (size_t)opening + length + 1;
  if (length <= 0)
    snprintf(message, room, "%s", kind_words[kind]);
  else if (needed > room)
    fault->long_message = malloc(needed);
  if (fault->long_message) {
    memcpy(fault->long_message, message, opening);
    vsnprintf(fault->long_message + opening, needed - opening, format, again);
  }
  va_end(again);
}

// An op has one Site where it is evaluated, and another in each unit that it was compiled in.
static bool is_same_place(const Site *a, const Site *b) {
  return a == b || (a && b && a->file == b->file && a->line == b->line && a->column == b->column &&
                    is_same_place(a->caller, b->caller));
}

void fault_unwind(Fault *fault, const Site *site) {
  if (!site)
    return;
  if (!fault->site) {
    fault->site = site;
    return;
  }
  if (fault->frame_count && is_same_place(fault->frames[fault->frame_count - 1].site, site)) {
    fault->frames[fault->frame_count - 1].times++;
    return;
  }
  if (fault->frame_count == FAULT_INNER_FRAMES + FAULT_OUTER_FRAMES) {
    FaultFrame *outer = fault->frames + FAULT_INNER_FRAMES;
    fault->omitted_calls += outer->times;
    memmove(outer, outer + 1, (FAULT_OUTER_FRAMES - 1) * sizeof *outer);
    fault->frame_count--;
  }
  fault->frames[fault->frame_count++] = (FaultFrame){site, 1};
}

void fault_note(Fault *fault, const Site *site, const char *message) {
  if (site && fault->note_count < FAULT_NOTES)
    fault->notes[fault->note_count++] = (FaultNote){site, message};
}

void fault_release(Fault *fault) {
  free(fault->long_message);
  fault->long_message = NULL;
}

const char *fault_message(const Fault *fault) {
  return fault->long_message ? fault->long_message : fault->short_message;
}

// ---- Writing

static void print_heading(const Site *site, FILE *out, const char *severity) {
  if (site)
    fprintf(out, "%s:%d:%d: ", site->file, site->line, site->column);
  fprintf(out, "%s: ", severity);
}

static bool continues_character(char byte) {
  return (byte & 0xc0) == 0x80;
}

// Of a very long line, such as one with a large constant, only the part near the caret is shown.
static void print_source(const Site *site, FILE *out) {
  enum { MAX_BEFORE = 120, MAX_AFTER = 240 };
  if (!site || !site->text || site->column < 1 || site->column > site->text_length + 1)
    return;
  const char *text = site->text;
  int caret = site->column - 1;
  int begin = caret > MAX_BEFORE ? caret - MAX_BEFORE : 0;
  int end = site->text_length - caret > MAX_AFTER ? caret + MAX_AFTER : site->text_length;
  while (begin < caret && continues_character(text[begin]))
    begin++;
  while (caret < end && end < site->text_length && continues_character(text[end]))
    end--;
  fprintf(out, "%s%.*s%s\n", begin ? "..." : "", end - begin, text + begin,
          end < site->text_length ? "..." : "");

  char indent[MAX_BEFORE];
  int width = 0;
  for (int i = begin; i < caret; i++)
    if (!continues_character(text[i]))
      indent[width++] = text[i] == '\t' ? '\t' : ' ';
  fprintf(out, "%s%.*s^\n", begin ? "   " : "", width, indent);
}

// One note for the site, and one for each call that it was inlined into.
static void print_calls(const Site *site, int64_t times, FILE *out) {
  for (; site; site = site->caller) {
    print_heading(site, out, "note");
    if (times > 1)
      fprintf(out, "called from here (%" PRId64 " times)\n", times);
    else
      fputs("called from here\n", out);
  }
}

void site_print(const Site *site, FILE *out, const char *severity, const char *format, ...) {
  print_heading(site, out, severity);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(out, format, arguments);
  va_end(arguments);
  fputc('\n', out);
  print_source(site, out);
  if (site)
    print_calls(site->caller, 1, out);
}

void fault_print(const Fault *fault, FILE *out) {
  site_print(fault->site, out, "error", "%s", fault_message(fault));
  for (int i = 0; i < fault->frame_count; i++) {
    if (i == FAULT_INNER_FRAMES && fault->omitted_calls)
      site_print(NULL, out, "note", "calls not shown: %" PRId64, fault->omitted_calls);
    print_calls(fault->frames[i].site, fault->frames[i].times, out);
  }
  for (const FaultNote *note = fault->notes; note < fault->notes + fault->note_count; note++) {
    print_heading(note->site, out, "note");
    fprintf(out, "%s\n", note->message);
    print_source(note->site, out);
  }
}

char *fault_render(const Fault *fault) {
  char *text = NULL;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  if (!out)
    return NULL;
  fault_print(fault, out);
  fclose(out);
  return text;
}
