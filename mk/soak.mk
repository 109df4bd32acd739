# `make soak` checks SOAK_COUNT generated programs of each suite in tests/generator, from SOAK_SEED
# on. Each that fails is reduced and left in $(BUILD)/soak. With UPSTREAM=COMMAND, where COMMAND runs
# a file on upstream MLIR, the suite `dialects` is compared with that too.

SOAK_COUNT ?= 500
SOAK_SEED ?= 1000
SOAK_SUITES ?= nests unchecked dialects faults

.PHONY: soak
soak: $(SOAK_SUITES:%=soak-%)

soak-%: all
	PYTHONPATH=tests $(PYTHON) -B -m generator $* --seed $(SOAK_SEED) --count $(SOAK_COUNT) --reduce \
	  --memrun $(BUILD)/memrun --failures $(BUILD)/soak $(if $(UPSTREAM),--upstream $(UPSTREAM))
