#include "render/settings.h"

#include "common/crowd.h"
#include "common/system.h"
#include "render/pattern.h"
#include <string.h>

enum { MOST_SIDE = 1 << 20, MOST_MAGNIFICATION = 1024 };

#define LEAST_MAGNIFICATION 0.001
#define MOST_SECONDS 1e12

/// Options whose defaults look like values.
typedef struct given_options {
    bool time, fps, seed;
} given_options;

static const char *find_conflict(const render_settings *settings, given_options given) {
    if ((settings->frame != NULL) + settings->has_index + (settings->clip != NULL) + (settings->crowd > 0) > 1) {
        return "give only one of --frame, --index, --clip and --crowd";
    }
    if (given.seed && settings->crowd == 0) {
        return "--seed goes with --crowd";
    }
    if (given.fps && !settings->is_sequence) {
        return "--fps goes with --frames";
    }
    return given.time && settings->is_sequence ? "give --time or --frames, not both" : NULL;
}

static exit_code check_output(const usage *use, render_settings *settings) {
    if (settings->output == NULL || settings->output[0] == '\0') {
        return usage_error(use, "-o is missing; name the picture to write");
    }
    if (strcmp(settings->output, "-") != 0) {
        const bool numbered = !settings->is_sequence || is_pattern(settings->output);
        return numbered ? EXIT_OK
                        : usage_error(use, "with --frames, -o needs one %%d or the like, as in 'out/%%05d.png'; "
                                           "write %%%% for a percent sign");
    }
    settings->output = NULL;
    if (settings->json) {
        return usage_error(use, "--json and -o - cannot share standard output");
    }
    return is_terminal(stdout) ? usage_error(use, "-o - writes raw pixels; send them to a pipe or a file") : EXIT_OK;
}

bool parse_render_settings(word_list words, render_settings *settings, exit_code *code) {
    *settings = (render_settings){.seed = 1, .zoom = 1, .scale = 1, .fps = 30};
    given_options given = {0};
    // clang-format off
    const option options[] = {
        {"--output", "OUT.png", "Where to write; - is raw RGBA on standard output", "-o", .text = &settings->output},
        {"--frame", "NAME|INDEX", "That frame alone; a name wins over an index", .text = &settings->frame},
        {"--index", "N", "The same, always by position",
         .whole = &settings->index, .most = UINT32_MAX, .given = &settings->has_index},
        {"--clip", "NAME", "The frame that the clip shows at --time", .text = &settings->clip},
        {"--crowd", "N", "N actors of the sheet, across --size",
         .whole = &settings->crowd, .least = 1, .most = MOST_ACTORS},
        {"--seed", "N", "Which crowd (default 1)", .whole = &settings->seed, .most = UINT32_MAX, .given = &given.seed},
        {"--time", "SECONDS", "The moment to show (default 0)",
         .number = &settings->time, .most = MOST_SECONDS, .given = &given.time},
        {"--frames", "A..B", "A sequence: pictures A to B, at times n / fps",
         .range = &settings->frames, .most = INT32_MAX, .given = &settings->is_sequence},
        {"--fps", "F", "Pictures a second (default 30)",
         .number = &settings->fps, .least = 0.01, .most = 1e6, .given = &given.fps},
        {"--size", "WxH", "The picture's size (default: to fit, a game's screen, or 1280x720 for a crowd)",
         .size = &settings->size, .most = MOST_SIDE},
        {"--camera", "X,Y", "A scene's point at the centre, in its file's coordinates; a sheet's at the top left",
         .point = &settings->camera, .given = &settings->has_camera},
        {"--zoom", "Z", "Magnify what is shown (default: what a scene says, else 1)",
         .number = &settings->zoom, .least = LEAST_MAGNIFICATION, .most = MOST_MAGNIFICATION,
         .given = &settings->has_zoom},
        {"--scale", "N", "Magnify the whole picture, and so its size (default 1)",
         .number = &settings->scale, .least = LEAST_MAGNIFICATION, .most = MOST_MAGNIFICATION},
        filter_option(&settings->subject),
        {"--background", "RRGGBB[AA]", "Default: what a scene says, else transparent",
         .color = &settings->background, .given = &settings->has_background},
        SUBJECT_OPTIONS(&settings->subject),
        network_option(&settings->drawing.renderer.io),
        DRAWING_OPTIONS(&settings->drawing),
        {"--json", NULL, "Print the statistics", .flag = &settings->json},
    };
    // clang-format on
    const usage use = {
        .command = "troupe render",
        .synopsis = "FILE -o OUT.png [OPTIONS]",
        .about = "Draws an image, a sheet, a GameKumo or LDtk project, or a Tiled map or world, with no display. Of a\n"
                 "sheet it shows all frames side by side, unless told which, and of a font some sample text.",
        .example = "troupe render hero.json -o frames.png\n"
                   "troupe render level.tmx --size 1920x1080 --camera 800,400 --zoom 2 -o level.png\n"
                   "troupe render hero.json --crowd 10000 --time 0.4 -o crowd.png --json\n"
                   "troupe render hero.json --clip walk --scale 4 --frames 0..23 --fps 12 -o 'walk/%05d.png'",
        .operand = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    if (!parse_options(&use, &words, code)) {
        return false;
    }
    settings->file = words.items[0];
    const char *conflict = find_conflict(settings, given);
    *code = conflict != NULL ? usage_error(&use, "%s", conflict) : check_output(&use, settings);
    return *code == EXIT_OK;
}
