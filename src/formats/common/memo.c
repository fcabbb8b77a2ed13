#include "formats/common/memo.h"

#include "base/list.h"
#include <string.h>

typedef struct memo {
    trp_map_node node;
    _Alignas(max_align_t) unsigned char value[]; ///< The key follows it.
} memo;

void *trp_remember(trp_loader *loader, trp_map *known, trp_bytes key, size_t size) {
    memo *made = trp_loader_allocate(loader, 1, sizeof *made + size + key.size);
    if (made == NULL) {
        return NULL;
    }
    key.data = memcpy(made->value + size, key.data, key.size);
    const trp_result result = trp_map_insert(known, &loader->options.read.allocator, &made->node, key);
    return trp_loader_check(loader, result) ? made->value : NULL;
}

void *trp_recall(const trp_map *known, trp_bytes key) {
    trp_map_node *node = trp_map_find(known, key);
    return node != NULL ? TRP_OWNER(node, memo, node)->value : NULL;
}
