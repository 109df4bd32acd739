// Parses an op by its format. What the text gives is collected by field; then the types that it
// leaves out are worked out from the signature, and the operands are looked up.
#include "ir/constraints.h"
#include "ir/verify.h"
#include "syntax/directive.h"
#include "syntax/format.h"
#include "syntax/parser_state.h"

typedef struct {
  UseList uses;
  TypeList types;
  BlockList successors;
  bool named, typed; // the text had its say on the first two
} Slot;

typedef struct {
  Parser *parser;
  OpState *state;
  const Schema *schema;
  Slot *slots;                // by field
  Slot all[FIELD_KIND_COUNT]; // for `operands`, `results` and `successors`
} Walk;

static Slot *field_slot(Walk *walk, const Field *field) {
  return &walk->slots[field - walk->schema->fields.items];
}

static Slot *slot_of(Walk *walk, const Element *element) {
  return element->field ? field_slot(walk, element->field) : &walk->all[element->field_kind];
}

static Arity arity_of(const Element *element) {
  return element->field ? element->field->arity : VARIADIC;
}

// ---- Attributes

// Whether an optional attribute is there. A `{` or a `(` is more likely the op's own.
static bool starts_sort(Parser *parser, const AttributeSort *sort) {
  Token token = parser->token;
  if (token.kind == TOKEN_HASH)
    return true;
  if (sort->bracketed)
    return token_is(token, "<");
  if (sort->enumeration) {
    const char *resume = parser->previous_end;
    bool found = accept_enum(parser, sort->enumeration, &(int64_t){0});
    restart_at(parser, resume);
    return found;
  }
  if (sort->dense_width)
    return token_is(token, "[");
  if (sort->implied_type)
    return sort->implied_type(parser->context)->kind == TYPE_NONE ? token.kind == TOKEN_STRING
                                                                  : starts_literal(token);
  return !token_is(token, "{") && !token_is(token, "(") && starts_attribute(token);
}

static const Attribute *parse_sort(Parser *parser, const AttributeSort *sort) {
  Context *context = parser->context;
  if (sort->parse)
    return sort->parse(parser);
  if (sort->dense_width && next_is(parser, "["))
    return parse_dense_list(parser, type_integer(context, sort->dense_width));
  if (!sort->enumeration || parser->token.kind == TOKEN_HASH)
    return parse_attribute_of_type(parser, sort->implied_type ? sort->implied_type(context) : NULL);
  if (sort->bracketed)
    expect_token(parser, "<");
  int64_t value = parse_enum(parser, sort->enumeration);
  if (sort->bracketed)
    expect_token(parser, ">");
  return attribute_enum(context, sort->enumeration, value);
}

// A sort's own hook may return NULL, having read nothing, for an optional attribute that is absent.
static void parse_attribute_field(Walk *walk, const Field *field, bool optional) {
  Parser *parser = walk->parser;
  const AttributeSort *sort = field->sort;
  if (sort == unit_sort) {
    add_attribute(walk->state, field->name, attribute_unit(parser->context));
    return;
  }
  if (optional && !sort->parse && !starts_sort(parser, sort))
    return;
  Location location = parser_location(parser);
  const Attribute *attribute = parse_sort(parser, sort);
  if (!attribute)
    return;
  // A directive may read the attribute before the verifier does.
  if (!sort_accepts(sort, attribute))
    parser_fail(parser, location, "'%s' must be %s", field->name, sort->description);
  add_attribute(walk->state, field->name, attribute);
}

// ---- Elements

static bool more_follow(Parser *parser, Arity arity) {
  return arity == VARIADIC && accept_token(parser, ",");
}

static void parse_field(Walk *walk, const Element *element, bool optional) {
  Parser *parser = walk->parser;
  Slot *slot = slot_of(walk, element);
  Arity arity = arity_of(element);
  switch (element->field_kind) {
  case FIELD_ATTRIBUTE:
    parse_attribute_field(walk, element->field, optional);
    break;
  case FIELD_REGION:
    pad_regions(walk->state, element->field ? element->field->position : 0);
    for (bool more = !optional || next_is(parser, "{"); more; more = more_follow(parser, arity))
      parse_region(parser, walk->state, (ArgumentList){0});
    break;
  case FIELD_SUCCESSOR:
    for (bool more = !optional || next_starts(parser, NEXT_BLOCK); more;
         more = more_follow(parser, arity))
      PUSH(parser_scratch(parser), &slot->successors, parse_successor(parser));
    break;
  default:
    slot->named = true;
    for (bool more = !optional || next_starts(parser, NEXT_VALUE); more;
         more = more_follow(parser, arity))
      PUSH(parser_scratch(parser), &slot->uses, parse_use(parser));
  }
}

// The dialect type that a bare `<` starts here, if any.
static const char *short_form_of(const Field *field) {
  for (int i = 0; field && i < field->constraints.count; i++)
    if (field->constraints.items[i]->short_form)
      return field->constraints.items[i]->short_form;
  return NULL;
}

static void parse_field_types(Walk *walk, const Element *element, bool optional) {
  Parser *parser = walk->parser;
  Slot *slot = slot_of(walk, element);
  const char *short_form = short_form_of(element->field);
  bool more = !optional || next_starts(parser, NEXT_TYPE) || (short_form && next_is(parser, "<"));
  for (slot->typed = true; more; more = more_follow(parser, arity_of(element)))
    PUSH(parser_scratch(parser), &slot->types,
         short_form && next_is(parser, "<") ? parse_short_type(parser, short_form)
                                            : parse_type(parser));
}

static void parse_functional_type(Walk *walk, const Element *element) {
  const Type *type = parse_function_type(walk->parser);
  for (int i = 0; i < 2; i++) {
    Slot *slot = slot_of(walk, &element->children.items[i]);
    slot->types = i == 0 ? type->members : type->results;
    slot->typed = true;
  }
}

static void keep_argument(Walk *walk, const Element *element, const DirectiveArgument *argument) {
  Slot *slot = slot_of(walk, element);
  if (element->kind == ELEMENT_TYPE) {
    slot->types = COPY_LIST(parser_scratch(walk->parser), argument->types);
    slot->typed = argument->types.count > 0;
  } else if (element->field_kind == FIELD_ATTRIBUTE && argument->attribute) {
    add_attribute(walk->state, element->field->name, argument->attribute);
  } else {
    slot->uses = argument->uses;
    slot->named = true;
    slot->successors = argument->successors;
  }
}

static void parse_directive(Walk *walk, const Element *element) {
  ElementList elements = element->children;
  DirectiveArgument *arguments =
      NEW_ARRAY(parser_scratch(walk->parser), DirectiveArgument, elements.count + 1);
  arguments[0].state = walk->state;
  for (int i = 0; i < elements.count; i++) {
    const Element *given = &elements.items[i];
    const Slot *slot = given->is_reference ? slot_of(walk, given) : &(Slot){0};
    arguments[i] = (DirectiveArgument){.uses = slot->uses,
                                       .types = slot->types,
                                       .successors = slot->successors,
                                       .literal = given->text,
                                       .state = walk->state};
    if (given->is_reference && given->field_kind == FIELD_ATTRIBUTE)
      arguments[i].attribute = op_attribute(walk->state->op, given->field->name);
  }
  element->directive->parse(walk->parser, arguments);
  for (int i = 0; i < elements.count; i++) {
    const Element *given = &elements.items[i];
    if (!given->is_reference && (given->kind == ELEMENT_FIELD || given->kind == ELEMENT_TYPE))
      keep_argument(walk, given, &arguments[i]);
  }
}

static void parse_element(Walk *walk, const Element *element, bool optional);

static void parse_sequence(Walk *walk, ElementList elements, int first) {
  for (int i = first; i < elements.count; i++) {
    const Element *element = &elements.items[i];
    bool may_be_absent = (element->kind == ELEMENT_FIELD || element->kind == ELEMENT_TYPE) &&
                         arity_of(element) != EXACTLY_ONE &&
                         !(element->is_anchor && arity_of(element) == OPTIONAL);
    parse_element(walk, element, may_be_absent);
  }
}

// A group is there if its first element is. Returns whether it was.
static bool parse_group(Walk *walk, const Element *group) {
  int first = 0;
  while (group->children.items[first].kind == ELEMENT_SPACE)
    first++;
  const char *before = walk->parser->token.start;
  parse_element(walk, &group->children.items[first], true);
  bool present = walk->parser->token.start != before;
  parse_sequence(walk, present ? group->children : group->otherwise, present ? first + 1 : 0);
  return present;
}

static void parse_clauses(Walk *walk, ElementList clauses) {
  bool *seen = NEW_ARRAY(parser_scratch(walk->parser), bool, clauses.count);
  for (int i = 0; i < clauses.count; i++) {
    const char *keyword = clauses.items[i].children.items[0].text;
    if (seen[i] && next_is(walk->parser, keyword))
      parser_fail(walk->parser, parser_location(walk->parser), "'%s' is given twice", keyword);
    if (parse_group(walk, &clauses.items[i])) {
      seen[i] = true;
      i = -1; // any clause may come next
    }
  }
}

static void parse_element(Walk *walk, const Element *element, bool optional) {
  Parser *parser = walk->parser;
  switch (element->kind) {
  case ELEMENT_LITERAL:
    if (!optional || next_is(parser, element->text))
      expect_token(parser, element->text);
    break;
  case ELEMENT_SPACE:
  case ELEMENT_STRING:
    break;
  case ELEMENT_FIELD:
    parse_field(walk, element, optional);
    break;
  case ELEMENT_TYPE:
    parse_field_types(walk, element, optional);
    break;
  case ELEMENT_FUNCTIONAL_TYPE:
    parse_functional_type(walk, element);
    break;
  case ELEMENT_DICTIONARY:
    parse_attribute_dictionary(parser, walk->state);
    break;
  case ELEMENT_KEYWORD_DICTIONARY:
    parse_keyword_attribute_dictionary(parser, walk->state);
    break;
  case ELEMENT_GROUP:
    parse_group(walk, element);
    break;
  case ELEMENT_CLAUSES:
    parse_clauses(walk, element->children);
    break;
  case ELEMENT_DIRECTIVE:
    parse_directive(walk, element);
    break;
  }
}

// ---- From slots to the op

// How many of `total` operands or results fall to a field.
static int share_of(Walk *walk, const Field *field, int total) {
  int single = walk->schema->single_count[field->kind],
      loose = walk->schema->loose_count[field->kind];
  if (total < single || (loose ? (total - single) % loose : total - single) != 0)
    parser_fail(walk->parser, walk->state->op->location, "'%s' cannot have %d %s%s",
                walk->schema->info->name, total,
                field->kind == FIELD_OPERAND ? "operand" : "result", total == 1 ? "" : "s");
  return field_is_loose(field) ? (total - single) / loose : 1;
}

// Deals out what the text gave for all the operands, or all the results, at once.
static void deal(Walk *walk, FieldKind kind) {
  const Slot *all = &walk->all[kind];
  UseList dealt = {0};
  int next = 0;
  FOR_EACH_FIELD (field, walk->schema) {
    Slot *slot = field_slot(walk, field);
    if (field->kind == kind && all->named && all->uses.count > 0)
      slot->uses = SLICE(all->uses, dealt.count, share_of(walk, field, all->uses.count));
    if (field->kind == kind)
      PUSH_ALL(parser_scratch(walk->parser), &dealt, slot->uses);
  }
  if (kind == FIELD_OPERAND && all->typed)
    check_type_count(walk->state, dealt, all->types);
  FOR_EACH_FIELD (field, walk->schema) {
    if (field->kind != kind || !all->typed)
      continue;
    Slot *slot = field_slot(walk, field);
    int count = kind == FIELD_OPERAND ? slot->uses.count : share_of(walk, field, all->types.count);
    slot->types = SLICE(all->types, next, count);
    slot->typed = true;
    next += count;
  }
}

static const Type *infer_type(Walk *walk, const Field *field) {
  Context *context = walk->parser->context;
  FOR_EACH_FIELD (other, walk->schema)
    if ((other == field || (field->variable && other->variable == field->variable)) &&
        field_slot(walk, other)->types.count > 0)
      return field_slot(walk, other)->types.items[0];
  if (field->constraints.count == 1 && field->constraints.items[0]->exact)
    return field->constraints.items[0]->exact(context);
  Location location = walk->state->op->location;
  if (!field->derivation)
    parser_fail(walk->parser, location, "'%s' needs a type for '%s'", walk->schema->info->name,
                field->name);
  const Type *from = infer_type(walk, field->derived_from);
  const Type *type = field->derivation->derive(context, from);
  if (!type) {
    reject_derivation(context, walk->state->op, field, from);
    longjmp(walk->parser->on_error, 1);
  }
  return type;
}

static void add_field(Walk *walk, const Field *field) {
  OpState *state = walk->state;
  const Slot *slot = field_slot(walk, field);
  if (field->kind == FIELD_SUCCESSOR) {
    PUSH_ALL(&walk->parser->context->arena, &state->op->successors, slot->successors);
  } else if (field->kind == FIELD_OPERAND) {
    if (slot->typed)
      check_type_count(state, slot->uses, slot->types);
    const Type *inferred = slot->typed || !slot->uses.count ? NULL : infer_type(walk, field);
    for (int i = 0; i < slot->uses.count; i++)
      add_field_operand(state, field, slot->uses.items[i],
                        inferred ? inferred : slot->types.items[i]);
  } else if (field->kind == FIELD_RESULT && !walk->all[FIELD_RESULT].typed) {
    bool inferred = !slot->typed && field->arity == EXACTLY_ONE;
    add_results(state, inferred ? TYPES(infer_type(walk, field)) : slot->types);
  }
}

void parse_by_row(Parser *parser, OpState *state) {
  const Op *op = state->op;
  if (!op->info->format && !op->info->parse)
    parser_fail(parser, op->location, "'%s' has only the generic syntax, with its name in quotes",
                op->info->name);
  if (!op->info->format) {
    op->info->parse(parser, state);
    return;
  }
  Walk walk = {parser, state, op->schema,
               NEW_ARRAY(parser_scratch(parser), Slot, op->schema->fields.count)};
  parse_sequence(&walk, format_of(parser->context, op->info)->elements, 0);
  for (FieldKind kind = FIELD_OPERAND; kind <= FIELD_RESULT; kind++)
    if (walk.all[kind].named || walk.all[kind].typed)
      deal(&walk, kind);
  FOR_EACH_FIELD (field, op->schema)
    add_field(&walk, field);
  add_results(state, walk.all[FIELD_RESULT].types);
  PUSH_ALL(&parser->context->arena, &state->op->successors, walk.all[FIELD_SUCCESSOR].successors);
}
