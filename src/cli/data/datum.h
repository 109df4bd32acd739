// An array that the command holds. A number is one of rank 0.
#pragma once

#include "cli/data/elements.h"
#include "engine/engine.h"

#define BAD_DATA(...) error_format(MEMRUN_ERROR_BAD_ARGUMENT, __VA_ARGS__)

enum { DATUM_ALIGNMENT = 64 };

typedef struct Datum {
  Element element;
  memrun_view view; // its `owned` is set if the memory is from malloc
  void *mapping;    // else the private mapping of a file that it is in, if any
  size_t mapped_bytes;
} Datum;

// Gives a layout its row-major or column-major strides, and says how many bytes it then takes.
memrun_error *layout_pack(memrun_layout *layout, Element element, bool is_column_major,
                          int64_t *bytes);
bool layout_is_row_major(const memrun_layout *layout);
int64_t layout_count(const memrun_layout *layout);

// With room for all that the layout reaches. What lies between the elements is zero.
memrun_error *datum_allocate(Element element, memrun_layout layout, Datum *datum);
// Harmless on `{0}`.
void datum_release(Datum *datum);

// Such as `2x3xf32`.
Phrase datum_type(const Datum *datum);

// Puts "SUBJECT: " in front of an error's message, and frees the old one. NULL stays NULL.
memrun_error *error_about(memrun_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
