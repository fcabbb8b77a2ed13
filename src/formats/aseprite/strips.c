#include "formats/aseprite/strips.h"

#include "base/compare.h"
#include <stdlib.h>
#include <string.h>

static int compare_numbers(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_numbered *)first)->number, ((const trp_numbered *)second)->number);
}

static int compare_positions(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_numbered *)first)->frame, ((const trp_numbered *)second)->frame);
}

// A formatter may have sorted the keys as text. Frames that share a number, or lack one, keep their order.
static bool sort_by_number(trp_numbered *frames, int32_t count) {
    qsort(frames, (size_t)count, sizeof *frames, compare_numbers);
    for (int32_t i = 0; i < count; i++) {
        if (!frames[i].has_number || (i > 0 && frames[i].number == frames[i - 1].number)) {
            qsort(frames, (size_t)count, sizeof *frames, compare_positions);
            return false;
        }
    }
    return true;
}

static trp_strips split_names(const trp_draft *draft) {
    trp_strips strips = {trp_loader_allocate(draft->loader, draft->frames.count, sizeof *strips.frames)};
    if (strips.frames != NULL) {
        trp_split_names(draft->frames.items, draft->frames.count, strips.frames);
        strips.frame_count = (int32_t)draft->frames.count;
    }
    return strips;
}

static void add_strips_of_stem(trp_loader *loader, trp_strips *strips, trp_numbered *frames, int32_t count) {
    sort_by_number(frames, count);
    trp_strip strip = {frames};
    for (int32_t i = 0; i < count; i++) {
        if (!frames[i].has_number) {
            frames[i].number = i > 0 ? frames[i - 1].number + 1 : 0;
        }
        if (i > 0 && frames[i].number <= frames[i - 1].number) {
            TRP_APPEND(loader, strips->list, strip);
            strip = (trp_strip){&frames[i]};
        }
        strip.length++;
    }
    TRP_APPEND(loader, strips->list, strip);
}

trp_strips trp_find_strips(const trp_draft *draft) {
    trp_strips strips = split_names(draft);
    for (int32_t start = 0, end = 1; end <= strips.frame_count; end++) {
        if (end == strips.frame_count || !trp_same_stem(&strips.frames[start], &strips.frames[end])) {
            add_strips_of_stem(draft->loader, &strips, strips.frames + start, end - start);
            start = end;
        }
    }
    return draft->loader->out_of_memory ? (trp_strips){0} : strips;
}

trp_strips trp_find_timeline(const trp_draft *draft) {
    trp_strips strips = split_names(draft);
    if (strips.frame_count > 0 && sort_by_number(strips.frames, strips.frame_count)) {
        const trp_strip strip = {strips.frames, strips.frame_count};
        TRP_APPEND(draft->loader, strips.list, strip);
    }
    return strips;
}

int32_t trp_strip_count_below(const trp_strip *strip, uint64_t number) {
    int32_t low = 0;
    for (int32_t high = strip->length; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (strip->frames[middle].number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool trp_is_default_name(const trp_numbered *name) {
    const char *extension = name->stem + trp_length_before_extension(name->stem);
    return strncmp(extension, ".ase", 4) == 0 && (!name->has_number || name->stem[name->stem_length] == ' ');
}

trp_bytes trp_layer_in_name(const char *name, size_t length) {
    if (length == 0 || name[length - 1] != ')') {
        return (trp_bytes){0};
    }
    for (size_t start = length, depth = 0; start-- > 0;) {
        depth += name[start] == ')';
        if (name[start] == '(' && --depth == 0) {
            return (trp_bytes){name + start, length - start};
        }
    }
    return (trp_bytes){0};
}
