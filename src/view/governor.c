#include "view/governor.h"

#include "base/memory.h"

enum {
    PATIENCE = 3,
    REST_FRAMES = 240,
};

// No CPU tests a sprite faster, so a device that draws one in less has nothing to gain from a trial.
static const double FASTEST_TEST_SECONDS = 20e-9;

// Hardware that finishes a frame sooner than this is not what holds the frame rate back.
static const double BUSY_DEVICE_SECONDS = 4e-3;

bool trp_governor_wants(trp_governor *governor, const trp_device_cost *cost, size_t sprites) {
    if (cost->mode != TRP_OCCLUSION_AUTO) {
        return cost->mode == TRP_OCCLUSION_ON;
    }
    if (governor->rest > 0) {
        governor->rest--;
        return false;
    }
    // Nor can a pass gain if it took longer than the device's whole frame.
    const bool busy = cost->sprite_seconds > FASTEST_TEST_SECONDS &&
                      cost->sprite_seconds * (double)sprites > TRP_MAX(BUSY_DEVICE_SECONDS, governor->pass_seconds);
    return sprites >= TRP_FEWEST_OCCLUDED && (cost->software || busy);
}

void trp_governor_learn(trp_governor *governor, const trp_device_cost *cost, double seconds, double sprites_saved) {
    const bool pays = cost->sprite_seconds > 0 ? sprites_saved * cost->sprite_seconds > seconds : sprites_saved > 0;
    governor->pass_seconds = seconds;
    governor->losses = pays ? 0 : governor->losses + 1;
    // After a rest, one more loss is enough.
    if (governor->losses >= PATIENCE) {
        governor->losses = PATIENCE;
        governor->rest = REST_FRAMES;
    }
}
