// A Vulkan device that culls and sorts a layer draws the bytes that the host's order gives.
#include "parade.h"

#include "conformance/random_look.h"

#include <math.h>
#include <stdlib.h>

/// The same scene twice. Only `on[DEVICE]` is the rig's.
enum { DEVICE, HOST, SIDES };

typedef struct twins {
    stage on[SIDES];
    trp_actor *crowds[SIDES];
    size_t count;
} twins;

static twins open_twins(rig *watched, trp_ordering ordering) {
    watched->desc.ordering = ordering;
    watched->desc.occlusion = TRP_OCCLUSION_OFF;
    watched->desc.allocator = (trp_allocator){0};
    twins both = {{*start_stage(watched), {TRP_BACKEND_VULKAN}}};
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_VULKAN);
    desc.ordering = TRP_ORDERING_HOST;
    desc.occlusion = TRP_OCCLUSION_OFF;
    assert_ok(trp_renderer_create(&desc, &both.on[HOST].renderer));
    assert_ok(trp_scene_create(both.on[HOST].renderer, NULL, &both.on[HOST].scene));
    return both;
}

static void close_twins(twins *both) {
    trp_renderer_destroy(both->on[HOST].renderer);
    free(both->crowds[DEVICE]);
    free(both->crowds[HOST]);
}

// One in `apart` is near the view, which has y = 0 in its middle. Half of them tie with others, on both zeros too.
static void add_crowds(twins *both, size_t count, size_t apart) {
    both->count = count;
    for (size_t side = 0; side < SIDES; side++) {
        stage *on = &both->on[side];
        assert_ok(trp_layer_set(on->scene, FIRST_LAYER, plain_layer(0, true)));
        assert_ok(trp_scene_set_camera(on->scene, &(trp_camera){.position = {0, -64}, .zoom = 1}));
        both->crowds[side] = calloc(count, sizeof(trp_actor));
        dice rolls = {3};
        trp_actor_desc desc = corner_desc((trp_source){.sheet = hero_sheet()}, 0, 0);
        for (size_t i = 0; i < count; i++) {
            desc.position.x = roll_float(&rolls, -20, 140) + (i % apart == 0 ? 0.0F : 1000.0F);
            desc.position.y = roll_float(&rolls, -80, 80);
            desc.position.y = roll_chance(&rolls, 0.5) ? truncf(desc.position.y) : desc.position.y;
            desc.tint = roll_rgb(&rolls);
            desc.added = roll_rgb(&rolls);
            desc.opacity = 0.6F;
            assert_ok(trp_actor_create(on->scene, &desc, &both->crowds[side][i]));
        }
    }
}

static void set_crowds_walking(twins *both) {
    for (size_t side = 0; side < SIDES; side++) {
        dice rolls = {4};
        for (size_t i = 0; i < both->count; i++) {
            set_motion(&both->on[side], both->crowds[side][i], .velocity = {0, roll_float(&rolls, -9, 9)});
        }
    }
}

// Returns what the rig's frame did.
static trp_frame_stats compare_after(twins *both, double seconds) {
    advance_by(&both->on[DEVICE], seconds);
    advance_by(&both->on[HOST], seconds);
    assert_same_pictures(&both->on[DEVICE], &both->on[HOST], 0);
    assert_int_equal(trp_renderer_frame_stats(both->on[HOST].renderer).device_ordered, 0);
    return trp_renderer_frame_stats(both->on[DEVICE].renderer);
}

static void a_crowd_that_walks_by_itself_is_sorted_with_no_upload(void **state) {
    twins both = open_twins(*state, TRP_ORDERING_DEVICE);
    add_crowds(&both, 9001, 1);
    assert_int_equal(compare_after(&both, 0).device_ordered, 9001);
    set_crowds_walking(&both);
    compare_after(&both, 0);
    for (int frame = 0; frame < 3; frame++) {
        const trp_frame_stats stats = compare_after(&both, 0.7);
        assert_true(stats.device_ordered == 9001 && stats.draw_calls == 1 && stats.upload_bytes == 0);
    }
    close_twins(&both);
}

// Past 262,144, each thread of the scan takes several tiles.
static void a_few_in_view_are_found_among_very_many(void **state) {
    need_usual_limits();
    twins both = open_twins(*state, TRP_ORDERING_DEVICE);
    add_crowds(&both, 270000, 61);
    assert_int_equal(compare_after(&both, 0).device_ordered, 270000);
    close_twins(&both);
}

static void edit(stage *on, trp_actor *crowd, size_t count, dice *rolls) {
    trp_actor *actor = &crowd[roll_below(rolls, (uint32_t)count)];
    const trp_actor other = crowd[roll_below(rolls, (uint32_t)count)];
    const uint32_t kind = roll_below(rolls, 5);
    if (!trp_actor_exists(on->scene, *actor)) {
        *actor = add_cell(on, 3, 60, roll_float(rolls, -60, 60));
    } else if (kind < 2) {
        assert_ok(trp_actor_set_depth(on->scene, *actor, kind == 0 ? roll_float(rolls, -1e6, 1e6) : -0.0F));
    } else if (kind == 2) {
        assert_ok(trp_actor_set_visible(on->scene, *actor, roll_chance(rolls, 0.5)));
    } else if (kind == 3) {
        assert_ok(trp_actor_destroy(on->scene, *actor));
    } else if (trp_actor_attach(on->scene, *actor, other, TRP_FOLLOW_ALL) == TRP_OK) {
        place(on, *actor, 1, roll_float(rolls, -3, 3));
    }
}

static void depths_families_births_and_deaths_are_followed(void **state) {
    twins both = open_twins(*state, TRP_ORDERING_DEVICE);
    add_crowds(&both, 3000, 1);
    set_crowds_walking(&both);
    for (uint64_t frame = 0; frame < 10; frame++) {
        assert_true(compare_after(&both, 0.2).device_ordered > 2000);
        for (size_t side = 0; side < SIDES; side++) {
            dice rolls = {frame};
            for (int i = 0; i < (frame == 5 ? 1000 : 30); i++) {
                edit(&both.on[side], both.crowds[side], both.count, &rolls);
            }
        }
    }
    close_twins(&both);
}

static void a_sorted_layer_is_a_call_of_its_own_and_its_buffers_go_with_it(void **state) {
    rig *watched = *state;
    twins both = open_twins(watched, TRP_ORDERING_DEVICE);
    for (size_t side = 0; side < SIDES; side++) {
        add_parade(&both.on[side]);
    }
    for (int frame = 0; frame < 4; frame++) {
        const trp_frame_stats stats = compare_after(&both, 0.3);
        assert_true(stats.draw_calls == 2 && stats.draw_causes[TRP_CAUSE_ORDERING] == 1);
        assert_in_range(stats.device_ordered, 1, stats.drawn - 1);
    }
    const size_t buffers = watched->device.buffers;
    for (size_t side = 0; side < SIDES; side++) {
        assert_ok(trp_layer_set(both.on[side].scene, FIRST_LAYER, plain_layer(0, false)));
    }
    const trp_frame_stats stats = compare_after(&both, 0);
    assert_true(stats.draw_calls == 1 && stats.device_ordered == 0);
    assert_int_equal(watched->device.buffers, buffers - 3);
    close_twins(&both);
    assert_empties(watched);
}

static void the_host_keeps_a_layer_that_needs_several_calls_or_is_too_long(void **state) {
    rig *watched = *state;
    watched->device.max_buffer_texels = 4096;
    twins both = open_twins(watched, TRP_ORDERING_DEVICE);
    add_crowds(&both, 2000, 1);
    assert_int_equal(compare_after(&both, 0).device_ordered, 2000);
    for (int i = 0; i < 100 * SIDES; i++) {
        add_cell(&both.on[i % SIDES], 2, 9, 9);
    }
    assert_int_equal(compare_after(&both, 0).device_ordered, 0);
    close_twins(&both);
    rig_stop(watched);

    both = open_twins(watched, TRP_ORDERING_DEVICE);
    add_crowds(&both, 500, 1);
    assert_int_equal(compare_after(&both, 0).device_ordered, 500);
    for (size_t i = 0; i < 500; i += 5) {
        assert_ok(trp_actor_set_blend(both.on[i % SIDES].scene, both.crowds[i % SIDES][i / 10], TRP_BLEND_SCREEN));
    }
    assert_int_equal(compare_after(&both, 0).device_ordered, 0);
    close_twins(&both);
}

static void sorting_goes_on_after_the_device_is_lost(void **state) {
    rig *watched = *state;
    twins both = open_twins(watched, TRP_ORDERING_DEVICE);
    add_crowds(&both, 500, 1);
    compare_after(&both, 0);
    watched->device.lost = true;
    assert_int_equal(compare_after(&both, 0).device_ordered, 500);
    assert_int_equal(watched->device.opens, 2);
    close_twins(&both);
}

// The frames, of up to 50, until the layer is ordered as asked.
static int frames_until(stage *on, bool on_device, double seconds) {
    int frames = 1;
    for (; frames < 50; frames++) {
        advance_by(on, seconds);
        if ((draw_stats(on).device_ordered > 0) == on_device) {
            break;
        }
    }
    return frames;
}

static twins open_walking_twins(rig *watched, size_t count) {
    twins both = open_twins(watched, TRP_ORDERING_AUTO);
    add_crowds(&both, count, 100);
    set_crowds_walking(&both);
    assert_ok(trp_scene_wait(both.on[DEVICE].scene, 60));
    return both;
}

static void auto_takes_hardware_while_a_large_layer_reorders_on_every_frame(void **state) {
    rig *watched = *state;
    watched->device.poses_as_hardware = true;
    twins both = open_walking_twins(watched, 17000);
    const int busy_frames = frames_until(&both.on[DEVICE], true, 0.125);
    assert_in_range(busy_frames, 8, 10);
    advance_by(&both.on[HOST], busy_frames * 0.125);
    assert_int_equal(compare_after(&both, 0.125).device_ordered, 17000);
    assert_int_equal(frames_until(&both.on[DEVICE], false, 0), 32);
    compare_after(&both, 0);
    close_twins(&both);
}

static void auto_leaves_a_small_layer_a_software_device_and_a_budget_to_the_host(void **state) {
    rig *watched = *state;
    for (int reason = 0; reason < 3; reason++) {
        watched->device.poses_as_hardware = reason != 1;
        watched->desc.cache.gpu_budget = reason == 2 ? 1 << 28 : 0;
        twins both = open_walking_twins(watched, reason == 0 ? 16000 : 17000);
        assert_int_equal(frames_until(&both.on[DEVICE], true, 0.125), 50);
        close_twins(&both);
        rig_stop(watched);
    }
}

static void auto_makes_no_frame_wait_for_the_sorts_shaders(void **state) {
    rig *watched = *state;
    watched->device.poses_as_hardware = true;
    watched->device.borrowed = NULL;
    watched->desc.variants = TRP_VARIANTS_GENERAL;
    twins both = open_walking_twins(watched, 17000);
    stage *on = &both.on[DEVICE];
    assert_int_equal(frames_until(on, true, 0.125), 50);
    assert_ok(trp_scene_warm_up(on->scene, 0));
    assert_int_equal(frames_until(on, true, 0.125), 1);
    assert_int_equal(trp_renderer_frame_stats(on->renderer).compiles, 0);
    close_twins(&both);
}

static void other_backends_order_on_the_host(void **state) {
    rig *watched = *state;
    watched->desc.ordering = TRP_ORDERING_DEVICE;
    stage *on = start_stage(watched);
    add_parade(on);
    const trp_frame_stats stats = draw_stats(on);
    assert_true(stats.drawn > 0 && stats.device_ordered == 0);
}

#define ON_VULKAN(test) TEST_ON(TRP_BACKEND_VULKAN, test, rig_set_up, rig_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_VULKAN(a_crowd_that_walks_by_itself_is_sorted_with_no_upload),
        ON_VULKAN(a_few_in_view_are_found_among_very_many),
        ON_VULKAN(depths_families_births_and_deaths_are_followed),
        ON_VULKAN(a_sorted_layer_is_a_call_of_its_own_and_its_buffers_go_with_it),
        ON_VULKAN(the_host_keeps_a_layer_that_needs_several_calls_or_is_too_long),
        ON_VULKAN(sorting_goes_on_after_the_device_is_lost),
        ON_VULKAN(auto_takes_hardware_while_a_large_layer_reorders_on_every_frame),
        ON_VULKAN(auto_leaves_a_small_layer_a_software_device_and_a_budget_to_the_host),
        ON_VULKAN(auto_makes_no_frame_wait_for_the_sorts_shaders),
        RIG_ONE(other_backends_order_on_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
