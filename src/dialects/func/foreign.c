// Turns the parts of source values into what C takes, and what C returns into parts.
//
// C cannot be checked, so the last chance to catch a freed buffer is just before the call. A memref
// that C returns has no handle until the runtime has looked its pointer up.
#include "dialects/func/foreign.h"

#include "dialects/func/func.h"
#include "ir/layout.h"
#include "ir/symbols.h"
#include "lower/memory.h"
#include "lower/numbers.h"
#include "runtime/runtime.h"

enum { WORD_BYTES = 8, WORD_WIDTH = 64, C_INT_WIDTH = 32 };

static bool has_c_interface(const Op *declaration) {
  return op_attribute(declaration, "llvm.emit_c_interface") != NULL;
}

bool returns_through_pointer(TypeList results) {
  if (results.count != 1)
    return results.count > 1;
  TypeKind kind = results.items[0]->kind;
  return kind == TYPE_MEMREF || kind == TYPE_COMPLEX || kind == TYPE_STRUCT;
}

static const char *foreign_name(Context *context, const Op *declaration) {
  const char *name = symbol_name(declaration);
  if (!has_c_interface(declaration))
    return name;
  return intern(context, arena_format(&context->arena, C_INTERFACE_PREFIX "%s", name));
}

void append_c_members(Builder *b, const Type *type, TypeList *members) {
  switch (type->kind) {
  case TYPE_COMPLEX:
    PUSH_ALL(b->arena, members, TYPES(type->element, type->element));
    return;
  case TYPE_STRUCT:
    for (int i = 0; i < type->members.count; i++)
      append_c_members(b, type->members.items[i], members);
    return;
  case TYPE_ARRAY:
    for (int64_t i = 0, count = part_types(b, type).count ? type->shape[0] : 0; i < count; i++)
      append_c_members(b, type->element, members);
    return;
  case TYPE_VECTOR:
  case TYPE_METADATA:
    lower_unsupported(b, "'%s' cannot pass to or from C by value; put it in a memref",
                      type->spelling);
  default:
    PUSH(b->arena, members, type);
  }
}

// ---- Arguments

typedef struct {
  const ForeignCall *call;
  ValueList parts;   // those still to be passed
  ValueList scalars; // for C
} Arguments;

static ValueList take(ValueList *values, int count) {
  ValueList taken = SLICE(*values, 0, count);
  *values = SLICE(*values, count, values->count - count);
  return taken;
}

bool extends_with_sign(const Attribute *all, int position, const Type *type) {
  NamedAttributeList attributes = {0};
  if (all && position < all->items.count)
    attributes = all->items.items[position]->entries;
  if (attribute_find(attributes, "llvm.signext"))
    return true;
  return !attribute_find(attributes, "llvm.zeroext") && type_extends_with_sign(type);
}

int c_integer_width(int width) {
  return width <= C_INT_WIDTH ? C_INT_WIDTH : width <= WORD_WIDTH ? WORD_WIDTH : MAX_SCALAR_WIDTH;
}

Value *half_in_float(Builder *b, Value *bits) {
  return build_bitcast(b, build_resize(b, bits, 32, false), type_float(b->context, 32));
}

static void pass_integer(Builder *b, Value *integer, bool is_signed, ValueList *scalars) {
  Value *wide = build_resize(b, integer, c_integer_width(integer->type->width), is_signed);
  if (wide->type->width <= WORD_WIDTH) {
    PUSH(b->arena, scalars, wide);
    return;
  }
  Value *high = build_binary_with(b, CORE_SHRUI, wide, WORD_WIDTH);
  PUSH(b->arena, scalars, build_resize(b, wide, WORD_WIDTH, false));
  PUSH(b->arena, scalars, build_resize(b, high, WORD_WIDTH, false));
}

// C may well keep inside the allocation behind a view that overhangs it, so that is no fault here.
void check_alive(Builder *b, const Descriptor *memref, const char *message) {
  Value *allocation = build_binary_with(b, CORE_ANDI, memref->handle, ~(int64_t)HANDLE_OVERHANGS);
  build_check(b, build_allows(b, allocation, false), FAULT_USE_AFTER_FREE, message, NO_VALUES);
}

static void pass_memref(Builder *b, const ForeignCall *call, const Descriptor *memref,
                        ValueList *scalars) {
  if (call->reads_whole_views)
    check_view(b, memref, false);
  else
    check_alive(b, memref, "a memref passed to a foreign function has been released");
  if (!call->c_interface && !memref->dynamic_rank) {
    PUSH_ALL(b->arena, scalars, descriptor_to_fields(b, memref));
    return;
  }

  Value *address = build_local(b, descriptor_bytes(memref->rank));
  store_descriptor(b, memref, address, false);
  if (!memref->dynamic_rank) {
    PUSH(b->arena, scalars, address);
  } else if (!call->c_interface) {
    PUSH_ALL(b->arena, scalars, VALUES(memref->dynamic_rank, address));
  } else {
    Value *pair = build_local(b, 2 * WORD_BYTES);
    build_store_at(b, memref->dynamic_rank, pair, 0);
    build_store_at(b, address, pair, WORD_BYTES);
    PUSH(b->arena, scalars, pair);
  }
}

static void pass_argument(Builder *b, Arguments *arguments, int argument) {
  TypeList members = {0};
  append_c_members(b, arguments->call->inputs.items[argument], &members);
  ValueList *scalars = &arguments->scalars;
  for (int i = 0; i < members.count; i++) {
    const Type *type = members.items[i];
    ValueList parts = take(&arguments->parts, part_types(b, type).count);
    Value *part = parts.items[0];
    if (type->kind == TYPE_MEMREF) {
      Descriptor memref = descriptor_from_parts(b, type, parts);
      pass_memref(b, arguments->call, &memref, scalars);
    } else if (type->kind == TYPE_FUNCTION) {
      PUSH(b->arena, scalars, function_value_address(b, type, part));
    } else if (type->kind == TYPE_INTEGER) {
      pass_integer(b, part, extends_with_sign(arguments->call->argument_attributes, argument, type),
                   scalars);
    } else if (is_half(type)) {
      PUSH(b->arena, scalars, half_in_float(b, part));
    } else {
      PUSH(b->arena, scalars, part);
    }
  }
}

// ---- Results

static ValueList receive_unranked(Builder *b, const Type *type, Value *rank, Value *address) {
  Descriptor memref = load_descriptor(b, type, rank, address, false);
  build_foreign_call(b, lower_import(b, "free"), VALUES(address), (TypeList){0}, NOT_VARIADIC);
  return descriptor_parts(b, type, &memref);
}

static ValueList load_result(Builder *b, const Type *type, Value *address) {
  if (type->kind != TYPE_MEMREF)
    return load_parts(b, type, (Access){.base = address});
  if (type->rank == UNRANKED) {
    Value *rank = build_load_at(b, b->i64, address, 0);
    return receive_unranked(b, type, rank, build_load_at(b, b->pointer, address, WORD_BYTES));
  }
  Descriptor memref = load_descriptor(b, type, NULL, address, false);
  return descriptor_parts(b, type, &memref);
}

const Type *c_result_struct(Builder *b, TypeList types) {
  const Type *results = type_intern(
      b->context,
      (Type){.kind = TYPE_STRUCT, .name = intern(b->context, "llvm.struct"), .members = types});
  int64_t bytes = layout_size(results);
  if (bytes == DYNAMIC || bytes > MAX_LOCAL_BYTES)
    lower_unsupported(b, "C cannot return '%s'", type_list_spelling(b->context, types));
  return results;
}

static ValueList call_with_result_pointer(Builder *b, const ForeignCall *call, ValueList scalars) {
  const Type *results = c_result_struct(b, call->results);
  Value *storage = build_local(b, layout_size(results));
  ValueList arguments = VALUES(storage), parts = {0};
  PUSH_ALL(b->arena, &arguments, scalars);
  build_foreign_call(b, call->address, arguments, (TypeList){0}, NOT_VARIADIC);
  for (int i = 0; i < call->results.count; i++) {
    Value *address = build_ptr_add(b, storage, build_index(b, layout_member_offset(results, i)));
    PUSH_ALL(b->arena, &parts, load_result(b, call->results.items[i], address));
  }
  return parts;
}

// Appends the source types of the scalars, of at most 64 bits, in which a member comes back.
static void append_fields(Builder *b, const Type *member, TypeList *fields) {
  if (member->kind == TYPE_FUNCTION)
    lower_unsupported(b, "C cannot return the function '%s'; declare a pointer", member->spelling);
  if (member->kind == TYPE_MEMREF && member->rank == UNRANKED) {
    PUSH_ALL(b->arena, fields, TYPES(b->i64, b->pointer));
  } else if (member->kind == TYPE_MEMREF) {
    PUSH_ALL(b->arena, fields, TYPES(b->pointer, b->pointer));
    for (int i = 0; i <= 2 * member->rank; i++)
      PUSH(b->arena, fields, b->i64);
  } else if (member->kind == TYPE_INTEGER && member->width > WORD_WIDTH) {
    PUSH_ALL(b->arena, fields, TYPES(b->i64, b->i64));
  } else {
    PUSH(b->arena, fields, member);
  }
}

// The C type in whose low bits a field comes back, when there are `count` fields in all.
static const Type *carrier_type(Builder *b, const Type *field, int count) {
  const Type *part = part_type(b, field);
  if (part == b->pointer)
    return part;
  int width = count == 2 ? WORD_WIDTH : (int)layout_size(part) * 8;
  if (field->kind == TYPE_FLOAT && count <= 2)
    return type_float(b->context, (int)max_i64(width, 32));
  return part->kind == TYPE_FLOAT ? part : type_integer(b->context, width);
}

static Value *low_bits(Builder *b, Value *carrier, const Type *part) {
  if (carrier->type == part)
    return carrier;
  Value *bits = build_bitcast(b, carrier, type_integer(b->context, carrier->type->width));
  bits = build_resize(b, bits, part->width, false);
  return part->kind == TYPE_FLOAT ? build_bitcast(b, bits, part) : bits;
}

static ValueList receive_memref(Builder *b, const Type *type, ValueList *scalars) {
  if (type->rank == UNRANKED) {
    Value **pair = take(scalars, 2).items;
    return receive_unranked(b, type, pair[0], pair[1]);
  }
  Descriptor memref = descriptor_from_fields(b, type, take(scalars, 3 + 2 * type->rank).items);
  return descriptor_parts(b, type, &memref);
}

static Value *receive_scalar(Builder *b, const Type *type, ValueList *scalars) {
  Value *scalar = take(scalars, 1).items[0];
  if (type->kind == TYPE_INTEGER && type->width > WORD_WIDTH) {
    Value *low = build_resize(b, scalar, MAX_SCALAR_WIDTH, false);
    Value *high = build_resize(b, take(scalars, 1).items[0], MAX_SCALAR_WIDTH, false);
    scalar = build_or(b, low, build_binary_with(b, CORE_SHLI, high, WORD_WIDTH));
  }
  return low_bits(b, scalar, part_type(b, type));
}

static ValueList call_with_returned_results(Builder *b, const ForeignCall *call,
                                            ValueList arguments, int fixed) {
  TypeList members = {0}, fields = {0}, carriers = {0};
  for (int i = 0; i < call->results.count; i++)
    append_c_members(b, call->results.items[i], &members);
  for (int i = 0; i < members.count; i++)
    append_fields(b, members.items[i], &fields);
  for (int i = 0; i < fields.count; i++)
    PUSH(b->arena, &carriers, carrier_type(b, fields.items[i], fields.count));

  ValueList scalars = build_foreign_call(b, call->address, arguments, carriers, fixed), parts = {0};
  for (int i = 0; i < members.count; i++) {
    if (members.items[i]->kind == TYPE_MEMREF)
      PUSH_ALL(b->arena, &parts, receive_memref(b, members.items[i], &scalars));
    else
      PUSH(b->arena, &parts, receive_scalar(b, members.items[i], &scalars));
  }
  return parts;
}

// ---- Calls

ValueList lower_foreign_call(Builder *b, const ForeignCall *call, ValueList arguments) {
  part_types_of_all(b, call->results); // refuses those that cannot run
  Arguments passed = {call, arguments};
  int fixed = call->variadic ? 0 : NOT_VARIADIC;
  for (int i = 0; i < call->inputs.count; i++) {
    pass_argument(b, &passed, i);
    if (call->variadic && i < call->fixed)
      fixed = passed.scalars.count;
  }
  if (call->c_interface && returns_through_pointer(call->results))
    return call_with_result_pointer(b, call, passed.scalars);
  return call_with_returned_results(b, call, passed.scalars, fixed);
}

ValueList call_declaration(Builder *b, const Op *declaration, ValueList arguments) {
  const Type *type = function_type(declaration);
  if (is_hosted(b, symbol_name(declaration)))
    return lower_hosted_call(b, symbol_name(declaration), arguments, type->results);
  const char *name = foreign_name(b->context, declaration);
  const Attribute *variadic = op_attribute(declaration, "func.varargs");
  ForeignCall call = {
      .address = lower_import(b, name),
      .inputs = type->members,
      .results = type->results,
      .argument_attributes = op_attribute(declaration, "arg_attrs"),
      .c_interface = has_c_interface(declaration),
      .reads_whole_views = runtime_find_utility(name) != NULL,
      .variadic = variadic && variadic->bits,
      .fixed = type->members.count,
  };
  return lower_foreign_call(b, &call, arguments);
}
