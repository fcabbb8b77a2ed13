// `troupe inspect` for a GameKumo project or a Tiled map.
#ifndef CLI_INSPECT_SCENE_H
#define CLI_INSPECT_SCENE_H

#include "inspect/survey.h"

/// False for a file that cannot be read or parsed, whose problems the survey of a sheet then finds.
bool is_scene(const char *url, const trp_load_options *load);

/// Prints what the scene holds, and leaves its problems in the zeroed `found`. `layout` may be null.
trp_result inspect_scene(const char *url, const trp_load_options *load, const char *layout, bool as_json,
                         survey *found);

#endif
