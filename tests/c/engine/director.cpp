// A director that is set up by calls.

#include "engine.h"

namespace {

struct Level {
    viewrig_director *director = nullptr;
    viewrig_frame frame = viewrig_frame_default();
    viewrig_shot shot{};
    viewrig_status status = 0;

    // "near" is started. "far" outranks it, and each cuts in.
    Level() {
        OK(viewrig_director_create, 0, &director);
        frame.dt = DT;
        viewrig_follow follow = viewrig_follow_default();
        add("near", &follow.header, 0);
        follow.arm = vec3(0.0f, 9.0f, 20.0f);
        add("far", &follow.header, 1);
        OK(viewrig_director_start, director, "near");
    }

    ~Level() { OK(viewrig_director_destroy, director); }

    void add(const char *name, const viewrig_header *config, int32_t priority) {
        viewrig_settings settings = viewrig_settings_default();
        settings.priority = priority;
        settings.blend_in.time = 0.0f;
        OK(viewrig_director_add_camera, director, name, config, &settings);
    }

    // Steps, and gives the camera's height.
    float step() {
        OK(viewrig_director_step, director, &frame, &shot, &status);
        return shot.pose.position.y;
    }
};

void a_group_takes_the_clear_shot_on_its_own_side() {
    Level level;
    viewrig_follow follow = viewrig_follow_default();
    follow.arm = vec3(0.0f, 1.0f, -6.0f);
    level.add("across", &follow.header, 0);
    const char *const cameras[] = {"near", "far", "across"};
    viewrig_clear_shot group = viewrig_clear_shot_default();
    group.min_shot = group.delay = 0.0f;
    group.avoid_crossing = true;
    OK(viewrig_director_set_group, level.director, "all", &group, cameras, 3);
    REFUSED(VIEWRIG_ERROR_CONFIG, "`group`", viewrig_director_set_group, level.director, "other",
            nullptr, cameras, 1);

    // A hedge hides first the camera across the line, and then the near one.
    float hidden = -1.0f;
    viewrig_physics hedge = viewrig_physics_default();
    hedge.user = &hidden;
    hedge.cast = [](void *side, const viewrig_sweep *sweeps, float *hits, size_t count) {
        for (size_t i = 0; i < count; i++) {
            const bool faces = sweeps[i].direction.z * *static_cast<float *>(side) > 0.0f;
            if (faces && sweeps[i].length < 10.0f) hits[i] = 1.0f;
        }
    };
    const viewrig_vec3 partner = vec3(3.0f, 0.0f, 0.0f);
    const viewrig_feed feed = {VIEWRIG_PARTNER, sizeof partner, &partner, nullptr};
    level.frame.feeds = &feed;
    const auto height = [&](size_t feeds) {
        level.frame.feed_count = feeds;
        for (int i = 0; i < 4; i++) {
            OK(viewrig_director_step_answered, level.director, &level.frame, &hedge, &level.shot,
               nullptr);
        }
        return level.shot.pose.position.y;
    };
    NEAR(height(1), 2.0);
    viewrig_directed_info info = viewrig_directed_info_default();
    OK(viewrig_director_inspect, level.director, "across", &info);
    CHECK(info.scored && info.visible == 0.0f && info.score == 0.0f && info.size_score > 0.8f);
    hidden = 1.0f;
    NEAR(height(1), 9.0);
    NEAR(height(0), 1.0);
    OK(viewrig_director_remove_group, level.director, "all");
    NEAR(level.step(), 2.0);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "all", viewrig_director_remove_group, level.director, "all");
}

void zones_and_lists_choose_the_camera() {
    Level level;
    const viewrig_vec2 corners[] = {{5, -5}, {15, -5}, {15, 5}, {5, 5}};
    const viewrig_zone_camera cameras[] = {{"far", VIEWRIG_WEIGHT_ALONE, 0.0f, {0, 0, 0}, 0}};
    viewrig_zone zone = viewrig_zone_default();
    zone.center = vec3(10.0f, 0.0f, 0.0f);
    zone.half_size = vec3(5.0f, 5.0f, 5.0f);
    zone.radius = 5.0f;
    zone.heights = {-5.0f, 5.0f};
    zone.corners = corners;
    zone.corner_count = 4;
    zone.cameras = cameras;
    zone.camera_count = 1;
    for (zone.mode = VIEWRIG_ZONE_BOX; zone.mode <= VIEWRIG_ZONE_PRISM; zone.mode++) {
        OK(viewrig_director_set_zone, level.director, "yard", &zone);
        level.frame.hero.x = 10.0f;
        NEAR(level.step(), 9.0);
        level.frame.hero.x = 0.0f;
        NEAR(level.step(), 2.0);
    }
    REFUSED(VIEWRIG_ERROR_VALUE, "`mode`", viewrig_director_set_zone, level.director, "yard",
            &zone);

    int lines = 0;
    viewrig_sink sink = viewrig_sink_default();
    sink.user = &lines;
    sink.line = [](void *user, uint32_t what, viewrig_vec3, viewrig_vec3) {
        *static_cast<int *>(user) += what == VIEWRIG_DRAW_ZONE;
    };
    OK(viewrig_director_draw, level.director, &sink);
    CHECK(lines > 0);

    const char *others[] = {"far"};
    level.frame.hero.x = 10.0f;
    OK(viewrig_director_set_ignored, level.director, "near", others, 1);
    NEAR(level.step(), 2.0);
    OK(viewrig_director_set_ignored, level.director, "near", nullptr, 0);
    OK(viewrig_director_set_allowed, level.director, "near", others, 0);
    NEAR(level.step(), 2.0);
    OK(viewrig_director_set_allowed, level.director, "near", nullptr, 0);
    NEAR(level.step(), 9.0);
    OK(viewrig_director_remove_zone, level.director, "yard");
    NEAR(level.step(), 2.0);
}

void blends_take_options() {
    const viewrig_blend slow = {1.0f, 1.0f, 1.0f};
    const char *const sources[] = {"near", nullptr};
    for (const char *from : sources) {
        Level level;
        const float low = level.step();
        OK(viewrig_director_set_blend_with, level.director, from, "far", &slow,
           VIEWRIG_BLEND_INERTIAL | VIEWRIG_BLEND_HOLD_SIZE);
        OK(viewrig_director_start, level.director, "far");
        level.frame.blend_dt = 0.5f;
        // The quintic has 19/32 of the distance and the pitch. A crossfade would rise 3.14 m.
        NEAR(level.step() - low, 3.8089);
        CHECK(viewrig_director_set_blend_with(level.director, from, "far", &slow, 4, nullptr) ==
              VIEWRIG_ERROR_VALUE);
    }
}

void scripts_blend_and_move() {
    Level level;
    const viewrig_blend slow = {1.0f, 1.0f, 1.0f};
    level.step();
    OK(viewrig_director_submit, level.director, "far", nullptr);
    NEAR(level.step(), 9.0);
    NEAR(level.step(), 2.0);
    OK(viewrig_director_set_blend, level.director, "near", "far", &slow);
    OK(viewrig_director_start, level.director, "far");
    level.frame.blend_dt = 0.5f;
    CHECK(level.step() > 2.5f && level.shot.pose.position.y < 8.5f);
    level.frame.blend_dt = 0.0f;
    OK(viewrig_director_settle, level.director);
    NEAR(level.step(), 9.0);
    OK(viewrig_director_stop, level.director, "far");
    NEAR(level.step(), 2.0);

    viewrig_origin origin;
    OK(viewrig_director_teleport, level.director, vec3(0.0f, 50.0f, 0.0f));
    OK(viewrig_director_shift_origin, level.director, vec3(0.0f, 40.0f, 0.0f));
    OK(viewrig_director_origin, level.director, &origin);
    level.frame.hero.y = 10.0f;
    NEAR(level.step(), 12.0);
    CHECK(level.shot.cut && origin.y == 40.0);

    viewrig_aim aim = viewrig_aim_default();
    aim.eye.mode = VIEWRIG_EYE_FIXED;
    aim.eye.position = vec3(0.0f, 1.0f, 5.0f);
    OK(viewrig_director_set_reload_time, level.director, 0.0f);
    OK(viewrig_director_set_level_origin, level.director, vec3(0.0f, 3.0f, 0.0f));
    OK(viewrig_director_set_config, level.director, "near", &aim.header);
    NEAR(level.step(), 4.0);
}

void an_animated_camera_uses_the_directors_assets() {
    Level level;
    const float times[] = {0, 1}, values[] = {0, 0, 0, 0, 60, 0};
    viewrig_keys keys = viewrig_keys_default();
    keys = {keys.header, VIEWRIG_KEYS_POINTS, VIEWRIG_INTERPOLATION_LINEAR, times, 2, values, 6};
    viewrig_animated animated = viewrig_animated_default();
    OK(viewrig_director_set_track, level.director, "rise", &keys, &animated.clip.position);
    level.add("intro", &animated.header, 2);
    OK(viewrig_director_start, level.director, "intro");
    level.step();
    NEAR(level.step(), 1.0);
    OK(viewrig_director_restart, level.director, "intro");
    NEAR(level.step(), 0.0);

    const viewrig_vec3 points[] = {{-10, 0, 0}, {10, 0, 0}};
    viewrig_curve curve = viewrig_curve_default();
    curve.points = points;
    curve.point_count = 2;
    animated.drive.mode = VIEWRIG_DRIVE_RAIL;
    OK(viewrig_director_set_rail, level.director, "path", &curve, &animated.drive.rail);
    level.add("walk", &animated.header, 3);
    OK(viewrig_director_start, level.director, "walk");
    NEAR(level.step(), 30.0);
    OK(viewrig_director_remove_rail, level.director, "path");
    OK(viewrig_director_remove_track, level.director, "rise");
    level.step();
    CHECK(level.status & VIEWRIG_STATUS_ASSET_MISSING);
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "`name`", viewrig_director_remove_rail, level.director,
            "path");
}

void an_external_camera_shows_its_feed() {
    Level level;
    const viewrig_external external = viewrig_external_default();
    const viewrig_shake shake = viewrig_shake_default();
    viewrig_settings settings = viewrig_settings_default();
    settings.priority = 5;
    OK(viewrig_director_add_camera, level.director, "film", &external.header, nullptr);
    OK(viewrig_director_set_settings, level.director, "film", &settings);
    OK(viewrig_director_start, level.director, "film");
    viewrig_shot fed;
    OK(viewrig_input_default, VIEWRIG_EXTERNAL, &fed, sizeof fed);
    fed.pose.position.y = fed.target.y = 33.0f;
    std::vector<viewrig_feed> feeds(VIEWRIG_MAX_FEEDS + 1,
                                    {VIEWRIG_EXTERNAL, sizeof fed, &fed, "film"});
    level.frame.feeds = feeds.data();
    level.frame.feed_count = feeds.size();
    REFUSED(VIEWRIG_ERROR_FULL, "`feed_count`", viewrig_director_step, level.director, &level.frame,
            &level.shot, nullptr);
    level.frame.feed_count--;
    NEAR(level.step(), 33.0);

    OK(viewrig_director_remove_camera, level.director, "film");
    REFUSED(VIEWRIG_ERROR_NOT_FOUND, "film", viewrig_director_step, level.director, &level.frame,
            &level.shot, nullptr);
    REFUSED(VIEWRIG_ERROR_VALUE, "near", viewrig_director_add_camera, level.director, "near",
            &external.header, nullptr);
    REFUSED(VIEWRIG_ERROR_KIND, "`kind`", viewrig_director_add_camera, level.director, "shake",
            &shake.header, nullptr);
    REFUSED(VIEWRIG_ERROR_VALUE, "UTF-8", viewrig_director_start, level.director, "\xff");
    REFUSED(VIEWRIG_ERROR_NULL, "`camera`", viewrig_director_start, level.director, nullptr);
}

}  // namespace

void test_director() {
    zones_and_lists_choose_the_camera();
    a_group_takes_the_clear_shot_on_its_own_side();
    blends_take_options();
    scripts_blend_and_move();
    an_animated_camera_uses_the_directors_assets();
    an_external_camera_shows_its_feed();
}
