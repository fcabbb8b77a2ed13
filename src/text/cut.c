#include "text/cut.h"

#include "sheet/frames.h"

typedef struct span {
    int32_t start, length;
} span;

static bool is_zero(trp_rect rect) {
    return (rect.x | rect.y | rect.width | rect.height) == 0;
}

static bool fits(trp_rect center, trp_rect bounds) {
    return (center.x | center.y | center.width | center.height) >= 0 &&
           (int64_t)center.x + center.width <= bounds.width && (int64_t)center.y + center.height <= bounds.height &&
           (int64_t)bounds.x + bounds.width <= INT32_MAX && (int64_t)bounds.y + bounds.height <= INT32_MAX;
}

static trp_result check_slice(const trp_cut_key *key, const char *name) {
    const char *label = trp_definition_label(key->definition);
    if (key->bounds.width <= 0 || key->bounds.height <= 0) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID, "%.500s: slice \"%.200s\" is hidden on frame %u", label, name,
                        (trp_frame_index)key->frame);
    }
    if (is_zero(key->center) || !fits(key->center, key->bounds)) {
        return TRP_FAIL(TRP_ERROR_FRAME_INVALID,
                        "%.500s: slice \"%.200s\" has no nine-slice borders; give it a centre inside its bounds", label,
                        name);
    }
    if (key->definition->desc.grid.cell.width != 0) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "%.500s: a panel cannot be cut from a grid; list the frames", label);
    }
    return TRP_OK;
}

static trp_result refuse_plain_frame(const trp_definition *definition, trp_frame_index index) {
    const char *label = trp_definition_label(definition);
    const char *name = trp_frames_name(definition, index);
    const char *fault = "has no nine-slice borders; give it some, or name a slice that has them";
    return name != NULL
               ? TRP_FAIL(TRP_ERROR_FRAME_INVALID, "%.500s: frames[%u] \"%.200s\" %s", label, index, name, fault)
               : TRP_FAIL(TRP_ERROR_FRAME_INVALID, "%.500s: frames[%u] %s", label, index, fault);
}

static trp_result find_key(const trp_panel_desc *desc, trp_cut_key *key) {
    trp_definition *definition = desc->sheet->definition;
    trp_frame_index index = desc->index;
    if (desc->name != NULL) {
        TRP_TRY(trp_sheet_find_frame(desc->sheet, desc->name, &index));
    } else if (trp_frames_check_index(definition, index) != TRP_OK) {
        trp_error_at(TRP_ERROR_FRAME_BOUNDS, trp_definition_label(definition));
        return TRP_ERROR_FRAME_BOUNDS;
    }
    if (desc->slice != NULL) {
        trp_slice_key slice;
        TRP_TRY(trp_sheet_find_slice(desc->sheet, desc->slice, index, &slice));
        *key = (trp_cut_key){desc->sheet, definition, index, slice.bounds, slice.center};
        return check_slice(key, desc->slice);
    }
    if (index >= definition->desc.frame_count || is_zero(definition->desc.frames[index].center)) {
        return refuse_plain_frame(definition, index);
    }
    const trp_frame_desc *frame = &definition->desc.frames[index];
    *key = (trp_cut_key){desc->sheet, definition, index, {0, 0, frame->size.width, frame->size.height}, frame->center};
    return TRP_OK;
}

// Where each image is one frame, its size is not known yet; it has to reach as far as the slice does.
static trp_frame_desc whole_frame(const trp_cut_key *key) {
    const trp_sheet_desc *desc = &key->definition->desc;
    if (desc->frame_count > 0) {
        return desc->frames[key->frame];
    }
    return (trp_frame_desc){.rect = {0, 0, key->bounds.x + key->bounds.width, key->bounds.y + key->bounds.height},
                            .image = (uint32_t)key->frame};
}

// One of the three parts of a side. Where the borders meet, the pixel beside the joint stretches.
static span third(span bounds, span center, uint32_t which) {
    const span parts[] = {
        {0, center.start},
        {TRP_MIN(center.start, bounds.length - 1), TRP_MAX(center.length, 1)},
        {center.start + center.length, bounds.length - center.start - center.length},
    };
    return (span){bounds.start + parts[which].start, parts[which].length};
}

// Returns false if nothing of the cell was stored.
static bool cut_cell(const trp_cut_key *key, const trp_frame_desc *whole, uint32_t cell, trp_frame_desc *frame) {
    const trp_rect bounds = key->bounds;
    const trp_rect center = key->center;
    const span across = third((span){bounds.x, bounds.width}, (span){center.x, center.width}, cell % 3);
    const span down = third((span){bounds.y, bounds.height}, (span){center.y, center.height}, cell / 3);
    return trp_frame_crop(whole, (trp_rect){across.start, down.start, across.length, down.length}, frame);
}

static trp_result cut_sheet(const trp_allocator *allocator, trp_cut *cut) {
    const trp_sheet_desc *from = &cut->key.definition->desc;
    const trp_frame_desc whole = whole_frame(&cut->key);
    trp_frame_desc frames[TRP_CELL_COUNT];
    for (uint32_t cell = 0; cell < TRP_CELL_COUNT; cell++) {
        if (cut_cell(&cut->key, &whole, cell, &frames[cut->frame_count])) {
            cut->cells[cut->frame_count++] = (uint8_t)cell;
        }
    }
    const trp_sheet_desc desc = {
        .images = &from->images[whole.image],
        .image_count = 1,
        .frames = frames,
        .frame_count = cut->frame_count,
        .url = from->url,
        .allocator = *allocator,
    };
    return trp_sheet_create(&desc, &cut->sheet);
}

static trp_result add_cut(trp_cuts *cuts, const trp_bindings *bindings, const trp_cut_key *key, trp_cut **cut) {
    const trp_allocator *allocator = trp_bindings_allocator(bindings);
    trp_cut *made = TRP_NEW(allocator, trp_cut);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_frame_desc whole = whole_frame(key);
    *made = (trp_cut){.key = *key,
                      .owner_version = key->owner->version,
                      .unit = trp_bindings_unit(bindings, &key->definition->desc, &whole),
                      .holds = 1};
    trp_result result = cut_sheet(allocator, made);
    if (result == TRP_OK) {
        result = trp_map_insert(&cuts->by_key, allocator, &made->node, (trp_bytes){&made->key, sizeof *key});
    }
    if (result != TRP_OK) {
        trp_sheet_release(made->sheet);
        trp_free(allocator, made);
        return result;
    }
    trp_definition_retain(key->definition);
    trp_list_append(&cuts->all, &made->link);
    *cut = made;
    return TRP_OK;
}

trp_result trp_cut_acquire(trp_cuts *cuts, const trp_bindings *bindings, const trp_panel_desc *desc, trp_cut **cut) {
    trp_cut_key key;
    TRP_TRY(find_key(desc, &key));
    trp_map_node *node = trp_map_find(&cuts->by_key, (trp_bytes){&key, sizeof key});
    if (node == NULL) {
        return add_cut(cuts, bindings, &key, cut);
    }
    *cut = TRP_OWNER(node, trp_cut, node);
    (*cut)->holds++;
    return TRP_OK;
}

bool trp_any_cut_outdated(const trp_cuts *cuts) {
    bool any = false;
    for (trp_link *link = cuts->all.first; link != NULL; link = link->next) {
        any |= trp_cut_is_outdated(TRP_OWNER(link, trp_cut, link));
    }
    return any;
}

void trp_cuts_mark_current(const trp_cuts *cuts) {
    for (trp_link *link = cuts->all.first; link != NULL; link = link->next) {
        trp_cut *cut = TRP_OWNER(link, trp_cut, link);
        cut->owner_version = cut->key.owner->version;
    }
}

void trp_cut_release(trp_cuts *cuts, const trp_allocator *allocator, trp_cut *cut) {
    if (cut == NULL || --cut->holds > 0) {
        return;
    }
    trp_list_remove(&cuts->all, &cut->link);
    trp_map_remove(&cuts->by_key, &cut->node);
    trp_sheet_release(cut->sheet);
    trp_definition_release(cut->key.definition);
    trp_free(allocator, cut);
}
