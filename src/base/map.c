#include "base/map.h"

#include "base/error.h"
#include "base/memory.h"
#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93U;
    return hash ^ (hash >> 32);
}

uint64_t trp_hash(uint64_t seed, trp_bytes bytes) {
    const unsigned char *next = bytes.data;
    uint64_t hash = mix(seed, bytes.size);
    size_t left = bytes.size;
    for (; left >= sizeof hash; left -= sizeof hash, next += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < left; i++) {
        tail = tail << 8 | next[i];
    }
    return mix(hash, tail);
}

trp_bytes trp_text_bytes(const char *text) {
    return (trp_bytes){text, strlen(text)};
}

static trp_map_node **bucket_of(const trp_map *map, uint64_t hash) {
    return &map->buckets[hash & (map->capacity - 1)];
}

static void link_node(trp_map *map, trp_map_node *node) {
    trp_map_node **bucket = bucket_of(map, node->hash);
    node->next = *bucket;
    *bucket = node;
}

static trp_result grow(trp_map *map, const trp_allocator *allocator) {
    trp_map grown = {.count = map->count, .capacity = TRP_MAX(map->capacity * 2, 8)};
    grown.buckets = trp_allocate_zeroed(allocator, grown.capacity, sizeof *grown.buckets);
    if (grown.buckets == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        for (trp_map_node *node = map->buckets[i], *next = NULL; node != NULL; node = next) {
            next = node->next;
            link_node(&grown, node);
        }
    }
    trp_free(allocator, map->buckets);
    *map = grown;
    return TRP_OK;
}

trp_map_node *trp_map_find(const trp_map *map, trp_bytes key) {
    if (map->count == 0) {
        return NULL;
    }
    const uint64_t hash = trp_hash(0, key);
    trp_map_node *node = *bucket_of(map, hash);
    while (node != NULL &&
           (node->hash != hash || node->key.size != key.size || memcmp(node->key.data, key.data, key.size) != 0)) {
        node = node->next;
    }
    return node;
}

trp_result trp_map_insert(trp_map *map, const trp_allocator *allocator, trp_map_node *node, trp_bytes key) {
    if (map->count == map->capacity) {
        TRP_TRY(grow(map, allocator));
    }
    node->key = key;
    node->hash = trp_hash(0, key);
    link_node(map, node);
    map->count++;
    return TRP_OK;
}

void trp_map_remove(trp_map *map, trp_map_node *node) {
    trp_map_node **place = bucket_of(map, node->hash);
    while (*place != node) {
        place = &(*place)->next;
    }
    *place = node->next;
    map->count--;
}

void trp_map_free(trp_map *map, const trp_allocator *allocator) {
    trp_free(allocator, map->buckets);
    *map = (trp_map){0};
}
