// `troupe render`: a picture, or a sequence of them.
#include "commands.h"

#include "common/output.h"
#include "common/progress.h"
#include "common/saving.h"
#include "common/statistics.h"
#include "common/system.h"
#include "render/film.h"
#include "render/pattern.h"
#include "render/scene.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 400 * 1000 * 1000 };

static trp_result choose_size(const render_scene *made, const render_settings *settings, trp_size *size) {
    const bool fixed = settings->size.width > 0;
    const double factor = settings->scale * (fixed || made->fills_picture ? 1 : settings->zoom);
    const double width = fmax(1, round(factor * (fixed ? settings->size.width : made->area.width)));
    const double height = fmax(1, round(factor * (fixed ? settings->size.height : made->area.height)));
    if (width * height > MOST_PIXELS) {
        return FAIL(TRP_ERROR_LIMIT,
                    "%s: the picture would be %.0f x %.0f, over the limit of %d pixels; lower --scale, or draw it in "
                    "parts with --size and --camera",
                    settings->file, width, height, MOST_PIXELS);
    }
    *size = (trp_size){(int32_t)width, (int32_t)height};
    return TRP_OK;
}

// A folder that cannot be made is reported when the picture cannot be written.
static void make_folders(char *path) {
    for (char *slash = strpbrk(path + 1, SLASHES); slash != NULL; slash = strpbrk(slash + 1, SLASHES)) {
        const char kept = *slash;
        *slash = '\0';
        make_folder(path);
        *slash = kept;
    }
}

/// A null `path` is stdout, here and below.
static trp_result draw_picture(render_scene *made, trp_size size, double seconds, const char *path,
                               trp_picture *picture) {
    if (path != NULL) {
        TRY(check_not_input(made->subject, path));
    }
    if (made->seek != NULL) {
        TRY(made->seek(made, seconds));
    }
    return trp_scene_capture(made->scene, size, picture);
}

static trp_result write_picture(render_scene *made, trp_size size, double seconds, const char *path) {
    trp_picture picture;
    TRY(draw_picture(made, size, seconds, path, &picture));
    const trp_bytes raw = {picture.rgba, (size_t)picture.width * (size_t)picture.height * sizeof(trp_rgba)};
    const trp_result result = path != NULL ? save_picture(&picture, path) : write_stdout(raw);
    trp_picture_destroy(&picture);
    return result;
}

static trp_result write_numbered(render_scene *made, trp_size size, const render_settings *settings, uint32_t number,
                                 film *pictures) {
    if (settings->output == NULL) {
        return write_picture(made, size, number / settings->fps, NULL);
    }
    char *path = fill_pattern(settings->output, number);
    if (path == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    make_folders(path);
    trp_picture picture;
    const trp_result result = draw_picture(made, size, number / settings->fps, path, &picture);
    if (result != TRP_OK) {
        free(path);
        return result;
    }
    return add_to_film(pictures, picture, path);
}

static trp_result write_sequence(render_scene *made, trp_size size, const render_settings *settings) {
    film *pictures = NULL;
    TRY(open_film(size, &pictures));
    progress bar = begin_progress("render", (uint64_t)settings->frames.last - settings->frames.first + 1);
    trp_result result = TRP_OK;
    for (uint32_t done = 0; done < bar.total && result == TRP_OK; done++) {
        show_progress(&bar, done);
        result = write_numbered(made, size, settings, settings->frames.first + done, pictures);
    }
    result = close_film(pictures, result);
    end_progress(&bar);
    return result;
}

static trp_result print_figures(const trp_renderer *renderer, trp_size size) {
    const statistics figures = gather_statistics(renderer);
    cJSON *object = add_statistics(cJSON_CreateObject(), &figures);
    cJSON_AddNumberToObject(object, "width", size.width);
    cJSON_AddNumberToObject(object, "height", size.height);
    return print_json(object);
}

static trp_result render_file(subject *opened, render_scene *made, render_settings *settings) {
    const trp_renderer_desc renderer = drawing_renderer_desc(&settings->drawing);
    trp_size size;
    TRY(open_subject(opened, settings->file, &settings->subject, &renderer));
    TRY(open_render_scene(made, opened, settings));
    TRY(choose_size(made, settings, &size));
    TRY(settings->is_sequence ? write_sequence(made, size, settings)
                              : write_picture(made, size, settings->time, settings->output));
    return settings->json ? print_figures(opened->renderer, size) : TRP_OK;
}

exit_code render_command(word_list words) {
    render_settings settings;
    exit_code code = EXIT_OK;
    if (!parse_render_settings(words, &settings, &code)) {
        return code;
    }
    subject opened = {0};
    render_scene made = {0};
    code = exit_code_of(render_file(&opened, &made, &settings));
    close_render_scene(&made);
    close_subject(&opened);
    return code != EXIT_OK ? code : drawing_exit_code(&settings.drawing, TRP_OK);
}
