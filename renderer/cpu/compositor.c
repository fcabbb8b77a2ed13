#include "cpu/compositor.h"

#include "base/bits.h"
#include "base/error.h"
#include "base/os.h"
#include "base/rect.h"
#include <math.h>

enum {
    // A pass with more is drawn in waves, back to front, which bounds its memory.
    MOST_CHUNKS = 8192,
    MOST_ITEMS = 1 << 24,
    CHUNK_WORDS = TRP_CHUNK_SPRITES / 64,
    FEW_ITEMS = 1 << 16,     ///< Room for this many is not worth giving back.
    TARGETS_IN_A_FRAME = 64, ///< Passes into them that count as one frame, before room is given back.
    LINE_WORDS = TRP_CACHE_LINE / sizeof(uint32_t),
};

// Under this, more pixels are sampled twice than are saved. It counts the transparent ones in a sprite's bounds.
static const double LEAST_OVERDRAW = 2.5;

/// What a band holds, or the rear of one that is overdrawn.
typedef struct band_load {
    int64_t items, columns;
    bool is_overdrawn;
} band_load;

/// Some of a pass's chunks, and where they are drawn.
typedef struct wave {
    trp_compositor *compositor;
    const trp_pass *pass;
    trp_output output;
    bool clears;
    int32_t stride; ///< Of a worker's coverage, and of its canvas for a host's pixels.
    size_t scratch_words;
    trp_bins bins;
    trp_view_clock *clocks; ///< One for each worker; null unless several views are timed.
    double placing_seconds; ///< Of the pass so far.
} wave;

// A worker's scratch is followed by its coverage, and then by its canvas.
static void *scratch_of(const wave *in, uint32_t worker) {
    uint32_t *words = in->compositor->scratch.items + worker * in->scratch_words;
    return words + (0 - (uintptr_t)words) % TRP_CACHE_LINE / sizeof *words;
}

static trp_view_clock *clock_of(const wave *in, uint32_t worker) {
    return in->clocks != NULL ? &in->clocks[worker] : NULL;
}

static void bin_chunk(void *context, uint32_t index, uint32_t worker) {
    wave *in = context;
    trp_view_clock_enter(clock_of(in, worker), in->bins.chunks[index].batch->view);
    in->compositor->kernels.bin(&in->bins, index, scratch_of(in, worker));
    trp_view_clock_turn(clock_of(in, worker), TRP_SPAN_NONE);
}

// Stops counting once occlusion is sure to pay.
static band_load weigh(const trp_bins *bins, const trp_band *band) {
    const int32_t top = (int32_t)band->index * TRP_BAND_ROWS;
    const double enough = LEAST_OVERDRAW * band->size.width * band->size.height;
    band_load load = {0};
    int64_t pixels = 0;
    for (uint32_t chunk = 0; chunk < bins->chunk_count && !load.is_overdrawn; chunk++) {
        const uint32_t *starts = trp_bin_starts(bins, chunk) + band->index;
        for (const trp_item *item = bins->items + starts[0]; item < bins->items + starts[1]; item++) {
            const int32_t width = item->right - item->left;
            pixels += (int64_t)width * (TRP_MIN(item->bottom - top, TRP_BAND_ROWS) - TRP_MAX(item->top - top, 0));
            load.columns += width;
        }
        load.items += starts[1] - starts[0];
        load.is_overdrawn = (double)pixels > enough;
    }
    return load;
}

static uint32_t *row_of(const trp_band *band, int32_t y) {
    return band->canvas.texels + (ptrdiff_t)y * band->canvas.stride;
}

static uint32_t packed_color(const float color[4]) {
    uint32_t word = 0;
    for (int channel = 0; channel < 4; channel++) {
        word |= (uint32_t)lrintf(color[channel] * 255) << 8 * channel;
    }
    return word;
}

// The rectangle is in the band's own rows, and may be empty.
static void fill(const trp_band *band, trp_rect rect, uint32_t color) {
    uint32_t *first = row_of(band, rect.y) + rect.x;
    for (int32_t x = 0; x < rect.width; x++) {
        first[x] = color;
    }
    for (int32_t y = 1; y < rect.height; y++) {
        memcpy(row_of(band, rect.y + y) + rect.x, first, (size_t)rect.width * sizeof *first);
    }
}

static void clear(const trp_band *band, const trp_pass *pass) {
    const trp_rect whole = {0, 0, (int32_t)band->canvas.stride, band->size.height};
    trp_rect inset = pass->inset;
    inset.y -= (int32_t)band->index * TRP_BAND_ROWS;
    fill(band, whole, packed_color(pass->clear));
    fill(band, trp_rect_overlap(inset, whole), packed_color(pass->inset_clear));
}

// A host's rows have no room to spare for a vector, so its bands are drawn in a worker's canvas.
static void exchange(const wave *in, const trp_band *band, bool to_host) {
    const trp_cpu_target *host = in->output.host;
    for (int32_t y = 0; y < band->size.height; y++) {
        void *theirs = (char *)host->pixels + ((ptrdiff_t)band->index * TRP_BAND_ROWS + y) * host->stride;
        void *to = to_host ? theirs : row_of(band, y);
        const void *from = to_host ? row_of(band, y) : theirs;
        if (host->order == TRP_PIXEL_BGRA) {
            in->compositor->kernels.copy_swapped(to, from, (size_t)band->size.width);
        } else {
            memcpy(to, from, (size_t)band->size.width * sizeof(uint32_t));
        }
    }
}

static size_t shown_words(const wave *in) {
    return (size_t)in->bins.chunk_count * CHUNK_WORDS;
}

static trp_band band_for(const wave *in, uint32_t index, uint32_t worker) {
    const int32_t top = (int32_t)index * TRP_BAND_ROWS;
    uint32_t *scratch = scratch_of(in, worker);
    trp_cpu_plane canvas = {scratch + TRP_SCRATCH_WORDS + in->stride, in->stride};
    if (in->output.target != NULL) {
        canvas = in->output.target->levels[0];
        canvas.texels += (ptrdiff_t)top * canvas.stride;
    }
    return (trp_band){
        .index = index,
        .canvas = canvas,
        .size = {in->pass->size.width, TRP_MIN(in->pass->size.height - top, TRP_BAND_ROWS)},
        .scratch = scratch,
        .coverage = scratch + TRP_SCRATCH_WORDS,
        .shown = in->compositor->shown.items + worker * shown_words(in),
        .clock = clock_of(in, worker),
    };
}

static void draw_band(void *context, uint32_t index, uint32_t worker) {
    const wave *in = context;
    const trp_kernels *kernels = &in->compositor->kernels;
    trp_band band = band_for(in, index, worker);
    const band_load load = weigh(&in->bins, &band);
    if (!in->clears && load.items == 0) {
        return;
    }
    trp_view_clock_turn(band.clock, 0);
    band.occludes =
        in->pass->occlusion == TRP_OCCLUSION_AUTO ? load.is_overdrawn : in->pass->occlusion == TRP_OCCLUSION_ON;
    if (in->clears) {
        clear(&band, in->pass);
    } else if (in->output.host != NULL) {
        exchange(in, &band, false);
    }
    (load.columns <= TRP_NARROW_PIXELS * load.items ? kernels->composite_narrow : kernels->composite)(&in->bins, &band);
    if (in->output.host != NULL) {
        trp_view_clock_turn(band.clock, 0);
        exchange(in, &band, true);
    }
    trp_view_clock_turn(band.clock, TRP_SPAN_NONE);
}

static size_t count_hidden(const wave *in) {
    const trp_compositor *compositor = in->compositor;
    size_t hidden = 0;
    for (uint32_t chunk = 0; chunk < in->bins.chunk_count; chunk++) {
        const trp_chunk *counted = &in->bins.chunks[chunk];
        hidden += counted->binned;
        for (size_t word = 0; word * 64 < counted->count; word++) {
            uint64_t shown = 0;
            for (uint32_t worker = 0; worker < compositor->worker_count; worker++) {
                shown |= compositor->shown.items[worker * shown_words(in) + (size_t)chunk * CHUNK_WORDS + word];
            }
            hidden -= (size_t)__builtin_popcountll(shown);
        }
    }
    return hidden;
}

// Bins the wave's chunks, or as many of the rearmost as MOST_ITEMS allows.
static trp_result fill_bins(wave *in) {
    trp_compositor *compositor = in->compositor;
    trp_bins *bins = &in->bins;
    TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->starts, (size_t)bins->chunk_count * (bins->band_count + 1)));
    bins->starts = compositor->starts.items;
    while (true) {
        bins->items = compositor->items.items;
        bins->capacity = TRP_MIN(compositor->items.capacity, (size_t)MOST_ITEMS);
        bins->claimed = 0;
        trp_workers_run(compositor->workers, bins->chunk_count, bin_chunk, in);
        const uint64_t needed = bins->claimed;
        if (needed <= bins->capacity) {
            return TRP_OK;
        }
        // How many bands the sprites lie across changes from frame to frame.
        TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->items,
                            (size_t)TRP_MIN(needed + needed / 4 + TRP_CHUNK_SPRITES, (uint64_t)MOST_ITEMS)));
        if (needed > MOST_ITEMS) {
            bins->chunk_count = TRP_MAX((uint32_t)(bins->chunk_count / (needed / MOST_ITEMS + 1)), 1);
        }
    }
}

static trp_result draw_wave(wave *in) {
    trp_compositor *compositor = in->compositor;
    const double started = trp_os_seconds();
    TRP_TRY(fill_bins(in));
    in->placing_seconds += trp_os_seconds() - started;
    const size_t shown = compositor->worker_count * shown_words(in);
    TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->shown, shown + 1));
    memset(compositor->shown.items, 0, shown * sizeof *compositor->shown.items);
    trp_workers_run(compositor->workers, in->bins.band_count, draw_band, in);
    compositor->hidden += count_hidden(in);
    const bool is_sparse = in->bins.claimed < compositor->items.capacity / 8 && compositor->items.capacity > FEW_ITEMS;
    const uint32_t share = in->pass->destination == TRP_TO_TARGET ? 1 : TARGETS_IN_A_FRAME;
    compositor->sparse_passes = is_sparse ? compositor->sparse_passes + share : 0;
    return TRP_OK;
}

static trp_result cut_into_chunks(trp_compositor *compositor, const trp_pass *pass) {
    compositor->chunks.count = 0;
    for (const trp_batch *batch = pass->batches; batch != NULL && batch < pass->batches + pass->batch_count; batch++) {
        const uint32_t count = batch->pages[0] != NULL ? batch->constants.count : 0;
        for (uint32_t done = 0; done < count; done += TRP_CHUNK_SPRITES) {
            TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->chunks, compositor->chunks.count + 1));
            compositor->chunks.items[compositor->chunks.count++] =
                (trp_chunk){batch, batch->constants.first + done, TRP_MIN(count - done, (uint32_t)TRP_CHUNK_SPRITES)};
        }
    }
    // So that no array of a pass is null.
    TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->items, 1));
    return TRP_RESERVE(compositor->allocator, compositor->chunks, 1);
}

static uint32_t last_timed_view(const trp_pass *pass) {
    return pass->batch_count > 0 ? trp_timed_view(&pass->ticket, pass->batches[pass->batch_count - 1].view) : 0;
}

static trp_result start_clocks(wave *in) {
    trp_compositor *compositor = in->compositor;
    if (last_timed_view(in->pass) > 0) {
        TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->clocks, compositor->worker_count));
        in->clocks = compositor->clocks.items;
        for (uint32_t worker = 0; worker < compositor->worker_count; worker++) {
            in->clocks[worker] = (trp_view_clock){&in->pass->ticket, TRP_SPAN_NONE};
        }
    }
    return TRP_OK;
}

// The pass's time is shared among its views as the workers' was.
static void report_spans(const wave *in, double started) {
    const double seconds = trp_os_seconds() - started;
    const uint32_t last = last_timed_view(in->pass);
    double worked[TRP_MAX_TIMED_VIEWS] = {0};
    double all = 0;
    for (uint32_t worker = 0; in->clocks != NULL && worker < in->compositor->worker_count; worker++) {
        for (uint32_t view = 0; view <= last; view++) {
            worked[view] += in->clocks[worker].seconds[view];
            all += in->clocks[worker].seconds[view];
        }
    }
    trp_timed_span span = {&in->pass->ticket, .start = started};
    for (; span.view <= last; span.view++, span.start += span.seconds) {
        const double share = all > 0 ? worked[span.view] / all : span.view == 0;
        span.seconds = seconds * share;
        span.placing_seconds = in->placing_seconds * share;
        span.ends_pass = span.view == last;
        span.ticket->report(span.ticket->context, &span);
    }
}

trp_result trp_compositor_draw(trp_compositor *compositor, const trp_pass *pass, trp_output output) {
    const double started = trp_os_seconds();
    if (compositor->sparse_passes >= TRP_SPARE_FRAMES * TARGETS_IN_A_FRAME) {
        trp_compositor_empty(compositor);
    }
    wave next = {compositor, pass, output, !pass->keeps, trp_cpu_canvas_stride(pass->size.width)};
    next.scratch_words =
        LINE_WORDS + TRP_SCRATCH_WORDS + (size_t)next.stride * (output.host != NULL ? 1 + TRP_BAND_ROWS : 1);
    next.bins.band_count = (uint32_t)(pass->size.height + TRP_BAND_ROWS - 1) / TRP_BAND_ROWS;
    TRP_TRY(TRP_RESERVE(compositor->allocator, compositor->scratch, compositor->worker_count * next.scratch_words));
    TRP_TRY(cut_into_chunks(compositor, pass));
    TRP_TRY(start_clocks(&next));
    size_t done = 0;
    do {
        next.bins.chunks = compositor->chunks.items + done;
        next.bins.chunk_count = (uint32_t)TRP_MIN(compositor->chunks.count - done, (size_t)MOST_CHUNKS);
        TRP_TRY(draw_wave(&next));
        done += next.bins.chunk_count;
        next.clears = false;
    } while (done < compositor->chunks.count);
    if (pass->ticket.report != NULL) {
        report_spans(&next, started);
    }
    return TRP_OK;
}

void trp_compositor_empty(trp_compositor *compositor) {
    trp_free(compositor->allocator, compositor->chunks.items);
    trp_free(compositor->allocator, compositor->starts.items);
    trp_free(compositor->allocator, compositor->items.items);
    trp_free(compositor->allocator, compositor->scratch.items);
    trp_free(compositor->allocator, compositor->shown.items);
    trp_free(compositor->allocator, compositor->clocks.items);
    *compositor = (trp_compositor){compositor->allocator, compositor->kernels, compositor->workers,
                                   compositor->worker_count, .hidden = compositor->hidden};
}
