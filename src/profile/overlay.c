// The overlay's scene, and the statistics in it: two columns of text on a dark plate.
#include "frame/renderer.h"

#include <math.h>
#include <stdio.h>
#include <troupe/text.h>

/// In pixels of the font.
enum { MARGIN = 4, PADDING = 4, COLUMN_GAP = 6 };

/// The font is doubled on a screen at least this large.
enum { ROOMY_WIDTH = 1100, ROOMY_HEIGHT = 600 };

static const double REFRESH_SECONDS = 0.5;

/// Behind whatever the program adds.
static const float PLATE_DEPTH = -2;

static const char names[] = "backend\nframes\nslowest\nlibrary\ndevice\nactors\ndrawn\ndraw calls\nuploaded\nmemory";

trp_result trp_renderer_get_overlay(trp_renderer *renderer, trp_scene **scene) {
    TRP_NEED(renderer);
    TRP_NEED(scene);
    if (renderer->overlay.scene == NULL) {
        TRP_TRY(trp_scene_create(renderer, NULL, &renderer->overlay.scene));
    }
    *scene = renderer->overlay.scene;
    return TRP_OK;
}

static void count_frame(struct trp_overlay_tally *tally, const trp_profile_frame *frame) {
    tally->frames++;
    tally->seconds += frame->seconds;
    tally->slowest = fmax(tally->slowest, frame->seconds);
    tally->upload_bytes += frame->stats.upload_bytes;
    tally->library_seconds -= frame->stats.driver_seconds;
    for (trp_work work = 0; work < TRP_WORK_COUNT; work++) {
        tally->library_seconds += frame->stats.work_seconds[work];
    }
}

// The device's line is padded, so that the plate keeps its width.
static void write_figures(const trp_renderer *renderer, char *text, size_t size) {
    const struct trp_overlay_tally *tally = &renderer->overlay.tally;
    const trp_frame_stats *stats = &renderer->profiler.latest.stats;
    const trp_device_info *device = &renderer->info;
    char device_time[32] = "unknown";
    if (renderer->profiler.newest_frame.seconds >= 0) {
        snprintf(device_time, sizeof device_time, "%.2f ms", renderer->profiler.newest_frame.seconds * 1e3);
    }
    snprintf(text, size, "%s%s\n%.0f a second\n%.2f ms\n%.2f ms\n%-13s\n%zu\n%zu\n%zu\n%.1f KiB\n%.1f MiB",
             trp_backend_name(device->backend), device->software && device->backend != TRP_BACKEND_CPU ? " on CPU" : "",
             tally->frames / tally->seconds, tally->slowest * 1e3,
             fmax(0, tally->library_seconds * 1e3 / tally->frames), device_time, stats->actors, stats->drawn,
             stats->draw_calls, (double)tally->upload_bytes / tally->frames / 0x1p10,
             (double)renderer->gpu.bytes / 0x1p20);
}

// The program may have destroyed any of these already.
static void remove_panel(trp_overlay *overlay) {
    if (overlay->plate.id != 0) {
        (void)trp_actor_destroy(overlay->scene, overlay->plate);
    }
    const trp_label labels[] = {overlay->names, overlay->figures};
    for (size_t i = 0; i < TRP_COUNT_OF(labels); i++) {
        if (labels[i].id != 0) {
            (void)trp_label_destroy(overlay->scene, labels[i]);
        }
    }
    overlay->plate = (trp_actor){0};
    overlay->names = overlay->figures = (trp_label){0};
}

// It is an image and not a shape, which would have the device compile another shader.
static trp_result create_plate(trp_renderer *renderer, trp_box box, trp_actor *plate) {
    static const uint8_t pixel[] = {16, 18, 28, 216};
    trp_actor_desc desc = trp_actor_desc_default();
    TRP_TRY(trp_image_acquire(renderer, &(trp_image_desc){.url = "troupe:/overlay/plate", .pixels = {pixel, 1, 1}},
                              &desc.source.image));
    desc.position = (trp_vec2){box.x + box.width / 2, box.y + box.height / 2};
    desc.size = (trp_vec2){box.width, box.height};
    desc.fit = TRP_FIT_STRETCH;
    desc.depth = PLATE_DEPTH;
    const trp_result result = trp_actor_create(renderer->overlay.scene, &desc, plate);
    (void)trp_image_release(renderer, desc.source.image);
    return result;
}

static trp_result create_panel(trp_renderer *renderer, const char *text, trp_overlay *made) {
    const float scale = made->screen.x >= ROOMY_WIDTH && made->screen.y >= ROOMY_HEIGHT ? 2 : 1;
    trp_label_desc figures = trp_label_desc_default();
    figures.text = text;
    figures.scale = (trp_vec2){scale, scale};
    figures.depth = PLATE_DEPTH + 1;
    trp_label_desc column = figures;
    column.text = names;
    column.tint = (trp_rgb){150, 162, 190};
    trp_vec2 left;
    trp_vec2 right;
    TRP_TRY(trp_label_measure(made->scene, &column, &left));
    TRP_TRY(trp_label_measure(made->scene, &figures, &right));
    const float width = left.x + right.x + (COLUMN_GAP + 2 * PADDING) * scale;
    const trp_box box = {floorf(made->screen.x) - MARGIN * scale - width, MARGIN * scale, width,
                         left.y + 2 * PADDING * scale};
    column.position = (trp_vec2){box.x + PADDING * scale, box.y + PADDING * scale};
    figures.position = (trp_vec2){column.position.x + left.x + COLUMN_GAP * scale, column.position.y};
    TRP_TRY(trp_label_create(made->scene, &column, &made->names));
    TRP_TRY(trp_label_create(made->scene, &figures, &made->figures));
    return create_plate(renderer, box, &made->plate);
}

// The new panel is made before the old one goes, so that their images stay loaded.
static trp_result refresh(trp_renderer *renderer) {
    trp_overlay *overlay = &renderer->overlay;
    const trp_profile_frame *latest = &renderer->profiler.latest;
    if (overlay->next_frame < renderer->profiler.now.number) {
        overlay->next_frame = renderer->profiler.now.number;
        count_frame(&overlay->tally, latest);
    }
    trp_overlay made = {overlay->scene, refresh, .screen = trp_renderer_screen_size(renderer),
                        .next_frame = overlay->next_frame};
    const bool is_current = overlay->plate.id != 0 && made.screen.x == overlay->screen.x &&
                            made.screen.y == overlay->screen.y && overlay->tally.seconds < REFRESH_SECONDS;
    if (is_current || overlay->tally.seconds <= 0) {
        return TRP_OK;
    }
    char text[512];
    write_figures(renderer, text, sizeof text);
    const trp_result result = create_panel(renderer, text, &made);
    remove_panel(result == TRP_OK ? overlay : &made);
    *overlay = result == TRP_OK ? made : *overlay;
    return result;
}

trp_result trp_renderer_show_statistics(trp_renderer *renderer, bool shown) {
    TRP_NEED(renderer);
    trp_overlay *overlay = &renderer->overlay;
    trp_profiler *profiler = &renderer->profiler;
    if (shown == profiler->feeds_overlay) {
        return TRP_OK;
    }
    trp_scene *scene = NULL;
    TRP_TRY(trp_renderer_get_overlay(renderer, &scene));
    remove_panel(overlay);
    *overlay = (trp_overlay){scene, shown ? refresh : NULL, .next_frame = profiler->now.number};
    profiler->feeds_overlay = shown;
    if (!profiler->zones.is_recording) {
        trp_profiler_restart_frame(profiler);
    }
    return TRP_OK;
}
