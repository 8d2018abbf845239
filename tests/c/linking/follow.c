/* One follow camera, with nothing of the C library, so that it builds for any target. */

#include <viewrig.h>

/* Gives 0 if the camera comes to rest behind its target. */
int main(void) {
    static _Alignas(16) unsigned char memory[256];
    viewrig_follow follow = viewrig_follow_default();
    viewrig_camera *camera;
    viewrig_error error;
    follow.damping = 0.1f;
    if (viewrig_camera_init(memory, sizeof memory, &follow.header, &camera, &error)) return 1;

    viewrig_vec3 target = {0.0f, 1.5f, 0.0f};
    viewrig_shot shot;
    for (int frame = 0; frame < 300; frame++) {
        if (frame < 40) target.x += 0.25f;
        if (viewrig_camera_step(camera, NULL, 0.02f, &target, sizeof target, &shot, NULL, &error))
            return 2;
    }
    const viewrig_vec3 eye = shot.pose.position;
    return eye.x > 9.999f && eye.x < 10.001f && eye.y == 3.5f && eye.z == 6.0f ? 0 : 3;
}
