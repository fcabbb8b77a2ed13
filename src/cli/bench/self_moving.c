#include "bench/self_moving.h"

#include <math.h>
#include <stdlib.h>

enum {
    LIFE_SECONDS = 2, ///< Of a bullet or a spark.
    VOLLEYS_IN_FLIGHT = 1000 * LIFE_SECONDS / WORKLOAD_FRAME_MS,
    SPARKS_AN_EMITTER = 1000,
    SPARK_REACH = 96, ///< Pixels. No spark gets this far from its emitter.
};

// In up to 2 s an actor covers less than half of the screen, so one way or the other has room.
static float speed_with_room(float position, float pixels_a_frame, double seconds, float side) {
    const float speed = pixels_a_frame * 1000 / WORKLOAD_FRAME_MS;
    const double end = position + speed * seconds;
    return end < 0 || end > side ? -speed : speed;
}

// The actor's velocity in pixels a second, reversed where it would leave the screen within `seconds`.
static trp_vec2 course_of(const population *actors, uint32_t index, double seconds) {
    const trp_vec2 position = actors->positions[index];
    const trp_vec2 velocity = actors->velocities[index];
    return (trp_vec2){speed_with_room(position.x, velocity.x, seconds, actors->screen.x),
                      speed_with_room(position.y, velocity.y, seconds, actors->screen.y)};
}

trp_result start_march(trp_scene *scene, const trp_actor *actors, const population *soldiers) {
    trp_tween *walks = calloc(soldiers->count, sizeof *walks);
    if (walks == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t i = 0; i < soldiers->count; i++) {
        // Walks of different lengths keep the actors from all turning in one frame.
        const double seconds = 1 + soldiers->offsets_ms[i] / 1000.0;
        const trp_vec2 start = soldiers->positions[i];
        const trp_vec2 course = course_of(soldiers, i, seconds);
        const trp_vec2 end = {(float)(start.x + course.x * seconds), (float)(start.y + course.y * seconds)};
        walks[i] = (trp_tween){TRP_TWEEN_POSITION, .to.position = end, seconds, .repeat = TRP_REPEAT_BACK_AND_FORTH};
    }
    const trp_result result = trp_actors_tween(scene, (trp_actor_list){actors, soldiers->count}, walks, 0);
    free(walks);
    return result;
}

uint32_t emitters_for(uint32_t particles) {
    return (particles + SPARKS_AN_EMITTER - 1) / SPARKS_AN_EMITTER;
}

static float away_from_edges(float position, float side) {
    const float margin = fminf(SPARK_REACH, side / 2);
    return margin + position * (side - 2 * margin) / side;
}

trp_result start_sparks(trp_scene *scene, const trp_actor *actors, const population *emitters, uint32_t particles) {
    trp_emitter_desc sparks = trp_emitter_desc_default();
    sparks.rate = (float)((double)particles / emitters->count / LIFE_SECONDS);
    sparks.life = (trp_range){LIFE_SECONDS, LIFE_SECONDS};
    sparks.speed = (trp_range){10, 50};
    sparks.gravity = (trp_vec2){0, 20};
    sparks.drag = 0.5F;
    sparks.stages[1] = (trp_particle_stage){1, {255, 255, 255, 0}};
    sparks.stage_count = 2;
    for (uint32_t i = 0; i < emitters->count; i++) {
        const trp_vec2 position = {away_from_edges(emitters->positions[i].x, emitters->screen.x),
                                   away_from_edges(emitters->positions[i].y, emitters->screen.y)};
        sparks.seed = i + 1;
        TRY(trp_actor_set_position(scene, actors[i], position));
        TRY(trp_actor_set_emitter(scene, actors[i], &sparks));
    }
    return trp_scene_advance(scene, LIFE_SECONDS);
}

static trp_result allocate_volley(volley *next, const trp_actor_desc *bullet, uint32_t most) {
    *next = (volley){
        .descs = calloc(most, sizeof *next->descs),
        .motions = calloc(most, sizeof *next->motions),
        .fades = calloc(most, sizeof *next->fades),
        .lifetimes = calloc(most, sizeof *next->lifetimes),
        .actors = calloc(most, sizeof *next->actors),
    };
    if (next->descs == NULL || next->motions == NULL || next->fades == NULL || next->lifetimes == NULL ||
        next->actors == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    for (uint32_t i = 0; i < most; i++) {
        next->descs[i] = *bullet;
        next->fades[i] = (trp_tween){TRP_TWEEN_OPACITY, .to.opacity = 0, LIFE_SECONDS};
        next->lifetimes[i] = LIFE_SECONDS;
    }
    return TRP_OK;
}

trp_result start_bullets(volley *next, trp_scene *scene, const trp_actor_desc *bullet, const population *bullets) {
    TRY(allocate_volley(next, bullet, bullets->count / VOLLEYS_IN_FLIGHT + 1));
    for (uint32_t number = 1; number < VOLLEYS_IN_FLIGHT; number++) {
        prepare_volley(next, bullets, number);
        TRY(fire_volley(next, scene));
        TRY(trp_scene_advance(scene, WORKLOAD_FRAME_MS / 1000.0));
    }
    return TRP_OK;
}

void free_volley(volley *next) {
    free(next->descs);
    free(next->motions);
    free(next->fades);
    free(next->lifetimes);
    free(next->actors);
    *next = (volley){0};
}

// Each volley takes its own part of the population, and is fired again in the frame in which it expires.
void prepare_volley(volley *next, const population *bullets, uint32_t number) {
    const uint64_t turn = number % VOLLEYS_IN_FLIGHT;
    const uint32_t first = (uint32_t)(bullets->count * turn / VOLLEYS_IN_FLIGHT);
    next->count = (uint32_t)(bullets->count * (turn + 1) / VOLLEYS_IN_FLIGHT) - first;
    for (uint32_t i = 0; i < next->count; i++) {
        next->descs[i].position = bullets->positions[first + i];
        next->descs[i].tint = bullets->tints[first + i];
        next->descs[i].offset = bullets->offsets_ms[first + i] / 1000.0;
        next->motions[i].velocity = course_of(bullets, first + i, LIFE_SECONDS);
    }
}

trp_result fire_volley(const volley *next, trp_scene *scene) {
    const trp_actor_list born = {next->actors, next->count};
    TRY(trp_actors_create(scene, next->descs, 0, next->count, next->actors));
    TRY(trp_actors_set_motions(scene, born, next->motions, 0));
    TRY(trp_actors_tween(scene, born, next->fades, 0));
    return trp_actors_set_lifetimes(scene, born, next->lifetimes, 0);
}
