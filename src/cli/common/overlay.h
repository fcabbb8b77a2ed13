// Notes over a window's picture: text on a dark plate, in a screen-space layer in front of everything.
#ifndef CLI_OVERLAY_H
#define CLI_OVERLAY_H

#include "common/statistics.h"

typedef enum note_place {
    NOTE_TOP_LEFT,
    NOTE_TOP_RIGHT,
    NOTE_BOTTOM_LEFT,
    NOTE_BOTTOM_RIGHT,
    NOTE_BOTTOM, ///< The whole width, below the others.
    NOTE_TOP,    ///< The whole width, above the others, in red.
    NOTE_PLACES,
} note_place;

enum { NOTE_SIZE = 1024 };

typedef struct note {
    char names[NOTE_SIZE], text[NOTE_SIZE];
    trp_actor plate;
    trp_label names_label, text_label; ///< Null where there is no text.
} note;

typedef struct overlay {
    trp_renderer *renderer;
    trp_scene *scene;
    trp_layer layer;
    note notes[NOTE_PLACES];
    trp_vec2 screen; ///< The size that the notes are laid out for.
    bool changed, was_laid_out;
    size_t actors; ///< Its own, which the statistics leave out.

    double seconds, cpu_seconds; ///< Since the statistics were last written.
    uint32_t frames;
    size_t upload_bytes;
} overlay;

/// Adds the overlay to `scene`, with which it ends. Its notes start empty.
trp_result open_overlay(overlay *shown, trp_renderer *renderer, trp_scene *scene);

/// Sets a note. In each line, what comes before a tab goes in a dim column of names. An empty note is hidden.
void set_note(overlay *shown, note_place place, const char *format, ...) TRP_PRINTF(3);
void clear_note(overlay *shown, note_place place);

/// Call after each frame, with how long it took. A few times a second it writes the statistics at the top right.
/// `has_own_view` says that the overlay's scene is drawn as a further view.
void note_statistics(overlay *shown, double seconds, bool has_own_view);

/// The renderer's statistics, less the overlay's own actors and draw call.
statistics statistics_under(const overlay *shown, bool has_own_view);

/// Call before each frame. It does nothing unless a note or the screen's size has changed.
trp_result lay_out_overlay(overlay *shown);

#endif
