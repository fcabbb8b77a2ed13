// A benchmark scene, or a user's file, set up in troupe.
#ifndef CLI_BENCH_TRIAL_H
#define CLI_BENCH_TRIAL_H

#include "bench/self_moving.h"
#include "bench/terrain.h"
#include "common/crowd.h"

typedef struct trial_desc {
    const char *name; ///< A scene's, or else a file's.
    uint32_t actors;  ///< Zero is the scene's own number.
    float scale;      ///< Draws the same view with this many times the pixels, each way. Zero is 1.
    trp_size size;    ///< Of the screen, which the actors are spread over. Zero is the scene's own.
    int32_t sprite;   ///< This and the next are for built-in scenes. Zero is the scene's own.
    trp_blend blend;
    subject_options subject;
    trp_renderer_desc renderer;
} trial_desc;

typedef struct trial {
    const char *name;
    workload workload;
    population population;
    subject subject; ///< For a built-in scene, only its renderer is set.
    crowd crowd;     ///< The scene and its actors, in the population's order. For a scene file, only the scene.
    volley volley;   ///< For bullets, which are not in the crowd.
    terrain terrain; ///< Likewise for tiles.
    trp_sheet *sheets[WORKLOAD_MOST_IMAGES]; ///< A built-in scene's.
    trp_size size;                           ///< Pixels.
    trp_image images[WORKLOAD_MOST_IMAGES];  ///< For a scene that repaints: the sheets' images, and what it writes.
    trp_picture paint;
} trial;

/// The most actors that a scene takes.
uint32_t most_actors_of(const workload *scene);

/// Fails for what can be known to be wrong without opening anything.
trp_result check_trial(const trial_desc *desc);

/// Call close_trial() whatever this returns.
trp_result open_trial(trial *opened, const trial_desc *desc);
void close_trial(trial *opened);

/// Makes the actor for one of the population, as that is now.
trp_result add_trial_actor(trial *opened, uint32_t number);

/// The parts of a frame, in order. Those of trp_work lie between the update and the wait.
typedef enum stage {
    STAGE_MOVE,   ///< The benchmark moves its own copy of the positions, or prepares a volley.
    STAGE_UPDATE, ///< Setters, and advancing the clock.
    STAGE_FIRST_WORK,
    STAGE_WAIT = STAGE_FIRST_WORK + TRP_WORK_COUNT, ///< For the device to finish.
    STAGE_COUNT,
} stage;

const char *stage_name(stage part);

/// One frame. Times are milliseconds, and `gpu` is negative if the device cannot tell.
typedef struct sample {
    double started; ///< By now_seconds().
    double whole, cpu, gpu;
    double stages[STAGE_COUNT];
    trp_frame_stats stats;
} sample;

/// Updates and draws frame `number`, which counts up from 0, and waits for the device.
trp_result run_trial_frame(trial *opened, uint32_t number, sample *taken);

/// The same for any scene of the trial's renderer, with no update, so that there is nothing to upload.
trp_result redraw_trial_frame(const trial *opened, trp_scene *scene, sample *taken);

#endif
