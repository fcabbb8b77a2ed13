#include "pictures.h"

#include "common/report.h"
#include "conformance/routes.h"

enum {
    ON_PIXELS = USE_PACKING | USE_HOLES | USE_CLIPS | USE_FLIPS | USE_ORDER | USE_TINT,
    MOVED = USE_FRACTIONS | USE_ROTATION | USE_SIZES | USE_CAMERA,
};

const conformance_scene large_scenes[] = {
    {"many opaque", "", {ON_PIXELS, 3, 5000, {333, 210}, 1}, 256},
    {"many translucent", "", {ON_PIXELS | USE_TRANSLUCENCY | USE_GIANTS | USE_ADDED, 3, 5000, {333, 210}, 1}, 256},
    {"many moved", "", {ON_PIXELS | MOVED | USE_FILTERS | USE_MIPMAPS | USE_BLENDS, 2, 2500, {333, 210}, 1.5F}, 256},
};

const size_t large_scene_count = COUNT_OF(large_scenes);

static trp_result draw_on(trp_renderer *renderer, const conformance_scene *scene, random_scene **made,
                          trp_picture *picture) {
    TRY(random_scene_create(renderer, &scene->recipe, 7, made));
    TRY(random_scene_advance(*made, 0.317));
    TRY(random_scene_change_view(*made));
    return route_draw(scene->route, renderer, random_scene_handle(*made), picture);
}

trp_result draw_scene(const conformance_scene *scene, trp_renderer_desc desc, trp_picture *picture) {
    trp_renderer *renderer = NULL;
    random_scene *made = NULL;
    desc.cache.page_side = scene->page_side;
    desc.loading = TRP_LOADING_INLINE;
    TRY(trp_renderer_create(&desc, &renderer));
    const trp_result result = draw_on(renderer, scene, &made, picture);
    random_scene_destroy(made);
    trp_renderer_destroy(renderer);
    return result;
}
