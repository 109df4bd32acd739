# `make bench` races the kernels in bench/ against upstream MLIR, if that is installed. RACE holds
# further arguments, as in `make bench RACE='--peers=stock linalg'`.

LLVM_PREFIX ?= /usr/lib/llvm-22

.PHONY: bench
bench: all
	@if [ -x $(LLVM_PREFIX)/bin/mlir-runner ]; then \
	  LLVM_PREFIX=$(LLVM_PREFIX) $(PYTHON) bench/tools/race.py --memrun $(BUILD)/memrun $(RACE); \
	else \
	  echo "There is no upstream MLIR in $(LLVM_PREFIX) to race against (Debian: mlir-22-tools,"; \
	  echo "libmlir-22-dev). Running memrun's own suite instead."; \
	  $(BUILD)/memrun bench; \
	fi

# ---- What `memrun bench` has built in: each MLIR file becomes a C string.

$(BUILD)/memrun: LIBRARIES += -ljansson

SUITE := contiguous strided reversed column_wise transposed tiled gathered
EMBEDDED := $(BUILD)/generated/embedded/suite.def $(BUILD)/generated/embedded/limits.def

$(BUILD)/generated/embedded/suite.def: $(SUITE:%=src/cli/bench/suite/%.mlir)
$(BUILD)/generated/embedded/limits.def: src/cli/bench/limits.mlir
$(EMBEDDED):
	@mkdir -p $(@D)
	@for file in $^; do \
	  echo "EMBEDDED(\"$${file##*/}\","; sed 's/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; echo ")"; \
	done > $@.new
	@mv $@.new $@

$(call objects,src/cli/bench/embedded.c) $(BUILD)/tidy/src/cli/bench/embedded.passed: $(EMBEDDED)
