// The command line of `troupe render`.
#ifndef CLI_RENDER_SETTINGS_H
#define CLI_RENDER_SETTINGS_H

#include "common/drawing.h"
#include "common/subject.h"

typedef struct render_settings {
    const char *file;
    subject_options subject;
    drawing_options drawing;

    // What to show of a sheet: at most one of these four, or else every frame.
    const char *frame;
    bool has_index;
    uint32_t index;
    const char *clip;
    uint32_t crowd;
    uint32_t seed;

    trp_size size;                             ///< Zero fits what is shown.
    bool has_camera, has_zoom, has_background; ///< A scene has its own.
    trp_vec2 camera;
    double zoom, scale;
    trp_rgba background;

    double time;
    bool is_sequence;
    whole_range frames;
    double fps;

    const char *output; ///< A path, or for a sequence a pattern; null for raw pixels on stdout.
    bool json;
} render_settings;

/// As parse_options().
bool parse_render_settings(word_list words, render_settings *settings, exit_code *code);

#endif
