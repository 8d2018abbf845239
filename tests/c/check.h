/* What the C and C++ tests share. */

#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <viewrig.h>

#define DT (1.0f / 60.0f)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline void check_at(int holds, const char *file, int line, const char *text) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, text);
        exit(1);
    }
}

#define CHECK(condition) check_at(!!(condition), __FILE__, __LINE__, #condition)
#define NEAR(a, b) CHECK(fabs((double)(a) - (double)(b)) < 1e-3)
#define SAME(a, b) CHECK(sizeof(a) == sizeof(b) && memcmp(&(a), &(b), sizeof(a)) == 0)

/* Calls a function, which must give `expected`, and if that is an error, a message with `words`. */
#define REFUSED(expected, words, function, ...)                                                    \
    do {                                                                                           \
        viewrig_error error_ = {VIEWRIG_OK, ""};                                                   \
        viewrig_result result_ = function(__VA_ARGS__, &error_);                                   \
        check_at(result_ == (expected) && error_.code == result_ && strstr(error_.message, words), \
                 __FILE__, __LINE__, result_ ? error_.message : #function " gave no error");       \
    } while (0)

#define OK(...) REFUSED(VIEWRIG_OK, "", __VA_ARGS__)

static inline viewrig_vec2 vec2(float x, float y) {
    viewrig_vec2 value = {x, y};
    return value;
}

static inline viewrig_vec3 vec3(float x, float y, float z) {
    viewrig_vec3 value = {x, y, z};
    return value;
}

/* Exactly what was asked for, so that a memory checker sees any overrun. */
static inline void *allocate(viewrig_memory needed) {
    void *memory = aligned_alloc(needed.align, needed.size);
    CHECK(memory);
    return memory;
}

/* These two are freed with `free`. */
static inline viewrig_camera *new_camera(const viewrig_header *config) {
    viewrig_memory needed;
    viewrig_camera *camera;
    OK(viewrig_camera_memory, config->kind, &needed);
    OK(viewrig_camera_init, allocate(needed), needed.size, config, &camera);
    return camera;
}

static inline viewrig_batch *new_batch(uint32_t kind, size_t capacity) {
    viewrig_memory needed;
    viewrig_batch *batch;
    OK(viewrig_batch_memory, kind, capacity, &needed);
    OK(viewrig_batch_init, allocate(needed), needed.size, kind, capacity, &batch);
    return batch;
}

#endif
