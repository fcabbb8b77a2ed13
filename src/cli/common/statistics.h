// What a frame took, as every command that draws reports it.
#ifndef CLI_STATISTICS_H
#define CLI_STATISTICS_H

#include "common/json.h"

typedef struct statistics {
    trp_device_info device;
    trp_frame_stats frame;
    trp_cache_stats cache;
} statistics;

/// Of the renderer's latest draw or capture.
statistics gather_statistics(const trp_renderer *renderer);

/// Adds the keys to `object`, and returns it.
cJSON *add_statistics(cJSON *object, const statistics *figures);

/// Only the keys that say what drew.
void add_device(cJSON *object, const trp_device_info *device);

/// The statistics for people, on stdout.
void print_statistics(const statistics *figures);

/// Prints the device's name on stdout, marked if it is software, with no newline.
void print_device(const trp_device_info *device);

#endif
