// One font, in the scenes of several threads at once. cmocka asserts only on the main thread.
#include "support/fonts.h"
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 40 };

typedef struct painter {
    trp_font *font;
    trp_picture picture;
    trp_result result;
} painter;

// Each round needs glyphs of a new size.
static void *paint(void *context) {
    painter *own = context;
    trp_renderer *renderer = NULL;
    trp_scene *scene = NULL;
    trp_label label = {0};
    trp_label_desc desc =
        label_in(own->font, "Office \u05e9\u05dc\u05d5\u05dd \u0939\u093f\u0928\u094d\u0926\u0940 42");
    desc.wrap_width = 100;
    trp_result result = trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_CPU}, &renderer);
    result = result == TRP_OK ? trp_scene_create(renderer, NULL, &scene) : result;
    result = result == TRP_OK ? trp_label_create(scene, &desc, &label) : result;
    for (int round = 0; round < ROUNDS && result == TRP_OK; round++) {
        desc.size = (float)(ROUNDS + 12 - round);
        result = trp_font_covers(own->font, desc.text) ? trp_label_set(scene, label, &desc) : TRP_ERROR_NOT_FOUND;
    }
    own->result = result == TRP_OK ? trp_scene_capture(scene, (trp_size){128, 64}, &own->picture) : result;
    trp_renderer_destroy(renderer);
    return NULL;
}

static void threads_that_share_a_font_draw_what_one_alone_does(void **state) {
    (void)state;
    trp_font *font = kept_font_before(DEJAVU, kept_font(NOTO("SansDevanagari-Regular"), 0));
    painter painters[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        painters[i] = (painter){font};
        assert_int_equal(pthread_create(&threads[i], NULL, paint, &painters[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
    }
    painter alone = {font};
    paint(&alone);
    assert_int_equal(alone.result, TRP_OK);
    assert_true(count_soft_pixels(&alone.picture) > 100);
    for (size_t i = 0; i < THREADS; i++) {
        assert_int_equal(painters[i].result, TRP_OK);
        assert_int_equal(picture_difference(&painters[i].picture, &alone.picture), 0);
        trp_picture_destroy(&painters[i].picture);
    }
    trp_picture_destroy(&alone.picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_that_share_a_font_draw_what_one_alone_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
