#include "cache/shelves.h"

#include "base/memory.h"

// Four heights to an octave: shelves are few enough to fill, and waste at most a fifth.
static int32_t shelf_height(const trp_shelves *shelves, int32_t height) {
    if (height <= shelves->row_height && height > shelves->row_height / 2) {
        return shelves->row_height;
    }
    int32_t step = 4;
    while (step * 8 <= height) {
        step *= 2;
    }
    return TRP_MIN(trp_align_up(height, step), shelves->size.height);
}

static bool place_on(trp_shelf *shelf, int32_t shelf_width, trp_spot *spot) {
    if (spot->rect.width > shelf_width - shelf->used_width || shelf->y % spot->alignment != 0) {
        return false;
    }
    int32_t x = 0;
    trp_link *next = shelf->spots.first;
    for (; next != NULL && TRP_OWNER(next, trp_spot, link)->rect.x - x < spot->rect.width; next = next->next) {
        const trp_rect taken = TRP_OWNER(next, trp_spot, link)->rect;
        x = trp_align_up(taken.x + taken.width, spot->alignment);
    }
    if (spot->rect.width > shelf_width - x) {
        return false;
    }
    spot->shelf = shelf;
    spot->rect.x = x;
    spot->rect.y = shelf->y;
    shelf->used_width += spot->rect.width;
    trp_list_insert(&shelf->spots, &spot->link, next);
    return true;
}

static bool place_up_to(trp_shelves *shelves, int32_t tallest, trp_spot *spot) {
    for (trp_link *link = shelves->list.first; link != NULL; link = link->next) {
        trp_shelf *shelf = TRP_OWNER(link, trp_shelf, link);
        if (shelf->height >= spot->rect.height && shelf->height <= tallest &&
            place_on(shelf, shelves->size.width, spot)) {
            return true;
        }
    }
    return false;
}

static trp_result place_on_new_shelf(trp_shelves *shelves, const trp_allocator *allocator, trp_spot *spot) {
    int32_t y = 0;
    trp_link *next = shelves->list.first;
    for (; next != NULL && TRP_OWNER(next, trp_shelf, link)->y - y < spot->rect.height; next = next->next) {
        const trp_shelf *taken = TRP_OWNER(next, trp_shelf, link);
        y = trp_align_up(taken->y + taken->height, spot->alignment);
    }
    const int32_t gap = (next != NULL ? TRP_OWNER(next, trp_shelf, link)->y : shelves->size.height) - y;
    if (gap < spot->rect.height || spot->rect.width > shelves->size.width) {
        return TRP_OK;
    }
    trp_shelf *shelf = TRP_NEW(allocator, trp_shelf);
    if (shelf == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    shelf->y = y;
    shelf->height = TRP_MIN(shelf_height(shelves, spot->rect.height), gap);
    trp_list_insert(&shelves->list, &shelf->link, next);
    place_on(shelf, shelves->size.width, spot);
    return TRP_OK;
}

trp_result trp_shelves_place(trp_shelves *shelves, const trp_allocator *allocator, trp_search search, trp_spot *spot) {
    if (search == TRP_SEARCH_NEW_SHELF) {
        return place_on_new_shelf(shelves, allocator, spot);
    }
    int32_t tallest = shelf_height(shelves, spot->rect.height);
    while (!place_up_to(shelves, tallest, spot) && search == TRP_SEARCH_ANY_SHELF && tallest < shelves->size.height) {
        tallest += tallest / 2 + 1;
    }
    return TRP_OK;
}

void trp_shelves_remove(trp_shelves *shelves, const trp_allocator *allocator, trp_spot *spot) {
    trp_shelf *shelf = spot->shelf;
    trp_list_remove(&shelf->spots, &spot->link);
    shelf->used_width -= spot->rect.width;
    spot->shelf = NULL;
    if (shelf->spots.count == 0) {
        trp_list_remove(&shelves->list, &shelf->link);
        trp_free(allocator, shelf);
    }
}
