// Effects as SPIR-V: what is accepted for good, and what never reaches the driver.
#include "base/os.h"
#include "conformance/dice.h"
#include "support/effects.h"
#include "support/files.h"
#include "support/props.h"
#include "support/vulkan_rig.h"
#include "vulkan/spirv.h"

#include <stdlib.h>
#include <string.h>

#define PLAIN_EFFECT "vec4 effect(vec2 texel) { return trp_sample(texel); }\n"

static trp_bytes fixture(void) {
    return read_bytes(SOURCE_FOLDER "/tests/devices/effect_v1.spv");
}

static void an_optimised_effect_of_version_1_still_draws(void **state) {
    stage *on = *state;
    trp_layer_desc layer_desc = trp_layer_desc_default();
    assert_ok(trp_effect_create(on->renderer, &(trp_effect_desc){.spirv = fixture(), .margin = 1}, &layer_desc.effect));
    layer_desc.parameters[0] = 0.5F;
    layer_desc.parameters[11] = 0.8F;
    // It is on the second page that the scene uses.
    add_actor(on, corner_desc((trp_source){.url = solid_path(RED, 3000, 1)}, 0, 0));
    trp_actor_desc desc = corner_desc((trp_source){.url = solid_path((trp_rgba){0, 0, 200, 255}, 3, 2)}, 5, 5);
    desc.tint.r = 51;
    desc.added.b = 8;
    assert_ok(trp_layer_create(on->scene, &layer_desc, &desc.layer));
    add_actor(on, desc);
    const trp_picture *picture = stage_capture(on);
    assert_pixel(picture, 3, 5, CLEAR);
    assert_pixel(picture, 4, 5, (trp_rgba){0, 34, 110, 255});
    assert_pixel(picture, 7, 6, (trp_rgba){40, 37, 110, 255});
    assert_ok(trp_effect_destroy(on->renderer, layer_desc.effect));
}

// What is refused must not have been shown to the driver.
static trp_result try_effect(trp_effect_desc desc) {
    const size_t requests = rig.driver_requests;
    trp_shader *shader = NULL;
    const trp_result result = rig.ops->create_shader(rig.device, &desc, &shader);
    assert_int_equal(rig.driver_requests - requests, result == TRP_OK);
    if (result == TRP_OK) {
        rig.ops->destroy_shader(rig.device, shader);
    }
    return result;
}

static trp_result try_spirv(trp_bytes spirv) {
    return try_effect((trp_effect_desc){.spirv = spirv});
}

static void spirv_that_is_cut_short_anywhere_is_refused(void **state) {
    (void)state;
    const trp_bytes whole = compile_effect(PLAIN_EFFECT);
    assert_ok(try_spirv(whole));
    assert_fails(try_spirv((trp_bytes){whole.data, whole.size - 1}), TRP_ERROR_FORMAT, "words of 4 bytes");
    for (size_t size = 4; size < whole.size; size += 4) {
        assert_fails(try_spirv((trp_bytes){whole.data, size}), TRP_ERROR_FORMAT, "cut short");
    }
}

static void spirv_may_lie_at_any_address(void **state) {
    (void)state;
    const trp_bytes whole = fixture();
    uint8_t *block = malloc(whole.size + 1);
    assert_non_null(block);
    assert_ok(try_spirv((trp_bytes){memcpy(block + 1, whole.data, whole.size), whole.size}));
    free(block);
}

// The fixture, with the first word that is `from` changed.
static trp_result try_changed(uint32_t from, uint32_t to) {
    const trp_bytes whole = fixture();
    uint32_t *words = malloc(whole.size);
    assert_non_null(words);
    memcpy(words, whole.data, whole.size);
    size_t place = 0;
    while (words[place] != from) {
        assert_true(++place < whole.size / sizeof *words);
    }
    words[place] = to;
    const trp_result result = try_spirv((trp_bytes){words, whole.size});
    free(words);
    return result;
}

static void spirv_of_another_byte_order_or_version_is_refused(void **state) {
    (void)state;
    const uint32_t bound = ((const uint32_t *)fixture().data)[3];
    assert_fails(try_spirv((trp_bytes){"#version 450", 12}), TRP_ERROR_FORMAT, "not SPIR-V");
    assert_fails(try_changed(0x07230203, 0x03022307), TRP_ERROR_FORMAT, "byte order");
    assert_fails(try_changed(0x00010300, 0x00010400), TRP_ERROR_UNSUPPORTED, "--target-env vulkan1.1");
    assert_fails(try_changed(0x54525001, 0x54525003), TRP_ERROR_UNSUPPORTED, "version 3 of effect.glsl");
    assert_fails(try_changed(bound, UINT32_MAX), TRP_ERROR_FORMAT, "damaged");
    assert_fails(try_changed(bound, 2), TRP_ERROR_FORMAT, "damaged");
}

// Validation checks each module that the driver is given.
static void an_effect_links_however_it_was_compiled(void **state) {
    (void)state;
    static const char *const options[] = {"--target-env vulkan1.0", "--target-env vulkan1.1 -g",
                                          "--target-env vulkan1.1 -g0"};
    write_text("busy.glsl", "struct pair { float a; int b[3]; };\n"
                            "void nothing() {}\n"
                            "vec4 effect(vec2 texel) {\n"
                            "    pair two = pair(gl_FragCoord.x, int[3](1, 2, 3));\n"
                            "    for (int i = 0; i < two.b[int(texel.x) % 3]; i++) { nothing(); two.a *= 0.5; }\n"
                            "    if (two.a > trp_actor_parameters.x) { discard; }\n"
                            "    return mat4(two.a) * trp_sample(texel);\n"
                            "}\n");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const command_run run =
            run_command("cat '%s/../share/troupe/effect.glsl' busy.glsl > busy.frag && '%s' -V %s -o "
                        "busy.spv busy.frag && spirv-opt -O busy.spv -o lean.spv",
                        PROGRAM_FOLDER, GLSLANG_PROGRAM, options[i]);
        assert_int_equal(run.status, 0);
        assert_ok(try_spirv(read_bytes(scratch_path("busy.spv"))));
        assert_ok(try_spirv(read_bytes(scratch_path("lean.spv"))));
    }
}

// The sanitizers check that no word outside a module is touched. No driver sees these.
static void damage_that_passes_the_vetting_is_linked_within_bounds(void **state) {
    (void)state;
    const trp_bytes whole = fixture();
    const trp_allocator *allocator = &(trp_allocator){0};
    dice rolls = {1};
    size_t linked_count = 0;
    for (int round = 0; round < 2000; round++) {
        trp_spirv module = {0};
        trp_spirv linked = {0};
        assert_ok(trp_spirv_copy(allocator, whole, &module));
        for (int i = 0; i < 3; i++) {
            module.words[roll_below(&rolls, 300)] ^= 1U << roll_below(&rolls, 20);
        }
        linked_count +=
            trp_spirv_vet(allocator, &module) == TRP_OK && trp_spirv_link(allocator, &module, &linked) == TRP_OK;
        trp_free(allocator, module.words);
        trp_free(allocator, linked.words);
    }
    assert_in_range(linked_count, 200, 1900);
}

static trp_bytes compile_alone(const char *name) {
    write_text(name, "#version 450\nvoid main() {}\n");
    assert_int_equal(run_command("'%s' -V -o alone.spv %s", GLSLANG_PROGRAM, name).status, 0);
    return read_bytes(scratch_path("alone.spv"));
}

static void a_shader_that_is_not_an_effect_is_refused(void **state) {
    (void)state;
    assert_fails(try_spirv(compile_alone("alone.vert")), TRP_ERROR_FORMAT, "not a fragment shader");
    assert_fails(try_spirv(compile_alone("alone.frag")), TRP_ERROR_FORMAT, "effect.glsl in front");
}

static bool system_has_compiler(void) {
    return trp_os_open_library("libshaderc_shared.so.1") != NULL ||
           trp_os_open_library("libshaderc_shared.so") != NULL || trp_os_open_library("libshaderc.so.1") != NULL;
}

// It comes before the tests' own libshaderc is loaded.
static void glsl_without_a_compiler_is_refused_with_what_to_do(void **state) {
    (void)state;
    const trp_result result = try_effect((trp_effect_desc){.glsl = PLAIN_EFFECT});
    if (result != TRP_OK) {
        assert_fails(result, TRP_ERROR_UNSUPPORTED, "cat effect.glsl mine.glsl | glslangValidator");
    }
    assert_int_equal(result == TRP_OK, system_has_compiler());
}

static void an_effect_that_needs_what_it_is_not_given_is_refused(void **state) {
    (void)state;
    need_glsl_compiler();
    static const char *const cases[][3] = {
        {"layout(binding = 3) uniform sampler2D mine;", "texture(mine, texel)", "texture of its own"},
        {"layout(set = 1, binding = 9) uniform sampler2D mine;", "texture(mine, texel)", "texture of its own"},
        {"layout(binding = 9) uniform Mine { vec4 mine; };", "mine", "texture of its own"},
        {"layout(location = 8) in vec4 mine;", "mine", "input or an output"},
        {"layout(location = 1) out vec4 mine;", "mine = vec4(1)", "input or an output"},
        {"", "vec4(dvec4(texel.x) / 3.0lf)", "optional feature"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *glsl = text_of("%s vec4 effect(vec2 texel) { return %s; }", cases[i][0], cases[i][1]);
        assert_fails(try_effect((trp_effect_desc){.glsl = glsl}), TRP_ERROR_UNSUPPORTED, cases[i][2]);
    }
}

static void a_compile_error_has_the_users_line_and_spirv_is_preferred(void **state) {
    (void)state;
    need_glsl_compiler();
    const char *broken = "// A comment.\nvec4 effect(vec2 texel) {\n    return missing;\n}\n";
    assert_fails(try_effect((trp_effect_desc){.glsl = broken}), TRP_ERROR_FORMAT, "glsl:3: error: 'missing'");
    assert_fails(try_effect((trp_effect_desc){.glsl = ""}), TRP_ERROR_FORMAT, "effect(");
    assert_ok(try_effect((trp_effect_desc){.glsl = broken, .spirv = fixture()}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON(TRP_BACKEND_VULKAN, an_optimised_effect_of_version_1_still_draws, stage_open, stage_close),
        ON_RIG(spirv_that_is_cut_short_anywhere_is_refused),
        ON_RIG(spirv_may_lie_at_any_address),
        ON_RIG(spirv_of_another_byte_order_or_version_is_refused),
        ON_RIG(an_effect_links_however_it_was_compiled),
        cmocka_unit_test(damage_that_passes_the_vetting_is_linked_within_bounds),
        ON_RIG(a_shader_that_is_not_an_effect_is_refused),
        ON_RIG(glsl_without_a_compiler_is_refused_with_what_to_do),
        ON_RIG(an_effect_that_needs_what_it_is_not_given_is_refused),
        ON_RIG(a_compile_error_has_the_users_line_and_spirv_is_preferred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
