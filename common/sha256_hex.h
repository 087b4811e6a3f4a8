/* SHA-256 as text. It is inline so that only the programs that use it link nettle, and the plugin does not. */
#ifndef HOLDFAST_COMMON_SHA256_HEX_H
#define HOLDFAST_COMMON_SHA256_HEX_H

#include "common/arena.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

/* 64 digits in lower case, in the current arena. */
static inline const char *sha256_hex(const void *bytes, size_t size) {
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, size, bytes);
    sha256_digest(&hash, sizeof digest, digest);
    char *text = NEW(char, BASE16_ENCODE_LENGTH(sizeof digest) + 1);
    base16_encode_update(text, sizeof digest, digest);
    return text;
}

#endif
