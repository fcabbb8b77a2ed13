// The ways in which a conformance scene becomes a picture.
#ifndef CLI_CONFORMANCE_ROUTES_H
#define CLI_CONFORMANCE_ROUTES_H

#include "conformance/scenes.h"

enum { MOST_ROUTE_VIEWS = 4 };

/// Fills in the views that the route draws, and returns how many they are.
size_t route_views(scene_route route, trp_scene *scene, trp_view views[MOST_ROUTE_VIEWS]);

/// Draws the scene at the renderer's size, into a picture that the caller destroys.
trp_result route_draw(scene_route route, trp_renderer *renderer, trp_scene *scene, trp_picture *picture);

#endif
