// A fight: creatures with slack of their own, tipped cameras, jumps and post-processing.

#include <cstddef>

#include "engine.h"

namespace {

// A titan steps 6 m aside, and alone draws the boom target. This gives how far that goes along.
float target_after_a_stride(uint32_t slack_count, bool as_columns, size_t size) {
    viewrig_dynamic config = viewrig_dynamic_default();
    config.targeting = VIEWRIG_TARGETING_AVERAGE;
    config.hero_weight = 0.001f;
    config.creature_damping = 3600.0f;
    viewrig_batch *batch = new_batch(VIEWRIG_DYNAMIC, 2);
    viewrig_dynamic_input inputs[2];
    for (viewrig_dynamic_input &input : inputs) {
        OK(viewrig_batch_add, batch, &config.header, nullptr);
        OK(viewrig_input_default, VIEWRIG_DYNAMIC, &input, sizeof input);
        input.creatures[0] = {{vec3(0.0f, 1.5f, 0.0f), 1.0f}, 1000.0f, 0, 7};
        input.creature_count = 1;
        input.slacks[0] = {{2.0f, 4.0f}, 7};
    }
    inputs[1].slack_count = slack_count;

    constexpr size_t WORDS = sizeof inputs[0] / 4;
    float words[WORDS][2];
    const float *columns[WORDS];
    viewrig_shot shots[2];
    viewrig_batch_io io = viewrig_batch_io_default();
    if (as_columns) io.input_columns = {columns, size / 4, 2};
    else io.inputs = {inputs, 2, 0};
    io.shots = {shots, 2, 0};
    for (const float x : {0.0f, 6.0f}) {
        for (size_t slot = 0; slot < 2; slot++) {
            inputs[slot].creatures[0].sphere.center.x = x;
            for (size_t word = 0; word < WORDS; word++) {
                memcpy(&words[word][slot], reinterpret_cast<char *>(&inputs[slot]) + 4 * word, 4);
                columns[word] = words[word];
            }
        }
        OK(viewrig_batch_step, batch, nullptr, DT, &io, nullptr);
    }
    free(batch);
    NEAR(shots[0].target.x, 5.0);
    return shots[1].target.x;
}

void a_batch_reads_slacks_where_an_input_has_them() {
    for (const bool as_columns : {false, true}) {
        NEAR(target_after_a_stride(0, as_columns, sizeof(viewrig_dynamic_input)), 5.0);
        NEAR(target_after_a_stride(1, as_columns, sizeof(viewrig_dynamic_input)), 2.0);
    }
    NEAR(target_after_a_stride(1, true, offsetof(viewrig_dynamic_input, slacks)), 5.0);
}

void a_jump_is_left_out_by_hand() {
    viewrig_jump jump{};
    float lift;
    OK(viewrig_correct_jump, &jump, 80.0f, 1, 100.0f, 0.5f, DT, &lift, nullptr);
    NEAR(lift, 80.0);
    OK(viewrig_correct_jump, &jump, 80.0f, 1, 100.0f, 0.5f, DT, &lift, nullptr);
    NEAR(lift, 100.0);
    OK(viewrig_correct_jump, &jump, 0.0f, 0, 100.0f, 0.5f, 0.25f, &lift, nullptr);
    NEAR(lift, 50.0);
}

struct Fight {
    viewrig_director *director = nullptr;
    viewrig_frame frame = viewrig_frame_default();
    viewrig_settings settings = viewrig_settings_default();

    Fight() {
        OK(viewrig_director_create, 0, &director);
        frame.dt = DT;
    }

    ~Fight() { OK(viewrig_director_destroy, director); }

    void start(const char *name, const viewrig_header &config) {
        OK(viewrig_director_add_camera, director, name, &config, &settings);
        OK(viewrig_director_start, director, name);
    }

    viewrig_shot step(viewrig_feed feed) {
        viewrig_shot shot;
        frame.feeds = &feed;
        frame.feed_count = 1;
        OK(viewrig_director_step, director, &frame, &shot, nullptr);
        frame.feeds = nullptr;
        return shot;
    }
};

void a_tilted_leash_ignores_a_jump() {
    Fight fight;
    const viewrig_leash leash = viewrig_leash_default();
    fight.settings.jump_correction = 1;
    fight.start("roam", leash.header);
    viewrig_leash_input input = {vec3(0.0f, 0.0f, 0.0f), 0.0f, -0.2f};
    fight.step({VIEWRIG_LEASH, sizeof input, &input, nullptr});
    input.target.y = fight.frame.hero.y = 1.0f;
    fight.frame.airborne = 1;
    const viewrig_shot shot = fight.step({VIEWRIG_LEASH, sizeof input, &input, nullptr});
    NEAR(shot.target.y, 0.0);
    NEAR(shot.pose.position.y, 6.0 * std::sin(0.7));
}

void a_close_up_takes_the_up_beneath_it_and_blends_its_exposure() {
    Fight fight;
    viewrig_dynamic climb = viewrig_dynamic_default();
    climb.up = vec3(1.0f, 0.0f, 0.0f);
    fight.start("climb", climb.header);
    const viewrig_combat close = viewrig_combat_default();
    fight.settings.overlay = 1;
    fight.settings.blend_in.time = 0.0f;
    OK(viewrig_director_add_camera, fight.director, "close", &close.header, &fight.settings);
    float exposure[VIEWRIG_MAX_POST_NUMBERS + 1] = {3.0f};
    OK(viewrig_director_set_post, fight.director, "close", "exposure", exposure, 1);
    REFUSED(VIEWRIG_ERROR_CONFIG, "post", viewrig_director_set_post, fight.director, "close",
            "exposure", exposure, COUNT(exposure));

    viewrig_combat_input action;
    OK(viewrig_input_default, VIEWRIG_COMBAT, &action, sizeof action);
    action.width = 4.0f;
    const float quarter = 0.25f;
    OK(viewrig_director_submit, fight.director, "close", &quarter);
    NEAR(fight.step({VIEWRIG_COMBAT, sizeof action, &action, nullptr}).up.x, 1.0);
    viewrig_directed_info info = viewrig_directed_info_default();
    OK(viewrig_director_inspect, fight.director, "close", &info);
    NEAR(info.shot.up.x, 1.0);
    NEAR(info.eased_weight, 0.25);

    exposure[0] = 1.0f;
    OK(viewrig_director_blend_post, fight.director, "exposure", exposure, 1);
    NEAR(exposure[0], 1.5);
    size_t count;
    OK(viewrig_director_post, fight.director, "close", "exposure", exposure, 4, &count);
    CHECK(count == 1 && exposure[0] == 3.0f);
}

void an_overlay_comes_in_as_its_dolly_advances() {
    Fight fight;
    const viewrig_vec3 points[] = {vec3(-40.0f, 1.5f, 0.0f), vec3(40.0f, 1.5f, 0.0f)};
    viewrig_curve curve = viewrig_curve_default();
    curve.points = points;
    curve.point_count = 2;
    viewrig_dynamic config = viewrig_dynamic_default();
    fight.start("fixed", config.header);
    config.dolly.mode = VIEWRIG_DOLLY_RAIL;
    OK(viewrig_director_set_rail, fight.director, "path", &curve, &config.dolly.rail);
    config.boom_length = {5.0f, 5.0f};
    config.rail_weight = VIEWRIG_RAIL_WEIGHT_FORWARD;
    config.rail_weight_length = 40.0f;
    fight.settings.overlay = 1;
    fight.start("ahead", config.header);

    viewrig_dynamic_input input;
    OK(viewrig_input_default, VIEWRIG_DYNAMIC, &input, sizeof input);
    for (int frame = 0; frame < 300; frame++, input.feet.x += 3.0f * DT) {
        fight.step({VIEWRIG_DYNAMIC, sizeof input, &input, nullptr});
    }
    viewrig_directed_info info = viewrig_directed_info_default();
    OK(viewrig_director_inspect, fight.director, "ahead", &info);
    CHECK(std::fabs(info.dolly.speed - 3.0f) < 0.05f && info.dolly.place > 45.0f);
    CHECK(info.dolly.weight > 0.2f && info.dolly.weight < 0.35f);
    CHECK(std::fabs(info.weight - info.dolly.weight) < 0.01f);
}

} // namespace

void test_fight() {
    a_batch_reads_slacks_where_an_input_has_them();
    a_jump_is_left_out_by_hand();
    a_tilted_leash_ignores_a_jump();
    a_close_up_takes_the_up_beneath_it_and_blends_its_exposure();
    an_overlay_comes_in_as_its_dolly_advances();
}
