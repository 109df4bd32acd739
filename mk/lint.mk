# `make lint` installs its tools, then checks the layout of all C, runs clang-tidy on it, and checks
# the scripts' types. A file that passed clang-tidy is skipped until it or a header changes.

LINTED_FOLDERS := include src jit runtime tests bench examples scripts
linted = $(sort $(shell find $(wildcard $(LINTED_FOLDERS)) -name '$(1)'))
LINTED_SOURCES := $(call linted,*.c)
LINTED_HEADERS := $(call linted,*.h)

.PHONY: lint lint-format lint-tidy lint-scripts
lint: | $(AFTER_DEPS)
	@scripts/install-packages clang-format clang-tidy mypy
	@$(MAKE) --no-print-directory --keep-going --output-sync \
	  $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) lint-format lint-scripts lint-tidy

lint-format:
	@clang-format --dry-run --Werror $(LINTED_SOURCES) $(LINTED_HEADERS)

lint-scripts:
	@mypy --strict --cache-dir $(BUILD)/mypy $(call linted,*.py)

lint-tidy: $(patsubst %.c,$(BUILD)/tidy/%.passed,$(LINTED_SOURCES))

# This example includes a header that memrun writes.
$(BUILD)/tidy/examples/ahead.passed: $(BUILD)/generated/ahead.h
$(BUILD)/generated/ahead.h: examples/ahead.mlir $(BUILD)/memrun
	$(BUILD)/memrun $< --emit=header -o $@

# GCC's own include folder is where libgccjit.h is.
$(BUILD)/tidy/%.passed: %.c $(LINTED_HEADERS) $(call linted,*.def) .clang-tidy \
  $(BUILD)/generated/dialects.def
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- -std=c11 $(INCLUDES) $(DEFINES) \
	  -idirafter "$$(gcc -print-file-name=include)" > $@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@
