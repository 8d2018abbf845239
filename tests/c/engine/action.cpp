// The action camera among walls: a director's whole frame.

#include <cstdlib>

#include "engine.h"

namespace {

// One wall, at z = 3.
void cast(void *calls, const viewrig_sweep *sweeps, float *hits, size_t count) {
    ++*static_cast<int *>(calls);
    for (size_t i = 0; i < count; i++) {
        const viewrig_sweep &sweep = sweeps[i];
        const float way = (3.0f - sweep.radius - sweep.origin.z) / sweep.direction.z;
        if (sweep.direction.z > 0.0f && way <= sweep.length) hits[i] = way;
    }
}

struct Game {
    viewrig_director *director = nullptr;
    viewrig_frame frame = viewrig_frame_default();
    viewrig_physics physics = viewrig_physics_default();
    viewrig_shot shot{};
    viewrig_status status = 0;
    int calls = 0;

    Game() {
        OK(viewrig_director_create, 0, &director);
        viewrig_orbit orbit = viewrig_orbit_default();
        viewrig_settings settings = viewrig_settings_default();
        settings.hand_over = VIEWRIG_HAND_OVER_INHERIT;
        OK(viewrig_director_add_camera, director, "roam", &orbit.header, &settings);
        settings.priority = 1;
        OK(viewrig_director_add_camera, director, "aim", &orbit.header, &settings);
        OK(viewrig_director_start, director, "roam");
        const viewrig_collision collision = viewrig_collision_default();
        OK(viewrig_director_set_effect, director, nullptr, &collision.header);
        frame.dt = DT;
        frame.hero = vec3(0.0f, 1.5f, 0.0f);
        frame.has_feet = 1;
        physics.user = &calls;
        physics.cast = cast;
    }

    ~Game() { OK(viewrig_director_destroy, director); }

    void step() { OK(viewrig_director_step_answered, director, &frame, &physics, &shot, &status); }
};

void walls_hand_over_and_a_field_of_view() {
    Game game;
    OK(viewrig_director_set_view, game.director, "roam", {0.5f, 0.0f, 5.0f});
    game.step();
    CHECK(game.calls == 1 && game.status == VIEWRIG_STATUS_PULLED_IN);
    NEAR(game.shot.pose.position.z, 2.8);
    NEAR(game.shot.target.y, 1.5);

    OK(viewrig_director_start, game.director, "aim");
    const float narrow = 0.4f;
    const viewrig_feed feed = {VIEWRIG_FIELD_OF_VIEW, sizeof narrow, &narrow, "aim"};
    game.frame.feeds = &feed;
    game.frame.feed_count = 1;
    for (int frame = 0; frame < 70; frame++) game.step();
    viewrig_orbit_view view;
    OK(viewrig_director_view, game.director, "aim", &view);
    NEAR(view.yaw, 0.5);
    NEAR(game.shot.lens.top, std::tan(0.2));

    // Its own collision is asked before the blend, and the level's after it.
    const viewrig_collision own = viewrig_collision_default();
    OK(viewrig_director_set_effect, game.director, "aim", &own.header);
    game.calls = 0;
    game.step();
    CHECK(game.calls == 2);
    OK(viewrig_director_remove_effect, game.director, "aim", VIEWRIG_COLLISION);
    OK(viewrig_director_remove_effect, game.director, nullptr, VIEWRIG_COLLISION);
    game.step();
    CHECK(game.calls == 2 && game.shot.pose.position.z > 4.0f);

    game.physics.cast = nullptr;
    REFUSED(VIEWRIG_ERROR_NULL, "`cast`", viewrig_director_step_answered, game.director,
            &game.frame, &game.physics, &game.shot, nullptr);
}

void late_answers_are_in_the_snapshot() {
    Game game, peer;
    OK(viewrig_director_step_late, game.director, &game.frame, &game.shot, nullptr);
    viewrig_sweep sweeps[VIEWRIG_MAX_SWEEPS];
    size_t count = 0, size = 0;
    OK(viewrig_director_sweeps, game.director, {sweeps, VIEWRIG_MAX_SWEEPS, 0}, &count);
    std::vector<float> hits(count, INFINITY);
    cast(&game.calls, sweeps, hits.data(), count);
    OK(viewrig_director_answer, game.director, hits.data(), count);

    OK(viewrig_director_snapshot_size, game.director, &size);
    std::vector<char> bytes(size);
    OK(viewrig_director_save, game.director, bytes.data(), size, nullptr);
    OK(viewrig_director_restore, peer.director, bytes.data(), size, nullptr);
    OK(viewrig_director_step_late, peer.director, &peer.frame, &peer.shot, nullptr);
    NEAR(peer.shot.pose.position.z, 2.8);
}

void a_batch_takes_every_sweep_from_an_anchor() {
    viewrig_memory needed;
    OK(viewrig_batch_memory, VIEWRIG_COLLISION, 1, &needed);
    void *memory = std::aligned_alloc(needed.align, needed.size);
    viewrig_batch *batch;
    OK(viewrig_batch_init, memory, needed.size, VIEWRIG_COLLISION, 1, &batch);
    const viewrig_collision collision = viewrig_collision_default();
    OK(viewrig_batch_add, batch, &collision.header, nullptr);

    // The target is in the wall, and the anchor is 4 m short of it.
    viewrig_collision_input input;
    OK(viewrig_input_default, VIEWRIG_COLLISION, &input, sizeof input);
    input.shot.target = vec3(0.0f, 0.0f, 4.0f);
    input.shot.pose.position = vec3(0.0f, 0.0f, 6.0f);
    const viewrig_vec3 anchor = vec3(0.0f, 0.0f, 0.0f);
    viewrig_sweep sweeps[VIEWRIG_MAX_SWEEPS];
    OK(viewrig_batch_all_sweeps, batch, 0.0f, {&input.shot, 1, 0}, {&anchor, 1, 0},
       {sweeps, VIEWRIG_MAX_SWEEPS, 0});
    int calls = 0;
    for (float &hit : input.more_hits) hit = INFINITY;
    cast(&calls, sweeps, &input.hit, 1);
    input.anchor = vec3(0.0f, 0.0f, -4.0f);
    input.anchored = 1;

    viewrig_pose pose;
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = {&input, 1, 0};
    io.poses = {&pose, 1, 0};
    OK(viewrig_batch_step, batch, nullptr, DT, &io, nullptr);
    NEAR(pose.position.z, 2.8);
    std::free(memory);
}

void the_frame_turns_the_hero_and_says_which_way_is_up() {
    Game game;
    game.frame.reference.up = vec3(0.0f, -1.0f, 0.0f);
    game.step();
    NEAR(game.shot.target.y, -1.5);

    const viewrig_chase chase = viewrig_chase_default();
    viewrig_settings settings = viewrig_settings_default();
    settings.priority = 2;
    OK(viewrig_director_add_camera, game.director, "drive", &chase.header, &settings);
    OK(viewrig_director_start, game.director, "drive");
    OK(viewrig_director_settle, game.director);
    game.frame.has_rotation = 1;
    game.frame.rotation = {1.0f, 0.0f, 0.0f, 0.0f};
    game.step();
    NEAR(game.shot.pose.position.y, -2.0);
    NEAR(game.shot.pose.position.z, -6.0);
}

} // namespace

void test_action() {
    walls_hand_over_and_a_field_of_view();
    the_frame_turns_the_hero_and_says_which_way_is_up();
    late_answers_are_in_the_snapshot();
    a_batch_takes_every_sweep_from_an_anchor();
}
