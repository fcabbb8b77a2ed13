#include "formats/numbering.h"

#include "base/compare.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/common/text.h"
#include <stdlib.h>
#include <string.h>
#include <troupe/load.h>

enum { SYMBOL_DIGITS = 4, SYMBOL_FRAMES = 10000 };

/// Frames of one stem, side by side in the sorted list.
typedef struct family {
    const trp_numbered *members;
    size_t count;
    trp_frame_index earliest;
} family;

size_t trp_length_before_extension(const char *name) {
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".gif", ".bmp", ".tga",     ".webp",
                                             ".tif", ".tiff", ".psd",  ".svg", ".ase", ".aseprite"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot != NULL && i < TRP_COUNT_OF(extensions); i++) {
        if (trp_text_matches(dot, extensions[i])) {
            return (size_t)(dot - name);
        }
    }
    return strlen(name);
}

bool trp_is_separator(char character) {
    return character != '\0' && strchr(" _-./:#", character) != NULL;
}

trp_numbered trp_split_name(const char *name) {
    trp_numbered split = {.stem = name != NULL ? name : ""};
    const size_t end = trp_length_before_extension(split.stem);
    size_t start = end;
    while (start > 0 && split.stem[start - 1] >= '0' && split.stem[start - 1] <= '9') {
        start--;
    }
    split.has_number = start < end;
    for (size_t i = start; i < end; i++) {
        split.number =
            split.number < UINT64_MAX / 10 ? split.number * 10 + (uint64_t)(split.stem[i] - '0') : UINT64_MAX;
    }
    while (split.has_number && start > 0 && trp_is_separator(split.stem[start - 1])) {
        start--;
    }
    split.stem_length = start;
    return split;
}

static int compare_stems(const trp_numbered *first, const trp_numbered *second) {
    const int order = TRP_COMPARE(first->stem_length, second->stem_length);
    return order != 0 ? order : memcmp(first->stem, second->stem, first->stem_length);
}

bool trp_same_stem(const trp_numbered *first, const trp_numbered *second) {
    return compare_stems(first, second) == 0;
}

static int compare_numbered(const void *first, const void *second) {
    const trp_numbered *a = first;
    const trp_numbered *b = second;
    const int order = compare_stems(a, b);
    return order != 0               ? order
           : a->number != b->number ? TRP_COMPARE(a->number, b->number)
                                    : TRP_COMPARE(a->frame, b->frame);
}

static int compare_families(const void *first, const void *second) {
    return TRP_COMPARE(((const family *)first)->earliest, ((const family *)second)->earliest);
}

static family family_at(const trp_numbered *frames, size_t count) {
    family found = {frames, 0, frames[0].frame};
    while (found.count < count && trp_same_stem(&frames[0], &frames[found.count])) {
        found.earliest = TRP_MIN(found.earliest, frames[found.count].frame);
        found.count++;
    }
    return found;
}

static bool make_clip(trp_arena *arena, family members, trp_clip_desc *clip) {
    trp_frame_index *frames = trp_arena_allocate(arena, members.count, sizeof *frames);
    const char *name = trp_arena_copy(arena, members.members[0].stem, members.members[0].stem_length);
    for (size_t i = 0; frames != NULL && i < members.count; i++) {
        frames[i] = members.members[i].frame;
    }
    *clip = (trp_clip_desc){.name = name, .frames = frames, .step_count = (uint32_t)members.count};
    return frames != NULL && name != NULL;
}

trp_result trp_clips_from_numbers(trp_arena *arena, trp_numbered *frames, size_t count, size_t least,
                                  trp_clip_list *clips) {
    *clips = (trp_clip_list){0};
    if (count == 0) {
        return TRP_OK;
    }
    family *families = trp_arena_allocate(arena, count / least, sizeof *families);
    if (families == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    qsort(frames, count, sizeof *frames, compare_numbered);
    size_t family_count = 0;
    for (size_t start = 0; start < count;) {
        const family found = family_at(frames + start, count - start);
        if (found.count >= least) {
            families[family_count++] = found;
        }
        start += found.count;
    }
    qsort(families, family_count, sizeof *families, compare_families);
    trp_clip_desc *made = trp_arena_allocate(arena, family_count, sizeof *made);
    for (size_t i = 0; i < family_count; i++) {
        if (made == NULL || !make_clip(arena, families[i], &made[i])) {
            return TRP_ERROR_OUT_OF_MEMORY;
        }
    }
    *clips = (trp_clip_list){made, family_count};
    return TRP_OK;
}

void trp_split_names(const trp_frame_desc *frames, size_t count, trp_numbered *numbered) {
    for (size_t i = 0; i < count; i++) {
        numbered[i] = trp_split_name(frames[i].name);
        numbered[i].frame = (trp_frame_index)i;
    }
}

static trp_result clips_from_stems(trp_arena *arena, trp_numbered *numbered, size_t count, trp_clip_list *clips) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        numbered[found] = numbered[i];
        found += numbered[found].has_number && numbered[found].stem_length > 0;
    }
    return trp_clips_from_numbers(arena, numbered, found, 2, clips);
}

trp_result trp_clips_from_names(trp_arena *arena, const trp_frame_desc *frames, size_t count, trp_clip_list *clips) {
    trp_numbered *numbered = trp_arena_allocate(arena, count, sizeof *numbered);
    if (numbered == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_split_names(frames, count, numbered);
    return clips_from_stems(arena, numbered, count, clips);
}

// Whether the name ends in more digits than a symbol's frames get.
static bool has_symbol_digits(const char *name) {
    const size_t length = strlen(name);
    return length > SYMBOL_DIGITS && strspn(name + length - SYMBOL_DIGITS - 1, "0123456789") == SYMBOL_DIGITS + 1;
}

// Each symbol's frames start at 0000, where plain numbers would have counted up to there.
static bool are_symbols(family found) {
    bool restarts = false;
    for (size_t i = 0; i < found.count; i++) {
        const uint64_t number = found.members[i].number;
        restarts |= number > 0 && number % SYMBOL_FRAMES == 0 && has_symbol_digits(found.members[i].stem) &&
                    (i == 0 || found.members[i - 1].number + 1 != number);
    }
    return restarts;
}

trp_result trp_clips_from_symbols(trp_arena *arena, const trp_frame_desc *frames, size_t count, trp_clip_list *clips) {
    trp_numbered *numbered = trp_arena_allocate(arena, count, sizeof *numbered);
    if (numbered == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_split_names(frames, count, numbered);
    qsort(numbered, count, sizeof *numbered, compare_numbered);
    for (size_t start = 0; start < count;) {
        const family found = family_at(numbered + start, count - start);
        const bool splits = are_symbols(found);
        for (trp_numbered *name = numbered + start; splits && name < numbered + start + found.count; name++) {
            name->stem_length = has_symbol_digits(name->stem) ? strlen(name->stem) - SYMBOL_DIGITS : name->stem_length;
        }
        start += found.count;
    }
    return clips_from_stems(arena, numbered, count, clips);
}

trp_result trp_sheet_create_with_named_clips(const trp_sheet_desc *desc, trp_sheet **sheet) {
    TRP_NEED(desc);
    trp_arena arena = {desc->allocator};
    trp_clip_list clips = {0};
    trp_result result =
        trp_clips_from_names(&arena, desc->frames, desc->frames != NULL ? desc->frame_count : 0, &clips);
    if (result == TRP_OK) {
        trp_sheet_desc named = *desc;
        named.clips = clips.items;
        named.clip_count = (uint32_t)clips.count;
        result = trp_sheet_create(&named, sheet);
    }
    trp_arena_free(&arena);
    return result;
}
