/* Prints the stack that each step takes, in bytes: the deepest write to a fiber's painted stack.
 *
 *     stack SCENE */

#include <ucontext.h>

#include <viewrig_axes.h>

#include "level.h"

#define FRAMES 60
#define CAMERAS 16
#define PAINT 0xc5

static size_t stack_of(void (*work)(void)) {
    static _Alignas(64) unsigned char stack[1 << 19];
    ucontext_t caller, fiber;
    memset(stack, PAINT, sizeof stack);
    CHECK(getcontext(&fiber) == 0);
    fiber.uc_stack.ss_sp = stack;
    fiber.uc_stack.ss_size = sizeof stack;
    fiber.uc_link = &caller;
    makecontext(&fiber, work, 0);
    CHECK(swapcontext(&caller, &fiber) == 0);
    size_t clean = 0;
    while (stack[clean] == PAINT) clean++;
    CHECK(clean > 0);
    return sizeof stack - clean;
}

/* What the work uses is static, so that only the library's stack counts. */
static viewrig_error error;
static viewrig_assets assets;
static viewrig_camera *camera;
static viewrig_batch *batch;
static viewrig_batch_io io;
static viewrig_shot shot;
static viewrig_status status;
static uint32_t kind;
static size_t input_size;
static union {
    uint32_t words[64];
    viewrig_vec3 target;
    viewrig_fit_input fit;
    viewrig_riding_lock_on_input riding_lock_on;
    viewrig_dynamic_input dynamic;
} inputs[CAMERAS];

#define RUN(function, ...) CHECK(function(__VA_ARGS__, &error) == VIEWRIG_OK)

/* Each subject moves, and on one frame the time step is refused. */
static float advance(int frame) {
    for (int slot = 0; slot < CAMERAS; slot++) {
        inputs[slot].target.x += 0.1f;
        for (uint32_t one = 0; one < VIEWRIG_MAX_CREATURES; one++) {
            const viewrig_sphere sphere = {{(float)(one * one), 1.0f, -0.1f * (float)frame}, 0.5f};
            const viewrig_creature creature = {sphere, 1.0f, one, one};
            if (kind == VIEWRIG_FIT) inputs[slot].fit.spheres[one] = sphere;
            if (kind == VIEWRIG_DYNAMIC) inputs[slot].dynamic.creatures[one] = creature;
        }
        if (kind == VIEWRIG_RIDING_LOCK_ON) inputs[slot].riding_lock_on.enemy.z = -5.0f;
        if (kind == VIEWRIG_FIT) inputs[slot].fit.count = VIEWRIG_MAX_CREATURES;
        if (kind == VIEWRIG_DYNAMIC) inputs[slot].dynamic.creature_count = VIEWRIG_MAX_CREATURES;
    }
    return frame == 20 ? NAN : DT;
}

static void step_camera(void) {
    for (int frame = 0; frame < FRAMES; frame++)
        RUN(viewrig_camera_step, camera, &assets, advance(frame), inputs, input_size, &shot, &status);
}

static void step_batch(void) {
    for (int frame = 0; frame < FRAMES; frame++)
        RUN(viewrig_batch_step, batch, &assets, advance(frame), &io, &status);
}

/* A clip of an eye and an aim, for the rigs that play one. */
static viewrig_clip make_clip(void) {
    static const viewrig_track *tracks[2];
    static const float times[] = {0, 2}, points[] = {0, 2, 6, 4, 3, 5, 0, 1, 0, 1, 1, 0};
    viewrig_keys keys = viewrig_keys_default();
    viewrig_memory needed;
    viewrig_track *track;
    keys.holds = VIEWRIG_KEYS_POINTS;
    keys.times = times, keys.time_count = COUNT(times);
    for (int index = 0; index < 2; index++) {
        keys.values = points + 6 * index, keys.value_count = 6;
        OK(viewrig_track_memory, &keys, &needed);
        OK(viewrig_track_init, allocate(needed), needed.size, &keys, &track);
        tracks[index] = track;
    }
    assets = viewrig_assets_default();
    assets.tracks = tracks, assets.track_count = 2;
    return (viewrig_clip){0, VIEWRIG_NONE, VIEWRIG_NONE, 1};
}

static void measure_rigs(void) {
    static viewrig_shot shots[CAMERAS];
    viewrig_animated animated = viewrig_animated_default();
    viewrig_combat combat = viewrig_combat_default();
    viewrig_memory needed;
    animated.clip = combat.angles[0] = make_clip();
    printf("| Kind | One camera | A batch |\n");
    for (kind = 1; kind < 128; kind++) {
        if (viewrig_camera_memory(kind, &needed, NULL) != VIEWRIG_OK) continue;
        const viewrig_header defaults = {sizeof defaults, kind}, *config = &defaults;
        if (kind == VIEWRIG_ANIMATED) config = &animated.header;
        if (kind == VIEWRIG_COMBAT) config = &combat.header;
        for (input_size = sizeof inputs[0]; viewrig_input_default(kind, inputs, input_size, NULL);)
            CHECK(input_size -= 4);
        camera = new_camera(config);
        batch = new_batch(kind, CAMERAS);
        for (int slot = 0; slot < CAMERAS; slot++) {
            viewrig_id id;
            inputs[slot] = inputs[0];
            OK(viewrig_batch_add, batch, config, &id);
        }
        io = viewrig_batch_io_default();
        io.inputs = (viewrig_array){inputs, CAMERAS, sizeof inputs[0]};
        io.shots = (viewrig_array_mut){shots, CAMERAS, 0};
        const size_t one = stack_of(step_camera);
        CHECK(!viewrig_status_has_fault(status));
        printf("| %u | %zu | %zu |\n", (unsigned)kind, one, stack_of(step_batch));
    }
}

static const char *text;
static size_t text_size;
static viewrig_scene *scene;
static viewrig_director *director;
static viewrig_multi_view *views;
static viewrig_frame frames[FRAMES];
static viewrig_physics physics;
static viewrig_tracking tracking;
static unsigned char saved[1 << 16];

static void parse(void) { RUN(viewrig_scene_parse, text, text_size, &scene); }
static void load(void) { RUN(viewrig_scene_create_director, scene, &director); }
static void update_views(void) { RUN(viewrig_multi_view_update, views, &shot, &tracking, NULL); }
static void self_test(void) { RUN(viewrig_self_test, NULL); }

static void step_late(void) {
    for (int index = 0; index < FRAMES; index++)
        RUN(viewrig_director_step_late, director, &frames[index], &shot, NULL);
}

static void step_answered(void) {
    for (int index = 0; index < FRAMES; index++)
        RUN(viewrig_director_step_answered, director, &frames[index], &physics, &shot, NULL);
}

static void step_in_axes(void) {
    static const viewrig_axes axes = VIEWRIG_AXES_UNITY;
    for (int index = 0; index < FRAMES; index++)
        RUN(viewrig_director_step_answered_in, &axes, director, &frames[index], &physics, &shot, NULL);
}

static void roll_back(void) {
    RUN(viewrig_director_save, director, saved, sizeof saved, NULL);
    RUN(viewrig_director_restore, director, saved, sizeof saved, NULL);
}

static void *give(void *user, size_t size, size_t align) {
    (void)user;
    return aligned_alloc(align, size);
}

#define ROW(work) printf("| %s | %zu |\n", #work, stack_of(work))

int main(int count, char **arguments) {
    CHECK(count == 2);
    measure_rigs();

    viewrig_allocator allocator = viewrig_allocator_default();
    allocator.allocate = give;
    OK(viewrig_set_allocator, &allocator);
    text = read_file(arguments[1], &text_size);
    physics = walls();
    for (int index = 0; index < FRAMES; index++) frames[index] = frame_at(index);
    ROW(parse);
    ROW(load);
    ROW(step_late);
    ROW(step_answered);
    ROW(step_in_axes);
    ROW(roll_back);

    const viewrig_dynamic dynamic = viewrig_dynamic_default();
    viewrig_settings settings = viewrig_settings_default();
    settings.priority = 9;
    OK(viewrig_director_add_camera, director, "dynamic", &dynamic.header, &settings);
    OK(viewrig_director_start, director, "dynamic");
    printf("| step_answered, with a dynamic camera | %zu |\n", stack_of(step_answered));

    const viewrig_display display = viewrig_display_default();
    const viewrig_player player = viewrig_player_default();
    tracking = viewrig_tracking_default();
    OK(viewrig_multi_view_create, &display, &player, 1, &views);
    ROW(update_views);
    ROW(self_test);
    return 0;
}
