// troupe depends on none of a host's state, and changes none.
#include "hostile.h"
#include "support/files.h"

#include <math.h>
#include <string.h>
#include <troupe/target.h>

static const trp_rgba sky = {40, 80, 120, 255};

static const char swap_effect[] = "vec4 effect(vec2 texel) { return trp_sample(texel).bgra * trp_parameters[2].w; }";

/// Calls that run between the host's blows if there is an enemy, and plainly if not.
typedef struct duel {
    const host *on;
    const hostile *enemy;
    snapshot before;
} duel;

static void strike(duel *fight) {
    if (fight->enemy != NULL) {
        hostile_strike(fight->enemy);
        snapshot_take(fight->on, &fight->before);
    }
}

static void inspect(const duel *fight) {
    if (fight->enemy != NULL) {
        assert_int_equal(snapshot_count_changes(fight->on, &fight->before), 0);
        hostile_relent(fight->enemy);
    }
}

#define UNDER_FIRE(fight, call) (strike(fight), call, inspect(fight))
#define OK_UNDER_FIRE(fight, call) UNDER_FIRE(fight, assert_ok(call))

// Odd sizes, so that alignment matters, and every colour different.
static const trp_rgba *speckles(void) {
    static trp_rgba pixels[7 * 5];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (trp_rgba){(uint8_t)(i * 7), (uint8_t)(255 - i * 5), (uint8_t)(i * 91), i % 4 == 3 ? 128 : 255};
    }
    return pixels;
}

static void show(duel *fight, trp_scene *scene, trp_image image, float y, trp_layer layer) {
    for (trp_blend blend = TRP_BLEND_NORMAL; blend <= TRP_BLEND_SCREEN; blend++) {
        trp_actor_desc desc = corner_desc((trp_source){.image = image}, 1.25F + 15 * (float)blend, y);
        desc.blend = blend;
        desc.layer = layer;
        desc.scale = (trp_vec2){2, 2};
        desc.filter = blend == TRP_BLEND_ADD ? TRP_FILTER_LINEAR : TRP_FILTER_NEAREST;
        OK_UNDER_FIRE(fight, trp_actor_create(scene, &desc, NULL));
    }
}

static trp_image paint_target(duel *fight, trp_renderer *renderer, trp_image image, trp_picture *picture) {
    trp_scene *scene = NULL;
    trp_image target = {0};
    trp_readback readback = {0};
    const trp_actor_desc desc = corner_desc((trp_source){.image = image}, 1, 1);
    OK_UNDER_FIRE(fight, trp_scene_create(renderer, &(trp_scene_desc){.background = {90, 30, 10, 255}}, &scene));
    OK_UNDER_FIRE(fight, trp_actor_create(scene, &desc, NULL));
    OK_UNDER_FIRE(fight, trp_image_create_target(renderer, &(trp_target_desc){.size = {7, 7}}, &target));
    OK_UNDER_FIRE(fight, trp_renderer_draw_into(renderer, target, &(trp_view){.scene = scene}, 1));
    OK_UNDER_FIRE(fight, trp_readback_create(renderer, target, &readback));
    OK_UNDER_FIRE(fight, trp_readback_wait(renderer, readback, INFINITY, picture));
    OK_UNDER_FIRE(fight, trp_readback_destroy(renderer, readback));
    UNDER_FIRE(fight, trp_scene_destroy(scene));
    return target;
}

// Makes each kind of call that reaches the device, and leaves a scene that shows the results.
static trp_scene *use_everything(duel *fight, trp_renderer *renderer, trp_picture *read_back) {
    trp_image image = {0};
    const trp_image_desc pixels = {"mem:/speckles", .pixels = {&speckles()->r, 7, 5}};
    OK_UNDER_FIRE(fight, trp_image_acquire(renderer, &pixels, &image));
    OK_UNDER_FIRE(fight, trp_image_wait(renderer, image, 60));
    OK_UNDER_FIRE(fight, trp_image_update(renderer, image, (trp_point){3, 1}, &(trp_pixels){&speckles()->r, 3, 3, 28}));
    OK_UNDER_FIRE(fight, trp_renderer_update(renderer));
    const trp_image target = paint_target(fight, renderer, image, read_back);

    trp_scene *scene = NULL;
    trp_layer layer = {0};
    trp_layer_desc shaded = trp_layer_desc_default();
    shaded.parameters[11] = 0.5F;
    OK_UNDER_FIRE(fight, trp_effect_create(renderer, &(trp_effect_desc){.glsl = swap_effect}, &shaded.effect));
    OK_UNDER_FIRE(fight, trp_scene_create(renderer, &(trp_scene_desc){.background = sky}, &scene));
    OK_UNDER_FIRE(fight, trp_layer_create(scene, &shaded, &layer));
    show(fight, scene, image, 2, (trp_layer){0});
    show(fight, scene, target, 20, (trp_layer){0});
    show(fight, scene, image, 40, layer);
    OK_UNDER_FIRE(fight, trp_scene_wait(scene, 60));
    OK_UNDER_FIRE(fight, trp_image_release(renderer, image));
    return scene;
}

/// What a headless renderer makes of it: the frame, and the target. They last as long as the program.
static const trp_picture *expected_pictures(void) {
    static trp_picture pictures[2];
    if (pictures[0].rgba == NULL) {
        static duel peace;
        trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_GL);
        desc.size = (trp_size){HOST_SIDE, HOST_SIDE};
        trp_renderer *renderer = NULL;
        assert_ok(trp_renderer_create(&desc, &renderer));
        assert_ok(trp_scene_capture(use_everything(&peace, renderer, &pictures[1]), (trp_size){0}, &pictures[0]));
        trp_renderer_destroy(renderer);
        assert_pixel(&pictures[0], 2, 2, speckles()[0]);
        assert_pixel(&pictures[1], 2, 1, speckles()[1]);
    }
    return pictures;
}

static void a_hostile_host_gets_the_right_picture_and_keeps_its_state(void **state) {
    host *on = *state;
    const trp_picture *expected = expected_pictures();
    host_stop(on);
    const hostile enemy = hostile_create(on);
    static duel fight;
    fight = (duel){on, &enemy};
    UNDER_FIRE(&fight, host_start(on));
    trp_renderer *renderer = on->stage.renderer;
    trp_picture picture = {0};
    const trp_view view = {.scene = use_everything(&fight, renderer, &picture)};
    assert_int_equal(picture_difference(&picture, &expected[1]), 0);
    trp_picture_destroy(&picture);

    for (int frame = 0; frame < 3; frame++) {
        const trp_gl_target target = {.top_first = frame == 1};
        host_clear(on, sky);
        OK_UNDER_FIRE(&fight, trp_gl_draw(renderer, &target, &view, 1));
        assert_int_equal(picture_difference(host_read(on, 0, target.top_first), &expected[0]), 0);
        assert_pixel(host_read(on, 1, target.top_first), 2, 2, sky);
        OK_UNDER_FIRE(&fight, trp_renderer_finish(renderer));
    }
    OK_UNDER_FIRE(&fight, trp_scene_capture(view.scene, (trp_size){0}, &picture));
    assert_int_equal(picture_difference(&picture, &expected[0]), 0);
    trp_picture_destroy(&picture);
    OK_UNDER_FIRE(&fight, trp_gl_set_host(renderer, NULL));
    OK_UNDER_FIRE(&fight, trp_gl_set_host(renderer, &on->description));
    UNDER_FIRE(&fight, host_stop(on));
}

static void unpack_state_leaks_neither_to_nor_from_the_host(void **state) {
    host *on = *state;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    trp_rgba pixels[9];
    for (trp_frame_index i = 0; i < 9; i++) {
        pixels[i] = reel_color(i);
    }
    add_actor(&on->stage, corner_desc((trp_source){.url = write_png("nine.png", 3, 3, pixels)}, 0, 0));
    const trp_picture *picture = host_frame(on);
    for (int32_t i = 0; i < 9; i++) {
        assert_pixel(picture, i % 3, i / 3, pixels[i]);
    }
    const GLenum names[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_PIXEL_UNPACK_BUFFER_BINDING};
    const GLint values[] = {8, 7, (GLint)buffer};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        GLint value = 0;
        glGetIntegerv(names[i], &value);
        assert_int_equal(value, values[i]);
    }
}

static void nothing_is_remembered_of_the_state_from_one_frame_to_the_next(void **state) {
    host *on = *state;
    add_actor(&on->stage, block_desc((trp_rgba){255, 0, 0, 128}, (trp_rect){10, 5, 20, 30}));
    static snapshot before;
    snapshot_take(on, &before);
    assert_ok(trp_gl_draw(on->stage.renderer, NULL, &(trp_view){.scene = on->stage.scene}, 1));
    assert_true(on->options.skip_restoring || snapshot_count_changes(on, &before) == 0);
    trp_picture first = *host_frame(on);
    on->stage.picture = (trp_picture){0};
    assert_pixel(&first, 10, 5, (trp_rgba){128, 0, 0, 255});

    const hostile enemy = hostile_create(on);
    if (on->options.skip_restoring) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, enemy.buffers[0]);
    }
    host_clear(on, BLACK);
    hostile_strike(&enemy);
    snapshot_take(on, &before);
    assert_ok(trp_gl_draw(on->stage.renderer, NULL, &(trp_view){.scene = on->stage.scene}, 1));
    assert_true(on->options.skip_restoring || snapshot_count_changes(on, &before) == 0);
    hostile_relent(&enemy);
    assert_int_equal(picture_difference(host_read(on, 0, false), &first), 0);
    trp_picture_destroy(&first);
}

static size_t clean_draws;

static void draw_if_clean(GLenum mode, GLsizei count, GLenum type, const void *indices, GLsizei instances) {
    static const GLenum harmful[] = {
        GL_DITHER,      GL_POLYGON_SMOOTH,  GL_CLIP_DISTANCE0,      GL_CLIP_DISTANCE7,
        GL_SAMPLE_MASK, GL_SAMPLE_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_ALPHA_TO_COVERAGE,
    };
    bool clean = true;
    for (size_t i = 0; i < COUNT_OF(harmful); i++) {
        clean &= !glIsEnabled(harmful[i]);
    }
    clean_draws += clean;
    glDrawElementsInstanced(mode, count, type, indices, instances);
}

static trp_gl_function find_strictly(void *context, const char *name) {
    (void)context;
    return strcmp(name, "glDrawElementsInstanced") == 0 ? (trp_gl_function)draw_if_clean : eglGetProcAddress(name);
}

static void switches_that_a_software_device_ignores_are_turned_off_too(void **state) {
    host *on = *state;
    host_stop(on);
    on->description.find = find_strictly;
    host_start(on);
    add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    const hostile enemy = hostile_create(on);
    hostile_strike(&enemy);
    assert_ok(trp_gl_draw(on->stage.renderer, NULL, &(trp_view){.scene = on->stage.scene}, 1));
    hostile_relent(&enemy);
    assert_int_equal(clean_draws, 1);
}

static void a_steady_frame_asks_little_and_never_waits(void **state) {
    host *on = *state;
    const trp_actor actor = add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    host_frame(on);
    for (int frame = 1; frame < 10; frame++) {
        *host_calls_so_far() = (host_calls){.forbidden = host_calls_so_far()->forbidden};
        assert_ok(trp_actor_set_position(on->stage.scene, actor, (trp_vec2){(float)frame, 0}));
        assert_ok(trp_scene_advance(on->stage.scene, 0.1));
        assert_pixel(host_frame(on), frame + 3, 0, RED);
        assert_in_range(host_calls_so_far()->queries, !on->options.skip_restoring, on->options.skip_restoring ? 0 : 64);
        assert_int_equal(host_calls_so_far()->waits, 0);
    }
    assert_true(trp_renderer_frame_stats(on->stage.renderer).gpu_seconds >= 0);
}

static void drawing_into_a_target_leaves_the_hosts_framebuffer_bound_and_never_waits(void **state) {
    host *on = *state;
    add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    trp_image target = {0};
    assert_ok(trp_image_create_target(on->stage.renderer, &(trp_target_desc){.size = {8, 8}}, &target));
    for (int pass = 0; pass < 40; pass++) {
        assert_ok(trp_renderer_draw_into(on->stage.renderer, target, &(trp_view){.scene = on->stage.scene}, 1));
    }
    assert_int_equal(host_calls_so_far()->waits, 0);
    assert_pixel(host_frame(on), 3, 3, RED);
}

static void a_program_that_was_deleted_while_in_use_raises_no_error(void **state) {
    host *on = *state;
    add_actor(&on->stage, block_desc(RED, (trp_rect){0, 0, 4, 4}));
    const GLuint program = hostile_create(on).program;
    glUseProgram(program);
    glDeleteProgram(program);
    assert_pixel(host_frame(on), 0, 0, RED);
    GLint current = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    assert_int_equal(current, 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void destroying_the_renderer_deletes_every_object(void **state) {
    host *on = *state;
    host_stop(on);
    const size_t before = host_count_objects();
    host_start(on);
    static duel peace;
    trp_picture pictures[2] = {0};
    on->stage.scene = use_everything(&peace, on->stage.renderer, &pictures[0]);
    assert_ok(trp_scene_capture(on->stage.scene, (trp_size){0}, &pictures[1]));
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
    assert_true(host_count_objects() > before + 10);
    host_stop(on);
    assert_int_equal(host_count_objects(), before);
}

static void a_headless_renderer_leaves_the_hosts_context_and_api_current(void **state) {
    const host *on = *state;
    assert_true(eglBindAPI(EGL_OPENGL_ES_API));
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_GL}, &renderer));
    assert_ok(trp_renderer_finish(renderer));
    trp_renderer_destroy(renderer);
    assert_int_equal(eglQueryAPI(), EGL_OPENGL_ES_API);
    assert_ptr_equal(eglGetCurrentContext(), on->context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_PLAIN_HOST(a_hostile_host_gets_the_right_picture_and_keeps_its_state),
        ON_HOST(a_hostile_host_gets_the_right_picture_and_keeps_its_state, .compatibility = true, .samples = 4),
        ON_HOST(a_hostile_host_gets_the_right_picture_and_keeps_its_state, .bare = true, .format = GL_SRGB8_ALPHA8),
        ON_PLAIN_HOST(unpack_state_leaks_neither_to_nor_from_the_host),
        ON_PLAIN_HOST(nothing_is_remembered_of_the_state_from_one_frame_to_the_next),
        ON_HOST(nothing_is_remembered_of_the_state_from_one_frame_to_the_next, .skip_restoring = true, .bare = true),
        ON_PLAIN_HOST(switches_that_a_software_device_ignores_are_turned_off_too),
        ON_PLAIN_HOST(a_steady_frame_asks_little_and_never_waits),
        ON_HOST(a_steady_frame_asks_little_and_never_waits, .skip_restoring = true),
        ON_HOST(drawing_into_a_target_leaves_the_hosts_framebuffer_bound_and_never_waits, .skip_restoring = true),
        ON_PLAIN_HOST(a_program_that_was_deleted_while_in_use_raises_no_error),
        ON_HOST(destroying_the_renderer_deletes_every_object, .skip_restoring = true),
        ON_PLAIN_HOST(a_headless_renderer_leaves_the_hosts_context_and_api_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
