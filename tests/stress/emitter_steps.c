// emitter.h.
#include "stress/values.h"

enum { MANY_PARTICLES = 2000 };

static float any_length(double most) {
    const float length = one_in(4) ? 0 : any_float(0, most);
    run.expected.invalid |= length < 0;
    return length;
}

static trp_range any_range(double low, double high) {
    const double middle = (low + high) / 2;
    const trp_range range = {any_float(low, middle), any_float(middle, high)};
    run.expected.invalid |= range.most < range.least;
    return range;
}

static void choose_stages(trp_emitter_desc *desc) {
    desc->stage_count = (uint32_t)any_int(1, TRP_MAX_PARTICLE_STAGES);
    run.expected.invalid |= desc->stage_count == 0 || desc->stage_count > TRP_MAX_PARTICLE_STAGES;
    for (uint32_t i = 0; i < desc->stage_count && i < TRP_MAX_PARTICLE_STAGES; i++) {
        desc->stages[i] = (trp_particle_stage){any_length(2), {255, 9, 9, roll_byte(&run.rolls)}};
    }
}

static void choose_flight(trp_emitter_desc *desc) {
    desc->shape = any_enum(3);
    desc->area = (trp_vec2){any_length(40), any_length(40)};
    desc->speed = any_range(-20, 60);
    desc->direction = any_range(-7, 7);
    desc->rotation = any_range(-7, 7);
    desc->spin = any_range(-9, 9);
    desc->scale = any_range(0, 2);
    desc->gravity = any_vec2(-50, 50);
    desc->drag = any_length(5);
    choose_stages(desc);
}

static trp_emitter_desc any_emitter_desc(void) {
    trp_emitter_desc desc = PLAIN_CALL(trp_emitter_desc_default());
    desc.rate = any_length(30);
    desc.burst = one_in(2) ? (uint32_t)any_int(0, 8) : 0;
    desc.burst_interval = one_in(3) ? any_seconds(1) : 0;
    desc.duration = one_in(2) ? any_seconds(1) : 0;
    desc.life = any_range(0.01, 1);
    if (one_in(2)) {
        choose_flight(&desc);
    }
    desc.faces_direction = one_in(2);
    desc.fits_clip = one_in(2);
    desc.follows = one_in(2);
    desc.expires = one_in(4);
    desc.seed = below(UINT32_MAX);
    run.expected.invalid |= desc.life.least <= 0 || desc.life.most > 3600 || desc.scale.least < 0;
    return desc;
}

static double most_alive(const trp_emitter_desc *desc) {
    const double bursts = 1 + (desc->burst_interval > 0 ? desc->life.most / desc->burst_interval : 0);
    return (double)desc->rate * desc->life.most + desc->burst * bursts;
}

// Each call looks at every emitter's particles, so a multitude cannot stay for long.
static void try_and_end_multitude(trp_actor actor) {
    SETTLING_CALL(trp_scene_advance(the_scene(), 0.1));
    if (run.backend == TRP_BACKEND_NULL) {
        SETTLING_CALL(trp_scene_draw(the_scene()));
    }
    INSIST(!trp_actor_exists(run.scene->scene, actor) ||
           trp_actor_set_emitter(run.scene->scene, actor, NULL) == TRP_OK);
}

static void set_emitter(void) {
    const trp_actor actor = any_actor();
    if (one_in(8)) {
        CALL(trp_actor_set_emitter(the_scene(), actor, NULL));
        return;
    }
    const trp_emitter_desc desc = any_emitter_desc();
    if (!CALL(trp_actor_set_emitter(the_scene(), actor, &desc))) {
        return;
    }
    if (desc.expires) {
        doubt_handle(ACTOR, actor.id);
    }
    if (most_alive(&desc) > MANY_PARTICLES) {
        try_and_end_multitude(actor);
    }
}

/// Mostly an emitter, if the scene has one.
static trp_actor any_emitter(void) {
    const verdict before = run.expected;
    for (uint32_t tries = 0;; tries++) {
        const trp_actor actor = any_actor();
        const bool emits = trp_actor_get_emitter(run.scene->scene, actor, &(trp_emitter_desc){0}) == TRP_OK;
        if (emits || tries == 8) {
            run.expected.invalid |= !emits && !run.expected.stale;
            return actor;
        }
        run.expected = before;
    }
}

static void burst(void) {
    const trp_actor actor = any_emitter();
    const uint32_t count = (uint32_t)any_int(0, 12);
    if (CALL(trp_actor_burst(the_scene(), actor, count)) && count > MANY_PARTICLES) {
        try_and_end_multitude(actor);
    }
    SOMETIMES(trp_actor_stop_emitting, any_emitter());
}

static void read_emitter(void) {
    trp_particle particles[3];
    const size_t capacity = below(COUNT_OF(particles) + 1);
    SETTLING_CALL(trp_actor_get_particles(the_scene(), any_emitter(), capacity > 0 ? NEEDED(particles) : NULL, capacity,
                                          OUTPUT(&(size_t){0})));
    CALL(trp_actor_get_emitter(the_scene(), any_emitter(), OUTPUT(&(trp_emitter_desc){0})));
}

const step emitter_steps[] = {
    {set_emitter, 10, 1 << ACTOR},
    {burst, 5, 1 << ACTOR},
    {read_emitter, 2, 1 << ACTOR},
    {0},
};
