# memrun's build. `make` leaves the command at build/memrun; the other targets are under mk/.
# `make WERROR=1` turns warnings into errors.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
# It is compiled into the library, so a relative one is made absolute.
override PREFIX := $(if $(filter-out /%,$(firstword $(PREFIX))),$(CURDIR)/)$(PREFIX)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -Wno-missing-field-initializers $(if $(WERROR),-Werror)
INCLUDES := -Iinclude -Isrc -I. -I$(BUILD)/generated
DEFINES := -D_GNU_SOURCE -DMEMRUN_VERSION='"$(VERSION)"'
# The evaluator must round as compiled code does, so no multiply and add may be fused.
COMPILE = $(CC) -std=c11 -ffp-contract=off -fPIC -fvisibility=hidden $(WARNINGS) $(INCLUDES) \
  $(DEFINES) $(CPPFLAGS) $(CFLAGS)
LIBRARIES := -lisl -lffi -lm -ldl -pthread

sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
shell_quote = '$(subst ','\'',$(1))'
replace_if_changed = cmp -s $@.new $@ && rm $@.new || mv $@.new $@

COMMAND_SOURCES := $(call sources,src/cli)
HELPER_SOURCES := $(call sources,jit/helper)
LIBRARY_SOURCES := $(filter-out $(COMMAND_SOURCES) $(HELPER_SOURCES),$(call sources,src jit runtime))
UNIT_SOURCES := $(call sources,tests/unit)
ALL_SOURCES := $(COMMAND_SOURCES) $(HELPER_SOURCES) $(LIBRARY_SOURCES) $(UNIT_SOURCES)

INTERNALS := $(BUILD)/internals.a
HELPER := $(BUILD)/libexec/memrun/memrun-cc

.PHONY: all objects clean FORCE
all: objects $(if $(COMMAND_SOURCES),$(BUILD)/memrun) $(if $(HELPER_SOURCES),$(HELPER))
objects: $(call objects,$(COMMAND_SOURCES) $(HELPER_SOURCES) $(LIBRARY_SOURCES))

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

# Rewritten only when the list of folders changes.
$(BUILD)/generated/dialects.def: FORCE
	@mkdir -p $(@D)
	@for name in $(sort $(notdir $(patsubst %/,%,$(wildcard src/dialects/*/)))); do \
	  echo "DIALECT($$name)"; done > $@.new
	@$(replace_if_changed)

$(call objects,src/dialects/registry.c): $(BUILD)/generated/dialects.def

# Where the helper is installed, and the libgccjit that it links: the cache's keys cover both.
$(BUILD)/generated/paths.h: FORCE
	@mkdir -p $(@D)
	@printf '#define %s "%s"\n' MEMRUN_HELPER_PATH \
	  $(call shell_quote,$(subst ",\",$(subst \,\\,$(PREFIX)))/libexec/memrun/memrun-cc) \
	  MEMRUN_LIBGCCJIT_PATH "$$($(CC) $(LDFLAGS) -print-file-name=libgccjit.so.0)" > $@.new
	@$(replace_if_changed)

$(call objects,jit/cache.c jit/process.c): $(BUILD)/generated/paths.h

$(INTERNALS): $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) qcsTP $@ $^

$(BUILD)/memrun: $(call objects,$(COMMAND_SOURCES)) $(INTERNALS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(HELPER): $(call objects,$(HELPER_SOURCES)) $(INTERNALS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lgccjit $(LIBRARIES) -o $@

$(BUILD)/unit-tests: $(call objects,$(UNIT_SOURCES)) $(INTERNALS) | $(HELPER)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcriterion $(LIBRARIES) -o $@

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(patsubst %.o,%.d,$(call objects,$(ALL_SOURCES)))
