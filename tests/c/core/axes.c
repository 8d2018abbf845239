/* The same calls natively and in Unreal's axes, whose numbers are converted here by hand. */

#include "core.h"

static const viewrig_axes NATIVE = VIEWRIG_AXES_NATIVE, UNREAL = VIEWRIG_AXES_UNREAL;
static const viewrig_axes *axes;

#define IN(function, ...) OK(function##_in, axes, __VA_ARGS__)

/* A native length, direction, point and yaw in the axes of this run. */
static float L(float metres) { return metres * axes->units_per_metre; }
static viewrig_vec3 D(float x, float y, float z) { return axes == &UNREAL ? vec3(-z, x, y) : vec3(x, y, z); }
static viewrig_vec3 P(float x, float y, float z) { return D(L(x), L(y), L(z)); }

static viewrig_pose facing(viewrig_vec3 position, float yaw) {
    const float s = sinf(yaw / 2.0f), c = cosf(yaw / 2.0f);
    const viewrig_quat native = {0.0f, s, 0.0f, c}, unreal = {0.0f, 0.0f, -s, c};
    const viewrig_pose pose = {position, axes == &UNREAL ? unreal : native};
    return pose;
}

/* The native run notes each result, and the other must give the same. */
static float noted[60000];
static size_t notes;
static const char *subject;

static void note(float value) {
    CHECK(notes < COUNT(noted));
    if (axes == &NATIVE) noted[notes] = value;
    check_at(fabsf(noted[notes] - value) <= 2e-3f * (1.0f + fabsf(value)), __FILE__, (int)notes, subject);
    notes++;
}

static void note_length(float length) { note(length / axes->units_per_metre); }

static void note_direction(viewrig_vec3 v) {
    if (axes == &UNREAL) v = vec3(v.y, v.z, -v.x);
    note(v.x), note(v.y), note(v.z);
}

static void note_point(viewrig_vec3 v) { note_direction(vec3(v.x / L(1), v.y / L(1), v.z / L(1))); }

static viewrig_vec3 cross(viewrig_quat a, viewrig_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static viewrig_vec3 turned(viewrig_quat q, viewrig_vec3 v) {
    const viewrig_vec3 a = cross(q, v), b = cross(q, a);
    return vec3(v.x + 2 * (q.w * a.x + b.x), v.y + 2 * (q.w * a.y + b.y), v.z + 2 * (q.w * a.z + b.z));
}

static void note_pose(viewrig_pose pose) {
    note_point(pose.position);
    note_direction(turned(pose.rotation, D(0, 0, -1)));
    note_direction(turned(pose.rotation, D(1, 0, 0)));
}

static void note_shot(viewrig_shot shot) {
    note_pose(shot.pose), note_point(shot.target), note_direction(shot.up);
    note_length(shot.lens.near_clip), note_length(shot.lens.far_clip);
    (shot.lens.orthographic ? note_length : note)(shot.lens.top);
}

static void note_sweep(viewrig_sweep sweep) {
    note_point(sweep.origin), note_direction(sweep.direction);
    note_length(sweep.length), note_length(sweep.radius);
}

#define DEFAULT(type, name)         \
    type name = type##_default();   \
    IN(viewrig_set_defaults, &name.header)

static viewrig_shot shot_at(float time) {
    viewrig_shot shot;
    IN(viewrig_input_default, VIEWRIG_SHAKE, &shot, sizeof shot);
    shot.pose = facing(P(2 + time * 9, 3, 8), 0.25f);
    shot.target = P(time * 9, 2, 0);
    return shot;
}

typedef union Input {
    viewrig_vec3 target;
    viewrig_shot shot;
    viewrig_leash_input leash;
    viewrig_fit_input fit;
    viewrig_orbit_input orbit;
    viewrig_riding_orbit_input riding;
    viewrig_lock_on_input lock_on;
    viewrig_dynamic_input dynamic;
    viewrig_combat_input combat;
    viewrig_chase_input chase;
    viewrig_composer_input composer;
    viewrig_collision_input collision;
} Input;

static void fill(uint32_t kind, float time, Input *in, size_t size) {
    const viewrig_vec3 hero = P(time * 9, 1, time * -4);
    const viewrig_sphere own = {hero, L(1)}, other = {P(3, 2, -7), L(1.5f)};
    IN(viewrig_input_default, kind, in, size);
    switch (kind) {
    case VIEWRIG_FIT:
        in->fit.spheres[0] = own, in->fit.spheres[1] = other, in->fit.count = 2;
        break;
    case VIEWRIG_ORBIT:
        in->orbit.target = hero, in->orbit.zoom = L(0.1f), in->orbit.facing = D(1, 0, -2);
        break;
    case VIEWRIG_RIDING_ORBIT:
        in->riding.target = hero, in->riding.reference.up = D(1, 2, 0);
        in->riding.reference.on_platform = 1, in->riding.reference.platform = facing(P(time, 0, 1), time);
        break;
    case VIEWRIG_LOCK_ON:
        in->lock_on.hero = hero, in->lock_on.enemy = other.center;
        break;
    case VIEWRIG_DYNAMIC:
        in->dynamic.feet = hero, in->dynamic.platform = facing(P(1, 0, 2), 0.5f);
        in->dynamic.creatures[0].sphere = other, in->dynamic.creatures[0].weight = 1;
        in->dynamic.creature_count = 1;
        break;
    case VIEWRIG_COMBAT:
        in->combat.synch = facing(hero, 1), in->combat.width = L(4), in->combat.under = shot_at(0).pose;
        break;
    case VIEWRIG_CHASE:
        in->chase.target = facing(hero, time * 3);
        break;
    case VIEWRIG_COMPOSER:
        in->composer.target = hero, in->composer.facing = D(1, 0, 0), in->composer.pan.y = 0.01f;
        break;
    case VIEWRIG_COLLISION:
        in->collision.shot = shot_at(time), in->collision.hit = time > 0.05f ? L(3) : INFINITY;
        break;
    case VIEWRIG_BOUNDS:
    case VIEWRIG_CONFINER:
    case VIEWRIG_SHAKE:
        in->shot = shot_at(time);
        break;
    default:
        in->target = hero;
    }
}

/* One camera, and a batch of it through each form of output. */
static void play(const char *name, const viewrig_header *config, size_t size, const viewrig_assets *assets) {
    viewrig_camera *camera = new_camera(&(viewrig_header){8, config->kind});
    viewrig_batch *batch = new_batch(config->kind, 1);
    subject = name;
    IN(viewrig_camera_set_config, camera, config);
    IN(viewrig_batch_add, batch, config, NULL);
    for (int frame = 0; frame < 8; frame++) {
        Input input;
        viewrig_shot shot, batched;
        viewrig_pose pose;
        viewrig_status status;
        fill(config->kind, (float)frame * 0.03f, &input, size);
        IN(viewrig_camera_step, camera, assets, 0.03f, &input, size, &shot, &status);
        CHECK(!viewrig_status_has_fault(status));
        note_shot(shot), note((float)(status >> 12)), note((float)(status & 0xfff));

        viewrig_batch_io io = viewrig_batch_io_default();
        io.inputs = (viewrig_array){&input, 1, sizeof input};
        io.poses = (viewrig_array_mut){&pose, 1, 0};
        io.shots = (viewrig_array_mut){frame % 2 ? &batched : NULL, (size_t)frame % 2, 0};
        IN(viewrig_batch_step, batch, assets, 0.03f, &io, NULL);
        SAME(pose, shot.pose);
        if (frame % 2) SAME(batched, shot);
        if (frame != 4) continue;
        IN(viewrig_camera_shift_origin, camera, P(0.5f, 0, 0.25f));
        IN(viewrig_batch_shift_origin, batch, P(0.5f, 0, 0.25f));
    }
    viewrig_camera_info info = viewrig_camera_info_default();
    IN(viewrig_camera_inspect, camera, &info);
    note_shot(info.shot);
    free(camera), free(batch);
}

static void note_line(void *user, uint32_t what, viewrig_vec3 from, viewrig_vec3 to) {
    (void)user, (void)what;
    note_point(from), note_point(to);
}

static void rigs_rails_and_tracks(void) {
    const viewrig_vec3 points[] = {P(-9, 3, 8), P(0, 5, 9), P(9, 3, 4)};
    viewrig_curve curve = viewrig_curve_default();
    viewrig_rail *rail;
    viewrig_rail_place place;
    viewrig_memory needed;
    float length;
    subject = "rail";
    curve.points = points, curve.point_count = 3;
    IN(viewrig_rail_memory, &curve, &needed);
    IN(viewrig_rail_init, allocate(needed), needed.size, &curve, &rail);
    IN(viewrig_rail_measure, rail, &length, NULL);
    IN(viewrig_rail_at, rail, L(4), &place);
    note_length(length), note_length(place.place), note_point(place.point), note_direction(place.tangent);
    viewrig_sink sink = viewrig_sink_default();
    sink.line = note_line;
    IN(viewrig_rail_draw, rail, &sink);

    const float times[] = {0, 0.1f, 0.2f}, heights[] = {L(4), L(5), L(9)};
    const viewrig_quat turns[] = {facing(points[0], 0).rotation, facing(points[0], 1).rotation,
                                  facing(points[0], 0.5f).rotation};
    const viewrig_keys channels[] = {
        {{sizeof channels[0], VIEWRIG_KEYS}, VIEWRIG_KEYS_POINTS, 1, times, 3, &points[0].x, 9},
        {{sizeof channels[0], VIEWRIG_KEYS}, VIEWRIG_KEYS_ROTATIONS, 1, times, 3, &turns[0].x, 12},
        {{sizeof channels[0], VIEWRIG_KEYS}, VIEWRIG_KEYS_LENGTHS, 1, times, 3, heights, 3}};
    viewrig_track *tracks[3];
    for (size_t i = 0; i < 3; i++) {
        OK(viewrig_track_memory, &channels[i], &needed);
        IN(viewrig_track_init, allocate(needed), needed.size, &channels[i], &tracks[i]);
    }
    viewrig_assets assets = viewrig_assets_default();
    assets.rails = (const viewrig_rail *const *)&rail, assets.rail_count = 1;
    assets.tracks = (const viewrig_track *const *)tracks, assets.track_count = 3;

#define PLAY(rig, input, edits)                              \
    {                                                        \
        DEFAULT(viewrig_##rig, c);                           \
        edits;                                               \
        play(#rig, &c.header, sizeof(viewrig_##input), &assets); \
    }
    PLAY(follow, vec3, (c.arm = P(1, 2, 7), c.look_ahead = 1, c.look_ahead_limit = L(0.5f)))
    PLAY(aim, vec3, (c.eye.mode = VIEWRIG_EYE_FIXED, c.eye.position = P(4, 5, 6)))
    PLAY(leash, leash_input, c.distance = L(3))
    PLAY(fit, fit_input, c.lens = viewrig_lens_orthographic_in(axes, L(6), 1.5f))
    PLAY(orbit, orbit_input, (c.shoulder = vec2(L(0.5f), L(0.1f)), c.recenter = c.recenter_on_facing = 1))
    PLAY(orbit, riding_orbit_input, c.header.kind = VIEWRIG_RIDING_ORBIT)
    PLAY(lock_on, lock_on_input, c.lens = viewrig_lens_perspective_in(axes, 1, 2))
    PLAY(dynamic, dynamic_input, (c.dolly.mode = VIEWRIG_DOLLY_RAIL, c.on_platform = 1))
    PLAY(animated, vec3, (c.clip = (viewrig_clip){0, 1, 2, VIEWRIG_NONE}, c.anchor = facing(P(1, 2, 3), 1),
                          c.lens = viewrig_lens_orthographic_in(axes, L(1), 1)))
    PLAY(combat, combat_input, )
    PLAY(chase, chase_input, c.damping = axes == &UNREAL ? vec3(0.4f, 0, 0.1f) : vec3(0, 0.1f, 0.4f))
    const viewrig_rect room = {{L(-3), L(-9)}, {L(60), L(9)}};
    const viewrig_array rooms = {&room, 1, 0};
    PLAY(composer, composer_input, c.look_ahead_facing = L(1); c.damping = vec3(0, 0.1f, 0.4f);
         OK(viewrig_rooms_add_rectangles, &c.rooms, rooms))
    PLAY(confiner, shot, OK(viewrig_rooms_add_rectangles, &c.rooms, rooms))
    PLAY(bounds, shot, (c.volume.mode = VIEWRIG_VOLUME_BOX, c.volume.min = P(-9, 0, 1), c.volume.max = P(3, 9, 6)))
    PLAY(shake, shot, c.translation = P(0.1f, 0.2f, 0.3f))
    PLAY(collision, collision_input, c.pivot = P(0, 0.5f, 0))
    /* A short struct gets defaults that are right in any axes. */
    PLAY(follow, vec3, c.header.size = 8)
    free(rail), free(tracks[0]), free(tracks[1]), free(tracks[2]);
}

static void solvers_and_views(void) {
    const viewrig_lens lens = viewrig_lens_perspective_in(axes, 1, 1.5f);
    const viewrig_vec3 point = P(1, 2, -3);
    const viewrig_sphere spheres[] = {{point, L(1)}, {P(40, 0, 0), L(2)}, {P(40, 0, 0), L(30)}};
    viewrig_shot shot = shot_at(0);
    viewrig_pose pose = shot.pose;
    subject = "solvers";
    IN(viewrig_translate_to, &pose, &lens, point, vec2(0.5f, 0.25f), L(7), NULL);
    note_pose(pose);
    IN(viewrig_leash_position, &pose, P(3, 0, 0), L(6), L(2), NULL);
    note_pose(pose);
    IN(viewrig_leash_angle, &pose, &lens, point, vec2(0, 0), L(5), -0.3f, 0.1f, NULL);
    note_pose(pose);
    DEFAULT(viewrig_fit_limits, limits);
    limits.distance.max = L(12);
    IN(viewrig_fit_closest, &pose, &lens, (viewrig_array){spheres, 2, 0}, &limits, &shot, NULL);
    note_shot(shot);

    subject = "views";
    shot = shot_at(0);
    viewrig_screen_point screen;
    viewrig_ray ray;
    viewrig_frustum frustum;
    viewrig_matrices matrices;
    uint32_t visible[3];
    const viewrig_clip_space clip = viewrig_clip_space_default();
    IN(viewrig_world_to_screen, &shot, (viewrig_array){&point, 1, 0}, (viewrig_array_mut){&screen, 1, 0});
    note(screen.position.x), note(screen.position.y), note_length(screen.depth);
    IN(viewrig_screen_to_ray, &shot, screen.position, &ray);
    note_point(ray.origin), note_direction(ray.direction);
    IN(viewrig_shot_frustum, &shot, &frustum);
    for (size_t i = 0; i < 6; i++) note_direction(frustum.planes[i].normal), note_length(frustum.planes[i].offset);
    IN(viewrig_cull_spheres, &shot, 1, (viewrig_array){spheres, 3, 0}, (viewrig_array_mut){visible, 3, 0});
    CHECK(visible[0] && !visible[1] && visible[2]);
    IN(viewrig_shot_matrices, &shot, &clip, &matrices);
    float at[4];
    for (size_t i = 0; i < 4; i++) {
        float(*m)[4] = matrices.view_projection.columns;
        at[i] = m[0][i] * point.x + m[1][i] * point.y + m[2][i] * point.z + m[3][i];
    }
    NEAR(at[0] / at[3], screen.position.x);
    NEAR(at[1] / at[3], screen.position.y);
}

static void cast(void *user, const viewrig_sweep *sweeps, float *hits, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++) note_sweep(sweeps[i]), hits[i] = L(2);
}

static void parts(void) {
    viewrig_memory needed;
    viewrig_effects *effects;
    viewrig_shot shot = shot_at(0);
    viewrig_status status;
    viewrig_physics physics = viewrig_physics_default();
    const viewrig_vec3 anchor = P(0, 1.5f, 0);
    subject = "effects";
    physics.cast = cast;
    DEFAULT(viewrig_collision, collision);
    OK(viewrig_effects_memory, &needed);
    OK(viewrig_effects_init, allocate(needed), needed.size, &effects);
    IN(viewrig_effects_set, effects, &collision.header);
    IN(viewrig_effects_step, effects, DT, &shot, &anchor, &physics, &shot, &status);
    CHECK(status == VIEWRIG_STATUS_PULLED_IN);
    note_shot(shot);

    viewrig_selector *selector;
    viewrig_placed_zone *placed;
    const viewrig_zone_camera camera = {NULL, VIEWRIG_WEIGHT_ALONG, 0, D(1, 0, -1), 0};
    const viewrig_id id = 7;
    subject = "zone";
    DEFAULT(viewrig_zone, zone);
    zone.center = P(1, 1, -2), zone.rotation = facing(anchor, 0.5f).rotation;
    zone.half_size = axes == &UNREAL ? vec3(400, 100, 200) : vec3(1, 2, 4);
    zone.cameras = &camera, zone.camera_count = 1;
    OK(viewrig_selector_memory, 1, &needed);
    OK(viewrig_selector_init, allocate(needed), needed.size, 1, &selector);
    OK(viewrig_zone_memory, &needed);
    IN(viewrig_zone_init, allocate(needed), needed.size, &zone, &id, &placed);
    for (int step = -20; step < 20; step++) {
        viewrig_choice choice = {0, 0, 0};
        uint32_t occupied;
        size_t count;
        IN(viewrig_zone_submit, placed, P((float)step * 0.17f, 1, -3), selector);
        OK(viewrig_zone_is_occupied, placed, &occupied);
        OK(viewrig_selector_select, selector, 0, NULL, 0);
        OK(viewrig_selector_chosen, selector, (viewrig_array_mut){&choice, 1, 0}, &count);
        note((float)occupied), note(choice.weight);
    }

    viewrig_floating_origin *origin;
    const viewrig_vec3 far = P(4096, 0, -8192);
    const viewrig_origin start = {0, 0, 0}, world = {far.x, far.y, far.z};
    viewrig_vec3 shift;
    uint32_t moved;
    OK(viewrig_origin_memory, &needed);
    IN(viewrig_origin_init, allocate(needed), needed.size, &start, L(8000), &origin);
    IN(viewrig_origin_follow, origin, &world, &moved, &shift);
    CHECK(moved && shift.x == far.x && shift.y == far.y && shift.z == far.z);
    free(effects), free(selector), free(placed), free(origin);
}

void test_axes(void) {
    for (int run = 0; run < 2; run++) {
        axes = run ? &UNREAL : &NATIVE, notes = 0;
        rigs_rails_and_tracks();
        solvers_and_views();
        parts();
    }

    viewrig_axes flat = UNREAL;
    viewrig_pose pose = VIEWRIG_POSE_IDENTITY;
    viewrig_status status;
    viewrig_vec2 field;
    flat.world.up = flat.world.right;
    REFUSED(VIEWRIG_ERROR_CONFIG, "`up`", viewrig_look_at_in, &flat, &pose, P(1, 2, 3), NULL);
    REFUSED(VIEWRIG_ERROR_NULL, "`axes`", viewrig_look_at_in, NULL, &pose, P(1, 2, 3), NULL);
    const viewrig_lens none = viewrig_lens_perspective_in(&flat, 1, 1);
    REFUSED(VIEWRIG_ERROR_CONFIG, "`lens", viewrig_lens_field_of_view, &none, &field);
    IN(viewrig_look_at, &pose, vec3(NAN, 0, 0), &status);
    CHECK(status == VIEWRIG_STATUS_INPUT_REJECTED && pose.rotation.w == 1.0f);
}
