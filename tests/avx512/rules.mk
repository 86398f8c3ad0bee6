# Few machines that run the tests have AVX-512, so its kernels are also built over SIMDe's plain C.
.PHONY: deps-avx512 test-avx512

deps-avx512: ## install the emulation of AVX-512
	@scripts/install-packages libsimde-dev

ifdef EMULATE_AVX512
$(BUILD)/obj/eval/network/simd/avx512.o: CPPFLAGS += -Itests/avx512 -Wno-psabi
endif

test-avx512: ## the evaluators' tests, with emulated AVX-512 among the kernels
	+$(MAKE) BUILD=$(BUILD)/avx512 EMULATE_AVX512=1 $(BUILD)/avx512/tests/eval/test_evaluators
	$(BUILD)/avx512/tests/eval/test_evaluators
