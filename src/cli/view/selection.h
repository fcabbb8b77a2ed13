// The actor that was clicked: marked in the picture, and described.
#ifndef CLI_VIEW_SELECTION_H
#define CLI_VIEW_SELECTION_H

#include "common/notes.h"
#include "view/exhibit.h"

/// Zero is none. Zero it when the exhibit's page is replaced.
typedef struct selection {
    trp_actor actor;
    trp_rgb tint, added; ///< Its own, which the mark replaces.
} selection;

/// Selects what the exhibit's scene shows at `screen`, which may be nothing, and prints it on stdout.
trp_result select_at(selection *chosen, const exhibit *shown, trp_vec2 screen);

/// Writes the note at the bottom left.
trp_result note_selection(note_board *notes, const selection *chosen, const exhibit *shown);

#endif
