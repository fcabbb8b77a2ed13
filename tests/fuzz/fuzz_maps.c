// A libFuzzer target for Tiled maps and worlds, and LDtk projects, in the form that starts with FUZZ_FIRST. It touches
// no file and no network. Form feeds cut an input into files: the one that is opened, then any ".tileset" or ".ldtkl",
// then any ".template", then any ".map".
#include "formats/tiled/pattern.h"
#include "formats/tiled/tileset_sheet.h"
#include "mocks.h"
#include <stdlib.h>
#include <string.h>
#include <troupe/troupe.h>
#include <troupe/world.h>

#define FOLDER "mock:/"

// Small limits keep each run quick, and let short inputs reach them.
static const trp_limits limits = {.image_side = 256, .file_bytes = 1 << 18, .nesting = 16, .actors = 2000};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static trp_bytes part_of(trp_bytes input, int number) {
    const char *end = memchr(input.data, '\f', input.size);
    const size_t size = end != NULL ? (size_t)(end - (const char *)input.data) : input.size;
    if (number == 0 || end == NULL) {
        return (trp_bytes){input.data, size};
    }
    return part_of((trp_bytes){end + 1, input.size - size - 1}, number - 1);
}

// Only in the mock folder may a file be "not found", which leaves it to troupe.
static trp_result read_mock(void *input, const char *url, trp_sink *sink) {
    if (strncmp(url, FOLDER, strlen(FOLDER)) != 0) {
        return trp_error_set(TRP_ERROR_IO, "is outside the mock folder");
    }
    if (strstr(url, "missing") != NULL) {
        return TRP_ERROR_NOT_FOUND;
    }
    int number = strstr(url, ".ldtkl") != NULL;
    static const char *const endings[] = {".tileset", ".template", ".map"};
    for (int i = 0; i < 3; i++) {
        number = strstr(url, endings[i]) != NULL ? i + 1 : number;
    }
    const trp_bytes part = part_of(*(const trp_bytes *)input, number);
    return trp_sink_write(sink, part.data, part.size);
}

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void walk(const trp_world *world, const trp_node *node) {
    require(node->id == NULL || trp_world_find(world, node->id) == node);
    for (const trp_attribute *at = NULL; (at = trp_node_next_attribute(node, at)) != NULL;) {
        require(at->text != NULL && trp_node_attribute(node, at->name) == at);
    }
    for (int32_t i = 0; i < 16; i++) {
        const trp_cell cell = trp_node_cell(node, (trp_point){i % 4 - 1, i / 4 - 1});
        require(cell.tile == NULL || cell.tile->parent == cell.tileset);
    }
    for (size_t i = 0; trp_node_child(node, i) != NULL; i++) {
        walk(world, trp_node_child(node, i));
    }
}

// Loading has checked every level, so only a limit can keep one from showing.
static void play(trp_world *world) {
    const trp_world_info *info = trp_world_describe(world);
    for (size_t i = 0; i <= info->layout_count; i++) {
        const trp_result result = i > 0 ? trp_world_show_layout(world, info->layouts[i - 1]->name) : TRP_OK;
        require(result == TRP_OK || result == TRP_ERROR_LIMIT);
        require(trp_scene_advance(trp_world_scene(world), 0.25) == TRP_OK);
        const trp_result drawn = trp_scene_draw(trp_world_scene(world));
        require(drawn == TRP_OK || (drawn == TRP_ERROR_LIMIT && strstr(trp_error_message(), "tiles") != NULL));
    }
    walk(world, info->root);
}

// The mock folder cannot be listed. So a fifth part is a world's pattern, and the sixth a name to try it on.
static void try_pattern(trp_bytes input) {
    trp_loader loader;
    trp_loader_begin(&loader, NULL);
    const trp_bytes parts[] = {part_of(input, 4), part_of(input, 5)};
    const char *name = trp_loader_copy(&loader, parts[1].data, parts[1].size);
    const trp_pattern *pattern = trp_pattern_read(
        (trp_field){{&loader, .fault = TRP_ERROR_FORMAT}, trp_loader_copy(&loader, parts[0].data, parts[0].size)});
    trp_bytes found[2];
    if (pattern != NULL && trp_pattern_match(pattern, name, found)) {
        require((const char *)found[0].data + found[0].size <= (const char *)found[1].data);
        require((const char *)found[1].data + found[1].size <= name + strlen(name));
    }
    require((trp_loader_end(&loader) == TRP_OK) == (pattern != NULL));
}

static void load_tileset_alone(trp_io io) {
    const trp_load_options options = {.read = {.io = io, .limits = limits}};
    trp_sheet *sheet = NULL;
    const trp_sheet_format *format = &trp_format_tileset;
    require((trp_sheet_load_as(&format, 1, "a.tileset", &options, &sheet) == TRP_OK) == (sheet != NULL));
    trp_sheet_release(sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || data[0] != FUZZ_FIRST) {
        return 0;
    }
    trp_bytes input = {data, size};
    const trp_renderer_desc desc = {
        .backend = TRP_BACKEND_NULL,
        .size = {64, 64},
        .loading = TRP_LOADING_INLINE,
        .cache.page_side = 256,
        .io = {.base_url = FOLDER, .reader = {read_mock, &input}, .decoder = {decode_mock}},
        .limits = limits,
    };
    trp_renderer *renderer = NULL;
    require(trp_renderer_create(&desc, &renderer) == TRP_OK);
    size_t error_count = 0;
    const trp_world_options options = {.problems = {count_errors, &error_count}, .allow_missing_images = size % 2 == 0};
    trp_world *world = NULL;
    const trp_result result = trp_world_load(renderer, "map", &options, &world);
    require((result == TRP_OK) == (error_count == 0) && (result == TRP_OK) == (world != NULL));
    if (world != NULL) {
        play(world);
    }
    trp_world_destroy(world);
    require(trp_renderer_cache_stats(renderer).images == 0);
    trp_renderer_destroy(renderer);
    load_tileset_alone(desc.io);
    try_pattern(input);
    return 0;
}
