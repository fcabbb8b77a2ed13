#include "formats/draft.h"

#include "base/compare.h"
#include "base/rect.h"
#include "formats/common/memo.h"
#include "image/turn.h"
#include "sheet/frames.h"
#include <stdlib.h>

enum {
    // About what a step takes, in the draft and in the sheet together.
    STEP_BYTES = 64,
    STEPS_ALWAYS_ALLOWED = 1 << 16,
};

static const double DEFAULT_STEP_SECONDS = 0.125;

static bool find_name(const trp_map *names, const char *name, uint32_t *index) {
    const uint32_t *known = trp_recall(names, trp_text_bytes(name));
    if (known != NULL) {
        *index = *known;
    }
    return known != NULL;
}

bool trp_draft_find_frame(const trp_draft *draft, const char *name, trp_frame_index *frame) {
    return find_name(&draft->frame_names, name, frame);
}

bool trp_draft_find_clip(const trp_draft *draft, const char *name, trp_clip_index *clip) {
    return find_name(&draft->clip_names, name, clip);
}

static void add_name(trp_draft *draft, const trp_place *place, trp_map *names, const char *name, size_t index) {
    if (name == NULL || name[0] == '\0') {
        return;
    }
    const char *kind = names == &draft->frame_names ? "frame" : "clip";
    uint32_t first = 0;
    if (!find_name(names, name, &first)) {
        uint32_t *known = trp_remember(draft->loader, names, trp_text_bytes(name), sizeof *known);
        if (known != NULL) {
            *known = (uint32_t)index;
        }
        return;
    }
    draft->desc.repeated_names = true;
    if (draft->repeats == TRP_REPEATS_REFUSED) {
        trp_complain(place, "duplicate name: %s %u already has it", kind, first);
    } else if (draft->repeats == TRP_REPEATS_WARNED) {
        trp_warn(place, "duplicate name: it finds %s %u, so this one can only be had as %s %zu", kind, first, kind,
                 index);
    }
}

void trp_draft_set_center(const trp_place *place, trp_frame_desc *frame, trp_rect center) {
    if (center.x < 0 || center.y < 0 || center.width < 0 || center.height < 0 ||
        center.x + center.width > frame->size.width || center.y + center.height > frame->size.height) {
        trp_warn(place,
                 "the nine-slice's middle (%d, %d, %d, %d) is not inside its frame of %d x %d, so it is left out",
                 center.x, center.y, center.width, center.height, frame->size.width, frame->size.height);
        return;
    }
    frame->center = center;
}

static trp_result check_frame(const trp_draft *draft, const trp_draft_page *page, trp_frame_desc frame) {
    TRP_TRY(trp_frame_fill(&frame));
    const bool checks = draft->loader->options.check_images && page->size.width > 0;
    return checks ? trp_frame_check_bounds(frame.rect, page->label, page->size) : TRP_OK;
}

// What overhangs becomes part of the frame's transparent border.
static void cut_to_image(const trp_place *place, const trp_draft_page *page, trp_frame_desc *frame) {
    const trp_rect rect = frame->rect;
    const trp_rect kept = trp_rect_overlap(rect, (trp_rect){0, 0, page->size.width, page->size.height});
    if (kept.width == 0 || (kept.width == rect.width && kept.height == rect.height)) {
        return;
    }
    trp_warn(place, "rectangle (%d, %d, %d, %d) overhangs %.500s, which is %d x %d; that part is transparent", rect.x,
             rect.y, rect.width, rect.height, page->label, page->size.width, page->size.height);
    const trp_rect upright = trp_turned_part((trp_rect){kept.x - rect.x, kept.y - rect.y, kept.width, kept.height},
                                             (trp_size){rect.width, rect.height}, (trp_turn)((4 - frame->turn) % 4));
    frame->trim = (trp_point){frame->trim.x + upright.x, frame->trim.y + upright.y};
    frame->rect = kept;
}

void trp_draft_add_frame(trp_draft *draft, const trp_place *place, trp_frame_desc frame) {
    trp_draft_page unknown = {0};
    trp_draft_page *page = frame.image < draft->pages.count ? &draft->pages.items[frame.image] : &unknown;
    page->reach.width =
        (int32_t)TRP_MAX(page->reach.width, TRP_MIN((int64_t)frame.rect.x + frame.rect.width, INT32_MAX));
    page->reach.height =
        (int32_t)TRP_MAX(page->reach.height, TRP_MIN((int64_t)frame.rect.y + frame.rect.height, INT32_MAX));
    frame.resolution = frame.resolution != 0 ? frame.resolution : page->resolution;
    if (!draft->strict) {
        cut_to_image(place, page, &frame);
    }
    trp_place_check(place, check_frame(draft, page, frame));
    if (TRP_APPEND(draft->loader, draft->frames, frame)) {
        add_name(draft, place, &draft->frame_names, frame.name, draft->frames.count - 1);
    }
}

void trp_draft_add_treated(trp_draft *draft, const trp_place *place, trp_frame_desc frame, trp_treatment treatment) {
    treatment.frame = (trp_frame_index)draft->frames.count;
    trp_draft_add_frame(draft, place, frame);
    const bool needed =
        treatment.mirrors != 0 || treatment.triangle_count > 0 || treatment.channels.encoding != TRP_ENCODING_COLOR;
    const bool blank = draft->blank_image != 0 && frame.image == draft->blank_image;
    if (needed && !blank && frame.image < draft->pages.count) {
        draft->pages.items[frame.image].repacked = true;
        TRP_APPEND(draft->loader, draft->treatments, treatment);
    }
}

bool trp_draft_begin_clip(trp_draft *draft, const trp_place *place, uint64_t step_count, trp_draft_clip *clip) {
    const size_t file_bytes = draft->loader->options.read.limits.file_bytes;
    const size_t most = TRP_MAX(file_bytes / STEP_BYTES, (size_t)STEPS_ALWAYS_ALLOWED);
    if (step_count == 0) {
        trp_report(place, TRP_ERROR_CLIP_INVALID, "a clip needs at least one frame");
        return false;
    }
    if (step_count > TRP_MAX_CLIP_STEPS) {
        trp_report(place, TRP_ERROR_LIMIT, "has %.0f steps, over the limit TRP_MAX_CLIP_STEPS of %d",
                   (double)step_count, TRP_MAX_CLIP_STEPS);
        return false;
    }
    if (step_count > most - draft->step_count) {
        trp_report(place, TRP_ERROR_LIMIT, "takes the clips past %zu steps, the most under the limit file_bytes of %zu",
                   most, file_bytes);
        return false;
    }
    draft->step_count += step_count;
    *clip =
        (trp_draft_clip){place->name, trp_loader_allocate(draft->loader, step_count, sizeof *clip->frames),
                         trp_loader_allocate(draft->loader, step_count, sizeof *clip->durations), (uint32_t)step_count};
    for (size_t i = 0; clip->durations != NULL && i < step_count; i++) {
        clip->durations[i] = DEFAULT_STEP_SECONDS;
    }
    return clip->frames != NULL && clip->durations != NULL;
}

void trp_draft_add_clip(trp_draft *draft, const trp_place *place, const trp_draft_clip *clip) {
    const trp_clip_desc desc = {.name = clip->name,
                                .frames = clip->frames,
                                .step_count = clip->step_count,
                                .durations = clip->durations,
                                .once = clip->once,
                                .markers = clip->markers.items,
                                .marker_count = (uint32_t)clip->markers.count};
    if (TRP_APPEND(draft->loader, draft->clips, desc)) {
        add_name(draft, place, &draft->clip_names, clip->name, draft->clips.count - 1);
    }
}

void trp_draft_add_clip_list(trp_draft *draft, const trp_place *place, trp_clip_list found, const double *durations) {
    for (size_t i = 0; i < found.count; i++) {
        trp_place named = trp_place_key(place, "clip");
        named.name = found.items[i].name;
        trp_draft_clip clip;
        if (!trp_draft_begin_clip(draft, &named, found.items[i].step_count, &clip)) {
            continue;
        }
        for (uint32_t step = 0; step < clip.step_count; step++) {
            clip.frames[step] = found.items[i].frames[step];
            clip.durations[step] = durations != NULL ? durations[clip.frames[step]] : clip.durations[step];
        }
        trp_draft_add_clip(draft, &named, &clip);
    }
}

void trp_draft_add_named_clips(trp_draft *draft, const trp_place *place, const double *durations) {
    trp_clip_list found = {0};
    trp_loader_check(draft->loader,
                     trp_clips_from_names(&draft->loader->arena, draft->frames.items, draft->frames.count, &found));
    trp_draft_add_clip_list(draft, place, found, durations);
}

void trp_draft_add_symbol_clips(trp_draft *draft, const trp_place *place) {
    trp_clip_list found = {0};
    trp_loader_check(draft->loader,
                     trp_clips_from_symbols(&draft->loader->arena, draft->frames.items, draft->frames.count, &found));
    trp_draft_add_clip_list(draft, place, found, NULL);
}

static int compare_keys(const void *first, const void *second) {
    return TRP_COMPARE(((const trp_slice_key *)first)->frame, ((const trp_slice_key *)second)->frame);
}

void trp_draft_add_slice(trp_draft *draft, const char *name, trp_slice_key *keys, size_t key_count) {
    if (key_count > 1) {
        qsort(keys, key_count, sizeof *keys, compare_keys);
    }
    const trp_slice_desc slice = {name != NULL ? name : "", keys, (uint32_t)key_count};
    TRP_APPEND(draft->loader, draft->slices, slice);
}

void trp_draft_finish(trp_draft *draft, trp_sheet **sheet) {
    trp_sheet_desc *desc = &draft->desc;
    desc->allocator = draft->loader->arena.allocator;
    trp_map_free(&draft->frame_names, &desc->allocator);
    trp_map_free(&draft->clip_names, &desc->allocator);
    trp_draft_check_pages(draft);
    if (draft->loader->result == TRP_OK && draft->treatments.count > 0) {
        trp_draft_repack(draft);
    }
    if (draft->loader->result != TRP_OK) {
        return;
    }
    desc->images = draft->images.items;
    desc->image_count = (uint32_t)draft->images.count;
    desc->frames = draft->frames.items;
    desc->frame_count = (uint32_t)draft->frames.count;
    desc->clips = draft->clips.items;
    desc->clip_count = (uint32_t)draft->clips.count;
    desc->slices = draft->slices.items;
    desc->slice_count = (uint32_t)draft->slices.count;
    trp_loader_check(draft->loader, trp_sheet_create(desc, sheet));
}
