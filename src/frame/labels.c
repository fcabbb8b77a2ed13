#include "frame/labels.h"

#include "scene/scene.h"
#include "view/stopwatch.h"

static trp_result see_layers(const trp_view *view, const trp_screen *screen) {
    trp_scene *scene = view->scene;
    const trp_projection projection = trp_projection_of(view, screen);
    trp_layer_filter filter;
    trp_layer_filter_begin(&filter, view);
    trp_layer_projection projected = {0};
    for (size_t i = 0; i < scene->layers.count; i++) {
        const trp_layer_desc *layer = &scene->layers.items[i].desc;
        if (trp_layer_filter_shows(&filter, i, layer)) {
            trp_project_layer(&projection, layer, &projected);
            TRP_TRY(scene->label_calls->see_layer(scene, (uint16_t)i, projected.mapping.view));
        }
    }
    return TRP_OK;
}

trp_result trp_labels_sharpen(const trp_view *views, size_t count, const trp_screen *screen, trp_frame_stats *stats) {
    for (size_t i = 0; i < count; i++) {
        TRP_TRY(views[i].scene->label_calls != NULL ? see_layers(&views[i], screen) : TRP_OK);
    }
    for (size_t i = 0; i < count; i++) {
        trp_scene *scene = views[i].scene;
        if (scene->label_calls != NULL) {
            double mark = trp_os_seconds();
            TRP_TRY(scene->label_calls->sharpen(scene, screen->target != NULL));
            trp_stats_lap(stats, scene->zones, TRP_WORK_IMAGES, &mark);
        }
    }
    return TRP_OK;
}
