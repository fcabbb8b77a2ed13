#include "crowd.h"

#include "errors.h"
#include "herds.h"
#include <math.h>
#include <stdlib.h>

typedef enum activity { WALKING, RESTING, DOING_TRICK } activity;

struct villager {
    trp_actor actor;
    trp_vec2 position, velocity, scale;
    activity doing;
    float seconds_left;
    float speed;
    float cheers_in; ///< Seconds until a cheer reaches it; infinite if none is on its way.
    const figure_clips *clips;
    herd group; ///< With a home of its own, so that the herd does not bunch in its middle.
};

// Most are their natural size, with some young and a few giants.
static float choose_size(const species *kind, dice *luck) {
    const float chance = roll(luck, 0, 1);
    if (chance < 0.25F) {
        return kind->smallest;
    }
    return chance < 0.86F ? 1 : chance < 0.96F ? fminf(1.5F, kind->largest) : kind->largest;
}

// The roomiest of a few places, judged against the latest to arrive, who are the neighbours.
static trp_vec2 find_room(crowd *all, herd group) {
    enum { TRIES = 4, NEIGHBORS = 32 };
    const villager *end = all->villagers + all->count;
    trp_vec2 best = group.home;
    float most = -1;
    for (int tries = 0; tries < TRIES; tries++) {
        const trp_vec2 place = herd_place(all->level->map, group, group.kind->range, &all->luck);
        float room = INFINITY;
        for (const villager *other = all->count > NEIGHBORS ? end - NEIGHBORS : all->villagers; other < end; other++) {
            const float apart = fabsf(place.x - other->position.x) + fabsf(place.y - other->position.y);
            room = apart < room ? apart : room;
        }
        if (room > most) {
            best = place;
            most = room;
        }
    }
    return best;
}

static trp_result add_extra(crowd *all, herd group) {
    const species *kind = group.kind;
    dice *luck = &all->luck;
    const int figure_index = (int)kind->first + pick(luck, (int)(kind->last - kind->first) + 1);
    // Mushrooms that grow together mostly share a colour.
    const bool alike = kind->first == FIGURE_MUSHROOM && pick(luck, 4) > 0;
    const int outfit = alike ? (int)group.home.x % OUTFITS : pick(luck, OUTFITS);
    const float size = choose_size(kind, luck);

    villager *one = &all->villagers[all->count];
    *one = (villager){
        .doing = RESTING, .cheers_in = INFINITY, .clips = &all->level->figures[figure_index][outfit], .group = group};
    one->position = one->group.home = find_room(all, group);
    one->scale = (trp_vec2){pick(luck, 2) == 0 ? size : -size, size};

    trp_actor_desc desc = level_actor(all->level, one->clips->idle, one->position);
    desc.scale = one->scale;
    desc.tint = rgb_of(kind->tints[pick(luck, HERD_TINTS)]);
    desc.speed = roll(luck, 0.85F, 1.15F) / sqrtf(size);
    desc.offset = roll(luck, 0, 2);
    desc.user_data = ++all->count;
    one->speed = kind->speed * desc.speed * size;
    one->seconds_left = roll(luck, 0, 1.5F);
    return trp_actor_create(all->level->scene, &desc, &one->actor);
}

trp_result crowd_create(crowd *all, const village_level *level, size_t count) {
    *all = (crowd){.level = level, .villagers = calloc(count + 1, sizeof *all->villagers), .luck = {3}};
    if (all->villagers == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    herd_list herds = {0};
    while (all->count < count) {
        const herd group = herd_found(&herds, level->map, &all->luck);
        for (int member = 0; member < group.kind->herd_size && all->count < count; member++) {
            TRY(add_extra(all, group));
        }
    }
    return TRP_OK;
}

void crowd_free(crowd *all) {
    free(all->villagers);
}

static trp_result begin(crowd *all, villager *one, activity doing, float seconds) {
    const trp_clip_index clips[] = {
        [WALKING] = one->clips->walk, [RESTING] = one->clips->idle, [DOING_TRICK] = one->clips->trick};
    one->doing = doing;
    one->seconds_left = seconds;
    return trp_actor_play_with(all->level->scene, one->actor, &(trp_play_desc){.index = clips[doing]});
}

// Makes for somewhere near home. Whatever is in the way ends the walk early.
static trp_result set_off(crowd *all, villager *one) {
    const trp_vec2 goal = herd_place(all->level->map, one->group, 2 * one->speed, &all->luck);
    const trp_vec2 apart = {goal.x - one->position.x, goal.y - one->position.y};
    const float distance = fmaxf(hypotf(apart.x, apart.y), 1);
    const trp_vec2 heading = {apart.x / distance, apart.y / distance};
    one->velocity = (trp_vec2){heading.x * one->speed, heading.y * one->speed};
    one->scale.x = copysignf(one->scale.y, heading.x);
    return begin(all, one, WALKING, distance / one->speed);
}

static trp_result decide(crowd *all, villager *one) {
    if (one->cheers_in <= 0 || (one->doing == RESTING && pick(&all->luck, 3) == 0)) {
        one->cheers_in = one->cheers_in > 0 ? one->cheers_in : INFINITY;
        return begin(all, one, DOING_TRICK, INFINITY);
    }
    return one->doing == WALKING ? begin(all, one, RESTING, roll(&all->luck, 0.4F, 2.2F)) : set_off(all, one);
}

// Even those who keep to one kind of land can be nudged on to the other.
static bool try_moving(const land *map, villager *one, trp_vec2 by) {
    const trp_vec2 next = {one->position.x + by.x, one->position.y + by.y};
    const bool allowed =
        land_allows(map, next, one->group.kind->habitat == TERRAIN_WATER ? TERRAIN_WATER : TERRAIN_LAND);
    one->position = allowed ? next : one->position;
    return allowed;
}

static void make_way(const land *map, villager *one, trp_vec2 hero, float seconds) {
    const float room = 34;
    const trp_vec2 apart = {one->position.x - hero.x, one->position.y - hero.y};
    const float squared = apart.x * apart.x + apart.y * apart.y;
    if (squared >= room * room) {
        return;
    }
    const float push = (room / fmaxf(sqrtf(squared), 1) - 1) * fminf(12 * seconds, 1);
    try_moving(map, one, (trp_vec2){apart.x * push, apart.y * push});
}

trp_result crowd_step(crowd *all, trp_vec2 hero, float seconds) {
    trp_scene *scene = all->level->scene;
    const trp_events events = trp_scene_events(scene);
    for (size_t index = 0; index < events.count; index++) {
        const trp_event *event = &events.items[index];
        // Only villagers have user data: their place in the crowd, from 1.
        if (event->kind == TRP_EVENT_COMPLETED && event->user_data != 0) {
            TRY(set_off(all, &all->villagers[event->user_data - 1]));
        }
    }
    for (villager *one = all->villagers; one < all->villagers + all->count; one++) {
        const trp_vec2 stride = {one->velocity.x * seconds, one->velocity.y * seconds};
        if (one->doing == WALKING && !try_moving(all->level->map, one, stride)) {
            one->seconds_left = 0;
        }
        make_way(all->level->map, one, hero, seconds);
        one->seconds_left -= seconds;
        one->cheers_in -= seconds;
        if (one->seconds_left <= 0 || one->cheers_in <= 0) {
            TRY(decide(all, one));
        }
    }
    const trp_actor_list everyone = {&all->villagers->actor, all->count, sizeof(villager)};
    TRY(trp_actors_set_positions(scene, everyone, &all->villagers->position, sizeof(villager)));
    return trp_actors_set_scales(scene, everyone, &all->villagers->scale, sizeof(villager));
}

void crowd_cheer(crowd *all, trp_vec2 from) {
    enum { WAVE_SPEED = 320 };
    for (villager *one = all->villagers; one < all->villagers + all->count; one++) {
        one->cheers_in = fminf(one->cheers_in, hypotf(one->position.x - from.x, one->position.y - from.y) / WAVE_SPEED);
    }
}
