// A window on a Wayland compositor, which never says that a window is out of sight: it only stops asking for frames.
#include "support/command_output.h"
#include "support/effects.h"

#include <string.h>
#include <troupe/window.h>
#include <unistd.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { WIDTH = 160, HEIGHT = 120, MOST_TRIES = 100, DEADLOCK_SECONDS = 120 };

static struct fixture {
    trp_window *window;
    trp_scene *scene;
    int complaints; ///< From validation and from GLFW.
    int swaps;
} on;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chose these names.
void __real_glfwSwapBuffers(GLFWwindow *window);
void __wrap_glfwSwapBuffers(GLFWwindow *window);
void __wrap_glfwSwapBuffers(GLFWwindow *window) {
    on.swaps++;
    __real_glfwSwapBuffers(window);
}
// NOLINTEND(bugprone-reserved-identifier)

static void report_validation(void *context, const char *message) {
    (void)context;
    print_error("validation: %s\n", message);
    on.complaints++;
}

static void report_glfw(int code, const char *message) {
    // GLFW has this to say whenever a window is shown.
    if (strstr(message, "focus") == NULL && strstr(message, "Focus") == NULL) {
        print_error("GLFW error 0x%x: %s\n", (unsigned)code, message);
        on.complaints++;
    }
}

static int open_window(void **state) {
    alarm(DEADLOCK_SECONDS);
    on = (struct fixture){0};
    glfwSetErrorCallback(report_glfw);
    const trp_window_desc desc = {
        .renderer = {.backend = backend_of(state),
                     .size = {WIDTH, HEIGHT},
                     .loading = TRP_LOADING_INLINE,
                     .validation.report = report_validation},
    };
    assert_ok(trp_window_create(&desc, &on.window));
    assert_ok(trp_scene_create(trp_window_renderer(on.window), NULL, &on.scene));
    trp_actor_desc actor = trp_actor_desc_default();
    actor.source.url = scratch_path("hero.png");
    actor.position = (trp_vec2){40, 30};
    actor.scale = (trp_vec2){4, 4};
    assert_ok(trp_actor_create(on.scene, &actor, NULL));
    assert_ok(trp_scene_wait(on.scene, DEADLOCK_SECONDS));
    return 0;
}

static int close_window(void **state) {
    (void)state;
    trp_window_destroy(on.window);
    return on.complaints == 0 ? 0 : -1;
}

static void draw_frame(void) {
    assert_true(trp_window_poll(on.window));
    assert_ok(trp_scene_draw(on.scene));
}

// A busy machine only makes for fewer.
static int frames_in(double seconds) {
    int frames = 0;
    for (const double end = glfwGetTime() + seconds; glfwGetTime() < end; frames++) {
        draw_frame();
    }
    return frames;
}

static bool is_at(const trp_picture *screen, int32_t x, int32_t y, const trp_picture *part) {
    const size_t row_bytes = (size_t)part->width * 4;
    for (int32_t row = 0; row < part->height; row++) {
        const uint8_t *seen = screen->rgba + ((size_t)(y + row) * (size_t)screen->width + (size_t)x) * 4;
        if (memcmp(seen, part->rgba + (size_t)row * row_bytes, row_bytes) != 0) {
            return false;
        }
    }
    return true;
}

// The compositor places a window where it likes, and does not say where.
static bool scene_is_on_screen(void) {
    assert_exit(run_command("XDG_PICTURES_DIR=. weston-screenshooter && mv wayland-screenshot*.png screen.png"), 0, "");
    const trp_picture *screen = scratch_picture("screen.png");
    trp_picture capture = {0};
    assert_ok(trp_scene_capture(on.scene, (trp_size){0}, &capture));
    bool found = false;
    for (int32_t y = 0; y + capture.height <= screen->height && !found; y++) {
        for (int32_t x = 0; x + capture.width <= screen->width && !found; x++) {
            found = is_at(screen, x, y, &capture);
        }
    }
    trp_picture_destroy(&capture);
    return found;
}

static void change_background(void) {
    static uint8_t red;
    red += 7;
    assert_ok(trp_scene_set_background(on.scene, (trp_rgba){red, 60, 130, 255}));
}

static void draw_until_on_screen(bool expected) {
    for (int tries = 0; (void)frames_in(0.05), scene_is_on_screen() != expected; tries++) {
        assert_true(tries < MOST_TRIES);
    }
}

static void assert_shows_new_frames(void) {
    change_background();
    draw_until_on_screen(true);
}

static void minimise(void) {
    assert_shows_new_frames();
    glfwIconifyWindow(trp_window_glfw(on.window));
    draw_until_on_screen(false);
}

// Without a keyboard, going to full screen is the one way to have Weston bring a window back.
static void bring_back(void) {
    glfwSetWindowMonitor(trp_window_glfw(on.window), glfwGetPrimaryMonitor(), 0, 0, WIDTH, HEIGHT, GLFW_DONT_CARE);
}

static void the_screen_equals_a_capture_through_resizes_with_vsync_on_or_off(void **state) {
    (void)state;
    assert_shows_new_frames();
    for (int turn = 1; turn <= 2; turn++) {
        assert_ok(trp_window_set_vsync(on.window, turn == 2));
        for (int less = 20; less >= 1; less--) {
            glfwSetWindowSize(trp_window_glfw(on.window), WIDTH - turn * less, HEIGHT - turn * less);
            draw_frame();
        }
        assert_shows_new_frames();
        const trp_vec2 size = trp_renderer_screen_size(trp_window_renderer(on.window));
        assert_true(size.x == (float)(WIDTH - turn) && size.y == (float)(HEIGHT - turn));
    }
}

static void vsync_holds_a_window_to_the_display(void **state) {
    (void)state;
    assert_shows_new_frames();
    assert_in_range(frames_in(0.5), 1, 35);
}

static void a_minimised_window_neither_blocks_nor_spins(void **state) {
    (void)state;
    minimise();
    for (int turn = 0; turn < 2; turn++) {
        assert_ok(trp_window_set_vsync(on.window, turn == 0));
        for (int frame = 0; frame < 10; frame++) {
            draw_frame();
        }
        assert_in_range(frames_in(0.5), 1, 35);
    }
}

static void few_frames_are_drawn_while_minimised_and_all_afterwards(void **state) {
    (void)state;
    minimise();
    frames_in(0.2);
    on.swaps = 0;
    frames_in(1);
    assert_in_range(on.swaps, 0, 5);
    bring_back();
    // A busy compositor can seem to have hidden the window, but not in every round.
    for (int tries = 0, frames = 0; frames < 10; tries++) {
        assert_true(tries < 10 * MOST_TRIES);
        on.swaps = 0;
        draw_frame();
        frames = on.swaps == 1 ? frames + 1 : 0;
    }
}

static void a_minimised_window_shows_new_frames_once_it_is_back(void **state) {
    (void)state;
    minimise();
    frames_in(0.2);
    bring_back();
    assert_shows_new_frames();
    assert_shows_new_frames();
}

static void a_window_that_the_host_hides_stays_hidden_until_it_is_shown(void **state) {
    (void)state;
    assert_shows_new_frames();
    glfwHideWindow(trp_window_glfw(on.window));
    draw_until_on_screen(false);
    assert_in_range(frames_in(0.5), 1, 35);
    assert_false(scene_is_on_screen());
    glfwShowWindow(trp_window_glfw(on.window));
    assert_shows_new_frames();
}

static void recovery_works_in_sight_and_out_of_it(void **state) {
    (void)state;
    assert_shows_new_frames();
    assert_ok(trp_renderer_recover(trp_window_renderer(on.window)));
    minimise();
    assert_ok(trp_renderer_recover(trp_window_renderer(on.window)));
    frames_in(0.2);
    bring_back();
    assert_shows_new_frames();
}

static void an_effect_under_auto_shows_in_the_same_window(void **state) {
    (void)state;
    static const char glsl[] = "vec4 effect(vec2 texel) { return trp_sample(texel).bgra; }";
    const GLFWwindow *glfw = trp_window_glfw(on.window);
    trp_layer_desc layer = trp_layer_desc_default();
    assert_shows_new_frames();
    assert_ok(trp_effect_create(trp_window_renderer(on.window), &(trp_effect_desc){glsl, compile_effect(glsl)},
                                &layer.effect));
    assert_ok(trp_layer_set(on.scene, (trp_layer){0}, &layer));
    assert_shows_new_frames();
    assert_ptr_equal(trp_window_glfw(on.window), glfw);
}

#define ON_WAYLAND(test) TEST_ON_EACH(test, open_window, close_window)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_WAYLAND(the_screen_equals_a_capture_through_resizes_with_vsync_on_or_off),
        ON_WAYLAND(vsync_holds_a_window_to_the_display),
        ON_WAYLAND(a_minimised_window_neither_blocks_nor_spins),
        TEST_ON(TRP_BACKEND_GL, few_frames_are_drawn_while_minimised_and_all_afterwards, open_window, close_window),
        ON_WAYLAND(a_minimised_window_shows_new_frames_once_it_is_back),
        ON_WAYLAND(a_window_that_the_host_hides_stays_hidden_until_it_is_shown),
        ON_WAYLAND(recovery_works_in_sight_and_out_of_it),
        TEST_ON(TRP_BACKEND_AUTO, an_effect_under_auto_shows_in_the_same_window, open_window, close_window),
    };
    return cmocka_run_group_tests(tests, write_hero_sheet, NULL);
}
