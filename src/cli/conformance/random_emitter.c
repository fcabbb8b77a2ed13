#include "conformance/random_emitter.h"

#include "conformance/random_look.h"

/// Now and then a single value.
static trp_range roll_range(dice *rolls, double low, double high) {
    const float first = roll_float(rolls, low, high);
    const float second = roll_chance(rolls, 0.2) ? first : roll_float(rolls, low, high);
    return (trp_range){fminf(first, second), fmaxf(first, second)};
}

static void choose_births(dice *rolls, trp_emitter_desc *desc) {
    desc->rate = roll_chance(rolls, 0.7) ? roll_float(rolls, 1, 6) : 0;
    desc->burst = desc->rate == 0 || roll_chance(rolls, 0.4) ? 1 + roll_below(rolls, 3) : 0;
    desc->burst_interval = roll_chance(rolls, 0.6) ? roll_real(rolls, 0.4, 1.5) : 0;
    desc->duration = roll_chance(rolls, 0.2) ? roll_real(rolls, 0.2, 2.5) : 0;
    desc->shape = (trp_emitter_shape)roll_below(rolls, 3);
    desc->area = roll_chance(rolls, 0.7) ? roll_vec2(rolls, 0, 30) : desc->area;
    desc->life = roll_range(rolls, 0.3, 1.6);
    desc->seed = roll_below(rolls, UINT32_MAX);
}

static void choose_flight(random_scene *made, trp_emitter_desc *desc) {
    dice *rolls = &made->rolls;
    desc->speed = roll_range(rolls, -10, 40);
    desc->direction = roll_chance(rolls, 0.5) ? roll_range(rolls, -7, 7) : desc->direction;
    desc->rotation = sometimes(made, USE_ROTATION) ? roll_range(rolls, -7, 7) : desc->rotation;
    desc->spin = sometimes(made, USE_ROTATION) ? roll_range(rolls, -6, 6) : desc->spin;
    desc->faces_direction = sometimes(made, USE_ROTATION);
    desc->gravity = roll_chance(rolls, 0.5) ? roll_vec2(rolls, -40, 40) : desc->gravity;
    // The least drags are where a formula that divides by the drag loses its digits.
    desc->drag = roll_chance(rolls, 0.5) ? (float)(4 * pow(roll_real(rolls, 0, 1), 4)) : 0;
    desc->follows = roll_chance(rolls, 0.4);
}

static void choose_looks(random_scene *made, trp_emitter_desc *desc) {
    dice *rolls = &made->rolls;
    desc->scale = roll_range(rolls, 0.7, 1.2);
    desc->fits_clip = sometimes(made, USE_CLIPS);
    desc->stage_count = 1 + roll_below(rolls, TRP_MAX_PARTICLE_STAGES);
    for (trp_particle_stage *stage = desc->stages; stage < desc->stages + desc->stage_count; stage++) {
        const trp_rgb tint = sometimes(made, USE_TINT) ? roll_rgb(rolls) : (trp_rgb){255, 255, 255};
        const uint8_t opacity = sometimes(made, USE_TRANSLUCENCY) ? roll_byte(rolls) : 255;
        stage->color = (trp_rgba){tint.r, tint.g, tint.b, opacity};
        stage->scale = roll_chance(rolls, 0.05) ? 0 : roll_float(rolls, 0.7, 1.3);
    }
}

static trp_result start_emitter(random_scene *made, figure *who) {
    trp_emitter_desc desc = trp_emitter_desc_default();
    choose_births(&made->rolls, &desc);
    choose_flight(made, &desc);
    choose_looks(made, &desc);
    who->emits = true;
    return trp_actor_set_emitter(made->scene, who->handle, &desc);
}

trp_result random_emitter_change(random_scene *made, figure *who) {
    if (who->look.shape != NULL && who->look.shape->desc.kind >= TRP_SHAPE_POLYLINE) {
        return TRP_OK;
    }
    switch (who->emits ? roll_below(&made->rolls, 8) : 0) {
    case 0:
    case 1:
        return start_emitter(made, who);
    case 2:
    case 3:
        return trp_actor_burst(made->scene, who->handle, roll_below(&made->rolls, 4));
    case 4:
        return trp_actor_stop_emitting(made->scene, who->handle);
    case 5:
        who->emits = false;
        return trp_actor_set_emitter(made->scene, who->handle, NULL);
    default:
        who->look.actor.position = who->parent != NULL ? random_offset(made) : random_point(made, 0, 1);
        return figure_set(made, who, TRP_TWEEN_POSITION);
    }
}
