/* A chase camera, and a frame of reference. */

#include "core.h"

/* A quarter turn to the left. */
static const viewrig_quat LEFT = {0.0f, 0.70710678f, 0.0f, 0.70710678f};

static void a_chase_camera_is_behind_its_car_and_cuts_to_look_back(void) {
    const viewrig_chase chase = viewrig_chase_default();
    viewrig_camera *camera = new_camera(&chase.header);
    viewrig_chase_input input = {{{10.0f, 0.0f, 0.0f}, LEFT}, 0, {0.0f, 0.0f, 0.0f}};
    viewrig_shot shot;
    OK(viewrig_camera_step, camera, NULL, DT, &input, sizeof input, &shot, NULL);
    NEAR(shot.pose.position.x, 16.0);
    input.look_back = 1;
    OK(viewrig_camera_step, camera, NULL, DT, &input, sizeof input, &shot, NULL);
    NEAR(shot.pose.position.x, 4.0);
    CHECK(shot.cut);
    free(camera);
}

static void a_batch_has_one_camera_on_a_turntable_and_one_on_a_wall(void) {
    viewrig_orbit orbit = viewrig_orbit_default();
    orbit.header.kind = VIEWRIG_RIDING_ORBIT;
    orbit.pitch = 0.0f;
    viewrig_batch *batch = new_batch(VIEWRIG_RIDING_ORBIT, 2);
    viewrig_id id;
    OK(viewrig_batch_add, batch, &orbit.header, &id);
    OK(viewrig_batch_add, batch, &orbit.header, &id);

    viewrig_riding_orbit_input inputs[2];
    memset(inputs, 0, sizeof inputs);
    inputs[0].reference.on_platform = 1;
    inputs[0].reference.platform.rotation.w = 1.0f;
    inputs[1].reference.up = vec3(3.0f, 0.0f, 0.0f);
    viewrig_pose poses[2];
    viewrig_status status;
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = (viewrig_array){inputs, 2, 0};
    io.poses = (viewrig_array_mut){poses, 2, 0};
    OK(viewrig_batch_step, batch, NULL, DT, &io, &status);
    inputs[0].reference.platform.rotation = LEFT;
    OK(viewrig_batch_step, batch, NULL, DT, &io, &status);
    CHECK(status == 0);
    NEAR(poses[0].position.x, 5.0);
    NEAR(poses[0].position.y, 1.5);
    NEAR(poses[1].position.x, 1.5);
    NEAR(poses[1].position.z, 5.0);
    free(batch);
}

void test_vehicles(void) {
    a_chase_camera_is_behind_its_car_and_cuts_to_look_back();
    a_batch_has_one_camera_on_a_turntable_and_one_on_a_wall();
}
