// Any sheet as a crowd: actors scattered from a seed, each with its own clip, phase, tint, scale and depth.
#ifndef CLI_CROWD_H
#define CLI_CROWD_H

#include "common/subject.h"

enum { MOST_ACTORS = 16000000 };

typedef struct crowd_desc {
    uint32_t count;
    uint32_t seed;
    trp_size area;
    trp_filter filter;
} crowd_desc;

typedef struct crowd {
    trp_scene *scene;
    trp_actor *actors;
    double *offsets; ///< Seconds into its clip at which each actor starts; null if the sheet has no clips.
    uint32_t count;
} crowd;

/// Adds the actors to `scene`. Call free_crowd() whatever this returns; that leaves them in the scene.
trp_result create_crowd(crowd *made, trp_scene *scene, const subject *opened, const crowd_desc *desc);
void free_crowd(crowd *made);

/// Shows every actor as it is `seconds` after the start.
trp_result seek_crowd(const crowd *made, double seconds);

#endif
