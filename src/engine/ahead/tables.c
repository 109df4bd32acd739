// Writes the structs of runtime/object.h and the sites in assembly, and names the entries.
//
// Strings and globals' contents go into one block of raw data, which the assembler includes whole.
// So nothing from the source is ever quoted, and the only names from it are C identifiers.
#include "engine/ahead/ahead.h"

#include "dialects/func/foreign.h"
#include "ir/symbols.h"
#include "jit/protocol.h"
#include "runtime/object.h"

#include <inttypes.h>

// A global that asks for more is copied when the object starts.
enum { DATA_ALIGNMENT = 64 };

_Static_assert(sizeof(Site) == 56 && sizeof(ObjectSymbol) == 72 && sizeof(Object) == 64,
               "the functions below write each field of these");

typedef struct {
  memrun_module *module;
  Arena *arena;
  Text *out, data;
  Map offsets;   // from a string's address to 1 + its place in `data`
  Map addresses; // from a function's name to 1 + the number of the entry that C calls it by
} Tables;

static void put_word(Tables *t, int64_t word) {
  text_format(t->out, "\t.8byte %" PRId64 "\n", word);
}

static void put_pair(Tables *t, int32_t first, int32_t second) {
  text_format(t->out, "\t.4byte %" PRId32 ", %" PRId32 "\n", first, second);
}

static void put_address(Tables *t, const char *label, size_t offset) {
  text_format(t->out, "\t.8byte %s+%zu\n", label, offset);
}

static size_t add_data(Tables *t, const char *bytes, size_t length) {
  size_t offset = t->data.length;
  text_append_bytes(&t->data, bytes, length);
  text_append_bytes(&t->data, "", 1);
  return offset;
}

// Many sites have the same file, line or message.
static void put_shared(Tables *t, const char *bytes, size_t length) {
  if (!map_get_integer(&t->offsets, bytes))
    map_put_integer(t->arena, &t->offsets, bytes, 1 + (int64_t)add_data(t, bytes, length));
  put_address(t, ".Ldata", (size_t)map_get_integer(&t->offsets, bytes) - 1);
}

static void put_string(Tables *t, const char *string) {
  if (string)
    put_shared(t, string, strlen(string));
  else
    put_word(t, 0);
}

// ---- Sites

// The calls that they were inlined into follow the numbered ones.
static void write_sites(Tables *t, const Manifest *manifest) {
  LIST(Site) sites = {manifest->sites.items, manifest->sites.count};
  text_append(t->out, ".Lsites:\n");
  for (int i = 0; i < sites.count; i++) {
    Site site = sites.items[i];
    put_string(t, site.file);
    put_pair(t, site.line, site.column);
    put_shared(t, site.text, (size_t)site.text_length);
    put_pair(t, site.text_length, site.kind);
    put_string(t, site.message);
    if (site.caller) {
      put_address(t, ".Lsites", sizeof(Site) * (size_t)sites.count);
      PUSH(t->arena, &sites, *site.caller);
    } else {
      put_word(t, 0);
    }
    put_pair(t, site.value_count, 0);
  }
}

// ---- Symbols and words

static const char *entry_symbol(Tables *t, int64_t number) {
  return arena_format(t->arena, DEFAULT_PREFIX "%" PRId64, number);
}

static void put_image(Tables *t, GlobalImage image) {
  static const char padding[DATA_ALIGNMENT];
  text_append_bytes(&t->data, padding, -t->data.length % DATA_ALIGNMENT);
  put_address(t, ".Ldata", image.length ? add_data(t, image.data, image.length) : 0);
  put_word(t, (int64_t)image.length);
  put_word(t, (int64_t)image.bytes);
  put_word(t, (int64_t)image.alignment);
}

static void write_symbol(Tables *t, const Op *symbol) {
  const char *name = symbol_name(symbol);
  Opcode opcode = core_opcode(symbol);
  bool is_utility = opcode == CORE_IMPORT && runtime_find_utility(name);
  if (opcode == CORE_FUNC)
    put_address(t, entry_symbol(t, map_get_integer(&t->addresses, name) - 1), 0);
  else if (opcode == CORE_IMPORT && !is_utility)
    put_address(t, name, 0);
  else
    put_word(t, 0);
  put_word(t, HANDLE_UNKNOWN);
  put_string(t, is_utility ? name : NULL);
  put_word(t, op_attribute(symbol, "constant") != NULL);
  put_image(t,
            opcode == CORE_GLOBAL ? global_image(&t->module->context, symbol) : (GlobalImage){0});
  put_word(t, 0);
}

// Returns how many symbols there are.
static int write_links(Tables *t, const Manifest *manifest) {
  OpList symbols = {0};
  Map numbers = {0}; // plus 1
  text_append(t->out, ".Lwords:\n");
  for (int i = 0; i < manifest->words.count; i++) {
    Reference word = manifest->words.items[i];
    Op *symbol = symbol_find(&t->module->context, t->module->program, word.symbol);
    if (!map_get_integer(&numbers, symbol)) {
      PUSH(t->arena, &symbols, symbol);
      map_put_integer(t->arena, &numbers, symbol, symbols.count);
    }
    size_t field = word.opcode == CORE_HANDLE ? offsetof(ObjectSymbol, handle)
                                              : offsetof(ObjectSymbol, address);
    put_address(t, ".Lsymbols",
                sizeof(ObjectSymbol) * (size_t)(map_get_integer(&numbers, symbol) - 1) + field);
  }
  text_append(t->out, ".Lsymbols:\n");
  for (int i = 0; i < symbols.count; i++)
    write_symbol(t, symbols.items[i]);
  return symbols.count;
}

// ---- The object

static void open_section(Tables *t, const char *name) {
  text_format(t->out, "\t.section %s,\"aw\"\n\t.balign 8\n", name);
}

static void run_from(Tables *t, const char *section, const char *function) {
  open_section(t, section);
  put_address(t, function, 0);
}

// The helper's own names are made local, so that several objects link into one program.
static void write_entries(Tables *t, EntryList entries) {
  // The least priority that a C program may use is 101, so its constructors can call kernels.
  run_from(t, ".init_array.00100", DEFAULT_PREFIX START_SUFFIX);
  text_append(t->out, "\t.local " DEFAULT_PREFIX START_SUFFIX "\n");
  for (int i = 0; i < entries.count; i++) {
    Entry entry = entries.items[i];
    const char *symbol = entry_symbol(t, i);
    text_format(t->out, "\t.local %s\n", symbol);
    if (entry.role == EXPORTED)
      text_format(t->out,
                  "\t.globl " C_INTERFACE_PREFIX "%s\n\t.set " C_INTERFACE_PREFIX "%s, %s\n",
                  entry.name, entry.name, symbol);
    else if (entry.role == ADDRESS_TAKEN)
      map_put_integer(t->arena, &t->addresses, entry.name, 1 + i);
    else
      run_from(t, entry.role == CONSTRUCTOR ? ".init_array" : ".fini_array", symbol);
  }
}

void write_tables(memrun_module *module, EntryList entries, const Manifest *manifest, Text *out) {
  Tables tables = {module, &module->scratch, out, {.arena = &module->scratch}}, *t = &tables;
  write_entries(t, entries);
  open_section(t, ".data");
  int symbol_count = write_links(t, manifest);

  open_section(t, ".data.rel.ro");
  write_sites(t, manifest);
  text_append(out, DEFAULT_PREFIX OBJECT_SUFFIX ":\n");
  put_string(t, MEMRUN_VERSION);
  put_string(t, module->context.diag.source.name);
  put_word(t, module->options.threads);
  put_address(t, ".Lsites", 0);
  put_word(t, symbol_count);
  put_address(t, ".Lsymbols", 0);
  put_word(t, manifest->words.count);
  put_address(t, ".Lwords", 0);

  text_format(out, "\t.section .rodata\n\t.balign %d\n.Ldata:\n\t.incbin \"" DATA_FILE "\"\n",
              DATA_ALIGNMENT);
  text_append_bytes(out, "", 1);
  text_append_bytes(out, t->data.chars, t->data.length);
}
