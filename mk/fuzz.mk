# `make fuzz` runs each target in tests/fuzz for FUZZ_SECONDS, under AddressSanitizer and UBSan.
# A target starts from what it found before, and from the lines of its .seeds file, in printf's
# notation; one for MLIR, from the cases in tests/programs. An input that fails is left in
# $(BUILD)/fuzz.

FUZZ_SECONDS ?= 60
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_BUILD := $(BUILD)/fuzz
# Tracing every comparison of the lexer would take most of the time.
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
  -fno-sanitize-coverage=trace-cmp

$(BUILD)/fuzz-%: $(BUILD)/objects/tests/fuzz/%.o $(INTERNALS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $(filter %.o,$^) $(INTERNALS) $(LIBRARIES) -o $@

DATA_FUZZERS := $(BUILD)/fuzz-input $(BUILD)/fuzz-npy
$(DATA_FUZZERS): $(call objects,$(filter-out %/outputs.c,$(wildcard src/cli/data/*.c)))
$(DATA_FUZZERS): LIBRARIES += -Wl,--wrap=buffer_allocate

.PHONY: fuzz fuzz-targets
.PRECIOUS: $(BUILD)/objects/tests/fuzz/%.o
fuzz-targets: | $(AFTER_DEPS)
	@scripts/install-packages clang libclang-rt-dev
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
	  $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/fuzz-%)

fuzz: fuzz-targets
	@mkdir -p $(FUZZ_BUILD)/seeds $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/corpus/%)
	@find tests/programs -name '*.mlir' -exec awk \
	  'FNR == 1 || /^\/\/ -----/ { close(seed); seed = "$(FUZZ_BUILD)/seeds/" ++count } { print > seed }' {} +
	@set -e; for target in $(FUZZ_TARGETS); do \
	  corpus=$(FUZZ_BUILD)/corpus/$$target programs=$(FUZZ_BUILD)/seeds count=0; \
	  [ ! -f tests/fuzz/$$target.seeds ] || while read -r line; do programs=; \
	    printf %b "$$line" > $$corpus/seed-$$((count += 1)); done < tests/fuzz/$$target.seeds; \
	  $(FUZZ_BUILD)/fuzz-$$target -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=10 \
	    -artifact_prefix=$(FUZZ_BUILD)/ $$corpus $$programs; done

-include $(wildcard $(BUILD)/objects/tests/fuzz/*.d)
