#include "desktop/desktop.h"

#include <X11/XWDFile.h>
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WIDTH = 1280, HEIGHT = 720, MOST_PAUSES = 3000 };

static pid_t server, program;
static int program_status;
static uint8_t pixels[HEIGHT * WIDTH][4];
static const trp_picture screen = {WIDTH, HEIGHT, (uint8_t *)pixels};

static pid_t spawn(const char *command) {
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    return child;
}

static void stop(pid_t *child) {
    if (*child > 0) {
        kill(*child, SIGTERM);
        waitpid(*child, NULL, 0);
        *child = 0;
    }
}

static void pause_briefly(void) {
    nanosleep(&(struct timespec){.tv_nsec = 40000000}, NULL);
}

int desktop_open(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    // The server picks a free display, and writes its number once it is ready.
    server = spawn(text_of("exec Xvfb -displayfd %d -noreset -nolisten tcp -screen 0 %dx%dx24 -fbdir '%s'", ends[1],
                           WIDTH, HEIGHT, scratch_path("")));
    close(ends[1]);
    char number[16] = "";
    size_t length = 0;
    while (length + 1 < sizeof number && read(ends[0], number + length, 1) == 1 && number[length] != '\n') {
        length++;
    }
    close(ends[0]);
    if (length == 0) {
        stop(&server);
        fail_msg("Xvfb did not start");
    }
    unsetenv("WAYLAND_DISPLAY");
    return setenv("DISPLAY", text_of(":%.*s", (int)length, number), 1);
}

int desktop_close(void **state) {
    (void)state;
    stop(&program);
    stop(&server);
    return unsetenv("DISPLAY");
}

void desktop_start(const char *folder, const char *command) {
    stop(&program);
    program = spawn(text_of("cd '%s' && exec '%s'/%s >'%s' 2>'%s' </dev/null", folder, PROGRAM_FOLDER, command,
                            write_text("desktop.out", ""), write_text("desktop.err", "")));
}

static bool has_ended(void) {
    if (program > 0 && waitpid(program, &program_status, WNOHANG) == program) {
        program = 0;
    }
    return program == 0;
}

command_run desktop_finish(void) {
    for (int pauses = 0; !has_ended(); pauses++) {
        assert_true(pauses < MOST_PAUSES);
        pause_briefly();
    }
    const trp_bytes out = read_bytes(scratch_path("desktop.out"));
    return (command_run){
        .status = WIFEXITED(program_status) ? WEXITSTATUS(program_status) : 128 + WTERMSIG(program_status),
        .out = out.data,
        .err = read_bytes(scratch_path("desktop.err")).data,
        .out_size = out.size,
    };
}

// Xvfb keeps its screen in a file, in xwd's format: a big-endian header, a colour table, then BGRX rows.
static void read_screen(void) {
    const int file = open(scratch_path("Xvfb_screen0"), O_RDONLY);
    XWDFileHeader header = {0};
    assert_int_equal(read(file, &header, sizeof header), sizeof header);
    assert_int_equal(ntohl(header.bytes_per_line), WIDTH * sizeof *pixels);
    const off_t start = (off_t)ntohl(header.header_size) + (off_t)ntohl(header.ncolors) * sz_XWDColor;
    assert_int_equal(pread(file, pixels, sizeof pixels, start), sizeof pixels);
    close(file);
    for (size_t index = 0; index < COUNT_OF(pixels); index++) {
        const uint8_t blue = pixels[index][0];
        pixels[index][0] = pixels[index][2];
        pixels[index][2] = blue;
        pixels[index][3] = 255;
    }
}

const trp_picture *desktop_await(bool (*wanted)(const trp_picture *screen, void *context), void *context) {
    for (int pauses = 0; pauses < MOST_PAUSES; pauses++) {
        if (has_ended()) {
            fail_msg("the program ended early: %s", desktop_finish().err);
        }
        read_screen();
        if (wanted(&screen, context)) {
            return &screen;
        }
        pause_briefly();
    }
    fail_msg("the screen never showed what was awaited");
    return &screen;
}
