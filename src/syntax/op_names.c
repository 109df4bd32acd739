// Finds the op that a name means; or says why there is none, and what to do about it.
#include "syntax/parser_state.h"

#include <string.h>

enum { MAX_NAME_BYTES = 96 }; // no op's name is as long

const OpInfo *find_row_in(Parser *parser, const char *dialect, Token name) {
  char full[MAX_NAME_BYTES];
  size_t prefix = strlen(dialect) + 1;
  if (prefix + name.length > sizeof full)
    return NULL;
  *stpcpy(full, dialect) = '.';
  memcpy(full + prefix, name.start, name.length);
  return row_find(parser->context, full, prefix + name.length);
}

// ---- Ops that memrun lacks

static const char *way_out(const char *dialect) {
  static const struct {
    const char *dialects, *advice;
  } absent[] = {
      {"tensor bufferization ml_program shape",
       "memrun runs on memrefs; bufferize first with "
       "`mlir-opt --one-shot-bufferize=bufferize-function-boundaries`"},
      {"tosa stablehlo mhlo chlo torch onnx quant",
       "lower it to linalg, and then bufferize with `mlir-opt --one-shot-bufferize`"},
      {"sparse_tensor",
       "sparsify and bufferize first with `mlir-opt --sparsification-and-bufferization`"},
      {"async omp acc mpi shard mesh", "for threads, use scf.parallel or scf.forall"},
      {"gpu nvgpu nvvm amdgpu rocdl spirv xegpu xevm", "memrun runs on the CPU only"},
      {"amx arm_neon arm_sme arm_sve x86vector vcix",
       "use the vector dialect, which memrun compiles for this CPU"},
      {"dlti emitc irdl pdl pdl_interp smt test wasmssa", "memrun does not run this dialect"},
  };
  for (int i = 0; i < COUNT_OF(absent); i++)
    if (is_among(dialect, absent[i].dialects, ' '))
      return absent[i].advice;
  return NULL;
}

// ---- Misspellings

// The number of characters to insert, delete or change. `a` is shorter than MAX_NAME_BYTES.
static int edit_distance(const char *a, const char *b) {
  int length = (int)strlen(a), row[MAX_NAME_BYTES];
  for (int i = 0; i <= length; i++)
    row[i] = i;
  for (; *b; b++) {
    int diagonal = row[0]++;
    for (int i = 1; i <= length; i++) {
      int best = (int)min_i64(diagonal + (a[i - 1] != *b), 1 + min_i64(row[i], row[i - 1]));
      diagonal = row[i];
      row[i] = best;
    }
  }
  return row[length];
}

// The right name in the wrong dialect is as near as two wrong letters.
static int name_distance(const char *name, const char *candidate) {
  const char *dot = strchr(name, '.'), *candidate_op = strchr(candidate, '.') + 1;
  if (!dot)
    return edit_distance(name, candidate_op);
  return (int)min_i64(edit_distance(name, candidate), 2 + 2 * edit_distance(dot + 1, candidate_op));
}

// Suggests the nearest ops, or nothing. The core's are left out, since people do not write those.
static const char *suggest(Parser *parser, const char *name, int within) {
  Text nearest = {.arena = parser->arena};
  for (const Dialect *const *dialect = parser->context->dialects; *dialect; dialect++)
    for (const OpInfo *const *table = (*dialect)->tables; table && *table; table++)
      for (const OpInfo *row = *table; row->name && strcmp((*dialect)->name, "core") != 0; row++) {
        int distance = name_distance(name, row->name);
        if (distance < within)
          nearest.length = 0;
        if (distance <= within && nearest.length < MAX_NAME_BYTES)
          text_format(&nearest, "%s'%s'", nearest.length ? " or " : "", row->name);
        within = (int)min_i64(within, distance);
      }
  return nearest.length ? arena_format(parser->arena, "; did you mean %s?", nearest.chars) : "";
}

static _Noreturn void fail_unknown_op(Parser *parser, Token token) {
  Location location = location_at(parser, token.start - (token.kind == TOKEN_STRING));
  const char *name = arena_format(
      parser->arena, "%.*s", (int)min_i64((int64_t)token.length, MAX_NAME_BYTES - 1), token.start);
  size_t prefix = strcspn(name, ".");
  const char *advice = name[prefix] ? way_out(intern_bytes(parser->context, name, prefix)) : NULL;
  if (advice)
    parser_fail(parser, location, "unsupported op '%s': %s", name, advice);

  const Dialect *dialect = name[prefix] ? dialect_find(parser->context, name, prefix) : NULL;
  const char *hint = suggest(parser, name, (int)strlen(name) / 4 + 1);
  if (name[prefix] && !dialect && !*hint)
    parser_fail(parser, location, "unknown op '%s': there is no dialect '%.*s'", name, (int)prefix,
                name);
  parser_fail(parser, location, "unknown op '%s'%s", name, hint);
}

const OpInfo *find_op(Parser *parser, const Op *parent, Token name, OpParser **parse) {
  const OpInfo *row = row_find(parser->context, name.start, name.length);
  const char *implied = name.kind == TOKEN_KEYWORD ? parent->info->default_dialect : NULL;
  if (!row && implied)
    row = find_row_in(parser, implied, name);
  // A bare `func` or `constant` is in the func dialect today, but means what it did in 2020.
  if (!row || token_is(name, "func") || token_is(name, "constant"))
    row = find_legacy_op(parser, name, parse);
  if (!row && name.kind == TOKEN_KEYWORD)
    row = find_row_in(parser, "builtin", name);
  if (!row)
    fail_unknown_op(parser, name);
  return row;
}
