#include "support/maps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static open_map current;
static trp_picture picture;
static trp_hit *hits;

trp_rgba tiles_pixel(int32_t x, int32_t y) {
    return (trp_rgba){(uint8_t)(x * 8), (uint8_t)(y * 16), (uint8_t)((x + y) % 2 * 100 + 100), 255};
}

void write_tiles(void) {
    trp_rgba pixels[16 * 32];
    for (int32_t i = 0; i < 16 * 32; i++) {
        pixels[i] = tiles_pixel(i % 32, i / 32);
    }
    write_png("tiles.png", 32, 16, pixels);
}

const char *write_quoted(const char *name, const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *quote = strchr(copy, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const char *path = write_text(name, copy);
    free(copy);
    return path;
}

const char *map_text(int32_t width, int32_t height, const char *more, const char *body) {
    return text_of("<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8' %s>\n%s</map>",
                   width, height, more, body);
}

const char *csv_layer(const char *attributes, const char *gids) {
    return text_of("<layer %s><data encoding='csv'>%s</data></layer>", attributes, gids);
}

static void note_problem(void *context, trp_severity severity, const char *message) {
    (void)context;
    current.problems =
        text_of("%s%s: %s\n", current.problems, severity == TRP_SEVERITY_ERROR ? "error" : "warning", message);
}

void close_map(void) {
    trp_picture_destroy(&picture);
    trp_world_destroy(current.world);
    free(hits);
    hits = NULL;
    current = (open_map){.problems = ""};
}

int close_map_stage(void **state) {
    close_map();
    return stage_close(state);
}

open_map open_map_file(trp_renderer *renderer, const char *path, trp_world_options options) {
    close_map();
    options.problems.report = note_problem;
    current.result = trp_world_load(renderer, path, &options, &current.world);
    current.scene = trp_world_scene(current.world);
    current.info = trp_world_describe(current.world);
    return current;
}

open_map open_map_text(trp_renderer *renderer, const char *text) {
    write_tiles();
    return open_map_file(renderer, write_quoted("map", text), (trp_world_options){0});
}

open_map open_clean_map(trp_renderer *renderer, const char *text) {
    assert_string_equal(open_map_text(renderer, text).problems, "");
    assert_ok(current.result);
    return current;
}

const trp_picture *draw_map(void) {
    trp_picture_destroy(&picture);
    assert_ok(trp_scene_wait(current.scene, INFINITY));
    assert_ok(trp_scene_capture(current.scene, current.info->size, &picture));
    return &picture;
}

const trp_hit *map_actors(trp_renderer *renderer, size_t *count) {
    const trp_vec2 screen = trp_renderer_screen_size(renderer);
    trp_camera camera = current.info->camera;
    camera.zoom = fminf(screen.x, screen.y) / 4 / (current.info->bounds.width + current.info->bounds.height);
    const trp_view view = {current.scene, &camera};
    const trp_box all = {0, 0, screen.x, screen.y};
    assert_ok(trp_scene_wait(current.scene, INFINITY));
    assert_ok(trp_view_pick_all(&view, all, NULL, 0, count));
    free(hits);
    hits = calloc(*count + 1, sizeof *hits);
    assert_non_null(hits);
    assert_ok(trp_view_pick_all(&view, all, hits, *count, count));
    for (size_t i = 0; i < *count / 2; i++) {
        const trp_hit front = hits[i];
        hits[i] = hits[*count - 1 - i];
        hits[*count - 1 - i] = front;
    }
    return hits;
}
