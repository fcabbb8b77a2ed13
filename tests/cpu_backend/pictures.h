// The pictures of a random scene, for comparing one renderer's with another's.
#ifndef CPU_BACKEND_PICTURES_H
#define CPU_BACKEND_PICTURES_H

#include "conformance/scenes.h"

/// Larger than the conformance scenes, so that they take many bands and chunks.
extern const conformance_scene large_scenes[];
extern const size_t large_scene_count;

/// Draws a scene on a renderer of its own, after some changes. The caller destroys the picture.
trp_result draw_scene(const conformance_scene *scene, trp_renderer_desc desc, trp_picture *picture);

#endif
