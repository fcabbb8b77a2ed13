// What the viewer shows: one page of a file. A scene's pages are its layouts; a sheet's are all its clips, each clip,
// and all its frames.
#ifndef CLI_VIEW_EXHIBIT_H
#define CLI_VIEW_EXHIBIT_H

#include "common/subject.h"

enum { PAGE_NAME_SIZE = 256 };

typedef enum page_kind {
    PAGE_FIRST, ///< Whichever the file starts with.
    PAGE_MAP,
    PAGE_LAYOUT,
    PAGE_ALL_CLIPS,
    PAGE_CLIP,
    PAGE_ALL_FRAMES,
} page_kind;

/// A page, in terms that outlast an edit to the file.
typedef struct page {
    page_kind kind;
    char name[PAGE_NAME_SIZE];
    size_t number; ///< Tells apart those of one name.
} page;

typedef struct exhibit {
    subject subject;
    trp_scene *scene; ///< Null if nothing is open.
    page page;
    size_t page_count;
    trp_box bounds;  ///< All that there is to see.
    trp_box home;    ///< What to show first: a game's screen, else the bounds.
    trp_actor lead;  ///< The page's one animated actor, if that is all it has.
    double shown_at; ///< The scene's time when the page began.
} exhibit;

/// Once `subject` is read and placed, shows `wanted`, or the first page if the file has no such page.
trp_result show_page(exhibit *shown, const page *wanted);

/// Waits for the page's images, and fails if it cannot be drawn.
trp_result wait_for_page(const exhibit *shown);

/// Shows the page `steps` further on, wrapping round, and waits for it.
trp_result turn_page(exhibit *shown, int steps);

/// How long the page has played; 0 if nothing is open.
double page_seconds(const exhibit *shown);

/// Closes the subject too. Accepts a zeroed exhibit.
void close_exhibit(exhibit *shown);

#endif
