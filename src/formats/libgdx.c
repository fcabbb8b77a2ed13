// The .atlas text of libGDX and Spine, old and new. It is a series of blocks: a name, then lines of `key: values`.
#include "formats/common/field.h"
#include "formats/common/text.h"
#include "formats/format.h"
#include "formats/numbering.h"
#include "image/turn.h"
#include <string.h>

// A page has the keys before SIZE, a region those after it, and both have SIZE.
typedef enum key {
    FORMAT,
    FILTER,
    REPEAT,
    PMA,
    SCALE,
    SIZE,
    BOUNDS,
    XY,
    OFFSETS,
    OFFSET,
    ORIG,
    ROTATE,
    SPLIT,
    INDEX
} key;

static const char *const key_names[] = {"format", "filter",  "repeat", "pma",  "scale",  "size",  "bounds",
                                        "xy",     "offsets", "offset", "orig", "rotate", "split", "index"};

enum { KEY_COUNT = TRP_COUNT_OF(key_names), MOST_VALUES = 4, LINES_TO_RECOGNISE = 8 };

typedef struct block {
    trp_place place;  ///< With no name before the first block.
    bool after_blank; ///< It starts the file, or follows a blank line.
    char *values[KEY_COUNT];
    size_t lines[KEY_COUNT];
} block;

typedef struct atlas {
    trp_draft *draft;
    const trp_document *document;
    uint32_t image; ///< That of the latest page.
    TRP_ARRAY(trp_numbered) indexed;
} atlas;

// The key that a line starts with, or KEY_COUNT.
static size_t key_of(const char *line) {
    const size_t length = strcspn(line, ": \t\n");
    const bool has_colon = line[length + strspn(line + length, " \t")] == ':';
    size_t found = has_colon ? 0 : KEY_COUNT;
    while (found < KEY_COUNT && (strlen(key_names[found]) != length || memcmp(key_names[found], line, length) != 0)) {
        found++;
    }
    return found;
}

static bool recognises(const trp_document *document) {
    const char *line = document->json == NULL && document->xml == NULL ? document->text : NULL;
    bool has_key = false;
    for (int i = 0; line != NULL && (has_key || i < LINES_TO_RECOGNISE); i++) {
        line += strspn(line, TRP_SPACES);
        const size_t found = i > 0 ? key_of(line) : KEY_COUNT;
        has_key |= found < KEY_COUNT;
        // Any settings file may have a `format` or an `index`, and its lines would be quoted as names.
        if (found == BOUNDS || found == XY || (found == SIZE && line[strcspn(line, ",\n")] == ',')) {
            return true;
        }
        line = strchr(line, '\n');
    }
    return false;
}

static trp_field field_of(const block *from, key wanted) {
    trp_field field = {from->place, from->values[wanted]};
    field.place.line = from->lines[wanted];
    field.place.key = key_names[wanted];
    field.place.name = NULL;
    return field;
}

// Leaves `numbers` alone if the block lacks the key.
static bool read_numbers(const block *from, key wanted, size_t count, int32_t *numbers) {
    trp_field field = field_of(from, wanted);
    char *next = from->values[wanted];
    size_t found = next != NULL;
    for (const char *comma = next; comma != NULL && (comma = strchr(comma, ',')) != NULL; comma++) {
        found++;
    }
    if (found > 0 && found != count) {
        trp_field_reject(field,
                         count == MOST_VALUES ? "4 numbers with commas between" : "2 numbers with a comma between");
    }
    for (size_t i = 0; found == count && i < count; i++) {
        const size_t length = strcspn(next, ",");
        next[length] = '\0';
        field.text = trp_text_trim(next);
        numbers[i] =
            (wanted == OFFSET || wanted == OFFSETS) && i < 2 ? trp_field_offset(field) : trp_field_whole(field, 1);
        next += length + 1;
    }
    return found > 0;
}

// The file counts degrees anticlockwise.
static trp_turn read_turn(const block *region) {
    const trp_field field = field_of(region, ROTATE);
    double degrees = 0;
    if (!trp_field_to_number(field, &degrees)) {
        return trp_field_flag(field, false) ? TRP_TURN_270 : TRP_TURN_NONE;
    }
    for (int quarters = 0; quarters <= 4; quarters++) {
        if (degrees == quarters * 90) {
            return (trp_turn)((4 - quarters) % 4);
        }
    }
    trp_report(&field.place, TRP_ERROR_UNSUPPORTED,
               "a rotation of %.60s degrees is not supported, only 90, 180 and 270", field.text);
    return TRP_TURN_NONE;
}

static trp_frame_desc read_frame(const block *region) {
    int32_t bounds[] = {0, 0, 1, 1};
    if (!read_numbers(region, BOUNDS, 4, bounds) &&
        !(read_numbers(region, XY, 2, bounds) && read_numbers(region, SIZE, 2, bounds + 2))) {
        trp_complain(&region->place, "a region needs bounds, or both xy and size");
    }
    const int32_t width = bounds[2];
    const int32_t height = bounds[3];
    int32_t offsets[] = {0, 0, 0, 0};
    if (!read_numbers(region, OFFSETS, 4, offsets)) {
        read_numbers(region, OFFSET, 2, offsets);
        read_numbers(region, ORIG, 2, offsets + 2);
    }
    const bool sized = offsets[2] != 0 || offsets[3] != 0;
    const trp_size size = sized ? (trp_size){offsets[2], offsets[3]} : (trp_size){width, height};
    const trp_turn turn = read_turn(region);
    const trp_size stored = trp_turned_size((trp_rect){0, 0, width, height}, turn);
    return (trp_frame_desc){.name = region->place.name,
                            .rect = {bounds[0], bounds[1], stored.width, stored.height},
                            .turn = turn,
                            .trim = {offsets[0], size.height - offsets[1] - height},
                            .size = size};
}

// The borders are left, right, top and bottom, and measured on the stored part.
static void read_split(const block *region, trp_frame_desc *frame) {
    int32_t borders[MOST_VALUES] = {0};
    if (read_numbers(region, SPLIT, 4, borders)) {
        const trp_size stored = trp_turned_size(frame->rect, frame->turn);
        const trp_rect center = {frame->trim.x + borders[0], frame->trim.y + borders[2],
                                 stored.width - borders[0] - borders[1], stored.height - borders[2] - borders[3]};
        trp_draft_set_center(&region->place, frame, center);
    }
}

static void add_region(atlas *sheet, const block *region) {
    trp_draft *draft = sheet->draft;
    if (draft->images.count == 0) {
        trp_draft_add_page(draft, sheet->document, &sheet->document->place, (trp_page_desc){.first = true});
    }
    trp_frame_desc frame = read_frame(region);
    frame.image = sheet->image;
    const int32_t index = trp_field_whole(field_of(region, INDEX), -1);
    if (index >= 0) {
        const trp_numbered step = {frame.name, strlen(frame.name), true, (uint64_t)index,
                                   (trp_frame_index)draft->frames.count};
        TRP_APPEND(draft->loader, sheet->indexed, step);
    }
    trp_draft_fit_frame(draft, &region->place, &frame);
    read_split(region, &frame);
    trp_draft_add_frame(draft, &region->place, frame);
}

static trp_size read_size(const block *page) {
    char *comma = page->values[SIZE] != NULL ? strchr(page->values[SIZE], ',') : NULL;
    if (comma == NULL) {
        return (trp_size){0};
    }
    *comma = '\0';
    return trp_field_size((trp_field){.text = page->values[SIZE]}, (trp_field){.text = comma + 1});
}

static void add_page(atlas *sheet, block *page) {
    trp_draft *draft = sheet->draft;
    const char *path = page->place.name;
    page->place.name = NULL;
    const trp_page_desc desc = {path, .first = draft->images.count == 0,
                                .premultiplied = trp_field_flag(field_of(page, PMA), false), .size = read_size(page)};
    sheet->image = trp_draft_add_page(draft, sheet->document, &page->place, desc);
    trp_draft_set_resolution(draft, trp_field_positive(field_of(page, SCALE), 1));
    // Of the two filters, the second is for magnifying.
    char *filter = page->values[FILTER];
    if (filter != NULL) {
        char *comma = strrchr(filter, ',');
        draft->desc.smooth |= trp_text_matches(trp_text_trim(comma != NULL ? comma + 1 : filter), "Linear");
    }
}

static bool has_key_among(const block *from, key first, key last) {
    bool found = false;
    for (size_t i = first; i <= last; i++) {
        found |= from->values[i] != NULL;
    }
    return found;
}

// A block's keys say what it is better than the blank lines do, which editors add and remove.
static void add_block(atlas *sheet, block *ended) {
    if (ended->place.name == NULL) {
        return;
    }
    if (has_key_among(ended, BOUNDS, INDEX) || !(ended->after_blank || has_key_among(ended, FORMAT, SCALE))) {
        add_region(sheet, ended);
    } else {
        add_page(sheet, ended);
    }
}

// A path can hold a colon, as C:\ and file:/ do.
static bool is_name(const char *line) {
    const char *colon = strchr(line, ':');
    return colon == NULL || colon[1] == '\\' || colon[1] == '/' || trp_text_starts_with(line, "data:image/") ||
           (colon[1] != ' ' && line[trp_length_before_extension(line)] != '\0');
}

static void read_entry(block *current, char *line, const trp_place *place) {
    const size_t found = key_of(line);
    if (found == KEY_COUNT || current->place.name == NULL) {
        return;
    }
    if (current->values[found] != NULL || (found > SIZE && has_key_among(current, FORMAT, SCALE))) {
        trp_complain(place, "%s does not belong to \"%.200s\"; a name is missing before it, or has a colon in it",
                     key_names[found], current->place.name);
        return;
    }
    current->values[found] = trp_text_trim(strchr(line, ':') + 1);
    current->lines[found] = place->line;
}

static void read_blocks(atlas *sheet, char *text) {
    block current = {0};
    bool after_blank = true;
    for (size_t number = 1; text != NULL && !sheet->draft->loader->out_of_memory; number++) {
        char *end = strchr(text, '\n');
        if (end != NULL) {
            *end++ = '\0';
        }
        char *line = trp_text_trim(text);
        text = end;
        trp_place place = trp_place_line(&sheet->document->place, number);
        place.fault = TRP_ERROR_FRAME_INVALID;
        if (line[0] != '\0' && is_name(line)) {
            add_block(sheet, &current);
            place.name = line;
            current = (block){place, after_blank || current.place.name == NULL};
        } else {
            read_entry(&current, line, &place);
        }
        after_blank = line[0] == '\0';
    }
    add_block(sheet, &current);
}

static void read_sheet(trp_draft *draft, const trp_document *document) {
    atlas sheet = {draft, document};
    draft->repeats = TRP_REPEATS_ALLOWED;
    read_blocks(&sheet, document->text);
    if (draft->frames.count == 0) {
        trp_report(&document->place, TRP_ERROR_FRAME_INVALID, "the atlas has no regions");
    }
    if (sheet.indexed.count == 0) {
        trp_draft_add_named_clips(draft, &document->place, NULL);
        return;
    }
    trp_clip_list clips = {0};
    trp_loader_check(draft->loader, trp_clips_from_numbers(&draft->loader->arena, sheet.indexed.items,
                                                           sheet.indexed.count, 1, &clips));
    trp_draft_add_clip_list(draft, &document->place, clips, NULL);
}

const trp_sheet_format trp_format_libgdx = {"libgdx", recognises, read_sheet};
