// The handles that an episode has been given, with what it knows of each.
#include "stress/journal.h"
#include "stress/values.h"

static uint32_t owner_for(handle_kind kind) {
    return kind >= IMAGE ? run.renderer->serial : run.scene->serial;
}

static bool is_usable(handle_kind kind, const handle *held) {
    return held->life != LIFE_OVER && held->owner == owner_for(kind);
}

static const handle *find_usable(handle_kind kind, uint32_t first) {
    for (uint32_t i = 0; i < POOL_SIZE; i++) {
        const handle *held = &run.handles[kind][(first + i) % POOL_SIZE];
        if (is_usable(kind, held)) {
            return held;
        }
    }
    return NULL;
}

bool holds_any(handle_kind kind) {
    return find_usable(kind, 0) != NULL;
}

uint64_t any_handle(handle_kind kind) {
    const uint32_t first = below(POOL_SIZE);
    const handle made_up = {ONE_OF(uint64_t, 0, UINT64_MAX, UINT32_MAX, (uint64_t)1 << 63)};
    const handle *held = roll_chance(&run.rolls, 0.03 + run.odd_chance) ? NULL : find_usable(kind, first);
    if (held == NULL) {
        held = one_in(8) ? &made_up : &run.handles[kind][first];
    }
    // Zero is no effect, and every scene's first layer.
    const bool stale = !is_usable(kind, held) && (held->id != 0 || (kind != LAYER && kind != EFFECT));
    run.expected.stale |= stale;
    run.expected.unsure |= held->life == LIFE_UNKNOWN;
    run.expected.lifts |= kind == ACTOR && trp_actor_get_cell(run.scene->scene, (trp_actor){held->id},
                                                              &(trp_tilemap){0}, &(trp_point){0}) == TRP_OK;
    note(" (%s%llx)", stale ? "stale " : "", (unsigned long long)held->id);
    return held->id;
}

bool keep_handle(handle_kind kind, uint64_t id, handle_life life) {
    handle *room = NULL;
    const uint32_t first = below(POOL_SIZE);
    for (uint32_t i = 0; i < POOL_SIZE; i++) {
        handle *held = &run.handles[kind][(first + i) % POOL_SIZE];
        if (held->id == id && held->owner == owner_for(kind)) {
            insist(life == LIFE_UNKNOWN && held->life != LIFE_OVER, "a handle is given out once");
            return true;
        }
        room = held->life != LIFE_HELD ? held : room;
    }
    if (room != NULL) {
        *room = (handle){id, owner_for(kind), life};
        note(" = %llx", (unsigned long long)id);
    }
    return room != NULL;
}

void end_handle(handle_kind kind, uint64_t id) {
    for (handle *held = run.handles[kind]; held < run.handles[kind] + POOL_SIZE; held++) {
        held->life = held->id == id && held->owner == owner_for(kind) ? LIFE_OVER : held->life;
    }
}

void keep_found(trp_actor actor) {
    const bool is_cell = trp_actor_get_cell(run.scene->scene, actor, &(trp_tilemap){0}, &(trp_point){0}) == TRP_OK;
    for (handle *held = run.handles[ACTOR]; held < run.handles[ACTOR] + POOL_SIZE; held++) {
        *held = is_cell && held->id == actor.id ? (handle){0} : *held;
    }
    keep_handle(ACTOR, actor.id, LIFE_UNKNOWN);
}

void doubt_handle(handle_kind kind, uint64_t id) {
    for (handle *held = run.handles[kind]; held < run.handles[kind] + POOL_SIZE; held++) {
        held->life = held->id == id && is_usable(kind, held) ? LIFE_UNKNOWN : held->life;
    }
}

void doubt_listed(trp_actor_list list) {
    for (size_t i = 0; i < list.count; i++) {
        doubt_handle(ACTOR, list.actors[i].id);
    }
}

void end_vanished_actors(void) {
    for (handle *held = run.handles[ACTOR]; held < run.handles[ACTOR] + POOL_SIZE; held++) {
        if (is_usable(ACTOR, held) && !trp_actor_exists(run.scene->scene, (trp_actor){held->id})) {
            insist(held->life == LIFE_UNKNOWN, "an actor with no parent and no lifetime lives until it is destroyed");
            held->life = LIFE_OVER;
        }
    }
}

static void release(handle_kind kind, uint64_t id) {
    trp_renderer *renderer = run.renderer->renderer;
    INSIST((kind == IMAGE    ? trp_image_release(renderer, (trp_image){id})
            : kind == EFFECT ? trp_effect_destroy(renderer, (trp_effect){id})
                             : trp_readback_destroy(renderer, (trp_readback){id})) == TRP_OK);
}

void keep_or_release(handle_kind kind, uint64_t id) {
    if (!keep_handle(kind, id, LIFE_HELD)) {
        release(kind, id);
    }
}

void release_renderer_handles(void) {
    for (handle_kind kind = IMAGE; kind < HANDLE_KINDS; kind++) {
        for (const handle *held = run.handles[kind]; held < run.handles[kind] + POOL_SIZE; held++) {
            if (is_usable(kind, held)) {
                release(kind, held->id);
            }
        }
    }
}

void end_handles_of(uint32_t serial) {
    for (handle_kind kind = 0; kind < HANDLE_KINDS; kind++) {
        for (handle *held = run.handles[kind]; held < run.handles[kind] + POOL_SIZE; held++) {
            held->life = held->owner == serial ? LIFE_OVER : held->life;
        }
    }
}

trp_actor any_actor(void) {
    return (trp_actor){any_handle(ACTOR)};
}

trp_actor_list any_list(void) {
    static trp_actor actors[MOST_LISTED];
    const size_t count = 1 + below(MOST_LISTED);
    for (size_t i = 0; i < count; i++) {
        actors[i] = any_actor();
    }
    return (trp_actor_list){NEEDED(actors), count, one_in(2) ? sizeof *actors : 0};
}

trp_layer any_layer(void) {
    return (trp_layer){holds_any(LAYER) ? (one_in(3) ? 0 : any_handle(LAYER)) : (is_odd() ? any_handle(LAYER) : 0)};
}

trp_image any_image(void) {
    return (trp_image){any_handle(IMAGE)};
}
