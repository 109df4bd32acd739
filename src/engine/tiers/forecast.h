// Looks into the future of a running program, as far as its live integers show it: how much work a
// fragment is about to do, and which fragments are sure to come after it.
//
// Work is counted in evaluated additions; see `op_weight`. All of this needs the module's lock.
#pragma once

#include "engine/tiers/fragment.h"

// An entry into a fragment, now or to come.
typedef struct {
  Fragment *fragment;
  Live live;
  ValueList sources; // of its captured values: for a function, the operands of the call, if any
  double work;       // of this one entry
  double repeats;    // how many entries the loops around it are yet to make, from 1
  bool is_guess;     // some trip count is unknown, so the work may be far more
  // It is better evaluated, while the fragments in it decide for themselves: it runs a few times
  // and its nests dwarf the rest, or their sizes are not yet known.
  bool is_driver;
} Forecast;

typedef LIST(Forecast) ForecastList;

// For the fragment at whose entrance the activation is.
Forecast forecast_entry(const Activation *activation, Fragment *fragment);
// Those that follow it and are not drivers, in order, where their shapes are known.
ForecastList forecast_sequel(const Activation *activation, const Fragment *fragment);
