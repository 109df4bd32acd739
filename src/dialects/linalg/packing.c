// linalg.pack and linalg.unpack, which copy between a plain array and its tiles.
//
// The packed operand has an outer dimension for each plain one, perhaps permuted, that counts
// tiles, and then a dimension within the tile for each of `inner_dims_pos`. Both ops visit every
// packed element. Where a tile overhangs the plain array, pack writes its padding and unpack skips.
#include "dialects/linalg/linalg.h"

#include "ir/rules.h"
#include "lower/memory.h"

// A row's `code`, which is also the position of its plain operand.
enum { PACKS, UNPACKS };

typedef struct {
  const Value *plain, *packed, *padding;
  int rank; // of the plain operand
  IntegerList tiled, permutation;
} Packing;

static Packing packing_of(Context *context, const Op *op) {
  const Value *plain = op->operands.items[op->info->code];
  return (Packing){plain,
                   op->operands.items[1 - op->info->code],
                   op->info->code == PACKS ? op_operand(op, "padding_value") : NULL,
                   plain->type->rank,
                   op_attribute(op, "inner_dims_pos")->integers,
                   op_integers(context, op, "outer_dims_perm")};
}

// The plain dimension whose tiles an outer dimension counts.
static int plain_dimension(const Packing *packing, int outer) {
  return packing->permutation.count > 0 ? packing->permutation.items[outer] : outer;
}

// ---- Verifying

static bool verify_tile_sizes(Context *context, const Op *op, const Packing *packing) {
  IntegerList given = op_attribute(op, "static_inner_tiles")->integers;
  int64_t *tiles = NEW_ARRAY(&context->arena, int64_t, packing->rank); // 0 where there is none
  for (int i = 0; i < given.count; i++) {
    if (given.items[i] != DYNAMIC && given.items[i] <= 0)
      return op_error(context, op, "tile size %d must be positive, but is %lld", i,
                      (long long)given.items[i]);
    if (!verify_size(context, op, packing->packed, packing->rank + i, given.items[i]))
      return false;
    tiles[packing->tiled.items[i]] = given.items[i];
  }
  for (int outer = 0; outer < packing->rank; outer++) {
    int d = plain_dimension(packing, outer);
    int64_t size = packing->plain->type->shape[d], tile = tiles[d] ? tiles[d] : 1;
    if (size == DYNAMIC || tile == DYNAMIC)
      continue;
    if (size % tile != 0 && op->info->code == PACKS && !packing->padding)
      return op_error(context, op, "tiles of %lld do not divide size %lld: give a 'padding_value'",
                      (long long)tile, (long long)size);
    if (!verify_size(context, op, packing->packed, outer, size / tile + (size % tile != 0)))
      return false;
  }
  return true;
}

static bool verify_packing(Context *context, const Op *op) {
  Packing packing = packing_of(context, op);
  const Type *plain = packing.plain->type, *packed = packing.packed->type;
  if (plain->kind != packed->kind || plain->element != packed->element ||
      packed->rank != packing.rank + packing.tiled.count)
    return op_error(context, op, "'%s' cannot hold '%s' with %d dimensions tiled", packed->spelling,
                    plain->spelling, packing.tiled.count);
  if (packing.padding && packing.padding->type != plain->element)
    return op_error(context, op, "expected a padding value of type '%s', found '%s'",
                    plain->element->spelling, packing.padding->type->spelling);
  if (packing.permutation.count > 0 && packing.permutation.count != packing.rank)
    return op_error(context, op, "expected a permutation of %d outer dimensions, found %d",
                    packing.rank, packing.permutation.count);
  TypeList destination = TYPES(op_operand(op, "dest")->type);
  return verify_types(context, op, "result", op->results,
                      SLICE(destination, 0, plain->kind == TYPE_TENSOR)) &&
         verify_dimensions(context, op, "inner_dims_pos", packing.rank) &&
         verify_dimensions(context, op, "outer_dims_perm", packing.rank) &&
         verify_mixed_list(context, op, "static_inner_tiles", "inner_tiles", packing.tiled.count) &&
         verify_tile_sizes(context, op, &packing);
}

// ---- Lowering

typedef struct {
  Packing packing;
  Descriptor plain, packed;
  Value *tiles[MAX_RANK]; // for each plain dimension; 1 if it is not tiled
  bool may_overhang;
} Tiling;

static void check_tiles(Builder *b, const Op *op, Tiling *tiling) {
  const Packing *packing = &tiling->packing;
  ValueList given = mixed_values(b, op, "static_inner_tiles", "inner_tiles");
  for (int d = 0; d < packing->rank; d++)
    tiling->tiles[d] = build_index(b, 1);
  for (int i = 0; i < given.count; i++) {
    Value *tile = given.items[i], *size = tiling->packed.sizes[packing->rank + i];
    build_check(b,
                build_and(b, build_compare_with(b, SGT, tile, 0), build_compare(b, EQ, tile, size)),
                FAULT_SHAPE_MISMATCH, "tiles of {} are packed in a dimension of size {}",
                VALUES(tile, size));
    tiling->tiles[packing->tiled.items[i]] = tile;
  }
  for (int outer = 0; outer < packing->rank; outer++) {
    int d = plain_dimension(packing, outer);
    Value *size = tiling->plain.sizes[d], *tile = tiling->tiles[d];
    Value *count = tiling->packed.sizes[outer];
    Value *fits = build_compare(b, EQ, count, build_ceil_div(b, size, tile));
    if (!tiling->may_overhang)
      fits = build_and(b, fits, build_compare(b, EQ, build_mul(b, count, tile), size));
    build_check(b, fits, FAULT_SHAPE_MISMATCH, "{} tiles of {} do not make up a size of {}",
                VALUES(count, tile, size));
  }
}

// The plain element that goes with a packed one, and whether it exists.
static Value *locate(Builder *b, const Tiling *tiling, ValueList packed, Value **plain) {
  const Packing *packing = &tiling->packing;
  for (int outer = 0; outer < packing->rank; outer++) {
    int d = plain_dimension(packing, outer);
    plain[d] = build_mul(b, packed.items[outer], tiling->tiles[d]);
  }
  Value *exists = build_bool(b, true);
  for (int i = 0; i < packing->tiled.count; i++) {
    int d = packing->tiled.items[i];
    plain[d] = build_add(b, plain[d], packed.items[packing->rank + i]);
    if (tiling->may_overhang)
      exists = build_and(b, exists, build_compare(b, SLT, plain[d], tiling->plain.sizes[d]));
  }
  return exists;
}

static void lower_packing(Builder *b, const Op *op) {
  bool packs = op->info->code == PACKS;
  Packing packing = packing_of(b->context, op);
  Tiling tiling = {packing, descriptor_of(b, packing.plain), descriptor_of(b, packing.packed),
                   .may_overhang = !packs || packing.padding};
  check_tiles(b, op, &tiling);

  Nest nest = open_box(b, (ValueList){tiling.packed.sizes, tiling.packed.rank});
  Value *indices[MAX_RANK];
  Value *exists = locate(b, &tiling, nest.indices, indices);
  Access plain = descriptor_access(b, &tiling.plain, (ValueList){indices, packing.rank});
  Access packed = descriptor_access(b, &tiling.packed, nest.indices);
  const Type *element = tiling.plain.element;

  Op *guard = is_constant(exists, -1) ? NULL : open_if(b, exists);
  store_parts(b, element, load_parts(b, element, packs ? plain : packed), packs ? packed : plain);
  if (guard && packing.padding) {
    open_else(b, guard, NO_VALUES);
    store_parts(b, element, parts_of(b, packing.padding), packed);
  }
  if (guard)
    close_if(b, guard, NO_VALUES);
  close_nest(b, &nest, NO_VALUES);
}

#define ARRAYS "source:memref|ranked_tensor, dest:memref|ranked_tensor, "
#define TILES                                                                                      \
  "outer_dims_perm:#dense_i64?, inner_dims_pos:#dense_i64, inner_tiles:index*, "                   \
  "static_inner_tiles:#dense_i64 -> result:ranked_tensor*"
#define TILES_FORMAT                                                                               \
  "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "               \
  "`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) `into` $dest "    \
  "attr-dict `:` type($source) `->` custom<Destination>(type($dest), type($result))"

const OpInfo linalg_packing_rows[] = {
    OP(linalg, pack, ARRAYS "padding_value:any?, " TILES,
       "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? " TILES_FORMAT,
       .traits = BORROWS, .code = PACKS, .verify = verify_packing, .lower = lower_packing),
    OP(linalg, unpack, ARRAYS TILES, "$source " TILES_FORMAT, .traits = BORROWS, .code = UNPACKS,
       .verify = verify_packing, .lower = lower_packing),
    {0},
};
