/* Bad arguments give a code and a message, and change nothing. */

#include "core.h"

#define PAST(pointer, bytes) ((void *)((char *)(pointer) + (bytes)))

static void a_camera_refuses(void) {
    viewrig_follow follow = viewrig_follow_default();
    const viewrig_aim aim = viewrig_aim_default();
    const viewrig_impulse impulse = viewrig_impulse_default();
    const viewrig_vec3 target[2] = {{1, 2, 3}, {0, 0, 0}};
    viewrig_memory needed;
    viewrig_camera *camera, *untouched = NULL;
    viewrig_shot shot;
    char bytes[256] = {0};
    OK(viewrig_camera_memory, VIEWRIG_FOLLOW, &needed);
    const size_t size = needed.size;
    void *memory = memset(allocate(needed), 0, size);
    REFUSED(VIEWRIG_ERROR_HANDLE, "`camera`", viewrig_camera_settle, memory);
    OK(viewrig_camera_init, memory, size, &follow.header, &camera);
    void *before = memcpy(malloc(size), memory, size);

    REFUSED(VIEWRIG_ERROR_KIND, "`kind`", viewrig_camera_memory, 999, &needed);
    REFUSED(VIEWRIG_ERROR_NULL, "`needed`", viewrig_camera_memory, VIEWRIG_AIM, NULL);
    REFUSED(VIEWRIG_ERROR_NULL, "`memory`", viewrig_camera_init, NULL, size, &follow.header,
            &untouched);
    REFUSED(VIEWRIG_ERROR_NULL, "`config`", viewrig_camera_init, memory, size, NULL, &untouched);
    REFUSED(VIEWRIG_ERROR_ALIGNMENT, "`memory`", viewrig_camera_init, PAST(memory, 1), size,
            &follow.header, &untouched);
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "bytes", viewrig_camera_init, memory, size - 1, &follow.header,
            &untouched);
    REFUSED(VIEWRIG_ERROR_KIND, "`config`", viewrig_camera_set_config, camera, &aim.header);
    follow.damping = -1.0f;
    REFUSED(VIEWRIG_ERROR_CONFIG, "`damping`", viewrig_camera_init, memory, size, &follow.header,
            &untouched);
    REFUSED(VIEWRIG_ERROR_CONFIG, "`damping`", viewrig_camera_set_config, camera, &follow.header);
    const uint32_t sizes[] = {0, 4, 10, sizeof follow + 4};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        follow.header.size = sizes[i];
        REFUSED(VIEWRIG_ERROR_VALUE, "size", viewrig_camera_set_config, camera, &follow.header);
        REFUSED(VIEWRIG_ERROR_VALUE, "size", viewrig_set_defaults, &follow.header);
    }

    REFUSED(VIEWRIG_ERROR_NULL, "`camera`", viewrig_camera_step, NULL, NULL, DT, target, 12, &shot,
            NULL);
    REFUSED(VIEWRIG_ERROR_NULL, "`input`", viewrig_camera_step, camera, NULL, DT, NULL, 12, &shot,
            NULL);
    REFUSED(VIEWRIG_ERROR_NULL, "`shot`", viewrig_camera_step, camera, NULL, DT, target, 12, NULL,
            NULL);
    REFUSED(VIEWRIG_ERROR_ALIGNMENT, "`input`", viewrig_camera_step, camera, NULL, DT,
            PAST(target, 2), 12, &shot, NULL);
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "12", viewrig_camera_step, camera, NULL, DT, target, 8, &shot,
            NULL);
    REFUSED(VIEWRIG_ERROR_KIND, "`input`", viewrig_camera_step, camera, NULL, DT, target, 16, &shot,
            NULL);
    REFUSED(VIEWRIG_ERROR_KIND, "`camera`", viewrig_camera_add_impulse, camera, &impulse);
    REFUSED(VIEWRIG_ERROR_KIND, "`camera`", viewrig_camera_add_or_replace_impulse, camera, &impulse);
    REFUSED(VIEWRIG_ERROR_RANGE, "range", viewrig_camera_teleport, camera, vec3(NAN, 0.0f, 0.0f));
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "bytes", viewrig_camera_save, camera, bytes, 8, NULL);
    REFUSED(VIEWRIG_ERROR_SNAPSHOT, "snapshot", viewrig_camera_restore, camera, bytes, 256, NULL);
    REFUSED(VIEWRIG_ERROR_HANDLE, "`batch`", viewrig_batch_count, memory, NULL, NULL);
    CHECK(viewrig_camera_settle(NULL, NULL) == VIEWRIG_ERROR_NULL);
    CHECK(untouched == NULL);

    /* A camera's bytes have padding, so it is compared with its copy by what it does. */
    for (size_t i = 0; i < COUNT(target); i++) {
        viewrig_shot expected;
        OK(viewrig_camera_step, camera, NULL, DT, &target[i], 12, &shot, NULL);
        OK(viewrig_camera_step, before, NULL, DT, &target[i], 12, &expected, NULL);
        SAME(shot, expected);
    }
    free(before);
    free(memory);
}

static void a_batch_refuses(void) {
    enum { CAMERAS = 32 };
    const viewrig_follow follow = viewrig_follow_default();
    viewrig_memory needed;
    viewrig_batch *batch;
    OK(viewrig_batch_memory, VIEWRIG_FOLLOW, CAMERAS, &needed);
    /* Every byte is compared below, so the padding needs a value too. */
    void *memory = memset(allocate(needed), 0xa5, needed.size);
    OK(viewrig_batch_init, memory, needed.size, VIEWRIG_FOLLOW, CAMERAS, &batch);
    viewrig_id id;
    for (int i = 0; i < CAMERAS; i++) OK(viewrig_batch_add, batch, &follow.header, &id);
    REFUSED(VIEWRIG_ERROR_FULL, "slot", viewrig_batch_add, batch, &follow.header, &id);
    OK(viewrig_batch_remove, batch, id);
    void *moved = memcpy(allocate(needed), batch, needed.size);

    static const viewrig_vec3 targets[CAMERAS];
    static viewrig_pose poses[CAMERAS];
    const float *columns[] = {&targets[0].x, &targets[0].x, NULL};
    viewrig_batch_io good = viewrig_batch_io_default(), io;
    good.inputs = (viewrig_array){targets, CAMERAS, 0};
    good.poses = (viewrig_array_mut){poses, CAMERAS, 0};
#define SPOILED(change, code, words) \
    io = good, change;               \
    REFUSED(VIEWRIG_ERROR_##code, words, viewrig_batch_step, batch, NULL, DT, &io, NULL)
    SPOILED(io.inputs.data = NULL, NULL, "`inputs`");
    SPOILED(io.inputs.count--, TOO_SMALL, "`inputs` must have at least 32 items");
    SPOILED(io.inputs.stride = 8, TOO_SMALL, "stride");
    SPOILED(io.inputs.stride = 14, ALIGNMENT, "stride");
    SPOILED(io.inputs.stride = SIZE_MAX - 3, VALUE, "`inputs`");
    SPOILED(io.poses.data = PAST(poses, 1), ALIGNMENT, "`poses`");
    SPOILED(io.poses.count--, TOO_SMALL, "`poses`");
    SPOILED(io.statuses.count = CAMERAS, NULL, "`statuses`");
    SPOILED(io.pose_columns.columns = 7, NULL, "`pose_columns`");
    SPOILED(io.header.kind = VIEWRIG_SINK, KIND, "`io`");
    SPOILED(io.input_columns.data = columns, VALUE, "`inputs`");
    const viewrig_batch_io structs = good;
    good.inputs = (viewrig_array){NULL, 0, 0};
    good.input_columns = (viewrig_columns){columns, 3, CAMERAS};
    SPOILED(io.input_columns.columns = 3, NULL, "`input_columns`");
    SPOILED(io.input_columns.columns = 2, TOO_SMALL, "3 columns");
    columns[2] = columns[0];
    SPOILED(io.input_columns.count--, TOO_SMALL, "32 items");

    REFUSED(VIEWRIG_ERROR_ALIGNMENT, "`first`", viewrig_batch_step_range, batch, 8, 16, NULL, DT,
            &structs, NULL);
    REFUSED(VIEWRIG_ERROR_ALIGNMENT, "`count`", viewrig_batch_step_range, batch, 0, 8, NULL, DT,
            &structs, NULL);
    OK(viewrig_batch_step_range, batch, 64, 16, NULL, DT, &structs, NULL);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "id", viewrig_batch_remove, batch, id);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "id", viewrig_batch_id_at, batch, SIZE_MAX, &id);
    REFUSED(VIEWRIG_ERROR_HANDLE, "address", viewrig_batch_step, moved, NULL, DT, &structs, NULL);
    REFUSED(VIEWRIG_ERROR_VALUE, "`capacity`", viewrig_batch_memory, VIEWRIG_FOLLOW, SIZE_MAX,
            &needed);
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "`memory`", viewrig_batch_init, batch, needed.size,
            VIEWRIG_FOLLOW, CAMERAS + 1, &batch);
    CHECK(poses[0].rotation.w == 0.0f && memcmp(moved, batch, needed.size) == 0);
    free(moved);
    free(batch);
}

static void bad_constants_are_refused(void) {
    static uint64_t memory[512];
    viewrig_camera *camera;
#define BAD(type, field, value, code, words)                                             \
    do {                                                                                 \
        type config = type##_default();                                                  \
        config.field = value;                                                            \
        REFUSED(VIEWRIG_ERROR_##code, words, viewrig_camera_init, memory, sizeof memory, \
                &config.header, &camera);                                                \
    } while (0)
    BAD(viewrig_aim, eye.mode, 2, VALUE, "`eye`");
    BAD(viewrig_fit, method, 3, VALUE, "`method`");
    BAD(viewrig_dynamic, dolly.mode, 2, VALUE, "`dolly`");
    BAD(viewrig_dynamic, distance.mode, 3, VALUE, "`distance`");
    BAD(viewrig_animated, drive.mode, 3, VALUE, "`drive`");
    BAD(viewrig_bounds, volume.mode, 4, VALUE, "`volume`");
    BAD(viewrig_bounds, volume, ((viewrig_volume){.mode = 2, .face_count = 13}), FULL,
        "`face_count`");

    viewrig_axes axes = VIEWRIG_AXES_UNREAL;
    viewrig_vec3 points[2] = {{1, 2, 3}, {1, 2, 3}};
    const viewrig_array from = {points, 2, 0};
    const viewrig_array_mut to = {points, 2, 0}, short_to = {points, 1, 0};
    REFUSED(VIEWRIG_ERROR_VALUE, "`what`", viewrig_to_engine, &axes, 4, from, to);
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "`to`", viewrig_to_engine, &axes, VIEWRIG_POINTS, from,
            short_to);
    axes.world.up = 6;
    REFUSED(VIEWRIG_ERROR_VALUE, "`up`", viewrig_from_engine, &axes, VIEWRIG_POINTS, from, to);
    axes.world.up = axes.world.right;
    REFUSED(VIEWRIG_ERROR_CONFIG, "`up`", viewrig_from_engine, &axes, VIEWRIG_POINTS, from, to);
    CHECK(points[0].x == 1.0f);

    viewrig_memory needed;
    viewrig_curve curve = viewrig_curve_default();
    viewrig_keys keys = viewrig_keys_default();
    curve.mode = keys.interpolation = 9;
    REFUSED(VIEWRIG_ERROR_VALUE, "`mode`", viewrig_rail_memory, &curve, &needed);
    REFUSED(VIEWRIG_ERROR_VALUE, "`interpolation`", viewrig_track_memory, &keys, &needed);
    curve.point_count = 4;
    REFUSED(VIEWRIG_ERROR_NULL, "`points`", viewrig_rail_memory, &curve, &needed);
}

static void codes_and_flags_have_text(void) {
    char text[16] = "unchanged";
    const viewrig_status flags = VIEWRIG_STATUS_VACANT | VIEWRIG_STATUS_CONFLICT;
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "16", viewrig_status_text, flags, text, 15);
    CHECK(strcmp(text, "unchanged") == 0);
    OK(viewrig_status_text, flags, text, 16);
    CHECK(strcmp(text, "vacant|conflict") == 0);
    for (viewrig_result code = 0; code <= VIEWRIG_ERROR_SCENE; code++) {
        CHECK(strcmp(viewrig_result_text(code), viewrig_result_text(999)) != 0);
    }
}

void test_refusals(void) {
    a_camera_refuses();
    a_batch_refuses();
    bad_constants_are_refused();
    codes_and_flags_have_text();
}
