// The player's character.
#include "level.h"

static const float walking_speed = 84;

void shepherd_send(level *stage, trp_vec2 goal) {
    route_plan(&stage->to_click, &stage->land, goal);
    stage->shepherd.mood = stage->shepherd.mood == MOOD_CALLING ? MOOD_CALLING : MOOD_ROAMING;
}

bool shepherd_wave(level *stage) {
    if (stage->shepherd.mood == MOOD_CALLING) {
        return false;
    }
    stage->shepherd.mood = MOOD_CALLING;
    must(trp_actor_play(stage->scene, stage->shepherd.actor, "wave"));
    return true;
}

void shepherd_update(level *stage, trp_vec2 direction, float seconds) {
    character *shepherd = &stage->shepherd;
    if (shepherd->mood == MOOD_CALLING) {
        return;
    }
    const bool steered = direction.x != 0 || direction.y != 0;
    const trp_vec2 target = shepherd->mood == MOOD_ROAMING && !steered
                                ? route_next(&stage->to_click, &stage->land, shepherd->position)
                                : plus(shepherd->position, times(direction, walking_speed));
    if (!character_walk(stage, shepherd, target, walking_speed * seconds) || steered) {
        shepherd->mood = MOOD_RESTING;
    }
    route_plan(&stage->to_shepherd, &stage->land, shepherd->position);
    must(trp_actor_set_position(stage->scene, shepherd->actor, shepherd->position));
    must(trp_actor_set_position(stage->scene, stage->ring, shepherd->position));
}
