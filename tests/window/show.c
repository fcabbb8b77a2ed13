#include "window/show.h"

enum { SPRITE_SIDE = 16, SPRITE_PIXELS = SPRITE_SIDE * SPRITE_SIDE };

static int validation_messages;

static void report_validation(void *context, const char *message) {
    (void)context;
    print_error("validation: %s\n", message);
    validation_messages++;
}

static void add_sprite(show *on, const char *name, trp_vec2 position, const trp_rgba *pixels) {
    trp_actor_desc actor = trp_actor_desc_default();
    actor.source.url = write_png(name, SPRITE_SIDE, SPRITE_SIDE, pixels);
    actor.position = position;
    actor.has_pivot = true;
    actor.pivot = (trp_vec2){0, 0};
    assert_ok(trp_actor_create(on->scene, &actor, NULL));
}

void show_add_square(show *on, trp_vec2 position, trp_rgba color) {
    trp_rgba pixels[SPRITE_PIXELS];
    for (size_t i = 0; i < SPRITE_PIXELS; i++) {
        pixels[i] = color;
    }
    add_sprite(on, text_of("square-%d-%d-%d.png", color.r, color.g, color.b), position, pixels);
}

void show_start(show *on, trp_backend backend) {
    const trp_window_desc desc = {
        .renderer = {.backend = backend,
                     .size = {SHOW_WIDTH, SHOW_HEIGHT},
                     .loading = TRP_LOADING_INLINE,
                     .validation.report = report_validation},
    };
    *on = (show){.backend = backend};
    assert_ok(trp_window_create(&desc, &on->window));
    on->renderer = trp_window_renderer(on->window);
    assert_true(backend == TRP_BACKEND_AUTO || trp_renderer_device(on->renderer)->backend == backend);
    assert_ok(trp_scene_create(on->renderer, &(trp_scene_desc){.background = {20, 60, 130, 255}}, &on->scene));
    trp_rgba pixels[SPRITE_PIXELS];
    for (size_t i = 0; i < SPRITE_PIXELS; i++) {
        pixels[i] = (trp_rgba){(uint8_t)(i % SPRITE_SIDE * 16), (uint8_t)(i / SPRITE_SIDE * 16), 200, 255};
    }
    add_sprite(on, "gradient.png", (trp_vec2){10, 20}, pixels);
    repeat_until(trp_window_poll(on->window), glfwGetWindowAttrib(show_glfw(on), GLFW_FOCUSED));
}

void show_stop(show *on) {
    trp_picture_destroy(&on->picture);
    trp_window_destroy(on->window);
    on->window = NULL;
}

int show_open(void **state) {
    static show current;
    show_start(&current, backend_of(state));
    *state = &current;
    return 0;
}

int show_close(void **state) {
    show_stop(*state);
    const int messages = validation_messages;
    validation_messages = 0;
    return messages == 0 ? 0 : -1;
}

void show_frame(show *on) {
    assert_true(trp_window_poll(on->window));
    assert_ok(trp_scene_draw(on->scene));
}

static bool screen_equals_capture(show *on) {
    if (trp_renderer_screen_size(on->renderer).x == 0) {
        return false;
    }
    trp_picture_destroy(&on->picture);
    assert_ok(trp_scene_capture(on->scene, (trp_size){0}, &on->picture));
    return manager_shows(show_glfw(on), &on->picture);
}

void assert_on_screen(show *on) {
    repeat_until(show_frame(on), screen_equals_capture(on));
}

GLFWwindow *show_glfw(const show *on) {
    return trp_window_glfw(on->window);
}

unsigned long show_id(const show *on) {
    return manager_id(show_glfw(on));
}
