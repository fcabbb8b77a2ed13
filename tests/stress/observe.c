// Reads back all that the episode has made, into a digest.
#include "scene/scene.h"
#include "stress/episode.h"

#include <string.h>

static observation seen;
static aspect topic;

static void mix_bytes(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        seen.digests[topic] = (seen.digests[topic] ^ ((const uint8_t *)data)[i]) * 1099511628211U;
    }
}

// Whole structs have padding, so these take one field, or neighbours with none between them.
#define MIX(field) mix_bytes(&(field), sizeof(field))
#define MIX_FROM(first, last) mix_bytes(&(first), (size_t)((const char *)(&(last) + 1) - (const char *)&(first)))

static void mix_text(const char *text) {
    mix_bytes(text, text != NULL ? strlen(text) + 1 : 0);
}

static void mix_motion(const trp_scene *scene, trp_actor actor) {
    trp_motion motion;
    double lifetime = 0;
    INSIST(trp_actor_get_motion(scene, actor, &motion) == TRP_OK);
    INSIST(trp_actor_get_lifetime(scene, actor, &lifetime) == TRP_OK && lifetime >= 0);
    topic = MOTIONS;
    MIX(motion);
    MIX(lifetime);
}

static void mix_family(const trp_scene *scene, trp_actor actor, trp_layer layer) {
    trp_actor parent;
    uint32_t follows = 0;
    size_t children = 0;
    trp_pose pose;
    trp_actor_info info;
    INSIST(trp_actor_get_parent(scene, actor, &parent, &follows) == TRP_OK);
    INSIST(trp_actor_get_children(scene, actor, NULL, 0, &children) == TRP_OK);
    INSIST(trp_actor_get_pose(scene, actor, &pose) == TRP_OK);
    insist(parent.id == 0 || (trp_actor_get_info(scene, parent, &info) == TRP_OK && info.layer.id == layer.id),
           "a child's parent is alive, and in its layer");
    topic = FAMILIES;
    MIX(parent);
    MIX(follows);
    MIX(children);
    topic = POSES;
    MIX_FROM(pose.matrix, pose.added);
    MIX_FROM(pose.opacity, pose.visible);
}

static void mix_particles(trp_scene *scene, trp_actor actor) {
    trp_particle particles[4];
    size_t count = 0;
    // It fails as a draw would, and then leaves the count 0.
    trp_actor_get_particles(scene, actor, particles, COUNT_OF(particles), &count);
    MIX(count);
    for (size_t i = 0; i < count && i < COUNT_OF(particles); i++) {
        INSIST(particles[i].age >= 0 && particles[i].age <= particles[i].life);
        MIX_FROM(particles[i].matrix, particles[i].color);
        MIX_FROM(particles[i].age, particles[i].life);
    }
}

static void mix_emitter(trp_scene *scene, trp_actor actor) {
    trp_emitter_desc desc;
    if (trp_actor_get_emitter(scene, actor, &desc) != TRP_OK) {
        return;
    }
    topic = PARTICLES;
    MIX_FROM(desc.rate, desc.expires);
    MIX(desc.seed);
    if (run.observes_particles) {
        mix_particles(scene, actor);
    }
}

static void mix_actor(trp_scene *scene, trp_actor actor) {
    trp_actor_info info;
    if (trp_actor_get_info(scene, actor, &info) != TRP_OK) {
        return;
    }
    MIX_FROM(info.position, info.has_pivot);
    MIX_FROM(info.pivot, info.added);
    MIX_FROM(info.opacity, info.visible);
    MIX_FROM(info.blend, info.filter);
    MIX_FROM(info.layer, info.depth);
    MIX(info.user_data);
    float parameters[TRP_ACTOR_PARAMETERS];
    INSIST(trp_actor_get_parameters(scene, actor, parameters) == TRP_OK);
    MIX(parameters);
    trp_playback_info playback;
    trp_frame_info frame;
    INSIST(trp_actor_get_playback(scene, actor, &playback) == TRP_OK);
    INSIST(trp_actor_get_frame(scene, actor, &frame) == TRP_OK);
    MIX_FROM(playback.speed, playback.enabled);
    topic = PLAYBACK;
    MIX(playback.state);
    MIX_FROM(playback.index, playback.seconds);
    mix_text(playback.clip);
    topic = FRAMES;
    MIX(frame.shown);
    MIX(frame.index);
    MIX_FROM(frame.frame.rect, frame.frame.size);
    mix_text(frame.url);
    mix_text(frame.frame.name);
    topic = IMAGE_STATUS;
    MIX(frame.status);
    mix_motion(scene, actor);
    mix_family(scene, actor, info.layer);
    mix_emitter(scene, actor);
    topic = PROPERTIES;
}

static void mix_part(const trp_scene *scene, handle_kind kind, uint64_t id) {
    trp_layer_desc layer;
    trp_label_desc label;
    trp_panel_desc panel;
    if (kind == LAYER && trp_layer_get(scene, (trp_layer){id}, &layer) == TRP_OK) {
        MIX_FROM(layer.order, layer.visible);
        MIX_FROM(layer.opacity, layer.screen_space);
        MIX(layer.time_scale);
        MIX_FROM(layer.effect, layer.parameters);
    } else if (kind == LABEL && trp_label_get(scene, (trp_label){id}, &label) == TRP_OK) {
        MIX(label.font);
        mix_text(label.text);
        MIX_FROM(label.align, label.depth);
        MIX_FROM(label.size, label.outline.color);
        MIX(label.shadow);
    } else if (kind == PANEL && trp_panel_get(scene, (trp_panel){id}, &panel) == TRP_OK) {
        MIX(panel.sheet);
        mix_text(panel.name);
        mix_text(panel.slice);
        MIX_FROM(panel.index, panel.depth);
    }
}

// Any call that takes in a replaced sheet lays its panels out again, and so moves their parts and what those carry.
// So does a frame that rasterises a label again, even if it then fails.
static bool may_be_laid_out(const scene_slot *slot, trp_actor actor) {
    trp_actor parent = {0};
    const bool may_move = slot->awaits_sheet || (run.call_settles && slot->scene->label_calls != NULL);
    return may_move && trp_actor_get_parent(slot->scene, actor, &parent, NULL) == TRP_OK && parent.id != 0;
}

static void mix_tilemaps(const scene_slot *slot) {
    for (const handle *held = run.handles[TILEMAP]; held < run.handles[TILEMAP] + POOL_SIZE; held++) {
        trp_tile tiles[12 * 12];
        if (held->owner == slot->serial && held->life != LIFE_OVER &&
            trp_tilemap_read(slot->scene, (trp_tilemap){held->id}, (trp_rect){-2, -2, 12, 12}, tiles) == TRP_OK) {
            MIX(tiles);
        }
    }
}

static void mix_scene(const scene_slot *slot) {
    const size_t actors = trp_scene_actor_count(slot->scene);
    const double seconds = trp_scene_time(slot->scene);
    const trp_camera camera = trp_scene_camera(slot->scene);
    topic = ACTOR_COUNT;
    MIX(actors);
    topic = PROPERTIES;
    mix_tilemaps(slot);
    MIX(seconds);
    MIX_FROM(camera.position, camera.snap);
    if (slot->world != NULL) {
        MIX(trp_world_describe(slot->world)->layout);
    }
    for (handle_kind kind = ACTOR; kind <= PANEL; kind++) {
        for (const handle *held = run.handles[kind]; held < run.handles[kind] + POOL_SIZE; held++) {
            if (held->owner != slot->serial || held->life == LIFE_OVER) {
                continue;
            }
            if (kind != ACTOR) {
                mix_part(slot->scene, kind, held->id);
            } else if (!may_be_laid_out(slot, (trp_actor){held->id})) {
                mix_actor(slot->scene, (trp_actor){held->id});
            }
        }
    }
}

static void mix_renderer(const renderer_slot *slot) {
    const trp_vec2 screen = trp_renderer_screen_size(slot->renderer);
    MIX(screen);
    topic = LEASES;
    const trp_cache_stats stats = trp_renderer_cache_stats(slot->renderer);
    const size_t used_images = stats.images - stats.warm_images;
    MIX(used_images);
    MIX(stats.leases);
    for (const handle *held = run.handles[IMAGE]; held < run.handles[IMAGE] + POOL_SIZE; held++) {
        trp_image_info info;
        if (held->owner == slot->serial && held->life == LIFE_HELD) {
            INSIST(trp_image_get_info(slot->renderer, (trp_image){held->id}, &info) == TRP_OK);
            MIX(info.size);
            MIX(info.leases);
            mix_text(info.url);
        }
    }
    topic = PROPERTIES;
}

observation observe(void) {
    seen = (observation){0};
    topic = PROPERTIES;
    for (size_t i = 0; i < RENDERERS; i++) {
        if (run.renderers[i].renderer != NULL) {
            mix_renderer(&run.renderers[i]);
        }
    }
    for (size_t i = 0; i < SCENES; i++) {
        if (run.scenes[i].scene != NULL) {
            mix_scene(&run.scenes[i]);
        }
    }
    for (size_t i = 0; i < SHEETS; i++) {
        const trp_sheet_desc *desc = trp_sheet_describe(run.sheets[i]);
        MIX(desc);
    }
    return seen;
}
