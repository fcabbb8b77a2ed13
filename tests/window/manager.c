#include "window/manager.h"

#include "support/files.h"
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define GLFW_EXPOSE_NATIVE_X11
#define GLFW_NATIVE_INCLUDE_NONE
typedef XID RRCrtc, RROutput;
#include <GLFW/glfw3native.h>

enum { MOST_TRIES = 3000, PAUSE_NANOSECONDS = 10000000, UNSCALED_DPI = 96 };

extern char **environ;

static Display *display;
static pid_t manager;

void manager_pause(int tries, const char *awaited) {
    if (tries == MOST_TRIES) {
        fail_msg("gave up waiting for %s", awaited);
    }
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}

static void start_openbox(void) {
    // Without decorations, a window can be as small as one pixel.
    const char *settings =
        write_text("rc.xml", "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
                             "<theme><animateIconify>no</animateIconify></theme><applications>"
                             "<application class='*'><decor>no</decor></application>"
                             "</applications><keyboard><keybind key='A-F4'><action name='Close'/></keybind>"
                             "</keyboard></openbox_config>");
    const char *started = scratch_path("started");
    char *command = strdup(text_of("HOME='%s' exec openbox --sm-disable --config-file '%s' --startup \"touch '%s'\" "
                                   ">/dev/null 2>&1",
                                   scratch_path(""), settings, started));
    char *const arguments[] = {(char[]){"sh"}, (char[]){"-c"}, command, NULL};
    assert_int_equal(posix_spawnp(&manager, "sh", NULL, NULL, arguments, environ), 0);
    free(command);
    repeat_until(0, access(started, F_OK) == 0);
}

void manager_start(int content_scale) {
    unsetenv("WAYLAND_DISPLAY");
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    const char *resources = text_of("Xft.dpi: %d\n", UNSCALED_DPI * content_scale);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8, PropModeReplace,
                    (const unsigned char *)resources, (int)strlen(resources));
    XSync(display, False);
    start_openbox();
}

int manager_stop(void **state) {
    (void)state;
    if (manager > 0) {
        kill(manager, SIGKILL);
        waitpid(manager, NULL, 0);
    }
    if (display != NULL) {
        XCloseDisplay(display);
    }
    return 0;
}

unsigned long manager_id(GLFWwindow *window) {
    return glfwGetX11Window(window);
}

trp_rect manager_place(GLFWwindow *window) {
    XWindowAttributes attributes;
    XGetWindowAttributes(display, manager_id(window), &attributes);
    if (attributes.map_state != IsViewable) {
        return (trp_rect){0};
    }
    trp_rect place = {.width = attributes.width, .height = attributes.height};
    Window child = None;
    XTranslateCoordinates(display, manager_id(window), attributes.root, 0, 0, &place.x, &place.y, &child);
    return place;
}

bool manager_shows(GLFWwindow *window, const trp_picture *picture) {
    const trp_rect place = manager_place(window);
    if (place.width != picture->width || place.height != picture->height) {
        return false;
    }
    XImage *image = XGetImage(display, DefaultRootWindow(display), place.x, place.y, (unsigned)place.width,
                              (unsigned)place.height, AllPlanes, ZPixmap);
    assert_non_null(image);
    bool same = true;
    for (int i = 0; i < place.width * place.height && same; i++) {
        const uint8_t *rgb = picture->rgba + (size_t)i * 4;
        const unsigned long expected = (unsigned long)rgb[0] << 16 | (unsigned long)rgb[1] << 8 | rgb[2];
        same = (XGetPixel(image, i % place.width, i / place.width) & 0xffffff) == expected;
    }
    XDestroyImage(image);
    return same;
}

const char *manager_xdotool(const char *arguments) {
    const command_run run = run_command("xdotool %s", arguments);
    if (run.status != 0) {
        fail_msg("xdotool %s: %s", arguments, run.err);
    }
    return run.out;
}
