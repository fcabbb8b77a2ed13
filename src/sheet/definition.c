#include "sheet/definition.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/download.h"
#include "image/source.h"
#include "sheet/clips.h"
#include "sheet/frames.h"
#include <math.h>

static trp_result keep_images(trp_definition *definition) {
    trp_sheet_desc *desc = &definition->desc;
    if (desc->images == NULL || desc->image_count == 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "a sheet needs at least one image");
    }
    trp_image_desc *images = trp_arena_copy(&definition->arena, desc->images, desc->image_count * sizeof *images);
    if (images == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    desc->images = images;
    for (uint32_t i = 0; i < desc->image_count; i++) {
        trp_download_retain(images[i].download);
        definition->kept_images++;
        if (trp_image_desc_check(&images[i]) != TRP_OK) {
            return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "images[%u]: %s", i, trp_error_message());
        }
        TRP_TRY(trp_image_desc_keep(&definition->arena, &images[i]));
    }
    return TRP_OK;
}

static trp_result check_slice(const trp_slice_desc *slice, uint32_t index) {
    if (slice->name == NULL || (slice->keys == NULL && slice->key_count > 0)) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "slices[%u]: its %s is null", index,
                        slice->name == NULL ? "name" : "keys");
    }
    for (uint32_t i = 1; i < slice->key_count; i++) {
        if (slice->keys[i].frame < slice->keys[i - 1].frame) {
            return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "slices[%u] \"%.200s\": keys[%u] is not in order of frame", index,
                            slice->name, i);
        }
    }
    return TRP_OK;
}

static trp_result keep_slices(trp_definition *definition) {
    trp_sheet_desc *desc = &definition->desc;
    if (desc->slices == NULL && desc->slice_count > 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "slices is null, but slice_count is %u", desc->slice_count);
    }
    trp_slice_desc *slices = trp_arena_copy(&definition->arena, desc->slices, desc->slice_count * sizeof *slices);
    if (slices == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    desc->slices = slices;
    for (uint32_t i = 0; i < desc->slice_count; i++) {
        TRP_TRY(check_slice(&slices[i], i));
        TRP_TRY(trp_arena_keep_text(&definition->arena, &slices[i].name));
        slices[i].keys =
            trp_arena_copy(&definition->arena, slices[i].keys, slices[i].key_count * sizeof(trp_slice_key));
        if (slices[i].keys == NULL) {
            return TRP_ERROR_OUT_OF_MEMORY;
        }
    }
    return TRP_OK;
}

static trp_result keep_contents(trp_definition *definition) {
    trp_sheet_desc *desc = &definition->desc;
    if (!isfinite(desc->pixels_per_unit) || desc->pixels_per_unit < 0 || !isfinite(desc->resolution) ||
        desc->resolution < 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "pixels_per_unit and resolution must be finite and not negative");
    }
    desc->resolution = desc->resolution > 0 ? desc->resolution : 1;
    TRP_TRY(trp_arena_keep_text(&definition->arena, &desc->url));
    TRP_TRY(trp_arena_keep_text(&definition->arena, &desc->format));
    TRP_TRY(keep_images(definition));
    TRP_TRY(trp_frames_keep(definition));
    TRP_TRY(trp_clips_keep(definition));
    return keep_slices(definition);
}

trp_result trp_definition_create(const trp_sheet_desc *desc, trp_definition **definition) {
    trp_definition *made = TRP_NEW(&desc->allocator, trp_definition);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    atomic_init(&made->holds, 1);
    made->arena.allocator = desc->allocator;
    made->desc = *desc;
    const trp_result result = keep_contents(made);
    if (result != TRP_OK) {
        trp_definition_release(made);
        if (desc->url != NULL) {
            trp_error_at(result, desc->url);
        }
        return result;
    }
    *definition = made;
    return TRP_OK;
}

trp_definition *trp_definition_retain(trp_definition *definition) {
    atomic_fetch_add(&definition->holds, 1);
    return definition;
}

void trp_definition_release(trp_definition *definition) {
    if (definition == NULL || atomic_fetch_sub(&definition->holds, 1) > 1) {
        return;
    }
    const trp_allocator allocator = definition->arena.allocator;
    for (uint32_t i = 0; i < definition->kept_images; i++) {
        trp_download_release(definition->desc.images[i].download);
    }
    trp_map_free(&definition->frame_names.map, &allocator);
    trp_map_free(&definition->clip_names.map, &allocator);
    trp_arena_free(&definition->arena);
    trp_free(&allocator, definition);
}

const char *trp_definition_label(const trp_definition *definition) {
    return definition->desc.url != NULL ? definition->desc.url : definition->desc.images[0].url;
}
