// The public face of sheets: a counted handle over a definition that can be swapped.
#include "base/error.h"
#include "base/memory.h"
#include "sheet/definition.h"
#include "sheet/frames.h"
#include <string.h>

trp_result trp_sheet_create(const trp_sheet_desc *desc, trp_sheet **sheet) {
    TRP_NEED(desc);
    TRP_NEED(sheet);
    trp_definition *definition = NULL;
    TRP_TRY(trp_definition_create(desc, &definition));
    trp_sheet *made = TRP_NEW(&desc->allocator, trp_sheet);
    if (made == NULL) {
        trp_definition_release(definition);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    atomic_init(&made->holds, 1);
    made->allocator = desc->allocator;
    made->definition = definition;
    *sheet = made;
    return TRP_OK;
}

trp_sheet *trp_sheet_retain(trp_sheet *sheet) {
    atomic_fetch_add(&sheet->holds, 1);
    return sheet;
}

void trp_sheet_release(trp_sheet *sheet) {
    if (sheet == NULL || atomic_fetch_sub(&sheet->holds, 1) > 1) {
        return;
    }
    const trp_allocator allocator = sheet->allocator;
    trp_definition_release(sheet->definition);
    trp_free(&allocator, sheet);
}

const trp_sheet_desc *trp_sheet_describe(const trp_sheet *sheet) {
    return sheet != NULL ? &sheet->definition->desc : NULL;
}

static trp_result in_sheet(const trp_sheet *sheet, trp_result result) {
    return result == TRP_OK ? TRP_OK : trp_error_at(result, trp_definition_label(sheet->definition));
}

trp_result trp_sheet_find_frame(const trp_sheet *sheet, const char *name, trp_frame_index *frame) {
    TRP_NEED(sheet);
    TRP_NEED(name);
    TRP_NEED(frame);
    return in_sheet(sheet, trp_definition_find_frame(sheet->definition, name, frame));
}

trp_result trp_sheet_find_clip(const trp_sheet *sheet, const char *name, trp_clip_index *clip) {
    TRP_NEED(sheet);
    TRP_NEED(name);
    TRP_NEED(clip);
    return in_sheet(sheet, trp_definition_find_clip(sheet->definition, name, clip));
}

static trp_slice_key key_on_frame(const trp_slice_desc *slice, trp_frame_index frame) {
    uint32_t begun = 0;
    while (begun < slice->key_count && slice->keys[begun].frame <= frame) {
        begun++;
    }
    return begun > 0 ? slice->keys[begun - 1] : (trp_slice_key){0};
}

trp_result trp_sheet_find_slice(const trp_sheet *sheet, const char *name, trp_frame_index frame, trp_slice_key *key) {
    TRP_NEED(sheet);
    TRP_NEED(name);
    TRP_NEED(key);
    TRP_TRY(in_sheet(sheet, trp_frames_check_index(sheet->definition, frame)));
    const trp_sheet_desc *desc = &sheet->definition->desc;
    for (uint32_t i = 0; i < desc->slice_count; i++) {
        if (strcmp(desc->slices[i].name, name) == 0) {
            *key = key_on_frame(&desc->slices[i], frame);
            return TRP_OK;
        }
    }
    return in_sheet(sheet, TRP_FAIL(TRP_ERROR_NOT_FOUND, "there is no slice named \"%.200s\"", name));
}

trp_result trp_sheet_replace(trp_sheet *sheet, const trp_sheet *replacement) {
    TRP_NEED(sheet);
    TRP_NEED(replacement);
    trp_definition *old = sheet->definition;
    sheet->definition = trp_definition_retain(replacement->definition);
    sheet->version++;
    trp_definition_release(old);
    return TRP_OK;
}
