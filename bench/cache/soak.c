// Endless churn of images must reach a steady size, on the device and in the process.
#include "common/drawing.h"
#include "common/output.h"
#include "common/statistics.h"
#include "conformance/dice.h"
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    ALIVE = 500,
    SWAPS_PER_FRAME = 5,
    MOST_PENDING = 20,
    LONGEST_SIDE = 3000,
    ERA_IMAGES = 1250,
    ERAS = 4,
    REPORTS = 16,
};

static const double MEBIBYTE = 1 << 20;
// The C library keeps some of what is freed, and a software device's pages are process memory too.
static const double RESIDENT_TOLERANCE = 1.1;

typedef struct soak {
    uint32_t images, page_side;
    bool shifting;
    trp_renderer *renderer;
    trp_scene *scene;
    dice rolls;
    trp_actor actors[ALIVE];
    size_t needs[ALIVE], need; ///< Bytes of each live image, and of them all.
    double worst_share;        ///< Of GPU bytes in their bound, over every frame.
    double resident_peaks[2];  ///< In each half of the run.
} soak;

static double resident_bytes(void) {
    char text[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file != NULL) {
        char *after_total = fgets(text, sizeof text, file);
        fclose(file);
        strtod(text, &after_total);
        return strtod(after_total, NULL) * (double)sysconf(_SC_PAGESIZE);
    }
    // Without /proc, as on macOS, the peak in bytes stands in.
    struct rusage used = {0};
    getrusage(RUSAGE_SELF, &used);
    return (double)used.ru_maxrss;
}

static int32_t roll_side(dice *rolls, double low, double high) {
    return (int32_t)exp(roll_real(rolls, log(low), log(high)));
}

// A shifting mix changes from era to era, as from level to level, so that the holes left by one suit the next badly.
static trp_size roll_size(soak *run, uint32_t number) {
    static const double sides[ERAS][4] = {{8, 512, 8, 512}, {128, 600, 16, 128}, {16, 96, 16, 96}, {24, 200, 128, 600}};
    const double *era = sides[run->shifting ? number / ERA_IMAGES % ERAS : 0];
    if (number % 400 == 399) {
        return (trp_size){roll_side(&run->rolls, 1024, LONGEST_SIDE), roll_side(&run->rolls, 64, 512)};
    }
    return (trp_size){roll_side(&run->rolls, era[0], era[1]), roll_side(&run->rolls, era[2], era[3])};
}

static trp_result swap_image(soak *run, uint32_t number) {
    static uint8_t rgba[LONGEST_SIDE * 512 * 4];
    for (size_t i = 0; number == 0 && i < sizeof rgba; i++) {
        rgba[i] = roll_byte(&run->rolls);
    }
    const size_t slot = number < ALIVE ? number : roll_below(&run->rolls, ALIVE);
    const trp_size size = roll_size(run, number);
    char url[32];
    snprintf(url, sizeof url, "soak:/%u", number);
    TRY(number < ALIVE ? TRP_OK : trp_actor_destroy(run->scene, run->actors[slot]));
    run->need -= run->needs[slot];
    run->needs[slot] = (size_t)size.width * (size_t)size.height * 4;
    run->need += run->needs[slot];

    trp_actor_desc actor = trp_actor_desc_default();
    actor.position = (trp_vec2){roll_float(&run->rolls, 0, 256), roll_float(&run->rolls, 0, 256)};
    actor.size = (trp_vec2){8, 8};
    actor.fit = TRP_FIT_STRETCH;
    const trp_image_desc image = {url, .mipmaps = number % 100 == 50, .pixels = {rgba, size.width, size.height}};
    TRY(trp_image_acquire(run->renderer, &image, &actor.source.image));
    TRY(trp_actor_create(run->scene, &actor, &run->actors[slot]));
    return trp_image_release(run->renderer, actor.source.image);
}

static double gpu_bound(const soak *run) {
    return 2 * (double)run->need + 4.0 * run->page_side * run->page_side;
}

static trp_result draw_frames(soak *run, uint32_t loaded) {
    trp_cache_stats stats;
    do {
        TRY(trp_scene_draw(run->scene));
        stats = trp_renderer_cache_stats(run->renderer);
        if (loaded >= ALIVE) {
            run->worst_share = fmax(run->worst_share, (double)stats.gpu_bytes / gpu_bound(run));
        }
    } while (stats.pending_loads > MOST_PENDING);
    double *peak = &run->resident_peaks[loaded > run->images / 2];
    *peak = fmax(*peak, resident_bytes());
    return trp_renderer_progress(run->renderer).failed == 0 ? TRP_OK : trp_scene_wait(run->scene, INFINITY);
}

static trp_result churn(soak *run) {
    puts("  loaded  alive  pages  need MiB   GPU MiB  bound MiB  resident MiB");
    for (uint32_t loaded = 1; loaded <= run->images; loaded++) {
        TRY(swap_image(run, loaded - 1));
        TRY(loaded % SWAPS_PER_FRAME == 0 ? draw_frames(run, loaded) : TRP_OK);
        if (loaded % (run->images / REPORTS) == 0) {
            const trp_cache_stats stats = trp_renderer_cache_stats(run->renderer);
            printf("%8u %6zu %6zu %9.1f %9.1f %10.1f %13.1f\n", loaded, stats.images, stats.pages,
                   (double)run->need / MEBIBYTE, (double)stats.gpu_bytes / MEBIBYTE, gpu_bound(run) / MEBIBYTE,
                   resident_bytes() / MEBIBYTE);
            fflush(stdout);
        }
    }
    return trp_scene_wait(run->scene, INFINITY);
}

static trp_result judge(const soak *run) {
    const double growth = run->resident_peaks[1] / run->resident_peaks[0];
    const size_t left = trp_renderer_cache_stats(run->renderer).gpu_bytes;
    printf("GPU bytes in the worst frame: %.0f%% of twice the need plus one page\n", run->worst_share * 100);
    printf("peak resident memory: %.1f MiB in the first half, %.1f MiB in the second (%+.1f%%)\n",
           run->resident_peaks[0] / MEBIBYTE, run->resident_peaks[1] / MEBIBYTE, (growth - 1) * 100);
    printf("GPU bytes at the end: %zu\n", left);
    if (run->worst_share >= 1 || left > 0) {
        return FAIL(TRP_ERROR_LIMIT, "GPU bytes did not stay under their bound");
    }
    return growth <= RESIDENT_TOLERANCE ? TRP_OK : FAIL(TRP_ERROR_LIMIT, "resident memory grew by more than a tenth");
}

static trp_result measure(soak *run, trp_renderer_desc desc) {
    desc.size = (trp_size){256, 256};
    desc.cache.page_side = (int32_t)run->page_side;
    TRY(trp_renderer_create(&desc, &run->renderer));
    print_device(trp_renderer_device(run->renderer));
    putchar('\n');
    TRY(trp_scene_create(run->renderer, NULL, &run->scene));
    TRY(churn(run));
    trp_scene_destroy(run->scene);
    return judge(run);
}

int main(int count, char **words) {
    drawing_options drawing = {0};
    soak run = {.images = 20000, .page_side = 2048, .rolls = {1}};
    const option options[] = {
        {"--backend", "auto|vulkan|gl|null", "The graphics API; null runs all but the pixels",
         .choice = &drawing.renderer.backend},
        device_option(&drawing),
        validate_option(&drawing),
        {"--images", "N", "Images to load in all (default 20000)", .whole = &run.images, .least = 2 * ERAS * ERA_IMAGES,
         .most = 1e9},
        {"--shifting", NULL, "Change the mix of sizes every 1250 images", .flag = &run.shifting},
        {"--page-side", "N", "Side of an atlas page (default 2048)", .whole = &run.page_side, .least = 64,
         .most = 16384},
    };
    const usage use = {
        .command = "bench_soak",
        .synopsis = "[OPTIONS]",
        .about = "Loads and releases images of mixed sizes, with 500 alive. Exits 1 unless GPU bytes stay under twice\n"
                 "what the live images need plus one page, and resident memory is flat.",
        .example = "bench_soak --backend vulkan",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    begin_output();
    word_list operands = program_words(count, words);
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &operands, &code)) {
        return (int)end_output(code);
    }
    const trp_result result = measure(&run, drawing_renderer_desc(&drawing));
    trp_renderer_destroy(run.renderer);
    return (int)end_output(drawing_exit_code(&drawing, result));
}
