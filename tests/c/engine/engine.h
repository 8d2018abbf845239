// An engine in Unreal's conventions: +X forward, +Y right, +Z up, centimetres and doubles.

#pragma once

#include <cmath>
#include <vector>

#include "../check.h"

struct Vector {
    double x, y, z;
};

struct Transform {
    double rotation[4];
    Vector location, scale;

    // Its own +X, in the world.
    Vector forward() const {
        const auto [x, y, z, w] = rotation;
        return {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)};
    }
};

inline constexpr viewrig_axes UNREAL = VIEWRIG_AXES_UNREAL;
inline constexpr uint32_t LOCATIONS = VIEWRIG_POINTS | VIEWRIG_DOUBLES;
inline constexpr uint32_t TURNS = VIEWRIG_ROTATIONS | VIEWRIG_DOUBLES;

inline viewrig_vec3 from_engine(Vector location) {
    viewrig_vec3 point;
    OK(viewrig_from_engine, &UNREAL, LOCATIONS, {&location, 1, 0}, {&point, 1, 0});
    return point;
}

inline Transform to_engine(viewrig_pose pose) {
    Transform transform{};
    OK(viewrig_to_engine, &UNREAL, LOCATIONS, {&pose.position, 1, 0}, {&transform.location, 1, 0});
    OK(viewrig_to_engine, &UNREAL, TURNS, {&pose.rotation, 1, 0}, {transform.rotation, 1, 0});
    return transform;
}

// Worked out in the engine's axes, without the library.
inline void check_looks_at(const Transform &camera, Vector target) {
    const Vector from = camera.location, forward = camera.forward();
    const double distance = std::hypot(target.x - from.x, target.y - from.y, target.z - from.z);
    NEAR(forward.x, (target.x - from.x) / distance);
    NEAR(forward.y, (target.y - from.y) / distance);
    NEAR(forward.z, (target.z - from.z) / distance);
}

void test_action();
void test_crowd();
void test_director();
void test_fight();
void test_scene(const char *path);
void test_views();
