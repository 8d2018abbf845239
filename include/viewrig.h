/* viewrig: game cameras with the same bits on every chip. For C99 and C++17.
 * MIT or Apache-2.0, at your option. docs/c.md says how to build and link the library.
 *
 *     viewrig_follow follow = viewrig_follow_default();
 *     follow.damping = 0.3f;
 *
 *     viewrig_memory needed;
 *     viewrig_camera *camera;
 *     viewrig_camera_memory(VIEWRIG_FOLLOW, &needed, NULL);
 *     void *memory = engine_allocate(needed.size, needed.align);
 *     viewrig_camera_init(memory, needed.size, &follow.header, &camera, NULL);
 *
 *     viewrig_shot shot;
 *     viewrig_camera_step(camera, NULL, dt, &target, sizeof target, &shot, NULL, NULL);
 *
 * Contents
 *      1  Results and errors       6  One camera               11  Debug drawing
 *      2  Values                   7  Batches                  12  The director (alloc)
 *      3  Structs that can grow    8  Solvers and parts        13  Multi-view (alloc)
 *      4  Rigs and effects         9  An engine's axes         14  Scene files (alloc)
 *      5  Rails and tracks        10  Lenses and projection    15  Version and self-test
 *
 * Conventions
 *     Axes       Right-handed: +X right, +Y up, -Z forward. Or your own: see section 9.
 *     Units      Metres, seconds, radians. Positive yaw turns left; positive pitch looks up.
 *     Screen     -1 to 1 on both axes, +Y up.
 *     Damping    A time constant in seconds; 0 means none.
 *     Range      Numbers are within 1e6 of zero, and times from 0 to 3600 s.
 *     Booleans   A uint32_t: any value but 0 is true. The library writes 0 or 1.
 *     Strings    UTF-8, ending with a NUL.
 *     Pointers   Never null, unless called optional. None is kept after the call, but for the
 *                memory of an `_init` call. `error` and `status` are always optional.
 *     Memory     Sections 1 to 11 and 15 never allocate. Their objects live in your memory, and
 *                need no clean-up. What a `create` call makes needs its `destroy`.
 *     Threads    The allocator is the only global state. Calls that take an object as const can run
 *                at once; any other needs it alone, but for viewrig_batch_step_range.
 *     Unwinding  None leaves the library. A callback must not throw or longjmp.
 */

#ifndef VIEWRIG_H
#define VIEWRIG_H

#include <stddef.h>
#include <stdint.h>

#ifndef VIEWRIG_API
#define VIEWRIG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ==== 1. Results and errors ================================================================== */

/* A call that does not give VIEWRIG_OK has changed nothing but `*error`. */
typedef uint32_t viewrig_result;

#define VIEWRIG_OK 0u
#define VIEWRIG_ERROR_NULL 1u         /* A pointer is null. */
#define VIEWRIG_ERROR_ALIGNMENT 2u    /* A pointer, stride or range is misaligned. */
#define VIEWRIG_ERROR_TOO_SMALL 3u    /* A buffer, array or stride is too small. */
#define VIEWRIG_ERROR_VALUE 4u        /* A bad constant, size or string. */
#define VIEWRIG_ERROR_HANDLE 5u       /* Not an object of this type, or one that was moved. */
#define VIEWRIG_ERROR_KIND 6u         /* The wrong kind of struct, input or camera. */
#define VIEWRIG_ERROR_CONFIG 7u       /* A config is not valid. The message names the field. */
#define VIEWRIG_ERROR_FULL 8u         /* There is no room. */
#define VIEWRIG_ERROR_NOT_FOUND 9u    /* Nothing has this id or name. */
#define VIEWRIG_ERROR_RANGE 10u       /* A move is not finite, or leaves the supported range. */
#define VIEWRIG_ERROR_SNAPSHOT 11u    /* The bytes are no snapshot of this object. */
#define VIEWRIG_ERROR_SELF_TEST 12u   /* This machine gives other bits than the rest. */
#define VIEWRIG_ERROR_SCENE 13u       /* The message has the line and the key. */
#define VIEWRIG_ERROR_MEMORY 14u      /* There is no allocator, or it gave nothing. */

/* Filled in only by a call that fails. */
typedef struct viewrig_error {
    viewrig_result code;
    char message[508]; /* Such as "`damping` must be from 0 to 3600 s". */
} viewrig_error;

/* A general message for a code. It is static, and never null. */
VIEWRIG_API const char *viewrig_result_text(viewrig_result result);

/* What happened in a step, as flags. Bad numbers in a frame are no error: the camera keeps its
 * state and its last output, and sets a flag. No NaN comes out. */
typedef uint32_t viewrig_status;

#define VIEWRIG_STATUS_INPUT_REJECTED (1u << 0)     /* An input or dt is out of range, or NaN. */
#define VIEWRIG_STATUS_VACANT (1u << 1)             /* This slot holds no camera. */
#define VIEWRIG_STATUS_CONFIG_MISSING (1u << 2)     /* Restored, and waiting for its config. */
#define VIEWRIG_STATUS_ASSET_MISSING (1u << 3)      /* The step lacks a rail or track. */
#define VIEWRIG_STATUS_NO_TARGET (1u << 4)          /* There is nothing to frame. */
#define VIEWRIG_STATUS_UNREACHABLE (1u << 5)        /* No roll-free rotation puts it there. */
#define VIEWRIG_STATUS_PAST_VERTICAL (1u << 6)      /* The pitch stopped at the vertical. */
#define VIEWRIG_STATUS_NOT_CONVERGED (1u << 7)      /* An iterative solver ran out of steps. */
#define VIEWRIG_STATUS_BEYOND_FAR (1u << 8)         /* A target reaches past the far plane. */
#define VIEWRIG_STATUS_DISTANCE_LIMITED (1u << 9)   /* A limit on distance or zoom is active. */
#define VIEWRIG_STATUS_OUT_OF_FRAME (1u << 10)      /* A limit left a target outside its zone. */
#define VIEWRIG_STATUS_CONFLICT (1u << 11)          /* One constraint gave way to another. */
#define VIEWRIG_STATUS_TARGETS_FULL (1u << 12)      /* A new target waits for a free slot. */
#define VIEWRIG_STATUS_SAFE_ZONE (1u << 13)         /* A target is at the safe zone's edge. */
#define VIEWRIG_STATUS_BOOM_LIMITED (1u << 14)      /* The boom is outside its limits. */
#define VIEWRIG_STATUS_DOLLY_LIMITED (1u << 15)     /* The distance from the dolly is limited. */
#define VIEWRIG_STATUS_YAW_LIMITED (1u << 16)       /* A limit on yaw is active. */
#define VIEWRIG_STATUS_PITCH_LIMITED (1u << 17)     /* A limit on pitch is active. */
#define VIEWRIG_STATUS_HERO_DISPLACED (1u << 18)    /* The hero is off its screen position. */
#define VIEWRIG_STATUS_ENEMY_DISPLACED (1u << 19)   /* The enemy is off its screen position. */
#define VIEWRIG_STATUS_PULLED_IN (1u << 20)         /* Collision holds the camera in. */
#define VIEWRIG_STATUS_BOUNDED (1u << 21)           /* Bounds moved the camera. */
#define VIEWRIG_STATUS_FRAGILE_BLEND (1u << 22)     /* The yaws in a blend are nearly opposed. */
#define VIEWRIG_STATUS_BLENDS_COLLAPSED (1u << 23)  /* A full blend tree merged two nodes. */
#define VIEWRIG_STATUS_NO_CAMERA (1u << 24)         /* No camera has been submitted yet. */
#define VIEWRIG_STATUS_TRACKING_LOST (1u << 25)     /* The last good sample is held. */
#define VIEWRIG_STATUS_NO_SINGLE_FRUSTUM (1u << 26) /* The views span too wide an angle. */
#define VIEWRIG_STATUS_SCROLLING (1u << 27)         /* The view is on its way to another room. */

/* Whether something went wrong. The other flags come in normal play, when a limit is reached. */
VIEWRIG_API uint32_t viewrig_status_has_fault(viewrig_status status);

/* The names of the flags joined by `|`, or "ok". */
VIEWRIG_API viewrig_result viewrig_status_text(viewrig_status status, char *buffer, size_t size,
                                               viewrig_error *error);

/* ==== 2. Values ============================================================================== */

typedef struct viewrig_vec2 { float x, y; } viewrig_vec2;
typedef struct viewrig_vec3 { float x, y, z; } viewrig_vec3;
typedef struct viewrig_quat { float x, y, z, w; } viewrig_quat;
typedef struct viewrig_interval { float min, max; } viewrig_interval;
typedef struct viewrig_rect { viewrig_vec2 min, max; } viewrig_rect;
typedef struct viewrig_sphere { viewrig_vec3 center; float radius; } viewrig_sphere;
typedef struct viewrig_optional_float { uint32_t enabled; float value; } viewrig_optional_float;

typedef struct viewrig_optional_interval {
    uint32_t enabled;
    viewrig_interval value;
} viewrig_optional_interval;

typedef struct viewrig_pose {
    viewrig_vec3 position;
    viewrig_quat rotation; /* With the identity, a camera looks along -Z. */
} viewrig_pose;

#define VIEWRIG_POSE_IDENTITY {{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f, 1.0f}}

/* The shape of the view, which need not be symmetric. Section 10 makes the usual ones. */
typedef struct viewrig_lens {
    float left, right, bottom, top; /* Tangents, or metres if orthographic. */
    float near_clip, far_clip;
    uint32_t orthographic;
} viewrig_lens;

/* One frame of a camera. */
typedef struct viewrig_shot {
    viewrig_pose pose;
    viewrig_lens lens;
    viewrig_vec3 target; /* The world point that it is about. Blends go round it. */
    viewrig_vec3 up;     /* The unit direction that counts as up. */
    uint32_t cut;        /* It does not continue from the last: reset motion blur and history. */
} viewrig_shot;

/* A frame of reference: which way is up, and what carries the hero. All zeros is the world. */
typedef struct viewrig_reference {
    viewrig_vec3 up;      /* Of any length. Zero takes the platform's up, or the world's. */
    float up_damping;     /* The time constant with which a camera tips to a new up. */
    uint32_t on_platform; /* Without it, the next two do not count. */
    viewrig_pose platform;
    uint32_t platform_id; /* Any number. When it changes, a camera steps across with no jump. */
} viewrig_reference;

/* `count` items, `stride` bytes apart, such as one field of each of your own structs:
 *
 *     viewrig_array targets = {&actors[0].position, actor_count, sizeof actors[0]};
 *
 * A stride of 0 means that they are packed. What lies between the items is never touched. An
 * optional array is left out as {NULL, 0, 0}. */
typedef struct viewrig_array { const void *data; size_t count, stride; } viewrig_array;
typedef struct viewrig_array_mut { void *data; size_t count, stride; } viewrig_array_mut;

/* What an object needs, in bytes. Ask at run time: it depends on the version and the SIMD width.
 * The size is a multiple of the alignment. */
typedef struct viewrig_memory { size_t size, align; } viewrig_memory;

/* ==== 3. Structs that can grow =============================================================== */

/* The first field of each struct that a later version may lengthen. Start such a struct from its
 * `_default` function, which sets this too. A program that was compiled with a shorter struct gets
 * the defaults for the rest. A struct that is longer than the library knows is refused. */
typedef struct viewrig_header { uint32_t size, kind; } viewrig_header;

/* Fills in the rest of a struct whose header is set. The `_default` functions call this, and
 * another language calls it in their place. */
VIEWRIG_API viewrig_result viewrig_set_defaults(viewrig_header *header, viewrig_error *error);

#ifdef VIEWRIG_GAME_AXES
static inline void viewrig_fill_defaults(viewrig_header *header); /* In viewrig_axes.h. */
#else
static inline void viewrig_fill_defaults(viewrig_header *header) {
    viewrig_set_defaults(header, NULL);
}
#endif

/* Defines `type type_default(void)`. It is inline so as to carry your program's own size. A
 * library that is older than this header leaves zeros, and then refuses the struct in each call. */
#define VIEWRIG_DEFAULT(type, kind_of_type)        \
    static inline type type##_default(void) {      \
        static type zeros;                         \
        type value = zeros;                        \
        value.header.size = sizeof value;          \
        value.header.kind = kind_of_type;          \
        viewrig_fill_defaults(&value.header);      \
        return value;                              \
    }

/* The kinds of rig and effect, with the input that each takes. A viewrig_vec3 is the target. */
/* Generated: kinds. */
#define VIEWRIG_FOLLOW 1u          /* viewrig_vec3 */
#define VIEWRIG_AIM 2u             /* viewrig_vec3 */
#define VIEWRIG_LEASH 3u           /* viewrig_leash_input */
#define VIEWRIG_FIT 4u             /* viewrig_fit_input */
#define VIEWRIG_ORBIT 5u           /* viewrig_orbit_input */
#define VIEWRIG_LOCK_ON 6u         /* viewrig_lock_on_input */
#define VIEWRIG_DYNAMIC 7u         /* viewrig_dynamic_input */
#define VIEWRIG_ANIMATED 8u        /* viewrig_vec3 */
#define VIEWRIG_COMBAT 9u          /* viewrig_combat_input */
#define VIEWRIG_CHASE 11u          /* viewrig_chase_input */
#define VIEWRIG_COMPOSER 12u       /* viewrig_composer_input */
#define VIEWRIG_EXTERNAL 10u       /* viewrig_shot */
#define VIEWRIG_RIDING_LEASH 35u   /* viewrig_riding_leash_input */
#define VIEWRIG_RIDING_ORBIT 37u   /* viewrig_riding_orbit_input */
#define VIEWRIG_RIDING_LOCK_ON 38u /* viewrig_riding_lock_on_input */
#define VIEWRIG_BOUNDS 64u         /* viewrig_shot */
#define VIEWRIG_SHAKE 65u          /* viewrig_shot */
#define VIEWRIG_COLLISION 66u      /* viewrig_collision_input */
#define VIEWRIG_CONFINER 67u       /* viewrig_shot */
/* End of the generated part. */

/* The kinds of the other structs. */
#define VIEWRIG_IMPULSE 128u
#define VIEWRIG_FIT_LIMITS 129u
#define VIEWRIG_CURVE 130u
#define VIEWRIG_KEYS 131u
#define VIEWRIG_ASSETS 132u
#define VIEWRIG_BATCH_IO 133u
#define VIEWRIG_CAMERA_INFO 134u
#define VIEWRIG_SINK 135u
#define VIEWRIG_CLIP_SPACE 136u
#define VIEWRIG_SETTINGS 137u
#define VIEWRIG_ZONE 138u
#define VIEWRIG_FRAME 139u
#define VIEWRIG_DIRECTED_INFO 140u
#define VIEWRIG_DISPLAY 141u
#define VIEWRIG_PLAYER 142u
#define VIEWRIG_TRACKING 143u
#define VIEWRIG_RULE 144u
#define VIEWRIG_ARCHIVE 145u
#define VIEWRIG_PHYSICS 160u
#define VIEWRIG_ALLOCATOR 192u
#define VIEWRIG_CLEAR_SHOT 208u
#define VIEWRIG_SPLIT_LIMITS 176u
#define VIEWRIG_SIGHT 224u
#define VIEWRIG_LOOK 225u

/* ==== 4. Rigs and effects ==================================================================== */

/* Writes an input at rest for a kind of rig or effect: zeros, and identity rotations. Start from
 * this, as every number of an input is checked, even one that is not in use. A later version
 * may lengthen an input. A program that was compiled with a shorter one gets the rest at rest. */
VIEWRIG_API viewrig_result viewrig_input_default(uint32_t kind, void *input, size_t size,
                                                 viewrig_error *error);

/* ---- The parts that configs and inputs are made of. */

#define VIEWRIG_EYE_FIXED 0u    /* At `position`. */
#define VIEWRIG_EYE_TRAILING 1u /* At `arm` from the target, with `damping`. */

typedef struct viewrig_aim_eye {
    uint32_t mode;
    viewrig_vec3 position, arm;
    float damping;
} viewrig_aim_eye;

#define VIEWRIG_DOLLY_FIXED 0u /* At `position`. */
#define VIEWRIG_DOLLY_RAIL 1u  /* On the rail with the index `rail`. */

typedef struct viewrig_dolly { uint32_t mode; viewrig_vec3 position; uint32_t rail; } viewrig_dolly;

#define VIEWRIG_DISTANCE_FRAME_ALL 0u  /* As close as holds every target in the zone. */
#define VIEWRIG_DISTANCE_BOOM_RATIO 1u /* A share of the boom: 1 is at the dolly. */
#define VIEWRIG_DISTANCE_FIXED 2u      /* So many metres from the boom target. */

typedef struct viewrig_distance { uint32_t mode; float value; } viewrig_distance;

typedef struct viewrig_creature {
    viewrig_sphere sphere;
    float weight;      /* How hard it draws the boom target; usually 1. */
    uint32_t priority; /* Up to 1,000,000. Where not all fit, the lowest leave first. */
    uint32_t id;       /* Tells it from the others between frames. */
} viewrig_creature;

/* The two spheres that damp one creature, in place of the camera's `creature_slack`. */
typedef struct viewrig_slack {
    viewrig_interval radii; /* It moves unseen within `min`, and drags its target rigidly at `max`. */
    uint32_t id;            /* The creature's. */
} viewrig_slack;

#define VIEWRIG_MAX_CREATURES 7u
#define VIEWRIG_MAX_SLACKS 7u
#define VIEWRIG_MAX_SPHERES 8u

#define VIEWRIG_NONE 0xffffffffu /* No track. */

/* The tracks of one camera move, by their indices, each of them optional. */
typedef struct viewrig_clip {
    uint32_t position;      /* Points. */
    uint32_t rotation;      /* Rotations. Without them, the camera faces the aim point. */
    uint32_t field_of_view; /* Numbers: vertical radians, or an orthographic height. */
    uint32_t aim;           /* Points: what the shot is about. */
} viewrig_clip;

#define VIEWRIG_DRIVE_ONCE 0u /* By the clock. The last key holds. */
#define VIEWRIG_DRIVE_LOOP 1u /* By the clock, round and round. */
#define VIEWRIG_DRIVE_RAIL 2u /* By the hero's nearest point on the rail with the index `rail`. */

typedef struct viewrig_drive { uint32_t mode, rail; } viewrig_drive;

#define VIEWRIG_VOLUME_BOX 0u    /* Between the opposite corners `min` and `max`. */
#define VIEWRIG_VOLUME_SPHERE 1u /* `center` and `radius`. */
#define VIEWRIG_VOLUME_CONVEX 2u /* Behind `faces`, with `center` well inside. */
#define VIEWRIG_VOLUME_LEVEL 3u  /* The whole view stays on a flat box, as in a 2D game. */

#define VIEWRIG_MAX_FACES 12u

/* A point on a plane, and the direction out of the volume. */
typedef struct viewrig_face { viewrig_vec3 point, normal; } viewrig_face;

typedef struct viewrig_volume {
    uint32_t mode;
    viewrig_vec3 min, max, center;
    float radius;
    uint32_t face_count;
    viewrig_face faces[VIEWRIG_MAX_FACES];
} viewrig_volume;

#define VIEWRIG_MAX_ROOMS 16u
#define VIEWRIG_MAX_WALLS 32u /* Among all rooms. One that is a plain rectangle needs none. */

typedef struct viewrig_wall { viewrig_vec2 from, to; uint32_t room, reflex; } viewrig_wall;

/* The rooms of a flat level. The corner (a, b) is at origin + a * axes[0] + b * axes[1], and the
 * axes are unit vectors at a right angle. A config starts with no room, on the plane of X and Y.
 * Only the two calls below write the other fields. */
typedef struct viewrig_rooms {
    viewrig_vec3 origin, axes[2];
    uint32_t count;
    viewrig_rect boxes[VIEWRIG_MAX_ROOMS];
    viewrig_wall walls[VIEWRIG_MAX_WALLS];
} viewrig_rooms;

/* Adds one room: the union of 1 to 16 of viewrig_rect, which may overlap or abut. */
VIEWRIG_API viewrig_result viewrig_rooms_add_rectangles(
    viewrig_rooms *rooms, viewrig_array rectangles, viewrig_error *error);
/* Adds one room: a polygon of viewrig_vec2, which may be concave but must not cross itself. */
VIEWRIG_API viewrig_result viewrig_rooms_add_polygon(
    viewrig_rooms *rooms, viewrig_array corners, viewrig_error *error);

/* An effect runs as a camera or a batch whose input holds a shot. Pass the shot of a rig or a
 * director through bounds, a confiner, shake and collision, in that order. */

/* Generated: rigs and effects. */
/* ---- VIEWRIG_FOLLOW. Trails its target at the end of an arm, and looks at it. */

typedef struct viewrig_follow {
    viewrig_header header;
    /* The way from the target to the camera at rest, in world axes. Steeper than 80°, it is
     * top-down: the camera tips toward the target, and keeps its heading. From -1e6 to 1e6 m. */
    viewrig_vec3 arm;
    /* The time constant of the camera's position. Higher is smoother, and trails farther. From 0
     * to 3600 s. */
    float damping;
    /* Follows the point that the target will reach in this time. 0 turns it off, and the same as
     * `damping` cancels the steady lag. From 0 to 3600 s. */
    float look_ahead;
    /* The time constant of that point. Raise it if the view sways when the target turns. From 0
     * to 3600 s. */
    float look_ahead_damping;
    /* The farthest that point gets from the target. From 0 to 1e6 m. */
    float look_ahead_limit;
    /* Whether to look ahead of climbs and falls too. */
    uint32_t look_ahead_vertical;
    /* What the camera sees. */
    viewrig_lens lens;
} viewrig_follow;
VIEWRIG_DEFAULT(viewrig_follow, VIEWRIG_FOLLOW)

/* ---- VIEWRIG_AIM. Turns, without roll, to keep its target at a screen position or in a dead
 * zone round it. */

typedef struct viewrig_aim {
    viewrig_header header;
    /* Where the camera stands: at a position, or trailing the target by an arm. */
    viewrig_aim_eye eye;
    /* Where the target goes on the screen. From -4 to 4 screen units. */
    viewrig_vec2 screen;
    /* How far the target may stray to each side before the camera turns. From 0 to 4 screen
     * units. */
    viewrig_vec2 dead_zone;
    /* The time constant of the turn. The target stays on screen all the same. From 0 to 3600 s. */
    float damping;
    /* What the camera sees. */
    viewrig_lens lens;
} viewrig_aim;
VIEWRIG_DEFAULT(viewrig_aim, VIEWRIG_AIM)

/* ---- VIEWRIG_LEASH. Keeps its distance from the target, and turns only as much as the target
 * drags it round. */

typedef struct viewrig_leash {
    viewrig_header header;
    /* From the camera to the target; with an orthographic lens, the depth. A shorter rod swings
     * round sooner. From 0.001 to 1e6 m. */
    float distance;
    /* The camera's pitch, until the player tilts it. Negative looks down. From -pi/2 to pi/2
     * rad. */
    float pitch;
    /* The yaw before the target first moves. Positive is to the left. From -1e6 to 1e6 rad. */
    float start_yaw;
    /* Where the target goes on the screen, exactly. From -4 to 4 screen units. */
    viewrig_vec2 screen;
    /* What the camera sees. */
    viewrig_lens lens;
    /* How long an inherited pitch and distance take to become the camera's own. From 0 to 3600
     * s. */
    float inherit_time;
    /* How far down and up the player can tilt it. They are widened to take in `pitch`. From
     * -pi/2 to pi/2 rad. */
    viewrig_interval pitch_limits;
} viewrig_leash;
VIEWRIG_DEFAULT(viewrig_leash, VIEWRIG_LEASH)

typedef struct viewrig_leash_input {
    /* The target's position. */
    viewrig_vec3 target;
    /* How far the player turns the camera in this frame, in radians to the left. */
    float turn;
    /* How far the player tilts the camera in this frame, in radians. Positive looks up. */
    float tilt;
} viewrig_leash_input;

/* ---- VIEWRIG_FIT. Keeps a group of spheres in view at a fixed rotation. */

/* Pans and pulls to the closest position that shows the group. */
#define VIEWRIG_FIT_CLOSEST 0u
/* Centres on the box round the group, and pulls back. */
#define VIEWRIG_FIT_PULL_BACK 1u
/* Centres on that box at the least distance, and widens the lens. */
#define VIEWRIG_FIT_ZOOM 2u

typedef struct viewrig_fit {
    viewrig_header header;
    /* The camera's yaw. Positive is to the left. From -1e6 to 1e6 rad. */
    float yaw;
    /* The camera's pitch. Negative looks down. From -pi/2 to pi/2 rad. */
    float pitch;
    /* How the camera makes room. VIEWRIG_FIT_... */
    uint32_t method;
    /* Where the spheres go on the screen. It holds the screen's centre, and its margin hides the
     * lag. From -4 to 4 screen units. */
    viewrig_rect safe_zone;
    /* The depth of the middle of the group. A lone target is seen from the least. From 0 to 1e6
     * m. */
    viewrig_interval distance;
    /* The scale of a lens that zooms or is orthographic. From -1e6 to 1e6. */
    viewrig_interval zoom;
    /* The time constant of the pan, the distance and the zoom. From 0 to 3600 s. */
    float damping;
    /* So many of the first spheres stay on screen and beyond the near plane, in spite of the
     * damping and the limits. */
    uint32_t guaranteed;
    /* What the camera sees at a zoom of 1. */
    viewrig_lens lens;
    /* Whether `damping` is a critically damped spring, which trails as far but starts and stops
     * gently. */
    uint32_t spring;
    /* The time constant of the spring that makes room when the number of spheres changes. With
     * no `damping` there is none. From 0 to 3600 s. */
    float join_damping;
    /* Whether a sphere that joins among the `guaranteed` is shown at once, with a cut if need
     * be. If not, its guarantee starts once the camera has made room. */
    uint32_t guarantee_newcomers;
} viewrig_fit;
VIEWRIG_DEFAULT(viewrig_fit, VIEWRIG_FIT)

typedef struct viewrig_fit_input {
    viewrig_sphere spheres[VIEWRIG_MAX_SPHERES];
    uint32_t count;
} viewrig_fit_input;

/* ---- VIEWRIG_ORBIT. Third-person and first-person control from a stick or a mouse. */

typedef struct viewrig_orbit {
    viewrig_header header;
    /* The way from the target to the point that the camera goes round, in world axes. From -1e6
     * to 1e6 m. */
    viewrig_vec3 pivot;
    /* How far the camera is to the right of the pivot and above it, in its own axes. From -1e6
     * to 1e6 m. */
    viewrig_vec2 shoulder;
    /* How far the camera is behind the pivot before any zoom. From 0 to 1e6 m. */
    float distance;
    /* How far the zoom can take the distance. An orthographic lens scales with it. From 0 to 1e6
     * m. */
    viewrig_interval distance_limits;
    /* The yaw at the start. Positive is to the left. From -1e6 to 1e6 rad. */
    float start_yaw;
    /* The pitch at the start and after recentring. Negative looks down. From -pi/2 to pi/2 rad. */
    float pitch;
    /* The range of the yaw. With none, the camera goes all the way round. From -2pi to 2pi rad. */
    viewrig_optional_interval yaw_limits;
    /* The range of the pitch. From -pi/2 to pi/2 rad. */
    viewrig_interval pitch_limits;
    /* The turn at a stick deflection of 1. Negative inverts an axis. From -1e6 to 1e6 rad/s. */
    viewrig_vec2 stick_speed;
    /* The turn for one unit of mouse motion. Negative inverts an axis. From -1e6 to 1e6 rad. */
    viewrig_vec2 mouse_sensitivity;
    /* The time constant of following the target. From 0 to 3600 s. */
    float damping;
    /* The time constant of the yaw and the pitch. From 0 to 3600 s. */
    float turn_damping;
    /* The time constant of the distance and the shoulder. From 0 to 3600 s. */
    float zoom_damping;
    /* Whether the camera swings behind a moving target when the player leaves it alone. */
    uint32_t recenter;
    /* How long after the last turn recentring may start. From 0 to 3600 s. */
    float recenter_delay;
    /* The time constant of recentring, which is a critically damped spring. From 0 to 3600 s. */
    float recenter_damping;
    /* The ground speed above which the target counts as moving. From 0 to 1e6 m/s. */
    float recenter_speed;
    /* The time constant with which a pose that was taken over becomes an orbit. From 0 to 3600
     * s. */
    float take_over_damping;
    /* What the camera sees. */
    viewrig_lens lens;
    /* Whether `damping`, `turn_damping` and `zoom_damping` are critically damped springs, which
     * trail as far but start and stop gently. */
    uint32_t spring;
    /* Whether recentring goes by the input's `facing`, and not by the way that the target moves.
     * With a `recenter_speed` of 0, it then turns for a target that stands still too. */
    uint32_t recenter_on_facing;
} viewrig_orbit;
VIEWRIG_DEFAULT(viewrig_orbit, VIEWRIG_ORBIT)

typedef struct viewrig_orbit_input {
    /* The target's position. */
    viewrig_vec3 target;
    /* The stick's deflection, a rate. +X looks right and +Y looks up. */
    viewrig_vec2 stick;
    /* The mouse's motion in this frame. +X looks right and +Y looks up. */
    viewrig_vec2 mouse;
    /* How much farther away the camera goes in this frame, in metres. */
    float zoom;
    /* The way that the hero faces, of any length, for `recenter_on_facing`. Zero is none. */
    viewrig_vec3 facing;
} viewrig_orbit_input;

/* ---- VIEWRIG_LOCK_ON. Holds a hero and an enemy at their own screen positions, without roll. */

typedef struct viewrig_lock_on {
    viewrig_header header;
    /* Where the hero goes on the screen. From -4 to 4 screen units. */
    viewrig_vec2 hero_screen;
    /* Where the enemy goes on the screen. From -4 to 4 screen units. */
    viewrig_vec2 enemy_screen;
    /* From the camera to the hero. The camera comes in from the most as the subjects close in.
     * From 0.001 to 1e6 m. */
    viewrig_interval distance;
    /* The range of the pitch. Negative looks down. From -pi/2 to pi/2 rad. */
    viewrig_interval pitch_limits;
    /* The fastest change of yaw and of pitch. From 1e-9 to 1e6 rad/s. */
    float turn_speed;
    /* The fastest change of distance. From 1e-9 to 1e6 m/s. */
    float zoom_speed;
    /* Under this separation of the subjects, the fastest turn falls steadily to none. From 0 to
     * 1e6 m. */
    float close_range;
    /* How long a change of enemy takes. From 0 to 3600 s. */
    float switch_time;
    /* The time constant of following each subject. Any lag displaces them. From 0 to 3600 s. */
    float damping;
    /* What the camera sees. It must be a perspective lens. */
    viewrig_lens lens;
    /* The most that the speed of the yaw or the pitch changes in a second. The distance keeps to
     * a like limit. From 1e-9 to 1e6 rad/s^2. */
    float turn_acceleration;
    /* Whether `damping` is a critically damped spring, which trails as far but starts and stops
     * gently. */
    uint32_t spring;
} viewrig_lock_on;
VIEWRIG_DEFAULT(viewrig_lock_on, VIEWRIG_LOCK_ON)

typedef struct viewrig_lock_on_input {
    /* The point on the hero to frame. */
    viewrig_vec3 hero;
    /* The point on the enemy to frame. */
    viewrig_vec3 enemy;
    /* Any number that names the enemy. When it changes, the camera tweens to the new one. */
    uint32_t enemy_id;
} viewrig_lock_on_input;

/* ---- VIEWRIG_DYNAMIC. Looks along a boom from a dolly, and frames a hero and creatures by
 * priority. */

/* Every target, by priority. The hero never leaves the screen. */
#define VIEWRIG_TARGETING_PRIORITY 0u
/* Only their weighted average, which stands in for the hero. Any of them can leave. */
#define VIEWRIG_TARGETING_AVERAGE 1u

/* Always in full. */
#define VIEWRIG_RAIL_WEIGHT_FULL 0u
/* It comes in as the dolly moves toward the rail's end, and goes as that moves back. */
#define VIEWRIG_RAIL_WEIGHT_FORWARD 1u
/* It comes in as the dolly moves toward the rail's start. */
#define VIEWRIG_RAIL_WEIGHT_BACKWARD 2u

typedef struct viewrig_dynamic {
    viewrig_header header;
    /* Where the boom starts: at a position, or on a rail. */
    viewrig_dolly dolly;
    /* The time constant of the dolly on its rail. From 0 to 3600 s. */
    float dolly_damping;
    /* The dolly's top speed. From 0 to 1e6 m/s. */
    float dolly_speed;
    /* The dolly moves to keep the boom target this far away. From 0 to 1e6 m. */
    viewrig_interval boom_length;
    /* The boom's top speed in yaw and in pitch. From 0.1 to 1e6 rad/s. */
    float turn_speed;
    /* The middle of the yaw limit. Positive is to the left. From -1e6 to 1e6 rad. */
    float yaw;
    /* How far the camera may turn to each side of `yaw`. Half a turn sets it free. From 0 to 1e6
     * rad. */
    float yaw_spread;
    /* The middle of the pitch limit. Negative looks down. From -pi/2 to pi/2 rad. */
    float pitch;
    /* How far the camera may tilt to each side of `pitch`. Half a turn sets it free. From 0 to
     * 1e6 rad. */
    float pitch_spread;
    /* Whether `yaw` and `pitch` are measured from the rail's direction at the dolly. */
    uint32_t rail_relative;
    /* Whether the dolly moves to keep the boom within the angle limits too. */
    uint32_t move_dolly;
    /* The camera's yaw whatever the boom does. Positive is to the left. From -1e6 to 1e6 rad. */
    viewrig_optional_float fixed_yaw;
    /* The camera's pitch whatever the boom does. From -pi/2 to pi/2 rad. */
    viewrig_optional_float fixed_pitch;
    /* The camera's place on the boom: the closest that frames all, a share, or metres. */
    viewrig_distance distance;
    /* The time constant of closing in to frame all. Backing off is never damped. From 0 to 3600
     * s. */
    float distance_damping;
    /* How far along the boom from the dolly the camera may be. Negative is behind it. From -1e6
     * to 1e6 m. */
    viewrig_interval from_dolly;
    /* How far from the boom target's plane the camera may be. This outranks `from_dolly`. From 0
     * to 1e6 m. */
    viewrig_interval from_target;
    /* The scale of an orthographic lens that frames all. From -1e6 to 1e6. */
    viewrig_interval zoom;
    /* The targets move freely inside this part of the screen. From -1 to 1 screen units. */
    viewrig_rect safe_zone;
    /* Whether the hero is in the middle of the zone unless a creature needs the room. */
    uint32_t center_on_hero;
    /* How far the hero's target is above the feet. From -1e6 to 1e6 m. */
    float hero_height;
    /* The room to leave round the hero's target. From 0 to 1e6 m. */
    float hero_radius;
    /* How hard the hero draws the boom target. From 0.001 to 1e6. */
    float hero_weight;
    /* A creature of at least this priority is kept on screen at any cost, as the hero is. */
    uint32_t hero_priority;
    /* Whether to hold the height while the hero is airborne and above where the jump began. */
    uint32_t jump_correction;
    /* How long the tween up to a higher landing takes. From 0 to 3600 s. */
    float landing_time;
    /* The distances from the hero between which a creature loses its influence. From 0 to 1e6 m. */
    viewrig_interval falloff;
    /* How long a creature takes to fade in or out. From 0 to 3600 s. */
    float fade_time;
    /* A creature moves unseen within `min`, and drags its target rigidly at `max`. From 0 to 1e6
     * m. */
    viewrig_interval creature_slack;
    /* The time constant of a creature's target just outside the least slack. It is a quarter of
     * this at the most. From 0 to 3600 s. */
    float creature_damping;
    /* Whether the dolly, the rail, the angles and "up" are in the space of the input's platform. */
    uint32_t on_platform;
    /* What the camera sees. */
    viewrig_lens lens;
    /* Whether it frames every target, or only their weighted average. VIEWRIG_TARGETING_... */
    uint32_t targeting;
    /* The direction that yaw turns about, and that is up in the picture. Tip it over for a shot
     * that passes the vertical. The hero stands and jumps as before. From -1e6 to 1e6. */
    viewrig_vec3 up;
    /* The way along its rail in which it shows, as an overlay. Its weight holds at rest.
     * VIEWRIG_RAIL_WEIGHT_... */
    uint32_t rail_weight;
    /* How far the dolly moves to take that weight from none to full. From 0.001 to 1e6 m. */
    float rail_weight_length;
} viewrig_dynamic;
VIEWRIG_DEFAULT(viewrig_dynamic, VIEWRIG_DYNAMIC)

typedef struct viewrig_dynamic_input {
    /* The point between the hero's feet. */
    viewrig_vec3 feet;
    /* Whether the hero is off the ground, for jump correction. */
    uint32_t airborne;
    /* Everything else to show now. What is new fades in, and what is gone fades out. */
    viewrig_creature creatures[VIEWRIG_MAX_CREATURES];
    uint32_t creature_count;
    /* Where the platform is. It counts only with the config's `on_platform`. */
    viewrig_pose platform;
    /* The damping spheres of the creatures that have their own, by their ids. */
    viewrig_slack slacks[VIEWRIG_MAX_SLACKS];
    uint32_t slack_count;
} viewrig_dynamic_input;

/* ---- VIEWRIG_ANIMATED. Plays keyframes, by the clock or as the hero moves along a rail. */

typedef struct viewrig_animated {
    viewrig_header header;
    /* The tracks. With none, the camera stands at the anchor. */
    viewrig_clip clip;
    /* What sets the time: the clock, once or in a loop, or the hero along a rail. */
    viewrig_drive drive;
    /* Seconds of the clip for each second of the clock. From 0 to 1000. */
    float speed;
    /* Where the clip's own space lies in the world. An origin shift moves this, not the keys. */
    viewrig_pose anchor;
    /* Without an aim point, blends go round the point so far ahead. From 0 to 1e6 m. */
    float focus;
    /* The world direction that counts as up. Tip it over for a shot that passes the vertical.
     * From -1e6 to 1e6. */
    viewrig_vec3 up;
    /* What the camera sees. A track can replace its field of view. */
    viewrig_lens lens;
} viewrig_animated;
VIEWRIG_DEFAULT(viewrig_animated, VIEWRIG_ANIMATED)

/* ---- VIEWRIG_COMBAT. A close shot of an action: a camera and a target, keyed relative to a
 * synch joint and played on the action's clock. An action starts when the camera settles. With
 * no angle it is the rigless form, which is always locked, and shows the input's width round the
 * hero's target. */

typedef struct viewrig_combat {
    viewrig_header header;
    /* The same action from up to four sides. `position` is the camera joint and `aim` is the
     * target joint, and each angle needs both. The one nearest in yaw is played. */
    viewrig_clip angles[4];
    /* Stands where the camera underneath does, faces the target, and zooms so that the area of
     * interest keeps its size. */
    uint32_t lock;
    /* Turns the action about its up, so that the rig's camera has the yaw of the one underneath. */
    uint32_t rotate;
    /* How long the first part of that turn takes to ease in, on the action's clock. From 0 to
     * 3600 s. */
    float rotate_time;
    /* The widest vertical field of view that the lock opens to. From 0.01 to 3.1 rad. */
    float max_field_of_view;
    /* What the rig's camera sees. A track can replace its field of view. */
    viewrig_lens lens;
    /* The direction that counts as up, in the synch joint's space. Zero takes that of the camera
     * underneath. From -1e6 to 1e6. */
    viewrig_vec3 up;
} viewrig_combat;
VIEWRIG_DEFAULT(viewrig_combat, VIEWRIG_COMBAT)

typedef struct viewrig_combat_input {
    /* The synch joint in the world, before the camera's own turn is applied to it. For the
     * rigless form, its position is the hero's target. */
    viewrig_pose synch;
    /* The action's clock, in seconds. */
    float time;
    /* For the rigless form, how wide the area of interest is, in metres. Never negative. */
    float width;
    /* The camera underneath. A director fills this in. */
    viewrig_pose under;
    /* The way up of the camera underneath, of any length. Zero is +Y, and a director fills it
     * in. */
    viewrig_vec3 up;
} viewrig_combat_input;

/* ---- VIEWRIG_CHASE. Rides an arm that turns with a car, a plane or a ship. */

#define VIEWRIG_BINDING_WHOLE 0u   /* All of it, for a plane or a spaceship. */
#define VIEWRIG_BINDING_NO_ROLL 1u /* The yaw and the pitch, so that the horizon stays level. */
#define VIEWRIG_BINDING_YAW 2u     /* The yaw alone, for a car or a boat that pitches. */
#define VIEWRIG_BINDING_WORLD 3u   /* None: the arm is in world axes. */

typedef struct viewrig_chase {
    viewrig_header header;
    /* The way from the target to the camera at rest, in the arm's space. From -1e6 to 1e6 m. */
    viewrig_vec3 arm;
    /* The way from the target to the point that the camera looks at, in the arm's space. From
     * -1e6 to 1e6 m. */
    viewrig_vec3 aim;
    /* How much of the target's rotation the arm's space takes. VIEWRIG_BINDING_... */
    uint32_t binding;
    /* The time constants of the camera's position: to the side, up, and along the arm's space.
     * From 0 to 3600 s. */
    viewrig_vec3 damping;
    /* The time constant of the rotation of the arm's space. From 0 to 3600 s. */
    float turn_damping;
    /* Whether all the damping is by critically damped springs, which trail as far but start and
     * stop gently. */
    uint32_t spring;
    /* The farthest that the camera lags on each axis, and that it looks ahead. The lag eases
     * into this limit from half of it. From 0 to 1e6 m. */
    float max_lag;
    /* How far the arm leans from the target's nose to its direction of travel. From 0 to 1. */
    float drift;
    /* Under this speed, that lean fades to none. From 0.001 to 1e6 m/s. */
    float drift_speed;
    /* The share of the target's bank that the camera takes, where the binding leaves it out.
     * Past a quarter turn it fades again, so a whole roll has no jump. From -1 to 1. */
    float bank;
    /* How much speed adds to the vertical field of view of a perspective lens. From 0 to pi rad. */
    float widen;
    /* The speeds at which that starts, and at which it is whole. From 0 to 1e6 m/s. */
    viewrig_interval widen_speeds;
    /* Follows the point that the target will reach in this time. 0 turns it off. From 0 to 3600
     * s. */
    float look_ahead;
    /* The time constant of the velocity that `drift`, `widen` and `look_ahead` go by. From 0 to
     * 3600 s. */
    float velocity_damping;
    /* How long an inherited heading takes to become the camera's own. From 0 to 3600 s. */
    float inherit_time;
    /* What the camera sees at rest. */
    viewrig_lens lens;
} viewrig_chase;
VIEWRIG_DEFAULT(viewrig_chase, VIEWRIG_CHASE)

typedef struct viewrig_chase_input {
    /* Where the target is, and how it is turned. It faces as a camera does. */
    viewrig_pose target;
    /* Whether the camera is in front, and looks back. Each change is a cut. */
    uint32_t look_back;
    /* The target's velocity over the ground, or zero. Only a camera that settles takes it, so as
     * to start with its lag and its field of view. */
    viewrig_vec3 velocity;
} viewrig_chase_input;

/* ---- VIEWRIG_COMPOSER. Slides, and never turns, to keep its target at a screen position or in
 * a dead zone round it. */

typedef struct viewrig_composer {
    viewrig_header header;
    /* The heading. Positive is to the left, and 0 looks along -Z. From -1e6 to 1e6 rad. */
    float yaw;
    /* The pitch. Negative looks down. From -pi/2 to pi/2 rad. */
    float pitch;
    /* How far ahead of the camera the target is at rest, before any zoom. From 1e-3 to 1e4 m. */
    float distance;
    /* Where the target goes on the screen. From -4 to 4 screen units. */
    viewrig_vec2 screen;
    /* How far the target may stray from `screen` before the camera slides: the same to both
     * sides, or a `min` and a `max` that are measured from `screen`. From -4 to 4 screen units. */
    viewrig_rect dead_zone;
    /* The time constants of the slide to the right, up the screen and forward. From 0 to 3600 s. */
    viewrig_vec3 damping;
    /* The part of the screen that damping, looking ahead and jumps never take the target out of.
     * It grows to hold the dead zone. From -4 to 4 screen units. */
    viewrig_rect hard_limits;
    /* Whether a camera that looks down keeps its height as it slides up the screen, as an
     * isometric one does. It needs a pitch of 10° or more. */
    uint32_t over_ground;
    /* Follows the point that the target will reach in this time. 0 turns it off. From 0 to 3600
     * s. */
    float look_ahead;
    /* The farthest that `look_ahead` leads. From 0 to 1e6 m. */
    float look_ahead_limit;
    /* Leads by this much more in the way that the target faces, even at rest. From 0 to 1e6 m. */
    float look_ahead_facing;
    /* The time constant of both leads. Raise it if the view sways when the target turns. From 0
     * to 3600 s. */
    float look_ahead_damping;
    /* Whether to look ahead of climbs and falls too. */
    uint32_t look_ahead_vertical;
    /* Whether the height holds while the target is airborne, unless it falls below where it took
     * off. */
    uint32_t platform_snap;
    /* The time constant of the spring that then takes the camera to the height of a landing.
     * From 0 to 3600 s. */
    float landing_damping;
    /* How far the player can zoom, as scales of the view. Larger shows more, and leads farther.
     * From 0.01 to 100. */
    viewrig_interval zoom;
    /* The time constant of the zoom. From 0 to 3600 s. */
    float zoom_damping;
    /* Whether the target is only a cursor, as in a strategy game. However far it goes past the
     * edge of a room, the camera turns back when it does. */
    uint32_t roam;
    /* The size of a pixel in the world. The camera stands on whole pixels; 0 turns that off.
     * From 0 to 1e6 m. */
    float pixel_size;
    /* The rooms that the whole view stays in. */
    viewrig_rooms rooms;
    /* How long a scroll to the next room takes, if that is one screen away. 0 is a cut. From 0
     * to 3600 s. */
    float scroll_time;
    /* Whether the camera zooms in where a room is smaller than the view. If not, the view is
     * centred there. */
    uint32_t zoom_to_fit;
    /* What the camera sees. */
    viewrig_lens lens;
} viewrig_composer;
VIEWRIG_DEFAULT(viewrig_composer, VIEWRIG_COMPOSER)

typedef struct viewrig_composer_input {
    /* The position to follow, such as the hero's chest. */
    viewrig_vec3 target;
    /* The way that the target faces, of any length. Zero stands for the way that it last moved. */
    viewrig_vec3 facing;
    /* Whether the target is off the ground, for `platform_snap`. */
    uint32_t airborne;
    /* How far the player slides the view in this frame, in screen units. +X goes right. */
    viewrig_vec2 pan;
    /* How far the player zooms out in this frame: the view grows by e to this power. */
    float zoom;
    /* Whether that zoom is about `pointer`, and not about the target. */
    uint32_t at_pointer;
    /* The screen position whose point of the world stays put through the zoom. */
    viewrig_vec2 pointer;
    /* Whether to undo every pan, and slide back to the target. */
    uint32_t recenter;
} viewrig_composer_input;

/* ---- VIEWRIG_EXTERNAL. Shows the shot that it is fed, such as a sequencer's. Only a director
 * runs it. */

typedef struct viewrig_external {
    viewrig_header header;
} viewrig_external;
VIEWRIG_DEFAULT(viewrig_external, VIEWRIG_EXTERNAL)

/* ---- VIEWRIG_RIDING_LEASH. For planets and moving ground. Its config is a viewrig_leash with
 * this kind in its header. */

typedef struct viewrig_riding_leash_input {
    /* Which way is up, and what carries the hero. */
    viewrig_reference reference;
    /* The target's position. */
    viewrig_vec3 target;
    /* How far the player turns the camera in this frame, in radians to the left. */
    float turn;
    /* How far the player tilts the camera in this frame, in radians. Positive looks up. */
    float tilt;
} viewrig_riding_leash_input;

/* ---- VIEWRIG_RIDING_ORBIT. For planets and moving ground. Its config is a viewrig_orbit with
 * this kind in its header. */

typedef struct viewrig_riding_orbit_input {
    /* Which way is up, and what carries the hero. */
    viewrig_reference reference;
    /* The target's position. */
    viewrig_vec3 target;
    /* The stick's deflection, a rate. +X looks right and +Y looks up. */
    viewrig_vec2 stick;
    /* The mouse's motion in this frame. +X looks right and +Y looks up. */
    viewrig_vec2 mouse;
    /* How much farther away the camera goes in this frame, in metres. */
    float zoom;
    /* The way that the hero faces, of any length, for `recenter_on_facing`. Zero is none. */
    viewrig_vec3 facing;
} viewrig_riding_orbit_input;

/* ---- VIEWRIG_RIDING_LOCK_ON. For planets and moving ground. Its config is a viewrig_lock_on
 * with this kind in its header. */

typedef struct viewrig_riding_lock_on_input {
    /* Which way is up, and what carries the hero. */
    viewrig_reference reference;
    /* The point on the hero to frame. */
    viewrig_vec3 hero;
    /* The point on the enemy to frame. */
    viewrig_vec3 enemy;
    /* Any number that names the enemy. When it changes, the camera tweens to the new one. */
    uint32_t enemy_id;
} viewrig_riding_lock_on_input;

/* ---- VIEWRIG_BOUNDS. Keeps a camera in a volume. */

typedef struct viewrig_bounds {
    viewrig_header header;
    /* Where the camera may be. */
    viewrig_volume volume;
    /* How far from the edge the camera starts to slow. It reaches the edge when its rig is as
     * far outside. From 0 to 1e6 m. */
    float soft_edge;
    /* Whether a perspective camera that was moved turns to keep its target's screen position. A
     * flat level never turns it. */
    uint32_t keep_aim;
    /* Whether the lens narrows when a flat level is smaller than the view. If not, the view is
     * centred on the level. */
    uint32_t zoom_to_fit;
} viewrig_bounds;
VIEWRIG_DEFAULT(viewrig_bounds, VIEWRIG_BOUNDS)

/* ---- VIEWRIG_SHAKE. Shakes a camera with seeded noise, and with impulses on top of it. */

typedef struct viewrig_shake {
    viewrig_header header;
    /* Multiplies all noise and impulses: the player's setting. At 0 the shot passes unchanged.
     * From 0 to 10. */
    float scale;
    /* Picks the noise. */
    uint32_t seed;
    /* The largest displacement by noise, along the camera's X, Y and Z. From -1000 to 1000 m. */
    viewrig_vec3 translation;
    /* The largest turn by noise about the camera's X, Y and Z: pitch, yaw and roll. From -1 to 1
     * rad. */
    viewrig_vec3 rotation;
    /* The slowest swings of the noise. Finer ones are about 2 and 5 times as fast. From 0 to 100
     * Hz. */
    float frequency;
} viewrig_shake;
VIEWRIG_DEFAULT(viewrig_shake, VIEWRIG_SHAKE)

/* ---- VIEWRIG_COLLISION. Pulls the camera in toward its anchor at once, holds, and eases out. */

typedef struct viewrig_collision {
    viewrig_header header;
    /* The least radius of the probe. It grows to cover the near plane. From 0 to 1e6 m. */
    float radius;
    /* The way from the anchor to where the sweep starts, in world axes. From -1e6 to 1e6 m. */
    viewrig_vec3 pivot;
    /* How long the camera stays in after its last contact. From 0 to 3600 s. */
    float hold;
    /* The time constant of easing out. From 0 to 3600 s. */
    float release_damping;
    /* How long something may block the view before the camera pulls in, as a passing pole does.
     * The eye still stays out of it. From 0 to 3600 s. */
    float occlusion_time;
    /* Nothing nearer to the anchor than this pulls the camera in, unless the eye would enter it.
     * From 0 to 1e6 m. */
    float min_distance;
    /* Whether the camera pulls in along its own axis, to a point beside the anchor, so that what
     * is under the crosshair stays there. */
    uint32_t shoulder;
    /* Whether sweeps to each side ease the camera in ahead of a wall. */
    uint32_t feelers;
    /* The time constant of easing in for a feeler. From 0 to 3600 s. */
    float feeler_damping;
    /* How far the camera may swing round the anchor, along a wall or a ceiling, to keep its
     * distance. 0 turns that off. From 0 to 1.5 rad. */
    float slide;
    /* Whether it eases on a critically damped spring, and holds a share of the boom in place of
     * a length. Only a contact then changes its speed at once. */
    uint32_t spring;
} viewrig_collision;
VIEWRIG_DEFAULT(viewrig_collision, VIEWRIG_COLLISION)

typedef struct viewrig_collision_input {
    /* The shot to correct. */
    viewrig_shot shot;
    /* How far the one sweep got, or the first of them all, in metres; 1e6 if it hit nothing. */
    float hit;
    /* How far each of the other sweeps got. */
    float more_hits[9];
    /* The way from the shot's target to a point that is outside geometry. */
    viewrig_vec3 anchor;
    /* Whether all of the frame's sweeps were asked. If not, the last two fields are ignored. */
    uint32_t anchored;
} viewrig_collision_input;

/* ---- VIEWRIG_CONFINER. Slides a camera so that its whole view stays in the room that its
 * target is in, and scrolls to the next. */

typedef struct viewrig_confiner {
    viewrig_header header;
    /* The rooms that the whole view stays in. */
    viewrig_rooms rooms;
    /* How long a scroll to the next room takes, if that is one screen away. 0 is a cut. From 0
     * to 3600 s. */
    float scroll_time;
    /* Whether the camera zooms in where a room is smaller than the view. If not, the view is
     * centred there. */
    uint32_t zoom_to_fit;
    /* The time constant of a spring that the eye trails on, so that it eases to a stop at a
     * wall. At 0 it stops dead. From 0 to 3600 s. */
    float damping;
} viewrig_confiner;
VIEWRIG_DEFAULT(viewrig_confiner, VIEWRIG_CONFINER)
/* End of the generated part. */

/* ---- For shake: a blast, a hit or a footfall. */

#define VIEWRIG_MAX_IMPULSES 8u /* Under way at once, on one camera. */

/* Generated: impulse. */
typedef struct viewrig_impulse {
    viewrig_header header;
    /* Where it happens, in the world. From -1e6 to 1e6 m. */
    viewrig_vec3 position;
    /* It has full strength up to `min` from the camera, and none from `max`. From 0 to 1e6 m. */
    viewrig_interval falloff;
    /* The largest displacement, in world axes. From -1000 to 1000 m. */
    viewrig_vec3 translation;
    /* The largest turn about the camera's X, Y and Z: pitch, yaw and roll. From -1 to 1 rad. */
    viewrig_vec3 rotation;
    /* How fast it swings. At 0 it is one push that follows the envelope. From 0 to 100 Hz. */
    float frequency;
    /* How long it takes to reach full strength. From 0 to 60 s. */
    float attack;
    /* How long it stays at full strength. From 0 to 60 s. */
    float sustain;
    /* How long it then takes to end. From 0 to 60 s. */
    float decay;
} viewrig_impulse;
VIEWRIG_DEFAULT(viewrig_impulse, VIEWRIG_IMPULSE)
/* End of the generated part. */

/* ---- For collision: get the sweep for a shot, cast it in your physics, and step with the answer
 * as `hit`. For no hit, give 1e6 or more: FLT_MAX and infinity do. The answer may be a frame late,
 * but then give no hit for a shot that is a cut. Answer 0 for a sphere that starts in contact.
 *
 * For an anchor, a shoulder, feelers and sliding, get all the sweeps. Give their answers in order as
 * `hit` and `more_hits`, and set `anchor` and `anchored`. */

#define VIEWRIG_MAX_SWEEPS 10u

/* How far can this sphere move before it hits? At a length of 0 there is nothing to ask. */
typedef struct viewrig_sweep {
    viewrig_vec3 origin, direction;
    float length, radius;
} viewrig_sweep;

/* ==== 5. Rails and tracks ==================================================================== */

/* Each keeps its own copy of your numbers, in memory that must not move. */
typedef struct viewrig_rail viewrig_rail;
typedef struct viewrig_track viewrig_track;

#define VIEWRIG_CURVE_THROUGH 0u /* Through each point, with continuous curvature. */
#define VIEWRIG_CURVE_NURBS 1u   /* The points are control points. */

typedef struct viewrig_curve {
    viewrig_header header;
    uint32_t mode;
    uint32_t closed;   /* A loop. Do not repeat the first point. */
    uint32_t degree;   /* Of NURBS, from 1 to 7. */
    uint32_t segments; /* To bake it into, up to 65,536; 0 for four to each point. */
    const viewrig_vec3 *points;
    size_t point_count; /* Up to 4,096. */
    const float *weights;
    size_t weight_count; /* For NURBS: none, or one for each point. */
    const float *knots;
    size_t knot_count; /* For NURBS: none, or points + degree + 1; if closed, points + 1. */
} viewrig_curve;
VIEWRIG_DEFAULT(viewrig_curve, VIEWRIG_CURVE)

typedef struct viewrig_rail_place {
    float place; /* In metres from the start. */
    viewrig_vec3 point, tangent;
} viewrig_rail_place;

VIEWRIG_API viewrig_result viewrig_rail_memory(
    const viewrig_curve *curve, viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_rail_init(
    void *memory, size_t size, const viewrig_curve *curve, viewrig_rail **rail,
    viewrig_error *error);
/* Its length, and the farthest that it strays from its curve. Both are optional. */
VIEWRIG_API viewrig_result viewrig_rail_measure(
    const viewrig_rail *rail, float *length, float *stray, viewrig_error *error);
/* The point at a place, which wraps on a closed rail and stops at the ends of an open one. */
VIEWRIG_API viewrig_result viewrig_rail_at(
    const viewrig_rail *rail, float place, viewrig_rail_place *found, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_rail_nearest(
    const viewrig_rail *rail, viewrig_vec3 point, viewrig_rail_place *found, viewrig_error *error);
/* Shift a rail whenever you shift the cameras that use it. Tracks need no shift. */
VIEWRIG_API viewrig_result viewrig_rail_shift_origin(
    viewrig_rail *rail, viewrig_vec3 new_origin, viewrig_error *error);

#define VIEWRIG_KEYS_NUMBERS 0u   /* One float for each value. */
#define VIEWRIG_KEYS_POINTS 1u    /* Three. */
#define VIEWRIG_KEYS_ROTATIONS 2u /* Four: a camera's unit quaternion. */
#define VIEWRIG_KEYS_LENGTHS 3u   /* Numbers that follow a game's unit: orthographic heights. */

#define VIEWRIG_INTERPOLATION_STEP 0u
#define VIEWRIG_INTERPOLATION_LINEAR 1u
#define VIEWRIG_INTERPOLATION_CUBIC 2u /* Three values to a key: slope in, value, slope out. */

/* One channel, laid out as a glTF sampler is. */
typedef struct viewrig_keys {
    viewrig_header header;
    uint32_t holds; /* VIEWRIG_KEYS_... */
    uint32_t interpolation;
    const float *times; /* From 0, and rising. */
    size_t time_count;
    const float *values;
    size_t value_count; /* In floats. */
} viewrig_keys;
VIEWRIG_DEFAULT(viewrig_keys, VIEWRIG_KEYS)

VIEWRIG_API viewrig_result viewrig_track_memory(
    const viewrig_keys *keys, viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_track_init(
    void *memory, size_t size, const viewrig_keys *keys, viewrig_track **track,
    viewrig_error *error);

/* What a step borrows. Configs name rails and tracks by their indices here. An entry may be null
 * while it streams in: cameras that need it hold still, with VIEWRIG_STATUS_ASSET_MISSING.
 * `assets` is optional in every call. */
typedef struct viewrig_assets {
    viewrig_header header;
    const viewrig_rail *const *rails;
    size_t rail_count;
    const viewrig_track *const *tracks;
    size_t track_count;
} viewrig_assets;
VIEWRIG_DEFAULT(viewrig_assets, VIEWRIG_ASSETS)

/* ==== 6. One camera ========================================================================== */

/* A config and a state, of any rig or effect. The handle is the address of its memory. That holds
 * no pointer, so a copy of the bytes is a camera too. */
typedef struct viewrig_camera viewrig_camera;

VIEWRIG_API viewrig_result viewrig_camera_memory(
    uint32_t kind, viewrig_memory *needed, viewrig_error *error);
/* A camera of the config's kind. It settles on its first input, with a cut. */
VIEWRIG_API viewrig_result viewrig_camera_init(
    void *memory, size_t size, const viewrig_header *config, viewrig_camera **camera,
    viewrig_error *error);
/* Replaces the config with another of the same kind, and keeps the state. */
VIEWRIG_API viewrig_result viewrig_camera_set_config(
    viewrig_camera *camera, const viewrig_header *config, viewrig_error *error);
/* Advances by `dt`. `input` is the struct that the kind takes, of `size` bytes; `shot` may be the
 * same memory. */
VIEWRIG_API viewrig_result viewrig_camera_step(
    viewrig_camera *camera, const viewrig_assets *assets, float dt, const void *input, size_t size,
    viewrig_shot *shot, viewrig_status *status, viewrig_error *error);

/* The dolly of a dynamic camera on its rail. A fixed one is at rest at 0. */
typedef struct viewrig_dolly_motion {
    float place;  /* How far it is from the start of the rail. */
    float speed;  /* Negative is toward the start. */
    float weight; /* What the config's `rail_weight` makes of the way that it has moved. */
} viewrig_dolly_motion;

typedef struct viewrig_camera_info {
    viewrig_header header;
    uint32_t kind;
    viewrig_shot shot;     /* The last output again, without its cut. */
    viewrig_shot unshaken; /* Shake: its last input, for VR, sound and aiming. Else `shot`. */
    float time;            /* Animated: how far into its clip it is. */
    uint32_t combat_angle; /* Combat: which angle is played, */
    float combat_yaw;      /* and how far to turn the creatures left about `shot.up`. */
    viewrig_vec2 pixel_remainder; /* Composer: as viewrig_snap_to_pixels gives it, */
    float zoom;                   /* and the scale that the player has zoomed to. */
    viewrig_dolly_motion dolly;   /* Dynamic. */
} viewrig_camera_info;
VIEWRIG_DEFAULT(viewrig_camera_info, VIEWRIG_CAMERA_INFO)

/* Fills in `info`, which came from its `_default` function. */
VIEWRIG_API viewrig_result viewrig_camera_inspect(
    const viewrig_camera *camera, viewrig_camera_info *info, viewrig_error *error);

typedef struct viewrig_progress {
    float time, duration;
    uint32_t ended; /* It is at its last key. A loop never ends. */
} viewrig_progress;

/* Animated: how far its clip has played. */
VIEWRIG_API viewrig_result viewrig_camera_progress(
    const viewrig_camera *camera, const viewrig_assets *assets, viewrig_progress *progress,
    viewrig_error *error);

/* Makes the next step snap to where the camera would come to rest, with a cut. */
VIEWRIG_API viewrig_result viewrig_camera_settle(viewrig_camera *camera, viewrig_error *error);
/* Settles too, but from the heading, pitch and distance on screen: an orbit, a leash or a lock-on. */
VIEWRIG_API viewrig_result viewrig_camera_inherit(
    viewrig_camera *camera, const viewrig_shot *on_screen, viewrig_error *error);
/* Moves along with a target that was warped by `delta`. The next step is a cut. */
VIEWRIG_API viewrig_result viewrig_camera_teleport(
    viewrig_camera *camera, viewrig_vec3 delta, viewrig_error *error);
/* Follows the world's origin: `new_origin` is subtracted from every position, with no cut. */
VIEWRIG_API viewrig_result viewrig_camera_shift_origin(
    viewrig_camera *camera, viewrig_vec3 new_origin, viewrig_error *error);

/* Where an orbit has been turned and zoomed to. With damping, the shot trails it. */
typedef struct viewrig_orbit_view {
    float yaw, pitch, distance;
} viewrig_orbit_view;

/* Orbit: reads its view. */
VIEWRIG_API viewrig_result viewrig_camera_view(
    const viewrig_camera *camera, viewrig_orbit_view *view, viewrig_error *error);
/* Orbit: turns and zooms as the player would, within the limits. Settle too, to cut there. */
VIEWRIG_API viewrig_result viewrig_camera_set_view(
    viewrig_camera *camera, viewrig_orbit_view view, viewrig_error *error);
/* Orbit: goes on from another camera's pose with no jump. `target` is where the target is now. */
VIEWRIG_API viewrig_result viewrig_camera_take_over(
    viewrig_camera *camera, const viewrig_pose *pose, viewrig_vec3 target, viewrig_error *error);
/* Shake: starts an impulse with the next step. */
VIEWRIG_API viewrig_result viewrig_camera_add_impulse(
    viewrig_camera *camera, const viewrig_impulse *impulse, viewrig_error *error);
/* The same, but a full camera drops its weakest impulse, which may be the new one. */
VIEWRIG_API viewrig_result viewrig_camera_add_or_replace_impulse(
    viewrig_camera *camera, const viewrig_impulse *impulse, viewrig_error *error);
/* Collision: what to ask the physics about a shot. */
VIEWRIG_API viewrig_result viewrig_camera_sweep(
    const viewrig_camera *camera, const viewrig_shot *shot, viewrig_sweep *sweep,
    viewrig_error *error);
/* Collision: all VIEWRIG_MAX_SWEEPS for a step of dt, from a world point outside geometry. */
VIEWRIG_API viewrig_result viewrig_camera_sweeps(
    const viewrig_camera *camera, float dt, const viewrig_shot *shot, viewrig_vec3 anchor,
    viewrig_array_mut sweeps, viewrig_error *error);

/* Rollback. A snapshot has the same bytes on every target and at every width, and needs no
 * alignment. It holds no config: after a restore, set again any that has changed since the save,
 * or whose world positions a shift of the origin has moved. `written` and `used` are optional. */

/* The most bytes that a save can take. */
VIEWRIG_API viewrig_result viewrig_camera_snapshot_size(
    const viewrig_camera *camera, size_t *size, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_camera_save(
    const viewrig_camera *camera, void *buffer, size_t size, size_t *written, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_camera_restore(
    viewrig_camera *camera, const void *bytes, size_t size, size_t *used, viewrig_error *error);
/* A hash of all that a snapshot holds, for peers to compare. It is not cryptographic. */
VIEWRIG_API viewrig_result viewrig_camera_state_hash(
    const viewrig_camera *camera, uint64_t *hash, viewrig_error *error);

/* ==== 7. Batches ============================================================================= */

/* Many cameras of one kind, each with its own config, stepped one to a SIMD lane. They give the
 * same bits as single cameras. Its memory must not move. */
typedef struct viewrig_batch viewrig_batch;

/* Section 8 has the calls of these two. */
typedef struct viewrig_effects viewrig_effects;
typedef struct viewrig_floating_origin viewrig_floating_origin;

/* Names a camera until it is removed. Its slot is its index in the arrays of a step. */
typedef uint64_t viewrig_id;

static inline size_t viewrig_slot(viewrig_id id) { return id & 0xffffffffu; }
VIEWRIG_API size_t viewrig_id_slot(viewrig_id id); /* The same, for other languages. */

#define VIEWRIG_RANGE_STEP 16u /* Capacities are rounded up to this, and ranges start on it. */
#define VIEWRIG_MAX_CAPACITY (1u << 30)

VIEWRIG_API viewrig_result viewrig_batch_memory(
    uint32_t kind, size_t capacity, viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_init(
    void *memory, size_t size, uint32_t kind, size_t capacity, viewrig_batch **batch,
    viewrig_error *error);

/* The same, for cameras that each have effects. A step takes each block of lanes through its rig
 * and its effects at once, with the bits that a batch of each would give. The calls here cover both,
 * but that `inspect` and `draw` show the rig. `effects` is a sum of these, for the room that you need. */
#define VIEWRIG_WITH_BOUNDS 1u
#define VIEWRIG_WITH_CONFINER 2u
#define VIEWRIG_WITH_SHAKE 4u
#define VIEWRIG_WITH_COLLISION 8u

VIEWRIG_API viewrig_result viewrig_batch_memory_with(
    uint32_t kind, size_t capacity, uint32_t effects, viewrig_memory *needed,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_init_with(
    void *memory, size_t size, uint32_t kind, size_t capacity, uint32_t effects,
    viewrig_batch **batch, viewrig_error *error);
/* Gives a camera the configs of a chain's stages. It starts with none. A stage that it had keeps its
 * state, and a new one joins with no cut. */
VIEWRIG_API viewrig_result viewrig_batch_set_effects(
    viewrig_batch *batch, viewrig_id id, const viewrig_effects *effects, viewrig_error *error);
/* Makes a chain a copy of a camera's effects, to inspect or draw. */
VIEWRIG_API viewrig_result viewrig_batch_effects(
    const viewrig_batch *batch, viewrig_id id, viewrig_effects *effects, viewrig_error *error);

/* Adds a camera in the lowest free slot. `id` is optional. */
VIEWRIG_API viewrig_result viewrig_batch_add(
    viewrig_batch *batch, const viewrig_header *config, viewrig_id *id, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_remove(
    viewrig_batch *batch, viewrig_id id, viewrig_error *error);
/* The number of cameras, and that of slots: one past the highest ever used. Both are optional. */
VIEWRIG_API viewrig_result viewrig_batch_count(
    const viewrig_batch *batch, size_t *cameras, size_t *slots, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_id_at(
    const viewrig_batch *batch, size_t slot, viewrig_id *id, viewrig_error *error);

/* `columns` arrays of `count` floats: one for each 4-byte field of a struct, in order. A uint32_t
 * is given as its bits. This is the fastest form, as it needs no packing. */
typedef struct viewrig_columns { const float *const *data; size_t columns, count; } viewrig_columns;

typedef struct viewrig_columns_mut {
    float *const *data;
    size_t columns, count;
} viewrig_columns_mut;

/* The arrays of a step, each with an item for every slot. Set one form of input, and any of the
 * outputs. A vacant slot's input is ignored, and its output is a default. */
typedef struct viewrig_batch_io {
    viewrig_header header;
    viewrig_array inputs; /* Of the struct that the kind takes. */
    viewrig_columns input_columns;
    viewrig_array_mut poses;          /* Of viewrig_pose. */
    viewrig_columns_mut pose_columns; /* Seven. */
    viewrig_array_mut shots;          /* Of viewrig_shot. They may be an effect's inputs too. */
    viewrig_array_mut statuses;       /* Of viewrig_status. */
    /* With this, for a rig that takes a position, `inputs` are of viewrig_origin: doubles. */
    const viewrig_floating_origin *origin;
    /* For a batch with collision, `cast` says at once how far a sweep of a slot gets, or infinity for
     * no hit. Each camera asks one sweep, or with `anchors`, of viewrig_vec3, all of them. */
    void *user;
    float (*cast)(void *user, size_t slot, const viewrig_sweep *sweep);
    viewrig_array anchors;
    /* Or a frame late: a step takes a float for how far each of the last step's sweeps got, with
     * infinity for no hit, and gives each viewrig_sweep for the next. */
    viewrig_array hits;
    viewrig_array_mut sweeps;
} viewrig_batch_io;
VIEWRIG_DEFAULT(viewrig_batch_io, VIEWRIG_BATCH_IO)

/* Advances every camera. `status` gets the flags that any set, other than VIEWRIG_STATUS_VACANT. */
VIEWRIG_API viewrig_result viewrig_batch_step(
    viewrig_batch *batch, const viewrig_assets *assets, float dt, const viewrig_batch_io *io,
    viewrig_status *status, viewrig_error *error);
/* Advances `count` slots from `first`, as far as there are slots. Threads can step ranges that do
 * not overlap at once, with the same `io`, while no other call uses the batch. `first` is a
 * multiple of VIEWRIG_RANGE_STEP; so is `count`, unless the range reaches the last slot. */
VIEWRIG_API viewrig_result viewrig_batch_step_range(
    viewrig_batch *batch, size_t first, size_t count, const viewrig_assets *assets, float dt,
    const viewrig_batch_io *io, viewrig_status *status, viewrig_error *error);

/* As for one camera. */
VIEWRIG_API viewrig_result viewrig_batch_set_config(
    viewrig_batch *batch, viewrig_id id, const viewrig_header *config, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_inspect(
    const viewrig_batch *batch, viewrig_id id, viewrig_camera_info *info, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_progress(
    const viewrig_batch *batch, viewrig_id id, const viewrig_assets *assets,
    viewrig_progress *progress, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_settle(
    viewrig_batch *batch, viewrig_id id, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_inherit(
    viewrig_batch *batch, viewrig_id id, const viewrig_shot *on_screen, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_teleport(
    viewrig_batch *batch, viewrig_id id, viewrig_vec3 delta, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_shift_origin(
    viewrig_batch *batch, viewrig_vec3 new_origin, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_view(
    const viewrig_batch *batch, viewrig_id id, viewrig_orbit_view *view, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_set_view(
    viewrig_batch *batch, viewrig_id id, viewrig_orbit_view view, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_take_over(
    viewrig_batch *batch, viewrig_id id, const viewrig_pose *pose, viewrig_vec3 target,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_add_impulse(
    viewrig_batch *batch, viewrig_id id, const viewrig_impulse *impulse, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_add_or_replace_impulse(
    viewrig_batch *batch, viewrig_id id, const viewrig_impulse *impulse, viewrig_error *error);
/* A viewrig_sweep for the viewrig_shot of each slot. */
VIEWRIG_API viewrig_result viewrig_batch_sweeps(
    const viewrig_batch *batch, viewrig_array shots, viewrig_array_mut sweeps,
    viewrig_error *error);
/* VIEWRIG_MAX_SWEEPS of them for the viewrig_shot and the viewrig_vec3 anchor of each slot. */
VIEWRIG_API viewrig_result viewrig_batch_all_sweeps(
    const viewrig_batch *batch, float dt, viewrig_array shots, viewrig_array anchors,
    viewrig_array_mut sweeps, viewrig_error *error);

/* A restore takes out the cameras added since, and brings back those removed, with their ids. One
 * whose slot was reused reports VIEWRIG_STATUS_CONFIG_MISSING until you set its config. */
VIEWRIG_API viewrig_result viewrig_batch_snapshot_size(
    const viewrig_batch *batch, size_t *size, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_save(
    const viewrig_batch *batch, void *buffer, size_t size, size_t *written, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_restore(
    viewrig_batch *batch, const void *bytes, size_t size, size_t *used, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_state_hash(
    const viewrig_batch *batch, uint64_t *hash, viewrig_error *error);
/* A checkpoint within one process, at the speed of a copy: keep a frame in a second batch of the
 * same kind, capacity and effects, and copy it back to rewind. Configs and ids go along. */
VIEWRIG_API viewrig_result viewrig_batch_copy(
    viewrig_batch *to, const viewrig_batch *from, viewrig_error *error);

/* ==== 8. Solvers and parts =================================================================== */

/* Each improves on `*value` or `*pose` in place. Given a bad number, it leaves that as it is, and
 * sets VIEWRIG_STATUS_INPUT_REJECTED. */

/* Moves toward a still goal, along the same path at any frame rate. */
VIEWRIG_API viewrig_result viewrig_damp(
    viewrig_vec3 *value, viewrig_vec3 goal, float time_constant, float dt, viewrig_status *status,
    viewrig_error *error);
/* The same, for a goal that moved steadily during the step. */
VIEWRIG_API viewrig_result viewrig_damp_moving(
    viewrig_vec3 *value, viewrig_vec3 previous_goal, viewrig_vec3 goal, float time_constant,
    float dt, viewrig_status *status, viewrig_error *error);
/* The same on a critically damped spring, which trails as far but whose velocity never jumps. */
VIEWRIG_API viewrig_result viewrig_spring(
    viewrig_vec3 *value, viewrig_vec3 *velocity, viewrig_vec3 previous_goal, viewrig_vec3 goal,
    float time_constant, float dt, viewrig_status *status, viewrig_error *error);

/* What jump correction keeps between frames. All zeros is a hero who stands. */
typedef struct viewrig_jump { uint32_t words[4]; } viewrig_jump;

/* Leaves the jumps out of a hero's height, for a frame in which the feet `climbed` so far from the
 * ground. Lower the target by `lift`. The height holds in the air, follows a fall below the start or
 * a rise of over `max_jump`, and eases up to a higher landing. The lengths share any one unit. */
VIEWRIG_API viewrig_result viewrig_correct_jump(
    viewrig_jump *jump, float climbed, uint32_t airborne, float max_jump, float landing_time,
    float dt, float *lift, viewrig_status *status, viewrig_error *error);

/* These turn, without roll, to show `point` in the centre, at `screen`, or in `zone`. */
VIEWRIG_API viewrig_result viewrig_look_at(
    viewrig_pose *pose, viewrig_vec3 point, viewrig_status *status, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_rotate_to(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 point, viewrig_vec2 screen,
    viewrig_status *status, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_rotate_into(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 point, viewrig_rect zone,
    viewrig_status *status, viewrig_error *error);

/* The steps tried, and how far from its place the point ended, in screen units. */
typedef struct viewrig_convergence { uint32_t steps; float residual; } viewrig_convergence;

/* viewrig_rotate_to by iteration: far slower, for comparison. `convergence` is optional. */
VIEWRIG_API viewrig_result viewrig_rotate_newton(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 point, viewrig_vec2 screen,
    float tolerance, viewrig_convergence *convergence, viewrig_status *status,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_rotate_levenberg_marquardt(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 point, viewrig_vec2 screen,
    float tolerance, viewrig_convergence *convergence, viewrig_status *status,
    viewrig_error *error);

/* These move, without turning, to show `point` at `screen` and `depth`, or in `zone`. */
VIEWRIG_API viewrig_result viewrig_translate_to(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 point, viewrig_vec2 screen,
    float depth, viewrig_status *status, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_translate_into(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 point, viewrig_rect zone,
    viewrig_status *status, viewrig_error *error);

/* Moves straight to `distance` from the target on the ground and `height` above it, and looks. */
VIEWRIG_API viewrig_result viewrig_leash_position(
    viewrig_pose *pose, viewrig_vec3 target, float distance, float height, viewrig_status *status,
    viewrig_error *error);
/* Turns as far as it saw the target move, and by `turn`, and stands `distance` from it. */
VIEWRIG_API viewrig_result viewrig_leash_angle(
    viewrig_pose *pose, const viewrig_lens *lens, viewrig_vec3 target, viewrig_vec2 screen,
    float distance, float pitch, float turn, viewrig_status *status, viewrig_error *error);

/* Stands the camera on whole pixels of this size. The remainder, which is optional, is how far right
 * and up of that it was, in pixels: draw the picture as far the other way to scroll smoothly. */
VIEWRIG_API viewrig_result viewrig_snap_to_pixels(
    viewrig_pose *pose, float pixel_size, viewrig_vec2 *remainder, viewrig_status *status,
    viewrig_error *error);

/* As the fields of viewrig_fit. */
typedef struct viewrig_fit_limits {
    viewrig_header header;
    viewrig_rect safe_zone;
    viewrig_interval distance, zoom;
} viewrig_fit_limits;
VIEWRIG_DEFAULT(viewrig_fit_limits, VIEWRIG_FIT_LIMITS)

#define VIEWRIG_MAX_SOLVER_SPHERES 64u

/* These fit an array of viewrig_sphere at the pose's rotation: by pulling back with `pivot` in the
 * centre, by panning and pulling to the closest position, or by zooming. */
VIEWRIG_API viewrig_result viewrig_fit_about(
    const viewrig_pose *pose, const viewrig_lens *lens, viewrig_array spheres,
    const viewrig_fit_limits *limits, viewrig_vec3 pivot, viewrig_shot *shot,
    viewrig_status *status, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_fit_closest(
    const viewrig_pose *pose, const viewrig_lens *lens, viewrig_array spheres,
    const viewrig_fit_limits *limits, viewrig_shot *shot, viewrig_status *status,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_fit_zoom(
    const viewrig_pose *pose, const viewrig_lens *lens, viewrig_array spheres,
    const viewrig_fit_limits *limits, viewrig_shot *shot, viewrig_status *status,
    viewrig_error *error);

/* How a screen is shared. Four players always have a quarter each, in reading order. */
#define VIEWRIG_LAYOUT_SIDE_BY_SIDE 0u /* The first of two or three has the left half. */
#define VIEWRIG_LAYOUT_STACKED 1u      /* The first of two or three has the top half. */
#define VIEWRIG_LAYOUT_EQUAL 2u        /* As side by side, but three have a quarter each. */

typedef struct viewrig_viewport {
    viewrig_rect rect;            /* On the whole screen. */
    uint32_t x, y, width, height; /* In pixels, from the top left. */
    float aspect;                 /* Give the player's rig a lens that is fitted to this. */
} viewrig_viewport;

/* The part of an image that one of 1 to 4 players has. `player` counts from 0. */
VIEWRIG_API viewrig_result viewrig_player_viewport(
    uint32_t player, uint32_t players, uint32_t layout, uint32_t width, uint32_t height,
    viewrig_viewport *viewport, viewrig_error *error);

typedef struct viewrig_split_limits {
    viewrig_header header;
    viewrig_vec2 reach; /* The farthest a player is shown from the midpoint: 0.01 to 4. */
    float ease;         /* The share of that by which the split starts early: 0 to 1. */
} viewrig_split_limits;
VIEWRIG_DEFAULT(viewrig_split_limits, VIEWRIG_SPLIT_LIMITS)

/* Two views of the whole screen. dot(normal, position - point) is how far a screen position is
 * from the dividing line, in halves of the screen's height. Show shots[0] where it is negative. */
typedef struct viewrig_split {
    viewrig_shot shots[2];
    viewrig_vec2 point, normal;
    float amount; /* How far the screen has split, up to 1. At 0 the shots are the same. */
} viewrig_split;

/* Splits the shot of a camera that follows the midpoint of two players, as far as they are apart. */
VIEWRIG_API viewrig_result viewrig_split_screen(
    const viewrig_shot *shared, viewrig_vec3 first, viewrig_vec3 second,
    const viewrig_split_limits *limits, viewrig_split *split, viewrig_status *status,
    viewrig_error *error);

/* The shot at a fraction of the way between two fixed steps. Across a cut it is `current`. */
VIEWRIG_API viewrig_result viewrig_shot_between(
    const viewrig_shot *previous, const viewrig_shot *current, float fraction, viewrig_shot *shot,
    viewrig_error *error);

/* ---- A director's parts, for a game with no heap. None of these objects holds a pointer, so a copy
 * of its bytes is a checkpoint. */

/* A blend of one shot over another. It takes the short way round when it starts, and keeps to that
 * side however the two move. Initialise it again for each blend. */
typedef struct viewrig_crossfade viewrig_crossfade;

VIEWRIG_API viewrig_result viewrig_crossfade_memory(
    viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_crossfade_init(
    void *memory, size_t size, viewrig_crossfade **crossfade, viewrig_error *error);
/* The shot at `weight`, from 0 to 1, of the way. Between two kinds of lens it cuts at once. */
VIEWRIG_API viewrig_result viewrig_crossfade_blend(
    viewrig_crossfade *crossfade, const viewrig_shot *from, const viewrig_shot *to, float weight,
    viewrig_shot *shot, viewrig_status *status, viewrig_error *error);
/* From 0 where the two yaws agree, to 1 where they are half a turn apart. */
VIEWRIG_API viewrig_result viewrig_crossfade_fragility(
    const viewrig_crossfade *crossfade, float *fragility, viewrig_error *error);

/* Takes each frame's submissions and chooses among them. A camera is any viewrig_id: a batch's, or
 * a number of your own. */
typedef struct viewrig_selector viewrig_selector;

/* When a camera is chosen. The four numbers are as in viewrig_settings. */
typedef struct viewrig_rule {
    viewrig_header header;
    viewrig_id camera;
    int32_t priority;
    uint32_t when, unless, overlay;
    const viewrig_id *allow; /* While it is chosen, only these may join or replace it. Null: all. */
    size_t allow_count;
    const viewrig_id *ignore; /* While it is chosen, these may not. */
    size_t ignore_count;
} viewrig_rule;
VIEWRIG_DEFAULT(viewrig_rule, VIEWRIG_RULE)

typedef struct viewrig_choice { viewrig_id camera; float weight; uint32_t overlay; } viewrig_choice;

/* It needs a place for each camera that is submitted or chosen in two frames running. */
VIEWRIG_API viewrig_result viewrig_selector_memory(
    size_t capacity, viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_selector_init(
    void *memory, size_t size, size_t capacity, viewrig_selector **selector, viewrig_error *error);
/* Submits a camera for the next choice, with an optional weight from 0 to 1. */
VIEWRIG_API viewrig_result viewrig_selector_submit(
    viewrig_selector *selector, viewrig_id camera, const float *weight, viewrig_error *error);
/* Chooses, and uses the submissions up. Of the highest priority the newest wins, along with the
 * other weighted ones if it has a weight, and any overlays. If nothing is left, the last choice
 * stays. A camera with no rule has the default. */
VIEWRIG_API viewrig_result viewrig_selector_select(
    viewrig_selector *selector, uint32_t state, const viewrig_rule *const *rules, size_t count,
    viewrig_error *error);
/* A viewrig_choice for each chosen camera, oldest first. With no array, it gives only the count. */
VIEWRIG_API viewrig_result viewrig_selector_chosen(
    const viewrig_selector *selector, viewrig_array_mut choices, size_t *count,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_selector_remove(
    viewrig_selector *selector, viewrig_id camera, viewrig_error *error);

/* Weighted cameras of one priority are averaged. */
#define VIEWRIG_WEIGHT_ALONE 0u  /* No weight. */
#define VIEWRIG_WEIGHT_FIXED 1u  /* `value`, from 0 to 1. */
#define VIEWRIG_WEIGHT_ALONG 2u  /* The proportion across the zone, in the direction `along`. */
#define VIEWRIG_WEIGHT_INWARD 3u /* From 0 at the surface to 1 at `value` metres inside. */

typedef struct viewrig_zone_camera {
    const char *camera;
    uint32_t mode;
    float value;
    viewrig_vec3 along;
    uint32_t reserved; /* 0. */
} viewrig_zone_camera;

#define VIEWRIG_ZONE_BOX 0u    /* `center`, `half_size` and `rotation`. */
#define VIEWRIG_ZONE_SPHERE 1u /* `center` and `radius`. */
#define VIEWRIG_ZONE_PRISM 2u  /* Up to 32 `corners` in X and Z, between two `heights`. */

/* A volume that submits from 1 to 8 cameras while the hero is in it. */
typedef struct viewrig_zone {
    viewrig_header header;
    uint32_t mode;
    float margin; /* The hero leaves this far outside it. */
    viewrig_vec3 center, half_size;
    viewrig_quat rotation;
    float radius;
    viewrig_interval heights;
    uint32_t reserved; /* 0. */
    const viewrig_vec2 *corners;
    size_t corner_count;
    const viewrig_zone_camera *cameras;
    size_t camera_count;
} viewrig_zone;
VIEWRIG_DEFAULT(viewrig_zone, VIEWRIG_ZONE)

/* A zone that submits to a selector. */
typedef struct viewrig_placed_zone viewrig_placed_zone;

VIEWRIG_API viewrig_result viewrig_zone_memory(
    viewrig_memory *needed, viewrig_error *error);
/* `ids` has one for each of the zone's cameras, whose names are not read. */
VIEWRIG_API viewrig_result viewrig_zone_init(
    void *memory, size_t size, const viewrig_zone *zone, const viewrig_id *ids,
    viewrig_placed_zone **placed, viewrig_error *error);
/* Follows the hero, and submits the cameras if the hero is in the zone. */
VIEWRIG_API viewrig_result viewrig_zone_submit(
    viewrig_placed_zone *zone, viewrig_vec3 hero, viewrig_selector *selector, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_zone_is_occupied(
    const viewrig_placed_zone *zone, uint32_t *occupied, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_zone_remove(
    viewrig_placed_zone *zone, viewrig_id camera, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_zone_shift_origin(
    viewrig_placed_zone *zone, viewrig_vec3 new_origin, viewrig_error *error);

/* Your physics. It writes how far each sphere gets over the infinity that stands for no hit, and 0
 * for one that starts in contact. It must not use the object that is asking. */
typedef struct viewrig_physics {
    viewrig_header header;
    void *user;
    void (*cast)(void *user, const viewrig_sweep *sweeps, float *hits, size_t count);
} viewrig_physics;
VIEWRIG_DEFAULT(viewrig_physics, VIEWRIG_PHYSICS)

/* Bounds, a confiner, shake and collision, in that order and each of them optional: a
 * viewrig_effects. */

VIEWRIG_API viewrig_result viewrig_effects_memory(
    viewrig_memory *needed, viewrig_error *error);
/* A chain with no stage. */
VIEWRIG_API viewrig_result viewrig_effects_init(
    void *memory, size_t size, viewrig_effects **effects, viewrig_error *error);
/* Adds the stage of the config's kind. One that is there keeps its state. */
VIEWRIG_API viewrig_result viewrig_effects_set(
    viewrig_effects *effects, const viewrig_header *config, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_remove(
    viewrig_effects *effects, uint32_t kind, viewrig_error *error);
/* Applies the stages to `given`. With an `anchor`, a world point that is outside geometry, the
 * physics is called for each of collision's sweeps; with none, for one from the shot's target. With
 * no `physics`, nothing is hit. */
VIEWRIG_API viewrig_result viewrig_effects_step(
    viewrig_effects *effects, float dt, const viewrig_shot *given, const viewrig_vec3 *anchor,
    const viewrig_physics *physics, viewrig_shot *shot, viewrig_status *status,
    viewrig_error *error);
/* The last output without its cut, and with its cut but no shake. Both are optional. */
VIEWRIG_API viewrig_result viewrig_effects_inspect(
    const viewrig_effects *effects, viewrig_shot *shot, viewrig_shot *unshaken,
    viewrig_error *error);
/* As for one camera. A restore also undoes the shifts of the origin since its save. */
VIEWRIG_API viewrig_result viewrig_effects_add_impulse(
    viewrig_effects *effects, const viewrig_impulse *impulse, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_add_or_replace_impulse(
    viewrig_effects *effects, const viewrig_impulse *impulse, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_settle(
    viewrig_effects *effects, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_teleport(
    viewrig_effects *effects, viewrig_vec3 delta, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_shift_origin(
    viewrig_effects *effects, viewrig_vec3 new_origin, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_snapshot_size(
    const viewrig_effects *effects, size_t *size, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_save(
    const viewrig_effects *effects, void *buffer, size_t size, size_t *written,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_restore(
    viewrig_effects *effects, const void *bytes, size_t size, size_t *used, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_state_hash(
    const viewrig_effects *effects, uint64_t *hash, viewrig_error *error);

/* Turns rendered frames into fixed steps. */
typedef struct viewrig_fixed_step viewrig_fixed_step;

VIEWRIG_API viewrig_result viewrig_fixed_step_memory(
    viewrig_memory *needed, viewrig_error *error);
/* Steps beyond `max_steps` in one frame are dropped. 0 takes the default of 8. */
VIEWRIG_API viewrig_result viewrig_fixed_step_init(
    void *memory, size_t size, float dt, uint32_t max_steps, viewrig_fixed_step **clock,
    viewrig_error *error);
/* Gives the steps to take and, optionally, how far the time then is into the next. */
VIEWRIG_API viewrig_result viewrig_fixed_step_advance(
    viewrig_fixed_step *clock, float elapsed, uint32_t *steps, float *fraction,
    viewrig_error *error);

/* Keeps the last two fixed steps of a camera or a director. */
typedef struct viewrig_interpolator viewrig_interpolator;

VIEWRIG_API viewrig_result viewrig_interpolator_memory(
    viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_interpolator_init(
    void *memory, size_t size, viewrig_interpolator **interpolator, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_interpolator_push(
    viewrig_interpolator *interpolator, const viewrig_shot *shot, viewrig_status *status,
    viewrig_error *error);
/* The shot between the two. Each cut is reported once, by the first sample after it. */
VIEWRIG_API viewrig_result viewrig_interpolator_sample(
    viewrig_interpolator *interpolator, float fraction, viewrig_shot *shot, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_interpolator_shift_origin(
    viewrig_interpolator *interpolator, viewrig_vec3 new_origin, viewrig_error *error);

/* A point of a large world. */
typedef struct viewrig_origin { double x, y, z; } viewrig_origin;

/* A viewrig_floating_origin converts between a world in doubles and the floats near its cameras. It
 * lies at whole metres. */

VIEWRIG_API viewrig_result viewrig_origin_memory(
    viewrig_memory *needed, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_origin_init(
    void *memory, size_t size, const viewrig_origin *position, float radius,
    viewrig_floating_origin **origin, viewrig_error *error);
/* Moves to `world` if that has left the radius on an axis. Then hand `new_origin` to each
 * `shift_origin`. A point over 1e6 m away is refused: initialise again there, and settle the
 * cameras. */
VIEWRIG_API viewrig_result viewrig_origin_follow(
    viewrig_floating_origin *origin, const viewrig_origin *world, uint32_t *moved,
    viewrig_vec3 *new_origin, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_origin_position(
    const viewrig_floating_origin *origin, viewrig_origin *position, viewrig_error *error);
/* A viewrig_vec3 for each viewrig_origin, and the other way. */
VIEWRIG_API viewrig_result viewrig_origin_to_local(
    const viewrig_floating_origin *origin, viewrig_array world, viewrig_array_mut local,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_origin_to_world(
    const viewrig_floating_origin *origin, viewrig_array local, viewrig_array_mut world,
    viewrig_error *error);

/* ---- Sight: what each of many cameras sees of many moving subjects. */

/* A capsule that stands along +Y, `height` metres tall in all. Up to twice the radius gives a
 * sphere. One that is not finite, out of range or of a negative size is left out, and flagged. */
typedef struct viewrig_subject { viewrig_vec3 center; float radius, height; } viewrig_subject;

typedef struct viewrig_sight {
    viewrig_header header;
    float range;            /* A subject whose centre is farther is not seen, and hides nothing. */
    uint32_t limit;         /* The longest list of one camera. */
    uint32_t nearest_first; /* Whether each list is sorted. One that overflows always is. */
    uint32_t rays;          /* The most for each subject that are cast against walls: 1 to 32. */
    float min_visible;      /* The least share at which a tally counts a camera. 0 never counts. */
} viewrig_sight;
VIEWRIG_DEFAULT(viewrig_sight, VIEWRIG_SIGHT)

/* One frame's subjects, sorted by where they are. Its memory must not move. Make it again on each
 * frame, in the same memory; that for some number of subjects holds any fewer. */
typedef struct viewrig_index viewrig_index;

#define VIEWRIG_MAX_SUBJECTS (1u << 24)
#define VIEWRIG_MAX_RAYS 256u

VIEWRIG_API viewrig_result viewrig_index_memory(
    size_t subjects, viewrig_memory *needed, viewrig_error *error);
/* `subjects` is of viewrig_subject. They are copied, and must not lie in `memory`. */
VIEWRIG_API viewrig_result viewrig_index_init(
    void *memory, size_t size, const viewrig_sight *config, viewrig_array subjects,
    viewrig_index **index, viewrig_error *error);

/* A subject's number, and the distance from the camera to its centre. */
typedef struct viewrig_seen { uint32_t subject; float distance; } viewrig_seen;

/* A camera's `len` places from `first` on, in `seen`, `boxes` and `visible`. If more were `found`,
 * these are the nearest, and the status is TARGETS_FULL. It may be INPUT_REJECTED or VACANT too. */
typedef struct viewrig_list { uint32_t first, len, found; viewrig_status status; } viewrig_list;

/* How many cameras see a subject, and which shows it largest, or VIEWRIG_NONE. `size` is the share
 * of that screen that its box covers, times any visible share. Overflow changes no tally. */
typedef struct viewrig_tally {
    uint32_t cameras, best;
    float size;
    viewrig_status status; /* INPUT_REJECTED if the subject is not valid. */
} viewrig_tally;

/* The cameras, which all jobs may share, and one job's own outputs, of which no two may overlap.
 * What is optional and null is not worked out. */
typedef struct viewrig_look {
    viewrig_header header;
    viewrig_array shots;        /* Of viewrig_shot. */
    const viewrig_batch *batch; /* In place of the shots: a camera for each slot. */
    viewrig_array inside; /* Optional, of uint32_t: a subject that each ignores, or VIEWRIG_NONE. */
    viewrig_list *lists;  /* One for each camera of this job. */
    viewrig_seen *seen;   /* `room` of them, which the lists fill one after another. */
    viewrig_rect *boxes;  /* Optional, `room` of them. A box may reach off the screen, to 4. */
    float *visible;       /* Optional, `room` of them: the share that is not hidden, on screen. */
    size_t room;
    viewrig_tally *tallies; /* Optional, one for each subject. */
    uint32_t *scratch;
    size_t scratch_words; /* At least what viewrig_look_words gives. */
    void *user;
    /* Optional. It gets up to VIEWRIG_MAX_RAYS sweeps of no radius, and sets `blocked` for each
     * that meets a wall within its length. Subjects are no walls. It must not throw. */
    void (*walls)(void *user, const viewrig_sweep *rays, uint32_t *blocked, size_t count);
} viewrig_look;
VIEWRIG_DEFAULT(viewrig_look, VIEWRIG_LOOK)

VIEWRIG_API size_t viewrig_look_words(size_t subjects);
/* Looks through `count` cameras from `first` on. Any number of threads may do so at once. `status`
 * is optional, and gets the flags of any list or subject, other than VACANT. */
VIEWRIG_API viewrig_result viewrig_index_look(
    const viewrig_index *index, size_t first, size_t count, const viewrig_look *io,
    viewrig_status *status, viewrig_error *error);
/* Adds one job's tallies to another's, which must not overlap them. Any order gives the same. */
VIEWRIG_API viewrig_result viewrig_tallies_merge(
    viewrig_tally *into, const viewrig_tally *from, size_t count, viewrig_error *error);

/* ==== 9. An engine's axes ==================================================================== */

/* A game sets its axes and its unit once, for every file that includes this one:
 *
 *     -DVIEWRIG_GAME_AXES=VIEWRIG_AXES_UNREAL
 *
 * Each call and each `_default` function then takes and gives positions, directions, rotations,
 * lengths and speeds in them, wherever this header says metres or names an axis. It does so by
 * calling its twin in viewrig_axes.h, whose name ends in `_in` and whose first argument is the axes.
 * Call the twins yourself from another language, or for axes that are chosen at run time.
 *
 *     Objects    They hold no axes, so snapshots and hashes are the same in any.
 *     Angles     Radians, with positive yaw to the left, and in the order pitch, yaw, roll.
 *     Per axis   A box's size and a chase camera's damping are in the order of your axes.
 *     Limits     They stay in metres, as messages do. A hit of 1e6 or more is a miss in any unit.
 *     Prisms     They stand along your up. A corner has your other two coordinates, in order.
 *     Physics    A callback gets at most 40 sweeps at a time.
 *     Matrices   They are for your world, whatever `axes` the viewrig_clip_space has.
 *     Tracking   Eyes, displays and head samples stay in the runtime's own space. */

#define VIEWRIG_AXIS_X 0u
#define VIEWRIG_AXIS_Y 1u
#define VIEWRIG_AXIS_Z 2u
#define VIEWRIG_AXIS_NEG_X 3u
#define VIEWRIG_AXIS_NEG_Y 4u
#define VIEWRIG_AXIS_NEG_Z 5u

typedef struct viewrig_basis { uint32_t right, up, forward; } viewrig_basis;

typedef struct viewrig_axes {
    viewrig_basis world;
    viewrig_basis camera; /* A camera's own axes. In most engines they are the world's. */
    float units_per_metre;
} viewrig_axes;

/* Initialisers: `static const viewrig_axes axes = VIEWRIG_AXES_UNREAL;`. Godot, Bevy, OpenXR and
 * glTF have the native ones. */
#define VIEWRIG_BASIS(right, up, forward) \
    {VIEWRIG_AXIS_##right, VIEWRIG_AXIS_##up, VIEWRIG_AXIS_##forward}
#define VIEWRIG_AXES_NATIVE {VIEWRIG_BASIS(X, Y, NEG_Z), VIEWRIG_BASIS(X, Y, NEG_Z), 1.0f}
#define VIEWRIG_AXES_UNITY {VIEWRIG_BASIS(X, Y, Z), VIEWRIG_BASIS(X, Y, Z), 1.0f}
#define VIEWRIG_AXES_UNREAL {VIEWRIG_BASIS(Y, Z, X), VIEWRIG_BASIS(Y, Z, X), 100.0f}
#define VIEWRIG_AXES_BLENDER {VIEWRIG_BASIS(X, Z, Y), VIEWRIG_BASIS(X, Y, NEG_Z), 1.0f}

/* What the items are. */
#define VIEWRIG_POINTS 0u     /* X, Y, Z: positions, offsets and velocities. */
#define VIEWRIG_DIRECTIONS 1u /* X, Y, Z, which keep their length. */
#define VIEWRIG_ROTATIONS 2u  /* A camera's quaternion: X, Y, Z, W. */
#define VIEWRIG_POSES 3u      /* A point, then a rotation. */
#define VIEWRIG_DOUBLES 256u  /* Add this with `|` if the engine's side holds doubles. */

/* Converts each item of `from` into `to`, which may be the very same array. A number that is not
 * finite becomes a huge one, which a camera then refuses. */
VIEWRIG_API viewrig_result viewrig_from_engine(
    const viewrig_axes *axes, uint32_t what, viewrig_array from, viewrig_array_mut to,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_to_engine(
    const viewrig_axes *axes, uint32_t what, viewrig_array from, viewrig_array_mut to,
    viewrig_error *error);

/* ==== 10. Lenses and projection ============================================================== */

/* Symmetric lenses that clip at 0.1 m and 1 km. `aspect` is the width over the height. Arguments
 * that make no lens give one that every call refuses. */
VIEWRIG_API viewrig_lens viewrig_lens_perspective(float fov_y, float aspect);
VIEWRIG_API viewrig_lens viewrig_lens_perspective_horizontal(float fov_x, float aspect);
VIEWRIG_API viewrig_lens viewrig_lens_orthographic(float height, float aspect);
/* The focal length and the sensor are in one unit, such as millimetres. */
VIEWRIG_API viewrig_lens viewrig_lens_physical(float focal_length, viewrig_vec2 sensor);

/* The horizontal and the vertical field of view of a perspective lens. */
VIEWRIG_API viewrig_result viewrig_lens_field_of_view(
    const viewrig_lens *lens, viewrig_vec2 *radians, viewrig_error *error);

#define VIEWRIG_GATE_HORIZONTAL 0u /* The width stays. */
#define VIEWRIG_GATE_VERTICAL 1u   /* The height stays. */
#define VIEWRIG_GATE_FILL 2u       /* The image lies inside the sensor. */
#define VIEWRIG_GATE_OVERSCAN 3u   /* The image shows the whole sensor. */

/* The lens for an image of another shape. */
VIEWRIG_API viewrig_result viewrig_lens_fitted(
    const viewrig_lens *lens, float aspect, uint32_t gate, viewrig_lens *result,
    viewrig_error *error);
/* An offset in pixels for temporal antialiasing, which repeats every `period` frames. */
VIEWRIG_API viewrig_vec2 viewrig_jitter(uint32_t frame, uint32_t period);
/* The lens whose picture is `pixels` to the right and up, in an image of this size. */
VIEWRIG_API viewrig_result viewrig_lens_jittered(
    const viewrig_lens *lens, viewrig_vec2 pixels, uint32_t width, uint32_t height,
    viewrig_lens *result, viewrig_error *error);

#define VIEWRIG_API_OPENGL 0u   /* Depth from -1 to 1, +Y up. */
#define VIEWRIG_API_DIRECT3D 1u /* Depth from 0 to 1, +Y up. */
#define VIEWRIG_API_METAL 2u    /* The same. */
#define VIEWRIG_API_WGPU 3u     /* The same. */
#define VIEWRIG_API_VULKAN 4u   /* Depth from 0 to 1, +Y down. */

#define VIEWRIG_DEPTH_FINITE 0u
#define VIEWRIG_DEPTH_INFINITE 1u
#define VIEWRIG_DEPTH_REVERSED 2u /* The near plane has 1. */
#define VIEWRIG_DEPTH_REVERSED_INFINITE 3u

/* A renderer's conventions. The default is Direct3D with finite depth, in native axes. */
typedef struct viewrig_clip_space {
    viewrig_header header;
    uint32_t api, depth;
    /* Of the world that the matrices are applied to. View space has its unit, +X right, +Y up,
     * and -Z ahead if it is right-handed, or else +Z. */
    viewrig_axes axes;
} viewrig_clip_space;
VIEWRIG_DEFAULT(viewrig_clip_space, VIEWRIG_CLIP_SPACE)

/* For a column vector on its right. The same 16 numbers are the row-major matrix for a row vector
 * on its left, as in DirectXMath and Unreal. */
typedef struct viewrig_matrix { float columns[4][4]; } viewrig_matrix;

typedef struct viewrig_matrices {
    viewrig_matrix view, projection, view_projection;
} viewrig_matrices;

VIEWRIG_API viewrig_result viewrig_shot_matrices(
    const viewrig_shot *shot, const viewrig_clip_space *clip, viewrig_matrices *matrices,
    viewrig_error *error);

typedef struct viewrig_screen_point {
    viewrig_vec2 position; /* Beyond -1 to 1 for a point off the screen. */
    float depth;
    uint32_t valid; /* 0 for a point that is behind the camera, or out of range. */
} viewrig_screen_point;

/* A viewrig_screen_point for each viewrig_vec3. */
VIEWRIG_API viewrig_result viewrig_world_to_screen(
    const viewrig_shot *shot, viewrig_array points, viewrig_array_mut screen, viewrig_error *error);

/* From the near plane, along a unit direction. */
typedef struct viewrig_ray { viewrig_vec3 origin, direction; } viewrig_ray;

VIEWRIG_API viewrig_result viewrig_screen_to_ray(
    const viewrig_shot *shot, viewrig_vec2 screen, viewrig_ray *ray, viewrig_error *error);

/* Inside is where dot(normal, point) + offset is at least 0. */
typedef struct viewrig_plane { viewrig_vec3 normal; float offset; } viewrig_plane;
/* Left, right, bottom, top, near and far. */
typedef struct viewrig_frustum { viewrig_plane planes[6]; } viewrig_frustum;

VIEWRIG_API viewrig_result viewrig_shot_frustum(
    const viewrig_shot *shot, viewrig_frustum *frustum, viewrig_error *error);

/* Along the world's axes, between two opposite corners. */
typedef struct viewrig_box { viewrig_vec3 min, max; } viewrig_box;

/* For each viewrig_vec3, viewrig_sphere or viewrig_box, a uint32_t: whether the shot may see it.
 * What is inside is never culled. Give 0 as `far_plane` for a projection of infinite depth. */
VIEWRIG_API viewrig_result viewrig_cull_points(
    const viewrig_shot *shot, uint32_t far_plane, viewrig_array points, viewrig_array_mut visible,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_cull_spheres(
    const viewrig_shot *shot, uint32_t far_plane, viewrig_array spheres, viewrig_array_mut visible,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_cull_boxes(
    const viewrig_shot *shot, uint32_t far_plane, viewrig_array boxes, viewrig_array_mut visible,
    viewrig_error *error);

/* ==== 11. Debug drawing ====================================================================== */

/* What a shape stands for. Later versions may add more. */
#define VIEWRIG_DRAW_SAFE_ZONE 0u
#define VIEWRIG_DRAW_TARGET 1u         /* Where it really is, after damping. */
#define VIEWRIG_DRAW_LOGICAL_TARGET 2u /* Where the camera takes it to be, while it fades. */
#define VIEWRIG_DRAW_BOOM_TARGET 3u
#define VIEWRIG_DRAW_RAIL 4u
#define VIEWRIG_DRAW_DOLLY 5u
#define VIEWRIG_DRAW_BOOM 6u
#define VIEWRIG_DRAW_BOOM_LIMIT 7u
#define VIEWRIG_DRAW_ZONE 8u
#define VIEWRIG_DRAW_ACTIVE_ZONE 9u
#define VIEWRIG_DRAW_BOUNDS 10u
#define VIEWRIG_DRAW_CONSTRAINT 11u
#define VIEWRIG_DRAW_WEIGHT 12u
#define VIEWRIG_DRAW_WARNING 13u
#define VIEWRIG_DRAW_SCORE 14u /* A waiting camera of a group. */

/* A suggested colour for a dark background, as 0xRRGGBB. */
VIEWRIG_API uint32_t viewrig_draw_color(uint32_t what);

/* Your callbacks, each of them optional. They must not change the object that is being drawn. */
typedef struct viewrig_sink {
    viewrig_header header;
    void *user;
    void (*line)(void *user, uint32_t what, viewrig_vec3 from, viewrig_vec3 to);
    /* With no radius it marks a point. */
    void (*sphere)(void *user, uint32_t what, viewrig_sphere sphere);
    /* On the camera's screen. */
    void (*rect)(void *user, uint32_t what, viewrig_rect rect);
    /* With a null position, on the next line of a list. The text lasts only for the call. */
    void (*label)(void *user, uint32_t what, const viewrig_vec3 *position, const char *text);
} viewrig_sink;
VIEWRIG_DEFAULT(viewrig_sink, VIEWRIG_SINK)

/* These draw what a camera worked with in its last step, a rail, a zone, effects, and flags. */
VIEWRIG_API viewrig_result viewrig_camera_draw(
    const viewrig_camera *camera, const viewrig_assets *assets, const viewrig_sink *sink,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_batch_draw(
    const viewrig_batch *batch, viewrig_id id, const viewrig_assets *assets,
    const viewrig_sink *sink, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_rail_draw(
    const viewrig_rail *rail, const viewrig_sink *sink, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_zone_draw(
    const viewrig_placed_zone *zone, const viewrig_sink *sink, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_effects_draw(
    const viewrig_effects *effects, const viewrig_sink *sink, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_status_draw(
    viewrig_status status, const viewrig_sink *sink, viewrig_error *error);

/* ==== 12. The director (feature `alloc`) ===================================================== */

/* Where directors, multi-views and scenes get their memory. Only set-up calls it, on the thread of
 * that call. `size` is never 0, `align` is a power of two, and `release` is told both again.
 *
 * If `allocate` gives null for the first block of a `create`, `parse` or `open` call, that call
 * gives VIEWRIG_ERROR_MEMORY. Null for any other block stops the program, with a trap or `abort`. */
typedef struct viewrig_allocator {
    viewrig_header header;
    void *user;
    void *(*allocate)(void *user, size_t size, size_t align);
    void (*release)(void *user, void *block, size_t size, size_t align); /* Optional. */
} viewrig_allocator;
VIEWRIG_DEFAULT(viewrig_allocator, VIEWRIG_ALLOCATOR)

/* Keeps a copy of `allocator`. Null goes back to the start: `malloc` with `std`, and else none. No
 * other call may be running, and it is refused while any of those objects exists. */
VIEWRIG_API viewrig_result viewrig_set_allocator(
    const viewrig_allocator *allocator, viewrig_error *error);

/* Chooses among a level's cameras, which it knows by name, steps the live ones, and blends them.
 * Setting it up allocates. Frames, submissions, moves and snapshots do not, even if refused. */
typedef struct viewrig_director viewrig_director;

/* `nodes` is the size of the blend tree, from 2 to 256, or 0 for the default of 8. */
VIEWRIG_API viewrig_result viewrig_director_create(
    uint32_t nodes, viewrig_director **director, viewrig_error *error);
/* As with every `destroy`, null does nothing. The handle must not be used afterwards, not even to
 * destroy it again: its memory is gone, so no call can be relied on to refuse it. */
VIEWRIG_API viewrig_result viewrig_director_destroy(
    viewrig_director *director, viewrig_error *error);

/* A time of 0 is a cut. The slopes are from 0 to 3: 0 eases, and 1 is the average rate. */
typedef struct viewrig_blend { float time, start_slope, end_slope; } viewrig_blend;

/* Generated: settings. */
#define VIEWRIG_HAND_OVER_AFRESH 0u  /* As if it had never run. */
#define VIEWRIG_HAND_OVER_RESUME 1u  /* As it was left, moved along with the hero. */
#define VIEWRIG_HAND_OVER_INHERIT 2u /* With the heading and the pitch that are on screen. */

typedef struct viewrig_settings {
    viewrig_header header;
    /* Submitted cameras under the highest priority are dropped. */
    int32_t priority;
    /* The camera counts only while the player has one of these flags. With none, it always does. */
    uint32_t when;
    /* It does not count while the player has one of these. */
    uint32_t unless;
    /* Whether it lies over the other cameras, which stay live beneath it. It can then give
     * itself a weight, and a combat camera can lock to what is beneath. */
    uint32_t overlay;
    /* How it comes in, unless the pair of cameras has a blend of its own. */
    viewrig_blend blend_in;
    /* How an overlay goes out. Any other camera goes as the next comes in. */
    viewrig_blend blend_out;
    /* How it begins when it becomes live. VIEWRIG_HAND_OVER_... */
    uint32_t hand_over;
    /* Whether the level's bounds, shake and collision apply to it. */
    uint32_t level_effects;
    /* Whether to hold the height while the hero is airborne and above where the jump began. */
    uint32_t jump_correction;
    /* How long the tween up to a higher landing takes. From 0 to 3600 s. */
    float landing_time;
    /* A hero who jumps higher than this takes the camera along, and so stays on screen. From 0
     * to 1e6 m. */
    viewrig_optional_float max_jump;
} viewrig_settings;
VIEWRIG_DEFAULT(viewrig_settings, VIEWRIG_SETTINGS)
/* End of the generated part. */

/* Adds a camera of any rig. It is not shown until it is submitted. `settings` is optional. */
VIEWRIG_API viewrig_result viewrig_director_add_camera(
    viewrig_director *director, const char *camera, const viewrig_header *config,
    const viewrig_settings *settings, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_remove_camera(
    viewrig_director *director, const char *camera, viewrig_error *error);
/* A live camera eases to the new result, even with another rig. */
VIEWRIG_API viewrig_result viewrig_director_set_config(
    viewrig_director *director, const char *camera, const viewrig_header *config,
    viewrig_error *error);
/* Reads back a camera's config, into a struct of its kind from the `_default` function. Change a
 * field and set it again, to put a player's options on a designer's camera. */
VIEWRIG_API viewrig_result viewrig_director_config(
    const viewrig_director *director, const char *camera, viewrig_header *config,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_settings(
    const viewrig_director *director, const char *camera, viewrig_settings *settings,
    viewrig_error *error);
/* These list the cameras. An index holds until one is added or removed. A name from a scene takes
 * 257 bytes at most. */
VIEWRIG_API viewrig_result viewrig_director_camera_count(
    const viewrig_director *director, size_t *count, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_camera_name(
    const viewrig_director *director, size_t index, char *buffer, size_t size,
    viewrig_error *error);
/* How long the easing to a new config takes; 0.5 s at first. */
VIEWRIG_API viewrig_result viewrig_director_set_reload_time(
    viewrig_director *director, float time, viewrig_error *error);
/* Gives every camera the shape of a player's view: its width over its height, or 0 for each
 * config's own. `gate` is a VIEWRIG_GATE_..., which says what a lens keeps. Cameras frame their
 * subjects anew. For a split screen, make a director for each player. */
VIEWRIG_API viewrig_result viewrig_director_set_aspect(
    viewrig_director *director, float aspect, uint32_t gate, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_set_settings(
    viewrig_director *director, const char *camera, const viewrig_settings *settings,
    viewrig_error *error);
/* Gives a camera bounds, shake or collision of its own, or with a null `camera` the level. A stage
 * that is there keeps its state. */
VIEWRIG_API viewrig_result viewrig_director_set_effect(
    viewrig_director *director, const char *camera, const viewrig_header *config,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_remove_effect(
    viewrig_director *director, const char *camera, uint32_t kind, viewrig_error *error);
/* The blend for one pair, in that direction. Null goes back to the cameras' settings. */
VIEWRIG_API viewrig_result viewrig_director_set_blend(
    viewrig_director *director, const char *from, const char *to, const viewrig_blend *blend,
    viewrig_error *error);
/* The old camera stops at once, and the picture's offset from the new one decays. */
#define VIEWRIG_BLEND_INERTIAL 1u
/* The distance goes with the field of view, so that the subject keeps its size. */
#define VIEWRIG_BLEND_HOLD_SIZE 2u
/* A blend with any of those flags. With a null `from` it is the `blend_in` of `to`, and with a null
 * `to` the `blend_out` of `from`, until viewrig_director_set_settings replaces them. */
VIEWRIG_API viewrig_result viewrig_director_set_blend_with(
    viewrig_director *director, const char *from, const char *to, const viewrig_blend *blend,
    uint32_t options, viewrig_error *error);
/* While `camera` is chosen, only `others` may join or replace it. Null allows all. */
VIEWRIG_API viewrig_result viewrig_director_set_allowed(
    viewrig_director *director, const char *camera, const char *const *others, size_t count,
    viewrig_error *error);
/* While `camera` is chosen, `others` may not. */
VIEWRIG_API viewrig_result viewrig_director_set_ignored(
    viewrig_director *director, const char *camera, const char *const *others, size_t count,
    viewrig_error *error);

/* Each `set` adds or replaces. `index`, which is optional, is what configs name a rail or track
 * by. A name keeps its index. */
VIEWRIG_API viewrig_result viewrig_director_set_zone(
    viewrig_director *director, const char *name, const viewrig_zone *zone, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_set_rail(
    viewrig_director *director, const char *name, const viewrig_curve *curve, uint32_t *index,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_set_track(
    viewrig_director *director, const char *name, const viewrig_keys *keys, uint32_t *index,
    viewrig_error *error);
/* Takes the rails and tracks of `other` in place of its own, with the same indices and no copy.
 * Either may be destroyed first. Directors of one scene share the scene's already. */
VIEWRIG_API viewrig_result viewrig_director_share_assets(
    viewrig_director *director, const viewrig_director *other, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_rail_index(
    const viewrig_director *director, const char *name, uint32_t *index, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_track_index(
    const viewrig_director *director, const char *name, uint32_t *index, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_remove_zone(
    viewrig_director *director, const char *name, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_remove_rail(
    viewrig_director *director, const char *name, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_remove_track(
    viewrig_director *director, const char *name, viewrig_error *error);

/* Generated: clear shot. */
typedef struct viewrig_clear_shot {
    viewrig_header header;
    /* The least time that a camera is shown for. From 0 to 3600 s. */
    float min_shot;
    /* How long another camera must have been the better one before it takes over. From 0 to 3600
     * s. */
    float delay;
    /* Another camera is better once its score is higher by this share. From 0 to 100. */
    float margin;
    /* From one camera of the group to another, unless the pair has a blend of its own. */
    viewrig_blend blend;
    /* How many of the waiting cameras are stepped and scored on each frame, in turn; at least 1. */
    uint32_t budget;
    /* The hero's height. The frame's `hero` is 5/6 of the way up. From 0.001 to 1e6 m. */
    float height;
    /* The radius of the sweeps that look for what hides the hero. From 0 to 1e6 m. */
    float radius;
    /* The share of the screen's height that the hero should fill. From 0.001 to 100. */
    float size;
    /* Where on the screen the hero should be. From -0.99 to 0.99 screen units. */
    viewrig_vec2 screen;
    /* How much of the score a hidden hero costs. From 0 to 1. */
    float occlusion_weight;
    /* How much of it a hero of the wrong size can cost. From 0 to 1. */
    float size_weight;
    /* How much of it a hero at the screen's edge costs. From 0 to 1. */
    float place_weight;
    /* Whether to pass over cameras that see the hero from nearly the same direction. */
    uint32_t avoid_jump_cuts;
    /* A cut by less than this, about the hero, is a jump cut. From 0 to pi rad. */
    float jump_cut_angle;
    /* Whether to pass over cameras across the line from the hero to the frame's partner. */
    uint32_t avoid_crossing;
} viewrig_clear_shot;
VIEWRIG_DEFAULT(viewrig_clear_shot, VIEWRIG_CLEAR_SHOT)
/* End of the generated part. */

/* Adds or replaces a group of from 1 to 64 cameras. Whenever one of them is chosen, the one that
 * shows the hero best is shown in its place. Its sweeps go to your physics along with collision's.
 * A camera can be in one group, and an overlay in none. `config` is optional. */
VIEWRIG_API viewrig_result viewrig_director_set_group(
    viewrig_director *director, const char *name, const viewrig_clear_shot *config,
    const char *const *cameras, size_t count, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_remove_group(
    viewrig_director *director, const char *name, viewrig_error *error);

/* One frame's input to the cameras of a rig. */
typedef struct viewrig_feed {
    uint32_t kind;
    uint32_t size; /* Of the input. */
    const void *input;
    const char *camera; /* Null for every camera that takes this type of input. */
} viewrig_feed;

#define VIEWRIG_MAX_FEEDS 32u

/* A kind of feed: one float, which is a named camera's vertical field of view for this frame, with
 * no lag. For an orthographic lens it is the height. */
#define VIEWRIG_FIELD_OF_VIEW 127u
/* A kind of feed: one viewrig_vec3, where the second subject is, for `avoid_crossing`. */
#define VIEWRIG_PARTNER 126u

typedef struct viewrig_frame {
    viewrig_header header;
    float dt;          /* Of the world's clock, which rigs run on. */
    float blend_dt;    /* Of the blends' clock. Negative, the default, takes `dt`. */
    viewrig_vec3 hero; /* The chest: for zones, rails, collision and rigs that take a position. */
    uint32_t state;    /* What the player is doing, as 32 flags of your own. */
    const viewrig_feed *feeds; /* A live camera with no input sets VIEWRIG_STATUS_NO_TARGET. */
    size_t feed_count;
    uint32_t has_feet; /* Without them, an orbit or dynamic camera with no feed takes `hero`. */
    viewrig_vec3 feet;
    uint32_t airborne;
    uint32_t has_rotation; /* Without it, a chase camera needs a feed. */
    viewrig_quat rotation; /* Of the hero, who faces along its -Z. */
    viewrig_reference reference;
    viewrig_vec3 velocity; /* Of the hero, or zero. With it, a chase camera can start at speed. */
} viewrig_frame;
VIEWRIG_DEFAULT(viewrig_frame, VIEWRIG_FRAME)

/* A frame with no physics. It ends with the blend, and leaves the level's effects to you. */
VIEWRIG_API viewrig_result viewrig_director_step(
    viewrig_director *director, const viewrig_frame *frame, viewrig_shot *shot,
    viewrig_status *status, viewrig_error *error);

/* A whole frame, with the level's effects. The physics is called once for the level's collision,
 * and before that for groups, and for cameras that have their own. */
VIEWRIG_API viewrig_result viewrig_director_step_answered(
    viewrig_director *director, const viewrig_frame *frame, const viewrig_physics *physics,
    viewrig_shot *shot, viewrig_status *status, viewrig_error *error);
/* A whole frame, on the answers to the sweeps of the frame before. Snapshots hold those. */
VIEWRIG_API viewrig_result viewrig_director_step_late(
    viewrig_director *director, const viewrig_frame *frame, viewrig_shot *shot,
    viewrig_status *status, viewrig_error *error);
/* What to ask after a late step or a restore. With no array, it gives only the count. */
VIEWRIG_API viewrig_result viewrig_director_sweeps(
    const viewrig_director *director, viewrig_array_mut sweeps, size_t *count,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_answer(
    viewrig_director *director, const float *hits, size_t count, viewrig_error *error);

/* Starts an impulse in the level's shake, and in that of each live camera that has its own. */
VIEWRIG_API viewrig_result viewrig_director_add_impulse(
    viewrig_director *director, const viewrig_impulse *impulse, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_add_or_replace_impulse(
    viewrig_director *director, const viewrig_impulse *impulse, viewrig_error *error);
/* The last shot again, without its cut, as after a restore. */
VIEWRIG_API viewrig_result viewrig_director_shot(
    const viewrig_director *director, viewrig_shot *shot, viewrig_error *error);
/* The last whole frame without the level's shake, for VR, sound and aiming. */
VIEWRIG_API viewrig_result viewrig_director_unshaken(
    const viewrig_director *director, viewrig_shot *shot, viewrig_error *error);
/* An orbit camera's view. One that is not live starts with the view that is set. */
VIEWRIG_API viewrig_result viewrig_director_view(
    const viewrig_director *director, const char *camera, viewrig_orbit_view *view,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_set_view(
    viewrig_director *director, const char *camera, viewrig_orbit_view view, viewrig_error *error);

/* Submits a camera for the next frame alone, with an optional weight from 0 to 1. */
VIEWRIG_API viewrig_result viewrig_director_submit(
    viewrig_director *director, const char *camera, const float *weight, viewrig_error *error);
/* Submits it on every frame until it is stopped. */
VIEWRIG_API viewrig_result viewrig_director_start(
    viewrig_director *director, const char *camera, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_stop(
    viewrig_director *director, const char *camera, viewrig_error *error);
/* Makes a live camera begin again, with a cut. */
VIEWRIG_API viewrig_result viewrig_director_restart(
    viewrig_director *director, const char *camera, viewrig_error *error);

/* One camera, as the last frame left it. */
typedef struct viewrig_directed_info {
    viewrig_header header;
    uint32_t started, chosen, live; /* One that is fading out is live, but not chosen. */
    float weight;                   /* Its share of the frame. */
    viewrig_status status;          /* Its own status and shot, if it is live. */
    viewrig_shot shot;
    uint32_t combat_angle; /* As in viewrig_camera_info. */
    float combat_yaw;
    uint32_t kind; /* Of its rig, or 0 for one that only Rust has. */
    uint32_t scored; /* Whether it is in a group that is running. The rest are then from 0 to 1. */
    float score, visible, size_score, place_score;
    viewrig_dolly_motion dolly; /* Dynamic, if it is live. */
    float eased_weight; /* As `weight`, but eased through an inertialised blend as the picture is. */
} viewrig_directed_info;
VIEWRIG_DEFAULT(viewrig_directed_info, VIEWRIG_DIRECTED_INFO)

VIEWRIG_API viewrig_result viewrig_director_inspect(
    const viewrig_director *director, const char *camera, viewrig_directed_info *info,
    viewrig_error *error);

#define VIEWRIG_MAX_POST_NUMBERS 4u

/* Gives a camera a post-processing setting, as a scene's `post` does. A `count` of 0 takes it away.
 * The names and the numbers are the game's own, in any axes. Only a new name allocates. */
VIEWRIG_API viewrig_result viewrig_director_set_post(
    viewrig_director *director, const char *camera, const char *name, const float *numbers,
    size_t count, viewrig_error *error);
/* Reads one back, into room for `size` numbers. The count is 0 if the camera lacks it. */
VIEWRIG_API viewrig_result viewrig_director_post(
    const viewrig_director *director, const char *camera, const char *name, float *numbers,
    size_t size, size_t *count, viewrig_error *error);
/* Blends one for the last frame, by each camera's `eased_weight`. `numbers` comes with those for a
 * camera that lacks them, and leaves with the mean. */
VIEWRIG_API viewrig_result viewrig_director_blend_post(
    const viewrig_director *director, const char *name, float *numbers, size_t count,
    viewrig_error *error);

/* How far a live camera has played its clip, or else the animation that a scene gave its config.
 * For any other camera, it gives VIEWRIG_ERROR_NOT_FOUND. */
VIEWRIG_API viewrig_result viewrig_director_progress(
    const viewrig_director *director, const char *camera, viewrig_progress *progress,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_draw(
    const viewrig_director *director, const viewrig_sink *sink, viewrig_error *error);

/* As for one camera. Blends end on settling. Zones, rails and keys follow a shift too. */
VIEWRIG_API viewrig_result viewrig_director_settle(
    viewrig_director *director, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_teleport(
    viewrig_director *director, viewrig_vec3 delta, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_shift_origin(
    viewrig_director *director, viewrig_vec3 new_origin, viewrig_error *error);

/* The sum of every shift. */
VIEWRIG_API viewrig_result viewrig_director_origin(
    const viewrig_director *director, viewrig_origin *origin, viewrig_error *error);
/* Says where, in the world as it is now, lies the origin of what is set up from here on. */
VIEWRIG_API viewrig_result viewrig_director_set_level_origin(
    viewrig_director *director, viewrig_vec3 origin, viewrig_error *error);

/* As viewrig_self_test, for a director and multi-view. It needs the allocator. */
VIEWRIG_API viewrig_result viewrig_director_self_test(uint64_t *hash, viewrig_error *error);

/* A snapshot holds all that frames change, the origin included, and none of the set-up. Its most
 * bytes change with the set-up. */
VIEWRIG_API viewrig_result viewrig_director_snapshot_size(
    const viewrig_director *director, size_t *size, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_save(
    const viewrig_director *director, void *buffer, size_t size, size_t *written,
    viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_restore(
    viewrig_director *director, const void *bytes, size_t size, size_t *used, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_director_state_hash(
    const viewrig_director *director, uint64_t *hash, viewrig_error *error);

/* ==== 13. Multi-view (feature `alloc`) ======================================================= */

/* One player's views: a body camera, times the head's tracking. Only making it allocates.
 * Tracking space is right-handed with +Y up, in real metres. */
typedef struct viewrig_multi_view viewrig_multi_view;

typedef struct viewrig_eye {
    viewrig_pose pose;
    float tangents[4]; /* Left, right, bottom and top. */
} viewrig_eye;

/* From an XrView, with the angles of its XrFovf in their own order. */
VIEWRIG_API viewrig_eye viewrig_eye_from_angles(
    viewrig_pose pose, float left, float right, float up, float down);

/* A flat screen in tracking space. With no rotation it is upright, and is watched from +Z. */
typedef struct viewrig_screen { viewrig_pose pose; viewrig_vec2 size; } viewrig_screen;

#define VIEWRIG_DISPLAY_RUNTIME 0u /* A runtime such as OpenXR gives the views on each frame. */
#define VIEWRIG_DISPLAY_HEADSET 1u /* `eyes`, from the head. */
#define VIEWRIG_DISPLAY_SCREEN 2u  /* `viewpoints` from the head, which look through `screen`. */

#define VIEWRIG_MAX_VIEWS 1024u

typedef struct viewrig_display {
    viewrig_header header;
    uint32_t mode;
    viewrig_screen screen;
    size_t view_count;
    const viewrig_eye *eyes;
    const viewrig_vec3 *viewpoints;
} viewrig_display;
VIEWRIG_DEFAULT(viewrig_display, VIEWRIG_DISPLAY)

/* Generated: player. */
#define VIEWRIG_REFERENCE_FLOOR 0u /* The floor, as in OpenXR's `STAGE` and `LOCAL_FLOOR` spaces. */
#define VIEWRIG_REFERENCE_EYE 1u   /* The player's eyes at rest, as in OpenXR's `LOCAL` space. */

/* Nothing is removed: the eyes tilt with the body, as in a cockpit. */
#define VIEWRIG_LEVEL_OFF 0u
/* The body's roll is removed. */
#define VIEWRIG_LEVEL_ROLL 1u
/* Its pitch and roll are removed, so that the world's horizon is the real one. */
#define VIEWRIG_LEVEL_PITCH_AND_ROLL 2u

typedef struct viewrig_player {
    viewrig_header header;
    /* What tracking heights are measured from. VIEWRIG_REFERENCE_... */
    uint32_t reference;
    /* How far above the world's floor the body camera was authored, in the world's metres. From
     * 0 to 1e6 m. */
    float authored_height;
    /* The height of the real player's eyes, in real metres. Floor-relative tracking measures it,
     * and needs this only while there is no sample. From 0 to 10 m. */
    float real_height;
    /* The world's metres for each real metre. Above 1 the player is a giant, whose feet stay on
     * the floor. From 0.001 to 1000. */
    float world_scale;
    /* Which tilts of the body are kept from the eyes. VIEWRIG_LEVEL_... */
    uint32_t level;
    /* The body's yaw reaches the eyes in jumps of this angle. 0 lets it through. From 0 to pi
     * rad. */
    float snap_angle;
} viewrig_player;
VIEWRIG_DEFAULT(viewrig_player, VIEWRIG_PLAYER)
/* End of the generated part. */

#define VIEWRIG_TRACKING_RESTING 0u /* There is no tracker. */
#define VIEWRIG_TRACKING_LOST 1u    /* It has no pose in this frame. */
#define VIEWRIG_TRACKING_HEAD 2u    /* `head`, which carries the display's eyes. */
#define VIEWRIG_TRACKING_VIEWS 3u   /* `eyes`: every view, in order. */
/* The same, but their positions are not read: the head turns where it last was. */
#define VIEWRIG_TRACKING_ORIENTATIONS 4u

/* The mode for the `viewStateFlags` that xrLocateViews gave. */
VIEWRIG_API uint32_t viewrig_tracking_mode_from_openxr(uint64_t view_state_flags);

typedef struct viewrig_tracking {
    viewrig_header header;
    uint32_t mode;
    viewrig_pose head;
    const viewrig_eye *eyes;
    size_t eye_count;
} viewrig_tracking;
VIEWRIG_DEFAULT(viewrig_tracking, VIEWRIG_TRACKING)

/* `far_plane` says whether to cull by it: give 0 for a projection of infinite depth. */
VIEWRIG_API viewrig_result viewrig_multi_view_create(
    const viewrig_display *display, const viewrig_player *player, uint32_t far_plane,
    viewrig_multi_view **views, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_multi_view_destroy(
    viewrig_multi_view *views, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_multi_view_set_player(
    viewrig_multi_view *views, const viewrig_player *player, viewrig_error *error);
/* Makes this frame's views from the body's shot, before any shake. */
VIEWRIG_API viewrig_result viewrig_multi_view_update(
    viewrig_multi_view *views, const viewrig_shot *unshaken, const viewrig_tracking *tracking,
    viewrig_status *status, viewrig_error *error);
/* The number of views, and the head in the world. Both are optional. */
VIEWRIG_API viewrig_result viewrig_multi_view_inspect(
    const viewrig_multi_view *views, size_t *count, viewrig_pose *head, viewrig_error *error);
/* A viewrig_shot for each view and, optionally, the same a frame ago, for motion vectors. */
VIEWRIG_API viewrig_result viewrig_multi_view_shots(
    const viewrig_multi_view *views, viewrig_array_mut shots, viewrig_array_mut previous,
    viewrig_error *error);
/* For each viewrig_sphere, a uint32_t: whether any view may see it. The arrays may be empty.
 * `frustum`, which is optional, holds all views; with VIEWRIG_STATUS_NO_SINGLE_FRUSTUM it is not
 * written. */
VIEWRIG_API viewrig_result viewrig_multi_view_cull(
    const viewrig_multi_view *views, viewrig_array spheres, viewrig_array_mut visible,
    viewrig_frustum *frustum, viewrig_status *status, viewrig_error *error);

/* The most that the head moves before the next sample, in real metres and radians. */
typedef struct viewrig_head_motion { float distance, angle; } viewrig_head_motion;

/* The same for the next update with this body, before its tracking is known. */
VIEWRIG_API viewrig_result viewrig_multi_view_cull_ahead(
    viewrig_multi_view *views, const viewrig_shot *unshaken, viewrig_head_motion motion,
    viewrig_array spheres, viewrig_array_mut visible, viewrig_frustum *frustum,
    viewrig_status *status, viewrig_error *error);
/* Puts the head over the body, facing its way, with a cut. */
VIEWRIG_API viewrig_result viewrig_multi_view_recenter(
    viewrig_multi_view *views, viewrig_error *error);
/* For XrEventDataReferenceSpaceChangePending, before the first frame that is located at its
 * `changeTime` or later. The new origin replaces any recentring and snap turns, with a cut. Give
 * its pose, which is in tracking space, or NULL unless `poseValid`. */
VIEWRIG_API viewrig_result viewrig_multi_view_change_space(
    viewrig_multi_view *views, const viewrig_pose *pose_in_previous_space, viewrig_error *error);
/* Turns the player left about their own head, with a cut. */
VIEWRIG_API viewrig_result viewrig_multi_view_snap_turn(
    viewrig_multi_view *views, float radians, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_multi_view_shift_origin(
    viewrig_multi_view *views, viewrig_vec3 new_origin, viewrig_error *error);

/* ==== 14. Scene files (feature `alloc`) ====================================================== */

/* A level's TOML file, read and checked in full. These calls allocate. */
typedef struct viewrig_scene viewrig_scene;

/* From bytes, which need no NUL. Such a scene can name no glTF file. */
VIEWRIG_API viewrig_result viewrig_scene_parse(
    const void *text, size_t size, viewrig_scene **scene, viewrig_error *error);

/* Your own files. `read` sets `bytes` and `size` to the file at `path`, or leaves them if there is
 * none. The bytes must last until it is next called, or the parse ends. A path goes from the
 * scene's folder, has `/` between its parts, and never leaves that folder. */
typedef struct viewrig_archive {
    viewrig_header header;
    void *user;
    void (*read)(void *user, const char *path, const void **bytes, size_t *size);
} viewrig_archive;
VIEWRIG_DEFAULT(viewrig_archive, VIEWRIG_ARCHIVE)

/* From bytes, with the glTF files that it names, and their buffers, from an archive. */
VIEWRIG_API viewrig_result viewrig_scene_parse_with(
    const void *text, size_t size, const viewrig_archive *archive, viewrig_scene **scene,
    viewrig_error *error);
/* From a file, and the glTF files beside it that it names. */
VIEWRIG_API viewrig_result viewrig_scene_open(
    const char *path, viewrig_scene **scene, viewrig_error *error);
/* A director that holds the scene goes on without it. */
VIEWRIG_API viewrig_result viewrig_scene_destroy(viewrig_scene *scene, viewrig_error *error);

/* These make a director that holds the scene, add the scene to one, and take it out again. */
VIEWRIG_API viewrig_result viewrig_scene_create_director(
    const viewrig_scene *scene, viewrig_director **director, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_scene_load(
    const viewrig_scene *scene, viewrig_director *director, viewrig_error *error);
VIEWRIG_API viewrig_result viewrig_scene_unload(
    const viewrig_scene *scene, viewrig_director *director, viewrig_error *error);
/* Brings a director that holds `scene` up to date with `edited`, of which `scene` becomes a copy.
 * Live cameras keep their state, and ease to their new settings. Destroy `edited` afterwards. */
VIEWRIG_API viewrig_result viewrig_scene_reload(
    viewrig_scene *scene, const viewrig_scene *edited, viewrig_director *director,
    viewrig_error *error);
/* The same, for the directors of all players. On an error none is changed. */
VIEWRIG_API viewrig_result viewrig_scene_reload_all(
    viewrig_scene *scene, const viewrig_scene *edited, viewrig_director *const *directors,
    size_t count, viewrig_error *error);

/* The flag that the scene names so, for a frame's `state`. */
VIEWRIG_API viewrig_result viewrig_scene_state(
    const viewrig_scene *scene, const char *name, uint32_t *flag, viewrig_error *error);
/* Fills in `impulse`, which came from its `_default` function. Set its position before use. */
VIEWRIG_API viewrig_result viewrig_scene_impulse(
    const viewrig_scene *scene, const char *name, viewrig_impulse *impulse, viewrig_error *error);
/* Gives a camera of an effect the scene's config for that effect, and keeps its
 * state. Call it again after a reload. VIEWRIG_ERROR_NOT_FOUND means that the scene has none. */
VIEWRIG_API viewrig_result viewrig_scene_configure_effect(
    const viewrig_scene *scene, const viewrig_director *director, viewrig_camera *camera,
    viewrig_error *error);
/* The same for a whole chain, which takes the scene's stages. */
VIEWRIG_API viewrig_result viewrig_scene_update_effects(
    const viewrig_scene *scene, const viewrig_director *director, viewrig_effects *effects,
    viewrig_error *error);
/* The scene's `[split_screen]`: a layout for viewrig_player_viewport, a gate for
 * viewrig_director_set_aspect, and whether two players share the screen of viewrig_split_screen,
 * with its optional `limits`. */
VIEWRIG_API viewrig_result viewrig_scene_split_screen(
    const viewrig_scene *scene, uint32_t *layout, uint32_t *gate, uint32_t *joins,
    viewrig_split_limits *limits, viewrig_error *error);
/* Views for the scene's headset. */
VIEWRIG_API viewrig_result viewrig_scene_create_multi_view(
    const viewrig_scene *scene, uint32_t far_plane, viewrig_multi_view **views,
    viewrig_error *error);

/* ==== 15. Version and self-test ============================================================== */

/* Major * 1000000 + minor * 1000 + patch: of this header, and of the library. */
#define VIEWRIG_VERSION 1000u
VIEWRIG_API uint32_t viewrig_version(void);

/* How many cameras the library steps at once. It is for logs: no result depends on it. */
VIEWRIG_API uint32_t viewrig_width(void);

/* Plays seeded scenes of every rig and solver, and checks that each gives the bits that it gives
 * on every other target. `hash`, which is optional, covers them all. Call it on a thread that steps
 * cameras, as floating-point modes belong to a thread. */
VIEWRIG_API viewrig_result viewrig_self_test(uint64_t *hash, viewrig_error *error);

#ifdef __cplusplus
}
#endif

#ifdef VIEWRIG_GAME_AXES
#include "viewrig_axes.h"
#endif

#endif
