// The slow side of the checks: decides what running code could not, and words the fault.
#include "runtime/checks.h"

#include "runtime/entry_points.h"
#include "runtime/record.h"

#include <inttypes.h>
#include <string.h>

void fail_check(CallContext *context, const Site *site, int64_t a, int64_t b, int64_t c,
                int64_t d) {
  // The text before each `{}`, and after the last, with the values between.
  const int64_t values[MAX_CHECK_VALUES] = {a, b, c, d};
  char numbers[MAX_CHECK_VALUES][sizeof "-9223372036854775808"] = {0};
  const char *texts[MAX_CHECK_VALUES], *rest = site->message ? site->message : "";
  int lengths[MAX_CHECK_VALUES] = {0};
  for (int i = 0; i < MAX_CHECK_VALUES; i++) {
    const char *hole = i < site->value_count ? strstr(rest, "{}") : NULL;
    texts[i] = rest;
    if (hole) {
      lengths[i] = hole - rest;
      snprintf(numbers[i], sizeof numbers[i], "%" PRId64, values[i]);
      rest = hole + 2;
    }
  }
  Call *call = call_of(context);
  call_raise(call, site->kind, "%.*s%s%.*s%s%.*s%s%.*s%s%s", lengths[0], texts[0], numbers[0],
             lengths[1], texts[1], numbers[1], lengths[2], texts[2], numbers[2], lengths[3],
             texts[3], numbers[3], rest);
  fault_unwind(&call->fault, site);
}

void overflow_stack(CallContext *context, const Site *site) {
  call_raise(call_of(context), FAULT_STACK_OVERFLOW, "calls are nested too deeply");
  fault_unwind(&call_of(context)->fault, site);
}

int32_t raise_on_dead_handle(Call *call, FaultKind kind, Handle handle) {
  const Record *record = record_of(handle);
  if (record->handle != (handle & ~HANDLE_OVERHANGS))
    return call_raise(call, kind, "the buffer was freed earlier, or its scope has ended");

  size_t bytes = record_bytes(record);
  if (record->origin == ORIGIN_HEAP)
    call_raise(call, kind, "the buffer of %zu bytes was freed earlier", bytes);
  else if (record->origin == ORIGIN_STACK)
    call_raise(call, kind, "the scope of this alloca of %zu bytes has ended", bytes);
  else
    call_raise(call, kind, "the host's loan of these %zu bytes has ended", bytes);
  fault_note(&call->fault, record->freed_at, "freed here");
  fault_note(&call->fault, record->allocated_at, "allocated here");
  return 1;
}

// Checks `bytes` at `address`, which `subject` names in the message.
static int32_t check_range(Call *call, Handle handle, const char *subject, uintptr_t address,
                           uint64_t bytes, bool write) {
  if (!handle_is_live(handle))
    return raise_on_dead_handle(call, FAULT_USE_AFTER_FREE, handle);
  const Record *record = record_of(handle);
  uint64_t offset = address - record->extent.begin, size = record_bytes(record);
  if (offset > size || bytes > size - offset) {
    call_raise(call, FAULT_OUT_OF_BOUNDS,
               "%s %" PRIu64 " bytes at offset %" PRId64 " in an allocation of %" PRIu64 " bytes",
               subject, bytes, (int64_t)offset, size);
    fault_note(&call->fault, record->allocated_at, "allocated here");
    return 1;
  }
  if (write && !record->extent.write_key)
    return call_raise(call, FAULT_READ_ONLY, "write to %s",
                      record->origin == ORIGIN_GLOBAL ? "a constant global"
                                                      : "a buffer that the host lent for reading");
  return 0;
}

int32_t check_access(CallContext *context, const Site *site, Handle handle, uintptr_t address,
                     int64_t bytes, int32_t write) {
  Call *call = call_of(context);
  if (handle == HANDLE_UNKNOWN ||
      !check_range(call, handle, write ? "write of" : "read of", address, bytes, write))
    return 0;
  fault_unwind(&call->fault, site);
  return 1;
}

int32_t check_whole_view(Call *call, const View *view, Handle handle, bool write) {
  if (handle == HANDLE_UNKNOWN)
    return 0;
  int64_t low = 0, span = view->element_bytes;
  bool overflowed = false;
  for (int64_t d = 0; d < view->rank; d++) {
    int64_t size = view->sizes[d * view->step], reach;
    if (size <= 0)
      return 0;
    overflowed |= __builtin_mul_overflow(size - 1, view->strides[d * view->step], &reach);
    overflowed |= __builtin_mul_overflow(reach, view->element_bytes, &reach);
    overflowed |= reach < 0 ? __builtin_sub_overflow(span, reach, &span)
                            : __builtin_add_overflow(span, reach, &span);
    if (reach < 0 && !overflowed)
      low += reach;
  }
  if (overflowed)
    return call_raise(call, FAULT_OUT_OF_BOUNDS, "the view spans more than the address space");
  return check_range(call, handle, "the view spans", view->first + low, span, write);
}

int32_t service_check_view(CallContext *context, int64_t *words, const Site *site) {
  (void)site;
  View view = {words[0], words[3], words[4], words + 5, words + 6, .step = 2};
  return check_whole_view(call_of(context), &view, words[1], words[2]);
}
