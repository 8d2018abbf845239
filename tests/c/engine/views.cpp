// Multi-view, for each kind of display.

#include "engine.h"

// The runtime moves its origin to the head, which is then tracked only by its orientation.
static void test_openxr() {
    const viewrig_pose aside = {{1.0f, 0.0f, 0.0f}, {0, std::sqrt(0.5f), 0, std::sqrt(0.5f)}};
    viewrig_display display = viewrig_display_default();
    display.view_count = 1;
    viewrig_player player = viewrig_player_default();
    player.reference = VIEWRIG_REFERENCE_EYE;
    viewrig_shot body, shot;
    OK(viewrig_input_default, VIEWRIG_SHAKE, &body, sizeof body);
    viewrig_multi_view *views;
    OK(viewrig_multi_view_create, &display, &player, true, &views);

    viewrig_eye eye = viewrig_eye_from_angles(aside, -0.8f, 0.8f, 0.8f, -0.8f);
    viewrig_tracking tracking = viewrig_tracking_default();
    tracking.mode = viewrig_tracking_mode_from_openxr(15);
    tracking.eyes = &eye;
    tracking.eye_count = 1;
    OK(viewrig_multi_view_update, views, &body, &tracking, nullptr);
    OK(viewrig_multi_view_recenter, views);
    OK(viewrig_multi_view_update, views, &body, &tracking, nullptr);
    OK(viewrig_multi_view_change_space, views, &aside);

    viewrig_status status;
    eye.pose = {{NAN, NAN, NAN}, {0, 0.6f, 0, 0.8f}};
    tracking.mode = viewrig_tracking_mode_from_openxr(5);
    OK(viewrig_multi_view_update, views, &body, &tracking, &status);
    OK(viewrig_multi_view_shots, views, {&shot, 1, 0}, {});
    CHECK(status == VIEWRIG_STATUS_TRACKING_LOST && shot.cut);
    NEAR(shot.pose.position.x, body.pose.position.x);
    NEAR(shot.pose.position.z, body.pose.position.z);
    NEAR(shot.pose.rotation.y, 0.6);

    CHECK(viewrig_tracking_mode_from_openxr(10) == VIEWRIG_TRACKING_LOST);
    CHECK(viewrig_multi_view_change_space(views, &eye.pose, nullptr) != VIEWRIG_OK);
    OK(viewrig_multi_view_change_space, views, nullptr);
    OK(viewrig_multi_view_destroy, views);
}

void test_views() {
    test_openxr();
    const viewrig_vec3 viewpoints[] = {{-0.03f, 0, 0}, {0.03f, 0, 0}};
    const viewrig_quat level = {0, 0, 0, 1};
    viewrig_eye eyes[2], tracked[2];
    for (int i = 0; i < 2; i++) {
        eyes[i] = viewrig_eye_from_angles({viewpoints[i], level}, -0.8f, 0.7f, 0.6f, -0.5f);
        tracked[i] = eyes[i];
        tracked[i].pose.position.y = 1.7f;
    }
    NEAR(eyes[0].tangents[2], std::tan(-0.5));
    viewrig_shot body, shots[2], previous[2];
    OK(viewrig_input_default, VIEWRIG_SHAKE, &body, sizeof body);
    body.pose.position = vec3(10.0f, 1.7f, 0.0f);

    viewrig_display display = viewrig_display_default();
    display.eyes = eyes;
    display.viewpoints = viewpoints;
    display.screen = {{{0.0f, 1.7f, -1.0f}, level}, {2.0f, 1.0f}};
    viewrig_player player = viewrig_player_default();
    viewrig_multi_view *views;
    for (display.mode = VIEWRIG_DISPLAY_RUNTIME; display.mode <= VIEWRIG_DISPLAY_SCREEN;
         display.mode++) {
        viewrig_tracking tracking = viewrig_tracking_default();
        tracking.mode = display.mode == VIEWRIG_DISPLAY_RUNTIME ? VIEWRIG_TRACKING_VIEWS
                                                                : VIEWRIG_TRACKING_HEAD;
        tracking.head.position.y = 1.7f;
        tracking.eyes = tracked;
        tracking.eye_count = 2;
        viewrig_status status;
        OK(viewrig_multi_view_create, &display, &player, true, &views);
        OK(viewrig_multi_view_update, views, &body, &tracking, &status);
        OK(viewrig_multi_view_shots, views, {shots, 2, 0}, {previous, 2, 0});
        CHECK(status == 0);
        NEAR(shots[0].pose.position.x, 9.97);
        NEAR(shots[1].pose.position.x, 10.03);
        NEAR(previous[1].pose.position.y, 1.7);
        REFUSED(VIEWRIG_ERROR_TOO_SMALL, "`shots`", viewrig_multi_view_shots, views, {shots, 1, 0},
                {});

        const viewrig_sphere spheres[] = {{{10, 1.7f, -5}, 1}, {{10, 1.7f, 5}, 1}};
        uint32_t now[2], ahead[2];
        viewrig_frustum frustum;
        OK(viewrig_multi_view_cull, views, {spheres, 2, 0}, {now, 2, 0}, &frustum, &status);
        OK(viewrig_multi_view_cull_ahead, views, &body, {0.1f, 0.1f}, {spheres, 2, 0},
           {ahead, 2, 0}, nullptr, nullptr);
        CHECK(now[0] && !now[1] && ahead[0] && !ahead[1]);
        NEAR(frustum.planes[4].normal.z, -1.0);

        viewrig_pose head;
        OK(viewrig_multi_view_shift_origin, views, vec3(10.0f, 0.0f, 0.0f));
        OK(viewrig_multi_view_inspect, views, nullptr, &head);
        NEAR(head.position.x, 0.0);
        OK(viewrig_multi_view_snap_turn, views, 1.0f);
        tracking.mode = VIEWRIG_TRACKING_LOST;
        OK(viewrig_multi_view_update, views, &body, &tracking, &status);
        OK(viewrig_multi_view_inspect, views, nullptr, &head);
        CHECK(status == VIEWRIG_STATUS_TRACKING_LOST);
        NEAR(head.rotation.y, std::sin(0.5));

        viewrig_player giant = player;
        giant.world_scale = 2.0f;
        tracking.mode = VIEWRIG_TRACKING_RESTING;
        OK(viewrig_multi_view_recenter, views);
        OK(viewrig_multi_view_set_player, views, &giant);
        OK(viewrig_multi_view_update, views, &body, &tracking, nullptr);
        OK(viewrig_multi_view_inspect, views, nullptr, &head);
        NEAR(head.rotation.y, 0.0);
        NEAR(head.position.y, 3.4);
        OK(viewrig_multi_view_destroy, views);
    }
    REFUSED(VIEWRIG_ERROR_VALUE, "`mode`", viewrig_multi_view_create, &display, &player, true,
            &views);
}
