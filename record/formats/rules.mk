# Only on macOS is iconv, for GB2312 and other old encodings, outside the C library.
ifeq ($(shell uname -s)$(EXE),Darwin)
$(SENTE) $(TESTS): LIBS += -liconv
endif
