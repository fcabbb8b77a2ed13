// A device with no more than OpenGL 3.3 guarantees draws what a larger one does, and a strict compiler takes the
// shaders. support/least_gl.c ends the program if a limit is passed.
#include "support/command_output.h"
#include "support/props.h"

#include <stdlib.h>
#include <string.h>
#include <troupe/target.h>

static trp_renderer *open_renderer(bool least) {
    least ? setenv("TROUPE_TEST_LEAST_LIMITS", "1", 1) : unsetenv("TROUPE_TEST_LEAST_LIMITS");
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_GL);
    desc.occlusion = TRP_OCCLUSION_OFF;
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(&desc, &renderer));
    assert_int_equal(trp_renderer_device(renderer)->max_image_side == 1024, least);
    return renderer;
}

// More actors than a buffer has texels, out of order, in a picture wider than a target.
static trp_picture draw_crowd(bool least, size_t *draw_calls) {
    stage on = {.renderer = open_renderer(least)};
    assert_ok(trp_scene_create(on.renderer, NULL, &on.scene));
    for (uint32_t i = 0; i < 70000; i++) {
        const trp_source cell = {.url = reel_path(), .rect = reel_rect(i % REEL_CELLS)};
        trp_actor_desc desc = corner_desc(cell, (float)(i * 7 % 1030), (float)(i * 13 % 397));
        desc.depth = (float)(i / 20000 % 2);
        assert_ok(trp_actor_create(on.scene, &desc, NULL));
    }
    assert_ok(trp_scene_wait(on.scene, 60));
    assert_ok(trp_scene_capture(on.scene, (trp_size){1030, 400}, &on.picture));
    const trp_frame_stats stats = trp_renderer_frame_stats(on.renderer);
    *draw_calls = stats.draw_calls;
    assert_true(stats.gpu_seconds < 60);
    trp_renderer_destroy(on.renderer);
    return on.picture;
}

static void a_scene_past_the_least_limits_draws_the_same(void **state) {
    (void)state;
    size_t draw_calls[2];
    trp_picture pictures[] = {draw_crowd(false, &draw_calls[0]), draw_crowd(true, &draw_calls[1])};
    assert_true(draw_calls[1] > draw_calls[0]);
    assert_int_equal(picture_difference(&pictures[0], &pictures[1]), 0);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
}

static void images_and_targets_go_up_to_the_least_texture_size(void **state) {
    (void)state;
    trp_renderer *renderer = open_renderer(true);
    for (int32_t side = 1024; side <= 1025; side++) {
        const trp_result expected = side == 1024 ? TRP_OK : TRP_ERROR_LIMIT;
        trp_image image = {0};
        const trp_image_desc desc = {solid_path(RED, side, 3), .mipmaps = true};
        assert_ok(trp_image_acquire(renderer, &desc, &image));
        assert_int_equal(trp_image_wait(renderer, image, 60), expected);
        assert_int_equal(trp_image_create_target(renderer, &(trp_target_desc){.size = {3, side}}, &image), expected);
        assert_int_equal(trp_renderer_resize(renderer, (trp_size){side, 3}, 1), expected);
    }
    trp_renderer_destroy(renderer);
}

static void a_strict_compiler_takes_the_shaders_as_version_330(void **state) {
    (void)state;
    static const char *const variants[] = {
        "#define FEATURES 0U",
        "#define FEATURES 0x1c03fU",
        "#define RICH\n#define FEATURES 0x5ffffU",
        "#define POSED\n#define FEATURES 0x701c03fU",
        "#define RICH\n#define EFFECT\n#define FEATURES 0xdffffU",
    };
    static const char *const stages[] = {"vert", "frag"};
    static const char *const parts[] = {"streams eases pose particle instance", ""};
    write_text("effect.frag", "vec4 effect(vec2 texel) { return trp_sample(texel) * trp_parameters[2]; }\n");
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        write_text("prelude", text_of("#version 330 core\n%s\n", variants[i]));
        for (size_t part = 0; part < COUNT_OF(stages); part++) {
            const char *effect = part == 1 && i == COUNT_OF(variants) - 1 ? "effect.frag" : "";
            assert_exit(run_command("from='%s'; (cat prelude \"$from\"/shaders/gl.glsl \"$from\"/renderer/gpu_bits.h; "
                                    "for part in common %s; do cat \"$from\"/shaders/$part.glsl; done; "
                                    "cat \"$from\"/shaders/sprite.%s %s) >whole.%s",
                                    SOURCE_FOLDER, parts[part], stages[part], effect, stages[part]),
                        0, "");
        }
        const command_run run = run_command("'%s' -l whole.vert whole.frag >&2", GLSLANG_PROGRAM);
        assert_exit(run, 0, "");
        assert_null(strstr(run.err, "WARNING"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_past_the_least_limits_draws_the_same),
        cmocka_unit_test(images_and_targets_go_up_to_the_least_texture_size),
        cmocka_unit_test(a_strict_compiler_takes_the_shaders_as_version_330),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
