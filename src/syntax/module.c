// Parses a whole file: its ops, its aliases and the resources at its end.
#include "syntax/parser_state.h"

#include <string.h>

// Other formats' headers are full of small numbers.
static bool looks_binary(const char *text, size_t length) {
  enum { SAMPLE_BYTES = 64 };
  bool has_zero = false, has_control = false;
  for (size_t i = 0; i < length && i < SAMPLE_BYTES; i++) {
    has_zero |= !text[i];
    has_control |= text[i] > 0 && text[i] < '\t';
  }
  return has_zero && has_control;
}

// Names what a file is, if it is not text that memrun can read.
static void check_is_text(Parser *parser) {
  const char *text = parser->text;
  size_t length = (size_t)(parser->end - text);
  if (length > MAX_SOURCE_BYTES)
    parser_fail(parser, (Location){0}, "this file is past the limit of %d bytes", MAX_SOURCE_BYTES);
  if (strncmp(text, "ML\xEFR", 4) == 0)
    parser_fail(parser, (Location){0},
                "unsupported: this is MLIR bytecode; turn it into text with `mlir-opt FILE`");
  if (strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0 ||
      (length >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3]))
    parser_fail(parser, (Location){0}, "this file is in UTF-16; save it as UTF-8");
  if (looks_binary(text, length))
    parser_fail(parser, (Location){0}, "this is a binary file, not MLIR's text");
}

static Op *parse_file(Parser *parser) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  Context *context = parser->context;
  check_is_text(parser);
  bool marked = strncmp(parser->text, byte_order_mark, strlen(byte_order_mark)) == 0;
  parser->token = lex(parser->text + (marked ? strlen(byte_order_mark) : 0), parser->end);

  Op *module = op_create(context, row_named(context, "builtin.module"), (Location){0});
  Block *body = region_add_block(context, op_add_region(context, module));
  while (parser->token.kind != TOKEN_END) {
    if (parser->token.kind == TOKEN_HASH || parser->token.kind == TOKEN_BANG)
      parse_alias_definition(parser);
    else if (accept_token(parser, "{-#"))
      parse_file_metadata(parser);
    else
      parse_operation(parser, body);
    arena_reset(parser_scratch(parser));
  }
  close_labels(parser);
  close_scope(parser);
  check_location_aliases(parser);

  if (body->first && body->first == body->last && body->first->info == module->info) {
    module = body->first;
    block_remove(module);
  }
  return module;
}

static Op *try_parse_file(Parser *parser) {
  if (setjmp(parser->on_error))
    return NULL;
  return parse_file(parser);
}

Op *parse_module(Context *context) {
  Source source = context->diag.source;
  Arena *arena = arena_child(&context->arena);
  Op *module = try_parse_file(&(Parser){.context = context,
                                        .arena = arena,
                                        .text = source.text,
                                        .end = source.text + source.length,
                                        .scope = &(Scope){arena},
                                        .labels = &(Labels){arena}});
  arena_release(arena);
  return module;
}
