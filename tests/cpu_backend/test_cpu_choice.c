// When TRP_BACKEND_AUTO takes the CPU, and how it leaves that for an effect. The devices are the real ones, under an
// opener that can hide them or call them hardware.
#include "frame/renderer_open.h"
#include "platform/headless.h"
#include "support/effects.h"
#include "support/meter.h"
#include "support/props.h"

#include <math.h>

#define SWAP "vec4 effect(vec2 texel) { return trp_sample(texel).grba; }"

static struct fixture {
    bool is_missing[BACKEND_LIMIT], is_hardware[BACKEND_LIMIT];
    meter memory;
    stage stage;
    trp_image target;
    trp_readback readback;
} on;

static trp_result open_device(void *context, trp_backend backend, const trp_device_options *options,
                              trp_device **device) {
    if (on.is_missing[backend]) {
        return trp_error_set(TRP_ERROR_NO_DEVICE, "is hidden by the test");
    }
    const trp_result result = trp_headless_open(context, backend, options, device);
    if (result == TRP_OK) {
        (*device)->info.software = !on.is_hardware[backend];
    }
    return result;
}

static trp_backend backend_now(void) {
    return trp_renderer_device(on.stage.renderer)->backend;
}

static trp_backend start(trp_backend backend) {
    trp_renderer_desc desc = stage_renderer_desc(backend);
    desc.allocator = meter_allocator(&on.memory);
    assert_ok(trp_renderer_open(&desc, (trp_device_opener){open_device}, &on.stage.renderer));
    assert_ok(trp_scene_create(on.stage.renderer, NULL, &on.stage.scene));
    return backend_now();
}

static int stop(void **state) {
    (void)state;
    trp_picture_destroy(&on.stage.picture);
    trp_renderer_destroy(on.stage.renderer);
    const size_t blocks = on.memory.blocks;
    on = (struct fixture){0};
    return blocks == 0 ? 0 : -1;
}

static void auto_takes_hardware_then_the_cpu_then_a_software_driver(void **state) {
    on.is_hardware[TRP_BACKEND_GL] = on.is_missing[TRP_BACKEND_VULKAN] = true;
    assert_int_equal(start(TRP_BACKEND_AUTO), TRP_BACKEND_GL);
    stop(state);
    assert_int_equal(start(TRP_BACKEND_AUTO), TRP_BACKEND_CPU);
    stop(state);
    on.is_missing[TRP_BACKEND_CPU] = true;
    assert_int_equal(start(TRP_BACKEND_AUTO), TRP_BACKEND_VULKAN);
}

// A red block, beside a target that holds a translucent one and is being read back.
static void start_with_a_target(void) {
    trp_scene *drawn = NULL;
    const trp_actor_desc veil = block_desc((trp_rgba){0, 0, 255, 51}, (trp_rect){2, 1, 3, 3});
    assert_int_equal(start(TRP_BACKEND_AUTO), TRP_BACKEND_CPU);
    trp_renderer *renderer = on.stage.renderer;
    assert_ok(trp_image_create_target(renderer, &(trp_target_desc){{9, 5}, "other:", true}, &(trp_image){0}));
    assert_ok(trp_image_create_target(renderer, &(trp_target_desc){{7, 6}, "kept:", true}, &on.target));
    assert_ok(trp_scene_create(renderer, NULL, &drawn));
    assert_ok(trp_actor_create(drawn, &veil, NULL));
    assert_ok(trp_renderer_draw_into(renderer, on.target, &(trp_view){.scene = drawn}, 1));
    trp_scene_destroy(drawn);
    assert_ok(trp_readback_create(renderer, on.target, &on.readback));
    add_actor(&on.stage, corner_desc((trp_source){.url = "kept:"}, 20, 0));
    add_actor(&on.stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    stage_capture(&on.stage);
}

static void assert_keeps_everything(trp_rgba block) {
    assert_pixel(stage_capture(&on.stage), 0, 0, block);
    assert_pixel(&on.stage.picture, 22, 1, (trp_rgba){0, 0, 255, 51});
    assert_pixel(&on.stage.picture, 22, 4, CLEAR);
    for (int time = 0; time < 2; time++) {
        trp_picture read;
        assert_ok(trp_readback_wait(on.stage.renderer, on.readback, INFINITY, &read));
        assert_pixel(&read, 2, 1, (trp_rgba){0, 0, 255, 51});
        trp_picture_destroy(&read);
    }
}

static trp_result add_effect(const char *glsl, trp_bytes spirv) {
    trp_layer_desc layer = trp_layer_desc_default();
    const trp_result result = trp_effect_create(on.stage.renderer, &(trp_effect_desc){glsl, spirv}, &layer.effect);
    return result == TRP_OK ? trp_layer_set(on.stage.scene, (trp_layer){0}, &layer) : result;
}

static void the_first_effect_moves_everything_to_a_driver(void **state) {
    const trp_backend driver = backend_of(state);
    on.is_missing[TRP_BACKEND_VULKAN] = driver != TRP_BACKEND_VULKAN;
    start_with_a_target();
    assert_ok(add_effect(SWAP, compile_effect(SWAP)));
    assert_int_equal(backend_now(), driver);
    assert_keeps_everything(GREEN);
    assert_ok(trp_renderer_recover(on.stage.renderer));
    assert_int_equal(backend_now(), driver);
}

static void with_no_driver_an_effect_says_why_and_changes_nothing(void **state) {
    (void)state;
    on.is_missing[TRP_BACKEND_VULKAN] = on.is_missing[TRP_BACKEND_GL] = true;
    start_with_a_target();
    assert_fails(add_effect(SWAP, (trp_bytes){0}), TRP_ERROR_UNSUPPORTED,
                 "an effect needs a Vulkan or OpenGL driver. vulkan: is hidden by the test; gl: is hidden");
    assert_int_equal(backend_now(), TRP_BACKEND_CPU);
    assert_keeps_everything(RED);
}

static void an_effect_that_does_not_compile_changes_nothing(void **state) {
    (void)state;
    start_with_a_target();
    assert_fails(add_effect("vec4 effect(vec2 texel) { return nothing; }", (trp_bytes){0}), TRP_ERROR_FORMAT,
                 "nothing");
    assert_int_equal(backend_now(), TRP_BACKEND_CPU);
    assert_keeps_everything(RED);
    assert_ok(add_effect(SWAP, (trp_bytes){0}));
    assert_keeps_everything(GREEN);
}

static void a_failed_allocation_on_the_way_loses_nothing(void **state) {
    bool refused = true;
    for (size_t nth = 1; refused; nth++) {
        stop(state);
        on.is_missing[TRP_BACKEND_VULKAN] = true;
        start_with_a_target();
        on.memory.fail_at = on.memory.requests + nth;
        const trp_result result = add_effect(SWAP, (trp_bytes){0});
        refused = meter_has_refused(&on.memory);
        on.memory.fail_at = 0;
        assert_true(result == TRP_OK || (refused && result == TRP_ERROR_OUT_OF_MEMORY));
        assert_keeps_everything(result == TRP_OK ? GREEN : RED);
    }
}

static void a_renderer_that_asked_for_the_cpu_stays_there_and_says_why(void **state) {
    (void)state;
    start(TRP_BACKEND_CPU);
    assert_fails(add_effect(SWAP, (trp_bytes){0}), TRP_ERROR_UNSUPPORTED, "the cpu backend cannot run");
    assert_int_equal(backend_now(), TRP_BACKEND_CPU);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(auto_takes_hardware_then_the_cpu_then_a_software_driver, stop),
        TEST_ON_DRIVERS(the_first_effect_moves_everything_to_a_driver, NULL, stop),
        cmocka_unit_test_teardown(with_no_driver_an_effect_says_why_and_changes_nothing, stop),
        cmocka_unit_test_teardown(an_effect_that_does_not_compile_changes_nothing, stop),
        cmocka_unit_test_teardown(a_failed_allocation_on_the_way_loses_nothing, stop),
        cmocka_unit_test_teardown(a_renderer_that_asked_for_the_cpu_stays_there_and_says_why, stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
