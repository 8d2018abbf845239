/* Seeded calls of each solver, projection and conversion. */

#include "core.h"

enum { CASES = 50 };

static const viewrig_pose START = {{1.0f, 2.0f, 9.0f}, {0.0f, 0.6f, 0.0f, 0.8f}};

static viewrig_vec3 point_of(uint32_t index, uint32_t salt) {
    return vec3(noise(index, 1, salt) * 5.0f, noise(index, 2, salt), noise(index, 3, salt) * 5.0f);
}

/* Calls a function, and hashes the value that it writes. */
#define TAKE(value, ...)                     \
    do {                                     \
        OK(__VA_ARGS__);                     \
        mix(&hash, &(value), sizeof(value)); \
    } while (0)

#define SOLVE(value, ...)                   \
    do {                                    \
        TAKE(value, __VA_ARGS__, &status);  \
        mix(&hash, &status, sizeof status); \
        pose = START;                       \
    } while (0)

void play_solvers(void) {
    const viewrig_lens lens = viewrig_lens_perspective_horizontal(1.4f, 1.5f);
    const viewrig_rect zone = {{-0.2f, -0.1f}, {0.3f, 0.4f}};
    const viewrig_fit_limits limits = viewrig_fit_limits_default();
    uint64_t hash = FIRST_HASH;
    for (uint32_t i = 0; i < CASES; i++) {
        const viewrig_vec3 point = point_of(i, 1), other = point_of(i, 2);
        const viewrig_vec2 screen = vec2(noise(i, 0, 3) * 0.5f, 0.2f);
        const viewrig_sphere spheres[] = {{point, 1.0f}, {other, 0.5f}};
        const viewrig_array group = {spheres, 2, 0};
        viewrig_pose pose = START;
        viewrig_vec3 value = START.position;
        viewrig_convergence convergence;
        viewrig_shot about, closest, zoomed, between;
        viewrig_status status;
        SOLVE(value, viewrig_damp, &value, point, 0.3f, DT);
        SOLVE(value, viewrig_damp_moving, &value, other, point, 0.3f, DT);
        viewrig_vec3 velocity = other;
        SOLVE(value, viewrig_spring, &value, &velocity, other, point, 0.3f, DT);
        mix(&hash, &velocity, sizeof velocity);
        SOLVE(pose, viewrig_look_at, &pose, point);
        SOLVE(pose, viewrig_rotate_to, &pose, &lens, point, screen);
        SOLVE(pose, viewrig_rotate_into, &pose, &lens, point, zone);
        SOLVE(pose, viewrig_rotate_newton, &pose, &lens, point, screen, 1e-4f, &convergence);
        mix(&hash, &convergence, sizeof convergence);
        SOLVE(pose, viewrig_rotate_levenberg_marquardt, &pose, &lens, point, screen, 1e-4f, NULL);
        SOLVE(pose, viewrig_translate_to, &pose, &lens, point, screen, 7.0f);
        SOLVE(pose, viewrig_translate_into, &pose, &lens, point, zone);
        SOLVE(pose, viewrig_leash_position, &pose, point, 6.0f, 2.0f);
        SOLVE(pose, viewrig_leash_angle, &pose, &lens, point, screen, 6.0f, -0.3f, 0.1f);
        SOLVE(about, viewrig_fit_about, &pose, &lens, group, &limits, point, &about);
        SOLVE(closest, viewrig_fit_closest, &pose, &lens, group, &limits, &closest);
        SOLVE(zoomed, viewrig_fit_zoom, &pose, &lens, group, &limits, &zoomed);
        TAKE(between, viewrig_shot_between, &about, &zoomed, 0.25f, &between);
        const viewrig_split_limits parting = viewrig_split_limits_default();
        const viewrig_vec3 far = vec3(other.x * 2.0f, other.y * 2.0f, other.z * 2.0f);
        viewrig_split split;
        viewrig_viewport part;
        SOLVE(split, viewrig_split_screen, &about, point, far, &parting, &split);
        TAKE(part, viewrig_player_viewport, i % 3, 3, VIEWRIG_LAYOUT_STACKED, 1281, 720, &part);
    }
    print_hash("solvers", hash);
}

void play_views(void) {
    const viewrig_axes engines[] = {VIEWRIG_AXES_NATIVE, VIEWRIG_AXES_UNITY, VIEWRIG_AXES_UNREAL,
                                    VIEWRIG_AXES_BLENDER};
    uint64_t hash = FIRST_HASH;
    for (uint32_t i = 0; i < CASES; i++) {
        const viewrig_lens physical = viewrig_lens_physical(35.0f, vec2(36.0f, 24.0f));
        const viewrig_vec3 point = point_of(i, 1);
        viewrig_shot shot;
        OK(viewrig_input_default, VIEWRIG_SHAKE, &shot, sizeof shot);
        shot.pose = START;
        OK(viewrig_lens_fitted, &physical, 2.0f, i % 4, &shot.lens);
        TAKE(shot.lens, viewrig_lens_jittered, &shot.lens, viewrig_jitter(i, 8), 640, 320,
             &shot.lens);

        viewrig_clip_space clip = viewrig_clip_space_default();
        clip.api = i % 5;
        clip.depth = i / 5 % 4;
        clip.axes = engines[i % 4];
        viewrig_matrices matrices;
        viewrig_screen_point screen;
        viewrig_frustum frustum;
        viewrig_vec2 field;
        viewrig_ray ray;
        TAKE(field, viewrig_lens_field_of_view, &shot.lens, &field);
        TAKE(matrices, viewrig_shot_matrices, &shot, &clip, &matrices);
        TAKE(screen, viewrig_world_to_screen, &shot, (viewrig_array){&point, 1, 0},
             (viewrig_array_mut){&screen, 1, 0});
        TAKE(ray, viewrig_screen_to_ray, &shot, vec2(0.5f, -0.25f), &ray);
        TAKE(frustum, viewrig_shot_frustum, &shot, &frustum);

        /* In place: each call changes its part of the same pose. */
        viewrig_pose pose = {point, START.rotation};
        for (uint32_t what = VIEWRIG_POINTS; what <= VIEWRIG_POSES; what++) {
            void *item = what == VIEWRIG_ROTATIONS ? (void *)&pose.rotation : (void *)&pose;
            const viewrig_array from = {item, 1, 0};
            const viewrig_array_mut to = {item, 1, 0};
            TAKE(pose, viewrig_to_engine, &clip.axes, what, from, to);
            TAKE(pose, viewrig_from_engine, &clip.axes, what, from, to);
        }
    }
    print_hash("views", hash);
}
