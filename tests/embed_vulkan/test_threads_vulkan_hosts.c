#include "embed_vulkan/churn.h"

#include <pthread.h>

// ThreadSanitizer cannot see the atomics by which the software driver's own threads take turns.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chose this name.
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
    return "race:libvulkan_lvp.so\nrace:libLLVM\n";
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct worker {
    pthread_t thread;
    engine *on;
    uint8_t blue;
} worker;

static void *work(void *context) {
    const worker *self = context;
    churn(self->on, 100, self->blue);
    return NULL;
}

static void two_renderers_on_two_threads_do_not_disturb_each_other(void **state) {
    (void)state;
    worker workers[] = {{.on = engine_open((engine_kind){0}), .blue = 50},
                        {.on = engine_open((engine_kind){.dynamic = true}), .blue = 250}};
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
        engine_close(workers[i].on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_renderers_on_two_threads_do_not_disturb_each_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
