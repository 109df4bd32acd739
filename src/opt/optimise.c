#include "opt/optimise.h"

Op *optimise_unit(Context *context, Op *unit, const OptimiseOptions *options) {
  (void)context;
  (void)options;
  return unit;
}
