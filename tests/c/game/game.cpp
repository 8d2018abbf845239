// Two players with the action camera, among walls, with late sweeps and rollback. Every number here
// is Unreal's: +X forward, +Y right, +Z up, in centimetres.

#include <viewrig.h>

#include "platform.h"

namespace {

void check(bool holds, size_t line, const char *text) {
    if (holds) return;
    print("game.cpp:"), print(line), print(": "), print(text), print("\n");
    quit(1);
}

viewrig_error error;
#define CHECK(condition) check(condition, __LINE__, #condition)
#define OK(function, ...) check(function(__VA_ARGS__, &error) == VIEWRIG_OK, __LINE__, error.message)

constexpr int PLAYERS = 2, FRAMES = 336, ROLLBACK = 8;
constexpr float DT = 1.0f / 60.0f;

// ---- The allocator.

struct Arena {
    alignas(64) char bytes[1 << 20];
    size_t used, live, calls;
} arena;

void *allocate(void *, size_t size, size_t align) {
    const size_t start = (arena.used + align - 1) / align * align;
    arena.calls++;
    if (start + size > sizeof arena.bytes) return nullptr;
    arena.used = start + size, arena.live += size;
    return arena.bytes + start;
}

void release(void *, void *, size_t size, size_t) { arena.calls++, arena.live -= size; }

// ---- The world.

using Vector = viewrig_vec3;
Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
float length(Vector a) { return __builtin_sqrtf(dot(a, a)); }

// A rotation's own +X and +Y.
Vector forward(viewrig_quat q) {
    return {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)};
}
Vector right(viewrig_quat q) {
    return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}

// A yard: a floor, a wall behind the start, and one to each side. Each is open toward its normal.
constexpr viewrig_plane WALLS[] = {{{0, 0, 1}, 0}, {{1, 0, 0}, 250}, {{0, 1, 0}, 420}, {{0, -1, 0}, 420}};
constexpr Vector CHEST = {0, 0, 150}, OGRE = {1500, 50, 150};

float clearance(Vector point) {
    float least = 1e9f;
    for (const viewrig_plane &wall : WALLS) {
        const float distance = dot(wall.normal, point) + wall.offset;
        if (distance < least) least = distance;
    }
    return least;
}

float cast(const viewrig_sweep &sweep) {
    float hit = __FLT_MAX__;
    for (const viewrig_plane &wall : WALLS) {
        const float room = dot(wall.normal, sweep.origin) + wall.offset - sweep.radius;
        const float rate = -dot(wall.normal, sweep.direction);
        const float way = room <= 0 ? 0 : rate > 0 ? room / rate : __FLT_MAX__;
        if (way <= sweep.length && way < hit) hit = way;
    }
    return hit;
}

// ---- The players.

struct Pad {
    float run, turn;
    bool aims, locks, finishes, strikes;
};

Pad pad_of(int player, int frame) {
    const int beat = frame - 21 * player;
    const float turn = beat > 70 && beat < 110 ? (player ? -0.5f : 0.5f) : 0;
    return {beat > 45 && beat < 230 ? 250.0f : 0, turn, beat >= 130 && beat < 170,
            beat >= 190, beat >= 250 && beat < 285, beat == 265};
}

uint32_t aiming, locked;
viewrig_impulse blow;

struct Player {
    viewrig_director *director;
    Vector feet;
    viewrig_shot shot;
    viewrig_status status;

    void join(const viewrig_scene *scene, int number) {
        viewrig_viewport viewport;
        OK(viewrig_scene_create_director, scene, &director);
        OK(viewrig_player_viewport, number, PLAYERS, VIEWRIG_LAYOUT_STACKED, 1920, 1080, &viewport);
        OK(viewrig_director_set_aspect, director, viewport.aspect, VIEWRIG_GATE_OVERSCAN);
        feet = {0, number ? 100.0f : -100.0f, 0};

        viewrig_bounds bounds = viewrig_bounds_default();
        bounds.volume.mode = VIEWRIG_VOLUME_BOX;
        bounds.volume.min = {-2000, -600, -100}, bounds.volume.max = {3000, 600, 1000};
        OK(viewrig_director_set_effect, director, nullptr, &bounds.header);
    }

    // Puts a player's options on each of the designer's orbits.
    void invert_and_slow_the_stick() {
        size_t count, orbits = 0;
        OK(viewrig_director_camera_count, director, &count);
        for (size_t index = 0; index < count; index++) {
            char name[16];
            viewrig_directed_info info = viewrig_directed_info_default();
            viewrig_orbit orbit = viewrig_orbit_default();
            OK(viewrig_director_camera_name, director, index, name, sizeof name);
            OK(viewrig_director_inspect, director, name, &info);
            const viewrig_result read = viewrig_director_config(director, name, &orbit.header, nullptr);
            CHECK(read == (info.kind == VIEWRIG_ORBIT ? VIEWRIG_OK : VIEWRIG_ERROR_KIND));
            if (read != VIEWRIG_OK) continue;
            CHECK(orbit.shoulder.x == 50 && orbit.pivot.z == 150 && orbit.lens.near_clip == 10);
            orbit.stick_speed.x *= -0.5f;
            OK(viewrig_director_set_config, director, name, &orbit.header);
            orbits++;
        }
        CHECK(count == 5 && orbits == 2);
    }

    void check_the_designers_intro() const {
        viewrig_animated intro = viewrig_animated_default();
        viewrig_settings settings = viewrig_settings_default();
        uint32_t track;
        OK(viewrig_director_config, director, "intro", &intro.header);
        OK(viewrig_director_settings, director, "intro", &settings);
        OK(viewrig_director_track_index, director, "cameras.intro.clip.aim", &track);
        CHECK(intro.clip.aim == track && intro.up.z == 1 && settings.priority == 9);
        CHECK(viewrig_director_rail_index(director, "none", &track, nullptr) == VIEWRIG_ERROR_NOT_FOUND);
    }

    void step(Pad pad) {
        feet.x += pad.run * DT;
        viewrig_orbit_input controls;
        viewrig_combat_input kill;
        OK(viewrig_input_default, VIEWRIG_ORBIT, &controls, sizeof controls);
        OK(viewrig_input_default, VIEWRIG_COMBAT, &kill, sizeof kill);
        controls.target = feet, controls.stick.x = pad.turn;
        kill.synch.position = feet + CHEST, kill.width = 500;
        const viewrig_lock_on_input duel = {feet + CHEST, OGRE, 1};
        const viewrig_feed feeds[] = {{VIEWRIG_ORBIT, sizeof controls, &controls, nullptr},
                                      {VIEWRIG_LOCK_ON, sizeof duel, &duel, nullptr},
                                      {VIEWRIG_COMBAT, sizeof kill, &kill, nullptr}};
        viewrig_frame frame = viewrig_frame_default();
        frame.dt = DT, frame.hero = feet + CHEST, frame.feeds = feeds, frame.feed_count = 3;
        frame.state = (pad.aims ? aiming : 0) | (pad.locks ? locked : 0);
        if (pad.finishes) OK(viewrig_director_submit, director, "finisher", nullptr);
        blow.position = feet;
        if (pad.strikes) OK(viewrig_director_add_or_replace_impulse, director, &blow);
        OK(viewrig_director_step_late, director, &frame, &shot, &status);

        // The intro is live only until it has ended. Asking after that is refused.
        viewrig_progress intro;
        if (viewrig_director_progress(director, "intro", &intro, &error) == VIEWRIG_OK && intro.ended) {
            CHECK(intro.time == 0.5f && intro.duration == 0.5f);
            OK(viewrig_director_stop, director, "intro");
        }

        // The physics answers for the next frame.
        viewrig_sweep sweeps[VIEWRIG_MAX_SWEEPS];
        float hits[VIEWRIG_MAX_SWEEPS];
        size_t count;
        OK(viewrig_director_sweeps, director, {sweeps, VIEWRIG_MAX_SWEEPS, 0}, &count);
        for (size_t i = 0; i < count; i++) hits[i] = cast(sweeps[i]);
        OK(viewrig_director_answer, director, hits, count);
    }

    float weight(const char *camera) const {
        viewrig_directed_info info = viewrig_directed_info_default();
        OK(viewrig_director_inspect, director, camera, &info);
        return info.weight;
    }

    uint64_t hash() const {
        uint64_t hash;
        OK(viewrig_director_state_hash, director, &hash);
        return hash;
    }
};

struct Checkpoint {
    Vector feet;
    char bytes[16384];
};

// ---- What must hold of the picture, worked out with no help from the library.

struct Seen {
    Vector eye;
    int walled, pulled_in, aimed, locked, finished;
} seen[PLAYERS];

void watch(const Player &player, int number, int frame) {
    const viewrig_pose &eye = player.shot.pose;
    const Vector to_hero = player.feet + CHEST - eye.position, ahead = forward(eye.rotation);
    CHECK(!viewrig_status_has_fault(player.status));
    CHECK(player.shot.up.z > 0.999f && __builtin_fabsf(right(eye.rotation).z) < 0.03f);
    Seen &own = seen[number];
    const float moved = length(eye.position - own.eye);
    own.eye = eye.position;
    if (player.weight("intro") > 0) return CHECK(frame < 32 && eye.position.z >= 300);
    const viewrig_lens &lens = player.shot.lens;
    const float depth = dot(ahead, to_hero), across = dot(right(eye.rotation), to_hero) / depth;
    CHECK(depth > 100 && depth < 650 && across > lens.left && across < lens.right);
    // The answers are a frame old: the eye may be ahead of them by its move, and a cut has none.
    CHECK(player.shot.cut || clearance(eye.position) > 10 - moved);
    own.walled += clearance(eye.position) < 0;
    own.pulled_in += (player.status & VIEWRIG_STATUS_PULLED_IN) != 0;
    own.aimed += player.weight("aim") == 1 && depth < 250;
    own.finished += player.weight("finisher") == 1;
    const Vector to_ogre = OGRE - eye.position;
    const float place = dot(right(eye.rotation), to_ogre) / dot(ahead, to_ogre) / lens.right;
    own.locked += player.weight("lock") == 1 && place > 0.1f && place < 0.5f;
    // Both have turned right: the second pushed left, with an inverted stick at half the speed.
    if (frame == 128 + 21 * number) CHECK(number ? ahead.y > 0.4f && ahead.y < 0.5f : ahead.y > 0.75f);
}

Player straight[PLAYERS], rolled[PLAYERS];
Checkpoint checkpoints[PLAYERS];

} // namespace

void play() {
    CHECK(viewrig_director_self_test(nullptr, nullptr) == VIEWRIG_ERROR_MEMORY);
    viewrig_allocator allocator = viewrig_allocator_default();
    allocator.allocate = allocate, allocator.release = release;
    OK(viewrig_set_allocator, &allocator);

    viewrig_scene *scene;
    viewrig_archive archive = viewrig_archive_default();
    archive.read = [](void *, const char *, const void **, size_t *) { CHECK(false); };
    OK(viewrig_scene_parse_with, level_start, level_end - level_start, &archive, &scene);
    OK(viewrig_scene_state, scene, "aiming", &aiming);
    OK(viewrig_scene_state, scene, "locked", &locked);
    blow = viewrig_impulse_default();
    OK(viewrig_scene_impulse, scene, "blow", &blow);
    CHECK(blow.translation.y > 4.99f && blow.translation.z < -4.99f && blow.falloff.min == 500);
    for (int number = 0; number < PLAYERS; number++) {
        straight[number].join(scene, number);
        rolled[number].join(scene, number);
    }
    straight[0].check_the_designers_intro();
    straight[1].invert_and_slow_the_stick();
    rolled[1].invert_and_slow_the_stick();
    OK(viewrig_scene_destroy, scene);
    const size_t calls = arena.calls;

    // One pair knows every pad in time. The other guesses that they stay as they were, learns the
    // truth 8 frames later, and must then agree with the first to the bit.
    size_t mistakes = 0;
    for (int first = 0; first < FRAMES; first += ROLLBACK) {
        for (int number = 0; number < PLAYERS; number++) {
            Player &truth = straight[number], &peer = rolled[number];
            Checkpoint &saved = checkpoints[number];
            saved.feet = peer.feet;
            OK(viewrig_director_save, peer.director, saved.bytes, sizeof saved.bytes, nullptr);
            for (int i = 0; i < ROLLBACK; i++) peer.step(pad_of(number, first - 1));
            const uint64_t guessed = peer.hash();

            peer.feet = saved.feet;
            OK(viewrig_director_restore, peer.director, saved.bytes, sizeof saved.bytes, nullptr);
            OK(viewrig_director_shot, peer.director, &peer.shot);
            CHECK(first == 0 || length(peer.shot.pose.position - truth.shot.pose.position) == 0);
            for (int frame = first; frame < first + ROLLBACK; frame++) {
                truth.step(pad_of(number, frame));
                peer.step(pad_of(number, frame));
                CHECK(memcmp(&truth.shot, &peer.shot, sizeof peer.shot) == 0);
                watch(peer, number, frame);
            }
            CHECK(truth.hash() == peer.hash());
            mistakes += guessed != peer.hash();
        }
    }
    CHECK(viewrig_director_submit(rolled[0].director, "none", nullptr, &error) == VIEWRIG_ERROR_NOT_FOUND);
    CHECK(arena.calls == calls && mistakes >= 16);
    for (const Seen &own : seen) {
        CHECK(own.pulled_in > 20 && own.walled <= 3);
        CHECK(own.aimed > 5 && own.locked > 5 && own.finished > 5);
    }

    for (int number = 0; number < PLAYERS; number++) {
        OK(viewrig_director_destroy, straight[number].director);
        OK(viewrig_director_destroy, rolled[number].director);
    }
    OK(viewrig_director_self_test, nullptr);
    CHECK(arena.live == 0);
    print(mistakes), print(" wrong guesses were rolled back, with no call to the allocator\n");
}
