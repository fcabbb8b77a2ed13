// Notes over a window's picture: text on a dark plate, in the renderer's overlay.
#ifndef CLI_NOTES_H
#define CLI_NOTES_H

#include "common/report.h"

typedef enum note_place {
    NOTE_TOP_LEFT,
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
    trp_label names_label, text_label;
} note;

typedef struct note_board {
    trp_renderer *renderer;
    trp_scene *scene;
    trp_layer layer;
    note notes[NOTE_PLACES];
    trp_vec2 screen; ///< The size that the notes are laid out for.
    bool changed;
} note_board;

/// The notes start empty, and end with the renderer.
trp_result open_notes(note_board *shown, trp_renderer *renderer);

/// Sets a note. In each line, what comes before a tab goes in a dim column of names. An empty note is hidden.
void set_note(note_board *shown, note_place place, const char *format, ...) TRP_PRINTF(3);
void clear_note(note_board *shown, note_place place);

/// Call before each frame. It does nothing unless a note or the screen's size has changed.
trp_result lay_out_notes(note_board *shown);

#endif
