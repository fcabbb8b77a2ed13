#include "field.h"

#include <math.h>
#include <stdlib.h>

enum { SETTLING_FRAMES = 3 };

trp_result open_field(field *made, field_desc desc) {
    workload scene = *find_workload("idle");
    scene.actors = desc.actors;
    scene.screens = desc.screens > 0 ? desc.screens : 1;
    made->desc = desc;
    made->actors = calloc(desc.actors, sizeof *made->actors);
    if (made->actors == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(populate(&made->population, &scene));
    TRY(create_workload_sheet(&scene, 0, &made->sheet));
    const trp_renderer_desc renderer = {.backend = TRP_BACKEND_NULL,
                                        .size = {WORKLOAD_WIDTH, WORKLOAD_HEIGHT},
                                        .allocator = meter_allocator(&made->memory)};
    return trp_renderer_create(&renderer, &made->renderer);
}

void close_field(field *made) {
    trp_renderer_destroy(made->renderer);
    trp_sheet_release(made->sheet);
    free_population(&made->population);
    free(made->actors);
}

trp_result plant_field(field *made) {
    const trp_scene_desc scene = {.capacity = made->desc.actors};
    TRY(trp_scene_create(made->renderer, &scene, &made->scene));
    trp_layer_desc layer = trp_layer_desc_default();
    layer.y_sorted = made->desc.y_sorted;
    TRY(trp_layer_set(made->scene, (trp_layer){0}, &layer));
    trp_actor_desc actor = trp_actor_desc_default();
    actor.sheet = made->sheet;
    if (made->desc.elaborate) {
        actor.rotation = 1;
        actor.size = (trp_vec2){5, 6};
        actor.fit = TRP_FIT_CONTAIN;
    }
    for (uint32_t i = 0; i < made->desc.actors; i++) {
        actor.position = made->population.positions[i];
        actor.tint = made->population.tints[i];
        actor.offset = made->population.offsets_ms[i] / 1000.0;
        TRY(trp_actor_create(made->scene, &actor, &made->actors[i]));
    }
    return TRP_OK;
}

trp_result settle_field(field *made) {
    TRY(trp_scene_wait(made->scene, INFINITY));
    for (int i = 0; i < SETTLING_FRAMES; i++) {
        TRY(draw_field(made));
    }
    return TRP_OK;
}

trp_result prepare_field(field *made, field_desc desc) {
    TRY(open_field(made, desc));
    TRY(plant_field(made));
    return settle_field(made);
}

trp_result set_field_actor_moving(const field *made, uint32_t index) {
    const float frame_rate = 1000.0F / WORKLOAD_FRAME_MS;
    const trp_vec2 step = made->population.velocities[index];
    return trp_actor_set_motion(made->scene, made->actors[index],
                                (trp_motion){{step.x * frame_rate, step.y * frame_rate}});
}

trp_result draw_field(const field *made) {
    TRY(trp_scene_advance(made->scene, WORKLOAD_FRAME_MS / 1000.0));
    return trp_scene_draw(made->scene);
}

trp_result move_field(const field *made) {
    const trp_actor_list all = {made->actors, made->desc.actors};
    TRY(trp_actors_set_positions(made->scene, all, made->population.positions, 0));
    return draw_field(made);
}
