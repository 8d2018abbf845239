// 1,024 cameras on two threads, and a rollback.

#include <thread>

#include "engine.h"

namespace {

constexpr size_t CAMERAS = 1024, FRAMES = 12;

struct Actor {
    Transform body, camera;
    viewrig_vec3 target;
    viewrig_pose pose;
};

// One job: its actors walk, and their cameras follow.
void step_range(viewrig_batch *batch, Actor *actors, size_t first, size_t count, size_t frame) {
    constexpr size_t STRIDE = sizeof(Actor);
    Actor *own = actors + first;
    for (size_t i = first; i < first + count; i++) {
        actors[i].body.location = {5.0 * double(frame), 40.0 * double(i), 90.0};
    }
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = {&actors->target, CAMERAS, STRIDE};
    io.poses = {&actors->pose, CAMERAS, STRIDE};
    viewrig_status status;
    OK(viewrig_from_engine, &UNREAL, LOCATIONS, {&own->body.location, count, STRIDE},
       {&own->target, count, STRIDE});
    OK(viewrig_batch_step_range, batch, first, count, nullptr, DT, &io, &status);
    OK(viewrig_to_engine, &UNREAL, LOCATIONS, {&own->pose.position, count, STRIDE},
       {&own->camera.location, count, STRIDE});
    OK(viewrig_to_engine, &UNREAL, TURNS, {&own->pose.rotation, count, STRIDE},
       {own->camera.rotation, count, STRIDE});
    CHECK(status == 0);
}

void step_on_two_threads(viewrig_batch *batch, Actor *actors, size_t frame) {
    std::thread low(step_range, batch, actors, 0, CAMERAS / 2, frame);
    std::thread high(step_range, batch, actors, CAMERAS / 2, CAMERAS / 2, frame);
    low.join();
    high.join();
}

uint64_t hash_of(const viewrig_batch *batch) {
    uint64_t hash;
    OK(viewrig_batch_state_hash, batch, &hash);
    return hash;
}

}  // namespace

void test_crowd() {
    viewrig_batch *batch = new_batch(VIEWRIG_FOLLOW, CAMERAS);
    viewrig_follow follow = viewrig_follow_default();
    for (size_t i = 0; i < CAMERAS; i++) {
        follow.arm = from_engine({-400.0 - double(i), 50.0, 200.0});
        OK(viewrig_batch_add, batch, &follow.header, nullptr);
    }
    std::vector<Actor> actors(CAMERAS);
    step_on_two_threads(batch, actors.data(), 0);
    for (size_t i = 0; i < CAMERAS; i++) {
        const Vector at = actors[i].camera.location;
        CHECK(std::hypot(at.x + 400.0 + double(i), at.y - 50.0 - 40.0 * double(i), at.z - 290.0) <
              0.01);
    }

    size_t size;
    OK(viewrig_batch_snapshot_size, batch, &size);
    std::vector<char> snapshot(size);
    OK(viewrig_batch_save, batch, snapshot.data(), size, nullptr);
    const uint64_t saved = hash_of(batch);
    for (size_t frame = 1; frame < FRAMES; frame++)
        step_on_two_threads(batch, actors.data(), frame);
    for (const Actor &actor : actors) check_looks_at(actor.camera, actor.body.location);
    const uint64_t played = hash_of(batch);

    OK(viewrig_batch_restore, batch, snapshot.data(), size, nullptr);
    CHECK(hash_of(batch) == saved && saved != played);
    std::vector<Actor> replayed(CAMERAS);
    for (size_t frame = 1; frame < FRAMES; frame++)
        step_range(batch, replayed.data(), 0, CAMERAS, frame);
    CHECK(hash_of(batch) == played);
    for (size_t i = 0; i < CAMERAS; i++) SAME(actors[i].camera, replayed[i].camera);
    free(batch);
}
