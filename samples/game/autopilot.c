#include "autopilot.h"

static const float arms_length = 110;
enum { FULL_FLOCK = 320, ONE_IN = 32 };

static trp_vec2 on_screen(const level *stage, const character *who) {
    const trp_vec2 body = plus(who->position, (trp_vec2){0, -6});
    trp_vec2 screen;
    must(trp_view_to_screen(&(trp_view){.scene = stage->scene}, stage->standing, body, &screen));
    return screen;
}

static trp_vec2 on_minimap(const game *play, trp_vec2 point) {
    const trp_view view = minimap_view(&play->hud.map, play->level);
    trp_vec2 screen;
    must(trp_view_to_screen(&view, play->level->standing, point, &screen));
    return screen;
}

// The nearest of a few, which is most likely one of a crowd. Null if those have all been called.
static const character *choose_stray(autopilot *pilot, const level *stage) {
    const character *best = NULL;
    int32_t least = UNREACHABLE;
    for (size_t index = (size_t)roll(&pilot->luck, 0, ONE_IN); index < stage->sheep.count; index += ONE_IN) {
        const character *sheep = &stage->sheep.members[index];
        const int32_t steps = route_steps(&stage->to_shepherd, &stage->land, sheep->position);
        if (sheep_is_stray(sheep) && steps < least) {
            least = steps;
            best = sheep;
        }
    }
    return best;
}

static trp_vec2 choose_click(autopilot *pilot, const game *play) {
    const level *stage = play->level;
    for (size_t index = 0; index < stage->foxes.count; index++) {
        const character *fox = &stage->foxes.members[index];
        if (fox->mood == MOOD_FOLLOWING && distance(fox->position, stage->shepherd.position) < arms_length) {
            return on_screen(stage, fox);
        }
    }
    const character *stray = choose_stray(pilot, stage);
    if (stray == NULL || stage->following >= FULL_FLOCK || stage->home + stage->following >= stage->goal) {
        return on_minimap(play, box_point(stage->fold, 0.5F, 0.8F));
    }
    const bool near = distance(stray->position, stage->shepherd.position) < arms_length;
    return near ? on_screen(stage, stray) : on_minimap(play, stray->position);
}

input autopilot_play(autopilot *pilot, const game *play, float seconds) {
    pilot->pause -= seconds;
    const bool click = pilot->pause < 0;
    if (click) {
        pilot->pause = 0.7F;
        pilot->pointer = play->phase == PHASE_PLAYING ? choose_click(pilot, play) : pilot->pointer;
    }
    return (input){.pointer = pilot->pointer, .click = click};
}
