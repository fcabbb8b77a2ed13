// troupe's own sheet JSON, version 1. docs/sheet.schema.json describes it.
#include "formats/common/json.h"
#include "formats/format.h"

static bool recognises(const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field frames = trp_json_at(&root, "frames");
    const trp_field first = trp_json_first(&frames);
    return !trp_json_has(&first, "frame") &&
           (trp_json_has(&root, "texture") || trp_json_has(&root, "tile_grid") || trp_json_has(&first, "rect"));
}

static void read_frame(trp_draft *draft, trp_field item) {
    if (!trp_json_need_object(item)) {
        trp_draft_add_frame(draft, &item.place, (trp_frame_desc){.rect = {0, 0, 1, 1}});
        return;
    }
    item.place.name = trp_field_text(trp_json_at(&item, "name"));
    trp_frame_desc frame = {.name = item.place.name, .rect = trp_json_rect(trp_json_at(&item, "rect"))};
    if (trp_json_has(&item, "trim")) {
        frame.trim = trp_json_point(trp_json_at(&item, "trim"));
    }
    if (trp_json_has(&item, "source_size")) {
        frame.size = trp_json_size(trp_json_at(&item, "source_size"));
    }
    if (trp_json_has(&item, "pivot")) {
        frame.has_pivot = true;
        frame.pivot = trp_json_vector(trp_json_at(&item, "pivot"));
    }
    if (trp_json_has(&item, "center")) {
        frame.center = trp_json_rect(trp_json_at(&item, "center"));
    }
    trp_draft_add_frame(draft, &item.place, frame);
}

// Returns how many frames the grid has, as far as that is known.
static size_t read_grid(trp_draft *draft, trp_field grid) {
    if (!trp_json_object(grid)) {
        return SIZE_MAX;
    }
    trp_size *cell = &draft->desc.grid.cell;
    cell->width = trp_field_need_whole(trp_json_at(&grid, "tile_width"));
    cell->height = trp_field_need_whole(trp_json_at(&grid, "tile_height"));
    if (cell->width <= 0 || cell->height <= 0) {
        trp_complain(&grid.place, "a cell needs a width and height above 0, not %d x %d", cell->width, cell->height);
        return SIZE_MAX;
    }
    const bool checks = draft->loader->options.check_images && draft->pages.count > 0;
    const trp_draft_page page = checks ? draft->pages.items[0] : (trp_draft_page){0};
    if (page.size.width % cell->width != 0 || page.size.height % cell->height != 0) {
        trp_report(&grid.place, TRP_ERROR_FRAME_BOUNDS, "%s is %d x %d, which is not whole cells of %d x %d",
                   page.label, page.size.width, page.size.height, cell->width, cell->height);
        return SIZE_MAX;
    }
    return page.size.width > 0 ? (size_t)(page.size.width / cell->width) * (size_t)(page.size.height / cell->height)
                               : SIZE_MAX;
}

// Returns how many frames the sheet has.
static size_t read_frames(trp_draft *draft, const trp_field *root) {
    trp_field frames = trp_json_at(root, "frames");
    trp_field grid = trp_json_at(root, "tile_grid");
    frames.place.fault = grid.place.fault = TRP_ERROR_FRAME_INVALID;
    if (trp_json_list(frames) && trp_json_count(frames) > 0) {
        TRP_JSON_EACH(item, &frames) {
            read_frame(draft, item);
        }
        return draft->frames.count;
    }
    return trp_field_exists(grid) ? read_grid(draft, grid) : 1;
}

// A name wins over an index that is written as text.
static trp_frame_index read_reference(const trp_draft *draft, trp_field reference, size_t frame_count) {
    trp_frame_index frame = 0;
    double number = 0;
    if (!trp_field_require(reference) ||
        (reference.text != NULL && trp_draft_find_frame(draft, reference.text, &frame))) {
        return frame;
    }
    if (reference.text != NULL && !trp_field_to_number(reference, &number)) {
        trp_report(&reference.place, TRP_ERROR_FRAME_BOUNDS, "there is no frame named \"%.200s\"", reference.text);
        return 0;
    }
    const int32_t index = trp_field_whole(reference, 0);
    if (index < 0) {
        trp_report(&reference.place, TRP_ERROR_FRAME_BOUNDS, "there is no frame %d; the first is 0", index);
    } else if ((size_t)index >= frame_count) {
        trp_report(&reference.place, TRP_ERROR_FRAME_BOUNDS, "there is no frame %d; the last is %zu", index,
                   frame_count - 1);
    }
    return (trp_frame_index)index;
}

static void read_step(trp_draft *draft, trp_field item, size_t frame_count, trp_draft_clip *clip) {
    const uint32_t step = (uint32_t)item.place.index;
    const trp_field reference = cJSON_IsObject(item.json) ? trp_json_at(&item, "frame") : item;
    clip->frames[step] = read_reference(draft, reference, frame_count);
    clip->durations[step] = trp_field_positive(trp_json_at(&item, "duration_ms"), clip->durations[step] * 1000) / 1000;
    const trp_field events = trp_json_at(&item, "events");
    if (!trp_json_list(events)) {
        return;
    }
    TRP_JSON_EACH(event, &events) {
        const trp_marker marker = {trp_field_require(event) ? trp_field_text(event) : NULL, step};
        TRP_APPEND(draft->loader, clip->markers, marker);
    }
}

static void read_clip(trp_draft *draft, trp_field item, size_t frame_count) {
    if (!trp_json_need_object(item)) {
        return;
    }
    const trp_field name = trp_json_at(&item, "name");
    item.place.name = trp_field_require(name) ? trp_field_text(name) : NULL;
    const bool loops = trp_field_flag(trp_json_at(&item, "loop"), true);
    const trp_field steps = trp_json_at(&item, "frames");
    trp_draft_clip clip;
    if (trp_field_require(steps) && trp_json_list(steps) &&
        trp_draft_begin_clip(draft, &item.place, trp_json_count(steps), &clip)) {
        clip.once = !loops;
        TRP_JSON_EACH(step, &steps) {
            read_step(draft, step, frame_count, &clip);
        }
        trp_draft_add_clip(draft, &item.place, &clip);
    }
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    const trp_field root = trp_json_root(document);
    const trp_field version = trp_json_at(&root, "version");
    double number = 0;
    if (trp_field_to_number(version, &number) && number >= 2) {
        trp_warn(&version.place, "is newer than 1; what this troupe does not know of it is left out");
    }
    draft->repeats = TRP_REPEATS_REFUSED;
    draft->strict = true;
    const trp_field texture = trp_json_at(&root, "texture");
    trp_draft_add_page(draft, document, &texture.place, (trp_page_desc){trp_field_text(texture), .first = true});
    const trp_field unit = trp_json_at(&root, "pixels_per_unit");
    draft->desc.pixels_per_unit = (float)trp_field_positive(unit, 0);
    const size_t frame_count = read_frames(draft, &root);
    trp_field clips = trp_json_at(&root, "animations");
    clips.place.fault = TRP_ERROR_CLIP_INVALID;
    if (trp_json_list(clips)) {
        TRP_JSON_EACH(item, &clips) {
            read_clip(draft, item, frame_count);
        }
    }
}

const trp_sheet_format trp_format_troupe = {"troupe", recognises, read_sheet};
