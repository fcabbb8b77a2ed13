#include "formats/aseprite/tags.h"

static void add_tag(trp_draft *draft, const trp_tag *tag, const double *durations) {
    if (tag->from < 0 || tag->from > tag->to || (size_t)tag->to >= draft->frames.count) {
        trp_report(&tag->place, tag->from > tag->to ? TRP_ERROR_CLIP_INVALID : TRP_ERROR_FRAME_BOUNDS,
                   "runs from frame %d to %d, but the frames run from 0 to %zu", tag->from, tag->to,
                   draft->frames.count - 1);
        return;
    }
    const bool bounces = tag->direction == TRP_DIRECTION_PINGPONG || tag->direction == TRP_DIRECTION_PINGPONG_REVERSE;
    const bool reversed = tag->direction == TRP_DIRECTION_REVERSE || tag->direction == TRP_DIRECTION_PINGPONG_REVERSE;
    const uint64_t passes = draft->loader->options.ignore_repeats ? 0 : tag->repeat;
    const uint32_t span = (uint32_t)(tag->to - tag->from);
    // A bounce shows no end frame twice.
    const uint32_t period = bounces ? TRP_MAX(2 * span, 1) : span + 1;
    const uint64_t step_count = passes == 0 ? period : bounces ? passes * span + 1 : passes * period;
    trp_draft_clip clip;
    if (!trp_draft_begin_clip(draft, &tag->place, step_count, &clip)) {
        return;
    }
    clip.once = passes > 0;
    for (uint32_t step = 0; step < clip.step_count; step++) {
        const uint32_t phase = step % period;
        const uint32_t offset = phase <= span ? phase : period - phase;
        const uint32_t position = (uint32_t)tag->from + (reversed ? span - offset : offset);
        clip.frames[step] = tag->frames != NULL ? tag->frames[position].frame : position;
        clip.durations[step] = durations[clip.frames[step]];
    }
    trp_draft_add_clip(draft, &tag->place, &clip);
}

void trp_add_tags(trp_draft *draft, const trp_tag *tags, size_t count, const double *durations) {
    for (size_t i = 0; draft->frames.count > 0 && i < count; i++) {
        add_tag(draft, &tags[i], durations);
    }
}

void trp_add_timeline(trp_draft *draft, const trp_place *place, const double *durations, uint32_t repeat) {
    if (draft->frames.count > 1) {
        trp_tag tag = {trp_place_key(place, "clip"), .to = (int32_t)draft->frames.count - 1, .repeat = repeat};
        tag.place.name = "all";
        add_tag(draft, &tag, durations);
    }
}
