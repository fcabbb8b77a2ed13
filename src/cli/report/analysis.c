#include "report/analysis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const slice outside = {.on = TRACK_HOST, .name = ""};

/// Time of one zone in one frame.
typedef struct charge {
    const slice *zone;
    size_t frame;
    double length;
} charge;

/// Takes a track's time in order.
typedef struct ledger {
    slice_list frames;
    charge *charges;
    size_t count;
    size_t frame; ///< The first that has not ended by `now`.
    double now;
} ledger;

bool is_outside_zones(const slice *zone) {
    return zone == &outside;
}

// Charges the time up to `until`, unless `zone` is null.
static void advance(ledger *book, const slice *zone, double until) {
    while (book->now < until && book->frame < book->frames.count) {
        const slice *frame = &book->frames.items[book->frame];
        const double end = fmin(until, end_of(frame));
        const double length = end - fmax(book->now, frame->start);
        if (zone != NULL && length > 0) {
            book->charges[book->count++] = (charge){zone, book->frame, length};
        }
        book->now = fmax(book->now, end);
        book->frame += end_of(frame) <= until;
    }
}

// Charges the open zones up to `until`, and returns the innermost that is still open then.
static slice *unwind(ledger *book, slice *open, const slice *idle, double until) {
    for (; open != NULL && end_of(open) <= until; open = open->parent) {
        advance(book, open, end_of(open));
    }
    advance(book, open != NULL ? open : idle, until);
    return open;
}

// Two slices that touch may overlap by the rounding of their sums.
static void charge_track(ledger *book, slice_list zones, const slice *idle) {
    const double slack = 1e-6;
    book->frame = 0;
    book->now = 0;
    slice *open = NULL;
    for (slice *zone = zones.items; zones.count > 0 && zone < zones.items + zones.count; zone++) {
        open = unwind(book, open, idle, zone->start);
        while (open != NULL && end_of(open) <= zone->start + slack) {
            open = open->parent;
        }
        zone->parent = open;
        zone->depth = open != NULL ? open->depth + 1 : 0;
        open = zone;
    }
    unwind(book, open, idle, INFINITY);
}

static int compare_zones(const slice *left, const slice *right) {
    const int kinds[] = {(int)left->on - (int)right->on, left->is_library - right->is_library,
                         is_outside_zones(left) - is_outside_zones(right)};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i] != 0) {
            return kinds[i];
        }
    }
    return strcmp(left->name, right->name);
}

static int compare_charges(const void *first, const void *second) {
    const charge *left = first;
    const charge *right = second;
    const int order = compare_zones(left->zone, right->zone);
    return order != 0 ? order : (left->frame > right->frame) - (left->frame < right->frame);
}

static int compare_activities(const void *first, const void *second) {
    const activity *left = first;
    const activity *right = second;
    return left->mean != right->mean ? (left->mean < right->mean ? 1 : -1) : compare_zones(left->zone, right->zone);
}

// Leaves one charge for each activity and frame.
static void merge_charges(ledger *book) {
    qsort(book->charges, book->count, sizeof *book->charges, compare_charges);
    size_t kept = 0;
    for (size_t i = 0; i < book->count; i++) {
        if (kept > 0 && compare_charges(&book->charges[kept - 1], &book->charges[i]) == 0) {
            book->charges[kept - 1].length += book->charges[i].length;
        } else {
            book->charges[kept++] = book->charges[i];
        }
    }
    book->count = kept;
}

static void offer_cause(cause causes[MOST_CAUSES], cause offered) {
    for (size_t i = 0; i < MOST_CAUSES; i++) {
        if (offered.excess > causes[i].excess) {
            const cause lesser = causes[i];
            causes[i] = offered;
            offered = lesser;
        }
    }
}

static bool is_own_work(const slice *zone) {
    return zone->is_library && strcmp(zone->name, trp_work_name(TRP_WORK_SUBMIT)) != 0 &&
           strcmp(zone->name, "finish") != 0;
}

// One that is missing from half of the frames has a median of 0.
static void add_activity(analysis *found, const charge *charges, size_t count) {
    const size_t frames = found->of->tracks[TRACK_FRAMES].count;
    activity added = {charges->zone};
    for (size_t i = 0; i < count; i++) {
        added.mean += charges[i].length / (double)frames;
        found->frames[charges[i].frame].library += is_own_work(added.zone) ? charges[i].length : 0;
    }
    if (2 * count > frames) {
        for (size_t i = 0; i < frames; i++) {
            found->scratch[i] = i < count ? charges[i].length : 0;
        }
        added.median = summarize_times(found->scratch, frames).median;
    }
    for (slow_frame *slow = found->worst; slow < found->worst + found->worst_count; slow++) {
        const charge *own =
            bsearch(&(charge){added.zone, slow->index}, charges, count, sizeof *charges, compare_charges);
        offer_cause(slow->causes[added.zone->on], (cause){added.zone, own != NULL ? own->length - added.median : 0});
    }
    found->activities[found->activity_count++] = added;
}

static void find_activities(analysis *found, ledger *book) {
    for (track on = TRACK_HOST; on < TRACK_COUNT; on++) {
        charge_track(book, found->of->tracks[on], on == TRACK_HOST ? &outside : NULL);
    }
    merge_charges(book);
    for (size_t first = 0, end = 0; first < book->count; first = end) {
        while (end < book->count && compare_zones(book->charges[first].zone, book->charges[end].zone) == 0) {
            end++;
        }
        add_activity(found, &book->charges[first], end - first);
    }
    qsort(found->activities, found->activity_count, sizeof *found->activities, compare_activities);
}

static void offer_frame(analysis *found, size_t index) {
    size_t place = found->worst_count;
    found->worst_count += place < MOST_WORST;
    for (; place > 0 && found->frames[found->worst[place - 1].index].whole < found->frames[index].whole; place--) {
        if (place < MOST_WORST) {
            found->worst[place] = found->worst[place - 1];
        }
    }
    if (place < MOST_WORST) {
        found->worst[place].index = index;
    }
}

static void time_frames(analysis *found, slice_list frames) {
    for (size_t i = 0; i < frames.count; i++) {
        found->frames[i] = (frame_time){frames.items[i].length, .device = frame_figure(&frames.items[i], "gpu_ms")};
        found->scratch[i] = frames.items[i].length;
        found->mean += frames.items[i].length / (double)frames.count;
        offer_frame(found, i);
    }
    found->whole = summarize_times(found->scratch, frames.count);
    for (size_t i = 0; i < frames.count; i++) {
        found->hitches += frames.items[i].length > 2 * found->whole.median;
    }
}

trp_result analyse(const process *of, analysis *found) {
    const slice_list frames = of->tracks[TRACK_FRAMES];
    // A charge ends where a zone starts or ends, or where a frame does.
    size_t zones = 0;
    for (track on = TRACK_HOST; on < TRACK_COUNT; on++) {
        zones += of->tracks[on].count;
    }
    ledger book = {frames, calloc(2 * zones + (TRACK_COUNT - TRACK_HOST) * frames.count, sizeof *book.charges)};
    *found = (analysis){of, calloc(frames.count, sizeof *found->frames),
                        .activities = calloc(zones + 1, sizeof *found->activities),
                        .scratch = calloc(frames.count, sizeof *found->scratch)};
    const bool has_room =
        book.charges != NULL && found->frames != NULL && found->activities != NULL && found->scratch != NULL;
    if (has_room) {
        time_frames(found, frames);
        find_activities(found, &book);
    }
    free(book.charges);
    return has_room ? TRP_OK : FAIL_OUT_OF_MEMORY();
}

void free_analysis(analysis *found) {
    free(found->frames);
    free(found->activities);
    free(found->scratch);
}

double usual_figure(const analysis *found, const char *key) {
    const slice_list frames = found->of->tracks[TRACK_FRAMES];
    size_t count = 0;
    for (size_t i = 0; i < frames.count; i++) {
        found->scratch[count] = frame_figure(&frames.items[i], key);
        count += found->scratch[count] >= 0;
    }
    return count > 0 ? summarize_times(found->scratch, count).median : -1;
}
