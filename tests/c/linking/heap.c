/* The engine's allocator: all of set-up goes through it, and nothing of a frame.
 *
 *     heap SCENE          checks that, and prints the bytes that set-up takes
 *     heap SCENE starve   runs dry in the middle of a call, which must stop the program */

#include "level.h"

typedef struct heap {
    size_t calls, held, peak, total;
    size_t blocks_left;
} heap;

/* A block is preceded by its size and alignment, to check what `release` is told. */
#define PREFIX 64u

static void *give(void *user, size_t size, size_t align) {
    heap *it = user;
    it->calls++;
    if (it->blocks_left == 0) return NULL;
    it->blocks_left--;
    CHECK(size > 0 && align <= PREFIX && (align & (align - 1)) == 0);
    size_t *block = aligned_alloc(PREFIX, (size + 2 * PREFIX - 1) / PREFIX * PREFIX);
    block[0] = size;
    block[1] = align;
    it->held += size;
    it->total += size;
    if (it->held > it->peak) it->peak = it->held;
    return (char *)block + PREFIX;
}

static void take_back(void *user, void *given, size_t size, size_t align) {
    heap *it = user;
    size_t *block = (size_t *)((char *)given - PREFIX);
    CHECK(block[0] == size && block[1] == align);
    it->calls++;
    it->held -= size;
    free(block);
}

static heap engine;

/* Makes a call of set-up, and prints the bytes that it keeps, has at once, and asks for in all. */
#define MEASURED(label, ...)                                                          \
    do {                                                                              \
        const size_t before_ = engine.peak = engine.held;                             \
        engine.total = 0;                                                             \
        OK(__VA_ARGS__);                                                              \
        CHECK(engine.held > before_);                                                 \
        printf("| %s | %zu | %zu | %zu |\n", label, engine.held - before_,            \
               engine.peak - before_, engine.total);                                  \
    } while (0)

static void refuse_each_kind_of_call(viewrig_director *director, viewrig_scene *scene) {
    const uint32_t lost = VIEWRIG_ERROR_NOT_FOUND;
    const char *const nobody = "there is no camera `nobody`";
    const float too_much = 2.0f;
    viewrig_directed_info info = viewrig_directed_info_default();
    viewrig_orbit_view view = {0.0f, 0.0f, 3.0f};
    REFUSED(lost, nobody, viewrig_director_submit, director, "nobody", NULL);
    REFUSED(lost, nobody, viewrig_director_start, director, "nobody");
    REFUSED(lost, nobody, viewrig_director_stop, director, "nobody");
    REFUSED(lost, nobody, viewrig_director_restart, director, "nobody");
    REFUSED(lost, nobody, viewrig_director_inspect, director, "nobody", &info);
    REFUSED(lost, nobody, viewrig_director_view, director, "nobody", &view);
    REFUSED(VIEWRIG_ERROR_CONFIG, "camera `aim`: `weight`", viewrig_director_submit, director,
            "aim", &too_much);
    REFUSED(VIEWRIG_ERROR_KIND, "camera `lock` has the rig `lock-on`", viewrig_director_set_view,
            director, "lock", view);

    viewrig_orbit orbit = viewrig_orbit_default();
    orbit.turn_damping = -1.0f;
    REFUSED(VIEWRIG_ERROR_CONFIG, "camera `roam`: `turn_damping`", viewrig_director_set_config,
            director, "roam", &orbit.header);

    viewrig_frame frame = viewrig_frame_default();
    viewrig_feed feed = {VIEWRIG_FOLLOW, sizeof frame.hero, &frame.hero, "nobody"};
    viewrig_shot shot;
    frame.feeds = &feed;
    frame.feed_count = 1;
    REFUSED(lost, nobody, viewrig_director_step, director, &frame, &shot, NULL);

    viewrig_impulse impulse = viewrig_impulse_default();
    uint32_t flag;
    impulse.decay = -1.0f;
    REFUSED(VIEWRIG_ERROR_CONFIG, "`decay`", viewrig_director_add_impulse, director, &impulse);
    REFUSED(VIEWRIG_ERROR_RANGE, "", viewrig_director_teleport, director, vec3(NAN, 0.0f, 0.0f));
    REFUSED(VIEWRIG_ERROR_SNAPSHOT, "", viewrig_director_restore, director, nobody, 20, NULL);
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "", viewrig_director_save, director, &flag, 4, NULL);
    REFUSED(lost, "state", viewrig_scene_state, scene, "nobody", &flag);
    REFUSED(lost, "impulse", viewrig_scene_impulse, scene, "nobody", &impulse);
}

static void play(viewrig_director *director, viewrig_scene *scene, viewrig_multi_view *views) {
    static unsigned char saved[1 << 16];
    viewrig_tracking tracking = viewrig_tracking_default();
    viewrig_orbit orbit = viewrig_orbit_default();
    const viewrig_physics physics = walls();
    const size_t calls = engine.calls;
    for (int index = 0; index < 60; index++) {
        const viewrig_frame frame = frame_at(index);
        viewrig_shot shot;
        if (index % 20 > 10) OK(viewrig_director_submit, director, "finisher", NULL);
        if (index == 30) OK(viewrig_director_set_config, director, "roam", &orbit.header);
        OK(viewrig_director_save, director, saved, sizeof saved, NULL);
        OK(viewrig_director_step_late, director, &frame, &shot, NULL);
        OK(viewrig_director_restore, director, saved, sizeof saved, NULL);
        OK(viewrig_director_step_answered, director, &frame, &physics, &shot, NULL);
        OK(viewrig_multi_view_update, views, &shot, &tracking, NULL);
        refuse_each_kind_of_call(director, scene);
    }
    CHECK(engine.calls == calls);
}

int main(int count, char **arguments) {
    CHECK(count >= 2);
    size_t size;
    const char *text = read_file(arguments[1], &size);
    viewrig_allocator allocator = viewrig_allocator_default();
    REFUSED(VIEWRIG_ERROR_NULL, "`allocate`", viewrig_set_allocator, &allocator);
    allocator.user = &engine;
    allocator.allocate = give;
    allocator.release = take_back;

    viewrig_director *director, *empty;
    viewrig_scene *scene;
    viewrig_multi_view *views;
    const viewrig_player player = viewrig_player_default();
    const viewrig_eye eye = {VIEWRIG_POSE_IDENTITY, {-1.0f, 1.0f, -1.0f, 1.0f}}, eyes[] = {eye, eye};
    viewrig_display display = viewrig_display_default();
    display.mode = VIEWRIG_DISPLAY_HEADSET;
    display.eyes = eyes;

    const uint32_t dry = VIEWRIG_ERROR_MEMORY;
#ifdef FREESTANDING
    REFUSED(dry, "viewrig_set_allocator", viewrig_director_create, 0, &director);
#endif
    OK(viewrig_set_allocator, &allocator);
    REFUSED(dry, "`director`", viewrig_director_create, 0, &director);
    REFUSED(dry, "`scene`", viewrig_scene_parse, text, size, &scene);
    REFUSED(dry, "`views`", viewrig_multi_view_create, &display, &player, 1, &views);
    if (count == 3) {
        engine.blocks_left = 2;
        viewrig_scene_parse(text, size, &scene, NULL);
        return 0;
    }

    engine.blocks_left = SIZE_MAX;
    const viewrig_follow follow = viewrig_follow_default();
    MEASURED("An empty director", viewrig_director_create, 0, &empty);
    MEASURED("Its first follow camera", viewrig_director_add_camera, empty, "one", &follow.header, NULL);
    MEASURED("The scene", viewrig_scene_parse, text, size, &scene);
    MEASURED("A director of it", viewrig_scene_create_director, scene, &director);
    MEASURED("Two views", viewrig_multi_view_create, &display, &player, 1, &views);
    REFUSED(VIEWRIG_ERROR_VALUE, "while no director", viewrig_set_allocator, NULL);

    play(director, scene, views);

    OK(viewrig_multi_view_destroy, views);
    OK(viewrig_director_destroy, director);
    OK(viewrig_director_destroy, empty);
    OK(viewrig_scene_destroy, scene);
    CHECK(engine.held == 0);
    OK(viewrig_set_allocator, NULL);
    return 0;
}
