#ifndef CORE_H
#define CORE_H

#include "../check.h"

#include <viewrig_axes.h>

/* A number from -1 to 1, as `noise` in reference.rs. */
static inline float noise(uint32_t camera, uint32_t frame, uint32_t salt) {
    uint32_t bits = (camera * 7919u + frame * 104729u + salt * 31u + 1u) * 2654435761u;
    bits = (bits ^ bits >> 15) * 2246822519u;
    return (float)(bits >> 8) / 8388608.0f - 1.0f;
}

#define FIRST_HASH 0xcbf29ce484222325u

static inline void mix(uint64_t *hash, const void *words, size_t size) {
    for (size_t offset = 0; offset < size; offset += 4) {
        uint32_t word;
        memcpy(&word, (const char *)words + offset, 4);
        *hash = (*hash ^ word) * 0x100000001b3u;
    }
}

static inline void print_hash(const char *name, uint64_t hash) {
    printf("%s %016llx\n", name, (unsigned long long)hash);
}

/* These print what reference.rs prints. */
void play_rigs(void);
void play_solvers(void);
void play_views(void);
void play_parts(void);

void test_axes(void);
void test_parts(void);
void test_behaviour(void);
void test_crowd(void);
void test_flat_levels(void);
void test_refusals(void);
void test_vehicles(void);
void test_sight(void);

#endif
