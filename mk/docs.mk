# `make docs` rewrites the page that is generated from the op rows.

OP_CENSUS := $(call objects,tests/tools/op_census.c)

$(BUILD)/op-census: $(OP_CENSUS) $(INTERNALS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

.PHONY: docs
docs: $(BUILD)/op-census
	$< table > $(BUILD)/ops.md
	mv $(BUILD)/ops.md docs/ops.md

test-scripts: $(BUILD)/op-census
$(OP_CENSUS): | $(filter deps,$(MAKECMDGOALS))
-include $(OP_CENSUS:.o=.d)
