// Whether a loop's iterations may run as a tile. Each gives what prevents it, or no obstacle.
#pragma once

#include "opt/analysis/loops.h"

typedef struct {
  const Op *op; // NULL if there is none
  const char *reason;
} Obstacle;

// These two look only at what the loop holds.
Obstacle vector_shape_obstacle(Optimiser *o, const Op *loop);
Obstacle jam_shape_obstacle(Optimiser *o, const Op *loop);

// These two ask the solver.
Obstacle vector_order_obstacle(Optimiser *o, const Op *loop);
Obstacle jam_order_obstacle(Optimiser *o, const Op *loop);
