// Skips ops of the transform dialect. They tell upstream's compiler how to optimise a program, and
// are no part of what it computes.
#include "syntax/parser_state.h"

#include <string.h>

// Without its grammar, an op is taken to end where a line starts like an op, block or alias.
static bool starts_next_op(const Parser *parser) {
  Token token = parser->token;
  if (token.kind == TOKEN_PUNCTUATION)
    return token_is(token, "}") || token_is(token, "{-#");
  const char *end = parser->previous_end;
  bool unfinished = strchr(":,=", end[-1]) || (end[-2] == '-' && end[-1] == '>');
  return !unfinished && !token_is(token, "attributes") &&
         memchr(end, '\n', (size_t)(token.start - end));
}

bool skip_schedule(Parser *parser, Token name) {
  if (strncmp(name.start, "transform.", strlen("transform.")) != 0)
    return false;
  for (int depth = 0; depth > 0 || !starts_next_op(parser); skip_token(parser)) {
    if (parser->token.kind == TOKEN_END && depth > 0)
      parser_fail(parser, location_at(parser, name.start), "this op's brackets are never closed");
    if (parser->token.kind == TOKEN_END)
      break;
    depth += next_is(parser, "{") + next_is(parser, "(") + next_is(parser, "[");
    depth -= next_is(parser, "}") + next_is(parser, ")") + next_is(parser, "]");
  }
  return true;
}

void drop_empty_schedule(Op *op) {
  if (op->info->traits & SYMBOL_TABLE && op_attribute(op, "transform.with_named_sequence") &&
      op->regions.count == 1 && op_body(op, 0) && !op_body(op, 0)->first)
    block_remove(op);
}
