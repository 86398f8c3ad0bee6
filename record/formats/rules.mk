# What the readers of records need beyond the C library. The plain brain links none of it.
RECORD_LIBS = $(EXPAT_LIBS)
ifeq ($(EXE),.exe)
RECORD_LIBS += -lole32 -luuid
else ifeq ($(shell uname -s),Darwin)
RECORD_LIBS += -liconv
endif

# Expat reads RenjuNet's XML. Where this compiler cannot link it, or with `EXPAT_LIBS=`, .rif files are refused.
PACKAGES += libexpat1-dev
EXPAT_LIBS ?= $(eval EXPAT_LIBS := $(shell echo 'int main(void) { return !XML_ExpatVersion(); }' | \
  $(CC) $(CPPFLAGS) $(LDFLAGS) -include expat.h -x c - -lexpat -o $(BUILD)/expat-probe 2>/dev/null && echo -lexpat; \
  rm -f $(BUILD)/expat-probe*))$(EXPAT_LIBS)

$(call objects,record/formats/rif.c): COMPILE += $(if $(EXPAT_LIBS),,-DSENTE_NO_EXPAT)
$(SENTE) $(BOOK_BRAIN) $(TESTS): LIBS += $(RECORD_LIBS)
$(BUILD)/tests/fuzz/fuzz_%: LIBS += $(RECORD_LIBS)
