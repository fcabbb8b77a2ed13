// `troupe demo`: the village in a window, or as a picture.
#include "commands.h"
#include "common/drawing.h"
#include "common/keys.h"
#include "common/notes.h"
#include "common/saving.h"
#include "common/signature.h"
#include "common/statistics.h"
#include "village/village.h"

#include <math.h>
#include <string.h>
#include <troupe/window.h>

#define SIGNER "troupe demo"

enum { STEPS_PER_SECOND = 60 };

typedef struct demo_options {
    drawing_options drawing;
    uint32_t actors;
    double seconds, zoom;
    bool timed, json;
    const char *output;
    char own_output[32]; ///< The output, if the user named none.
} demo_options;

static trp_result report(const village *town, const demo_options *options, const statistics *figures) {
    if (!options->json) {
        print_statistics(figures);
        return TRP_OK;
    }
    cJSON *object = add_statistics(cJSON_CreateObject(), figures);
    const trp_vec2 screen = trp_renderer_screen_size(town->renderer);
    cJSON_AddNumberToObject(object, "width", screen.x);
    cJSON_AddNumberToObject(object, "height", screen.y);
    const float hero_at[] = {town->knight.position.x, town->knight.position.y};
    cJSON_AddItemToObject(object, "hero", cJSON_CreateFloatArray(hero_at, 2));
    return print_json(object);
}

static trp_result save_village(village *town, const demo_options *options, statistics *last) {
    for (long step = lround(options->seconds * STEPS_PER_SECOND); step > 0; step--) {
        TRY(village_step(town, (controls){0}, 1.0F / STEPS_PER_SECOND));
    }
    trp_picture picture = {0};
    TRY(trp_scene_capture(town->level.scene, (trp_size){0}, &picture));
    *last = gather_statistics(town->renderer);
    const trp_result result = save_files(
        &(output_file){options->output, &picture, .signer = options->output == options->own_output ? SIGNER : NULL}, 1);
    trp_picture_destroy(&picture);
    return result;
}

static controls read_controls(const trp_window *window) {
    return (controls){
        .heading = heading_of_keys(window, trp_window_key_down),
        .wheel = trp_window_pointer(window).wheel + (float)presses_between(window, TRP_KEY_MINUS, TRP_KEY_EQUAL),
        .cheer = trp_window_key_pressed(window, TRP_KEY_SPACE),
    };
}

static trp_result show_village(village *town, trp_window *window, const demo_options *options, statistics *last) {
    note_board notes;
    TRY(open_notes(&notes, town->renderer));
    set_note(&notes, NOTE_BOTTOM, "WASD or arrows walk | Wheel zoom | Space cheer | I stats | Esc leave");
    TRY(hero_show_keys(&town->knight));
    // Building the village is no part of the first frame's time.
    bool open = trp_window_poll(window);
    bool has_statistics = true;
    double shown = 0;
    while (open) {
        // After a stall the village slows down, so that nobody jumps through a wall.
        TRY(village_step(town, read_controls(window), fminf((float)trp_window_elapsed(window), 0.1F)));
        TRY(lay_out_notes(&notes));
        TRY(trp_renderer_show_statistics(town->renderer, has_statistics));
        TRY(trp_scene_draw(town->level.scene));
        open = trp_window_poll(window) && !trp_window_key_pressed(window, TRP_KEY_ESCAPE);
        shown += trp_window_elapsed(window);
        open = open && !(options->timed && shown >= options->seconds);
        has_statistics ^= trp_window_key_pressed(window, 'I');
    }
    *last = gather_statistics(town->renderer);
    return TRP_OK;
}

// Without a window it saves a picture.
static trp_result run_village(trp_renderer *renderer, trp_window *window, const demo_options *options) {
    village town;
    statistics last;
    trp_result result = village_open(&town, renderer, options->actors, (float)options->zoom);
    if (result == TRP_OK) {
        result = window != NULL ? show_village(&town, window, options, &last) : save_village(&town, options, &last);
    }
    if (result == TRP_OK) {
        result = report(&town, options, &last);
    }
    village_close(&town);
    return result;
}

// `excuse` is why there is no window, if one was wanted. It is only worth saying when there is a device after all.
static trp_result run_headless(demo_options *options, const char *excuse) {
    const trp_renderer_desc desc = drawing_renderer_desc(&options->drawing);
    trp_renderer *renderer = NULL;
    TRY(check_writable(options->output));
    TRY(trp_renderer_create(&desc, &renderer));
    if (excuse != NULL) {
        print_line(stderr, "troupe: saving %s, as no window opens: %s", options->output, excuse);
    }
    const trp_result result = run_village(renderer, NULL, options);
    trp_renderer_destroy(renderer);
    return result;
}

static void choose_output(demo_options *options) {
    options->output = strcpy(options->own_output, "demo.png");
    for (unsigned number = 2; !may_replace(options->output, SIGNER); number++) {
        snprintf(options->own_output, sizeof options->own_output, "demo-%u.png", number);
    }
}

static trp_result run_demo(demo_options *options) {
    if (options->output != NULL) {
        return run_headless(options, NULL);
    }
    const trp_window_desc desc = {.title = "troupe demo", .renderer = drawing_renderer_desc(&options->drawing)};
    trp_window *window = NULL;
    trp_result result = trp_window_create(&desc, &window);
    if (result == TRP_ERROR_NO_DEVICE) {
        choose_output(options);
        char excuse[512];
        snprintf(excuse, sizeof excuse, "%s", trp_error_message());
        return run_headless(options, excuse);
    }
    if (result == TRP_OK) {
        result = run_village(trp_window_renderer(window), window, options);
    }
    trp_window_destroy(window);
    return result;
}

exit_code demo_command(word_list words) {
    demo_options options = {.actors = 4000, .seconds = 3, .zoom = 2};
    const option table[] = {
        {"--actors", "N", "Characters, besides the hero and the scenery (default 4000)", .whole = &options.actors,
         .most = 10000000},
        {"--seconds", "S", "Close the window after this long, or take the picture then (default 3)",
         .number = &options.seconds, .most = 86400, .given = &options.timed},
        {"--output", "FILE", "Save a PNG and open no window", "-o", .text = &options.output},
        {"--size", "WxH", "Of the window or picture (default 1280x720)", .size = &options.drawing.renderer.size,
         .most = 16384},
        {"--zoom", "Z", "How close the camera starts (default 2)", .number = &options.zoom, .least = LEAST_ZOOM,
         .most = MOST_ZOOM},
        {"--json", NULL, "Print the last frame's statistics, and where the hero is, as JSON", .flag = &options.json},
        DRAWING_OPTIONS(&options.drawing),
    };
    const usage use = {
        .command = "troupe demo",
        .synopsis = "[OPTIONS]",
        .about = "Shows a village of thousands of animated characters, drawn in one call. Walk with WASD or the\n"
                 "arrows, zoom with the wheel or - and =, cheer with Space, and leave with Escape. With no display\n"
                 "it saves demo.png, or demo-2.png if that is another's. A picture is the same on every run.",
        .example = "troupe demo --actors 20000\ntroupe demo --seconds 5 --zoom 1 -o village.png --json",
        .options = table,
        .option_count = COUNT_OF(table),
    };
    exit_code code;
    return parse_options(&use, &words, &code) ? drawing_exit_code(&options.drawing, run_demo(&options)) : code;
}
