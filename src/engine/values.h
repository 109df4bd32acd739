// Turns the host's values into the words of their parts (lower/lower.h), and back.
//
// Calls from the host and callbacks to it are mirror images, and share all of this. They differ in
// who owns a memref, so they fill in and read its first words themselves.
#pragma once

#include "engine/words.h"
#include "memrun.h"
#include "runtime/call.h"

// Why a value does not suit. It completes a sentence that names the value.
typedef struct {
  char text[192];
} Problem;

// The bytes that a view's elements lie in, counted from `data`.
typedef struct {
  int64_t low, high;
  bool is_empty;
} Span;

// Fails for what is no view at all.
bool view_measure(const memrun_view *view, Span *span, Problem *problem);

enum { WORD_ALLOCATED, WORD_ALIGNED, WORD_HANDLE, FIRST_LAYOUT_WORD };

// A place in a signature.
typedef struct {
  const Type *type;
  const memrun_type *passed;   // says which fields of a layout have words
  const memrun_type *required; // the same, or more exact if the function is specialised
} Parameter;

// Checks a value and writes its words. Returns the end of those, or NULL. A memref gets its `data`
// for both pointers, an unknown handle, and its `span`.
Word *value_to_words(Parameter parameter, const memrun_value *value, Word *words, Span *span,
                     Problem *problem);

// Reads a value, and returns the end of its words; or NULL after raising a fault, for a memref that
// is dead, reaches past its buffer or has too high a rank. A view comes out as borrowed.
const Word *value_from_words(Call *call, const Type *type, const memrun_type *described,
                             const Word *words, memrun_value *value);

// How many parts a value has, and whether each of them is a number that belongs to its layout.
int value_layout_parts(const memrun_type *type, bool *is_layout);
