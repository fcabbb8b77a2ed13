// How much loading a level disturbs the frames that are drawn meanwhile.
#include "base/os.h"
#include "common/drawing.h"
#include "common/output.h"
#include "common/statistics.h"
#include "conformance/dice.h"
#include <stdlib.h>
#include <string.h>

enum {
    IMAGES = 200,
    IMAGE_SIDE = 512,
    SPRITE_SIDE = 32,
    PATH_SIZE = 1024,
    CALIBRATION_ROUNDS = 6,
    CALIBRATION_FRAMES = 21,
    MOST_FRAMES = 20000,
    MOST_ACTORS = 1000000,
};

typedef struct streaming {
    double target_ms;
    bool show;
    uint32_t page_side;
    char folder[PATH_SIZE / 2];
    trp_renderer *renderer;
    trp_scene *scene, *next_scene;
    trp_image sprite;
    dice rolls;
    double frame_ms[MOST_FRAMES];
} streaming;

typedef struct summary {
    double median, p99, worst;
} summary;

static void name_file(const streaming *run, size_t number, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%zu.png", run->folder, number);
}

// Gradients with some grain, which pack about as well as painted art does.
static trp_result write_files(streaming *run) {
    static trp_rgba pixels[IMAGE_SIDE * IMAGE_SIDE];
    for (size_t number = 0; number < IMAGES; number++) {
        for (size_t i = 0; i < COUNT_OF(pixels); i++) {
            const size_t grain = roll_chance(&run->rolls, 0.1) ? roll_below(&run->rolls, 8) : 0;
            pixels[i] = (trp_rgba){(uint8_t)(i % IMAGE_SIDE / 2 + grain), (uint8_t)(i / IMAGE_SIDE / 2 + grain),
                                   (uint8_t)(number + grain), (uint8_t)(255 - i % IMAGE_SIDE / 8)};
        }
        char path[PATH_SIZE];
        name_file(run, number, path);
        TRY(trp_picture_save(&(trp_picture){IMAGE_SIDE, IMAGE_SIDE, (uint8_t *)pixels}, path));
    }
    return TRP_OK;
}

static void remove_files(const streaming *run) {
    for (size_t number = 0; number < IMAGES; number++) {
        char path[PATH_SIZE];
        name_file(run, number, path);
        remove(path);
    }
    remove(run->folder);
}

static trp_result add_actor(streaming *run, trp_scene *scene, trp_source source) {
    const trp_vec2 screen = trp_renderer_screen_size(run->renderer);
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source = source;
    desc.position = (trp_vec2){roll_float(&run->rolls, 0, screen.x), roll_float(&run->rolls, 0, screen.y)};
    desc.scale.x = desc.scale.y = source.url != NULL ? 1.0F / 64 : 1;
    return trp_actor_create(scene, &desc, NULL);
}

static trp_result ask_for_level(streaming *run) {
    TRY(trp_scene_create(run->renderer, NULL, &run->next_scene));
    for (size_t number = 0; number < IMAGES; number++) {
        char path[PATH_SIZE];
        name_file(run, number, path);
        TRY(add_actor(run, run->show ? run->scene : run->next_scene, (trp_source){.url = path}));
    }
    return TRP_OK;
}

// A frame lasts until the device has finished it.
static trp_result time_frame(streaming *run, size_t frame, bool start_loading) {
    const double start = trp_os_seconds();
    TRY(start_loading ? ask_for_level(run) : TRP_OK);
    TRY(trp_scene_advance(run->scene, 0.016));
    TRY(trp_scene_draw(run->scene));
    TRY(trp_renderer_finish(run->renderer));
    run->frame_ms[frame] = (trp_os_seconds() - start) * 1000;
    return TRP_OK;
}

static int compare_times(const void *first, const void *second) {
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static summary summarise(streaming *run, size_t frames) {
    qsort(run->frame_ms, frames, sizeof *run->frame_ms, compare_times);
    return (summary){run->frame_ms[frames / 2], run->frame_ms[frames * 99 / 100], run->frame_ms[frames - 1]};
}

static trp_result time_idle_frames(streaming *run, size_t frames, summary *times) {
    for (size_t frame = 0; frame < frames; frame++) {
        TRY(time_frame(run, frame, false));
    }
    *times = summarise(run, frames);
    return TRP_OK;
}

// Builds a scene of translucent sprites, none of which hides another, whose frame takes about the target.
static trp_result calibrate(streaming *run, summary *times) {
    uint8_t rgba[SPRITE_SIDE * SPRITE_SIDE * 4];
    memset(rgba, 128, sizeof rgba);
    const trp_image_desc sprite = {"streaming:/sprite", .pixels = {rgba, SPRITE_SIDE, SPRITE_SIDE}};
    TRY(trp_image_acquire(run->renderer, &sprite, &run->sprite));
    double actors = 500;
    for (size_t round = 0; round < CALIBRATION_ROUNDS; round++) {
        trp_scene_destroy(run->scene);
        TRY(trp_scene_create(run->renderer, NULL, &run->scene));
        for (size_t i = 0; i <= (size_t)actors && i < MOST_ACTORS; i++) {
            TRY(add_actor(run, run->scene, (trp_source){.image = run->sprite}));
        }
        TRY(trp_scene_wait(run->scene, 60));
        TRY(time_idle_frames(run, CALIBRATION_FRAMES, times));
        actors = (double)trp_scene_actor_count(run->scene) * run->target_ms / times->median;
    }
    return TRP_OK;
}

static trp_result time_loading_frames(streaming *run, size_t *frames, double *seconds) {
    const double start = trp_os_seconds();
    for (*frames = 0; *frames == 0 || trp_renderer_cache_stats(run->renderer).pending_loads > 0; ++*frames) {
        if (*frames == MOST_FRAMES) {
            return FAIL(TRP_ERROR_TIMEOUT, "the images had not arrived after %d frames", MOST_FRAMES);
        }
        TRY(time_frame(run, *frames, *frames == 0));
    }
    *seconds = trp_os_seconds() - start;
    return trp_scene_wait(run->show ? run->scene : run->next_scene, 0);
}

static void print_row(const char *name, summary times, double scene_ms) {
    printf("%-12s %10.2f %9.2f %9.2f %14.2f\n", name, times.median, times.p99, times.worst, times.worst / scene_ms);
}

static trp_result measure(streaming *run, trp_renderer_desc desc) {
    desc.cache.page_side = (int32_t)run->page_side;
    TRY(trp_renderer_create(&desc, &run->renderer));
    print_device(trp_renderer_device(run->renderer));
    putchar('\n');
    TRY(write_files(run));
    summary scene = {0};
    TRY(calibrate(run, &scene));
    printf("scene: %zu actors, %.2f ms a frame\n", trp_scene_actor_count(run->scene), scene.median);

    size_t frames = 0;
    double seconds = 0;
    TRY(time_loading_frames(run, &frames, &seconds));
    const summary loading = summarise(run, frames);
    summary idle = {0};
    TRY(time_idle_frames(run, frames, &idle));
    printf("loaded %d PNGs of %d x %d in %zu frames, %.2f s\n", IMAGES, IMAGE_SIDE, IMAGE_SIDE, frames, seconds);
    puts("              median ms    p99 ms  worst ms  worst / scene");
    print_row("loading", loading, scene.median);
    print_row("not loading", idle, scene.median);
    return TRP_OK;
}

int main(int count, char **words) {
    drawing_options drawing = {0};
    static streaming run = {.target_ms = 16, .rolls = {1}};
    const option options[] = {
        DRAWING_OPTIONS(&drawing),
        {"--show", NULL, "Load into the scene being drawn, and not into the next one", .flag = &run.show},
        {"--page-side", "N", "Side of an atlas page (default 2048)", .whole = &run.page_side, .least = 64,
         .most = 16384},
        {"--frame-ms", "MS", "What the scene is sized to take (default 16)", .number = &run.target_ms, .least = 1,
         .most = 1000},
    };
    const usage use = {
        .command = "bench_streaming",
        .synopsis = "[OPTIONS]",
        .about = "Loads 200 PNGs of 512 x 512 while drawing, and reports the worst frame beside the median. As many\n"
                 "frames with no loading follow, whose worst shows the machine's own noise.",
        .example = "bench_streaming --backend gl",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    begin_output();
    word_list operands = program_words(count, words);
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &operands, &code)) {
        return (int)end_output(code);
    }
    const char *temporary = getenv("TMPDIR");
    snprintf(run.folder, sizeof run.folder, "%s/troupe-XXXXXX", temporary != NULL ? temporary : "/tmp");
    if (mkdtemp(run.folder) == NULL) {
        return (int)exit_code_of(FAIL(TRP_ERROR_IO, "%s: cannot make a temporary folder", run.folder));
    }
    const trp_result result = measure(&run, drawing_renderer_desc(&drawing));
    trp_renderer_destroy(run.renderer);
    remove_files(&run);
    return (int)end_output(drawing_exit_code(&drawing, result));
}
