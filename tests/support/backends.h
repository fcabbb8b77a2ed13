// The backends that tests draw with.
#ifndef SUPPORT_BACKENDS_H
#define SUPPORT_BACKENDS_H

#include <troupe/troupe.h>

/// The backends that have a driver, and so shaders, as `entry(name, backend, ...)` with commas between.
// clang-format off
#define EACH_DRIVER(entry, ...) \
    entry("gl", TRP_BACKEND_GL, __VA_ARGS__), \
    entry("vulkan", TRP_BACKEND_VULKAN, __VA_ARGS__)

/// Those, and the one that needs no driver.
#define EACH_BACKEND(entry, ...) EACH_DRIVER(entry, __VA_ARGS__), entry("cpu", TRP_BACKEND_CPU, __VA_ARGS__)
// clang-format on

/// The cheapest that draws, for tests that need pixels but not a certain backend's.
#define USUAL_BACKEND TRP_BACKEND_GL

/// Above the value of every backend.
enum { BACKEND_LIMIT = 16 };

/// Entries for a cmocka test list, whose `*state` starts as a pointer to the backend.
// clang-format off
#define TEST_ON(backend, test, set_up, tear_down) {#test, test, set_up, tear_down, (trp_backend[]){backend}}
#define TEST_ON_EACH(test, set_up, tear_down) EACH_BACKEND(NAMED_TEST_ON, test, set_up, tear_down)
#define TEST_ON_DRIVERS(test, set_up, tear_down) EACH_DRIVER(NAMED_TEST_ON, test, set_up, tear_down)
#define NAMED_TEST_ON(name, backend, test, set_up, tear_down) \
    {#test " on " name, test, set_up, tear_down, (trp_backend[]){backend}}
// clang-format on

/// The backend of such an entry, until a set-up replaces `*state`.
static inline trp_backend backend_of(void **state) {
    return *(const trp_backend *)*state;
}

#endif
