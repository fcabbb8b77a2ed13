// Windows that cannot be made.
#include "support/check.h"
#include "support/files.h"

#include <stdlib.h>
#include <troupe/window.h>

static trp_result try_window(trp_renderer_desc renderer) {
    trp_window *window = NULL;
    const trp_result result = trp_window_create(&(trp_window_desc){.renderer = renderer}, &window);
    assert_true((window != NULL) == (result == TRP_OK));
    trp_window_destroy(window);
    return result;
}

// This goes first: once GLFW has found a display it keeps it.
static void no_display_is_named_and_can_be_put_right(void **state) {
    (void)state;
    const char *display = text_of("%s", getenv("DISPLAY"));
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    assert_fails(try_window((trp_renderer_desc){0}), TRP_ERROR_NO_DEVICE, "no display");
    setenv("DISPLAY", display, 1);
    assert_ok(try_window((trp_renderer_desc){.size = {8, 8}}));
}

static void a_bad_description_is_refused(void **state) {
    (void)state;
    assert_fails(try_window((trp_renderer_desc){.backend = TRP_BACKEND_NULL}), TRP_ERROR_ARGUMENT, "null backend");
    assert_fails(try_window((trp_renderer_desc){.backend = (trp_backend)9}), TRP_ERROR_ARGUMENT, "backend");
    assert_fails(try_window((trp_renderer_desc){.size = {-1, 8}}), TRP_ERROR_ARGUMENT, "-1 x 8");
    assert_fails(try_window((trp_renderer_desc){.size = {8, 0}}), TRP_ERROR_ARGUMENT, "8 x 0");
    assert_fails(try_window((trp_renderer_desc){.size = {16385, 8}}), TRP_ERROR_LIMIT, "16385 x 8");
    assert_fails(trp_window_create(NULL, NULL), TRP_ERROR_ARGUMENT, "window");
}

static void an_unknown_device_is_refused(void **state) {
    const trp_renderer_desc desc = {.backend = backend_of(state), .has_device = true, .device = 99};
    assert_fails(try_window(desc), TRP_ERROR_NO_DEVICE, "device 99");
}

static void without_a_vulkan_driver_another_backend_is_used(void **state) {
    (void)state;
    setenv("VK_DRIVER_FILES", scratch_path("absent.json"), 1);
    assert_fails(try_window((trp_renderer_desc){.backend = TRP_BACKEND_VULKAN}), TRP_ERROR_NO_DEVICE, "Vulkan driver");
    trp_window *window = NULL;
    assert_ok(trp_window_create(&(trp_window_desc){.renderer.size = {64, 64}}, &window));
    assert_int_not_equal(trp_renderer_device(trp_window_renderer(window))->backend, TRP_BACKEND_VULKAN);
    trp_window_destroy(window);
    unsetenv("VK_DRIVER_FILES");
}

static void a_null_window_is_harmless(void **state) {
    (void)state;
    assert_false(trp_window_poll(NULL));
    assert_null(trp_window_renderer(NULL));
    assert_null(trp_window_glfw(NULL));
    assert_true(trp_window_elapsed(NULL) == 0);
    assert_false(trp_window_key_down(NULL, TRP_KEY_SPACE) || trp_window_key_pressed(NULL, TRP_KEY_SPACE));
    assert_false(trp_window_button_down(NULL, TRP_BUTTON_LEFT) || trp_window_button_pressed(NULL, TRP_BUTTON_LEFT));
    assert_true(trp_window_pointer(NULL).wheel == 0);
    assert_fails(trp_window_set_closing(NULL, true), TRP_ERROR_ARGUMENT, "window is null");
    assert_fails(trp_window_set_title(NULL, ""), TRP_ERROR_ARGUMENT, "window is null");
    assert_fails(trp_window_set_vsync(NULL, true), TRP_ERROR_ARGUMENT, "window is null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_display_is_named_and_can_be_put_right),
        cmocka_unit_test(a_bad_description_is_refused),
        TEST_ON_EACH(an_unknown_device_is_refused, NULL, NULL),
        cmocka_unit_test(without_a_vulkan_driver_another_backend_is_used),
        cmocka_unit_test(a_null_window_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
