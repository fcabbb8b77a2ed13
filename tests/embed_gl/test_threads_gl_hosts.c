// Two hosts, each with a context and a renderer, on two threads.
#include "host.h"

#include <pthread.h>

enum { FRAMES = 40 };

// ThreadSanitizer cannot see the atomics of the driver and its compiler, which are not built with it.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose this name.
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);

const char *__tsan_default_suppressions(void) {
    return "race:libLLVM\nrace:_dri.so\nrace:libgallium\n";
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct worker {
    host on;
    host_options options;
    trp_rgba color;
    pthread_barrier_t *together;
    int right_frames;
} worker;

// Each frame loads an image, draws it somewhere new and lets it go.
static bool draws_right(worker *self, trp_scene *scene, int32_t frame) {
    trp_renderer *renderer = self->on.stage.renderer;
    trp_rgba color = self->color;
    color.g = (uint8_t)(frame * 6);
    trp_image image = {0};
    trp_actor actor = {0};
    bool ok = trp_image_acquire(renderer, &(trp_image_desc){"mem:/dot", .pixels = {&color.r, 1, 1}}, &image) == TRP_OK;
    const trp_actor_desc desc = corner_desc((trp_source){.image = image}, (float)frame, 3);
    host_clear(&self->on, BLACK);
    ok = ok && trp_actor_create(scene, &desc, &actor) == TRP_OK && trp_scene_wait(scene, 60) == TRP_OK &&
         trp_gl_draw(renderer, NULL, &(trp_view){.scene = scene}, 1) == TRP_OK &&
         trp_actor_destroy(scene, actor) == TRP_OK && trp_image_release(renderer, image) == TRP_OK;
    const trp_rgba drawn = pixel_at(host_read(&self->on, 0, false), frame, 3);
    return ok && drawn.r == color.r && drawn.g == color.g && drawn.b == color.b;
}

static void *work(void *context) {
    worker *self = context;
    host *on = &self->on;
    host_make_current(on);
    trp_renderer_desc desc = host_renderer_desc(on);
    desc.loading = TRP_LOADING_THREADS;
    trp_scene *scene = NULL;
    const bool started = trp_gl_create_renderer(&on->description, &desc, &on->stage.renderer) == TRP_OK &&
                         trp_scene_create(on->stage.renderer, NULL, &scene) == TRP_OK;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        pthread_barrier_wait(self->together);
        self->right_frames += started && draws_right(self, scene, frame);
    }
    host_stop(on);
    host_close(on);
    return NULL;
}

static void two_renderers_on_two_threads_do_not_disturb_each_other(void **state) {
    (void)state;
    pthread_barrier_t together;
    assert_int_equal(pthread_barrier_init(&together, NULL, 2), 0);
    worker workers[2] = {{.color = RED, .together = &together},
                         {.options.skip_restoring = true, .color = BLUE, .together = &together}};
    for (size_t i = 0; i < 2; i++) {
        assert_true(host_open(&workers[i].on, workers[i].options));
    }
    eglMakeCurrent(workers[0].on.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    pthread_barrier_destroy(&together);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(workers[i].right_frames, FRAMES);
        assert_int_equal(workers[i].on.errors, 0);
        assert_int_equal(workers[i].on.memory.blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_renderers_on_two_threads_do_not_disturb_each_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
