// `troupe inspect` for a file that loads as a world.
#ifndef CLI_INSPECT_SCENE_H
#define CLI_INSPECT_SCENE_H

#include "inspect/survey.h"

/// Prints what the scene holds, and leaves its problems in the zeroed `found`. `layout` may be null.
/// Sets `is_world` if it is a scene. Otherwise it does nothing, and the survey of a sheet finds any problems.
trp_result inspect_scene(const char *url, const trp_load_options *load, const char *layout, bool as_json, survey *found,
                         bool *is_world);

#endif
