#include "hero.h"

#include "errors.h"
#include <math.h>

static const float hero_size = 1.5F;
static const float hero_speed = 90;

trp_result hero_create(hero *knight, const village_level *level) {
    *knight = (hero){.level = level, .position = {SQUARE_X, SQUARE_Y + 54}, .view = FIGURE_HERO};
    trp_actor_desc parts[HERO_PARTS] = {
        [HERO_BODY] = level_actor(level, level->figures[FIGURE_HERO][0].idle, knight->position),
        [HERO_RING] = level_actor(level, level->props[PROP_RING].first, knight->position),
        [HERO_POINTER] = level_actor(level, level->props[PROP_POINTER].first, knight->position),
    };
    for (int part = 0; part < HERO_PARTS; part++) {
        parts[part].scale = (trp_vec2){hero_size, hero_size};
    }
    parts[HERO_BODY].speed = 1.4F;
    parts[HERO_RING].layer = level->floor;
    parts[HERO_POINTER].layer = level->air;
    return trp_actors_create(level->scene, parts, 0, HERO_PARTS, knight->parts);
}

trp_result hero_show_keys(hero *knight) {
    const village_level *level = knight->level;
    const trp_vec2 below = {knight->position.x, knight->position.y + 12};
    trp_actor_desc desc = level_actor(level, level->props[PROP_KEYS].first, below);
    desc.layer = level->air;
    return trp_actor_create(level->scene, &desc, &knight->hint);
}

static trp_result play(const hero *knight, trp_clip_index clip) {
    return trp_actor_play_with(knight->level->scene, knight->parts[HERO_BODY], &(trp_play_desc){.index = clip});
}

static trp_result stand(const hero *knight) {
    const figure_clips *clips = knight->level->figures[knight->view];
    trp_playback_info now;
    TRY(trp_actor_get_playback(knight->level->scene, knight->parts[HERO_BODY], &now));
    return now.index == clips->trick && now.state == TRP_PLAY_PLAYING ? TRP_OK : play(knight, clips->idle);
}

static void try_moving(hero *knight, float right, float down) {
    const trp_vec2 next = {knight->position.x + right, knight->position.y + down};
    if (land_allows(knight->level->map, next, TERRAIN_LAND)) {
        knight->position = next;
    }
}

trp_result hero_step(hero *knight, trp_vec2 heading, float seconds) {
    if (heading.x == 0 && heading.y == 0) {
        return stand(knight);
    }
    const float distance = hero_speed * seconds / hypotf(heading.x, heading.y);
    try_moving(knight, heading.x * distance, 0);
    try_moving(knight, 0, heading.y * distance);

    trp_scene *scene = knight->level->scene;
    if (trp_actor_exists(scene, knight->hint)) {
        TRY(trp_actor_destroy(scene, knight->hint));
    }
    for (int part = 0; part < HERO_PARTS; part++) {
        TRY(trp_actor_set_position(scene, knight->parts[part], knight->position));
    }
    if (heading.x != 0) {
        TRY(trp_actor_set_scale(scene, knight->parts[HERO_BODY], (trp_vec2){heading.x * hero_size, hero_size}));
    }
    knight->view = heading.x == 0 && heading.y < 0 ? FIGURE_HERO_BACK : FIGURE_HERO;
    return play(knight, knight->level->figures[knight->view]->walk);
}

trp_result hero_wave(hero *knight) {
    knight->view = FIGURE_HERO;
    return play(knight, knight->level->figures[FIGURE_HERO]->trick);
}
