/* Times a batch of 1,024 through C against the same batch from Rust. The two take turns, on the
 * same arrays, and each figure is the best of many short rounds. */

#include <time.h>

#include "../check.h"

enum { CAMERAS = 1024, MOST_WORDS = 83, ROUNDS = 1500, STEPS = 8, SPARE = 16 };

void *rust_batch(uint32_t kind);
void rust_step(void *batch, uint32_t columns, const void *inputs, void *poses);

/* STRIDED has a spare word after each input and each pose, where Rust's are packed. */
typedef enum form { PACKED, STRIDED, COLUMNS } form;

/* The inputs alternate between two frames. A spare line keeps columns out of the same cache sets.
 */
#define ALIGNED __attribute__((aligned(64)))
static ALIGNED float packed[2][CAMERAS * MOST_WORDS], strided[2][CAMERAS * (MOST_WORDS + 1)];
static ALIGNED float columns[2][MOST_WORDS][CAMERAS + SPARE], poses[8 * (CAMERAS + SPARE)];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void fill(uint32_t kind, size_t words) {
    for (size_t frame = 0; frame < 2; frame++) {
        for (size_t camera = 0; camera < CAMERAS; camera++) {
            float *input = &packed[frame][camera * words];
            OK(viewrig_input_default, kind, input, 4 * words);
            input[0] = (float)(camera % 32) + 0.1f * (float)frame;
            input[2] = (float)(camera / 32) - 0.05f * (float)frame;
            memcpy(&strided[frame][camera * (words + 1)], input, 4 * words);
            for (size_t word = 0; word < words; word++) columns[frame][word][camera] = input[word];
        }
    }
}

static void compare(const char *name, const viewrig_header *config, size_t size, form how) {
    /* Rust has columns for positions only. */
    if (how == COLUMNS && size != sizeof(viewrig_vec3)) return;
    viewrig_batch *batch = new_batch(config->kind, CAMERAS);
    void *rust = rust_batch(config->kind);
    for (int i = 0; i < CAMERAS; i++) OK(viewrig_batch_add, batch, config, NULL);
    fill(config->kind, size / 4);

    const float *input_columns[2][MOST_WORDS];
    float *pose_columns[7];
    viewrig_batch_io io[2];
    for (int i = 0; i < 7; i++) pose_columns[i] = &poses[i * (CAMERAS + SPARE)];
    for (int frame = 0; frame < 2; frame++) {
        const size_t gap = how == STRIDED ? 4 : 0;
        for (int i = 0; i < MOST_WORDS; i++) input_columns[frame][i] = columns[frame][i];
        io[frame] = viewrig_batch_io_default();
        if (how == COLUMNS) {
            io[frame].input_columns = (viewrig_columns){input_columns[frame], size / 4, CAMERAS};
            io[frame].pose_columns = (viewrig_columns_mut){pose_columns, 7, CAMERAS};
        } else {
            io[frame].inputs =
                (viewrig_array){gap ? strided[frame] : packed[frame], CAMERAS, size + gap};
            io[frame].poses = (viewrig_array_mut){poses, CAMERAS, sizeof(viewrig_pose) + gap};
        }
    }

    double from_c = INFINITY, from_rust = INFINITY;
    for (int round = 0; round < (size > 64 ? ROUNDS / 5 : ROUNDS); round++) {
        const double start = now();
        for (int i = 0; i < STEPS; i++)
            CHECK(!viewrig_batch_step(batch, NULL, DT, &io[i % 2], NULL, NULL));
        const double middle = now();
        const float last = poses[0];
        for (int i = 0; i < STEPS; i++) {
            if (how == COLUMNS)
                rust_step(rust, 1, input_columns[i % 2], pose_columns);
            else
                rust_step(rust, 0, packed[i % 2], poses);
        }
        from_rust = fmin(from_rust, (now() - middle) / (STEPS * CAMERAS));
        from_c = fmin(from_c, (middle - start) / (STEPS * CAMERAS));
        CHECK(last == poses[0]);
    }
    const char *forms[] = {"packed", "strided", "columns"};
    printf("%-8s %-8s %8.2f %8.2f %+7.1f%%\n", name, forms[how], from_c, from_rust,
           100.0 * (from_c / from_rust - 1.0));
    free(batch);
}

#define COMPARE(rig, input)                                     \
    for (form how = PACKED; how <= COLUMNS; how++) {            \
        const viewrig_##rig config = viewrig_##rig##_default(); \
        compare(#rig, &config.header, sizeof(input), how);      \
    }

int main(void) {
    printf("Nanoseconds for each camera, at width %u\n", (unsigned)viewrig_width());
    printf("%-17s %8s %8s\n", "", "C", "Rust");
    COMPARE(follow, viewrig_vec3)
    COMPARE(aim, viewrig_vec3)
    COMPARE(leash, viewrig_leash_input)
    COMPARE(orbit, viewrig_orbit_input)
    COMPARE(dynamic, viewrig_dynamic_input)
    return 0;
}
