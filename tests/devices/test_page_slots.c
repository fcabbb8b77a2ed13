// Scenes with more textures than a device is sure to bind at once.
#include "support/effects.h"
#include "support/rig.h"

enum { CELL = 4, COLUMNS = RIG_SIDE / CELL, ROUNDS = 3 };

static trp_rgba color_of(size_t texture) {
    return (trp_rgba){(uint8_t)texture, (uint8_t)(texture * 7), (uint8_t)(texture / 256 * 99), 255};
}

// In turn at first, and then in no order.
static size_t texture_of(size_t sprite, size_t count) {
    return (sprite < count ? sprite : sprite * sprite * 31 / 7) % count;
}

// Each target is a texture of its own.
static void show_textures(rig *on, size_t count) {
    trp_image *targets = test_malloc(count * sizeof *targets);
    for (size_t i = 0; i < count; i++) {
        assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {CELL, CELL}}, &targets[i]));
        assert_ok(trp_scene_set_background(on->scene, color_of(i)));
        assert_ok(trp_renderer_draw_into(on->renderer, targets[i], &(trp_view){on->scene}, 1));
    }
    for (size_t i = 0; i < count * ROUNDS; i++) {
        rig_show(on, (trp_source){.image = targets[texture_of(i, count)]}, (int32_t)(i % COLUMNS * CELL),
                 (int32_t)(i / COLUMNS * CELL));
    }
    test_free(targets);
}

// Returns the draw calls.
static size_t check_textures(rig *on, size_t count) {
    const trp_picture *picture = rig_capture(on);
    for (size_t i = 0; i < count * ROUNDS; i++) {
        const trp_rgba drawn = pixel_at(picture, (int32_t)(i % COLUMNS * CELL), (int32_t)(i / COLUMNS * CELL));
        const trp_rgba expected = color_of(texture_of(i, count));
        assert_memory_equal(&drawn, &expected, sizeof drawn);
    }
    return trp_renderer_frame_stats(on->renderer).draw_calls;
}

static void as_many_textures_as_the_device_has_slots_are_one_call(void **state) {
    rig *on = rig_start(*state);
    show_textures(on, on->device.inner->page_slots);
    assert_int_equal(check_textures(on, on->device.inner->page_slots), 1);
}

static void more_than_that_draw_right_on_a_software_device_and_on_hardware(void **state) {
    rig *on = *state;
    size_t calls[2];
    for (size_t software = 0; software < 2; software++) {
        rig_start(on)->device.device.info.software = software;
        const size_t count = on->device.inner->page_slots + 19;
        show_textures(on, count);
        calls[software] = check_textures(on, count);
        rig_stop(on);
    }
    assert_in_range(calls[0], 2, calls[1]);
}

static void an_effect_reads_any_number_of_textures(void **state) {
    rig *on = rig_start(*state);
    show_textures(on, 40);
    const char *glsl = "vec4 effect(vec2 texel) { return trp_sample(texel); }";
    trp_layer_desc layer = trp_layer_desc_default();
    assert_ok(trp_effect_create(on->renderer, &(trp_effect_desc){.glsl = glsl, .spirv = compile_effect(glsl)},
                                &layer.effect));
    assert_ok(trp_layer_set(on->scene, (trp_layer){0}, &layer));
    assert_in_range(check_textures(on, 40), 3, SIZE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_EACH(as_many_textures_as_the_device_has_slots_are_one_call),
        RIG_EACH(more_than_that_draw_right_on_a_software_device_and_on_hardware),
        RIG_DRIVERS(an_effect_reads_any_number_of_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
