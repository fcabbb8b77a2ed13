// A doubly linked list whose links live inside its items. All zero is empty.
#ifndef TRP_LIST_H
#define TRP_LIST_H

#include <stddef.h>

typedef struct trp_link {
    struct trp_link *previous, *next;
} trp_link;

typedef struct trp_list {
    trp_link *first, *last;
    size_t count;
} trp_list;

/// The item of `type` whose `member` is at `pointer`.
#define TRP_OWNER(pointer, type, member) ((type *)(void *)((char *)(pointer)-offsetof(type, member)))

/// Puts `link` before `next`, or last if that is null.
static inline void trp_list_insert(trp_list *list, trp_link *link, trp_link *next) {
    *link = (trp_link){.previous = next != NULL ? next->previous : list->last, .next = next};
    *(link->previous != NULL ? &link->previous->next : &list->first) = link;
    *(next != NULL ? &next->previous : &list->last) = link;
    list->count++;
}

static inline void trp_list_append(trp_list *list, trp_link *link) {
    trp_list_insert(list, link, NULL);
}

static inline void trp_list_remove(trp_list *list, trp_link *link) {
    // NOLINTBEGIN(clang-analyzer-core.NullDereference): a link that is not at an end has a neighbour there.
    *(link == list->first ? &list->first : &link->previous->next) = link->next;
    *(link == list->last ? &list->last : &link->next->previous) = link->previous;
    // NOLINTEND(clang-analyzer-core.NullDereference)
    *link = (trp_link){0};
    list->count--;
}

#endif
