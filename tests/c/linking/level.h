/* Frames for examples/scenes/action.toml. */

#include "../check.h"

static inline const char *read_file(const char *path, size_t *size) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    CHECK(file);
    *size = fread(text, 1, sizeof text, file);
    CHECK(*size < sizeof text && fclose(file) == 0);
    return text;
}

/* The hero walks on, and its state changes every few frames. */
static inline viewrig_frame frame_at(int index) {
    viewrig_frame frame = viewrig_frame_default();
    frame.dt = DT;
    frame.hero = vec3(0.0f, 1.5f, -0.05f * (float)index);
    frame.state = 1u << (index / 7 % 3);
    return frame;
}

static inline void cast(void *user, const viewrig_sweep *sweeps, float *hits, size_t count) {
    (void)user;
    for (size_t index = 0; index < count; index++) hits[index] = 0.7f * sweeps[index].length;
}

/* Physics in which every sweep hits something. */
static inline viewrig_physics walls(void) {
    viewrig_physics physics = viewrig_physics_default();
    physics.cast = cast;
    return physics;
}
