// What the shepherd, the sheep and the foxes have in common.
#include "level.h"

#include <math.h>

static const float roaming_speed = 14, fleeing_speed = 90, roaming_reach = 24;

character character_create(level *stage, trp_sheet *sheet, trp_vec2 position, uint64_t user_data) {
    character who = {.position = position, .patience = roll(&stage->luck, 0, 8)};
    trp_actor_desc desc = trp_actor_desc_default();
    desc.sheet = sheet;
    desc.clip = "idle";
    desc.offset = roll(&stage->luck, 0, 2); // So that a crowd does not blink as one.
    desc.position = position;
    desc.scale.x = roll(&stage->luck, 0, 1) < 0.5F ? -1 : 1;
    desc.tint = stage->light;
    desc.layer = stage->standing;
    desc.user_data = user_data;
    must(trp_actor_create(stage->scene, &desc, &who.actor));
    return who;
}

static trp_vec2 slide(const land *ground, trp_vec2 from, trp_vec2 step) {
    const trp_vec2 tries[] = {step, {step.x, 0}, {0, step.y}};
    for (size_t index = 0; index < sizeof tries / sizeof *tries; index++) {
        if (land_is_open(ground, plus(from, tries[index]))) {
            return tries[index];
        }
    }
    return (trp_vec2){0, 0};
}

bool character_walk(level *stage, character *who, trp_vec2 target, float reach) {
    const float away = distance(who->position, target);
    const trp_vec2 wish = times(minus(target, who->position), away > reach ? reach / away : 1);
    const trp_vec2 step = slide(&stage->land, who->position, wish);
    const bool moved = fabsf(step.x) + fabsf(step.y) > reach / 8;
    who->position = plus(who->position, step);

    // Asking for the clip that is already playing does nothing, so there is no need to remember which it is.
    must(trp_actor_play(stage->scene, who->actor, moved ? "walk" : "idle"));
    if (fabsf(step.x) > reach / 4) {
        must(trp_actor_set_scale(stage->scene, who->actor, (trp_vec2){step.x < 0 ? -1 : 1, 1}));
    }
    return moved;
}

static void set_out(level *stage, character *who) {
    const trp_vec2 goal = plus(who->position, times(roll_in_circle(&stage->luck), roaming_reach));
    if (box_holds(stage->fold, goal) == who->home) {
        who->goal = goal;
        who->mood = MOOD_ROAMING;
        who->patience = 3;
    }
}

void character_wander(level *stage, character *who, float seconds) {
    who->patience -= seconds;
    if (who->mood == MOOD_RESTING) {
        if (who->patience < 0) {
            set_out(stage, who);
        }
        return;
    }
    const float speed = who->mood == MOOD_FLEEING ? fleeing_speed : roaming_speed;
    if (!character_walk(stage, who, who->goal, speed * seconds) || who->patience < 0) {
        must(trp_actor_play(stage->scene, who->actor, "idle"));
        who->mood = MOOD_RESTING;
        who->patience = roll(&stage->luck, 3, 12);
    }
}

void character_startle(level *stage, character *who, trp_vec2 danger, float flight) {
    const trp_vec2 away = times(minus(who->position, danger), 1 / (distance(who->position, danger) + 1));
    who->goal = plus(who->position, times(plus(away, times(roll_in_circle(&stage->luck), 0.5F)), flight));
    who->mood = MOOD_STARTLED;
    who->patience = flight / fleeing_speed;
    must(trp_actor_play(stage->scene, who->actor, "hop"));
}
