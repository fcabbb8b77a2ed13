// A renderer of a test's own, whose memory, files, jobs and device are all watched.
#ifndef SUPPORT_RIG_H
#define SUPPORT_RIG_H

#include "support/archive.h"
#include "support/meter.h"
#include "support/props.h"
#include "support/spy.h"

enum { RIG_SIDE = 128, RIG_PAGE_SIDE = 256, RIG_PAGE_BYTES = RIG_PAGE_SIDE * RIG_PAGE_SIDE * 4, RIG_MOST_JOBS = 1024 };

typedef struct held_job {
    void (*run)(void *job);
    void *job;
} held_job;

typedef struct rig {
    trp_renderer_desc desc; ///< Loads inline, into small pages. Change it before rig_start().
    trp_renderer *renderer;
    trp_scene *scene;
    trp_picture picture; ///< The latest rig_capture().
    meter memory;
    archive art;
    spy device;
    held_job jobs[RIG_MOST_JOBS]; ///< Oldest first.
    size_t job_count;
} rig;

/// Entries for a cmocka test list. `*state` is a rig that has not started. Its end is checked as by rig_stop().
#define RIG_NULL(test) TEST_ON(TRP_BACKEND_NULL, test, rig_set_up, rig_tear_down)
#define RIG_ONE(test) TEST_ON(USUAL_BACKEND, test, rig_set_up, rig_tear_down)
#define RIG_DRIVERS(test) TEST_ON_DRIVERS(test, rig_set_up, rig_tear_down)
#define RIG_EACH(test) TEST_ON_EACH(test, rig_set_up, rig_tear_down)

int rig_set_up(void **state);
int rig_tear_down(void **state);

/// Makes the renderer and a scene, and returns `on`.
rig *rig_start(rig *on);

/// rig_start(), with loads that run only when the test says so.
rig *rig_start_holding(rig *on);

/// Destroys the renderer, and asserts that it left nothing behind, on the host or the device, and broke no rule of the
/// device or the driver. The rig can start again.
void rig_stop(rig *on);

/// Runs one held job. The renderer sees its result at its next draw, update or wait.
void rig_run_job(rig *on, size_t index);

/// Runs held jobs and updates the renderer until no load is pending.
void rig_settle(rig *on);

trp_image rig_acquire(rig *on, const char *url);
trp_image_info rig_info(const rig *on, trp_image image);
trp_cache_stats rig_stats(const rig *on);

/// Adds an actor with its top left corner at (x, y). Neither this nor rig_capture() waits for a load.
trp_actor rig_show(rig *on, trp_source source, int32_t x, int32_t y);
const trp_picture *rig_capture(rig *on);

/// rig_capture(), into a picture that the caller frees.
trp_picture rig_keep_picture(rig *on);

trp_frame_info rig_frame(const rig *on, trp_actor actor);

/// Advances by no time, and returns the events.
trp_events rig_events(rig *on);

/// Destroys the scene, asserts that every statistic is 0 and the device holds nothing, and makes a new scene.
#define assert_empties(on) check_empties(on, __FILE__, __LINE__)
void check_empties(rig *on, const char *file, int line);

/// Asserts that a picture has an archive's image at (x, y).
#define assert_art(picture, art, x, y) check_art(picture, art, (trp_point){x, y}, __FILE__, __LINE__)
void check_art(const trp_picture *picture, const archive_file *art, trp_point corner, const char *file, int line);

#endif
