// A libFuzzer target for GameKumo projects. It touches no file and no network.
#include <stdlib.h>
#include <string.h>
#include <troupe/troupe.h>

#define FOLDER "mock:/"

static const char sheet[] =
    "{\"texture\": \"a.png\", \"tile_grid\": {\"tile_width\": 8, \"tile_height\": 8},"
    " \"animations\": [{\"name\": \"walk\", \"frames\": [{\"frame\": 1, \"duration_ms\": 90}]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void insist(bool holds) {
    if (!holds) {
        abort();
    }
}

// Only in the mock folder may a file be "not found", which leaves it to troupe.
static trp_result serve(void *context, const char *url, trp_sink *sink) {
    (void)context;
    if (strstr(url, FOLDER) != url) {
        return trp_error_set(TRP_ERROR_IO, "is not in the mock folder");
    }
    if (strstr(url, ".json") != NULL) {
        return trp_sink_write(sink, sheet, strlen(sheet));
    }
    return strstr(url, ".png") != NULL ? trp_sink_write(sink, "image", sizeof "image") : TRP_ERROR_NOT_FOUND;
}

static trp_result paint(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context, (void)file;
    return trp_canvas_allocate(canvas, (trp_size){16, 16}, &(uint8_t *){NULL});
}

static void note_error(void *failed, trp_severity severity, const char *message) {
    insist(message[0] != '\0');
    *(bool *)failed |= severity == TRP_SEVERITY_ERROR;
}

static void question(const trp_world *world, const trp_node *node) {
    insist(node->id == NULL || trp_world_find(world, node->id) == node);
    insist(trp_node_actor(node).id == 0 || trp_world_node_of(world, trp_node_actor(node)) == node);
    for (const trp_attribute *at = NULL; (at = trp_node_next_attribute(node, at)) != NULL;) {
        insist(at->text[0] != '\0' && (at->kind == TRP_ATTRIBUTE_NODE) == (at->node != NULL));
    }
    const trp_node *child = NULL;
    for (size_t i = 0; (child = trp_node_child(node, i)) != NULL; i++) {
        if (child->parent == node) {
            question(world, child);
        }
    }
}

// Loading has checked every layout, so only a limit can keep one from showing.
static void play(trp_world *world) {
    const trp_world_info *info = trp_world_describe(world);
    question(world, info->root);
    insist(trp_scene_advance(trp_world_scene(world), 0.3) == TRP_OK);
    insist(trp_scene_draw(trp_world_scene(world)) == TRP_OK);
    for (size_t i = 0; i < info->layout_count; i++) {
        const trp_result result = trp_world_show_layout(world, info->layouts[i]->name);
        insist(result == TRP_OK || result == TRP_ERROR_LIMIT);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const trp_renderer_desc desc = {
        .backend = TRP_BACKEND_NULL,
        .loading = TRP_LOADING_INLINE,
        .size = {48, 48},
        .cache.page_side = 256,
        .limits = {.image_side = 256, .file_bytes = 1 << 18, .nesting = 16, .actors = 500},
        .io = {.base_url = FOLDER, .reader = {serve}, .decoder = {paint}},
    };
    trp_renderer *renderer = NULL;
    insist(trp_renderer_create(&desc, &renderer) == TRP_OK);
    bool failed = false;
    const trp_world_options options = {{note_error, &failed}, {data, size}, .allow_missing_images = size % 2 == 0};
    trp_world *world = NULL;
    insist((trp_world_load(renderer, "game.kumo", &options, &world) != TRP_OK) == failed && failed == (world == NULL));
    if (world != NULL) {
        play(world);
    }
    trp_world_destroy(world);
    insist(trp_renderer_cache_stats(renderer).images == 0);
    trp_renderer_destroy(renderer);
    return 0;
}
