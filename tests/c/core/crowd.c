/* A batch with effects, in Unreal's axes and doubles, against a camera and a chain for each slot. */

#include "core.h"

enum { CAMERAS = 19, WITH = VIEWRIG_WITH_SHAKE | VIEWRIG_WITH_COLLISION };

static const viewrig_axes UNREAL = VIEWRIG_AXES_UNREAL;

/* Each third sweep or so meets a wall. */
static float hit_of(const viewrig_sweep *sweep) {
    return (int)(sweep->length * 10.0f) % 3 == 0 ? sweep->length * 0.5f : INFINITY;
}

static void cast(void *user, const viewrig_sweep *sweeps, float *hits, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++) hits[i] = hit_of(&sweeps[i]);
}

/* Counts the sweeps of each slot. */
static float cast_for(void *user, size_t slot, const viewrig_sweep *sweep) {
    ((size_t *)user)[slot]++;
    return hit_of(sweep);
}

static viewrig_batch *new_crowd(void) {
    viewrig_memory needed;
    viewrig_batch *batch;
    OK(viewrig_batch_memory_with, VIEWRIG_FOLLOW, CAMERAS, WITH, &needed);
    OK(viewrig_batch_init_with, allocate(needed), needed.size, VIEWRIG_FOLLOW, CAMERAS, WITH,
       &batch);
    return batch;
}

static viewrig_effects *new_effects(uint32_t seed) {
    viewrig_memory needed;
    viewrig_effects *effects;
    viewrig_shake shake = viewrig_shake_default();
    viewrig_collision collision = viewrig_collision_default();
    shake.seed = seed;
    collision.feelers = seed % 2;
    OK(viewrig_effects_memory, &needed);
    OK(viewrig_effects_init, allocate(needed), needed.size, &effects);
    OK(viewrig_effects_set, effects, &shake.header);
    OK(viewrig_effects_set, effects, &collision.header);
    return effects;
}

static uint64_t hash_of(const viewrig_batch *batch) {
    uint64_t hash;
    OK(viewrig_batch_state_hash, batch, &hash);
    return hash;
}

static void answers_at_once_match_single_chains(viewrig_batch *batch) {
    const viewrig_origin start = {4e9, -2e8, 0.0};
    const viewrig_follow follow = viewrig_follow_default();
    const viewrig_impulse blast = viewrig_impulse_default();
    viewrig_camera *cameras[CAMERAS];
    viewrig_effects *chains[CAMERAS];
    viewrig_floating_origin *origin;
    viewrig_memory needed;
    OK(viewrig_origin_memory, &needed);
    OK(viewrig_origin_init_in, &UNREAL, allocate(needed), needed.size, &start, 1e5f, &origin);
    for (uint32_t i = 0; i < CAMERAS; i++) {
        viewrig_id id;
        cameras[i] = new_camera(&follow.header);
        chains[i] = new_effects(i);
        OK(viewrig_batch_add, batch, &follow.header, &id);
        OK(viewrig_batch_set_effects, batch, id, chains[i]);
        OK(viewrig_batch_add_impulse, batch, id, &blast);
        OK(viewrig_effects_add_impulse, chains[i], &blast);
    }

    size_t asked[CAMERAS] = {0};
    viewrig_physics physics = viewrig_physics_default();
    physics.cast = cast;
    for (uint32_t frame = 0; frame < 12; frame++) {
        viewrig_origin world[CAMERAS];
        viewrig_vec3 near[CAMERAS];
        viewrig_shot shots[CAMERAS];
        for (uint32_t i = 0; i < CAMERAS; i++)
            world[i] = (viewrig_origin){start.x + 25.0 * frame * i, start.y + 100.0 * i, 150.0};
        viewrig_batch_io io = viewrig_batch_io_default();
        io.origin = origin;
        io.inputs = (viewrig_array){world, CAMERAS, 0};
        io.shots = (viewrig_array_mut){shots, CAMERAS, 0};
        io.user = asked;
        io.cast = cast_for;
        if (frame >= 6) io.anchors = (viewrig_array){near, CAMERAS, 0};
        OK(viewrig_origin_to_local_in, &UNREAL, origin, io.inputs,
           (viewrig_array_mut){near, CAMERAS, 0});
        OK(viewrig_batch_step_range_in, &UNREAL, batch, 16, 16, NULL, DT, &io, NULL);
        OK(viewrig_batch_step_range_in, &UNREAL, batch, 0, 16, NULL, DT, &io, NULL);

        for (uint32_t i = 0; i < CAMERAS; i++) {
            viewrig_shot wanted, shot;
            OK(viewrig_camera_step_in, &UNREAL, cameras[i], NULL, DT, &near[i], sizeof *near,
               &wanted, NULL);
            OK(viewrig_effects_step_in, &UNREAL, chains[i], DT, &wanted,
               frame >= 6 ? &near[i] : NULL, &physics, &shot, NULL);
            /* The single shot goes out to centimetres and back, which rounds it. */
            const viewrig_vec3 a = shots[i].pose.position, b = shot.pose.position;
            CHECK(fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) < 0.01f);
        }
    }
    for (size_t i = 0; i < CAMERAS; i++) CHECK(asked[i] > 12);
    for (size_t i = 0; i < CAMERAS; i++) free(cameras[i]), free(chains[i]);
    free(origin);
}

/* Steps with late answers from no hit, and gives the flags of all the frames. */
static viewrig_status play_late(viewrig_batch *batch) {
    struct { viewrig_vec3 target; float hit; viewrig_sweep sweep; } actors[CAMERAS];
    viewrig_status all = 0, status;
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = (viewrig_array){&actors->target, CAMERAS, sizeof *actors};
    io.hits = (viewrig_array){&actors->hit, CAMERAS, sizeof *actors};
    io.sweeps = (viewrig_array_mut){&actors->sweep, CAMERAS, sizeof *actors};
    for (uint32_t frame = 0; frame < 4; frame++) {
        for (uint32_t i = 0; i < CAMERAS; i++) {
            actors[i].target = vec3((float)i, 1.5f, noise(i, frame, 0));
            actors[i].hit = frame > 0 ? 1.0f : INFINITY;
            if (frame > 1) CHECK(actors[i].sweep.origin.x == (float)i);
        }
        OK(viewrig_batch_step, batch, NULL, DT, &io, &status);
        all |= status;
    }
    io.sweeps.count = 3;
    CHECK(viewrig_batch_step(batch, NULL, DT, &io, NULL, NULL) == VIEWRIG_ERROR_TOO_SMALL);
    return all;
}

static void it_rolls_back_from_a_copy_or_a_snapshot(viewrig_batch *batch) {
    viewrig_batch *kept = new_crowd(), *plain = new_batch(VIEWRIG_FOLLOW, CAMERAS);
    size_t size, written, used;
    OK(viewrig_batch_snapshot_size, batch, &size);
    void *bytes = malloc(size);
    OK(viewrig_batch_save, batch, bytes, size, &written);
    OK(viewrig_batch_copy, kept, batch);
    CHECK(play_late(batch) & VIEWRIG_STATUS_PULLED_IN);
    const uint64_t played = hash_of(batch);
    CHECK(played != hash_of(kept));

    OK(viewrig_batch_copy, batch, kept);
    play_late(batch);
    CHECK(hash_of(batch) == played);
    OK(viewrig_batch_restore, batch, bytes, size, &used);
    CHECK(used == written && written < size && hash_of(batch) == hash_of(kept));
    OK(viewrig_batch_copy, batch, batch);
    CHECK(viewrig_batch_copy(plain, batch, NULL) != VIEWRIG_OK);
    CHECK(viewrig_batch_restore(plain, bytes, size, NULL, NULL) != VIEWRIG_OK);
    free(bytes), free(kept), free(plain);
}

void test_crowd(void) {
    viewrig_batch *batch = new_crowd();
    answers_at_once_match_single_chains(batch);
    it_rolls_back_from_a_copy_or_a_snapshot(batch);
    free(batch);
}
