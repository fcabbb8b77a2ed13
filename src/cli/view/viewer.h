// The viewer: a window on a file, which follows its edits.
#ifndef CLI_VIEW_VIEWER_H
#define CLI_VIEW_VIEWER_H

#include "common/drawing.h"
#include "common/watch.h"
#include "view/selection.h"
#include "view/steering.h"

typedef struct view_settings {
    const char *file;
    subject_options subject;
    drawing_options drawing;
    const char *clip;
    bool has_camera, has_zoom, has_background;
    trp_vec2 camera;
    double zoom;
    trp_rgba background;
    bool paused;
} view_settings;

typedef struct viewer {
    view_settings *settings;
    watch files;
    trp_io io; ///< Reads through the watch.
    trp_window *window;
    trp_renderer *renderer;
    exhibit shown;
    exhibit coming; ///< It has a world while the file loads.
    page page;      ///< The latest that was shown, kept while nothing is.
    steering eye;
    selection chosen;
    note_board notes;
    bool has_opened; ///< The file has loaded once.
    bool is_broken;  ///< What is shown is older than the file.
    bool paused, hides_notes, hides_statistics;
} viewer;

/// Opens a window, and starts to load the file. Call close_viewer() whatever this returns.
trp_result open_viewer(viewer *app, view_settings *settings);
void close_viewer(viewer *app);

/// Call every frame. Shows the file once it has loaded, and starts afresh if it `is_stale`. A reload keeps the page and
/// the time; if the file is broken it shows why, and keeps what was showing. So only the first load can fail.
trp_result follow_loading(viewer *app, bool is_stale);

/// Shows the page `steps` further on, or why it cannot. Something must be showing.
void browse(viewer *app, int steps);

/// Takes input and draws, until the user leaves.
trp_result run_viewer(viewer *app);

#endif
