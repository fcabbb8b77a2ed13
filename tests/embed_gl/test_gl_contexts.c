// Taking a context in, moving to another, and what is refused.
#include "host.h"

#include <string.h>
#include <troupe/target.h>

static trp_result draw(const host *on) {
    return trp_gl_draw(on->stage.renderer, NULL, &(trp_view){.scene = on->stage.scene}, 1);
}

static void a_renderer_moves_to_a_new_context_with_the_same_handles_and_pixels(void **state) {
    host *on = *state;
    host_stop(on);
    const size_t objects = host_count_objects();
    host_start(on);
    trp_renderer *renderer = on->stage.renderer;
    trp_layer_desc shaded = trp_layer_desc_default();
    const trp_effect_desc swap = {.glsl = "vec4 effect(vec2 texel) { return trp_sample(texel).grba; }"};
    assert_ok(trp_effect_create(renderer, &swap, &shaded.effect));
    trp_actor_desc desc = block_desc(RED, (trp_rect){8, 0, 4, 4});
    assert_ok(trp_layer_create(on->stage.scene, &shaded, &desc.layer));
    add_actor(&on->stage, desc);
    const trp_actor actor = add_actor(&on->stage, block_desc(BLUE, (trp_rect){0, 0, 4, 4}));
    assert_pixel(host_frame(on), 8, 0, GREEN);

    assert_ok(trp_gl_set_host(renderer, NULL));
    assert_int_equal(host_count_objects(), objects);
    host_close(on);
    assert_fails(draw(on), TRP_ERROR_DEVICE_LOST, "");
    assert_ok(trp_actor_set_position(on->stage.scene, actor, (trp_vec2){0, 20}));
    assert_int_not_equal(trp_gl_set_host(renderer, &on->description), TRP_OK);

    assert_true(host_open(on, (host_options){.compatibility = true}));
    assert_ok(trp_gl_set_host(renderer, &on->description));
    assert_pixel(host_frame(on), 8, 0, GREEN);
    assert_pixel(&on->stage.picture, 0, 20, BLUE);
}

static void moving_clears_targets_and_fails_textures_until_they_are_wrapped_again(void **state) {
    host *on = *state;
    trp_renderer *renderer = on->stage.renderer;
    trp_gl_texture texture = {.desc = {.size = {1, 1}, .url = "host:/dot"}};
    glGenTextures(1, &texture.name);
    glBindTexture(GL_TEXTURE_2D, texture.name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &RED);
    trp_image wrapped = {0};
    trp_image target = {0};
    assert_ok(trp_gl_wrap_texture(renderer, &texture, &wrapped));
    add_actor(&on->stage, corner_desc((trp_source){.image = wrapped}, 0, 0));
    assert_ok(trp_image_create_target(renderer, &(trp_target_desc){.size = {2, 2}}, &target));
    assert_ok(trp_renderer_draw_into(renderer, target, &(trp_view){.scene = on->stage.scene}, 1));
    add_actor(&on->stage, corner_desc((trp_source){.image = target}, 5, 0));
    assert_pixel(host_frame(on), 5, 0, RED);

    assert_ok(trp_gl_set_host(renderer, NULL));
    assert_fails(trp_gl_wrap_texture(renderer, &texture, &(trp_image){0}), TRP_ERROR_DEVICE_LOST, "");
    assert_ok(trp_gl_set_host(renderer, &on->description));
    assert_pixel(host_frame(on), 5, 0, BLACK);
    assert_pixel(&on->stage.picture, 0, 0, BLACK);
    assert_int_not_equal(trp_image_wait(renderer, wrapped, 0), TRP_OK);
    assert_ok(trp_gl_wrap_texture(renderer, &texture, &(trp_image){0}));
    assert_pixel(host_frame(on), 0, 0, RED);
}

static const GLubyte *old_version(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"3.2 Elderly" : glGetString(name);
}

static trp_gl_function find_in_old_driver(void *context, const char *name) {
    (void)context;
    return strcmp(name, "glGetString") == 0 ? (trp_gl_function)old_version : eglGetProcAddress(name);
}

static trp_gl_function find_nothing(void *context, const char *name) {
    (void)context;
    (void)name;
    return NULL;
}

static void a_context_that_is_missing_or_too_old_is_refused(void **state) {
    host *on = *state;
    const trp_renderer_desc desc = host_renderer_desc(on);
    trp_renderer *renderer = on->stage.renderer;
    assert_fails(trp_gl_create_renderer(NULL, &desc, &renderer), TRP_ERROR_ARGUMENT, "host is null");
    assert_fails(trp_gl_create_renderer(&(trp_gl_host){0}, &desc, &renderer), TRP_ERROR_ARGUMENT, "find is null");
    assert_fails(trp_gl_create_renderer(&on->description, &desc, NULL), TRP_ERROR_ARGUMENT, "renderer is null");
    assert_fails(trp_gl_create_renderer(&(trp_gl_host){find_nothing}, &desc, &renderer), TRP_ERROR_NO_DEVICE,
                 "cannot be found");
    assert_fails(trp_gl_create_renderer(&(trp_gl_host){find_in_old_driver}, &desc, &renderer), TRP_ERROR_NO_DEVICE,
                 "3.2 Elderly");
    eglMakeCurrent(on->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    assert_fails(trp_gl_create_renderer(&on->description, NULL, &renderer), TRP_ERROR_NO_DEVICE,
                 "no OpenGL context is current");
    host_make_current(on);
    assert_ptr_equal(renderer, on->stage.renderer);
}

static void drawing_with_nowhere_to_draw_fails_and_loses_nothing(void **state) {
    host *on = *state;
    const trp_actor actor = add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_fails(draw(on), TRP_ERROR_ARGUMENT, "not complete");
    glBindFramebuffer(GL_FRAMEBUFFER, on->framebuffer);
    assert_pixel(host_frame(on), 0, 0, RED);

    assert_ok(trp_actor_set_position(on->stage.scene, actor, (trp_vec2){20, 20}));
    eglMakeCurrent(on->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    assert_fails(draw(on), TRP_ERROR_ARGUMENT, "no context is current");
    host_make_current(on);
    assert_pixel(host_frame(on), 20, 20, RED);
}

static void each_kind_of_renderer_refuses_the_others_calls(void **state) {
    host *on = *state;
    assert_fails(trp_scene_draw(on->stage.scene), TRP_ERROR_UNSUPPORTED, "");
    assert_fails(trp_gl_draw(on->stage.renderer, NULL, NULL, 1), TRP_ERROR_ARGUMENT, "views is null");
    assert_fails(trp_gl_draw(NULL, NULL, &(trp_view){.scene = on->stage.scene}, 1), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_gl_set_host(NULL, NULL), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_gl_set_host(on->stage.renderer, &(trp_gl_host){0}), TRP_ERROR_ARGUMENT, "find is null");

    trp_renderer *own = NULL;
    trp_scene *scene = NULL;
    assert_ok(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_GL}, &own));
    assert_ok(trp_scene_create(own, NULL, &scene));
    assert_fails(trp_gl_draw(own, NULL, &(trp_view){.scene = scene}, 1), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_gl_set_host(own, &on->description), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_gl_draw(on->stage.renderer, NULL, &(trp_view){.scene = scene}, 1), TRP_ERROR_ARGUMENT, "another");
    trp_renderer_destroy(own);
}

static void a_mistake_in_an_effect_comes_back_with_its_line(void **state) {
    const host *on = *state;
    const size_t objects = host_count_objects();
    trp_effect effect = {0};
    const trp_effect_desc typo = {.glsl = "vec4 effect(vec2 texel) {\n\n    return colour;\n}\n"};
    assert_fails(trp_effect_create(on->stage.renderer, &typo, &effect), TRP_ERROR_FORMAT, "colour");
    assert_true(strstr(trp_error_message(), ":3(") != NULL || strstr(trp_error_message(), "(3)") != NULL);
    const trp_effect_desc misnamed = {.glsl = "vec4 shade(vec2 texel) { return vec4(1); }"};
    assert_fails(trp_effect_create(on->stage.renderer, &misnamed, &effect), TRP_ERROR_FORMAT, "function");
    assert_true(strstr(trp_error_message(), "`effect'") != NULL || strstr(trp_error_message(), "effect(") != NULL);
    assert_int_equal(host_count_objects(), objects);
}

static void running_out_of_memory_while_adopting_a_context_leaves_nothing_in_it(void **state) {
    host *on = *state;
    host_stop(on);
    const size_t objects = host_count_objects();
    const trp_renderer_desc desc = host_renderer_desc(on);
    trp_result result = TRP_ERROR_OUT_OF_MEMORY;
    for (size_t request = 1; result != TRP_OK; request++) {
        on->memory.fail_at = on->memory.requests + request;
        trp_renderer *renderer = NULL;
        result = trp_gl_create_renderer(&on->description, &desc, &renderer);
        assert_true(result == TRP_OK ? request > 1 : result == TRP_ERROR_OUT_OF_MEMORY);
        trp_renderer_destroy(renderer);
        assert_int_equal(host_count_objects(), objects);
    }
}

// A driver that is out of memory leaves the object without storage.
static bool starved;

static void store_texture(GLenum target, GLint level, GLint internal, GLsizei width, GLsizei height, GLint border,
                          GLenum format, GLenum type, const void *pixels) {
    glTexImage2D(target, level, internal, starved ? 0 : width, height, border, format, type, pixels);
}

static void store_buffer(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage) {
    glBufferData(target, starved ? 0 : bytes, data, usage);
}

static trp_gl_function find_in_small_driver(void *context, const char *name) {
    (void)context;
    if (strcmp(name, "glTexImage2D") == 0) {
        return (trp_gl_function)store_texture;
    }
    return strcmp(name, "glBufferData") == 0 ? (trp_gl_function)store_buffer : eglGetProcAddress(name);
}

static void storage_that_the_driver_refuses_is_reported_and_can_be_had_later(void **state) {
    host *on = *state;
    host_stop(on);
    on->description.find = find_in_small_driver;
    starved = true;
    assert_fails(trp_gl_create_renderer(&on->description, NULL, &on->stage.renderer), TRP_ERROR_OUT_OF_MEMORY,
                 "device");
    starved = false;
    host_start(on);
    add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    const trp_target_desc desc = {.size = {8, 8}};
    trp_image target = {0};
    assert_ok(trp_image_create_target(on->stage.renderer, &desc, &target));
    const size_t objects = host_count_objects();
    starved = true;
    assert_fails(trp_readback_create(on->stage.renderer, target, &(trp_readback){0}), TRP_ERROR_OUT_OF_MEMORY, "");
    assert_fails(trp_image_create_target(on->stage.renderer, &desc, &target), TRP_ERROR_OUT_OF_MEMORY, "device");
    assert_fails(draw(on), TRP_ERROR_OUT_OF_MEMORY, "device");
    assert_int_equal(host_count_objects(), objects);
    starved = false;
    assert_pixel(host_frame(on), 0, 0, RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_PLAIN_HOST(a_renderer_moves_to_a_new_context_with_the_same_handles_and_pixels),
        ON_PLAIN_HOST(moving_clears_targets_and_fails_textures_until_they_are_wrapped_again),
        ON_PLAIN_HOST(a_context_that_is_missing_or_too_old_is_refused),
        ON_PLAIN_HOST(drawing_with_nowhere_to_draw_fails_and_loses_nothing),
        ON_PLAIN_HOST(each_kind_of_renderer_refuses_the_others_calls),
        ON_PLAIN_HOST(a_mistake_in_an_effect_comes_back_with_its_line),
        ON_PLAIN_HOST(running_out_of_memory_while_adopting_a_context_leaves_nothing_in_it),
        ON_PLAIN_HOST(storage_that_the_driver_refuses_is_reported_and_can_be_had_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
