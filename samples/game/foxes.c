// Foxes creep up on a shepherd who has followers, and scatter them.
#include "level.h"

static const float hunting_speed = 46;
enum { STEPS_OF_SCENT = 24 };

void foxes_create_all(level *stage) {
    size_t total = 0;
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(stage->world, "Fox", node)) != NULL;) {
        total++;
    }
    stage->foxes.members = allocate(total, sizeof(character));
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(stage->world, "Fox", node)) != NULL;) {
        const size_t index = stage->foxes.count++;
        stage->foxes.members[index] =
            character_create(stage, stage->art->fox, node->position, KIND_FOX + KINDS * index);
    }
}

static bool has_scent(const level *stage, const character *fox) {
    return stage->following > 0 && !box_holds(stage->fold, stage->shepherd.position) &&
           route_steps(&stage->to_shepherd, &stage->land, fox->position) < STEPS_OF_SCENT;
}

static void hunt(level *stage, character *fox, float seconds) {
    const trp_vec2 next = route_next(&stage->to_shepherd, &stage->land, fox->position);
    character_walk(stage, fox, next, hunting_speed * seconds);
    sheep_scare(stage, fox->position);
    if (!has_scent(stage, fox)) {
        character_startle(stage, fox, stage->shepherd.position, 120);
    }
}

void foxes_update_all(level *stage, float seconds) {
    for (size_t index = 0; index < stage->foxes.count; index++) {
        character *fox = &stage->foxes.members[index];
        if (fox->mood == MOOD_FOLLOWING) {
            hunt(stage, fox, seconds);
        } else if (fox->mood == MOOD_ROAMING && has_scent(stage, fox)) {
            fox->mood = MOOD_FOLLOWING;
        } else if (fox->mood != MOOD_STARTLED) {
            character_wander(stage, fox, seconds);
        }
        must(trp_actor_set_position(stage->scene, fox->actor, fox->position));
    }
}
