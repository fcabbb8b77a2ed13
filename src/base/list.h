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

static inline void trp_list_append(trp_list *list, trp_link *link) {
    *link = (trp_link){.previous = list->last};
    *(list->last != NULL ? &list->last->next : &list->first) = link;
    list->last = link;
    list->count++;
}

static inline void trp_list_remove(trp_list *list, trp_link *link) {
    *(link == list->first ? &list->first : &link->previous->next) = link->next;
    *(link == list->last ? &list->last : &link->next->previous) = link->previous;
    *link = (trp_link){0};
    list->count--;
}

#endif
