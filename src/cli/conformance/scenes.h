// The conformance scenes, which `troupe check` and the tests both draw.
#ifndef CLI_CONFORMANCE_SCENES_H
#define CLI_CONFORMANCE_SCENES_H

#include "conformance/random_scene.h"

/// How a scene becomes a picture.
typedef enum scene_route {
    ROUTE_CAPTURE,
    ROUTE_VIEWS,        ///< Captured through several viewports and scissors.
    ROUTE_READBACK,     ///< Drawn into a target, which is read back.
    ROUTE_TARGET_SHOWN, ///< Drawn into a target, which another scene shows.
} scene_route;

typedef enum scene_effect { EFFECT_NONE, EFFECT_PRECOMPILED, EFFECT_FROM_GLSL } scene_effect;

typedef struct conformance_scene {
    const char *name, *about;
    scene_recipe recipe;
    int32_t page_side;
    scene_route route;
    scene_effect effect;
} conformance_scene;

extern const conformance_scene conformance_scenes[];
extern const size_t conformance_scene_count;

/// Null if there is none of that name.
const conformance_scene *find_conformance_scene(const char *name);

#endif
