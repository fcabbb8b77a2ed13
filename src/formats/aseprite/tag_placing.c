#include "formats/aseprite/tag_placing.h"

#include "base/compare.h"
#include "formats/aseprite/strips.h"
#include "formats/common/memo.h"
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TAG_IN_NAME = 256 };

typedef struct placing {
    trp_loader *loader;
    const trp_tag *tags;
    size_t tag_count;
    int32_t furthest; ///< The last frame that any tag has.
    trp_strips strips;
    uint64_t base; ///< The number in the name of a sprite's first frame.
    trp_placed_tags placed;
} placing;

/// The tag that a strip is named after, if any.
typedef struct naming {
    const trp_tag *tag;
    size_t title_length; ///< Of what comes before it.
} naming;

static uint64_t last_number(const trp_strip *strip) {
    return strip->frames[strip->length - 1].number;
}

// Names count from 0 unless they were told otherwise; but an export may also lack a sprite's first frames.
static void use_strips(placing *sheet, trp_strips strips) {
    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;
    for (int32_t i = 0; i < strips.frame_count; i++) {
        lowest = TRP_MIN(lowest, strips.frames[i].number);
        highest = TRP_MAX(highest, strips.frames[i].number);
    }
    const bool unbroken = highest - lowest + 1 == (uint64_t)strips.frame_count && sheet->furthest < strips.frame_count;
    const bool from_zero = trp_is_default_name(&strips.frames[0]) || (uint64_t)sheet->furthest >= highest;
    sheet->strips = strips;
    sheet->base = !from_zero && (lowest == 1 || unbroken) ? lowest : 0;
}

static bool reaches(const placing *sheet, const trp_strip *strip, int32_t frame) {
    return last_number(strip) >= sheet->base + (uint64_t)frame;
}

static void place_on(placing *sheet, trp_tag tag, const trp_numbered *frames, int32_t count, trp_bytes layer) {
    if (layer.size > 0) {
        tag.place.name =
            trp_loader_format(sheet->loader, "%s %.*s", tag.place.name, (int)layer.size, (const char *)layer.data);
    }
    if (count == 0) {
        trp_warn(&tag.place, "none of its frames is in the export, so it makes no clip");
        return;
    }
    tag.frames = frames;
    tag.from = 0;
    tag.to = count - 1;
    TRP_APPEND(sheet->loader, sheet->placed.tags, tag);
}

static void place_in_strip(placing *sheet, const trp_tag *tag, const trp_strip *strip, trp_bytes layer) {
    const int32_t first = trp_strip_count_below(strip, sheet->base + (uint64_t)tag->from);
    const int32_t end = trp_strip_count_below(strip, sheet->base + (uint64_t)tag->to + 1);
    place_on(sheet, *tag, strip->frames + first, end - first, layer);
}

// `first` is the frame of the sprite that has the base for its number.
static void note_sources(placing *sheet, const trp_strip *strip, uint64_t first) {
    if (sheet->placed.sources == NULL) {
        sheet->placed.sources = trp_loader_allocate(sheet->loader, (size_t)sheet->strips.frame_count, sizeof(uint32_t));
    }
    for (int32_t i = 0; sheet->placed.sources != NULL && i < strip->length; i++) {
        const uint64_t source = first + strip->frames[i].number - sheet->base;
        sheet->placed.sources[strip->frames[i].frame] = (uint32_t)TRP_MIN(source, UINT32_MAX);
    }
}

static void place_by_position(placing *sheet) {
    for (size_t i = 0; i < sheet->tag_count; i++) {
        TRP_APPEND(sheet->loader, sheet->placed.tags, sheet->tags[i]);
    }
}

static void place_by_numbers(placing *sheet, trp_strips timeline) {
    use_strips(sheet, timeline);
    const trp_strip *strip = &timeline.list.items[0];
    for (size_t i = 0; i < sheet->tag_count; i++) {
        const trp_tag *tag = &sheet->tags[i];
        // Aseprite numbers a range of frames from 0 too.
        if (last_number(strip) + 1 == (uint64_t)strip->length && tag->from < strip->length &&
            tag->to >= strip->length) {
            trp_warn(&tag->place,
                     "runs to frame %d, past the export's last; the rest are taken to be empty frames, "
                     "which is wrong if the export is of a range that starts after the first frame",
                     tag->to);
        }
        place_in_strip(sheet, tag, strip, (trp_bytes){0});
    }
    note_sources(sheet, strip, 0);
}

// Aseprite lists a sprite's tags by their first frame, and the longer first.
static bool starts_anew(const placing *sheet, size_t index) {
    const trp_tag *tag = &sheet->tags[index];
    return index > 0 && (tag->from < tag[-1].from || (tag->from == tag[-1].from && tag->to >= tag[-1].to));
}

static bool tags_go_back(const placing *sheet) {
    for (size_t i = 1; i < sheet->tag_count; i++) {
        if (sheet->tags[i].from < sheet->tags[i - 1].from) {
            return true;
        }
    }
    return false;
}

// Older versions list the tags again for each layer.
static size_t count_distinct_tags(const placing *sheet, size_t layer_count) {
    const size_t count = sheet->tag_count / layer_count;
    bool repeated = count * layer_count == sheet->tag_count;
    for (size_t i = count; repeated && i < sheet->tag_count; i++) {
        const trp_tag *tag = &sheet->tags[i];
        const trp_tag *model = tag - count;
        repeated = tag->from == model->from && tag->to == model->to && strcmp(tag->place.name, model->place.name) == 0;
    }
    return repeated ? count : sheet->tag_count;
}

static trp_bytes layer_of(const trp_strip *strip) {
    return trp_layer_in_name(strip->frames->stem, strip->frames->stem_length);
}

// As "hero (body) 0" and "hero (hat) 0" are.
static bool place_by_layers(placing *sheet) {
    const trp_strip *strips = sheet->strips.list.items;
    const size_t layer_count = sheet->strips.list.count;
    const size_t title_length = strips->frames->stem_length - layer_of(strips).size;
    for (size_t i = 0; i < layer_count; i++) {
        const size_t length = layer_of(&strips[i]).size;
        if (length == 0 || strips[i].frames->stem_length - length != title_length ||
            memcmp(strips[i].frames->stem, strips->frames->stem, title_length) != 0) {
            return false;
        }
    }
    const size_t tag_count = count_distinct_tags(sheet, layer_count);
    for (size_t i = 0; i < layer_count && !sheet->loader->out_of_memory; i++) {
        for (size_t tag = 0; tag < tag_count; tag++) {
            place_in_strip(sheet, &sheet->tags[tag], &strips[i], layer_of(&strips[i]));
        }
        note_sources(sheet, &strips[i], 0);
    }
    return true;
}

/// The tags of one name. Each strip that is named after them takes the next, and the last serves any that are left.
typedef struct namesakes {
    TRP_ARRAY(const trp_tag *) tags;
    size_t taken;
} namesakes;

// As "run", "hero_run" and "hero #run" are after the tag "run".
static naming find_naming(const trp_map *names, const trp_strip *strip) {
    const char *stem = strip->frames->stem;
    const size_t length = strip->frames->stem_length;
    for (size_t start = length - TRP_MIN(length, LONGEST_TAG_IN_NAME); start < length; start++) {
        namesakes *found = start == 0 || trp_is_separator(stem[start - 1])
                               ? trp_recall(names, (trp_bytes){stem + start, length - start})
                               : NULL;
        const trp_tag *tag = found != NULL ? found->tags.items[TRP_MIN(found->taken, found->tags.count - 1)] : NULL;
        if (tag != NULL && strip->length - 1 <= tag->to - tag->from) {
            found->taken++;
            return (naming){tag, start};
        }
    }
    return (naming){0};
}

static const naming *find_namings(const placing *sheet) {
    trp_map names = {0};
    for (size_t i = 0; i < sheet->tag_count; i++) {
        const trp_tag *tag = &sheet->tags[i];
        namesakes *same = trp_recall(&names, trp_text_bytes(tag->place.name));
        same = same != NULL ? same : trp_remember(sheet->loader, &names, trp_text_bytes(tag->place.name), sizeof *same);
        if (same != NULL) {
            TRP_APPEND(sheet->loader, same->tags, tag);
        }
    }
    naming *namings = trp_loader_allocate(sheet->loader, sheet->strips.list.count, sizeof *namings);
    for (size_t i = 0; namings != NULL && i < sheet->strips.list.count; i++) {
        namings[i] = find_naming(&names, &sheet->strips.list.items[i]);
    }
    trp_map_free(&names, &sheet->loader->arena.allocator);
    return namings;
}

// Names that hold their tags need not mean that the export is split: inner tags then interrupt the outer ones' names.
static bool names_agree_with_positions(const placing *sheet, const naming *namings) {
    for (size_t i = 0; i < sheet->strips.list.count; i++) {
        const trp_strip *strip = &sheet->strips.list.items[i];
        const ptrdiff_t start = strip->frames - sheet->strips.frames;
        const trp_tag *tag = namings[i].tag;
        if (tag != NULL && (start < tag->from || start + strip->length - 1 > tag->to)) {
            return false;
        }
    }
    return sheet->furthest < sheet->strips.frame_count && !tags_go_back(sheet);
}

static void place_named_strip(placing *sheet, const trp_strip *strip, naming named, bool name_layer) {
    size_t length = named.title_length;
    while (length > 0 && trp_is_separator(strip->frames->stem[length - 1])) {
        length--;
    }
    const trp_bytes layer = name_layer ? trp_layer_in_name(strip->frames->stem, length) : (trp_bytes){0};
    place_on(sheet, *named.tag, strip->frames, strip->length, layer);
    // The numbers count from the tag's first frame, or from the sprite's.
    const bool of_sprite = strip->frames->number >= sheet->base + (uint64_t)named.tag->from;
    note_sources(sheet, strip, of_sprite ? 0 : (uint64_t)named.tag->from);
}

static bool holds_layers(const placing *sheet, const naming *namings) {
    const trp_strip *strips = sheet->strips.list.items;
    for (size_t i = 1; i < sheet->strips.list.count; i++) {
        if (namings[i].title_length != namings[0].title_length ||
            memcmp(strips[i].frames->stem, strips[0].frames->stem, namings[0].title_length) != 0) {
            return true;
        }
    }
    return false;
}

static int compare_tags(const void *first, const void *second) {
    const trp_tag *a = first;
    const trp_tag *b = second;
    return a->place.index != b->place.index ? TRP_COMPARE(a->place.index, b->place.index)
                                            : TRP_COMPARE(a->frames, b->frames);
}

// This works if every tag has a strip, or if every strip plainly has a tag.
static bool place_by_tag_names(placing *sheet) {
    const naming *namings = find_namings(sheet);
    bool *used = trp_loader_allocate(sheet->loader, sheet->tag_count, sizeof *used);
    size_t used_count = 0;
    bool all_named = true;
    for (size_t i = 0; used != NULL && i < sheet->strips.list.count; i++) {
        const trp_numbered *name = sheet->strips.list.items[i].frames;
        const naming named = namings[i];
        const bool marked = named.title_length > 0 && name->stem[named.title_length - 1] == '#';
        all_named &= named.tag != NULL && (marked || !trp_is_default_name(name));
        if (named.tag != NULL && !used[named.tag - sheet->tags]) {
            used[named.tag - sheet->tags] = true;
            used_count++;
        }
    }
    if (used == NULL || (used_count < sheet->tag_count && !all_named)) {
        return false;
    }
    if (names_agree_with_positions(sheet, namings)) {
        place_by_position(sheet);
        return true;
    }
    const bool layered = holds_layers(sheet, namings);
    for (size_t i = 0; i < sheet->strips.list.count; i++) {
        if (namings[i].tag != NULL) {
            place_named_strip(sheet, &sheet->strips.list.items[i], namings[i], layered);
        }
    }
    for (size_t i = 0; i < sheet->tag_count; i++) {
        if (!used[i]) {
            place_on(sheet, sheet->tags[i], NULL, 0, (trp_bytes){0});
        }
    }
    if (sheet->placed.tags.count > 1) {
        qsort(sheet->placed.tags.items, sheet->placed.tags.count, sizeof(trp_tag), compare_tags);
    }
    sheet->placed.several_sprites = tags_go_back(sheet);
    return true;
}

/// What makes a strip a possible sprite for a tag.
typedef enum evidence {
    EVIDENCE_TITLE, ///< The tag's name starts with its stem, as "hero_run" does with "hero".
    EVIDENCE_END,   ///< It reaches the tag's last frame.
    EVIDENCE_START, ///< It reaches the tag's first frame: the rest may have been empty.
} evidence;

static bool may_hold(const placing *sheet, const trp_strip *sprite, const trp_tag *tag, evidence needed) {
    if (needed != EVIDENCE_TITLE) {
        return reaches(sheet, sprite, needed == EVIDENCE_END ? tag->to : tag->from);
    }
    const size_t length = sprite->frames->stem_length;
    return length > 0 && strncmp(tag->place.name, sprite->frames->stem, length) == 0 &&
           trp_is_separator(tag->place.name[length]) && reaches(sheet, sprite, tag->from);
}

// Sprites and their tags come in one order. Gives each tag the earliest sprite that this allows, or the latest.
static const ptrdiff_t *find_sprites(const placing *sheet, evidence needed, ptrdiff_t step) {
    ptrdiff_t *sprites = trp_loader_allocate(sheet->loader, sheet->tag_count, sizeof *sprites);
    const size_t sprite_count = sheet->strips.list.count;
    ptrdiff_t sprite = step > 0 ? 0 : (ptrdiff_t)sprite_count - 1;
    for (size_t done = 0; sprites != NULL && done < sheet->tag_count; done++) {
        const size_t i = step > 0 ? done : sheet->tag_count - 1 - done;
        if (done > 0 && needed != EVIDENCE_TITLE && starts_anew(sheet, step > 0 ? i : i + 1)) {
            sprite += step;
        }
        while ((size_t)sprite < sprite_count &&
               !may_hold(sheet, &sheet->strips.list.items[sprite], &sheet->tags[i], needed)) {
            sprite += step;
        }
        if ((size_t)sprite >= sprite_count) {
            return NULL;
        }
        sprites[i] = sprite;
    }
    return sprites;
}

static void leave_out(const trp_tag *tag) {
    trp_warn(&tag->place, "the frames come from several files, and their names do not say whose this tag is, so it "
                          "makes no clip; export with --tagname-format '{title}_{tag}'");
}

static bool place_by_sprites(placing *sheet, evidence needed) {
    const ptrdiff_t *earliest = find_sprites(sheet, needed, 1);
    const ptrdiff_t *latest = earliest != NULL && needed != EVIDENCE_TITLE ? find_sprites(sheet, needed, -1) : earliest;
    for (size_t i = 0; latest != NULL && i < sheet->tag_count; i++) {
        if (earliest[i] == latest[i]) {
            place_in_strip(sheet, &sheet->tags[i], &sheet->strips.list.items[earliest[i]], (trp_bytes){0});
        } else {
            leave_out(&sheet->tags[i]);
        }
    }
    sheet->placed.several_sprites = latest != NULL;
    return latest != NULL;
}

// As "hero 0" is, and "hero.aseprite", which is a sprite of one frame.
static bool are_named_as_sprites(const trp_strips *strips) {
    for (size_t i = 0; i < strips->list.count; i++) {
        const trp_numbered *name = strips->list.items[i].frames;
        if (!name->has_number && name->stem[name->stem_length] == '\0') {
            return false;
        }
    }
    return strips->list.count > 1;
}

static void place_in_strips(placing *sheet) {
    if (place_by_layers(sheet) || place_by_sprites(sheet, EVIDENCE_TITLE)) {
        return;
    }
    const bool sprites = are_named_as_sprites(&sheet->strips);
    if (sprites && place_by_sprites(sheet, EVIDENCE_END)) {
        return;
    }
    if (!sprites || (sheet->furthest < sheet->strips.frame_count && !tags_go_back(sheet))) {
        place_by_position(sheet);
    } else if (!place_by_sprites(sheet, EVIDENCE_START)) {
        for (size_t i = 0; i < sheet->tag_count; i++) {
            leave_out(&sheet->tags[i]);
        }
    }
}

trp_placed_tags trp_place_tags(const trp_draft *draft, const trp_tag *tags, size_t count) {
    placing sheet = {draft->loader, tags, count};
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        sheet.furthest = TRP_MAX(sheet.furthest, tags[i].to);
        sound &= tags[i].from >= 0 && tags[i].from <= tags[i].to;
    }
    const trp_strips timeline = trp_find_timeline(draft);
    const trp_strips strips = trp_find_strips(draft);
    if (!sound || strips.list.count == 0) {
        place_by_position(&sheet);
        return sheet.placed;
    }
    use_strips(&sheet, strips);
    const bool numbered = timeline.list.count > 0;
    const bool complete = numbered && last_number(&timeline.list.items[0]) >= (uint64_t)sheet.furthest;
    if (!complete && place_by_tag_names(&sheet)) {
        return sheet.placed;
    }
    if (numbered) {
        place_by_numbers(&sheet, timeline);
    } else {
        place_in_strips(&sheet);
    }
    return sheet.placed;
}
