// Views as DLPack tensors, and back.
#include "host.h"

#include <dlpack/dlpack.h>
#include <stdlib.h>

static uint16_t data[8];
static int64_t shape[] = {2, 3};

static DLManagedTensor example(void) {
  return (DLManagedTensor){{data, {kDLCPU}, 2, {kDLUInt, 16, 1}, shape, NULL, sizeof *data}};
}

Test(dlpack, a_tensor_without_strides_is_row_major_and_borrowed) {
  DLManagedTensor tensor = example();
  memrun_view view;
  succeeds(memrun_from_dlpack(&tensor, &view));
  cr_assert(view.dtype == MEMRUN_I16 && view.data == data + 1 && !view.owned);
  cr_assert(view.layout.rank == 2 && view.layout.strides[0] == 3 && view.layout.strides[1] == 1);
}

Test(dlpack, what_no_view_can_describe_is_refused) {
  memrun_view view;
  DLManagedTensor tensor = example();
  tensor.dl_tensor.device.device_type = kDLCUDA;
  fails(memrun_from_dlpack(&tensor, &view), MEMRUN_ERROR_BAD_ARGUMENT, "device type 2");
  tensor = example();
  tensor.dl_tensor.dtype.lanes = 4;
  fails(memrun_from_dlpack(&tensor, &view), MEMRUN_ERROR_BAD_ARGUMENT, "4 lanes");
  tensor = example();
  tensor.dl_tensor.ndim = MEMRUN_MAX_RANK + 1;
  fails(memrun_from_dlpack(&tensor, &view), MEMRUN_ERROR_BAD_ARGUMENT, "rank 9");
}

Test(dlpack, a_tensor_takes_over_the_buffer_and_keeps_the_layout) {
  double *buffer = calloc(4, sizeof *buffer);
  memrun_view view = {MEMRUN_F64, {1, 3, {4}, {-1}}, buffer, buffer}, back;
  DLManagedTensor *tensor;
  succeeds(memrun_to_dlpack(&view, &tensor));
  cr_assert_null(view.owned);
  succeeds(memrun_from_dlpack(tensor, &back));
  cr_assert(back.dtype == MEMRUN_F64 && back.data == buffer + 3 && back.layout.strides[0] == -1);
  tensor->deleter(tensor);
}

Test(dlpack, every_element_type_survives_the_trip) {
  for (memrun_dtype dtype = 0; memrun_dtype_name(dtype); dtype++) {
    memrun_view view = memrun_wrap(data, dtype, 0, NULL);
    DLManagedTensor *tensor;
    succeeds(memrun_to_dlpack(&view, &tensor));
    succeeds(memrun_from_dlpack(tensor, &view));
    cr_assert_eq(view.dtype, dtype == MEMRUN_INDEX ? MEMRUN_I64 : dtype);
    tensor->deleter(tensor);
  }
}

Test(dlpack, a_read_only_view_is_not_passed_off_as_writable) {
  memrun_view view = {MEMRUN_I16, .data = data, .read_only = true};
  DLManagedTensor *tensor;
  fails(memrun_to_dlpack(&view, &tensor), MEMRUN_ERROR_BAD_ARGUMENT, "read-only");
}
