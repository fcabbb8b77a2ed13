#include "text/sharpness.h"

#include "geometry/pose.h"
#include "scene/kin.h"
#include "scene/motions.h"
#include "scene/sync.h"
#include <math.h>

// A label is rasterised for its very scale once that has held for this many frames.
enum { SETTLING_FRAMES = 8 };

// A minimap is drawn into its target between two draws to the screen, and must not change the labels each time.
enum { SPARED_DRAWS = 4 };

// A greater change from one frame to the next is a cut, and not part of a zoom.
static const float CUT = 1.25F;

// While its scale changes, a label keeps its glyphs for as long as they are shown within this range of their own size.
static const float MOST_SHRUNK = 0.55F;
static const float MOST_STRETCHED = 1.1F;

// Displays scale by multiples of this. Labels at scales between them share the glyphs of a step, so that a crowd of
// random sizes does not rasterise a set each.
static const float SCALE_UNIT = 1.0F / 120;

static const float SLACK = 1e-4F;

/// How a label lands on the screen.
typedef struct magnification {
    float scale;
    bool can_align;
    bool is_tweened; ///< It, or an ancestor, is being scaled or turned by a tween that is worth following.
} magnification;

static bool is_upright(trp_gpu_basis basis) {
    const float scale = fabsf(basis.a);
    return fabsf(basis.b) + fabsf(basis.c) + fabsf(fabsf(basis.d) - scale) <= scale * SLACK;
}

static float scale_of(trp_gpu_basis basis) {
    const float scale = sqrtf(fmaxf(basis.a * basis.a + basis.b * basis.b, basis.c * basis.c + basis.d * basis.d));
    // Past these, glyphs are at their smallest or their largest anyway.
    return fminf(fmaxf(scale, 0x1p-14F), 0x1p14F);
}

static trp_layer_zoom zoom_of(const trp_scene *scene, uint16_t layer) {
    const trp_composites *all = scene->composites;
    return layer < all->zooms.count && all->zooms.items[layer].drawn.scale > 0 ? all->zooms.items[layer].drawn
                                                                               : (trp_layer_zoom){1, true};
}

static magnification magnify(trp_gpu_basis basis, trp_layer_zoom zoom) {
    const float own = scale_of(basis);
    const float scale = own * zoom.scale;
    const float usual = roundf(scale / SCALE_UNIT) * SCALE_UNIT;
    const bool is_usual = fabsf(usual - scale) <= scale * SLACK / 8;
    return (magnification){is_usual ? roundf(scale / SCALE_UNIT) / roundf(1 / SCALE_UNIT) : scale,
                           zoom.is_upright && is_upright(basis) && (is_usual || own == 1)};
}

static void note_motions(const trp_scene *scene, uint32_t slot, magnification *shown) {
    for (uint32_t texel = trp_first_motion(scene, slot); texel != 0; texel = trp_motion_at(scene, texel)->next) {
        const trp_gpu_motion *motion = trp_motion_at(scene, texel);
        const trp_motion_kind kind = trp_kind_of(motion);
        const bool is_endless = kind == TRP_MOTION_SPIN || (motion->mode & TRP_MOTION_REPEATS) != 0;
        const bool runs = is_endless || *trp_motion_end(scene, texel) != TRP_NEVER;
        const bool turns = kind == TRP_MOTION_SPIN || kind == TRP_MOTION_ROTATION;
        shown->can_align &= !runs || (!turns && kind != TRP_MOTION_SCALE);
        shown->is_tweened |= runs && (kind == TRP_MOTION_SCALE || (turns && !is_endless));
    }
}

static magnification measure(const trp_scene *scene, const trp_label_state *label) {
    const uint32_t root = trp_store_slot(&scene->store, label->composite.root);
    const trp_layer_state *layer = trp_scene_layer_of(scene, root);
    const trp_streams streams = trp_scene_streams(scene);
    const trp_instance pose = trp_instance_of(&streams, layer->features, layer->time.lag, root);
    magnification shown = magnify(pose.basis, zoom_of(scene, scene->store.ranks[root].layer));
    for (uint32_t slot = root; slot != TRP_NONE; slot = trp_parent_of(&scene->store, slot)) {
        note_motions(scene, slot, &shown);
    }
    return shown;
}

// The steps are powers of the square root of 2.
static trp_sampling step_for(float scale) {
    return (trp_sampling){exp2f(ceilf(2 * log2f(scale / 1.05F)) / 2), false};
}

static trp_sampling settled_for(magnification shown) {
    return shown.can_align ? (trp_sampling){shown.scale, true} : step_for(shown.scale);
}

trp_sampling trp_sharpness_guess(const trp_scene *scene, const trp_label_desc *desc) {
    const trp_gpu_basis basis = trp_basis_of(isfinite(desc->rotation) ? desc->rotation : 0, desc->scale);
    return settled_for(magnify(basis, zoom_of(scene, (uint16_t)desc->layer.id)));
}

// Also counts the frames for which the label has been still.
static trp_sampling choose(trp_label_state *label, magnification shown) {
    const float change = label->shown_scale > 0 ? shown.scale / label->shown_scale : INFINITY;
    label->shown_scale = shown.scale;
    if (shown.is_tweened || (fabsf(change - 1) > SLACK && change < CUT && change > 1 / CUT)) {
        label->still_frames = 0;
    } else {
        const bool is_cut = fabsf(change - 1) > SLACK;
        label->still_frames = (uint8_t)(is_cut ? SETTLING_FRAMES : TRP_MIN(label->still_frames + 1, SETTLING_FRAMES));
    }
    if (label->still_frames == SETTLING_FRAMES) {
        return settled_for(shown);
    }
    const float stretch = shown.scale / label->sampling.density;
    const bool serves = stretch >= MOST_SHRUNK && stretch <= MOST_STRETCHED && !label->sampling.aligned;
    return serves ? label->sampling : step_for(shown.scale);
}

static void set_restless(trp_composites *all, trp_label_state *label, bool is_restless) {
    if (label->is_restless != is_restless) {
        label->is_restless = is_restless;
        (is_restless ? trp_list_append : trp_list_remove)(&all->restless_labels, &label->restless_link);
    }
}

static bool is_outdated(const trp_scene *scene, const trp_label_state *label) {
    return label->desc.outline.width > 0 && label->made.version != scene->cache->outline_version;
}

// A label that cannot have new glyphs, for a limit or a damaged one, keeps those that it has.
static trp_result review(trp_scene *scene, trp_label_state *label, bool *changed) {
    const bool scales = label->desc.font != NULL && label->desc.font->any_scalable;
    const trp_sampling sampling = scales ? choose(label, measure(scene, label)) : label->sampling;
    if (label->made.waits || is_outdated(scene, label) || sampling.density != label->sampling.density ||
        sampling.aligned != label->sampling.aligned) {
        const trp_result result =
            trp_lettering_resample(scene, &label->composite, &label->desc, label->text.count, sampling, &label->made);
        TRP_TRY(result == TRP_ERROR_LIMIT || result == TRP_ERROR_FORMAT ? TRP_OK : result);
        label->made.waits &= result == TRP_OK;
        label->sampling = sampling;
        *changed = true;
    }
    set_restless(scene->composites, label, label->made.waits || (scales && label->still_frames < SETTLING_FRAMES));
    return TRP_OK;
}

static void note_labels_under(trp_scene *scene, uint32_t top) {
    for (trp_link *link = scene->composites->rasterized_labels.first; link != NULL; link = link->next) {
        trp_label_state *label = TRP_OWNER(link, trp_label_state, link);
        uint32_t slot = trp_store_slot(&scene->store, label->composite.root);
        while (slot != top && slot != TRP_NONE) {
            slot = trp_parent_of(&scene->store, slot);
        }
        set_restless(scene->composites, label, label->is_restless || slot == top);
    }
}

// It walks down the family, unless that turns out to be more work than walking up from each label.
static void note_family(trp_scene *scene, uint32_t top) {
    const trp_store *store = &scene->store;
    size_t steps = scene->composites->rasterized_labels.count;
    uint32_t node = top;
    for (; node != TRP_NONE && steps > 0; node = trp_next_descendant(store, top, node), steps--) {
        const uint32_t index = store->ranks[node].bare ? store->kin[node].composite : TRP_NONE;
        trp_composite *composite = index != TRP_NONE ? scene->composites->pool.items[index] : NULL;
        if (composite != NULL && composite->kind->is_label && ((trp_label_state *)composite)->is_rasterized) {
            set_restless(scene->composites, (trp_label_state *)composite, true);
        }
    }
    if (node != TRP_NONE) {
        note_labels_under(scene, top);
    }
}

static trp_result see_layer(trp_scene *scene, uint16_t layer, trp_gpu_basis view) {
    trp_composites *all = scene->composites;
    TRP_TRY(TRP_RESERVE(scene->allocator, all->zooms, scene->layers.count));
    while (all->zooms.count < scene->layers.count) {
        all->zooms.items[all->zooms.count++] = (trp_layer_zooms){0};
    }
    const trp_layer_zoom zoom = {scale_of(view), is_upright(view)};
    trp_layer_zoom *largest = &all->zooms.items[layer].coming;
    largest->is_upright = zoom.scale == largest->scale ? largest->is_upright && zoom.is_upright : largest->is_upright;
    *largest = zoom.scale > largest->scale ? zoom : *largest;
    all->has_new_zooms = true;
    return TRP_OK;
}

// A layer that no view of this frame shows keeps the zoom that it had.
static void take_zoom(trp_layer_zooms *layer, bool into_target) {
    const trp_layer_zoom coming = layer->coming;
    layer->coming = (trp_layer_zoom){0};
    layer->changed = false;
    if (coming.scale == 0) {
        return;
    }
    if (into_target && coming.scale < layer->drawn.scale && layer->spared_draws > 0) {
        layer->spared_draws--;
        return;
    }
    layer->changed = coming.scale != layer->drawn.scale || coming.is_upright != layer->drawn.is_upright;
    layer->drawn = coming;
    layer->spared_draws = into_target ? 0 : SPARED_DRAWS;
}

static void find_restless(trp_scene *scene, bool into_target) {
    trp_composites *all = scene->composites;
    bool any_changed = false;
    for (size_t i = 0; i < all->zooms.count; i++) {
        take_zoom(&all->zooms.items[i], into_target);
        any_changed |= all->zooms.items[i].changed;
    }
    any_changed |= all->outline_version != scene->cache->outline_version;
    all->outline_version = scene->cache->outline_version;
    for (trp_link *link = all->rasterized_labels.first; any_changed && link != NULL; link = link->next) {
        trp_label_state *label = TRP_OWNER(link, trp_label_state, link);
        const uint16_t layer = scene->store.ranks[trp_store_slot(&scene->store, label->composite.root)].layer;
        const bool is_zoomed = layer < all->zooms.count && all->zooms.items[layer].changed;
        set_restless(all, label, label->is_restless || is_zoomed || is_outdated(scene, label));
    }
}

static trp_result sharpen(trp_scene *scene, bool into_target) {
    if (!scene->composites->has_new_zooms) {
        return TRP_OK;
    }
    scene->composites->has_new_zooms = false;
    find_restless(scene, into_target);
    bool changed = trp_glyph_cache_age(scene, &scene->composites->glyphs);
    trp_list *restless = &scene->composites->restless_labels;
    for (trp_link *link = restless->first; link != NULL;) {
        trp_label_state *label = TRP_OWNER(link, trp_label_state, restless_link);
        link = link->next;
        TRP_TRY(review(scene, label, &changed));
    }
    return changed ? trp_scene_sync(scene) : TRP_OK;
}

void trp_sharpness_follow(trp_scene *scene, trp_label_state *label, bool is_rasterized) {
    static const trp_label_calls calls = {note_family, see_layer, sharpen};
    trp_composites *all = scene->composites;
    const bool is_new = is_rasterized != label->is_rasterized;
    if (is_new) {
        label->is_rasterized = is_rasterized;
        (is_rasterized ? trp_list_append : trp_list_remove)(&all->rasterized_labels, &label->link);
        scene->label_calls = all->rasterized_labels.count > 0 ? &calls : NULL;
    }
    set_restless(all, label, is_rasterized);
    if (is_new && all->rasterized_labels.count == 0) {
        trp_glyph_cache_truncate(scene, &all->glyphs, 0);
    }
}
