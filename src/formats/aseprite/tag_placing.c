// Finding which sprite each tag belongs to, in a sheet that Aseprite made from several.
#include "formats/aseprite/tags.h"
#include <string.h>

/// Frames in a row with one stem and rising numbers: a sprite, or one tag of a sprite.
typedef struct run {
    trp_numbered name; ///< Of its first frame.
    int32_t start, length;
} run;

typedef struct placing {
    const run *runs;
    size_t run_count;
    const trp_tag *tags;
    size_t tag_count;
    int32_t *shifts; ///< For each tag, the frames that come before its sprite.
} placing;

static size_t find_runs(const trp_draft *draft, run *runs) {
    size_t count = 0;
    trp_numbered previous = {0};
    for (size_t i = 0; i < draft->frames.count; i++) {
        const trp_numbered name = trp_split_name(draft->frames.items[i].name);
        if (i == 0 || !trp_same_stem(&name, &previous) || (name.has_number && name.number <= previous.number)) {
            runs[count++] = (run){name, (int32_t)i, 0};
        }
        runs[count - 1].length++;
        previous = name;
    }
    return count;
}

// As "run" and "hero_run" are after the tag "run".
static bool is_named_after(const run *frames, const trp_tag *tag) {
    const size_t length = strlen(tag->place.name);
    const char *end = frames->name.stem + frames->name.stem_length;
    return frames->length == tag->to - tag->from + 1 && frames->start >= tag->from &&
           frames->name.stem_length >= length && memcmp(end - length, tag->place.name, length) == 0 &&
           (frames->name.stem_length == length || trp_is_separator(*(end - length - 1)));
}

static bool place_by_tag_names(const placing *sheet) {
    size_t next = 0;
    for (size_t i = 0; i < sheet->tag_count; i++, next++) {
        while (next < sheet->run_count && !is_named_after(&sheet->runs[next], &sheet->tags[i])) {
            next++;
        }
        if (next >= sheet->run_count) {
            return false;
        }
        sheet->shifts[i] = sheet->runs[next].start - sheet->tags[i].from;
    }
    return true;
}

// As "hero_run" starts with the title "hero".
static bool has_title(const trp_tag *tag, const run *sprite) {
    const size_t length = sprite->name.stem_length;
    return tag->to < sprite->length && length > 0 && strncmp(tag->place.name, sprite->name.stem, length) == 0 &&
           trp_is_separator(tag->place.name[length]);
}

static bool place_by_titles(const placing *sheet) {
    size_t sprite = 0;
    for (size_t i = 0; i < sheet->tag_count; i++) {
        while (sprite < sheet->run_count && !has_title(&sheet->tags[i], &sheet->runs[sprite])) {
            sprite++;
        }
        if (sprite == sheet->run_count) {
            return false;
        }
        sheet->shifts[i] = sheet->runs[sprite].start;
    }
    return true;
}

// Aseprite lists a sprite's tags by their first frame, and the longer first.
static bool starts_anew(const trp_tag *previous, const trp_tag *tag) {
    return tag->from < previous->from || (tag->from == previous->from && tag->to >= previous->to);
}

// As "hero 0" does, and "hero.aseprite", which is a sprite of one frame.
static bool starts_a_sprite(const run *frames) {
    return frames->name.has_number ? frames->name.number <= 1 : frames->name.stem[frames->name.stem_length] != '\0';
}

// This works if the tags start anew as often as the frames do.
static bool place_by_restarts(const placing *sheet) {
    size_t sprite = 0;
    for (size_t i = 0; i < sheet->tag_count; i++) {
        sprite += i > 0 && starts_anew(&sheet->tags[i - 1], &sheet->tags[i]);
        if (sprite == sheet->run_count || sheet->tags[i].to >= sheet->runs[sprite].length ||
            !starts_a_sprite(&sheet->runs[sprite])) {
            return false;
        }
        sheet->shifts[i] = sheet->runs[sprite].start;
    }
    return sprite + 1 == sheet->run_count;
}

// A tag that would fit in no one run counts from the start of the sheet, unless the tags plainly go back.
static bool may_count_by_sprite(const placing *sheet) {
    int32_t longest = 0;
    int32_t furthest = 0;
    bool goes_back = false;
    for (size_t i = 0; i < sheet->run_count; i++) {
        longest = TRP_MAX(longest, sheet->runs[i].length);
    }
    for (size_t i = 0; i < sheet->tag_count; i++) {
        furthest = TRP_MAX(furthest, sheet->tags[i].to);
        goes_back |= i > 0 && sheet->tags[i].from < sheet->tags[i - 1].from;
    }
    return goes_back || furthest < longest;
}

static void warn_if_in_doubt(const placing *sheet, const trp_place *place) {
    for (size_t i = 1; i < sheet->run_count; i++) {
        const run *next = &sheet->runs[i];
        if (trp_same_stem(&next[-1].name, &next->name) && next->name.number != next[-1].name.number) {
            trp_warn(place, "tags count frames by position, but \"%.200s\" is out of order; were the keys sorted?",
                     next->name.stem);
            return;
        }
    }
    if (may_count_by_sprite(sheet)) {
        trp_warn(place, "the frames seem to come from several files or layers, and their names do not say whose each "
                        "tag is, so all tags count from the sheet's first frame; export with --tagname-format "
                        "'{title}_{tag}'");
    }
}

bool trp_place_tags(const trp_draft *draft, const trp_place *place, trp_tag *tags, size_t count) {
    run *runs = trp_loader_allocate(draft->loader, draft->frames.count, sizeof *runs);
    int32_t *shifts = trp_loader_allocate(draft->loader, count, sizeof *shifts);
    if (runs == NULL || shifts == NULL) {
        return false;
    }
    const placing sheet = {runs, find_runs(draft, runs), tags, count, shifts};
    if (sheet.run_count < 2) {
        return false;
    }
    if (!place_by_tag_names(&sheet) && !place_by_titles(&sheet) && !place_by_restarts(&sheet)) {
        warn_if_in_doubt(&sheet, place);
        return false;
    }
    bool moved = false;
    for (size_t i = 0; i < count; i++) {
        tags[i].from += shifts[i];
        tags[i].to += shifts[i];
        moved |= shifts[i] != 0;
    }
    return moved;
}
