# `make bench-calls` measures what a call of a tiny kernel costs, and fails if that is too much.
# Without upstream MLIR, it leaves that comparison out.

$(BUILD)/call-cost: bench/call_cost.c $(INTERNALS) | $(HELPER)
	$(COMPILE) $(LDFLAGS) $^ $(LIBRARIES) -o $@

UPSTREAM_CALLS := $(BUILD)/call-cost-upstream

.PHONY: bench-calls
bench-calls: $(BUILD)/call-cost
	@if scripts/upstream-object bench/call_cost.mlir $(UPSTREAM_CALLS).o; then \
	  $(CC) -shared $(UPSTREAM_CALLS).o -o $(UPSTREAM_CALLS).so && \
	  $< bench/call_cost.mlir $(UPSTREAM_CALLS).so; \
	else [ $$? = 77 ] && $< bench/call_cost.mlir; fi
