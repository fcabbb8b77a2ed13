#include "scene/copies.h"

#include "scene/cursor.h"
#include "scene/edits.h"
#include "scene/lists.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include <math.h>

enum { GROUP = 64 };

void trp_copies_mask(trp_actor_desc *mask) {
    memset(mask, 0, sizeof *mask);
    trp_mask_source_fields(&mask->source);
    TRP_MASK_FIELD(mask, sheet);
    TRP_MASK_FIELD(mask, clip);
    TRP_MASK_FIELD(mask, speed);
    TRP_MASK_FIELD(mask, visible);
    TRP_MASK_ENCODED_FIELDS(mask);
}

// A sum is finite only if its terms are.
static bool is_like(const trp_actor_desc *desc, const trp_actor_desc *model, const trp_actor_desc *mask) {
    return trp_masked_equal(desc, model, mask, 0, sizeof *desc) &&
           isfinite(desc->position.x + desc->position.y + desc->rotation + desc->offset);
}

static void make_own(trp_scene *scene, uint32_t slot, const trp_actor_desc *desc) {
    trp_store *store = &scene->store;
    store->positions[slot] = desc->position;
    store->looks[slot].tint = desc->tint;
    store->user_data[slot] = desc->user_data;
    if (desc->rotation != store->players[slot].rotation) {
        trp_edit_basis(scene, slot, trp_basis_of(desc->rotation, desc->scale));
    }
    store->players[slot].rotation = desc->rotation;
}

// `descs` and `made` start with those of the actor that was created last.
static trp_result create_group(trp_scene *scene, const void *descs, size_t stride, size_t count, uint32_t *made) {
    TRP_TRY(trp_layer_reserve(trp_scene_layer_of(scene, made[0]), scene->allocator, count));
    TRP_TRY(trp_cursor_reserve(scene, count));
    trp_edit_add_copies(scene, made[0], made + 1, count);
    trp_tracks_share(&scene->store, made + 1, count);
    double offsets[GROUP];
    for (size_t i = 0; i < count; i++) {
        trp_actor_desc copy;
        const trp_actor_desc *desc = trp_strided_at(&copy, sizeof copy, descs, stride, i + 1);
        make_own(scene, made[i + 1], desc);
        offsets[i] = desc->offset;
    }
    if (trp_cursor_clip(&scene->store.players[made[0]]) != NULL) {
        trp_cursor_start_copies(scene, made + 1, offsets, count);
    }
    return TRP_OK;
}

size_t trp_copies_create(trp_scene *scene, const trp_actor_desc *mask, const trp_actor_desc *descs, size_t stride,
                         size_t model, size_t count, uint32_t *made) {
    trp_actor_desc copies[2];
    stride = stride != 0 ? stride : sizeof *descs;
    const trp_actor_desc *first = trp_strided_at(&copies[0], sizeof *descs, descs, stride, model);
    size_t last = model;
    for (size_t alike = GROUP; alike == GROUP; last += alike) {
        alike = 0;
        while (alike < TRP_MIN(count - last - 1, (size_t)GROUP) &&
               is_like(trp_strided_at(&copies[1], sizeof *descs, descs, stride, last + 1 + alike), first, mask)) {
            alike++;
        }
        if (alike == 0 ||
            create_group(scene, (const char *)descs + last * stride, stride, alike, made + last) != TRP_OK) {
            break;
        }
    }
    return last - model;
}
