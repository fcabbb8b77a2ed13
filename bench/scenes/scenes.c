// Shows how the time and memory of trp_world_load() grow with a scene's size, and that it draws in one call.
#include "common/options.h"
#include <cJSON.h>
#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROW = 1000, CELL = 8, REPEATS = 3 };

// Quadratic work would grow a hundredfold.
static const double MOST_GROWTH = 30;

typedef struct scene_kind {
    const char *name;
    void (*write)(FILE *file, size_t rows);
    size_t rows;
} scene_kind;

typedef struct cost {
    double seconds;
    size_t peak, kept;
} cost;

// Global, since cJSON's hooks take no context.
static size_t held, peak;

static void *tally(void *context, void *block, size_t size) {
    (void)context;
    const size_t before = malloc_usable_size(block);
    void *moved = size > 0 ? realloc(block, size) : (free(block), NULL);
    if (moved != NULL || size == 0) {
        held += malloc_usable_size(moved) - before;
        peak = held > peak ? held : peak;
    }
    return moved;
}

static void *tally_new(size_t size) {
    return tally(NULL, NULL, size);
}

static void tally_free(void *block) {
    tally(NULL, block, 0);
}

static trp_result serve_image(void *context, const char *url, trp_sink *sink) {
    (void)context, (void)url;
    return trp_sink_write(sink, "image", sizeof "image");
}

static trp_result decode_image(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context, (void)file;
    uint8_t *rgba = NULL;
    TRY(trp_canvas_allocate(canvas, (trp_size){4 * CELL, CELL}, &rgba));
    memset(rgba, UINT8_MAX, sizeof(trp_rgba) * 4 * CELL * CELL);
    return TRP_OK;
}

static void write_project(FILE *file, size_t rows) {
    fprintf(file,
            "{\"type\": \"game\", \"config\": {\"width\": %d, \"height\": %zu},"
            "\"textures\": [{\"id\": \"t\", \"config\": {\"src\": \"page.png\"}}],"
            "\"classes\": [{\"id\": \"c\", \"config\": {\"image\": \"t\"}, \"behaviours\": [{\"id\": \"b\"}]}],"
            "\"layouts\": [{\"layers\": [{\"instances\": [",
            ROW * CELL, rows * CELL);
    for (size_t i = 0; i < rows * ROW; i++) {
        fprintf(
            file,
            "%s{\"id\": \"%020zu\", \"type\": \"instance\", \"inherit\": \"c\", \"config\": {"
            "\"x\": {\"value\": \"%zu\", \"type\": \"integer\"}, \"y\": {\"value\": \"%zu\", \"type\": \"integer\"}}}",
            i > 0 ? ",\n" : "", i, i % ROW * CELL, i / ROW * CELL);
    }
    fputs("]}]}]}", file);
}

static void write_map(FILE *file, size_t rows) {
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%zu' tilewidth='%d' tileheight='%d'>"
            "<tileset firstgid='1' tilewidth='%d' tileheight='%d' tilecount='4' columns='4'>"
            "<image source='page.png' width='%d' height='%d'/></tileset>"
            "<layer width='%d' height='%zu'><data encoding='csv'>",
            ROW, rows, CELL, CELL, CELL, CELL, 4 * CELL, CELL, ROW, rows);
    for (size_t i = 0; i < rows * ROW; i++) {
        fprintf(file, "%s%zu", i > 0 ? "," : "", 1 + i % 7 % 4);
    }
    fputs("</data></layer></map>", file);
}

static trp_result draw_whole(trp_renderer *renderer, const trp_world *world) {
    trp_camera camera = trp_world_describe(world)->camera;
    camera.zoom = trp_renderer_screen_size(renderer).y / (2 * ROW * CELL);
    TRY(trp_scene_set_camera(trp_world_scene(world), &camera));
    TRY(trp_scene_draw(trp_world_scene(world)));
    const trp_frame_stats stats = trp_renderer_frame_stats(renderer);
    if (stats.drawn != stats.actors || stats.draw_calls != 1) {
        return FAIL(TRP_ERROR_LIMIT, "%zu of %zu sprites were drawn, in %zu calls", stats.drawn, stats.actors,
                    stats.draw_calls);
    }
    return TRP_OK;
}

static trp_result load_repeatedly(trp_renderer *renderer, trp_bytes content, cost *least) {
    least->seconds = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        trp_world *world = NULL;
        const size_t before = peak = held;
        const clock_t start = clock();
        TRY(trp_world_load(renderer, NULL, &(trp_world_options){.content = content}, &world));
        *least = (cost){fmin(least->seconds, (double)(clock() - start) / CLOCKS_PER_SEC), peak - before, held - before};
        const trp_result result = i == REPEATS - 1 ? draw_whole(renderer, world) : TRP_OK;
        trp_world_destroy(world);
        TRY(result);
    }
    return TRP_OK;
}

static trp_result measure(trp_renderer *renderer, const scene_kind *kind, size_t rows, cost *taken) {
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    if (file == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    kind->write(file, rows);
    fclose(file);
    const trp_result result = load_repeatedly(renderer, (trp_bytes){text, size}, taken);
    free(text);
    TRY(result);
    printf("%-9s %8zu %8.1f %8.1f %8.1f %8.1f %6zu\n", kind->name, rows * ROW, (double)size / 1e6, taken->seconds * 1e3,
           (double)taken->peak / 1e6, (double)taken->kept / 1e6, trp_renderer_frame_stats(renderer).draw_calls);
    return TRP_OK;
}

static trp_result compare_sizes(trp_renderer *renderer, const scene_kind *kind) {
    cost small = {0};
    cost large = {0};
    TRY(measure(renderer, kind, kind->rows / 10, &small));
    TRY(measure(renderer, kind, kind->rows, &large));
    const double time = large.seconds / small.seconds;
    const double memory = (double)large.peak / (double)small.peak;
    printf("%-9s 10 times the actors take %.1f times the time and %.1f times the memory\n\n", "", time, memory);
    return fmax(time, memory) <= MOST_GROWTH ? TRP_OK : FAIL(TRP_ERROR_LIMIT, "%s does not grow linearly", kind->name);
}

static trp_result run(void) {
    const trp_renderer_desc desc = {.backend = TRP_BACKEND_NULL,
                                    .loading = TRP_LOADING_INLINE,
                                    .occlusion = TRP_OCCLUSION_OFF,
                                    .allocator = {tally},
                                    .io = {.reader = {serve_image}, .decoder = {decode_image}}};
    trp_renderer *renderer = NULL;
    TRY(trp_renderer_create(&desc, &renderer));
    puts("format      actors  file MB       ms  peak MB  kept MB  calls");
    trp_result result = compare_sizes(renderer, &(scene_kind){"gamekumo", write_project, 100});
    if (result == TRP_OK) {
        result = compare_sizes(renderer, &(scene_kind){"tiled", write_map, 1000});
    }
    trp_renderer_destroy(renderer);
    return result;
}

int main(int count, char **arguments) {
    const usage use = {.command = "bench_scenes",
                       .synopsis = "",
                       .about = "Loads a GameKumo project of 100,000 instances and a Tiled map of 1,000 x 1,000, and\n"
                                "each at a tenth of that, on the null backend. Prints processor time and memory.\n"
                                "Exits 1 if either grows far faster than the scene, or it takes two draw calls.",
                       .example = "bench_scenes"};
    word_list words = program_words(count, arguments);
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return (int)code;
    }
    cJSON_InitHooks(&(cJSON_Hooks){tally_new, tally_free});
    return (int)exit_code_of(run());
}
