// A manifest is a sequence of 64-bit integers and terminated strings. It is read only by the
// version that wrote it, on the same machine, from the helper or from an entry whose checksum
// holds.
#include "jit/manifest.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NO_CALLER = -1 };

typedef struct {
  Arena *arena;
  OpList ops;
} Listing;

static bool list_op(Op *op, void *state) {
  Listing *listing = state;
  PUSH(listing->arena, &listing->ops, op);
  return true;
}

static OpList ops_in_order(Context *context, Op *unit) {
  Listing listing = {&context->arena};
  op_walk(unit, list_op, &listing);
  return listing.ops;
}

void manifest_number_ops(Context *context, Op *unit) {
  OpList ops = ops_in_order(context, unit);
  for (int i = 0; i < ops.count; i++)
    ops.items[i]->location = (Location){(uint32_t)i};
}

// ---- Writing

static void put_integer(Text *bytes, int64_t integer) {
  text_append_bytes(bytes, (const char *)&integer, sizeof integer);
}

static void put_string(Text *bytes, const char *string) {
  text_append_bytes(bytes, string, strlen(string) + 1);
}

static void put_location(Text *bytes, const Location *location) {
  for (; location; location = location->caller)
    put_integer(bytes, location->offset);
  put_integer(bytes, NO_CALLER);
}

static void put_site(Text *bytes, const Op *op) {
  Site site = {0};
  site_describe_check(&site, op);
  put_location(bytes, &op->location);
  put_integer(bytes, site.message != NULL);
  if (!site.message)
    return;
  put_integer(bytes, site.kind);
  put_integer(bytes, site.value_count);
  put_string(bytes, site.message);
}

void manifest_write(Text *bytes, const LinkPlan *plan, RemarkList remarks) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  put_integer(bytes, now.tv_sec * 1000000000 + now.tv_nsec);
  put_integer(bytes, plan->sites.count);
  for (int i = 0; i < plan->sites.count; i++)
    put_site(bytes, plan->sites.items[i]);
  put_integer(bytes, plan->words.count);
  for (int i = 0; i < plan->words.count; i++) {
    put_integer(bytes, core_opcode(plan->words.items[i]));
    put_string(bytes, core_symbol(plan->words.items[i]));
  }
  put_integer(bytes, remarks.count);
  for (int i = 0; i < remarks.count; i++) {
    put_location(bytes, &remarks.items[i].nest);
    put_location(bytes, &remarks.items[i].cause);
    put_string(bytes, remarks.items[i].message);
  }
}

// ---- Reading

typedef struct {
  Context *context;
  OpList ops;
  const char *next;
} Reader;

static int64_t take_integer(Reader *reader) {
  int64_t integer;
  memcpy(&integer, reader->next, sizeof integer);
  reader->next += sizeof integer;
  return integer;
}

static const char *take_string(Reader *reader) {
  const char *string = intern(reader->context, reader->next);
  reader->next += strlen(string) + 1;
  return string;
}

// Each op in the chain brings along the calls that it had been inlined into before it was sent.
static Location take_location_chain(Reader *reader) {
  Location before_first = {0}, *last = &before_first;
  for (int64_t number; (number = take_integer(reader)) != NO_CALLER;)
    for (const Location *at = &reader->ops.items[number]->location; at; at = at->caller) {
      Location *link = NEW(&reader->context->arena, Location);
      link->offset = at->offset;
      last->caller = link;
      last = link;
    }
  return before_first.caller ? *before_first.caller : before_first;
}

static Site take_site(Reader *reader) {
  Site site = diag_site(&reader->context->diag, take_location_chain(reader));
  if (take_integer(reader)) {
    site.kind = (int32_t)take_integer(reader);
    site.value_count = (int32_t)take_integer(reader);
    site.message = take_string(reader);
  }
  return site;
}

static const char *take_message(Reader *reader) {
  Context *context = reader->context;
  Text message = {.arena = &context->arena};
  char *rest = (char *)take_string(reader);
  for (const char *mark; (mark = strstr(rest, REMARK_LINE_MARK));) {
    text_append_bytes(&message, rest, (size_t)(mark - rest));
    const Op *op = reader->ops.items[strtol(mark + 1, &rest, 10)];
    text_format(&message, "%d", diag_locate(&context->diag, op->location).line);
  }
  text_append(&message, rest);
  return intern(context, text_string(&message));
}

Manifest manifest_read(Context *context, Op *unit, const char *bytes) {
  Arena *arena = &context->arena;
  Reader reader = {context, ops_in_order(context, unit), bytes};
  Manifest manifest = {.optimised_at = (double)take_integer(&reader) * 1e-9};
  for (int64_t left = take_integer(&reader); left > 0; left--) {
    Site site = take_site(&reader);
    PUSH(arena, &manifest.sites, site);
  }
  for (int64_t left = take_integer(&reader); left > 0; left--) {
    Reference word = {(Opcode)take_integer(&reader)};
    word.symbol = take_string(&reader);
    PUSH(arena, &manifest.words, word);
  }
  for (int64_t left = take_integer(&reader); left > 0; left--) {
    Remark remark = {take_location_chain(&reader)};
    remark.cause = take_location_chain(&reader);
    remark.message = take_message(&reader);
    remark_add(arena, &manifest.remarks, remark);
  }
  return manifest;
}
