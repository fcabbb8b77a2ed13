// The flock. A sheep that is called hops, and as it lands it passes the call on to its neighbours and starts to follow.
#include "level.h"

#include <math.h>

static const float running_speed = 76, elbow_room = 26, earshot = 26, fright_reach = 22, flight = 70;
static const trp_rgb follower_tint = {255, 214, 226};

static trp_vec2 roll_in_pasture(level *stage, const trp_node *pasture) {
    const trp_vec2 spot = roll_in_circle(&stage->luck);
    return plus(pasture->position, (trp_vec2){pasture->size.x * (spot.x + 1) / 2, pasture->size.y * (spot.y + 1) / 2});
}

static void fill_pasture(level *stage, const trp_node *pasture) {
    enum { TRIES = 20 };
    const int wanted = (int)trp_node_number(pasture, "sheep", 0);
    for (int tries = 0, placed = 0; placed < wanted && tries < wanted * TRIES; tries++) {
        const trp_vec2 position = roll_in_pasture(stage, pasture);
        if (route_steps(&stage->to_fold, &stage->land, position) != UNREACHABLE) {
            const size_t index = stage->sheep.count++;
            stage->sheep.members[index] =
                character_create(stage, stage->art->sheep, position, KIND_SHEEP + KINDS * index);
            placed++;
        }
    }
}

void sheep_create_all(level *stage) {
    size_t total = 0;
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(stage->world, "Pasture", node)) != NULL;) {
        total += (size_t)fmax(0, trp_node_number(node, "sheep", 0));
    }
    stage->sheep.members = allocate(total, sizeof(character));
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(stage->world, "Pasture", node)) != NULL;) {
        fill_pasture(stage, node);
    }
}

bool sheep_is_stray(const character *sheep) {
    return !sheep->home && (sheep->mood == MOOD_RESTING || sheep->mood == MOOD_ROAMING);
}

// A heart is a one-shot, and is destroyed when it completes.
static void show_heart(level *stage, trp_vec2 position) {
    trp_actor_desc heart = trp_actor_desc_default();
    heart.sheet = stage->art->hud;
    heart.clip = "heart";
    heart.position = position;
    heart.user_data = KIND_HEART;
    must(trp_actor_create(stage->scene, &heart, NULL));
}

void sheep_call(level *stage, character *sheep, int echoes) {
    sheep->mood = MOOD_CALLING;
    sheep->echoes = echoes;
    must(trp_actor_play(stage->scene, sheep->actor, "hop"));
    must(trp_actor_set_speed(stage->scene, sheep->actor, roll(&stage->luck, 1.2F, 1.8F)));
    must(trp_actor_set_tint(stage->scene, sheep->actor, follower_tint));
    show_heart(stage, sheep->position);
}

void sheep_answer(level *stage, character *sheep) {
    sheep->mood = MOOD_FOLLOWING;
    const float turn = roll(&stage->luck, 0, 6.2832F);
    const float radius = sqrtf(roll(&stage->luck, elbow_room * elbow_room, 1600 + 28 * (float)stage->following));
    sheep->place = (trp_vec2){radius * cosf(turn), 0.8F * radius * sinf(turn)};
    for (size_t index = 0; sheep->echoes > 0 && index < stage->sheep.count; index++) {
        character *other = &stage->sheep.members[index];
        if (sheep_is_stray(other) && distance(other->position, sheep->position) < earshot) {
            sheep_call(stage, other, sheep->echoes - 1);
        }
    }
}

void sheep_scare(level *stage, trp_vec2 danger) {
    for (size_t index = 0; index < stage->sheep.count; index++) {
        character *sheep = &stage->sheep.members[index];
        if (sheep->mood == MOOD_FOLLOWING && distance(sheep->position, danger) < fright_reach) {
            character_startle(stage, sheep, danger, flight);
            must(trp_actor_set_tint(stage->scene, sheep->actor, stage->light));
        }
    }
}

// Each keeps a little to its own side of the route, or the flock would walk in single file.
static void run_along(level *stage, character *sheep, const route *way, float seconds) {
    const trp_vec2 aside = times(sheep->place, 7 / distance(sheep->place, (trp_vec2){0, 0}));
    const trp_vec2 next = route_next(way, &stage->land, sheep->position);
    character_walk(stage, sheep, plus(next, aside), running_speed * seconds);
}

static void follow(level *stage, character *sheep, float seconds) {
    enum { STEPS_IN_SIGHT = 12 };
    if (box_holds(stage->fold, stage->shepherd.position)) {
        sheep->mood = MOOD_HOMING;
    } else if (route_steps(&stage->to_shepherd, &stage->land, sheep->position) > STEPS_IN_SIGHT) {
        run_along(stage, sheep, &stage->to_shepherd, seconds);
    } else {
        character_walk(stage, sheep, plus(stage->shepherd.position, sheep->place), running_speed * seconds);
    }
}

static void go_home(level *stage, character *sheep, float seconds) {
    run_along(stage, sheep, &stage->to_fold, seconds);
    if (box_holds(stage->fold, sheep->position)) {
        const float across = roll(&stage->luck, 0.02F, 0.98F);
        sheep->goal = box_point(stage->fold, across, roll(&stage->luck, 0.05F, 0.95F));
        sheep->mood = MOOD_FLEEING;
        sheep->patience = 4;
        sheep->home = true;
        stage->home++;
        must(trp_actor_set_tint(stage->scene, sheep->actor, stage->light));
        show_heart(stage, sheep->position);
    }
}

void sheep_update_all(level *stage, float seconds) {
    stage->following = 0;
    for (size_t index = 0; index < stage->sheep.count; index++) {
        character *sheep = &stage->sheep.members[index];
        if (sheep->mood == MOOD_FOLLOWING) {
            follow(stage, sheep, seconds);
        } else if (sheep->mood == MOOD_HOMING) {
            go_home(stage, sheep, seconds);
        } else if (sheep->mood != MOOD_CALLING && sheep->mood != MOOD_STARTLED) {
            character_wander(stage, sheep, seconds);
        }
        stage->following += sheep->mood == MOOD_CALLING || sheep->mood == MOOD_FOLLOWING || sheep->mood == MOOD_HOMING;
    }

    // One call moves them all, straight from the game's own structs. Those that stood still upload nothing.
    const character *first = stage->sheep.members;
    const trp_actor_list flock = {.actors = &first->actor, .count = stage->sheep.count, .stride = sizeof *first};
    must(trp_actors_set_positions(stage->scene, flock, &first->position, sizeof *first));
}
