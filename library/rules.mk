# libsente, static and shared, for systems whose objects are ELF.

LIBRARY := $(call layers,library)
# Raised by every change to include/sente.h that would break a compiled program.
SONAME := libsente.so.1

.PHONY: library

ifeq ($(EXE)$(filter Darwin,$(shell uname -s)),)
LIBRARY_FILES := $(addprefix $(BUILD)/lib/,libsente.a $(SONAME) sente.pc)
endif

library: $(LIBRARY_FILES) ## the static and shared library, in build/lib
install test-install tutorials: $(LIBRARY_FILES)

# The programs keep their own objects, which need not be position-independent.
$(BUILD)/obj/pic/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fno-semantic-interposition -fno-lto -MMD -MP -c $< -o $@

$(BUILD)/obj/pic/record/formats/rif.o: COMPILE += $(if $(EXPAT_LIBS),,-DSENTE_NO_EXPAT)

LIBRARY_CODE = $(filter-out %.bin.o,$(LIBRARY) $(STUDY) $(CORE))

# The linker takes from this only the files that the library reaches.
$(BUILD)/obj/pic/all.a: $(LIBRARY_CODE:$(BUILD)/obj/%=$(BUILD)/obj/pic/%) $(filter %.bin.o,$(CORE))
	rm -f $@
	$(AR) qcs $@ $^

# One object, in which only the public names stay global.
$(BUILD)/obj/pic/sente.o: $(LIBRARY:$(BUILD)/obj/%=$(BUILD)/obj/pic/%) $(BUILD)/obj/pic/all.a
	$(CC) -r -nostdlib -o $@ $^
	$(shell $(CC) -print-prog-name=objcopy) --wildcard --keep-global-symbol='sente_*' $@

$(BUILD)/lib/libsente.a: $(BUILD)/obj/pic/sente.o
	@mkdir -p $(@D)
	$(AR) rcs $@ $<

$(BUILD)/lib/$(SONAME): $(BUILD)/obj/pic/sente.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(filter-out -static,$(LDFLAGS)) -shared -Wl,-soname,$(SONAME) -o $@ $< $(LIBS) $(RECORD_LIBS)

$(BUILD)/lib/sente.pc: library/sente.pc.in base/version.h
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/; s|@LIBS@|$(LIBS) $(RECORD_LIBS)|' $< > $@

$(filter $(BUILD)/tests/library/%,$(TESTS)): $(LIBRARY)
$(BUILD)/tests/library/test_memory: LIBS += $(foreach name,malloc calloc realloc strdup free mmap munmap,-Xlinker --wrap=$(name))
