// `troupe view`: its command line.
#include "commands.h"
#include "view/viewer.h"

static trp_result view_file(view_settings *settings) {
    viewer app;
    trp_result result = open_viewer(&app, settings);
    if (result == TRP_OK) {
        result = run_viewer(&app);
    }
    close_viewer(&app);
    return result;
}

exit_code view_command(word_list words) {
    view_settings settings = {0};
    // clang-format off
    const option options[] = {
        {"--clip", "NAME", "Start on this clip of a sheet", .text = &settings.clip},
        {"--paused", NULL, "Start paused, at time 0", .flag = &settings.paused},
        {"--size", "WxH", "Of the window (default 1280x720)", .size = &settings.drawing.renderer.size, .most = 16384},
        {"--camera", "X,Y", "The point to start centred on, in the file's coordinates",
         .point = &settings.camera, .given = &settings.has_camera},
        {"--zoom", "Z", "The zoom to start with (default: to fit)",
         .number = &settings.zoom, .least = LEAST_VIEW_ZOOM, .most = MOST_VIEW_ZOOM, .given = &settings.has_zoom},
        filter_option(&settings.subject),
        {"--background", "RRGGBB[AA]", "Default: what a scene says; grey for a sheet",
         .color = &settings.background, .given = &settings.has_background},
        SUBJECT_OPTIONS(&settings.subject),
        network_option(&settings.drawing.renderer.io),
        DRAWING_OPTIONS(&settings.drawing),
    };
    // clang-format on
    const usage use = {
        .command = "troupe view",
        .synopsis = "FILE [OPTIONS]",
        .about = "Shows an image, a sheet, a font, a GameKumo or LDtk project, or a Tiled map or world in a window,\n"
                 "and reloads it when any of its files changes.\n\n"
                 "  Drag, arrows, WASD  Pan                  Click        Identify an actor\n"
                 "  Wheel, - and =      Zoom                 Tab, [ and ] Another clip or layout\n"
                 "  F, 1                Fit all, zoom 1      I, H         Hide the statistics, or all notes\n"
                 "  Space, .            Pause, step          R, Escape    Reload, leave",
        .example = "troupe view level.tmx\ntroupe view hero.json --clip walk --paused",
        .operand = "FILE",
        .least_operands = 1,
        .most_operands = 1,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    settings.file = words.items[0];
    return drawing_exit_code(&settings.drawing, view_file(&settings));
}
