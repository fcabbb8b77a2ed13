#include "scene/disc.h"

#include <float.h>
#include <troupe/motion.h>

// No ease goes farther than this past either end, as a fraction of the way.
static const float MOST_OVERSHOOT = 0.38F;

static const trp_gpu_motion *find_motion(const trp_streams *streams, uint32_t slot, uint32_t kind, uint32_t or_kind) {
    for (uint32_t texel = streams->links[slot].motion; texel != 0;) {
        const trp_gpu_motion *motion = (const void *)((const trp_gpu_lot *)streams->motions + texel);
        if ((motion->mode & TRP_MOTION_KIND) == kind || (motion->mode & TRP_MOTION_KIND) == or_kind) {
            return motion;
        }
        texel = motion->next;
    }
    return NULL;
}

static trp_ease ease_of(const trp_gpu_motion *tween) {
    return (trp_ease)(tween->mode >> TRP_MOTION_EASE_SHIFT);
}

static float length_of(trp_vec2 vector) {
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

// Holds the line between two points, with `overshoot` of its length more at each end.
static trp_disc disc_over(trp_vec2 from, trp_vec2 to, float overshoot) {
    return (trp_disc){{(from.x + to.x) / 2, (from.y + to.y) / 2},
                      length_of((trp_vec2){to.x - from.x, to.y - from.y}) * (0.5F + overshoot)};
}

static trp_disc whole_way(trp_vec2 from, const trp_gpu_motion *tween) {
    const bool overshoots = ease_of(tween) >= TRP_EASE_BACK_IN && ease_of(tween) <= TRP_EASE_ELASTIC_IN_OUT;
    return disc_over(from, tween->to.vector, overshoots ? MOST_OVERSHOOT : 0);
}

float trp_posed_reach(const trp_streams *streams, const trp_kin *kin, float margin, uint32_t slot) {
    const trp_gpu_basis shape = streams->bases[slot];
    const trp_gpu_motion *tween = find_motion(streams, slot, TRP_MOTION_SCALE, TRP_MOTION_SCALE);
    const trp_vec2 scale = {shape.c, shape.d};
    const trp_disc scales = tween != NULL ? whole_way(scale, tween) : (trp_disc){scale};
    const float stretch =
        TRP_MAX(fabsf(scales.center.x), fabsf(scales.center.y)) + scales.reach + fabsf(streams->links[slot].shear);
    const float own = trp_reach(streams, 0, margin, slot) * stretch;
    const float others = kin != NULL ? kin[slot].reach * TRP_MAX(stretch, 1) * TRP_REACH_SLACK : 0;
    // NaN, from an overflow, counts as no bound.
    return own + others < INFINITY ? TRP_MAX(own, others) : INFINITY;
}

float trp_child_distance(const trp_streams *streams, uint32_t slot) {
    const trp_gpu_motion *motion = find_motion(streams, slot, TRP_MOTION_POSITION, TRP_MOTION_TRAVEL);
    if (motion == NULL) {
        return length_of(streams->positions[slot]);
    }
    const trp_disc way = whole_way(streams->positions[slot], motion);
    const float distance = length_of(way.center) + way.reach;
    return (motion->mode & TRP_MOTION_KIND) == TRP_MOTION_POSITION && distance < INFINITY ? distance : INFINITY;
}

static trp_disc swept_disc(const trp_snapshot *scene, const trp_layer_state *layer, uint32_t slot) {
    const trp_streams *streams = &scene->streams;
    const trp_gpu_motion *motion = find_motion(streams, slot, TRP_MOTION_POSITION, TRP_MOTION_TRAVEL);
    const bool travels = (motion->mode & TRP_MOTION_KIND) == TRP_MOTION_TRAVEL;
    if (!travels && ((motion->mode & TRP_MOTION_REPEATS) != 0 || ease_of(motion) >= TRP_EASE_BACK_IN)) {
        return whole_way(streams->positions[slot], motion);
    }
    const uint64_t first =
        trp_layer_now(layer) - trp_sweep_time(layer->time.age, scene->ranks[slot].member) % TRP_SWEEP_TICKS;
    trp_disc way = disc_over(trp_own_position_at(streams, slot, first),
                             trp_own_position_at(streams, slot, first + TRP_SWEEP_TICKS), 0);
    // A parabola leaves its chord by this much at most.
    const float seconds = (float)TRP_SWEEP_TICKS * 1e-6F;
    way.reach += travels ? length_of(motion->acceleration) * seconds * seconds / 8 : 0;
    return way;
}

trp_disc trp_member_disc(const trp_snapshot *scene, const trp_layer_state *layer, uint32_t slot) {
    const trp_streams *streams = &scene->streams;
    const trp_vec2 start = streams->positions[slot];
    trp_disc disc = {start};
    if (scene->ranks[slot].travels && layer->swept) {
        disc = swept_disc(scene, layer, slot);
        const float sizes = fabsf(start.x) + fabsf(start.y) + fabsf(disc.center.x) + fabsf(disc.center.y);
        disc.reach = disc.reach * TRP_REACH_SLACK + sizes * 8 * FLT_EPSILON;
    } else if (scene->ranks[slot].has_motion) {
        disc.center = trp_own_position_at(streams, slot, trp_layer_now(layer));
    }
    disc.reach += trp_posed_reach(streams, scene->kin, layer->margin, slot);
    const bool is_finite = fabsf(disc.center.x) + fabsf(disc.center.y) + disc.reach < INFINITY;
    return is_finite ? disc : (trp_disc){start, INFINITY};
}
