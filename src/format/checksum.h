/* The CRC-32 that guards every part of a file. */
#ifndef FORMAT_CHECKSUM_H
#define FORMAT_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

enum { CRC_BYTES = 4 };

uint32_t checksum(const void *data, size_t bytes);

/* A sealed record ends with the checksum of its other bytes. `bytes` counts that checksum. */
void record_seal(uint8_t *record, size_t bytes);
bool record_is_sealed(const uint8_t *record, size_t bytes);

#endif
