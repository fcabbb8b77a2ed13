#include "support/files.h"

#include "base/arena.h"
#include "support/check.h"
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static trp_arena kept;
static const char *scratch;

static const char *format_text(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = trp_arena_allocate(&kept, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(format, arguments);
    va_end(arguments);
    return text;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

static char *kept_copy(const char *text) {
    return trp_arena_copy(&kept, text, strlen(text));
}

const char *scratch_path(const char *name) {
    if (scratch == NULL) {
        const char *temporary = getenv("TMPDIR");
        scratch = mkdtemp(kept_copy(text_of("%s/troupe-XXXXXX", temporary != NULL ? temporary : "/tmp")));
        assert_non_null(scratch);
        atexit(remove_scratch);
    }
    char *path = kept_copy(text_of("%s/%s", scratch, name));
    for (char *slash = strchr(path + 1, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return path;
}

const char *write_bytes(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *write_text(const char *name, const char *text) {
    return write_bytes(name, text, strlen(text));
}

const char *write_png(const char *name, int32_t width, int32_t height, const trp_rgba *pixels) {
    const char *path = scratch_path(name);
    const size_t size = (size_t)width * (size_t)height * sizeof *pixels;
    trp_picture picture = {.width = width, .height = height, .rgba = memcpy(malloc(size), pixels, size)};
    assert_ok(trp_picture_save(&picture, path));
    trp_picture_destroy(&picture);
    return path;
}

trp_bytes read_bytes(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    const size_t size = (size_t)status.st_size;
    char *data = trp_arena_allocate(&kept, size + 1, 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(data, 1, size, file), size);
    fclose(file);
    return (trp_bytes){data, size};
}

const char *corpus_path(const char *name) {
    const char *folder = getenv("TROUPE_CORPUS");
    folder = folder != NULL ? folder : SOURCE_FOLDER "/../shared/corpus";
    if (access(folder, R_OK) != 0) {
        skip();
    }
    return text_of("%s/%s", folder, name);
}

command_run run_command(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_text(format, arguments);
    va_end(arguments);
    const int status = system(text_of("cd '%s' && PATH='%s':\"$PATH\" && { %s\n} >.out 2>.err </dev/null",
                                      scratch_path(""), PROGRAM_FOLDER, command));
    const trp_bytes out = read_bytes(scratch_path(".out"));
    return (command_run){
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = out.data,
        .err = read_bytes(scratch_path(".err")).data,
        .out_size = out.size,
    };
}
