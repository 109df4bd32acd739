# libmemrun and libmemrun-runtime, each shared and static. The first shows a host nothing but the
# `memrun_` names. The second is all that code compiled ahead of time needs, and shows one name.

OBJCOPY ?= objcopy
RUNTIME_LIBRARIES := -lm -pthread

# Compiled code knows the runtime's insides, so each version of that has its own soname.
memrun.soname := libmemrun.so.$(firstword $(subst ., ,$(VERSION)))
memrun.libraries = $(filter-out -lisl,$(LIBRARIES))
memrun.exports := memrun_*
memrun-runtime.soname := libmemrun-runtime.so.$(VERSION)
memrun-runtime.libraries = $(RUNTIME_LIBRARIES)
memrun-runtime.exports := memrunrt_*

built_library = $(BUILD)/lib$(1).so.$(VERSION) $(BUILD)/lib$(1).a
library_files = $(sort $(call built_library,$(1)) $(BUILD)/$($(1).soname) $(BUILD)/lib$(1).so)

all: $(call built_library,memrun) $(call built_library,memrun-runtime)

# The rest is taken from the archive as it is needed, which leaves out the optimiser and isl.
$(call built_library,memrun): $(call objects,$(call sources,src/engine runtime)) $(INTERNALS)
$(call built_library,memrun-runtime): $(call objects,$(call sources,runtime))

# It is never unloaded, because the pool's threads may be asleep in its code.
$(BUILD)/lib%.so.$(VERSION):
	@echo '{ global: $($*.exports); local: *; };' > $(BUILD)/lib$*.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$($*.soname),-z,nodelete \
	  -Wl,--version-script=$(BUILD)/lib$*.map $^ $($*.libraries) -o $@
	@[ $(@F) = $($*.soname) ] || ln -sf $(@F) $(BUILD)/$($*.soname)
	@ln -sf $($*.soname) $(BUILD)/lib$*.so

# Hidden symbols still clash in a static link. Once the objects are joined into one, they need no
# global names to reach each other, and all but the public ones can be made local.
$(BUILD)/lib%.a:
	$(CC) -r -nostdlib $^ $(ARCHIVE_LIBRARIES) -o $(@:.a=.o)
	$(OBJCOPY) --wildcard --keep-global-symbol='$($*.exports)' $(@:.a=.o)
	@rm -f $@
	$(AR) rcs $@ $(@:.a=.o)
	@rm $(@:.a=.o)
