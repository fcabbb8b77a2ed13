// Counting shaded pixels on the CPU, since no query that every device has can.
#include "base/rect.h"
#include "frame/renderer.h"
#include "geometry/contour.h"
#include "scene/sync.h"
#include <math.h>

static int32_t first_centre_from(float edge, int32_t start, int32_t length) {
    return (int32_t)fminf(fmaxf(ceilf(edge - 0.5F), (float)start), (float)(start + length));
}

// Where a horizontal line enters and leaves the quad.
static trp_vec2 crossing(const trp_vec2 corners[4], float y) {
    static const int outline[] = {0, 1, 3, 2, 0};
    trp_vec2 span = {INFINITY, -INFINITY};
    for (int side = 0; side < 4; side++) {
        const trp_vec2 from = corners[outline[side]];
        const trp_vec2 to = corners[outline[side + 1]];
        if ((from.y <= y) != (to.y <= y)) {
            const float x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            span = (trp_vec2){fminf(span.x, x), fmaxf(span.y, x)};
        }
    }
    return span;
}

// Each row of `steps`, if there is one, gets a rise where the quad starts and a fall where it ends.
static uint64_t count_quad(const trp_vec2 corners[4], trp_rect area, uint32_t *steps, int32_t width) {
    const float top = fminf(fminf(corners[0].y, corners[1].y), fminf(corners[2].y, corners[3].y));
    const float bottom = fmaxf(fmaxf(corners[0].y, corners[1].y), fmaxf(corners[2].y, corners[3].y));
    const int32_t last = first_centre_from(bottom, area.y, area.height);
    uint64_t total = 0;
    for (int32_t y = first_centre_from(top, area.y, area.height); y < last; y++) {
        const trp_vec2 span = crossing(corners, (float)y + 0.5F);
        const int32_t first = first_centre_from(span.x, area.x, area.width);
        const int32_t end = first_centre_from(span.y, area.x, area.width);
        total += first < end ? (uint64_t)(end - first) : 0;
        if (steps != NULL && first < end) {
            uint32_t *row = steps + (size_t)y * (size_t)width;
            row[first]++;
            row[TRP_MIN(end, width - 1)] -= end < width;
        }
    }
    return total;
}

static trp_rect area_under(const trp_draw_list *list, uint32_t clipping) {
    if (clipping == 0) {
        return list->projection.area;
    }
    const trp_gpu_clipping *in = &list->clippings.records.items[clipping];
    return trp_rect_overlap(list->projection.area,
                            (trp_rect){(int32_t)in->left, (int32_t)in->top, (int32_t)(in->right - in->left),
                                       (int32_t)(in->bottom - in->top)});
}

static uint64_t count_segment(const trp_snapshot *scene, trp_draw_list *list, const trp_segment *segment,
                              uint32_t *steps, const trp_screen *screen) {
    const trp_gpu_layer *layer = &list->gpu_layers.items[segment->layer];
    const trp_features features = list->features | trp_projection_features(&list->projection);
    const uint32_t *slots = trp_draw_list_sequence(list)->slots.items;
    uint64_t total = 0;
    for (size_t i = segment->first; i < segment->end; i++) {
        if (slots[i] != TRP_GAP) {
            const trp_instance instance = trp_instance_of(&scene->streams, features, layer->lag, slots[i]);
            const trp_quad quad = trp_quad_of(&scene->streams, features, &layer->mapping, &instance);
            const uint32_t piece = trp_entry_piece(&scene->streams, slots[i], quad.slot);
            const uint32_t trim = list->occluded ? list->occlusion.trims.items[i] : 0;
            trp_vec2 corners[4];
            trp_quad_corners(&quad, trp_quad_drawn_box(&quad, trim, (float)layer->margin), corners);
            if (!trp_frame_is_on(scene->table, quad.frame, screen->target) &&
                (piece == 0 || trp_contour_of(&scene->streams, &quad, piece, &(trp_contour){0}, corners))) {
                const trp_rect area = area_under(list, trp_clipping_index(&scene->streams, quad.slot, layer->clipping));
                total += count_quad(corners, area, steps, screen->size.width);
            }
        }
    }
    return total;
}

trp_result trp_view_count_pixels(const trp_view *view, uint32_t *overdraw, uint64_t *total) {
    TRP_TRY(trp_view_check(view));
    TRP_NEED(total);
    trp_renderer *renderer = trp_stage_of(view->scene)->renderer;
    trp_screen screen;
    TRP_TRY(trp_view_screen(view, &screen));
    const size_t width = (size_t)screen.size.width;
    const size_t pixels = overdraw != NULL ? width * (size_t)screen.size.height : 0;
    TRP_TRY(trp_scene_sync(view->scene));
    TRP_TRY(trp_stage_show_tiles(view, 1, &screen, &(trp_frame_stats){0}));
    const trp_snapshot snapshot = trp_scene_snapshot(view->scene);
    trp_view_cache *cache = NULL;
    TRP_TRY(trp_stage_update_view(view, &snapshot, &screen, ++renderer->passes, renderer->cost, &(trp_frame_stats){0},
                                  &cache));
    if (pixels > 0) {
        memset(overdraw, 0, pixels * sizeof *overdraw);
    }
    const trp_sequence *sequence = trp_draw_list_sequence(&cache->list);
    *total = 0;
    for (size_t i = 0; i < sequence->segments.count; i++) {
        *total += count_segment(&snapshot, &cache->list, &sequence->segments.items[i], overdraw, &screen);
    }
    for (size_t i = 0; i < pixels; i++) {
        overdraw[i] += i % width > 0 ? overdraw[i - 1] : 0;
    }
    return TRP_OK;
}
