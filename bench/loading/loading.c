// Shows how the time and memory of trp_sheet_load() grow with the number of frames, in each format.
#include "common/options.h"
#include "files.h"
#include <cJSON.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { REPEATS = 5 };

// Ten times the frames would cost a hundred times as much, were the work quadratic.
static const double MOST_GROWTH = 30;

typedef struct cost {
    double seconds;
    size_t peak_bytes;
} cost;

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

// cJSON's hooks take no context.
static size_t held_bytes, peak_bytes;

static void *count_memory(void *context, void *block, size_t size) {
    (void)context;
    header *old = block != NULL ? (header *)block - 1 : NULL;
    const size_t old_size = old != NULL ? old->size : 0;
    if (size == 0) {
        held_bytes -= old_size;
        free(old);
        return NULL;
    }
    header *moved = realloc(old, sizeof *moved + size);
    if (moved == NULL) {
        return NULL;
    }
    moved->size = size;
    held_bytes += size - old_size;
    peak_bytes = held_bytes > peak_bytes ? held_bytes : peak_bytes;
    return moved + 1;
}

static void *allocate_json(size_t size) {
    return count_memory(NULL, NULL, size);
}

static void free_json(void *block) {
    count_memory(NULL, block, 0);
}

static trp_result read_any_image(void *context, const char *url, trp_sink *sink) {
    (void)context, (void)url;
    return trp_sink_write(sink, "", 1);
}

static trp_result time_loads(trp_bytes content, uint32_t frame_count, cost *least) {
    const trp_load_options options = {.read = {{count_memory}, {.reader = {read_any_image}}}, .content = content};
    *least = (cost){INFINITY};
    for (int i = 0; i < REPEATS; i++) {
        trp_sheet *sheet = NULL;
        peak_bytes = 0;
        const clock_t start = clock();
        TRY(trp_sheet_load(NULL, &options, &sheet));
        *least = (cost){fmin(least->seconds, (double)(clock() - start) / CLOCKS_PER_SEC), peak_bytes};
        const uint32_t found = trp_sheet_describe(sheet)->frame_count;
        trp_sheet_release(sheet);
        if (found != frame_count) {
            return FAIL(TRP_ERROR_FORMAT, "%u frames were loaded, of %u", found, frame_count);
        }
    }
    return TRP_OK;
}

static trp_result measure(const file_kind *kind, uint32_t frame_count, cost *taken) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    if (file == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    kind->write(file, frame_count);
    fclose(file);
    const trp_result result = time_loads((trp_bytes){bytes, size}, frame_count, taken);
    free(bytes);
    TRY(result);
    printf("%-16s %7u %8.1f %8.1f %8.1f %9.2f %12.0f\n", kind->name, frame_count, (double)size / 1e6,
           taken->seconds * 1e3, (double)taken->peak_bytes / 1e6, taken->seconds * 1e6 / frame_count,
           (double)taken->peak_bytes / frame_count);
    return TRP_OK;
}

static trp_result measure_growth(const file_kind *kind) {
    cost small = {0};
    cost middle = {0};
    cost large = {0};
    TRY(measure(kind, kind->most_frames / 10, &small));
    TRY(measure(kind, kind->most_frames / 10 * 3, &middle));
    TRY(measure(kind, kind->most_frames, &large));
    const double time_growth = large.seconds / small.seconds;
    const double memory_growth = (double)large.peak_bytes / (double)small.peak_bytes;
    printf("%-16s 10 times the frames take %.1f times the time and %.1f times the memory\n\n", "", time_growth,
           memory_growth);
    if (fmax(time_growth, memory_growth) > MOST_GROWTH) {
        return FAIL(TRP_ERROR_LIMIT, "loading the format %s does not grow linearly", kind->name);
    }
    return TRP_OK;
}

int main(int count, char **arguments) {
    const usage use = {.command = "bench_loading",
                       .synopsis = "",
                       .about = "Loads sheets of 10,000 to 100,000 frames in each format, from memory, and prints the\n"
                                "processor time and peak memory. Exits 1 if either grows far faster than the frames.",
                       .example = "bench_loading"};
    word_list words = program_words(count, arguments);
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return (int)code;
    }
    cJSON_InitHooks(&(cJSON_Hooks){allocate_json, free_json});
    puts("format            frames  file MB       ms  peak MB  us/frame  bytes/frame");
    for (size_t i = 0; i < file_kind_count; i++) {
        code = exit_code_of(measure_growth(&file_kinds[i])) != EXIT_OK ? EXIT_FAILED : code;
    }
    return (int)code;
}
