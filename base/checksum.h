// The 64-bit FNV-1a hash, which Sente's binary formats use to notice damage.
#pragma once

#include <stddef.h>
#include <stdint.h>

static const uint64_t CHECKSUM_START = 0xCBF29CE484222325U;

static inline uint64_t checksum_add(uint64_t sum, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    }
    return sum;
}
