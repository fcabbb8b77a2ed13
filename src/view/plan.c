#include "view/plan.h"

#include "base/bits.h"
#include "base/error.h"

static const trp_cause NO_CAUSE = TRP_CAUSE_COUNT;

typedef struct planner {
    trp_plan *plan;
    const trp_snapshot *scene;
    const uint32_t *slots;
    const trp_gpu_clipping *clippings;
    const trp_page *target;
    const trp_device *device;
    uint32_t page_slots; ///< Of the layer that it is in, if the sprites' pages matter there; else 0.
    trp_cause forced;    ///< Why the next sprite must begin a run, if it must.
    trp_counters *counters;
} planner;

static trp_run *last_run(const planner *cut) {
    return &cut->plan->runs.items[cut->plan->runs.count - 1];
}

// Why sprites of a layer, with an equation, cannot join the last run.
static trp_cause obstacle(const planner *cut, uint16_t layer, trp_equation equation) {
    if (cut->forced != NO_CAUSE) {
        return cut->forced;
    }
    const trp_run *run = last_run(cut);
    const trp_layer_state *layers = cut->scene->layers;
    if (layer != run->layer && (layers[layer].desc.effect.id | layers[run->layer].desc.effect.id) != 0) {
        return TRP_CAUSE_EFFECT;
    }
    return equation != run->equation ? TRP_CAUSE_BLEND : NO_CAUSE;
}

// Adds places to the last run, or begins another with them if there is a cause.
static trp_result add_places(planner *cut, trp_cause cause, uint16_t layer, trp_equation equation, size_t first,
                             size_t end) {
    if (cause != NO_CAUSE) {
        trp_plan *plan = cut->plan;
        TRP_TRY(TRP_RESERVE(cut->scene->allocator, plan->runs, plan->runs.count + 1));
        plan->runs.items[plan->runs.count++] = (trp_run){.first = first, .equation = equation, .cause = cause};
    }
    last_run(cut)->end = end;
    last_run(cut)->layer = layer;
    cut->forced = NO_CAUSE;
    return TRP_OK;
}

// The frame that an entry shows now, if its page matters; else null.
static const trp_gpu_frame *paged_frame(const planner *cut, uint16_t layer, uint32_t entry) {
    if (cut->page_slots == 0) {
        return NULL;
    }
    const trp_streams *streams = &cut->scene->streams;
    const trp_layer_state *state = &cut->scene->layers[layer];
    const bool varies = trp_entry_is_particle(entry) && cut->scene->clips_span_pages;
    const uint32_t index = varies ? trp_instance_of(streams, state->features, state->time.lag, entry).look.first_frame
                                  : trp_shown_frame(streams, trp_entry_slot(streams, entry));
    return cut->scene->table->crops.items[index] != NULL ? &cut->scene->streams.frames[index] : NULL;
}

// Has a run read a page, unless it depends on another bank there. Mesa's software devices compile a shader for each
// mix of textures, so on those a run keeps to one bank.
static bool take_page(const planner *cut, trp_run *run, uint32_t page) {
    const uint32_t lane = page % TRP_PAGE_SLOTS;
    const uint32_t bank = page / cut->page_slots;
    if (run->slot_of_masks != 0 && lane == run->slot_of_masks) {
        return false;
    }
    if ((run->settled_banks >> lane & 1) != 0) {
        return run->banks[lane] == bank;
    }
    const uint32_t lanes = cut->device->info.software ? (1U << TRP_PAGE_SLOTS) - 1 : 1U << lane;
    for (uint32_t i = 0; i < TRP_PAGE_SLOTS; i++) {
        run->banks[i] = (lanes >> i & 1) != 0 ? bank : run->banks[i];
    }
    run->settled_banks |= lanes;
    return true;
}

// The frame of an actor's mask, if the run cannot have every page in its own slot; else null.
static const trp_gpu_frame *paged_mask(const planner *cut, uint16_t layer, uint32_t slot) {
    const trp_snapshot *scene = cut->scene;
    const uint32_t index = trp_clipping_index(&scene->streams, slot, scene->layers[layer].clipper);
    if (index == 0 || cut->page_slots == 0 || scene->table->pages.count <= cut->page_slots) {
        return NULL;
    }
    const trp_gpu_mask *mask = &cut->clippings[index].mask;
    return (mask->mode & TRP_MASK_FRAME) != 0 ? &scene->streams.frames[mask->frame] : NULL;
}

static trp_result add_sprite(planner *cut, uint16_t layer, size_t place) {
    const uint32_t slot = trp_entry_slot(&cut->scene->streams, cut->slots[place]);
    const trp_gpu_frame *frame = paged_frame(cut, layer, cut->slots[place]);
    const trp_page *page = frame != NULL ? cut->scene->table->pages.items[frame->page].page : NULL;
    if (page != NULL && page == cut->target) {
        cut->forced = cut->plan->runs.count > 0 ? TRP_CAUSE_PAGES : TRP_CAUSE_VIEW;
        cut->plan->sprites--;
        return TRP_OK;
    }
    const trp_equation equation = trp_equation_of(cut->scene->ranks[slot]);
    trp_cause cause = obstacle(cut, layer, equation);
    const trp_gpu_frame *mask = page != NULL ? paged_mask(cut, layer, slot) : NULL;
    if (cause == NO_CAUSE && page != NULL &&
        ((mask != NULL && (last_run(cut)->slot_of_masks == 0 || last_run(cut)->mask_page != mask->page)) ||
         !take_page(cut, last_run(cut), frame->page))) {
        cause = TRP_CAUSE_PAGES;
    }
    TRP_TRY(add_places(cut, cause, layer, equation, place, place + 1));
    if (cause != NO_CAUSE && page != NULL) {
        take_page(cut, last_run(cut), frame->page);
    }
    if (cause != NO_CAUSE && mask != NULL) {
        last_run(cut)->slot_of_masks = frame->page % TRP_PAGE_SLOTS == 1 ? 2 : 1;
        last_run(cut)->mask_page = mask->page;
    }
    return TRP_OK;
}

static trp_result add_each(planner *cut, uint16_t layer, size_t first, size_t end) {
    cut->counters->visited += end - first;
    for (size_t place = first; place < end; place++) {
        TRP_TRY(cut->slots[place] != TRP_GAP ? add_sprite(cut, layer, place) : TRP_OK);
    }
    return TRP_OK;
}

// The first place after `first` that holds another value, or `end`.
static size_t end_of_equals(const uint8_t *values, size_t first, size_t end) {
    enum { STRIDE = 64 };
    size_t next = first + 1;
    while (end - next >= STRIDE && memcmp(values + next - 1, values + next, STRIDE) == 0) {
        next += STRIDE;
    }
    while (next < end && values[next] == values[first]) {
        next++;
    }
    return next;
}

// Neighbouring chunks that all use one equation, as most do, are added at once.
static trp_result add_chunks(planner *cut, const trp_segment *segment) {
    const size_t chunks = (segment->end - segment->first + TRP_CHUNK_PLACES - 1) / TRP_CHUNK_PLACES;
    for (size_t chunk = 0; chunk < chunks;) {
        const uint32_t equations = segment->equations[chunk];
        const size_t first = segment->first + chunk * TRP_CHUNK_PLACES;
        chunk = end_of_equals(segment->equations, chunk, chunks);
        const size_t end = TRP_MIN(segment->first + chunk * TRP_CHUNK_PLACES, segment->end);
        if ((equations & (equations - 1)) != 0) {
            TRP_TRY(add_each(cut, segment->layer, first, end));
        } else if (equations != 0) {
            const trp_equation equation = (trp_equation)trp_trailing_zeros(equations);
            TRP_TRY(add_places(cut, obstacle(cut, segment->layer, equation), segment->layer, equation, first, end));
        }
    }
    return TRP_OK;
}

static trp_result add_unsorted(planner *cut, const trp_segment *segment) {
    const trp_cause cause = obstacle(cut, segment->layer, TRP_EQUATION_OVER);
    TRP_TRY(add_places(cut, cause != NO_CAUSE ? cause : TRP_CAUSE_ORDERING, segment->layer, TRP_EQUATION_OVER,
                       segment->first, segment->end));
    last_run(cut)->keys = segment->keys;
    cut->forced = TRP_CAUSE_ORDERING;
    return TRP_OK;
}

static trp_result add_segment(planner *cut, const trp_segment *segment) {
    if (segment->keys != TRP_SORT_NONE) {
        return add_unsorted(cut, segment);
    }
    const uint16_t layer = segment->layer;
    const uint32_t page_slots = trp_page_slots(cut->device->page_slots, &cut->scene->layers[layer].desc);
    const bool each_matters = cut->target != NULL || cut->scene->table->pages.count > page_slots;
    cut->page_slots = each_matters ? page_slots : 0;
    if (!each_matters && !cut->scene->layers[layer].uses_equations) {
        return add_places(cut, obstacle(cut, layer, TRP_EQUATION_OVER), layer, TRP_EQUATION_OVER, segment->first,
                          segment->end);
    }
    return !each_matters && segment->equations != NULL ? add_chunks(cut, segment)
                                                       : add_each(cut, layer, segment->first, segment->end);
}

trp_result trp_plan_update(trp_plan *plan, const trp_snapshot *scene, const trp_sequence *sequence, uint64_t version,
                           const trp_clippings *clippings, const trp_page *target, const trp_device *device,
                           trp_counters *counters) {
    target = trp_frame_table_uses(scene->table, target) ? target : NULL;
    trp_plan_inputs inputs = {
        .sequence_version = version,
        .layers_version = scene->layers_version,
        .target = (uintptr_t)target,
        .page_slots = scene->table->pages.count > TRP_PAGE_SLOTS ? device->page_slots : 0,
    };
    if (target != NULL || inputs.page_slots > 0) {
        inputs.source_version = scene->source_version;
        inputs.table_version = scene->table->version;
        inputs.mask_version = clippings->mask_version + scene->clippers->version;
        inputs.clock = scene->clips_span_pages ? scene->streams.clock : 0;
    }
    if (memcmp(&inputs, &plan->inputs, sizeof inputs) == 0) {
        return TRP_OK;
    }
    plan->inputs = inputs;
    plan->runs.count = 0;
    plan->sprites = sequence->sprites;
    planner cut = {plan,           scene,   sequence->slots.items, clippings->records.items, target, device, 0,
                   TRP_CAUSE_VIEW, counters};
    trp_result result = TRP_OK;
    for (size_t i = 0; i < sequence->segments.count && result == TRP_OK; i++) {
        result = add_segment(&cut, &sequence->segments.items[i]);
    }
    plan->inputs.sequence_version = result == TRP_OK ? version : 0;
    return result;
}
