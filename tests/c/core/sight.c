/* What cameras see: lists, boxes, shares, walls and tallies, from shots and from a batch. */

#include "core.h"

enum { SUBJECTS = 5, CAMERAS = 3, ROOM = SUBJECTS * CAMERAS };

/* The game's own struct, which is read in place. */
typedef struct actor {
    double health;
    viewrig_subject body;
} actor;

typedef struct job {
    viewrig_list lists[CAMERAS];
    viewrig_seen seen[ROOM];
    viewrig_rect boxes[ROOM];
    float visible[ROOM];
    viewrig_tally tallies[SUBJECTS];
} job;

/* A wall at z = -8, to the right of x = 1. */
static void wall(void *calls, const viewrig_sweep *rays, uint32_t *blocked, size_t count) {
    ++*(int *)calls;
    for (size_t i = 0; i < count; i++) {
        float along = (-8.0f - rays[i].origin.z) / rays[i].direction.z;
        blocked[i] = along < rays[i].length && rays[i].origin.x + rays[i].direction.x * along > 1.0f;
    }
}

static void wall_in_unreal(void *user, const viewrig_sweep *rays, uint32_t *blocked, size_t count) {
    (void)user;
    for (size_t i = 0; i < count; i++) blocked[i] = rays[i].direction.x * rays[i].length > 800.0f;
}

static viewrig_look writing_to(job *out, viewrig_look look) {
    memset(out, 0, sizeof *out);
    look.lists = out->lists;
    look.seen = out->seen;
    look.boxes = out->boxes;
    look.visible = out->visible;
    look.room = ROOM;
    look.tallies = out->tallies;
    return look;
}

void test_sight(void) {
    actor actors[SUBJECTS] = {
        {1.0, {{0.0f, 0.0f, -5.0f}, 1.0f, 0.0f}},   /* Ahead. */
        {1.0, {{0.0f, 0.0f, -12.0f}, 0.25f, 1.8f}}, /* Behind that. */
        {1.0, {{6.0f, 0.0f, -12.0f}, 0.25f, 1.8f}}, /* Behind the wall. */
        {1.0, {{0.0f, 0.0f, 9.0f}, 0.25f, 1.8f}},   /* Behind the cameras. */
        {1.0, {{NAN, 0.0f, -3.0f}, 0.25f, 1.8f}},
    };
    viewrig_array subjects = {&actors[0].body, SUBJECTS, sizeof(actor)};
    viewrig_sight config = viewrig_sight_default();
    CHECK(config.range == 30.0f && config.limit == UINT32_MAX && config.rays == 8);
    config.nearest_first = 1;
    viewrig_memory needed;
    viewrig_index *index;
    OK(viewrig_index_memory, SUBJECTS, &needed);
    void *memory = allocate(needed);
    OK(viewrig_index_init, memory, needed.size, &config, subjects, &index);

    viewrig_follow follow = viewrig_follow_default();
    follow.arm = vec3(0.0f, 0.0f, 1.0f);
    viewrig_batch *batch = new_batch(VIEWRIG_FOLLOW, CAMERAS);
    for (int i = 0; i < CAMERAS; i++) OK(viewrig_batch_add, batch, &follow.header, NULL);
    viewrig_vec3 targets[CAMERAS] = {{0.0f, 0.0f, -1.0f}, {0.0f, 0.0f, -3.0f}, {0.0f, 0.0f, -6.0f}};
    viewrig_shot shots[CAMERAS];
    viewrig_batch_io io = viewrig_batch_io_default();
    io.inputs = (viewrig_array){targets, CAMERAS, 0};
    io.shots = (viewrig_array_mut){shots, CAMERAS, 0};
    OK(viewrig_batch_step, batch, NULL, DT, &io, NULL);

    int calls = 0;
    uint32_t inside[CAMERAS] = {VIEWRIG_NONE, VIEWRIG_NONE, 0};
    viewrig_look look = viewrig_look_default();
    look.shots = (viewrig_array){shots, CAMERAS, 0};
    look.inside = (viewrig_array){inside, CAMERAS, 0};
    look.scratch_words = viewrig_look_words(SUBJECTS);
    look.scratch = malloc(look.scratch_words * sizeof(uint32_t));
    look.user = &calls;
    look.walls = wall;

    job whole, first, rest;
    viewrig_status status;
    look = writing_to(&whole, look);
    OK(viewrig_index_look, index, 0, CAMERAS, &look, &status);
    CHECK(status == VIEWRIG_STATUS_INPUT_REJECTED && whole.tallies[4].status == status && calls == 3);
    CHECK(whole.lists[0].len == 3 && whole.lists[2].first == 6 && whole.lists[2].found == 2);
    CHECK(whole.seen[0].subject == 0 && whole.seen[0].distance == 5.0f && whole.seen[2].subject == 2);
    NEAR(whole.boxes[0].max.y, 1.0 / sqrt(24.0) / follow.lens.top);
    CHECK(whole.visible[0] == 1.0f && whole.visible[1] == 0.0f && whole.visible[2] == 0.0f);
    CHECK(whole.tallies[0].cameras == 2 && whole.tallies[0].best == 1);
    CHECK(whole.tallies[1].cameras == 1 && whole.tallies[1].best == 2);
    CHECK(whole.tallies[2].cameras == 0 && whole.tallies[2].best == VIEWRIG_NONE);

    /* Two jobs, on the batch itself. */
    look.batch = batch;
    REFUSED(VIEWRIG_ERROR_VALUE, "`shots`", viewrig_index_look, index, 0, 1, &look, NULL);
    look.shots = (viewrig_array){NULL, 0, 0};
    look = writing_to(&first, look);
    OK(viewrig_index_look, index, 0, 1, &look, NULL);
    look = writing_to(&rest, look);
    OK(viewrig_index_look, index, 1, 2, &look, NULL);
    OK(viewrig_tallies_merge, rest.tallies, first.tallies, SUBJECTS);
    SAME(rest.tallies, whole.tallies);
    CHECK(memcmp(rest.boxes, whole.boxes + 3, 5 * sizeof(viewrig_rect)) == 0);

    /* The first camera again, in Unreal's axes and centimetres. */
    const viewrig_axes axes = VIEWRIG_AXES_UNREAL;
    viewrig_subject theirs[2] = {{{500, 0, 0}, 100, 0}, {{1200, 600, 0}, 25, 180}};
    viewrig_sight far = config;
    far.range = 1400.0f;
    viewrig_shot shot = shots[0];
    shot.lens.near_clip *= 100.0f;
    shot.lens.far_clip *= 100.0f;
    viewrig_look in_axes = writing_to(&first, look);
    in_axes.batch = NULL;
    in_axes.shots = (viewrig_array){&shot, 1, 0};
    in_axes.walls = wall_in_unreal;
    viewrig_index *second;
    void *more = allocate(needed);
    OK(viewrig_index_init_in, &axes, more, needed.size, &far, (viewrig_array){theirs, 2, 0}, &second);
    OK(viewrig_index_look_in, &axes, second, 0, 1, &in_axes, NULL);
    CHECK(first.lists[0].len == 2 && first.visible[0] == 1.0f && first.visible[1] == 0.0f);
    NEAR(first.seen[0].distance, 500.0);
    NEAR(first.boxes[1].min.x, whole.boxes[2].min.x);
    NEAR(first.boxes[1].max.y, whole.boxes[2].max.y);
    free(more);

    look.room = 1;
    OK(viewrig_index_look, index, 0, 1, &look, NULL);
    CHECK(rest.lists[0].len == 1 && rest.lists[0].found == 3 && rest.seen[0].subject == 0);
    CHECK(rest.lists[0].status == VIEWRIG_STATUS_TARGETS_FULL);

    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "`inside`", viewrig_index_look, index, 2, 2, &look, NULL);
    look.scratch_words--;
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "`scratch`", viewrig_index_look, index, 0, 1, &look, NULL);
    REFUSED(VIEWRIG_ERROR_TOO_SMALL, "`memory`", viewrig_index_init, memory, 64, &config, subjects, &index);
    config.range = -1.0f;
    REFUSED(VIEWRIG_ERROR_CONFIG, "`range`", viewrig_index_init, memory, needed.size, &config, subjects, &index);
    free(look.scratch);
    free(batch);
    free(memory);
}
