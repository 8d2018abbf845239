/* The composer and the confiner, in rooms that C builds. */

#include "core.h"

static int close_to(float value, float expected) {
    return value > expected - 1e-3f && value < expected + 1e-3f;
}

/* One screen of 16 m by 8 m, and a wider room with a sloping roof to its right. */
static void add_rooms(viewrig_rooms *rooms) {
    const viewrig_rect halves[] = {{{-8.0f, -4.0f}, {0.0f, 4.0f}}, {{0.0f, -4.0f}, {8.0f, 4.0f}}};
    const viewrig_vec2 cave[] = {{8.0f, -4.0f}, {40.0f, -4.0f}, {40.0f, 12.0f}, {8.0f, 4.0f}};
    OK(viewrig_rooms_add_rectangles, rooms, (viewrig_array){halves, 2, 0});
    OK(viewrig_rooms_add_polygon, rooms, (viewrig_array){cave, 4, 0});
    CHECK(viewrig_rooms_add_polygon(rooms, (viewrig_array){cave, 2, 0}, NULL) != VIEWRIG_OK);
    CHECK(rooms->count == 2);
}

void test_flat_levels(void) {
    viewrig_composer config = viewrig_composer_default();
    viewrig_confiner confined = viewrig_confiner_default();
    config.lens = viewrig_lens_orthographic(8.0f, 2.0f);
    config.damping = vec3(0.0f, 0.0f, 0.0f);
    viewrig_camera *unconfined = new_camera(&config.header);
    config.pixel_size = 0.0625f;
    add_rooms(&config.rooms);
    add_rooms(&confined.rooms);
    viewrig_camera *composer = new_camera(&config.header), *confiner = new_camera(&confined.header);

    viewrig_composer_input input;
    OK(viewrig_input_default, VIEWRIG_COMPOSER, &input, sizeof input);
    int scrolling = 0;
    for (int frame = 0; frame < 150; frame++) {
        viewrig_shot own, other;
        viewrig_status status;
        viewrig_camera_info info = viewrig_camera_info_default();
        viewrig_vec2 remainder;
        input.target = vec3(2.5f + (float)frame * 0.07f, 1.0f, 0.0f);
        OK(viewrig_camera_step, composer, NULL, DT, &input, sizeof input, &own, &status);
        OK(viewrig_camera_inspect, composer, &info);
        OK(viewrig_camera_step, unconfined, NULL, DT, &input, sizeof input, &other, NULL);
        OK(viewrig_camera_step, confiner, NULL, DT, &other, sizeof other, &other, NULL);
        const float exact = own.pose.position.x + info.pixel_remainder.x * 0.0625f;
        CHECK(close_to(exact, other.pose.position.x) && info.zoom == 1.0f);
        CHECK(frame > 70 || close_to(exact, 0.0f));
        CHECK(frame < 140 || close_to(exact, 16.0f));
        OK(viewrig_snap_to_pixels, &other.pose, 0.0625f, &remainder, NULL);
        CHECK(close_to(other.pose.position.x + remainder.x * 0.0625f, exact));
        scrolling += (status & VIEWRIG_STATUS_SCROLLING) != 0;
    }
    CHECK(scrolling >= 39 && scrolling <= 43);
    free(unconfined);
    free(composer);
    free(confiner);
}
