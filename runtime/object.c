// Does for an object file, as it is loaded, what the engine does when it links a module.
#include "runtime/object.h"

#include <stdlib.h>
#include <string.h>

static _Noreturn void refuse(const char *subject, const char *reason) {
  fprintf(stderr, "memrun: error: %s %s\n", subject, reason);
  abort();
}

static bool link_symbol(Heap *heap, ObjectSymbol *symbol) {
  if (symbol->utility)
    symbol->address = runtime_find_utility(symbol->utility);
  if (!symbol->image.alignment)
    return true;
  symbol->address = global_place(symbol->image, symbol->is_constant, &symbol->owned);
  if (symbol->address)
    symbol->handle = heap_borrow(heap, BORROWED_GLOBAL, symbol->address, symbol->image.bytes,
                                 symbol->is_constant);
  return symbol->handle != HANDLE_UNKNOWN;
}

void memrunrt_start(Binding *binding, const Object *object) {
  if (strcmp(object->version, MEMRUN_VERSION))
    refuse(object->version, "is the version that compiled a kernel of this program, but the "
                            "runtime library is " MEMRUN_VERSION "; compile it again");
  Heap *heap = heap_create();
  bool is_linked = heap != NULL;
  for (int64_t i = 0; i < object->symbol_count && is_linked; i++)
    is_linked = link_symbol(heap, &object->symbols[i]);
  if (!is_linked)
    refuse(object->file, "has globals for which there is not enough memory");
  for (int64_t i = 0; i < object->word_count; i++)
    memcpy(&object->words[i], (const void *)object->words[i], sizeof *object->words);
  binding_init(binding, (Links){object->sites, object->words}, heap, (int)object->threads);
}
