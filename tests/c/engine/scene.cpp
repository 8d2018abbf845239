// A scene file: loading, a blend that is rolled back, and a reload.

#include <fstream>
#include <sstream>
#include <string>

#include "engine.h"

namespace {

constexpr Vector HERO = {1000.0, 200.0, 100.0};

viewrig_shot run(viewrig_director *director, uint32_t state, int frames) {
    const viewrig_lock_on_input duel = {from_engine(HERO), from_engine({1500.0, 500.0, 100.0}), 1};
    const viewrig_feed feed = {VIEWRIG_LOCK_ON, sizeof duel, &duel, nullptr};
    viewrig_frame frame = viewrig_frame_default();
    frame.dt = DT;
    frame.hero = duel.hero;
    frame.state = state;
    frame.feeds = &feed;
    frame.feed_count = 1;
    viewrig_shot shot{};
    for (int i = 0; i < frames; i++) {
        viewrig_status status;
        OK(viewrig_director_step, director, &frame, &shot, &status);
        CHECK(!(status & (VIEWRIG_STATUS_NO_TARGET | VIEWRIG_STATUS_INPUT_REJECTED)));
    }
    return shot;
}

std::string edited(const char *path, const std::string &before, const std::string &after) {
    std::stringstream file;
    file << std::ifstream(path).rdbuf();
    std::string text = file.str();
    return text.replace(text.find(before), before.size(), after);
}

void a_blend_rolls_back(const viewrig_scene *scene, viewrig_director *director) {
    uint32_t locked;
    uint64_t played, replayed;
    size_t size;
    OK(viewrig_scene_state, scene, "locked", &locked);
    run(director, locked, 10);
    viewrig_directed_info duel = viewrig_directed_info_default();
    OK(viewrig_director_inspect, director, "duel", &duel);
    CHECK(duel.chosen && duel.weight > 0.1f && duel.weight < 0.5f);

    OK(viewrig_director_snapshot_size, director, &size);
    std::vector<char> snapshot(size);
    OK(viewrig_director_save, director, snapshot.data(), size, &size);
    const viewrig_shot first = run(director, locked, 10);
    OK(viewrig_director_state_hash, director, &played);
    run(director, 0, 30);
    OK(viewrig_director_restore, director, snapshot.data(), size, nullptr);
    const viewrig_shot again = run(director, locked, 10);
    OK(viewrig_director_state_hash, director, &replayed);
    SAME(first, again);
    CHECK(played == replayed);
    run(director, 0, 120);
}

void a_reload_eases(const char *path, viewrig_scene *scene, viewrig_director *director) {
    const std::string broken = edited(path, "arm", "arms"), higher = edited(path, "3, 8", "6, 8");
    viewrig_scene *next = nullptr;
    REFUSED(VIEWRIG_ERROR_SCENE, "line 7", viewrig_scene_parse, broken.data(), broken.size(),
            &next);
    REFUSED(VIEWRIG_ERROR_SCENE, "", viewrig_scene_open, "no-such-file.toml", &next);
    REFUSED(VIEWRIG_ERROR_VALUE, "`edited`", viewrig_scene_reload, scene, scene, director);
    CHECK(next == nullptr);
    OK(viewrig_scene_parse, higher.data(), higher.size(), &next);
    OK(viewrig_scene_reload, scene, next, director);
    OK(viewrig_scene_destroy, next);
    const double midway = to_engine(run(director, 0, 10).pose).location.z;
    CHECK(midway > 401.0 && midway < 690.0);
    CHECK(std::fabs(to_engine(run(director, 0, 240).pose).location.z - 700.0) < 0.1);
}

void effects_and_the_headset_are_the_scenes(const viewrig_scene *scene,
                                            viewrig_director *director) {
    const viewrig_bounds no_bounds = viewrig_bounds_default();
    const viewrig_collision probe = viewrig_collision_default();
    viewrig_camera *bounds = new_camera(&no_bounds.header), *other = new_camera(&probe.header);
    OK(viewrig_scene_configure_effect, scene, director, bounds);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "effect", viewrig_scene_configure_effect, scene, director,
            other);
    viewrig_shot shot = run(director, 0, 1);
    OK(viewrig_camera_step, bounds, nullptr, DT, &shot, sizeof shot, &shot, nullptr);
    NEAR(to_engine(shot.pose).location.z, 200.0);
    free(bounds);
    free(other);

    viewrig_impulse impulse = viewrig_impulse_default();
    OK(viewrig_scene_impulse, scene, "parry", &impulse);
    CHECK(impulse.frequency == 14.0f);
    viewrig_multi_view *views;
    size_t count;
    OK(viewrig_scene_create_multi_view, scene, true, &views);
    OK(viewrig_multi_view_inspect, views, &count, nullptr);
    CHECK(count == 2);
    OK(viewrig_multi_view_destroy, views);
}

void two_players_share_a_scene_and_its_edits(const char *path) {
    const std::string text = edited(path, "version = 1", "version = 1\nsplit_screen.layout = 'stacked'");
    const std::string higher = edited(path, "3, 8", "6, 8");
    viewrig_scene *scene, *next;
    OK(viewrig_scene_parse, text.data(), text.size(), &scene);
    OK(viewrig_scene_parse, higher.data(), higher.size(), &next);
    uint32_t layout, gate, joins;
    viewrig_split_limits limits = viewrig_split_limits_default();
    OK(viewrig_scene_split_screen, scene, &layout, &gate, &joins, &limits);
    CHECK(layout == VIEWRIG_LAYOUT_STACKED && gate == VIEWRIG_GATE_FILL && !joins);

    viewrig_director *players[2];
    for (uint32_t player = 0; player < 2; player++) {
        viewrig_viewport viewport;
        OK(viewrig_player_viewport, player, 2, layout, 1920, 1080, &viewport);
        OK(viewrig_scene_create_director, scene, &players[player]);
        OK(viewrig_director_set_aspect, players[player], viewport.aspect, gate);
    }
    viewrig_director *const twice[] = {players[0], players[0]};
    REFUSED(VIEWRIG_ERROR_VALUE, "`directors`", viewrig_scene_reload_all, scene, next, twice, 2);
    REFUSED(VIEWRIG_ERROR_VALUE, "`other`", viewrig_director_share_assets, players[0], players[0]);
    REFUSED(VIEWRIG_ERROR_CONFIG, "`aspect`", viewrig_director_set_aspect, players[0], -1.0f, gate);
    OK(viewrig_director_share_assets, players[1], players[0]);
    OK(viewrig_scene_reload_all, scene, next, players, 2);
    OK(viewrig_scene_destroy, scene);
    OK(viewrig_scene_destroy, next);
    for (viewrig_director *director : players) {
        const viewrig_shot shot = run(director, 0, 1);
        NEAR(shot.lens.right / shot.lens.top, 32.0 / 9.0);
        NEAR(to_engine(shot.pose).location.z, HERO.z + 600.0);
        OK(viewrig_director_destroy, director);
    }
}

}  // namespace

void test_scene(const char *path) {
    viewrig_scene *scene;
    viewrig_director *director;
    OK(viewrig_scene_open, path, &scene);
    OK(viewrig_scene_create_director, scene, &director);

    // The file's arm is 8 m behind and 3 m up.
    const viewrig_shot shot = run(director, 0, 1);
    const Transform camera = to_engine(shot.pose);
    NEAR(camera.location.x, HERO.x - 800.0);
    NEAR(camera.location.y, HERO.y);
    NEAR(camera.location.z, HERO.z + 300.0);
    check_looks_at(camera, HERO);

    // The engine's own point, times the matrix, is in the centre at reversed depth.
    viewrig_clip_space clip = viewrig_clip_space_default();
    clip.depth = VIEWRIG_DEPTH_REVERSED_INFINITE;
    clip.axes = UNREAL;
    viewrig_matrices matrices;
    OK(viewrig_shot_matrices, &shot, &clip, &matrices);
    const auto &m = matrices.view_projection.columns;
    const auto row = [&](int i) {
        return HERO.x * m[0][i] + HERO.y * m[1][i] + HERO.z * m[2][i] + m[3][i];
    };
    NEAR(row(0) / row(3), 0.0);
    NEAR(row(1) / row(3), 0.0);
    NEAR(row(2) / row(3), 10.0 / std::hypot(800.0, 300.0));

    two_players_share_a_scene_and_its_edits(path);
    a_blend_rolls_back(scene, director);
    a_reload_eases(path, scene, director);
    effects_and_the_headset_are_the_scenes(scene, director);

    REFUSED(VIEWRIG_ERROR_SCENE, "already", viewrig_scene_load, scene, director);
    OK(viewrig_scene_unload, scene, director);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "chase", viewrig_director_start, director, "chase");
    OK(viewrig_scene_load, scene, director);
    OK(viewrig_director_start, director, "chase");
    OK(viewrig_director_destroy, director);
    OK(viewrig_scene_destroy, scene);
    OK(viewrig_scene_destroy, nullptr);
}
