// One frame, from a scene's changes to the device's pass.
#include "cache/uploads.h"
#include "frame/renderer.h"

enum { LARGEST_TILE = 4096, LARGEST_PICTURE_SIDE = 1 << 20 };

/// Where a frame goes.
typedef struct target {
    trp_size size;
    float content_scale;
    uint8_t *rgba; ///< Null to present it.
} target;

static trp_result draw_shot(trp_stage *stage, const trp_shot *shot, bool present) {
    trp_renderer *renderer = stage->renderer;
    trp_scene *scene = &stage->scene;
    const float alpha = (float)scene->background.a / 255;
    trp_pass pass = {
        .size = shot->size,
        .present = present,
        .vsync = renderer->vsync,
        .clear = {(float)scene->background.r / 255 * alpha, (float)scene->background.g / 255 * alpha,
                  (float)scene->background.b / 255 * alpha, alpha},
    };
    TRP_TRY(trp_draw_list_update(&stage->list, scene, shot));
    if (stage->list.slots.count > 0 && scene->bindings.table.pages.count > 0) {
        TRP_TRY(trp_mirror_update(&stage->mirror, scene, &stage->list, trp_features_of(scene, &stage->list)));
        TRP_TRY(trp_batches_build(&stage->batches, scene, &stage->list, &stage->mirror, shot));
        pass.batches = stage->batches.items;
        pass.batch_count = stage->batches.count;
        renderer->stats.drawn += stage->list.slots.count;
        renderer->stats.draw_calls += pass.batch_count;
    }
    return trp_gpu_draw(&renderer->gpu, &pass);
}

static trp_result draw_tiles(trp_stage *stage, const target *to) {
    trp_renderer *renderer = stage->renderer;
    const int32_t side = to->rgba != NULL ? TRP_MIN(renderer->max_target_side, LARGEST_TILE) : INT32_MAX / 2;
    const size_t stride = (size_t)to->size.width * 4;
    for (int32_t y = 0; y < to->size.height; y += side) {
        for (int32_t x = 0; x < to->size.width; x += side) {
            const trp_rect tile = {x, y, TRP_MIN(side, to->size.width - x), TRP_MIN(side, to->size.height - y)};
            const trp_shot shot = trp_shot_make(&stage->scene.camera, to->size, to->content_scale, tile);
            TRP_TRY(draw_shot(stage, &shot, to->rgba == NULL));
            if (to->rgba != NULL) {
                TRP_TRY(trp_gpu_read(&renderer->gpu, to->rgba + (size_t)y * stride + (size_t)x * 4, stride));
            }
        }
    }
    return TRP_OK;
}

static trp_result try_frame(trp_stage *stage, const target *to) {
    trp_renderer *renderer = stage->renderer;
    if (renderer->gpu.lost) {
        TRP_TRY(trp_renderer_recover(renderer));
    }
    renderer->stats = (trp_frame_stats){.actors = trp_scene_actor_count(&stage->scene)};
    trp_gpu_enter(&renderer->gpu);
    trp_uploads_step(&renderer->cache);
    trp_result result = trp_scene_sync(&stage->scene);
    if (result == TRP_OK) {
        result = draw_tiles(stage, to);
    }
    trp_gpu_leave(&renderer->gpu);
    renderer->stats.gpu_seconds = renderer->gpu.device->gpu_seconds;
    return result;
}

static trp_result draw_frame(trp_stage *stage, const target *to) {
    trp_renderer *renderer = stage->renderer;
    trp_gpu *gpu = &renderer->gpu;
    gpu->driver_seconds = 0;
    trp_result result = try_frame(stage, to);
    if (result == TRP_OK && gpu->lost) {
        result = try_frame(stage, to);
    }
    renderer->stats.upload_bytes = gpu->uploaded;
    renderer->stats.driver_seconds = gpu->driver_seconds;
    gpu->uploaded = 0;
    return result == TRP_OK && gpu->lost
               ? TRP_FAIL(TRP_ERROR_DEVICE_LOST, "the device was lost again as soon as it was reopened")
               : result;
}

trp_result trp_scene_draw(trp_scene *scene) {
    TRP_NEED(scene);
    trp_stage *stage = trp_stage_of(scene);
    return draw_frame(stage, &(target){stage->renderer->size, stage->renderer->content_scale});
}

trp_result trp_scene_capture(trp_scene *scene, trp_size size, trp_picture *picture) {
    TRP_NEED(scene);
    TRP_NEED(picture);
    trp_stage *stage = trp_stage_of(scene);
    const trp_renderer *renderer = stage->renderer;
    const bool own_size = size.width != 0 || size.height != 0;
    target to = {own_size ? size : renderer->size, own_size ? 1 : renderer->content_scale};
    if (to.size.width <= 0 || to.size.height <= 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "cannot capture %d x %d pixels", to.size.width, to.size.height);
    }
    if (TRP_MAX(to.size.width, to.size.height) > LARGEST_PICTURE_SIDE) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "%d x %d is over the limit for a capture, of %d a side", to.size.width,
                        to.size.height, LARGEST_PICTURE_SIDE);
    }
    to.rgba = trp_allocate(scene->allocator, (size_t)to.size.height, (size_t)to.size.width * 4);
    if (to.rgba == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = draw_frame(stage, &to);
    if (result != TRP_OK) {
        trp_free(scene->allocator, to.rgba);
        return result;
    }
    trp_unpremultiply(to.rgba, (size_t)to.size.width * (size_t)to.size.height);
    *picture = (trp_picture){to.size.width, to.size.height, to.rgba, *scene->allocator};
    return TRP_OK;
}
