// Whatever OpenGL context the thread has current, and whoever made it, troupe works and leaves it so.
#include "window/show.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#include <SDL.h>
#include <stdlib.h>
#include <string.h>

/// Everything that says which context is current.
typedef struct current {
    void *glx_display, *glx_context;
    GLXDrawable glx_draw, glx_read;
    void *egl_display, *egl_context, *egl_draw, *egl_read;
    uintptr_t egl_api;
    GLFWwindow *glfw;
} current;

static current before;
static GLuint host_texture;

static current current_now(void) {
    return (current){glXGetCurrentDisplay(),         glXGetCurrentContext(),         glXGetCurrentDrawable(),
                     glXGetCurrentReadDrawable(),    eglGetCurrentDisplay(),         eglGetCurrentContext(),
                     eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ), eglQueryAPI(),
                     glfwGetCurrentContext()};
}

// The texture shows that calls still reach the context, whatever the window system says.
#define assert_keeps_context(call)                                                                                     \
    do {                                                                                                               \
        call;                                                                                                          \
        const current after = current_now();                                                                           \
        assert_memory_equal(&after, &before, sizeof after);                                                            \
        assert_int_equal(bound_texture(), host_texture);                                                               \
    } while (0)

static GLint bound_texture(void) {
    GLint name = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    return name;
}

static void assert_captures(trp_renderer *renderer) {
    const trp_rgba orange = {255, 128, 0, 255};
    trp_scene *scene = NULL;
    trp_picture picture = {0};
    assert_keeps_context(assert_ok(trp_scene_create(renderer, &(trp_scene_desc){.background = orange}, &scene)));
    assert_keeps_context(assert_ok(trp_scene_draw(scene)));
    assert_keeps_context(assert_ok(trp_scene_capture(scene, (trp_size){4, 4}, &picture)));
    assert_pixel(&picture, 0, 0, orange);
    trp_picture_destroy(&picture);
}

static void use_troupe(void) {
    before = current_now();
    host_texture = before.glx_context != NULL || before.egl_context != NULL ? 77 : 0;
    glBindTexture(GL_TEXTURE_2D, host_texture);
    assert_keeps_context(assert_ok(trp_backend_list_devices(TRP_BACKEND_GL, NULL, 0, &(size_t){0})));

    trp_renderer *headless = NULL;
    assert_keeps_context(assert_ok(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_GL}, &headless)));
    assert_captures(headless);
    assert_keeps_context(assert_ok(trp_renderer_recover(headless)));
    assert_keeps_context(trp_renderer_destroy(headless));

    static const trp_backend backends[] = {TRP_BACKEND_GL, TRP_BACKEND_AUTO};
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        const trp_window_desc desc = {.renderer = {.backend = backends[i], .size = {32, 32}}};
        trp_window *window = NULL;
        assert_keeps_context(assert_ok(trp_window_create(&desc, &window)));
        assert_keeps_context(trp_window_poll(window));
        assert_captures(trp_window_renderer(window));
        assert_keeps_context(assert_ok(trp_renderer_recover(trp_window_renderer(window))));
        assert_keeps_context(trp_window_destroy(window));
    }
}

static void a_thread_with_no_context_is_left_with_none(void **state) {
    (void)state;
    use_troupe();
}

static void a_context_of_glfw_stays_current(void **state) {
    (void)state;
    static const int apis[] = {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API};
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        glfwWindowHint(GLFW_CONTEXT_CREATION_API, apis[i]);
        GLFWwindow *host = glfwCreateWindow(32, 32, "host", NULL, NULL);
        assert_non_null(host);
        glfwMakeContextCurrent(host);
        use_troupe();
        glfwDestroyWindow(host);
    }
}

static void a_context_of_sdl_stays_current(void **state) {
    (void)state;
    // SDL would talk to the desktop's services.
    const char *nowhere = text_of("unix:path=%s", scratch_path("no-bus"));
    setenv("DBUS_SESSION_BUS_ADDRESS", nowhere, 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", nowhere, 1);
    assert_int_equal(SDL_VideoInit("x11"), 0);
    SDL_Window *host = SDL_CreateWindow("host", 0, 0, 32, 32, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(host);
    assert_non_null(glXGetCurrentContext());
    use_troupe();
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(host);
    SDL_Quit();
}

static void an_egl_context_of_either_api_stays_current_with_both_its_surfaces(void **state) {
    (void)state;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT, EGL_NONE};
    EGLConfig config = NULL;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &(EGLint){0}));
    const EGLint size[] = {EGL_WIDTH, 4, EGL_HEIGHT, 4, EGL_NONE};
    EGLSurface draw = eglCreatePbufferSurface(display, config, size);
    EGLSurface read = eglCreatePbufferSurface(display, config, size);
    static const EGLenum apis[] = {EGL_OPENGL_API, EGL_OPENGL_ES_API};
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        assert_true(eglBindAPI(apis[i]));
        EGLContext context =
            eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE});
        assert_true(context != NULL && eglMakeCurrent(display, draw, read, context));
        use_troupe();
        eglMakeCurrent(display, NULL, NULL, NULL);
        eglDestroyContext(display, context);
    }
    eglTerminate(display);
}

static void a_windows_own_context_can_be_current_when_it_is_replaced(void **state) {
    show *on = *state;
    glfwMakeContextCurrent(show_glfw(on));
    const void *context = glXGetCurrentContext();
    assert_on_screen(on);
    assert_ptr_equal(glXGetCurrentContext(), context);
    assert_ok(trp_renderer_recover(on->renderer));
    assert_null(glXGetCurrentContext());
    assert_on_screen(on);
}

static void no_library_is_loaded_just_to_ask_for_its_context(void **state) {
    (void)state;
    const char *loads = "LD_DEBUG=files troupe %s --backend gl 2>&1 | grep 'calling init'";
    const char *headless = run_command(loads, "demo --actors 1 --size 64x64 -o demo.png").out;
    assert_contains(headless, "libEGL.so");
    assert_true(strstr(headless, "libGLX.so") == NULL && strstr(headless, "libGL.so") == NULL);
    const char *windowed = run_command(loads, "demo --actors 1 --size 64x64 --seconds 0.1").out;
    assert_contains(windowed, "libGLX.so");
    assert_null(strstr(windowed, "libEGL.so"));
}

static int start(void **state) {
    (void)state;
    manager_start(1);
    return glfwInit() ? 0 : -1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thread_with_no_context_is_left_with_none),
        cmocka_unit_test(a_context_of_glfw_stays_current),
        cmocka_unit_test(a_context_of_sdl_stays_current),
        cmocka_unit_test(an_egl_context_of_either_api_stays_current_with_both_its_surfaces),
        TEST_ON(TRP_BACKEND_GL, a_windows_own_context_can_be_current_when_it_is_replaced, show_open, show_close),
        cmocka_unit_test(no_library_is_loaded_just_to_ask_for_its_context),
    };
    return cmocka_run_group_tests(tests, start, manager_stop);
}
