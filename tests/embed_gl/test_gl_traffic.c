// What the driver is asked to do in a running game: how it gets actors' changes, and what is made anew.
#include "embed_gl/host.h"
#include <stdlib.h>
#include <string.h>

static struct { size_t direct_writes, copies, stores, links; } calls;

static void write_directly(GLenum target, GLintptr offset, GLsizeiptr bytes, const void *data) {
    calls.direct_writes++;
    glBufferSubData(target, offset, bytes, data);
}

static void copy(GLenum source, GLenum target, GLintptr from, GLintptr to, GLsizeiptr bytes) {
    calls.copies++;
    glCopyBufferSubData(source, target, from, to, bytes);
}

static void store(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage) {
    calls.stores++;
    glBufferData(target, bytes, data, usage);
}

static void link_program(GLuint program) {
    calls.links++;
    glLinkProgram(program);
}

static trp_gl_function find_counted(void *context, const char *name) {
    (void)context;
    static const struct {
        const char *name;
        trp_gl_function counted;
    } hooks[] = {{"glBufferSubData", (trp_gl_function)write_directly},
                 {"glCopyBufferSubData", (trp_gl_function)copy},
                 {"glBufferData", (trp_gl_function)store},
                 {"glLinkProgram", (trp_gl_function)link_program}};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        if (strcmp(name, hooks[i].name) == 0) {
            return hooks[i].counted;
        }
    }
    return eglGetProcAddress(name);
}

static stage *start_counting(host *on, trp_variants variants) {
    host_stop(on);
    on->description.find = find_counted;
    const trp_renderer_desc desc = {.size = {HOST_SIDE, HOST_SIDE},
                                    .occlusion = TRP_OCCLUSION_OFF,
                                    .loading = TRP_LOADING_INLINE,
                                    .variants = variants};
    assert_ok(trp_gl_create_renderer(&on->description, &desc, &on->stage.renderer));
    assert_ok(trp_scene_create(on->stage.renderer, NULL, &on->stage.scene));
    return &on->stage;
}

static void scattered_moves_pass_through_a_ring_in_a_bounded_number_of_copies(void **state) {
    enum { ACTORS = 200000, STEP = 700, FRAMES = 12 };
    host *on = *state;
    trp_scene *scene = start_counting(on, TRP_VARIANTS_INLINE)->scene;
    static trp_actor actors[ACTORS];
    const trp_actor_desc desc = block_desc(RED, (trp_rect){0, HOST_SIDE - 1, 1, 1});
    for (size_t i = 0; i < ACTORS; i++) {
        assert_ok(trp_actor_create(scene, &desc, &actors[i]));
    }
    host_frame(on);
    memset(&calls, 0, sizeof calls);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        size_t moved = 0;
        for (size_t i = 0; i < ACTORS; i += STEP, moved++) {
            const size_t row = moved / HOST_SIDE;
            const trp_vec2 place = {(float)(moved % HOST_SIDE), (float)row + (float)frame};
            assert_ok(trp_actor_set_position(scene, actors[i], place));
        }
        assert_int_equal(count_near(host_frame(on), (trp_rect){0, frame, HOST_SIDE, 5}, RED), moved);
    }
    assert_int_equal(calls.direct_writes, 0);
    assert_in_range(calls.copies, FRAMES, FRAMES * 70);
    assert_in_range(calls.stores, 0, 2);
}

static void readbacks_of_one_size_share_their_memory(void **state) {
    stage *on = start_counting(*state, TRP_VARIANTS_INLINE);
    trp_image target;
    assert_ok(trp_image_create_target(on->renderer, &(trp_target_desc){.size = {8, 8}}, &target));
    calls.stores = 0;
    for (uint8_t red = 0; red < 200; red += 10) {
        assert_ok(trp_scene_set_background(on->scene, (trp_rgba){red, 0, 0, 255}));
        assert_ok(trp_renderer_draw_into(on->renderer, target, &(trp_view){on->scene}, 1));
        trp_readback readback;
        trp_picture picture;
        assert_ok(trp_readback_create(on->renderer, target, &readback));
        assert_ok(trp_readback_wait(on->renderer, readback, 60, &picture));
        assert_pixel(&picture, 7, 7, (trp_rgba){red, 0, 0, 255});
        trp_picture_destroy(&picture);
        assert_ok(trp_readback_destroy(on->renderer, readback));
    }
    assert_int_equal(calls.stores, 1);
}

static void under_the_general_variant_a_first_use_links_nothing(void **state) {
    host *on = *state;
    trp_scene *scene = start_counting(on, TRP_VARIANTS_GENERAL)->scene;
    const trp_actor actor = add_actor(&on->stage, block_desc(RED, (trp_rect){8, 8, 4, 4}));
    calls.links = 0;
    host_frame(on);
    assert_int_equal(calls.links, 1);
    assert_ok(trp_actor_set_added(scene, actor, (trp_rgb){0, 255, 255}));
    assert_ok(trp_actor_set_scale(scene, actor, (trp_vec2){-1, 1}));
    assert_pixel(host_frame(on), 4, 8, WHITE);
    assert_int_equal(calls.links, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_PLAIN_HOST(scattered_moves_pass_through_a_ring_in_a_bounded_number_of_copies),
        ON_PLAIN_HOST(readbacks_of_one_size_share_their_memory),
        ON_PLAIN_HOST(under_the_general_variant_a_first_use_links_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
