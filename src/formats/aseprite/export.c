// The JSON that Aseprite exports beside a sheet.
#include "formats/aseprite/tag_placing.h"
#include "formats/format.h"
#include "formats/packed_json.h"
#include <string.h>

enum { DEFAULT_MILLISECONDS = 100 };

static bool recognises(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field meta = trp_json_at(&root, "meta");
    const trp_field frames = trp_json_at(&root, "frames");
    const trp_field first = trp_json_first(&frames);
    const char *app = trp_json_at(&meta, "app").text;
    // People add `animations` to an export with no tags, to use it in PixiJS.
    return trp_json_has(&meta, "frameTags") ||
           (!trp_json_has(&root, "animations") &&
            (trp_json_has(&first, "duration") || (app != NULL && strstr(app, "aseprite") != NULL)));
}

// Inner padding is counted in the frame's rectangle, and nowhere else.
static void remove_padding(const trp_field *item, trp_rect *rect) {
    const trp_field source = trp_json_at(item, "spriteSourceSize");
    const int32_t excess = rect->width - trp_field_whole(trp_json_at(&source, "w"), rect->width);
    const int32_t excess_height = rect->height - trp_field_whole(trp_json_at(&source, "h"), rect->height);
    if (excess > 0 && excess % 2 == 0 && excess == excess_height) {
        *rect = (trp_rect){rect->x + excess / 2, rect->y + excess / 2, rect->width - excess, rect->height - excess};
    }
}

// Returns seconds for each frame.
static const double *read_frames(trp_draft *draft, const trp_field *root) {
    const trp_field frames = trp_packed_frames(root);
    double *durations = trp_loader_allocate(draft->loader, trp_json_count(frames), sizeof *durations);
    if (durations == NULL) {
        return NULL;
    }
    TRP_JSON_EACH(item, &frames) {
        trp_frame_desc frame = trp_packed_frame(&item);
        if (frame.turn == TRP_TURN_NONE) {
            remove_padding(&item, &frame.rect);
        }
        trp_draft_fit_frame(draft, &item.place, &frame);
        trp_draft_add_frame(draft, &item.place, frame);
        trp_field duration = trp_json_at(&item, "duration");
        duration.place.fault = TRP_ERROR_CLIP_INVALID;
        durations[item.place.index] = trp_field_positive(duration, DEFAULT_MILLISECONDS) / 1000;
    }
    return durations;
}

static trp_direction read_direction(trp_field field) {
    static const char *const names[TRP_DIRECTION_COUNT] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = trp_field_text(field);
    for (int i = 0; name != NULL && i < TRP_DIRECTION_COUNT; i++) {
        if (strcmp(name, names[i]) == 0) {
            return (trp_direction)i;
        }
    }
    if (name != NULL) {
        trp_field_reject(field, "forward, reverse, pingpong or pingpong_reverse");
    }
    return TRP_DIRECTION_FORWARD;
}

static uint32_t read_count(trp_field field) {
    const int32_t count = trp_field_whole(field, 0);
    if (count < 0) {
        trp_field_reject(field, "0 or more");
    }
    return (uint32_t)TRP_MAX(count, 0);
}

static trp_tag read_tag(trp_field item) {
    const trp_field name = trp_json_at(&item, "name");
    item.place.name = trp_field_require(name) && trp_field_text(name) != NULL ? name.text : "";
    trp_tag tag = {item.place};
    const trp_field from = trp_json_at(&item, "from");
    const trp_field to = trp_json_at(&item, "to");
    tag.from = trp_field_require(from) ? trp_field_whole(from, 0) : 0;
    tag.to = trp_field_require(to) ? trp_field_whole(to, tag.from) : tag.from;
    tag.direction = read_direction(trp_json_at(&item, "direction"));
    tag.repeat = read_count(trp_json_at(&item, "repeat"));
    return tag;
}

static trp_placed_tags read_tags(trp_draft *draft, const trp_field *meta, const double *durations) {
    trp_field list = trp_json_at(meta, "frameTags");
    list.place.fault = TRP_ERROR_CLIP_INVALID;
    TRP_ARRAY(trp_tag) tags = {0};
    if (trp_json_list(list)) {
        TRP_JSON_EACH(item, &list) {
            if (trp_json_need_object(item)) {
                const trp_tag tag = read_tag(item);
                TRP_APPEND(draft->loader, tags, tag);
            }
        }
    }
    const trp_placed_tags placed = trp_place_tags(draft, tags.items, tags.count);
    trp_add_tags(draft, placed.tags.items, placed.tags.count, durations);
    return placed;
}

static trp_slice_key read_slice_key(trp_field item) {
    trp_slice_key key = {.frame = read_count(trp_json_at(&item, "frame"))};
    key.bounds = trp_json_rect(trp_json_at(&item, "bounds"));
    if (trp_json_has(&item, "center")) {
        key.center = trp_json_rect(trp_json_at(&item, "center"));
    }
    if (trp_json_has(&item, "pivot")) {
        key.has_pivot = true;
        key.pivot = trp_json_point(trp_json_at(&item, "pivot"));
    }
    return key;
}

static void read_slice(trp_draft *draft, trp_field item) {
    item.place.name = trp_field_text(trp_json_at(&item, "name"));
    const trp_field list = trp_json_at(&item, "keys");
    TRP_ARRAY(trp_slice_key) keys = {0};
    if (trp_json_list(list)) {
        TRP_JSON_EACH(entry, &list) {
            if (trp_json_need_object(entry)) {
                const trp_slice_key key = read_slice_key(entry);
                TRP_APPEND(draft->loader, keys, key);
            }
        }
    }
    trp_draft_add_slice(draft, item.place.name, keys.items, keys.count);
}

// The keys count the sprite's frames, of which `sources` has one for each of the draft's.
static void move_keys(trp_draft *draft, trp_slice_desc *slice, const uint32_t *sources) {
    TRP_ARRAY(trp_slice_key) keys = {0};
    uint32_t begun = 0;
    for (trp_frame_index frame = 0; frame < draft->frames.count; frame++) {
        const uint32_t before = begun;
        begun = frame > 0 && sources[frame] < sources[frame - 1] ? 0 : begun;
        while (begun < slice->key_count && slice->keys[begun].frame <= sources[frame]) {
            begun++;
        }
        if (begun != before || frame == 0) {
            trp_slice_key key = begun > 0 ? slice->keys[begun - 1] : (trp_slice_key){0};
            key.frame = frame;
            TRP_APPEND(draft->loader, keys, key);
        }
    }
    slice->keys = keys.items;
    slice->key_count = (uint32_t)keys.count;
}

static bool moves_frames(const trp_draft *draft, const uint32_t *sources) {
    for (size_t i = 0; sources != NULL && i < draft->frames.count; i++) {
        if (sources[i] != i) {
            return true;
        }
    }
    return false;
}

static void read_slices(trp_draft *draft, const trp_field *meta, trp_placed_tags placed) {
    trp_field slices = trp_json_at(meta, "slices");
    slices.place.fault = TRP_ERROR_FRAME_INVALID;
    if (!trp_json_list(slices)) {
        return;
    }
    TRP_JSON_EACH(item, &slices) {
        if (trp_json_need_object(item)) {
            read_slice(draft, item);
        }
    }
    const bool moved = !placed.several_sprites && moves_frames(draft, placed.sources);
    for (size_t i = 0; moved && i < draft->slices.count; i++) {
        // A key may be passed, or copied, once for each frame.
        trp_slice_desc *slice = &draft->slices.items[i];
        if (trp_loader_claim(draft->loader, draft->frames.count, slice->key_count)) {
            move_keys(draft, slice, placed.sources);
        }
    }
    if (placed.several_sprites && draft->slices.count > 0) {
        trp_warn(&slices.place, "the sheet is made from several files, and nothing says whose each slice is, so all "
                                "keys count from the sheet's first frame");
    }
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field meta = trp_json_at(&root, "meta");
    const trp_field path = trp_json_at(&meta, "image");
    draft->repeats = TRP_REPEATS_ALLOWED;
    trp_draft_add_page(draft, document, &path.place, trp_packed_page(&meta));
    draft->desc.resolution = (float)trp_field_positive(trp_json_at(&meta, "scale"), 1);
    const double *durations = read_frames(draft, &root);
    if (durations == NULL) {
        return;
    }
    read_slices(draft, &meta, read_tags(draft, &meta, durations));
    if (draft->clips.count == 0) {
        trp_draft_add_named_clips(draft, &document->place, durations);
    }
    if (draft->clips.count == 0) {
        trp_add_timeline(draft, &document->place, durations, 0);
    }
}

const trp_sheet_format trp_format_aseprite_json = {"aseprite", recognises, read_sheet};
