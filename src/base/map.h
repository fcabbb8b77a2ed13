// A hash map from byte strings to items that hold their own node and key. All zero is empty.
#ifndef TRP_MAP_H
#define TRP_MAP_H

#include <troupe/base.h>

typedef struct trp_map_node {
    struct trp_map_node *next;
    trp_bytes key;
    uint64_t hash;
} trp_map_node;

typedef struct trp_map {
    trp_map_node **buckets;
    size_t count, capacity;
} trp_map;

/// Hashes `bytes` onto `seed`, which is 0 or an earlier hash.
uint64_t trp_hash(uint64_t seed, trp_bytes bytes);

/// A string without its closing zero, as a key.
trp_bytes trp_text_bytes(const char *text);

trp_map_node *trp_map_find(const trp_map *map, trp_bytes key);

/// The key's bytes must stay in place while the node is in the map.
trp_result trp_map_insert(trp_map *map, const trp_allocator *allocator, trp_map_node *node, trp_bytes key);

void trp_map_remove(trp_map *map, trp_map_node *node);

/// Frees the buckets. The items are the caller's.
void trp_map_free(trp_map *map, const trp_allocator *allocator);

#endif
