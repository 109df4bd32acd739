#include "jit/helper/frame.h"

#include "jit/helper/function.h"

enum { MAX_STACK_BYTES = 32 << 10, MAX_UNSHARED_BYTES = 512, MAX_SLOTS_SEARCHED = 64 };

static Expr *new_memory(Generator *g, Frame *frame, int64_t bytes) {
  if (frame->stack_bytes + bytes <= MAX_STACK_BYTES) {
    Place *array = emit_local(g, ctype_array(g, ctype(g, BYTE), bytes));
    gcc_jit_lvalue_set_alignment(array, LOCAL_ALIGNMENT);
    frame->stack_bytes += bytes;
    return emit_address_of(g, array);
  }
  if (!frame->overflow)
    frame->overflow = emit_local(g, ctype_pointer(g));
  frame->overflow_bytes += bytes;
  return emit_offset_by(g, read_place(frame->overflow), frame->overflow_bytes - bytes);
}

static Slot *new_slot(Generator *g, int64_t bytes) {
  Slot slot = {new_memory(g, &g->function->frame, bytes), bytes};
  return arena_copy(g->arena, &slot, sizeof slot);
}

static int64_t slot_bytes(int64_t bytes) {
  return round_up(max_i64(bytes, 1), LOCAL_ALIGNMENT);
}

Slot *frame_take(Generator *g, int64_t bytes) {
  Frame *frame = &g->function->frame;
  bytes = slot_bytes(bytes);
  for (int i = frame->free.count - 1; i >= max_i64(0, frame->free.count - MAX_SLOTS_SEARCHED);
       i--) {
    Slot *slot = frame->free.items[i];
    if (slot->bytes == bytes) {
      frame->free.items[i] = frame->free.items[--frame->free.count];
      return slot;
    }
  }
  return new_slot(g, bytes);
}

Slot *frame_take_unshared(Generator *g, int64_t bytes) {
  bool is_small =
      bytes <= MAX_UNSHARED_BYTES && g->function->frame.stack_bytes < MAX_STACK_BYTES / 2;
  Slot *slot = is_small ? new_slot(g, slot_bytes(bytes)) : frame_take(g, bytes);
  slot->is_unshared = is_small;
  return slot;
}

void frame_give_back(Generator *g, Slot *slot) {
  if (slot && !slot->is_unshared)
    PUSH(g->arena, &g->function->frame.free, slot);
}
