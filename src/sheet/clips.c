#include "sheet/clips.h"

#include "base/error.h"
#include "base/memory.h"
#include "sheet/frames.h"
#include <math.h>

static const double DEFAULT_FPS = 8;

// In units of 2^-32 cycles. More than the lead with which a cursor starts, so that the first step always shows.
enum { SHORTEST_STEP = 4 };

static trp_result keep_frames(trp_definition *definition, trp_clip_desc *clip) {
    if (clip->step_count == 0 || (clip->frames == NULL) == (clip->frame_names == NULL)) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "needs at least one frame, in one of frames and frame_names");
    }
    if (clip->step_count > TRP_MAX_CLIP_STEPS) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "has %u steps, over the limit TRP_MAX_CLIP_STEPS of %d", clip->step_count,
                        TRP_MAX_CLIP_STEPS);
    }
    trp_frame_index *frames = trp_arena_allocate(&definition->arena, clip->step_count, sizeof *frames);
    if (frames == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < clip->step_count; i++) {
        if (clip->frames != NULL) {
            frames[i] = clip->frames[i];
            TRP_TRY(trp_frames_check_index(definition, frames[i]));
        } else if (clip->frame_names[i] != NULL) {
            TRP_TRY(trp_definition_find_frame(definition, clip->frame_names[i], &frames[i]));
        } else {
            return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "frame_names[%u] is null", i);
        }
    }
    clip->frames = frames;
    clip->frame_names = NULL;
    return TRP_OK;
}

static double step_seconds(const trp_clip_desc *clip, uint32_t step) {
    if (clip->durations != NULL) {
        return clip->durations[step];
    }
    return clip->frame_seconds != 0 ? clip->frame_seconds : 1 / (clip->fps != 0 ? clip->fps : DEFAULT_FPS);
}

static trp_result keep_durations(trp_arena *arena, trp_clip_desc *clip) {
    if ((clip->fps != 0) + (clip->frame_seconds != 0) + (clip->durations != NULL) > 1) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "give only one of fps, frame_seconds and durations");
    }
    double *durations = trp_arena_allocate(arena, clip->step_count, sizeof *durations);
    if (durations == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < clip->step_count; i++) {
        durations[i] = step_seconds(clip, i);
        if (!isfinite(durations[i]) || durations[i] <= 0) {
            return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "step %u lasts %g seconds; timing must be finite and positive", i,
                            durations[i]);
        }
    }
    clip->durations = durations;
    clip->fps = clip->frame_seconds = 0;
    return TRP_OK;
}

static void lay_out_steps(const trp_clip_desc *clip, trp_timeline *timeline) {
    const uint64_t count = clip->step_count;
    double elapsed = 0;
    for (uint64_t i = 1; i < count; i++) {
        elapsed += clip->durations[i - 1];
        // An even clip's starts are those that the shader's multiplication implies.
        const uint64_t start =
            timeline->uneven ? (uint64_t)ceil(elapsed / timeline->seconds * 0x1p32) : ((i << 32) + count - 1) / count;
        // However short a step is, it keeps a phase of its own.
        const uint64_t latest = ((uint64_t)1 << 32) - (count - i);
        timeline->starts[i] =
            (uint32_t)TRP_MIN(TRP_MAX(start, (uint64_t)timeline->starts[i - 1] + SHORTEST_STEP), latest);
    }
}

static trp_result make_timeline(trp_arena *arena, const trp_clip_desc *clip, trp_timeline *timeline) {
    long double total = 0;
    for (uint32_t i = 0; i < clip->step_count; i++) {
        total += clip->durations[i];
        timeline->uneven |= clip->durations[i] != clip->durations[0];
    }
    timeline->seconds = (double)total;
    if (!isfinite(timeline->seconds)) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "its total time is not finite");
    }
    timeline->step_count = clip->step_count;
    timeline->starts = trp_arena_allocate(arena, clip->step_count, sizeof *timeline->starts);
    if (timeline->starts == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    lay_out_steps(clip, timeline);
    return TRP_OK;
}

static trp_result name_markers(trp_arena *arena, const trp_clip_desc *clip, trp_marker *markers, trp_names *names,
                               uint32_t *leaders) {
    TRP_TRY(trp_names_begin(names, arena, clip->marker_count));
    for (uint32_t i = 0; i < clip->marker_count; i++) {
        if (markers[i].name == NULL || markers[i].step >= clip->step_count) {
            return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "markers[%u] needs a name, and a step below %u", i,
                            clip->step_count);
        }
        TRP_TRY(trp_arena_keep_text(arena, &markers[i].name));
        TRP_TRY(trp_names_add(names, &arena->allocator, markers[i].name, i, &leaders[i]));
    }
    return TRP_OK;
}

static trp_result keep_markers(trp_arena *arena, trp_clip_desc *clip, trp_timeline *timeline) {
    if (clip->marker_count == 0) {
        clip->markers = NULL;
        return TRP_OK;
    }
    if (clip->markers == NULL) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "markers is null, but marker_count is %u", clip->marker_count);
    }
    trp_marker *markers = trp_arena_copy(arena, clip->markers, clip->marker_count * sizeof *markers);
    timeline->marker_leaders = trp_arena_allocate(arena, clip->marker_count, sizeof *timeline->marker_leaders);
    if (markers == NULL || timeline->marker_leaders == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    clip->markers = markers;
    trp_names names = {0};
    const trp_result result = name_markers(arena, clip, markers, &names, timeline->marker_leaders);
    trp_map_free(&names.map, &arena->allocator);
    return result;
}

static trp_result keep_clip(trp_definition *definition, trp_clip_desc *clip, trp_clip_index index) {
    trp_arena *arena = &definition->arena;
    trp_clip_index first = 0;
    TRP_TRY(trp_arena_keep_text(arena, &clip->name));
    TRP_TRY(trp_names_add(&definition->clip_names, &arena->allocator, clip->name, index, &first));
    if (first != index && !definition->desc.repeated_names) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "clips[%u] already has that name", first);
    }
    clip->name = clip->name != NULL ? clip->name : "";
    TRP_TRY(keep_frames(definition, clip));
    TRP_TRY(keep_durations(arena, clip));
    TRP_TRY(make_timeline(arena, clip, &definition->timelines[index]));
    return keep_markers(arena, clip, &definition->timelines[index]);
}

trp_result trp_clips_keep(trp_definition *definition) {
    trp_sheet_desc *desc = &definition->desc;
    if (desc->clips == NULL && desc->clip_count > 0) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "clips is null, but clip_count is %u", desc->clip_count);
    }

    trp_clip_desc *clips = trp_arena_copy(&definition->arena, desc->clips, desc->clip_count * sizeof *clips);
    definition->timelines = trp_arena_allocate(&definition->arena, desc->clip_count, sizeof *definition->timelines);
    if (clips == NULL || definition->timelines == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    desc->clips = clips;
    TRP_TRY(trp_names_begin(&definition->clip_names, &definition->arena, desc->clip_count));
    for (trp_clip_index i = 0; i < desc->clip_count; i++) {
        const char *name = clips[i].name != NULL ? clips[i].name : "";
        const trp_result result = keep_clip(definition, &clips[i], i);
        if (result != TRP_OK) {
            return trp_error_set(result, "clips[%u] \"%.200s\": %s", i, name, trp_error_message());
        }
    }
    return TRP_OK;
}
