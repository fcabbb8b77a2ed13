// A scene, with what it takes to draw it.
#ifndef TRP_STAGE_H
#define TRP_STAGE_H

#include "frame/mirror.h"

/// What is kept from frame to frame for one view of a scene.
typedef struct trp_seat {
    uint64_t key;       ///< A hash of the view's choice of layers, and of its target.
    uint64_t last_pass; ///< The renderer's count of passes when it was last taken.
    trp_draw_list list;
    trp_mirror mirror;
} trp_seat;

typedef struct trp_stage {
    trp_scene scene;
    trp_link link;
    trp_renderer *renderer;
    trp_list_maker maker;
    trp_mirror mirror;
    TRP_ARRAY(trp_seat) seats;
} trp_stage;

static inline trp_stage *trp_stage_of(trp_scene *scene) {
    return TRP_OWNER(scene, trp_stage, scene);
}

/// Finds a checked view a seat that no other has in the renderer's present pass, and brings its list up to date.
/// The seat is valid until the next call.
trp_result trp_stage_seat(const trp_view *view, const trp_screen *screen, trp_frame_stats *stats, trp_seat **seat);

/// Gives up all that the stage has on the device.
void trp_stage_drop_buffers(trp_stage *stage);

#endif
