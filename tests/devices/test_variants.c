// When shader variants are compiled, and that the picture does not depend on it.
#include "conformance/dice.h"
#include "frame/renderer.h"
#include "support/effects.h"
#include "support/troop.h"
#include "vulkan/core.h"
#include <stdlib.h>
#include <time.h>

enum { USES = 11, MOST_FRAMES = 20000 };

static const char INVERT[] = "vec4 effect(vec2 texel) { vec4 c = trp_sample(texel); return vec4(c.a - c.rgb, c.a); }";

/// A scene that comes to use one feature after another.
typedef struct game {
    rig *on;
    trp_actor actors[4];
    trp_effect effect;
    trp_image target;
} game;

static PFN_vkCreateGraphicsPipelines create_pipelines;
static _Thread_local size_t pipelines_on_this_thread;

static VKAPI_ATTR VkResult VKAPI_CALL count_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                      const VkGraphicsPipelineCreateInfo *infos,
                                                      const VkAllocationCallbacks *callbacks, VkPipeline *made) {
    pipelines_on_this_thread += count;
    return create_pipelines(device, cache, count, infos, callbacks, made);
}

static rig *start_with(rig *on, trp_variants variants) {
    on->device.borrowed = NULL;
    on->desc.variants = variants;
    on->desc.occlusion = TRP_OCCLUSION_OFF;
    rig_start(on);
    if (on->desc.backend == TRP_BACKEND_VULKAN) {
        trp_vk_functions *vk = &trp_vk_core_of(on->device.inner)->vk;
        create_pipelines = vk->CreateGraphicsPipelines;
        vk->CreateGraphicsPipelines = count_pipelines;
    }
    return on;
}

static game begin_game(rig *on, trp_variants variants) {
    game made = {start_with(on, variants)};
    const char *url = archive_pattern(&on->art, 9, (trp_size){30, 20});
    for (int32_t i = 0; i < (int32_t)COUNT_OF(made.actors); i++) {
        made.actors[i] = rig_show(on, (trp_source){.url = url}, 35 + 12 * i, 10 + 9 * i);
    }
    assert_ok(trp_effect_create(on->renderer, &(trp_effect_desc){.glsl = INVERT}, &made.effect));
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {16, 16}}, &made.target));
    assert_ok(trp_scene_wait(on->scene, 10));
    return made;
}

static trp_result use_feature(const game *in, size_t number) {
    trp_scene *scene = in->on->scene;
    trp_layer_desc layer = trp_layer_desc_default();
    layer.opacity = 0.8F;
    switch (number) {
    case 0:
        return trp_actor_set_added(scene, in->actors[0], (trp_rgb){90, 90, 90});
    case 1:
        return trp_actor_set_scale(scene, in->actors[1], (trp_vec2){-1, 1.5F});
    case 2:
        return trp_actor_set_depth(scene, in->actors[0], 1);
    case 3:
        return trp_actor_set_size(scene, in->actors[2], (trp_vec2){41, 33}, TRP_FIT_STRETCH);
    case 4:
        return trp_actor_set_filter(scene, in->actors[2], TRP_FILTER_LINEAR);
    case 5:
        return trp_layer_set(scene, (trp_layer){0}, &layer);
    case 6:
        return trp_actor_set_blend(scene, in->actors[3], TRP_BLEND_MULTIPLY);
    case 7:
        return trp_actor_set_blend(scene, in->actors[3], TRP_BLEND_SCREEN);
    case 8:
        return trp_scene_set_camera(scene, &(trp_camera){.position = {0.3F, 0.7F}, .zoom = 1.1F, .snap = true});
    case 9:
        layer.effect = in->effect;
        return trp_layer_set(scene, (trp_layer){0}, &layer);
    default:
        rig_show(in->on, (trp_source){.image = in->target}, 0, 0);
        return TRP_OK;
    }
}

static trp_frame_stats stats_of(const rig *on) {
    return trp_renderer_frame_stats(on->renderer);
}

// Returns the variants that the frames of first uses waited for.
static size_t play(rig *on, trp_variants variants, trp_picture pictures[USES]) {
    const game played = begin_game(on, variants);
    rig_capture(on);
    pipelines_on_this_thread = 0;
    size_t compiles = 0;
    for (size_t i = 0; i < USES; i++) {
        assert_ok(use_feature(&played, i));
        pictures[i] = rig_keep_picture(on);
        compiles += stats_of(on).compiles;
        if (variants != TRP_VARIANTS_BACKGROUND) {
            assert_int_equal(stats_of(on).general_calls,
                             variants == TRP_VARIANTS_GENERAL ? stats_of(on).draw_calls : 0);
        }
    }
    assert_int_equal(pipelines_on_this_thread, on->desc.backend == TRP_BACKEND_VULKAN ? compiles : 0);
    rig_stop(on);
    return compiles;
}

static void assert_same(trp_picture *picture, const trp_picture *expected) {
    assert_int_equal(picture_difference(picture, expected), 0);
    trp_picture_destroy(picture);
}

static size_t save_cache(const rig *on, uint8_t **bytes) {
    size_t size = 0;
    assert_ok(trp_renderer_save_shader_cache(on->renderer, NULL, 0, &size));
    *bytes = malloc(size);
    size_t again = 0;
    assert_ok(trp_renderer_save_shader_cache(on->renderer, *bytes, size, &again));
    assert_int_equal(again, size);
    return size;
}

static void no_first_use_compiles_on_the_frame_and_the_pictures_are_the_same(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    trp_picture special[USES];
    assert_in_range(play(on, TRP_VARIANTS_INLINE, special), USES - 3, SIZE_MAX);
    for (trp_variants variants = TRP_VARIANTS_BACKGROUND; variants <= TRP_VARIANTS_GENERAL; variants += 2) {
        trp_picture pictures[USES];
        assert_int_equal(play(on, variants, pictures), 0);
        for (size_t i = 0; i < USES; i++) {
            assert_same(&pictures[i], &special[i]);
        }
    }
    for (size_t i = 0; i < USES; i++) {
        trp_picture_destroy(&special[i]);
    }
}

static void a_warm_up_for_motion_readies_the_general_variant_that_draws_families_the_same(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    trp_picture pictures[2];
    for (size_t general = 0; general < 2; general++) {
        const game played = begin_game(on, general ? TRP_VARIANTS_GENERAL : TRP_VARIANTS_INLINE);
        assert_ok(trp_scene_warm_up(on->scene, TRP_USE_MOTION));
        assert_ok(trp_actor_set_motion(on->scene, played.actors[0], (trp_motion){{9, 20}, .spin = 1}));
        assert_ok(trp_actor_attach(on->scene, played.actors[1], played.actors[0], TRP_FOLLOW_ALL));
        assert_ok(trp_scene_advance(on->scene, 0.3));
        pictures[general] = rig_keep_picture(on);
        assert_true(stats_of(on).general_calls == general && stats_of(on).compiles == !general);
        rig_stop(on);
    }
    assert_same(&pictures[1], &pictures[0]);
    trp_picture_destroy(&pictures[0]);
}

static void the_general_variant_draws_a_busy_scene_the_same(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    trp_picture pictures[2];
    for (size_t general = 0; general < 2; general++) {
        add_troop(start_with(on, general ? TRP_VARIANTS_GENERAL : TRP_VARIANTS_INLINE), 600, false, NULL);
        assert_ok(trp_scene_advance(on->scene, 0.3));
        pictures[general] = rig_keep_picture(on);
        rig_stop(on);
    }
    assert_same(&pictures[1], &pictures[0]);
    trp_picture_destroy(&pictures[0]);
}

static void a_variant_takes_over_once_it_is_compiled_in_the_background(void **state) {
    const game played = begin_game(*state, TRP_VARIANTS_BACKGROUND);
    if (played.on->device.inner->variants != TRP_VARIANTS_BACKGROUND) {
        skip();
    }
    trp_picture general = rig_keep_picture(played.on);
    assert_int_equal(stats_of(played.on).general_calls, 1);
    for (size_t frame = 0; stats_of(played.on).general_calls > 0; frame++) {
        assert_in_range(frame, 0, MOST_FRAMES);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        rig_capture(played.on);
        assert_int_equal(stats_of(played.on).compiles, 0);
    }
    assert_same(&general, &played.on->picture);
}

static void after_a_warm_up_the_uses_that_it_was_told_of_change_no_variant(void **state) {
    for (trp_variants variants = TRP_VARIANTS_INLINE; variants <= TRP_VARIANTS_GENERAL; variants++) {
        const game played = begin_game(*state, variants);
        assert_ok(trp_scene_warm_up(played.on->scene, TRP_USE_ALL));
        for (size_t i = 0; i < 8; i++) {
            assert_ok(use_feature(&played, i));
            rig_capture(played.on);
            assert_int_equal(stats_of(played.on).compiles + stats_of(played.on).general_calls, 0);
        }
        assert_ok(use_feature(&played, 9));
        assert_ok(trp_scene_warm_up(played.on->scene, 0));
        rig_capture(played.on);
        assert_int_equal(stats_of(played.on).compiles + stats_of(played.on).general_calls, 0);
        rig_stop(played.on);
    }
}

static void a_saved_cache_loads_into_the_next_renderer_and_draws_the_same(void **state) {
    rig *on = *state;
    on->desc.allocator = (trp_allocator){0};
    begin_game(on, TRP_VARIANTS_INLINE);
    trp_picture first = rig_keep_picture(on);
    uint8_t *bytes = NULL;
    const size_t size = save_cache(on, &bytes);
    rig_stop(on);
    begin_game(on, TRP_VARIANTS_INLINE);
    assert_ok(trp_renderer_load_shader_cache(on->renderer, (trp_bytes){bytes, size}));
    free(bytes);
    assert_same(&first, rig_capture(on));
    // Mesa has no program binaries while its own cache is off.
    if (on->desc.backend == TRP_BACKEND_GL && size > 100) {
        assert_int_equal(stats_of(on).compiles, 0);
        assert_int_equal(save_cache(on, &bytes), size);
        free(bytes);
    }
}

static void a_cache_that_is_damaged_or_anothers_is_refused(void **state) {
    rig *on = start_with(*state, TRP_VARIANTS_INLINE);
    uint8_t *bytes = NULL;
    const size_t size = save_cache(on, &bytes);
    for (size_t i = 0; i < TRP_MIN(size, 64); i++) {
        assert_fails(trp_renderer_load_shader_cache(on->renderer, (trp_bytes){bytes, i}), TRP_ERROR_FORMAT, "cache");
        bytes[i] ^= 1;
        assert_fails(trp_renderer_load_shader_cache(on->renderer, (trp_bytes){bytes, size}), TRP_ERROR_FORMAT,
                     "damaged");
        bytes[i] ^= 1;
    }
    trp_renderer *other = NULL;
    assert_ok(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_NULL}, &other));
    assert_fails(trp_renderer_load_shader_cache(other, (trp_bytes){bytes, size}), TRP_ERROR_FORMAT, "on null");
    trp_renderer_destroy(other);
    // With the checksum out of the way, the device still knows another driver's.
    bytes[TRP_MIN(size - 1, 16)] ^= 1;
    trp_device *device = on->device.inner;
    assert_fails(device->ops->load_cache(device, (trp_bytes){bytes + 4, size - 4}), TRP_ERROR_FORMAT, "the driver");
    free(bytes);
}

static void fuzzed_records_of_program_binaries_are_read_within_bounds(void **state) {
    rig *on = begin_game(*state, TRP_VARIANTS_INLINE).on;
    rig_capture(on);
    uint8_t *bytes = NULL;
    enum { HEADER = 12, WORDS = 40 };
    assert_in_range(save_cache(on, &bytes), HEADER, SIZE_MAX);
    dice rolls = {14};
    for (size_t round = 0; round < 500; round++) {
        uint32_t words[WORDS];
        for (size_t i = 0; i < WORDS; i++) {
            words[i] = roll_chance(&rolls, 0.9) ? roll_below(&rolls, 40) : UINT32_MAX - roll_below(&rolls, 40);
        }
        memcpy(words, bytes + 4, HEADER - 4);
        const size_t size = HEADER + roll_below(&rolls, sizeof words - HEADER);
        assert_ok(on->device.inner->ops->load_cache(on->device.inner, (trp_bytes){words, size}));
        size_t saved = 0;
        assert_ok(trp_renderer_save_shader_cache(on->renderer, NULL, 0, &saved));
        assert_in_range(saved, size, SIZE_MAX);
    }
    free(bytes);
}

static void unknown_variants_and_uses_are_refused(void **state) {
    rig *on = rig_start(*state);
    assert_fails(trp_scene_warm_up(on->scene, TRP_USE_ALL + 1), TRP_ERROR_ARGUMENT, "trp_use");
    assert_fails(trp_scene_warm_up(NULL, 0), TRP_ERROR_ARGUMENT, "scene");
    assert_fails(trp_renderer_save_shader_cache(on->renderer, NULL, 1, &(size_t){0}), TRP_ERROR_ARGUMENT, "data");
    assert_fails(trp_renderer_create(&(trp_renderer_desc){.variants = 4}, &(trp_renderer *){NULL}), TRP_ERROR_ARGUMENT,
                 "variants");
}

int main(void) {
    need_glsl_compiler();
    const struct CMUnitTest tests[] = {
        RIG_DRIVERS(no_first_use_compiles_on_the_frame_and_the_pictures_are_the_same),
        RIG_DRIVERS(a_warm_up_for_motion_readies_the_general_variant_that_draws_families_the_same),
        RIG_DRIVERS(the_general_variant_draws_a_busy_scene_the_same),
        RIG_DRIVERS(a_variant_takes_over_once_it_is_compiled_in_the_background),
        RIG_DRIVERS(after_a_warm_up_the_uses_that_it_was_told_of_change_no_variant),
        RIG_DRIVERS(a_saved_cache_loads_into_the_next_renderer_and_draws_the_same),
        RIG_DRIVERS(a_cache_that_is_damaged_or_anothers_is_refused),
        RIG_ONE(fuzzed_records_of_program_binaries_are_read_within_bounds),
        RIG_NULL(unknown_variants_and_uses_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
