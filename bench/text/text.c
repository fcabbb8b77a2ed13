// Times damage numbers as labels against their digits as submitted sprites, and layout against the length of the text.
#include "bench/timing.h"
#include "common/drawing.h"
#include "common/output.h"
#include "common/system.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBERS = 1000, MOST_DIGITS = 4, WARM_UP = 60, FRAMES = 400, MOST_RATIO = 3, WIDTH = 1280, HEIGHT = 720 };

enum { AS_LABELS, AS_SPRITES, WAYS };

/// The same numbers in two scenes.
typedef struct contest {
    trp_scene *scenes[WAYS];
    trp_sheet *digits;
    float advance;
    trp_label labels[NUMBERS];
    trp_label_desc descs[NUMBERS];
    char texts[NUMBERS][MOST_DIGITS + 1];
    trp_sprite sprites[NUMBERS * MOST_DIGITS];
    size_t sprite_count;
    double calls[WAYS][FRAMES], frames[WAYS][FRAMES]; ///< Microseconds.
} contest;

// A sheet of the font's own digits, so that both scenes fill the same pixels.
static trp_result make_digits(contest *on, trp_scene *scratch, trp_label_desc desc) {
    trp_vec2 size;
    desc.text = "0";
    TRY(trp_label_measure(scratch, &desc, &size));
    on->advance = size.x;
    const trp_size cell = {(int32_t)ceilf(size.x), (int32_t)size.y};
    for (int digit = 0; digit < 10; digit++) {
        desc.text = (char[]){(char)('0' + digit), 0};
        desc.position.x = (float)(digit * cell.width);
        TRY(trp_label_create(scratch, &desc, NULL));
    }
    trp_picture picture;
    TRY(trp_scene_wait(scratch, INFINITY));
    TRY(trp_scene_capture(scratch, (trp_size){10 * cell.width, cell.height}, &picture));
    const trp_image_desc image = {"digits", .pixels = {picture.rgba, picture.width, picture.height}};
    const trp_result result = trp_sheet_create(&(trp_sheet_desc){&image, 1, .grid.cell = cell}, &on->digits);
    trp_picture_destroy(&picture);
    return result;
}

// Every number gets another value and rises by a pixel. Neither way is charged for this.
static void roll(contest *on, uint32_t frame) {
    on->sprite_count = 0;
    for (uint32_t i = 0; i < NUMBERS; i++) {
        const uint32_t mixed = (frame * NUMBERS + i) * 2654435761U;
        snprintf(on->texts[i], sizeof on->texts[i], "%u", (mixed ^ mixed >> 15) % 9999 + 1);
        const trp_vec2 position = {(float)(i * 97 % (WIDTH - 40)),
                                   (float)((i * 53 + FRAMES * 2 - frame) % (HEIGHT - 20))};
        on->descs[i].position = position;
        for (size_t place = 0; on->texts[i][place] != '\0'; place++) {
            trp_sprite *sprite = &on->sprites[on->sprite_count++];
            *sprite = trp_sprite_default();
            sprite->source = (trp_source){.sheet = on->digits, .index = (trp_frame_index)(on->texts[i][place] - '0')};
            sprite->position = (trp_vec2){position.x + roundf((float)place * on->advance), position.y};
        }
    }
}

static trp_result take_turn(contest *on, trp_renderer *renderer, size_t way, size_t frame) {
    const double started = now_seconds();
    TRY(trp_scene_advance(on->scenes[way], 1.0 / 60));
    const double advanced = now_seconds();
    for (size_t i = 0; way == AS_LABELS && i < NUMBERS; i++) {
        TRY(trp_label_set(on->scenes[way], on->labels[i], &on->descs[i]));
    }
    TRY(way == AS_SPRITES ? trp_scene_submit(on->scenes[way], on->sprites, 0, on->sprite_count) : TRP_OK);
    on->calls[way][frame] = 1e6 * (now_seconds() - advanced);
    TRY(trp_scene_draw(on->scenes[way]));
    TRY(trp_renderer_finish(renderer));
    on->frames[way][frame] = 1e6 * (now_seconds() - started);
    return TRP_OK;
}

static bool print_medians(double times[WAYS][FRAMES]) {
    const double labels = summarize_times(times[AS_LABELS], FRAMES).median;
    const double sprites = summarize_times(times[AS_SPRITES], FRAMES).median;
    printf(" %8.0f %8.0f %6.2f", labels, sprites, labels / sprites);
    return labels > MOST_RATIO * sprites;
}

static trp_result run_contest(contest *on, trp_renderer *renderer, trp_font *font, bool *missed) {
    for (size_t way = 0; way < WAYS; way++) {
        TRY(trp_scene_create(renderer, &(trp_scene_desc){.background = {0, 0, 0, 255}}, &on->scenes[way]));
    }
    for (size_t i = 0; i < NUMBERS; i++) {
        on->descs[i] = trp_label_desc_default();
        on->descs[i].font = font;
        on->descs[i].text = strcpy(on->texts[i], "1000"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
        TRY(trp_label_create(on->scenes[AS_LABELS], &on->descs[i], &on->labels[i]));
    }
    for (uint32_t frame = 0; frame < WARM_UP + FRAMES; frame++) {
        roll(on, frame);
        // They take turns to go first, to a cache that has just had the numbers through it.
        for (size_t turn = 0; turn < WAYS; turn++) {
            TRY(take_turn(on, renderer, (turn + frame) % WAYS, frame < WARM_UP ? 0 : frame - WARM_UP));
        }
    }
    *missed |= print_medians(on->calls);
    *missed |= print_medians(on->frames);
    putchar('\n');
    return TRP_OK;
}

static trp_result time_numbers(contest *on, trp_font *font, bool *missed) {
    static const trp_backend backends[] = {TRP_BACKEND_NULL, TRP_BACKEND_CPU};
    trp_result result = TRP_OK;
    for (size_t i = 0; i < COUNT_OF(backends) && result == TRP_OK; i++) {
        const trp_renderer_desc desc = {.backend = backends[i], .size = {WIDTH, HEIGHT}, .loading = TRP_LOADING_INLINE};
        trp_renderer *renderer = NULL;
        printf("%-9s %-7s", trp_font_describe(font).format, trp_backend_name(backends[i]));
        result = trp_renderer_create(&desc, &renderer);
        result = result == TRP_OK ? run_contest(on, renderer, font, missed) : result;
        trp_renderer_destroy(renderer);
    }
    return result;
}

// The least of a few tries, in nanoseconds for each byte.
static trp_result time_layout(trp_scene *scene, trp_label_desc desc, const char *phrase, size_t repeats,
                              double *least) {
    const size_t length = strlen(phrase);
    char *text = calloc(repeats + 1, length);
    trp_result result = text != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
    for (size_t i = 0; text != NULL && i < repeats * length; i++) {
        text[i] = phrase[i % length];
    }
    desc.text = text;
    desc.wrap_width = 600;
    *least = INFINITY;
    for (int try = 0; try < 5 && result == TRP_OK; try++) {
        const double started = now_seconds();
        result = trp_label_measure(scene, &desc, &(trp_vec2){0});
        *least = fmin(*least, 1e9 * (now_seconds() - started) / (double)(repeats * length));
    }
    free(text);
    return result;
}

static trp_result time_layouts(trp_scene *scene, trp_label_desc desc) {
    static const char *const phrases[][2] = {
        {"Latin", "The quick brown fox jumps over the lazy dog. "},
        {"one word", "Donaudampfschifffahrtsgesellschaftskapitaen"},
        {"mixed", "שלום (hello 12) مرحبا [world] \u2068name\u2069 "},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        printf("%-9s %-9s", trp_font_describe(desc.font).format, phrases[i][0]);
        for (size_t repeats = 20; repeats <= 2000; repeats *= 10) {
            double nanoseconds = 0;
            TRY(time_layout(scene, desc, phrases[i][1], repeats, &nanoseconds));
            printf(" %8.0f", nanoseconds);
        }
        putchar('\n');
    }
    return TRP_OK;
}

static trp_result time_font(trp_renderer *painter, trp_font *font, bool *missed) {
    trp_label_desc desc = trp_label_desc_default();
    desc.font = font;
    trp_scene *scratch = NULL;
    TRY(trp_scene_create(painter, NULL, &scratch));
    contest *on = calloc(1, sizeof *on);
    if (on == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    puts("\n1,000 numbers, us    calls:                 whole frame:\n"
         "                    labels  sprites  ratio   labels  sprites  ratio");
    trp_result result = make_digits(on, scratch, desc);
    result = result == TRP_OK ? time_numbers(on, font, missed) : result;
    trp_sheet_release(on->digits);
    free(on);
    TRY(result);
    puts("layout, ns a byte       1 KB    10 KB   100 KB");
    return time_layouts(scratch, desc);
}

static exit_code text_command(word_list words) {
    const char *path = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    const option options[] = {
        {"--font", "FILE", "The font to time beside the built-in one; default DejaVu Sans", .text = &path}};
    const usage use = {
        .command = "bench_text",
        .synopsis = "[OPTIONS]",
        .about = "Times 1,000 numbers that change in every frame, as labels and as submitted sprites, and then the\n"
                 "layout of ever longer paragraphs. Exits with 1 if the labels take over 3 times as long.",
        .example = "bench_text --font title.ttf",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    bool missed = false;
    trp_font *font = NULL;
    trp_renderer *painter = NULL;
    trp_result result = trp_font_load(path, NULL, &font);
    result =
        result == TRP_OK ? trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_CPU}, &painter) : result;
    result = result == TRP_OK ? time_font(painter, NULL, &missed) : result;
    result = result == TRP_OK ? time_font(painter, font, &missed) : result;
    trp_renderer_destroy(painter);
    trp_font_release(font);
    return result == TRP_OK && missed ? EXIT_FAILED : exit_code_of(result);
}

int main(int count, char **words) {
    begin_output();
    return (int)end_output(text_command(program_words(count, words)));
}
