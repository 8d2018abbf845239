/* A level with no heap: zones, a selector, a crossfade and effects, on a fixed step, far from the
 * world's origin. parts.rs plays the same in Rust. */

#include "core.h"

#define NEW(type, name, prefix, ...)                              \
    type *name;                                                   \
    OK(viewrig_##prefix##_memory, &needed);                       \
    OK(viewrig_##prefix##_init, allocate(needed), needed.size, __VA_ARGS__)

static void cast(void *user, const viewrig_sweep *sweeps, float *hits, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++) {
        if (sweeps[i].direction.z > 0.5f) hits[i] = 4.0f;
    }
}

static viewrig_selector *new_selector(size_t capacity) {
    viewrig_memory needed;
    viewrig_selector *selector;
    OK(viewrig_selector_memory, capacity, &needed);
    OK(viewrig_selector_init, allocate(needed), needed.size, capacity, &selector);
    return selector;
}

void play_parts(void) {
    viewrig_memory needed;
    const viewrig_vec2 corners[] = {{2, -3}, {9, -3}, {9, 3}, {4, 3}};
    const viewrig_zone_camera named = {NULL, VIEWRIG_WEIGHT_INWARD, 2.0f, {0, 0, 0}, 0};
    const viewrig_id side = 1;
    const viewrig_origin start = {1e9, 0, -1e9};
    viewrig_zone prism = viewrig_zone_default();
    prism.mode = VIEWRIG_ZONE_PRISM, prism.heights.max = 4;
    prism.corners = corners, prism.corner_count = 4;
    prism.cameras = &named, prism.camera_count = 1;
    viewrig_selector *selector = new_selector(2);
    NEW(viewrig_placed_zone, zone, zone, &prism, &side, &zone);
    NEW(viewrig_crossfade, crossfade, crossfade, &crossfade);
    NEW(viewrig_effects, effects, effects, &effects);
    NEW(viewrig_fixed_step, clock, fixed_step, 0.02f, 2, &clock);
    NEW(viewrig_interpolator, shots, interpolator, &shots);
    NEW(viewrig_floating_origin, origin, origin, &start, 5.0f, &origin);

    viewrig_follow follow = viewrig_follow_default();
    viewrig_camera *cameras[2] = {new_camera(&follow.header), NULL};
    follow.arm = vec3(-5, 3, -1);
    cameras[1] = new_camera(&follow.header);
    const viewrig_shake shake = viewrig_shake_default();
    const viewrig_collision collision = viewrig_collision_default();
    const viewrig_impulse impulse = viewrig_impulse_default();
    OK(viewrig_effects_set, effects, &shake.header);
    OK(viewrig_effects_set, effects, &collision.header);
    viewrig_physics physics = viewrig_physics_default();
    physics.cast = cast;
    viewrig_rule rule = viewrig_rule_default();
    const viewrig_rule *const rules[] = {&rule};
    rule.camera = side, rule.priority = 1, rule.unless = 4;

    uint64_t hash = FIRST_HASH;
    for (uint32_t frame = 0; frame < 60; frame++) {
        const viewrig_origin world = {1e9 + frame * 0.25, 1.5, -1e9};
        viewrig_vec3 shift, hero;
        uint32_t moved, steps;
        float fraction;
        OK(viewrig_origin_follow, origin, &world, &moved, &shift);
        if (moved) {
            OK(viewrig_zone_shift_origin, zone, shift);
            OK(viewrig_effects_shift_origin, effects, shift);
            OK(viewrig_interpolator_shift_origin, shots, shift);
            for (int i = 0; i < 2; i++) OK(viewrig_camera_shift_origin, cameras[i], shift);
        }
        OK(viewrig_origin_to_local, origin, (viewrig_array){&world, 1, 0}, (viewrig_array_mut){&hero, 1, 0});
        if (frame == 9) OK(viewrig_effects_add_impulse, effects, &impulse);
        OK(viewrig_fixed_step_advance, clock, 0.035f + 0.03f * noise(0, frame, 0), &steps, &fraction);
        for (; steps > 0; steps--) {
            viewrig_choice choice;
            viewrig_shot own[2], shot;
            viewrig_status status;
            size_t count;
            OK(viewrig_selector_submit, selector, 0, NULL);
            OK(viewrig_zone_submit, zone, hero, selector);
            OK(viewrig_selector_select, selector, frame / 4 == 6 ? 4 : 0, rules, 1);
            OK(viewrig_selector_chosen, selector, (viewrig_array_mut){&choice, 1, 0}, &count);
            for (int i = 0; i < 2; i++) {
                OK(viewrig_camera_step, cameras[i], NULL, 0.02f, &hero, sizeof hero, &own[i], NULL);
            }
            const float weight = choice.camera == side ? choice.weight : 0.0f;
            OK(viewrig_crossfade_blend, crossfade, &own[0], &own[1], weight, &shot, NULL);
            OK(viewrig_effects_step, effects, 0.02f, &shot, frame % 2 ? &hero : NULL, &physics, &shot, &status);
            OK(viewrig_interpolator_push, shots, &shot, NULL);
            mix(&hash, &weight, sizeof weight);
            mix(&hash, &status, sizeof status);
        }

        viewrig_shot shot;
        viewrig_origin eye;
        const viewrig_sphere sphere = {{noise(1, frame, 0) * 20, 0, 0}, 2};
        const viewrig_box box = {sphere.center, {sphere.center.x - 6, 1, 1}};
        uint32_t seen[3];
        OK(viewrig_interpolator_sample, shots, fraction, &shot);
        OK(viewrig_cull_points, &shot, 1, (viewrig_array){&sphere, 1, 0}, (viewrig_array_mut){seen, 1, 0});
        OK(viewrig_cull_spheres, &shot, 0, (viewrig_array){&sphere, 1, 0}, (viewrig_array_mut){seen + 1, 1, 0});
        OK(viewrig_cull_boxes, &shot, 1, (viewrig_array){&box, 1, 0}, (viewrig_array_mut){seen + 2, 1, 0});
        OK(viewrig_origin_to_world, origin, (viewrig_array){&shot.pose, 1, 0}, (viewrig_array_mut){&eye, 1, 0});
        const float along = (float)(eye.x - 1e9);
        mix(&hash, &shot, sizeof shot);
        mix(&hash, seen, sizeof seen);
        mix(&hash, &along, sizeof along);
    }
    print_hash("parts", hash);
    OK(viewrig_effects_state_hash, effects, &hash);
    print_hash("effects", hash);
    free(selector), free(zone), free(crossfade), free(effects), free(clock), free(shots);
    free(origin), free(cameras[0]), free(cameras[1]);
}

static size_t choose(viewrig_selector *selector, const viewrig_rule *rule, viewrig_choice *choices) {
    size_t count;
    OK(viewrig_selector_select, selector, 0, &rule, 1);
    OK(viewrig_selector_chosen, selector, (viewrig_array_mut){choices, 2, 0}, &count);
    return count;
}

static void lists_copies_and_a_full_selector(void) {
    const viewrig_id first = 3, barred = (viewrig_id)5 << 32 | 9, both[] = {first, barred};
    viewrig_selector *selector = new_selector(2), *copy = new_selector(2), *small = new_selector(1);
    viewrig_rule rule = viewrig_rule_default();
    viewrig_choice choices[2];
    viewrig_memory needed;
    rule.camera = first, rule.ignore = &barred, rule.ignore_count = 1;
    OK(viewrig_selector_submit, selector, first, NULL);
    CHECK(choose(selector, &rule, choices) == 1);
    OK(viewrig_selector_submit, selector, barred, NULL);
    REFUSED(VIEWRIG_ERROR_FULL, "", viewrig_selector_submit, selector, 4, NULL);
    OK(viewrig_selector_memory, 2, &needed);
    memcpy(copy, selector, needed.size);
    CHECK(choose(selector, &rule, choices) == 1 && choices[0].camera == first);
    rule.ignore_count = 0;
    CHECK(choose(copy, &rule, choices) == 1 && choices[0].camera == barred);
    OK(viewrig_selector_remove, copy, barred);
    CHECK(choose(copy, &rule, choices) == 0);

    /* A zone whose cameras do not all fit submits none. */
    const viewrig_zone_camera cameras[2] = {{NULL, 0, 0, {0, 0, 0}, 0}, {NULL, 0, 0, {0, 0, 0}, 0}};
    viewrig_zone ball = viewrig_zone_default();
    uint32_t occupied;
    ball.mode = VIEWRIG_ZONE_SPHERE, ball.radius = 1, ball.cameras = cameras, ball.camera_count = 2;
    NEW(viewrig_placed_zone, zone, zone, &ball, both, &zone);
    OK(viewrig_zone_submit, zone, vec3(5, 0, 0), small);
    REFUSED(VIEWRIG_ERROR_FULL, "", viewrig_zone_submit, zone, vec3(0, 0, 0), small);
    OK(viewrig_zone_is_occupied, zone, &occupied);
    CHECK(!occupied && choose(small, &rule, choices) == 0);
    OK(viewrig_zone_remove, zone, first);
    OK(viewrig_zone_submit, zone, vec3(0, 0, 0), small);
    CHECK(choose(small, &rule, choices) == 1 && choices[0].camera == barred);
    REFUSED(VIEWRIG_ERROR_HANDLE, "`zone`", viewrig_zone_remove, (viewrig_placed_zone *)small, 0);
    ball.radius = 0;
    REFUSED(VIEWRIG_ERROR_CONFIG, "`radius`", viewrig_zone_init, zone, needed.size, &ball, both, &zone);
    free(selector), free(copy), free(small), free(zone);
}

static void a_chain_rolls_back(void) {
    viewrig_memory needed;
    viewrig_shot given, first, again;
    size_t size;
    const viewrig_shake shake = viewrig_shake_default();
    const viewrig_follow follow = viewrig_follow_default();
    NEW(viewrig_effects, effects, effects, &effects);
    REFUSED(VIEWRIG_ERROR_KIND, "", viewrig_effects_set, effects, &follow.header);
    OK(viewrig_effects_set, effects, &shake.header);
    OK(viewrig_input_default, VIEWRIG_SHAKE, &given, sizeof given);
    OK(viewrig_effects_step, effects, DT, &given, NULL, NULL, &first, NULL);
    OK(viewrig_effects_snapshot_size, effects, &size);
    void *bytes = malloc(size);
    OK(viewrig_effects_save, effects, bytes, size, NULL);
    OK(viewrig_effects_step, effects, DT, &given, NULL, NULL, &first, NULL);
    OK(viewrig_effects_restore, effects, bytes, size, NULL);
    OK(viewrig_effects_step, effects, DT, &given, NULL, NULL, &again, NULL);
    SAME(first, again);
    OK(viewrig_effects_inspect, effects, NULL, &again);
    CHECK(again.pose.rotation.x == 0.0f && first.pose.rotation.x != 0.0f);
    OK(viewrig_effects_remove, effects, VIEWRIG_SHAKE);
    OK(viewrig_effects_step, effects, DT, &given, NULL, NULL, &again, NULL);
    SAME(given.pose, again.pose);
    free(effects), free(bytes);
}

static void a_clip_ends(void) {
    const float times[] = {0, 1}, points[6] = {0};
    viewrig_memory needed;
    viewrig_track *track;
    viewrig_keys keys = viewrig_keys_default();
    keys.holds = VIEWRIG_KEYS_POINTS, keys.times = times, keys.time_count = 2;
    keys.values = points, keys.value_count = 6;
    OK(viewrig_track_memory, &keys, &needed);
    OK(viewrig_track_init, allocate(needed), needed.size, &keys, &track);
    viewrig_assets assets = viewrig_assets_default();
    assets.tracks = (const viewrig_track *const *)&track, assets.track_count = 1;
    viewrig_animated animated = viewrig_animated_default();
    animated.clip.position = 0;
    viewrig_camera *camera = new_camera(&animated.header);
    viewrig_batch *batch = new_batch(VIEWRIG_ANIMATED, 1);
    viewrig_progress progress;
    viewrig_id id;
    for (int step = 0; step < 3; step++) {
        viewrig_shot shot;
        OK(viewrig_camera_step, camera, &assets, 0.5f, points, sizeof(viewrig_vec3), &shot, NULL);
        OK(viewrig_camera_progress, camera, &assets, &progress);
        CHECK(progress.time == 0.5f * (float)step && progress.duration == 1 && progress.ended == (step == 2));
    }
    OK(viewrig_batch_add, batch, &animated.header, &id);
    OK(viewrig_batch_progress, batch, id, &assets, &progress);
    CHECK(progress.duration == 1 && !progress.ended);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "`assets`", viewrig_camera_progress, camera, NULL, &progress);
    free(track), free(camera), free(batch);
}

void test_parts(void) {
    lists_copies_and_a_full_selector();
    a_chain_rolls_back();
    a_clip_ends();
    CHECK(viewrig_status_has_fault(VIEWRIG_STATUS_NO_TARGET | VIEWRIG_STATUS_PULLED_IN));
    CHECK(!viewrig_status_has_fault(VIEWRIG_STATUS_BOUNDED | VIEWRIG_STATUS_PULLED_IN));
}
