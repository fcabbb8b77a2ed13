// Lists that are patched, against a sort from scratch. TROUPE_TEST_SEEDS asks for more series of edits.
#include "frame/stage.h"
#include "support/census.h"
#include "support/seeds.h"

#include <math.h>
#include <stdlib.h>

enum { ACTORS = 20000, WORLD_SIDE = 1500, SCREEN_SIDE = 128, FRAMES = 70 };

/// No sprite reaches this far from its position, in world units.
static const float FAR = REEL_CELL;

/// One that sees all, one that sees about half, one that sees little, and one that is drawn only now and then.
typedef enum view_kind { WHOLE, HALF, NEAR, SELDOM, VIEW_KINDS } view_kind;

typedef struct tally {
    size_t patched, culled;
} tally;

static float distance_from_view(const trp_camera *camera, trp_vec2 at) {
    const float side = SCREEN_SIDE / camera->zoom;
    return fmaxf(fmaxf(camera->position.x - at.x, at.x - camera->position.x - side),
                 fmaxf(camera->position.y - at.y, at.y - camera->position.y - side));
}

static bool needs_own_call(trp_blend blend, trp_blend before) {
    return blend != before && (blend > TRP_BLEND_ADD || before > TRP_BLEND_ADD);
}

// The sequence must be the sorted census, less the hidden, and less some of those that are out of view.
// Returns the draw calls that it needs.
static size_t check_sequence(const census *all, const trp_sequence *sequence, const trp_camera *camera, bool is_exact) {
    const uint32_t *slots = sequence->slots.items;
    size_t place = sequence->segments.count > 0 ? sequence->segments.items[0].first : sequence->slots.count;
    size_t listed = 0;
    size_t calls = 0;
    trp_blend blend = TRP_BLEND_NORMAL;
    for (const citizen *who = all->citizens; who < all->citizens + all->count; who++) {
        while (place < sequence->slots.count && slots[place] == TRP_GAP) {
            place++;
        }
        const bool shown = who->visible && all->layer_descs[who->layer].visible;
        const float distance = distance_from_view(camera, who->position);
        if (place < sequence->slots.count && all->scene->store.user_data[slots[place]] == who->birth) {
            assert_true(shown && (!is_exact || distance < FAR + 2 / camera->zoom));
            calls += listed++ == 0 || needs_own_call(who->blend, blend);
            blend = who->blend;
            place++;
        } else {
            assert_true(!shown || distance >= REEL_CELL / 2.0F);
        }
    }
    assert_int_equal(place, sequence->slots.count);
    assert_int_equal(listed, sequence->sprites);
    return calls;
}

static void draw_and_check(stage *on, census *all, const trp_camera cameras[VIEW_KINDS], size_t count, tally *seen) {
    trp_view views[VIEW_KINDS];
    for (size_t i = 0; i < count; i++) {
        views[i] = (trp_view){all->scene, &cameras[i]};
    }
    const size_t sorted = all->scene->work.counters.sorted;
    assert_ok(trp_renderer_draw(on->renderer, views, count));
    census_sort(all);
    size_t calls = 0;
    for (size_t i = 0; i < count; i++) {
        const trp_sequence *sequence = &trp_stage_of(all->scene)->views.items[i].list.in_view;
        calls += check_sequence(all, sequence, &cameras[i], i == NEAR);
    }
    const trp_frame_stats stats = trp_renderer_frame_stats(on->renderer);
    assert_int_equal(stats.draw_calls, calls);
    seen->patched += all->scene->work.counters.sorted - sorted < all->count / 4;
    seen->culled += stats.culled > all->count;
}

static void change_something(census *all, trp_camera cameras[VIEW_KINDS]) {
    dice *rolls = &all->rolls;
    census_edit(all, roll_below(rolls, roll_chance(rolls, 0.9) ? 150 : 3000));
    if (roll_chance(rolls, 0.1)) {
        census_edit_layer(all);
    }
    if (roll_chance(rolls, 0.04)) {
        census_move_all(all);
    }
    for (view_kind kind = HALF; kind < VIEW_KINDS; kind++) {
        const double stride = roll_chance(rolls, 0.9) ? 6 : 100;
        cameras[kind].position.x += roll_chance(rolls, 0.6) ? roll_float(rolls, -stride, stride) : 0;
        cameras[kind].position.y += roll_chance(rolls, 0.3) ? roll_float(rolls, -stride, stride) : 0;
    }
}

static void each_list_is_what_a_sort_from_scratch_gives(void **state) {
    stage *on = *state;
    tally seen = {0};
    for (uint64_t seed = 1; seed <= seed_count(1); seed++) {
        trp_scene *scene = NULL;
        assert_ok(trp_scene_create(on->renderer, NULL, &scene));
        census all;
        census_begin(&all, scene, ACTORS, WORLD_SIDE, seed);
        const float whole = (float)SCREEN_SIDE / WORLD_SIDE;
        trp_camera cameras[VIEW_KINDS] = {
            {.zoom = whole}, {.zoom = whole * 1.4F}, {{300, 0}, .zoom = 0.5F}, {{500, 500}, .zoom = 0.3F}};
        for (int frame = 0; frame < FRAMES; frame++) {
            draw_and_check(on, &all, cameras, frame % 5 == 0 ? VIEW_KINDS : SELDOM, &seen);
            change_something(&all, cameras);
            if (frame == FRAMES - 15) {
                census_destroy(&all, all.count * 4 / 5);
                for (int step = 0; step < 200; step++) {
                    assert_ok(trp_scene_advance(scene, 0));
                }
                assert_int_equal(scene->compactions, 1);
            }
        }
        census_end(&all);
        trp_scene_destroy(scene);
    }
    assert_true(seen.patched > FRAMES / 3 && seen.culled > FRAMES / 2);
}

// The device holds the gaps and the patches of many frames.
static void a_patched_scene_draws_as_a_fresh_one_does(void **state) {
    stage *on = *state;
    trp_renderer_desc desc = stage_renderer_desc(on->backend);
    desc.occlusion = TRP_OCCLUSION_OFF;
    desc.size = (trp_size){400, 400};
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    assert_ok(trp_renderer_create(&desc, &renderer));
    assert_ok(trp_scene_create(renderer, NULL, &scene));
    census all;
    census_begin(&all, scene, ACTORS, 400, 7);
    for (int frame = 1; frame <= 18; frame++) {
        census_edit(&all, 120);
        if (frame % 4 == 0) {
            census_edit_layer(&all);
        }
        trp_picture patched = {0};
        assert_ok(trp_scene_capture(scene, (trp_size){0}, &patched));
        if (frame % 6 == 0) {
            trp_scene *twin = NULL;
            trp_picture fresh = {0};
            assert_ok(trp_scene_create(renderer, NULL, &twin));
            census_sort(&all);
            census_copy(&all, twin);
            assert_ok(trp_scene_capture(twin, (trp_size){0}, &fresh));
            assert_int_equal(picture_difference(&patched, &fresh), 0);
            trp_picture_destroy(&fresh);
            trp_scene_destroy(twin);
        }
        trp_picture_destroy(&patched);
    }
    const trp_sequence *sequence = &trp_stage_of(scene)->views.items[0].list.in_view;
    assert_true(sequence->slots.count > sequence->sprites + 100);
    census_end(&all);
    trp_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(each_list_is_what_a_sort_from_scratch_gives),
        ON_EACH(a_patched_scene_draws_as_a_fresh_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
