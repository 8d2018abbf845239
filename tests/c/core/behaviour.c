/* What the seeded runs leave out: older structs, rollback, rails, sweeps and drawing. */

#include "core.h"

static viewrig_shot step(viewrig_camera *camera, float x) {
    const viewrig_vec3 target = vec3(x, 0.0f, 0.0f);
    viewrig_shot shot;
    OK(viewrig_camera_step, camera, NULL, DT, &target, sizeof target, &shot, NULL);
    return shot;
}

static void an_older_config_takes_the_defaults_for_its_missing_tail(void) {
    struct older {
        viewrig_header header;
        viewrig_vec3 arm;
    } *older = malloc(sizeof *older);
    older->header = (viewrig_header){sizeof *older, VIEWRIG_FOLLOW};
    OK(viewrig_set_defaults, &older->header);
    viewrig_follow current = viewrig_follow_default();
    SAME(older->arm, current.arm);
    older->arm = current.arm = vec3(1.0f, 5.0f, 3.0f);

    viewrig_camera *from_older = new_camera(&older->header), *whole = new_camera(&current.header);
    for (int frame = 0; frame < 5; frame++) {
        const viewrig_shot a = step(from_older, (float)frame), b = step(whole, (float)frame);
        SAME(a, b);
    }

    viewrig_camera_info info = viewrig_camera_info_default();
    info.header.size = offsetof(viewrig_camera_info, shot);
    info.shot.pose.position.x = 77.0f;
    OK(viewrig_camera_inspect, whole, &info);
    CHECK(info.kind == VIEWRIG_FOLLOW && info.shot.pose.position.x == 77.0f);
    free(older);
    free(from_older);
    free(whole);
}

static void a_camera_rolls_back_from_a_snapshot_or_a_copy(void) {
    const viewrig_follow follow = viewrig_follow_default();
    viewrig_camera *camera = new_camera(&follow.header);
    viewrig_memory needed;
    size_t size, written, used;
    step(camera, 0.0f);
    OK(viewrig_camera_memory, VIEWRIG_FOLLOW, &needed);
    viewrig_camera *copy = memcpy(allocate(needed), camera, needed.size);
    OK(viewrig_camera_snapshot_size, camera, &size);
    char *bytes = malloc(size + 1);
    OK(viewrig_camera_save, camera, bytes + 1, size, &written);

    const viewrig_shot first = step(camera, 2.0f), copied = step(copy, 2.0f);
    OK(viewrig_camera_restore, camera, bytes + 1, written, &used);
    const viewrig_shot again = step(camera, 2.0f);
    SAME(first, again);
    SAME(first, copied);
    CHECK(used == size && written == size);
    free(bytes);
    free(copy);
    free(camera);
}

static void a_restore_brings_back_a_removed_camera(void) {
    const viewrig_follow follow = viewrig_follow_default();
    viewrig_batch *batch = new_batch(VIEWRIG_FOLLOW, 2);
    viewrig_id first, second, found;
    size_t size, cameras, slots;
    OK(viewrig_batch_snapshot_size, batch, &size);
    OK(viewrig_batch_add, batch, &follow.header, &first);
    OK(viewrig_batch_add, batch, &follow.header, NULL);
    void *bytes = malloc(size);
    OK(viewrig_batch_save, batch, bytes, size, &size);

    const viewrig_vec3 targets[2] = {{0, 0, 0}, {1, 0, 0}};
    viewrig_status statuses[2], all;
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = (viewrig_array){targets, 2, 0};
    io.statuses = (viewrig_array_mut){statuses, 2, 0};
    OK(viewrig_batch_remove, batch, first);
    OK(viewrig_batch_count, batch, &cameras, &slots);
    OK(viewrig_batch_step, batch, NULL, DT, &io, &all);
    CHECK(cameras == 1 && slots == 2 && statuses[0] == VIEWRIG_STATUS_VACANT && all == 0);

    OK(viewrig_batch_add, batch, &follow.header, &second);
    OK(viewrig_batch_restore, batch, bytes, size, NULL);
    OK(viewrig_batch_id_at, batch, 0, &found);
    OK(viewrig_batch_step, batch, NULL, DT, &io, &all);
    CHECK(found == first && second != first && all == VIEWRIG_STATUS_CONFIG_MISSING);
    free(bytes);
    free(batch);
}

static void a_batch_asks_the_sweeps_that_single_cameras_do(void) {
    enum { CAMERAS = 19 };
    viewrig_collision collision = viewrig_collision_default();
    viewrig_batch *batch = new_batch(VIEWRIG_COLLISION, CAMERAS);
    viewrig_collision_input inputs[CAMERAS];
    viewrig_sweep sweeps[CAMERAS], expected[CAMERAS];
    for (int i = 0; i < CAMERAS; i++) {
        collision.radius = 1.0f + (float)i;
        OK(viewrig_batch_add, batch, &collision.header, NULL);
        OK(viewrig_input_default, VIEWRIG_COLLISION, &inputs[i], sizeof inputs[i]);
        inputs[i].shot.pose.position.z = (float)i;
        viewrig_camera *camera = new_camera(&collision.header);
        OK(viewrig_camera_sweep, camera, &inputs[i].shot, &expected[i]);
        NEAR(expected[i].length, i + 1);
        free(camera);
    }
    OK(viewrig_batch_sweeps, batch, (viewrig_array){inputs, CAMERAS, sizeof inputs[0]},
       (viewrig_array_mut){sweeps, CAMERAS, 0});
    SAME(sweeps, expected);
    free(batch);
}

typedef struct tally {
    int shapes[VIEWRIG_DRAW_WARNING + 1];
    char text[64];
} tally;

static void line(void *user, uint32_t what, viewrig_vec3 from, viewrig_vec3 to) {
    CHECK(what != VIEWRIG_DRAW_RAIL || (from.y == 4.0f && to.y == 4.0f && from.x < to.x));
    ((tally *)user)->shapes[what]++;
}

static void sphere(void *user, uint32_t what, viewrig_sphere shape) {
    CHECK(shape.radius >= 0.0f);
    ((tally *)user)->shapes[what]++;
}

static void rect(void *user, uint32_t what, viewrig_rect shape) {
    NEAR(shape.max.x, 0.7);
    ((tally *)user)->shapes[what]++;
}

static void label(void *user, uint32_t what, const viewrig_vec3 *position, const char *text) {
    if (!position && what == VIEWRIG_DRAW_WARNING) snprintf(((tally *)user)->text, 64, "%s", text);
}

static void a_rail_is_measured_shifted_and_drawn_with_its_camera(void) {
    const viewrig_vec3 points[] = {{0, 5, 9}, {10, 5, 9}};
    viewrig_curve curve = viewrig_curve_default();
    curve.points = points;
    curve.point_count = 2;
    viewrig_memory needed;
    viewrig_rail *rail;
    viewrig_rail_place found;
    float length, stray;
    OK(viewrig_rail_memory, &curve, &needed);
    OK(viewrig_rail_init, allocate(needed), needed.size, &curve, &rail);
    OK(viewrig_rail_shift_origin, rail, vec3(0.0f, 1.0f, 0.0f));
    OK(viewrig_rail_measure, rail, &length, &stray);
    NEAR(length, 10.0);
    NEAR(stray, 0.0);
    OK(viewrig_rail_at, rail, 3.0f, &found);
    NEAR(found.point.x, 3.0);
    NEAR(found.tangent.x, 1.0);
    OK(viewrig_rail_nearest, rail, vec3(7.0f, 0.0f, 0.0f), &found);
    NEAR(found.place, 7.0);

    viewrig_dynamic dynamic = viewrig_dynamic_default();
    dynamic.dolly.mode = VIEWRIG_DOLLY_RAIL;
    viewrig_camera *camera = new_camera(&dynamic.header);
    viewrig_batch *batch = new_batch(VIEWRIG_DYNAMIC, 1);
    viewrig_id id;
    OK(viewrig_batch_add, batch, &dynamic.header, &id);
    const viewrig_rail *rails[] = {NULL};
    viewrig_assets assets = viewrig_assets_default();
    assets.rails = rails;
    assets.rail_count = 1;
    viewrig_dynamic_input input;
    viewrig_shot shot;
    viewrig_status status;
    OK(viewrig_input_default, VIEWRIG_DYNAMIC, &input, sizeof input);
    OK(viewrig_camera_step, camera, &assets, DT, &input, sizeof input, &shot, &status);
    CHECK(status == VIEWRIG_STATUS_ASSET_MISSING);
    rails[0] = rail;
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = (viewrig_array){&input, 1, 0};
    OK(viewrig_camera_step, camera, &assets, DT, &input, sizeof input, &shot, NULL);
    OK(viewrig_batch_step, batch, &assets, DT, &io, NULL);

    tally single = {{0}, ""}, batched = single, others = single;
    viewrig_sink sink = viewrig_sink_default();
    OK(viewrig_camera_draw, camera, &assets, &sink);
    sink = (viewrig_sink){sink.header, &single, line, sphere, rect, label};
    OK(viewrig_camera_draw, camera, &assets, &sink);
    sink.user = &batched;
    OK(viewrig_batch_draw, batch, id, &assets, &sink);
    SAME(single.shapes, batched.shapes);
    CHECK(single.shapes[VIEWRIG_DRAW_SAFE_ZONE] && single.shapes[VIEWRIG_DRAW_DOLLY]);
    sink.user = &others;
    OK(viewrig_rail_draw, rail, &sink);
    OK(viewrig_status_draw, status, &sink);
    CHECK(others.shapes[VIEWRIG_DRAW_RAIL] > 0 && strcmp(others.text, "asset-missing") == 0);
    CHECK(viewrig_draw_color(VIEWRIG_DRAW_RAIL) != viewrig_draw_color(VIEWRIG_DRAW_WARNING));
    free(batch);
    free(camera);
    free(rail);
}

void test_behaviour(void) {
    an_older_config_takes_the_defaults_for_its_missing_tail();
    a_camera_rolls_back_from_a_snapshot_or_a_copy();
    a_restore_brings_back_a_removed_camera();
    a_batch_asks_the_sweeps_that_single_cameras_do();
    a_rail_is_measured_shifted_and_drawn_with_its_camera();
}
