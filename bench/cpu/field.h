// The actors of the idle scene on the null backend, with every byte that the library takes counted.
#ifndef CPU_FIELD_H
#define CPU_FIELD_H

#include "bench/workload.h"
#include "support/meter.h"

typedef struct field_desc {
    uint32_t actors;
    int32_t screens; ///< The actors are spread over this many, in each direction. Zero is 1.
    bool y_sorted;
    bool elaborate; ///< Each actor is also turned and fitted to a size, which takes every per-actor buffer.
} field_desc;

typedef struct field {
    field_desc desc;
    meter memory;
    population population;
    trp_actor *actors;
    trp_renderer *renderer;
    trp_sheet *sheet;
    trp_scene *scene;
} field;

/// Makes all but the scene. `made` starts as zero and stays in place. Call close_field() whatever this returns.
trp_result open_field(field *made, field_desc desc);
void close_field(field *made);

/// Makes the scene, and its actors one by one.
trp_result plant_field(field *made);

/// Waits for the image, and draws until a frame has nothing left to set up.
trp_result settle_field(field *made);

/// All three of the above.
trp_result prepare_field(field *made, field_desc desc);

/// Gives one actor the velocity that it has in the population.
trp_result set_field_actor_moving(const field *made, uint32_t index);

/// Advances by one frame, and draws.
trp_result draw_field(const field *made);

/// Sends the population's positions with the bulk setter, and then does draw_field().
trp_result move_field(const field *made);

#endif
