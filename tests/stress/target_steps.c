// target.h, effect.h and sprite.h.
#include "stress/assets.h"
#include "stress/values.h"

enum { MOST_SPRITES = 4 };

// Among the episode's images, targets would seldom be chosen.
trp_image any_target(void) {
    const bool usable =
        holds_any(IMAGE) && run.renderer->target.id != 0 &&
        trp_image_get_info(run.renderer->renderer, run.renderer->target, &(trp_image_info){0}) == TRP_OK;
    run.expected.unsure = true;
    return usable && !one_in(4) ? run.renderer->target : any_image();
}

static void create_target(void) {
    const trp_target_desc desc = {any_size(64), one_in(3) ? (is_odd() ? any_image_url() : "pak:/target") : NULL,
                                  one_in(2)};
    trp_image target = {0};
    if (CALL(trp_image_create_target(the_renderer(), NEEDED(&desc), OUTPUT(&target)))) {
        run.renderer->target = target;
        keep_or_release(IMAGE, target.id);
    }
}

static void draw_into(void) {
    const trp_view *views = NULL;
    const size_t count = any_views(&views);
    SETTLING_CALL(trp_renderer_draw_into(the_renderer(), any_target(), views, count));
}

static void draw_into_own_target(void) {
    const trp_view view = {the_scene(), .target = any_target()};
    SETTLING_CALL(trp_renderer_draw_into(the_renderer(), view.target, &view, 1));
}

static void draw_into_pixels(void) {
    enum { MOST_SIDE = 48 };
    static uint32_t pixels[MOST_SIDE * MOST_SIDE];
    const trp_view *views = NULL;
    const size_t count = any_views(&views);
    const trp_size size = {is_odd() ? -1 : (int32_t)below(MOST_SIDE + 1), (int32_t)below(MOST_SIDE + 1)};
    const trp_cpu_target target = {OPTIONAL(pixels), size, is_odd() ? 1 : 0, any_enum(2), one_in(2)};
    run.expected.invalid |= run.backend != TRP_BACKEND_CPU;
    SETTLING_CALL(trp_cpu_draw(the_renderer(), NEEDED(&target), views, count));
}

static void create_readback(void) {
    trp_readback readback = {0};
    if (SETTLING_CALL(trp_readback_create(the_renderer(), any_target(), OUTPUT(&readback)))) {
        keep_or_release(READBACK, readback.id);
    }
}

static void wait_for_readback(void) {
    trp_picture picture = {0};
    CALL(trp_readback_wait(the_renderer(), (trp_readback){any_handle(READBACK)}, any_patience(), OUTPUT(&picture)));
    trp_picture_destroy(&picture);
}

static void destroy_readback(void) {
    const trp_readback readback = {any_handle(READBACK)};
    if (CALL(trp_readback_destroy(the_renderer(), readback))) {
        end_handle(READBACK, readback.id);
    }
}

static void create_effect(void) {
    static const uint32_t not_spirv[] = {1, 2, 3};
    // Compiling is slow.
    if (run.backend != TRP_BACKEND_NULL && holds_any(EFFECT)) {
        return;
    }
    const trp_effect_desc desc = {
        .glsl =
            is_odd() ? ONE_OF(const char *, NULL, "", "vec4 effect(") : "vec4 effect(vec2 texel) { return vec4(1); }",
        .spirv = is_odd() ? (trp_bytes){OPTIONAL(not_spirv), below(sizeof not_spirv + 1)} : (trp_bytes){0},
        .margin = any_int(0, TRP_MAX_EFFECT_MARGIN),
        .name = ONE_OF(const char *, NULL, "%s"),
    };
    trp_effect effect = {0};
    if (CALL(trp_effect_create(the_renderer(), NEEDED(&desc), OUTPUT(&effect)))) {
        keep_or_release(EFFECT, effect.id);
    }
}

static void destroy_effect(void) {
    const trp_effect effect = {any_handle(EFFECT)};
    run.expected.stale |= effect.id == 0;
    if (CALL(trp_effect_destroy(the_renderer(), effect))) {
        end_handle(EFFECT, effect.id);
    }
}

static trp_sprite any_sprite(trp_matrix *matrix) {
    trp_sprite sprite = PLAIN_CALL(trp_sprite_default());
    sprite.source = any_source();
    if (one_in(4)) {
        *matrix = any_matrix();
        sprite.matrix = matrix;
    } else {
        sprite.position = any_vec2(-20, 100);
        sprite.rotation = any_float(-7, 7);
        sprite.scale = any_vec2(-3, 3);
    }
    sprite.size = any_vec2(0, 60);
    sprite.fit = any_enum(3);
    sprite.has_pivot = one_in(4);
    sprite.pivot = sprite.has_pivot ? any_vec2(-1, 2) : sprite.pivot;
    sprite.opacity = any_float(0, 2);
    sprite.blend = any_enum(4);
    sprite.filter = any_enum(3);
    sprite.layer = any_layer();
    sprite.depth = any_float(-5, 5);
    return sprite;
}

static void submit(void) {
    trp_sprite sprites[MOST_SPRITES];
    trp_matrix matrices[MOST_SPRITES];
    const size_t count = 1 + below(MOST_SPRITES);
    for (size_t i = 0; i < count; i++) {
        sprites[i] = any_sprite(&matrices[i]);
    }
    SETTLING_CALL(
        trp_scene_submit(the_scene(), NEEDED(sprites), one_in(2) ? sizeof *sprites : 0, is_odd() ? SIZE_MAX : count));
}

const step target_steps[] = {
    {create_target, 4},
    {draw_into, 8, 1 << IMAGE},
    {draw_into_own_target, 2, 1 << IMAGE},
    {draw_into_pixels, 4},
    {create_readback, 4, 1 << IMAGE},
    {wait_for_readback, 8, 1 << READBACK},
    {destroy_readback, 4, 1 << READBACK},
    {create_effect, 3},
    {destroy_effect, 2, 1 << EFFECT},
    {submit, 12},
    {0},
};
