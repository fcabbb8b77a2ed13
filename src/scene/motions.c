#include "scene/motions.h"

#include "scene/cursor.h"
#include "scene/properties.h"
#include "scene/timers.h"
#include <float.h>

static const double TURN = 6.283185307179586;

// A float holds a larger angle too roughly, so a spin wraps past it.
static const double LARGEST_SPUN_ANGLE = 1024;

enum { MOST_TEXELS = 1 << 30 };

trp_result trp_motions_reserve(trp_scene *scene, size_t more) {
    TRP_TRY(trp_store_require(&scene->store, scene->allocator, TRP_COLUMN_LINKS));
    TRP_TRY(trp_table_reserve(&scene->motions, scene->allocator, TRP_MIN(more, (size_t)MOST_TEXELS) * TRP_MOTION_TEXELS,
                              MOST_TEXELS, "motions"));
    return TRP_RESERVE(scene->allocator, scene->motion_ends, scene->motions.texels.capacity / TRP_MOTION_TEXELS);
}

static TRP_INLINE uint32_t take_record(trp_scene *scene, trp_motion_kind kind) {
    for (trp_motion_kind other = 0; scene->free_motions[kind] == 0 && other <= TRP_MOTION_KIND; other++) {
        kind = other;
    }
    return trp_table_take_from(&scene->motions, &scene->free_motions[kind], TRP_MOTION_TEXELS);
}

static void give_back_record(trp_scene *scene, uint32_t texel) {
    uint32_t *free_motion = &scene->free_motions[trp_kind_of(trp_motion_at(scene, texel))];
    trp_table_give_back_to(&scene->motions, free_motion, texel, TRP_MOTION_TEXELS);
}

static uint32_t find(const trp_scene *scene, uint32_t slot, trp_motion_kind kind) {
    uint32_t texel = trp_first_motion(scene, slot);
    while (texel != 0 && trp_kind_of(trp_motion_at(scene, texel)) != kind) {
        texel = trp_motion_at(scene, texel)->next;
    }
    return texel;
}

static uint64_t now_of(const trp_scene *scene, uint32_t slot) {
    return trp_layer_now(trp_scene_layer_of(scene, slot));
}

static double seconds_of(const trp_scene *scene, uint32_t slot, const trp_gpu_motion *motion) {
    return (double)(now_of(scene, slot) - motion->start) * 1e-6;
}

static float within_float(double number) {
    return (float)TRP_MIN(TRP_MAX(number, -FLT_MAX), FLT_MAX);
}

// A motion can take a value past what a float holds, and a value that is stored stays finite.
static trp_vec2 finite_vector(trp_vec2 vector) {
    return (trp_vec2){fminf(fmaxf(vector.x, -FLT_MAX), FLT_MAX), fminf(fmaxf(vector.y, -FLT_MAX), FLT_MAX)};
}

static float rotation_now(const trp_scene *scene, uint32_t slot, const trp_gpu_motion *motion) {
    const double first = scene->store.players[slot].rotation;
    if (trp_kind_of(motion) == TRP_MOTION_SPIN) {
        const double angle = first + motion->to.given * seconds_of(scene, slot, motion);
        return (float)(fabs(angle) > LARGEST_SPUN_ANGLE ? remainder(angle, TURN) : angle);
    }
    const float progress = trp_progress_at(motion, now_of(scene, slot));
    return progress == 1 ? motion->to.given : within_float(first + (motion->to.given - first) * progress);
}

static float opacity_now(const trp_scene *scene, uint32_t slot, const trp_gpu_motion *tween, uint8_t drawn) {
    const float progress = trp_progress_at(tween, now_of(scene, slot));
    if (progress == 0 || progress == 1) {
        return progress == 1 ? tween->to.given : scene->store.players[slot].opacity;
    }
    return (float)drawn / 255;
}

void trp_motions_apply(const trp_scene *scene, uint32_t slot, trp_actor_info *info) {
    const trp_streams streams = trp_scene_streams(scene);
    const trp_own_pose own = trp_own_pose_at(&streams, slot, now_of(scene, slot));
    info->position = finite_vector(own.position);
    info->matrix = (trp_matrix){own.basis.a, own.basis.b, own.basis.c, own.basis.d, info->position.x, info->position.y};
    info->tint = (trp_rgb){own.tint.r, own.tint.g, own.tint.b};
    info->added = (trp_rgb){own.added.r, own.added.g, own.added.b};
    for (uint32_t texel = trp_first_motion(scene, slot); texel != 0; texel = trp_motion_at(scene, texel)->next) {
        const trp_gpu_motion *motion = trp_motion_at(scene, texel);
        const trp_motion_kind kind = trp_kind_of(motion);
        if (kind == TRP_MOTION_ROTATION || kind == TRP_MOTION_SPIN) {
            info->rotation = rotation_now(scene, slot, motion);
        } else if (kind == TRP_MOTION_SCALE) {
            info->scale = finite_vector(own.scale);
        } else if (kind == TRP_MOTION_OPACITY) {
            info->opacity = opacity_now(scene, slot, motion, own.tint.a);
        }
    }
}

trp_motion trp_motions_describe(const trp_scene *scene, uint32_t slot) {
    const uint32_t travel = find(scene, slot, TRP_MOTION_TRAVEL);
    const uint32_t spin = find(scene, slot, TRP_MOTION_SPIN);
    trp_motion motion = {.spin = spin != 0 ? trp_motion_at(scene, spin)->to.given : 0};
    if (travel != 0) {
        const trp_gpu_motion *record = trp_motion_at(scene, travel);
        const double seconds = seconds_of(scene, slot, record);
        motion.acceleration = record->acceleration;
        motion.velocity = (trp_vec2){within_float(record->to.vector.x + record->acceleration.x * seconds),
                                     within_float(record->to.vector.y + record->acceleration.y * seconds)};
    }
    return motion;
}

static bool is_of_position(trp_motion_kind kind) {
    return kind == TRP_MOTION_POSITION || kind == TRP_MOTION_TRAVEL;
}

static bool is_of_shape(trp_motion_kind kind) {
    return kind == TRP_MOTION_ROTATION || kind == TRP_MOTION_SPIN || kind == TRP_MOTION_SCALE;
}

// Writes the present value of a motion's property into the actor's own streams.
static void store_value(trp_scene *scene, uint32_t slot, trp_motion_kind kind) {
    trp_player *player = &scene->store.players[slot];
    trp_actor_info now = {.rotation = player->rotation, .scale = player->scale};
    trp_motions_apply(scene, slot, &now);
    if (is_of_position(kind)) {
        trp_edit_position(scene, slot, now.position);
    } else if (is_of_shape(kind)) {
        player->scale = kind == TRP_MOTION_SCALE ? now.scale : player->scale;
        player->rotation = kind == TRP_MOTION_SCALE ? player->rotation : now.rotation;
        trp_edit_shape(scene, slot, trp_shape_of(player), scene->store.links[slot].shear);
    } else if (kind == TRP_MOTION_OPACITY) {
        trp_property_store_opacity(scene, slot, now.opacity);
    } else {
        trp_property_store_color(scene, slot, kind == TRP_MOTION_TINT ? TRP_STYLE_TINT : TRP_STYLE_ADDED,
                                 kind == TRP_MOTION_TINT ? now.tint : now.added);
    }
}

static TRP_INLINE void note_change(trp_scene *scene, uint32_t slot, trp_motion_kind kind, bool runs) {
    if (is_of_position(kind)) {
        trp_edit_travels(scene, slot, runs);
    }
    if (is_of_position(kind) || is_of_shape(kind)) {
        trp_edit_note_pose(scene, slot, is_of_position(kind));
    }
    if (is_of_shape(kind)) {
        trp_edit_note_labels(scene, slot);
    }
}

void trp_motions_settle(trp_scene *scene, uint32_t slot, trp_motion_kind kind) {
    const uint32_t texel = find(scene, slot, kind);
    if (texel == 0) {
        return;
    }
    store_value(scene, slot, kind);
    const uint32_t next = trp_motion_at(scene, texel)->next;
    uint32_t before = trp_first_motion(scene, slot);
    if (before == texel) {
        trp_edit_first_motion(scene, slot, next);
    } else {
        while (trp_motion_at(scene, before)->next != texel) {
            before = trp_motion_at(scene, before)->next;
        }
        trp_motion_at(scene, before)->next = next;
        trp_table_mark(&scene->motions, before, TRP_MOTION_TEXELS);
    }
    give_back_record(scene, texel);
    note_change(scene, slot, kind, false);
}

void trp_motions_make_way(trp_scene *scene, uint32_t slot, trp_tweened property) {
    trp_motions_settle(scene, slot, property);
    const trp_motion_kind kind = property == TRP_TWEEN_POSITION ? TRP_MOTION_TRAVEL : TRP_MOTION_SPIN;
    const uint32_t texel = property <= TRP_TWEEN_ROTATION ? find(scene, slot, kind) : 0;
    trp_gpu_motion *motion = texel != 0 ? trp_motion_at(scene, texel) : NULL;
    if (motion == NULL || motion->start == now_of(scene, slot)) {
        return;
    }
    store_value(scene, slot, kind);
    if (kind == TRP_MOTION_TRAVEL) {
        motion->to.vector = trp_motions_describe(scene, slot).velocity;
    }
    motion->start = now_of(scene, slot);
    trp_table_mark(&scene->motions, texel, TRP_MOTION_TEXELS);
    note_change(scene, slot, kind, true);
}

// A matrix leaves the actor's rotation 0 and its scale 1, which a motion cannot start from.
static void adopt_shape(trp_scene *scene, uint32_t slot) {
    trp_player *player = &scene->store.players[slot];
    const trp_gpu_basis shape = scene->store.bases[slot];
    if (player->rotation == 0 && trp_same_vector(player->scale, (trp_vec2){1, 1})) {
        player->rotation = atan2f(shape.b, shape.a);
        player->scale = (trp_vec2){shape.c, shape.d};
    }
}

void trp_motions_follow_matrix(trp_scene *scene, uint32_t slot) {
    if (find(scene, slot, TRP_MOTION_SPIN) != 0) {
        adopt_shape(scene, slot);
    }
}

// Settles the motions of the two kinds, which change one property.
static TRP_INLINE void clear_way(trp_scene *scene, uint32_t slot, trp_motion_kind kind, trp_motion_kind rival) {
    trp_edit_make_posed(scene, slot);
    for (uint32_t texel = trp_first_motion(scene, slot); texel != 0; texel = trp_motion_at(scene, texel)->next) {
        const trp_motion_kind found = trp_kind_of(trp_motion_at(scene, texel));
        if (found == kind || found == rival) {
            trp_motions_settle(scene, slot, found);
            break;
        }
    }
    if (is_of_shape(kind)) {
        adopt_shape(scene, slot);
    }
}

// Gives the actor a record, for the caller to fill in with its timing and where it goes, and then to note.
static TRP_INLINE trp_gpu_motion *add(trp_scene *scene, trp_layer_state *layer, uint32_t slot, uint32_t mode,
                                      uint64_t end) {
    const trp_motion_kind kind = mode & TRP_MOTION_KIND;
    const uint32_t texel = take_record(scene, kind);
    trp_gpu_motion *motion = trp_motion_at(scene, texel);
    *motion = (trp_gpu_motion){trp_layer_now(layer), .mode = mode, .next = scene->store.links[slot].motion};
    *trp_motion_end(scene, texel) = end;
    trp_table_mark(&scene->motions, texel, 1);
    trp_edit_first_motion(scene, slot, texel);
    layer->features |= TRP_FEATURE_MOVING | (is_of_shape(kind) ? TRP_FEATURE_TRANSFORMED : 0) |
                       (kind == TRP_MOTION_ADDED ? TRP_FEATURE_ADDED : 0);
    trp_timer_hasten(scene, slot, end);
    return motion;
}

void trp_motions_set(trp_scene *scene, uint32_t slot, const trp_motion *motion) {
    trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    const trp_vec2 none = {0, 0};
    if (!trp_same_vector(motion->velocity, none) || !trp_same_vector(motion->acceleration, none)) {
        clear_way(scene, slot, TRP_MOTION_TRAVEL, TRP_MOTION_POSITION);
        trp_gpu_motion *travel = add(scene, layer, slot, TRP_MOTION_TRAVEL, TRP_NEVER);
        travel->acceleration = motion->acceleration;
        travel->to.vector = motion->velocity;
        note_change(scene, slot, TRP_MOTION_TRAVEL, true);
    } else {
        trp_motions_settle(scene, slot, TRP_MOTION_TRAVEL);
    }
    if (motion->spin != 0) {
        clear_way(scene, slot, TRP_MOTION_SPIN, TRP_MOTION_ROTATION);
        trp_gpu_motion *spin = add(scene, layer, slot, TRP_MOTION_SPIN, TRP_NEVER);
        spin->increment = trp_phase_of_cycles(motion->spin / TURN * 1e-6);
        spin->to.given = motion->spin;
        note_change(scene, slot, TRP_MOTION_SPIN, true);
    } else if (find(scene, slot, TRP_MOTION_SPIN) != 0) {
        trp_motions_settle(scene, slot, TRP_MOTION_SPIN);
    }
}

static void aim(const trp_scene *scene, uint32_t slot, const trp_tween *tween, trp_gpu_motion *motion) {
    if (tween->property == TRP_TWEEN_ROTATION) {
        motion->to.number = (float)(((double)tween->to.rotation - scene->store.players[slot].rotation) / TURN);
        motion->to.given = tween->to.rotation;
    } else if (tween->property == TRP_TWEEN_OPACITY) {
        motion->to.number = (float)(trp_opacity_bits(tween->to.opacity) >> TRP_STYLE_OPACITY);
        motion->to.given = trp_clamp_opacity(tween->to.opacity);
    } else if (tween->property == TRP_TWEEN_TINT || tween->property == TRP_TWEEN_ADDED) {
        motion->to.color = (trp_rgba){tween->to.tint.r, tween->to.tint.g, tween->to.tint.b, 0};
    } else {
        motion->to.vector = tween->to.position;
    }
}

void trp_motions_tween(trp_scene *scene, uint32_t slot, const trp_tween *tween) {
    static const trp_motion_kind rivals[] = {TRP_MOTION_TRAVEL, TRP_MOTION_SPIN};
    static const uint32_t repeats[] = {0, TRP_MOTION_REPEATS, TRP_MOTION_REPEATS | TRP_MOTION_RETURNS};
    const trp_motion_kind kind = tween->property;
    clear_way(scene, slot, kind, kind < TRP_COUNT_OF(rivals) ? rivals[kind] : kind);
    trp_layer_state *layer = trp_scene_layer_of(scene, slot);
    const uint64_t delay = trp_ticks_of(tween->delay);
    const uint64_t ticks = trp_ticks_of(tween->seconds);
    const bool once = tween->repeat == TRP_REPEAT_ONCE;
    const uint32_t mode = kind | repeats[tween->repeat] | (uint32_t)tween->ease << TRP_MOTION_EASE_SHIFT;
    trp_gpu_motion *motion = add(scene, layer, slot, mode, once ? layer->time.age + delay + ticks : TRP_NEVER);
    aim(scene, slot, tween, motion);
    if (once) {
        // One that takes no time took the tick before.
        motion->start += delay - (ticks == 0);
        motion->rate = 1e6F / (float)(int64_t)TRP_MAX(ticks, 1);
    } else {
        // It errs on the fast side, so that a whole number of ways is never short of its end.
        motion->start += delay;
        motion->increment =
            trp_phase_of_cycles(0.5e-6 / TRP_MIN(tween->seconds, TRP_LONGEST_SECONDS) * (1 + 4 * DBL_EPSILON));
    }
    note_change(scene, slot, kind, true);
}

void trp_motions_arrive(trp_scene *scene, uint32_t slot, uint32_t texel) {
    *trp_motion_end(scene, texel) = TRP_NEVER;
    if (trp_kind_of(trp_motion_at(scene, texel)) == TRP_MOTION_POSITION) {
        trp_edit_travels(scene, slot, false);
        trp_edit_log_place(scene, slot, true);
    }
}

void trp_motions_retime(trp_scene *scene, uint32_t slot, const trp_layer_time *from, const trp_layer_time *to) {
    for (uint32_t texel = trp_first_motion(scene, slot); texel != 0; texel = trp_motion_at(scene, texel)->next) {
        trp_motion_at(scene, texel)->start += from->lag - to->lag;
        *trp_motion_end(scene, texel) = trp_age_in(to, from, *trp_motion_end(scene, texel));
        trp_table_mark(&scene->motions, texel, 1);
    }
}

void trp_motions_drop(trp_scene *scene, uint32_t slot) {
    for (uint32_t texel = trp_first_motion(scene, slot); texel != 0;) {
        const uint32_t next = trp_motion_at(scene, texel)->next;
        give_back_record(scene, texel);
        texel = next;
    }
}

void trp_motions_compact(trp_scene *scene) {
    const trp_allocator *allocator = scene->allocator;
    trp_table old = scene->motions;
    trp_ages old_ends = scene->motion_ends;
    scene->motions = (trp_table){0};
    scene->motion_ends = (trp_ages){0};
    if (old.taken > 0 && trp_motions_reserve(scene, old.taken / TRP_MOTION_TEXELS) != TRP_OK) {
        trp_table_free(&scene->motions, allocator);
        scene->motions = old;
        scene->motion_ends = old_ends;
        return;
    }
    memset(scene->free_motions, 0, sizeof scene->free_motions);
    for (uint32_t slot = 0; old.taken > 0 && slot < scene->store.slot_count; slot++) {
        for (uint32_t *link = &scene->store.links[slot].motion; *link != 0; link = &trp_motion_at(scene, *link)->next) {
            const uint32_t texel = trp_table_carry(&scene->motions, &old, *link, TRP_MOTION_TEXELS);
            *trp_motion_end(scene, texel) = old_ends.items[*link / TRP_MOTION_TEXELS];
            *link = texel;
        }
    }
    trp_table_free(&old, allocator);
    trp_free(allocator, old_ends.items);
}
