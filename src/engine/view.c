// Views of the host's memory, and their DLPack form.
#include "engine/error.h"
#include "engine/values.h"

#include <dlpack/dlpack.h>
#include <stdlib.h>

enum { DLPACK_BOOL = 6 }; // kDLBool, which headers before 0.8 lack

static const struct {
  const char *name;
  size_t bytes;
  uint8_t dlpack_code;
} dtypes[] = {
    [MEMRUN_I1] = {"i1", 1, DLPACK_BOOL},
    [MEMRUN_I8] = {"i8", 1, kDLInt},
    [MEMRUN_I16] = {"i16", 2, kDLInt},
    [MEMRUN_I32] = {"i32", 4, kDLInt},
    [MEMRUN_I64] = {"i64", 8, kDLInt},
    [MEMRUN_INDEX] = {"index", 8, kDLInt},
    [MEMRUN_F16] = {"f16", 2, kDLFloat},
    [MEMRUN_BF16] = {"bf16", 2, kDLBfloat},
    [MEMRUN_F32] = {"f32", 4, kDLFloat},
    [MEMRUN_F64] = {"f64", 8, kDLFloat},
    [MEMRUN_C64] = {"complex<f32>", 8, kDLComplex},
    [MEMRUN_C128] = {"complex<f64>", 16, kDLComplex},
};

const char *memrun_dtype_name(memrun_dtype dtype) {
  return (unsigned)dtype < COUNT_OF(dtypes) ? dtypes[dtype].name : NULL;
}

size_t memrun_dtype_size(memrun_dtype dtype) {
  return (unsigned)dtype < COUNT_OF(dtypes) ? dtypes[dtype].bytes : 0;
}

memrun_view memrun_wrap(void *data, memrun_dtype dtype, int rank, const int64_t sizes[]) {
  memrun_view view = {dtype, {rank}, data};
  uint64_t stride = 1; // sizes that make it wrap around are refused by whoever takes the view
  for (int d = rank <= MEMRUN_MAX_RANK ? rank - 1 : -1; d >= 0; d--) {
    view.layout.sizes[d] = sizes ? sizes[d] : -1;
    view.layout.strides[d] = (int64_t)stride;
    stride *= (uint64_t)view.layout.sizes[d];
  }
  return view;
}

void memrun_view_release(memrun_view *view) {
  if (!view || !view->owned)
    return;
  free(view->owned);
  view->owned = view->data = NULL;
}

// ---- DLPack

#define BAD_TENSOR(...) error_format(MEMRUN_ERROR_BAD_ARGUMENT, __VA_ARGS__)

static bool dtype_from_dlpack(DLDataType type, memrun_dtype *dtype) {
  uint8_t code = type.code == kDLUInt ? kDLInt : type.code;
  for (*dtype = 0; *dtype < COUNT_OF(dtypes); ++*dtype)
    if (dtypes[*dtype].dlpack_code == code && dtypes[*dtype].bytes * 8 == type.bits)
      return type.lanes == 1;
  return false;
}

memrun_error *memrun_from_dlpack(const struct DLManagedTensor *managed, memrun_view *view) {
  if (!managed || !view)
    return BAD_TENSOR("the tensor or the place for the view is NULL");
  const DLTensor *tensor = &managed->dl_tensor;
  DLDeviceType device = tensor->device.device_type;
  if (device != kDLCPU && device != kDLCUDAHost && device != kDLROCMHost)
    return BAD_TENSOR("the tensor is on device type %d, not in the CPU's memory", (int)device);
  memrun_dtype dtype;
  if (!dtype_from_dlpack(tensor->dtype, &dtype))
    return BAD_TENSOR("no element type has DLPack's code %d, %d bits and %d lanes",
                      tensor->dtype.code, tensor->dtype.bits, tensor->dtype.lanes);

  void *data = (void *)((uintptr_t)tensor->data + tensor->byte_offset);
  memrun_view described = memrun_wrap(data, dtype, tensor->ndim, tensor->shape);
  for (int d = 0; tensor->strides && tensor->ndim <= MEMRUN_MAX_RANK && d < tensor->ndim; d++)
    described.layout.strides[d] = tensor->strides[d];
  Problem problem;
  if (!view_measure(&described, &(Span){0}, &problem))
    return BAD_TENSOR("the tensor %s", problem.text);
  *view = described;
  return NULL;
}

typedef struct {
  DLManagedTensor managed;
  memrun_view view;
} Exported;

static void delete_exported(DLManagedTensor *managed) {
  Exported *exported = managed->manager_ctx;
  memrun_view_release(&exported->view);
  free(exported);
}

memrun_error *memrun_to_dlpack(memrun_view *view, struct DLManagedTensor **tensor) {
  if (!view || !tensor)
    return BAD_TENSOR("the view or the place for the tensor is NULL");
  Problem problem;
  if (!view_measure(view, &(Span){0}, &problem))
    return BAD_TENSOR("the view %s", problem.text);
  if (view->read_only)
    return BAD_TENSOR("the view is read-only, which a DLManagedTensor cannot say");
  Exported *exported = malloc(sizeof *exported);
  if (!exported)
    return error_out_of_memory();

  exported->view = *view;
  view->owned = NULL;
  memrun_layout *layout = &exported->view.layout;
  size_t bytes = dtypes[view->dtype].bytes;
  // The offset goes into the pointer: it may be negative, and some consumers ignore `byte_offset`.
  DLTensor described = {
      .data = (void *)((uintptr_t)view->data + (size_t)layout->offset * bytes),
      .device = {kDLCPU},
      .ndim = layout->rank,
      .dtype = {dtypes[view->dtype].dlpack_code, (uint8_t)(bytes * 8), 1},
      .shape = layout->sizes,
      .strides = layout->strides,
  };
  exported->managed = (DLManagedTensor){described, exported, delete_exported};
  *tensor = &exported->managed;
  return NULL;
}
