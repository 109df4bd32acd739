# libmemrun, shared and static. Both show a host nothing but the `memrun_` names.

SONAME := libmemrun.so.$(firstword $(subst ., ,$(VERSION)))
SHARED_LIBRARY := $(BUILD)/libmemrun.so.$(VERSION)
STATIC_LIBRARY := $(BUILD)/libmemrun.a
OBJCOPY ?= objcopy

# The rest is taken from the archive as it is needed, which leaves out the optimiser and isl.
API_OBJECTS := $(call objects,$(call sources,src/engine runtime))
API_LIBRARIES := $(filter-out -lisl,$(LIBRARIES))

all: $(SHARED_LIBRARY) $(STATIC_LIBRARY)

# It is never unloaded, because the pool's threads may be asleep in its code.
$(SHARED_LIBRARY): $(INTERNALS) packaging/exports.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),-z,nodelete \
	  -Wl,--version-script=packaging/exports.map $(API_OBJECTS) $< $(API_LIBRARIES) -o $@
	@ln -sf $(@F) $(BUILD)/$(SONAME)
	@ln -sf $(SONAME) $(BUILD)/libmemrun.so

# Hidden symbols still clash in a static link. Once the objects are joined into one, they need no
# global names to reach each other, and all but the public ones can be made local.
$(STATIC_LIBRARY): $(INTERNALS)
	$(CC) -r -nostdlib $(API_OBJECTS) $< -o $(@:.a=.o)
	$(OBJCOPY) --wildcard --keep-global-symbol='memrun_*' $(@:.a=.o)
	@rm -f $@
	$(AR) rcs $@ $(@:.a=.o)
	@rm $(@:.a=.o)
