// Accesses whose subscripts are an affine map: loads and stores of elements and of vectors,
// prefetches and DMA.
#include "dialects/affine/affine.h"

#include "dialects/memref/dma.h"
#include "dialects/vector/window.h"
#include "ir/rules.h"
#include "lower/memory.h"
#include "lower/numbers.h"

// `%memref[map(operands)]`
typedef struct {
  const Value *memref;
  const AffineMap *map;
  ValueList operands;
} Place;

static Place place_of(const Op *op) {
  return (Place){op_operand(op, "memref"), op_map(op, "map"), op_operands(op, "indices")};
}

static ValueList lower_indices(Builder *b, Place place) {
  return lower_affine_map(b, place.map, parts_of_all(b, place.operands));
}

// ---- Elements

static bool verify_access(Context *context, const Op *op) {
  Place place = place_of(op);
  return verify_index_count(context, op, place.memref, place.map->results.count) &&
         verify_map_operands(context, op, place.map, place.operands);
}

static Access lower_access(Builder *b, Place place) {
  Descriptor memref = descriptor_of(b, place.memref);
  return checked_access(b, &memref, lower_indices(b, place));
}

static void lower_load(Builder *b, const Op *op) {
  const Value *result = op_result(op, 0);
  bind_parts(b, result, load_parts(b, result->type, lower_access(b, place_of(op))));
}

static void lower_store(Builder *b, const Op *op) {
  const Value *value = op_operand(op, "value");
  store_parts(b, value->type, parts_of(b, value), lower_access(b, place_of(op)));
}

// ---- Vectors, which cover a block of the memref's last dimensions

static bool verify_vector_access(Context *context, const Op *op) {
  const Type *vector = accessed_type(op), *element = op_operand(op, "memref")->type->element;
  if (vector->rank == 0 || vector->element != element)
    return op_error(context, op,
                    "expected a vector of '%s' with at least one dimension, found '%s'",
                    element->spelling, vector->spelling);
  return verify_access(context, op);
}

static Window window_of(Builder *b, const Op *op) {
  Place place = place_of(op);
  const Type *vector = accessed_type(op), *memref = place.memref->type;
  int leading = memref->rank - vector->rank;
  if (leading < 0)
    lower_unsupported(b, "'%s' has more dimensions than '%s'", vector->spelling, memref->spelling);
  Window window = {descriptor_of(b, place.memref), lower_indices(b, place),
                   .mask = {.all = build_bool(b, true)}};
  for (int d = 0; d < vector->rank; d++)
    window_extend(b, &window, leading + d, vector->shape[d], false);
  return window;
}

static void lower_vector_load(Builder *b, const Op *op) {
  Window window = window_of(b, op);
  bind_result(b, op, load_window(b, &window, build_zero(b, part_type(b, accessed_type(op)))));
}

static void lower_vector_store(Builder *b, const Op *op) {
  Window window = window_of(b, op);
  store_window(b, &window, operand_of(b, op, "value"));
}

// ---- Prefetches and DMA, in which a dimension may stand where the map has a symbol

static bool verify_loose_place(Context *context, const Op *op, Place place) {
  if (!verify_index_count(context, op, place.memref, place.map->results.count) ||
      !verify_map_arity(context, op, place.map, place.operands))
    return false;
  for (int i = 0; i < place.operands.count; i++)
    if (!verify_role(context, op, place.operands.items[i], ROLE_DIMENSION))
      return false;
  return true;
}

static bool verify_prefetch(Context *context, const Op *op) {
  return verify_loose_place(context, op, place_of(op));
}

// Being a hint, it may point anywhere.
static void lower_prefetch(Builder *b, const Op *op) {
  Place place = place_of(op);
  Descriptor memref = descriptor_of(b, place.memref);
  Value *address = build_access_address(b, descriptor_access(b, &memref, lower_indices(b, place)));
  build_op(b, CORE_PREFETCH, VALUES(address), (TypeList){0});
}

// The operands of a DMA op are one flat list: its places, the count, and perhaps a stride and a
// chunk. A row's `code` is its first place, since affine.dma_wait has only the tag.
enum { SOURCE, TARGET, TAG, PLACE_COUNT };

static const char *const place_maps[PLACE_COUNT] = {"src_map", "dst_map", "tag_map"};

typedef struct {
  Place places[PLACE_COUNT];
  ValueList amounts; // empty if the operands run out
} Dma;

static Dma dma_of(const Op *op) {
  Dma dma = {0};
  ValueList rest = op->operands;
  for (int i = op->info->code; i < PLACE_COUNT; i++) {
    const AffineMap *map = op_map(op, place_maps[i]);
    int taken = 1 + map_input_count(map);
    if (taken > rest.count)
      return dma;
    dma.places[i] = (Place){rest.items[0], map, SLICE(rest, 1, taken - 1)};
    rest = SLICE(rest, taken, rest.count - taken);
  }
  dma.amounts = rest;
  return dma;
}

static void parse_dma(Parser *parser, OpState *state) {
  Context *context = parser_context(parser);
  int first = state_op(state)->info->code;
  Use memrefs[PLACE_COUNT];
  UseList operands[PLACE_COUNT] = {0};
  for (int i = first; i < PLACE_COUNT; i++) {
    memrefs[i] = parse_use(parser);
    add_attribute(state, place_maps[i],
                  attribute_map(context, parse_affine_uses(parser, "[", "]", &operands[i])));
    expect_token(parser, ",");
  }
  UseList amounts = parse_uses(parser);
  for (int i = first; i < PLACE_COUNT; i++) {
    expect_token(parser, i == first ? ":" : ",");
    add_operand(state, "values", memrefs[i], parse_type(parser));
    add_operands_of_type(state, "values", operands[i], type_index(context));
  }
  add_operands_of_type(state, "values", amounts, type_index(context));
}

static void print_dma(Printer *printer, const Op *op) {
  Dma dma = dma_of(op);
  print(printer, " ");
  for (int i = op->info->code; i < PLACE_COUNT; i++) {
    print_value(printer, dma.places[i].memref);
    print(printer, "[");
    print_affine_uses(printer, dma.places[i].map, dma.places[i].operands);
    print(printer, "], ");
  }
  print_values(printer, dma.amounts);
  for (int i = op->info->code; i < PLACE_COUNT; i++)
    print(printer, "%s%s", i == op->info->code ? " : " : ", ",
          dma.places[i].memref->type->spelling);
}

static bool verify_dma(Context *context, const Op *op) {
  Dma dma = dma_of(op);
  bool starts = op->info->code == SOURCE;
  if (dma.amounts.count != 1 && !(starts && dma.amounts.count == 3))
    return op_error(context, op,
                    "expected the number of elements after the tag%s, found %d operands",
                    starts ? ", alone or with a stride and the elements to each stride" : "",
                    dma.amounts.count);
  for (int i = op->info->code; i < PLACE_COUNT; i++) {
    if (dma.places[i].memref->type->kind != TYPE_MEMREF)
      return op_error(context, op, "expected a memref for '%s', found 'index'", place_maps[i]);
    if (!verify_loose_place(context, op, dma.places[i]))
      return false;
  }
  for (int i = 0; i < dma.amounts.count; i++)
    if (dma.amounts.items[i]->type->kind != TYPE_INDEX)
      return op_error(context, op, "expected only indices after the tag, found '%s'",
                      dma.amounts.items[i]->type->spelling);
  return true;
}

static DmaPlace lower_dma_place(Builder *b, Place place) {
  return (DmaPlace){place.memref, lower_indices(b, place)};
}

static void lower_dma_start(Builder *b, const Op *op) {
  Dma dma = dma_of(op);
  ValueList amounts = parts_of_all(b, dma.amounts);
  DmaTransfer transfer = {.source = lower_dma_place(b, dma.places[SOURCE])};
  transfer.target = lower_dma_place(b, dma.places[TARGET]);
  transfer.tag = lower_dma_place(b, dma.places[TAG]);
  transfer.count = amounts.items[0];
  if (amounts.count > 1) {
    transfer.stride = amounts.items[1];
    transfer.chunk = amounts.items[2];
  }
  lower_dma_transfer(b, &transfer);
}

static void lower_dma_wait(Builder *b, const Op *op) {
  lower_dma_completion(b, lower_dma_place(b, dma_of(op).places[TAG]));
}

#define PLACE "memref:memref, indices:index*, map:#affine_map"
#define SUBSCRIPTED "$memref `` custom<AffineSubscripts>($map, $indices) "
#define MEMREF_TYPE "attr-dict `:` type($memref)"
#define DMA                                                                                        \
  .traits = BORROWS | NO_PROPERTIES, .parse = parse_dma, .print = print_dma, .verify = verify_dma

const OpInfo affine_memory_rows[] = {
    OP(affine, load, PLACE " -> result:element(memref)", SUBSCRIPTED MEMREF_TYPE, .traits = BORROWS,
       .verify = verify_access, .lower = lower_load),
    OP(affine, store, "value:element(memref), " PLACE, "$value `,` " SUBSCRIPTED MEMREF_TYPE,
       .traits = BORROWS, .verify = verify_access, .lower = lower_store),
    OP(affine, vector_load, PLACE " -> result:vector", SUBSCRIPTED MEMREF_TYPE " `,` type($result)",
       .traits = BORROWS, .verify = verify_vector_access, .lower = lower_vector_load),
    OP(affine, vector_store, "value:vector, " PLACE,
       "$value `,` " SUBSCRIPTED MEMREF_TYPE " `,` type($value)", .traits = BORROWS,
       .verify = verify_vector_access, .lower = lower_vector_store),
    OP(affine, prefetch,
       PLACE ", isWrite:#prefetch_access, localityHint:#locality, isDataCache:#prefetch_cache",
       SUBSCRIPTED
       "`,` $isWrite `,` `locality` `<` $localityHint `>` `,` $isDataCache " MEMREF_TYPE,
       .traits = BORROWS, .verify = verify_prefetch, .lower = lower_prefetch),
    OP(affine, dma_start,
       "values:memref|index*, src_map:#affine_map, dst_map:#affine_map, tag_map:#affine_map", NULL,
       DMA, .code = SOURCE, .lower = lower_dma_start),
    OP(affine, dma_wait, "values:memref|index*, tag_map:#affine_map", NULL, DMA, .code = TAG,
       .lower = lower_dma_wait),
    {0},
};
