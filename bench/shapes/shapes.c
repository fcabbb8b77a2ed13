// Shows what shapes, clip rectangles and masks cost beside sprites, and how that grows. The scenes take frames in turn.
#include "bench/timing.h"
#include "common/drawing.h"
#include "common/output.h"
#include "common/system.h"
#include <math.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 720, SIDE = 16, ROWS = 20, WARM_UP = 3, FRAMES = 31, MOST = 100000 };

typedef enum content {
    SPRITES,
    RECTANGLES,
    CIRCLES,
    LINES,
    GRAPH,
    GEAR,
    LISTS,
    CLIPPED_LISTS,
    SPRITES_AND_A_CIRCLE,
    SPRITES_AND_A_LINE,
    CLIPPED_SPRITES,
    MASKED_SPRITES,
} content;

typedef struct trial {
    const char *name;
    content shows;
    uint32_t count;
    bool is_base; ///< The rows after it are ratios to it.
    trp_scene *scene;
    trp_actor mover;
    double calls[FRAMES], frames[FRAMES]; ///< Milliseconds.
} trial;

static const trp_rgb white = {255, 255, 255};
static trp_image picture;
static trp_sprite sprites[MOST];
static trp_shape shapes[MOST];
static trp_vec2 points[MOST];

static trp_vec2 place_of(uint32_t index, int32_t frame) {
    return (trp_vec2){(float)((index * 7919 + (uint32_t)frame) % WIDTH), (float)(index * 613 % (HEIGHT - 1))};
}

static trp_shape shape_of(content shows, trp_vec2 at) {
    if (shows == LINES) {
        return trp_shape_line(at, (trp_vec2){at.x + 40, at.y + 30}, 2, white);
    }
    return shows == CIRCLES ? trp_shape_circle(at, SIDE / 2.0F, white)
                            : trp_shape_rectangle((trp_box){at.x, at.y, SIDE, SIDE}, white);
}

// Lists, in a square grid, with about half of their rows scrolled out.
static trp_result add_lists(trial *on) {
    const uint32_t columns = (uint32_t)ceilf(sqrtf((float)on->count));
    const trp_box box = {0, 0, (float)WIDTH / (float)columns, (float)HEIGHT / (float)columns};
    for (uint32_t i = 0; i < on->count; i++) {
        const uint32_t line = i / columns;
        trp_actor_desc desc = trp_actor_desc_default();
        trp_actor list = {0};
        desc.position = (trp_vec2){box.width * (float)(i % columns), box.height * (float)line};
        TRY(trp_actor_create(on->scene, &desc, &list));
        TRY(trp_actor_set_clip_rect(on->scene, list, on->shows == CLIPPED_LISTS ? &box : NULL));
        desc.source.image = picture;
        for (int32_t row = 0; row < ROWS; row++) {
            desc.position = (trp_vec2){SIDE, box.height * (float)row * 2 / ROWS};
            TRY(trp_actor_create(on->scene, &desc, &on->mover));
            TRY(trp_actor_attach(on->scene, on->mover, list, TRP_FOLLOW_ALL));
        }
    }
    return TRP_OK;
}

static trp_result set_up(trp_renderer *renderer, trial *on) {
    TRY(trp_scene_create(renderer, &(trp_scene_desc){.background = {0, 0, 0, 255}}, &on->scene));
    const trp_shape one = shape_of(on->shows == SPRITES_AND_A_LINE ? LINES : CIRCLES, (trp_vec2){640, 360});
    switch (on->shows) {
    case LISTS:
    case CLIPPED_LISTS:
        return add_lists(on);
    case SPRITES_AND_A_CIRCLE:
    case SPRITES_AND_A_LINE:
        return trp_shape_create(on->scene, &one, NULL);
    case CLIPPED_SPRITES:
        return trp_layer_set_clip_rect(on->scene, (trp_layer){0}, &(trp_box){4, 4, WIDTH - 8, HEIGHT - 8});
    case MASKED_SPRITES:
        TRY(trp_shape_create(on->scene, &one, &on->mover));
        TRY(trp_actor_set_size(on->scene, on->mover, (trp_vec2){WIDTH, HEIGHT}, TRP_FIT_STRETCH));
        TRY(trp_actor_set_visible(on->scene, on->mover, false));
        return trp_layer_set_mask(on->scene, (trp_layer){0}, on->mover);
    default:
        return TRP_OK;
    }
}

static void describe(const trial *on, int32_t frame) {
    for (uint32_t i = 0; i < on->count; i++) {
        const float part = (float)i / (float)on->count;
        const float reach = i % 4 < 2 ? 340 : 300;
        const float angle = part * 6.2831853F + (float)frame;
        points[i] = on->shows == GEAR ? (trp_vec2){640 + reach * cosf(angle), 360 + reach * sinf(angle)}
                                      : (trp_vec2){part * WIDTH, 360 + 300 * sinf(angle * 8)};
        shapes[i] = shape_of(on->shows, place_of(i, frame));
        sprites[i] = trp_sprite_default();
        sprites[i].source.image = picture;
        sprites[i].position = place_of(i, frame);
    }
}

static trp_result change(const trial *on, int32_t frame) {
    const trp_shape path = on->shows == GEAR ? trp_shape_polygon(points, on->count, white)
                                             : trp_shape_polyline(points, on->count, 2, white);
    switch (on->shows) {
    case RECTANGLES:
    case CIRCLES:
    case LINES:
        return trp_scene_submit_shapes(on->scene, shapes, 0, on->count);
    case GRAPH:
    case GEAR:
        return trp_scene_submit_shapes(on->scene, &path, 0, 1);
    case LISTS:
    case CLIPPED_LISTS:
        return trp_actor_set_position(on->scene, on->mover, (trp_vec2){SIDE, (float)frame});
    default:
        return trp_scene_submit(on->scene, sprites, 0, on->count);
    }
}

static trp_result take_frame(trp_renderer *renderer, trial *on, int32_t frame) {
    describe(on, frame);
    const double started = now_seconds();
    TRY(change(on, frame));
    const double changed = now_seconds();
    TRY(trp_scene_draw(on->scene));
    TRY(trp_renderer_finish(renderer));
    if (frame >= WARM_UP) {
        on->calls[frame - WARM_UP] = 1000 * (changed - started);
        on->frames[frame - WARM_UP] = 1000 * (now_seconds() - started);
    }
    return TRP_OK;
}

// A disc, as a program without shapes would draw one.
static trp_result make_picture(trp_renderer *renderer) {
    uint8_t rgba[SIDE][SIDE][4];
    memset(rgba, UINT8_MAX, sizeof rgba);
    for (int32_t y = 0; y < SIDE; y++) {
        for (int32_t x = 0; x < SIDE; x++) {
            const float inside = SIDE / 2.0F - hypotf((float)x - 7.5F, (float)y - 7.5F);
            rgba[y][x][3] = (uint8_t)(255 * fminf(fmaxf(inside + 0.5F, 0), 1));
        }
    }
    TRY(trp_image_acquire(renderer, &(trp_image_desc){.url = "disc", .pixels = {rgba[0][0], SIDE, SIDE}}, &picture));
    return trp_image_wait(renderer, picture, INFINITY);
}

static trp_result measure(trp_renderer *renderer, trial *trials, size_t count) {
    TRY(make_picture(renderer));
    for (size_t i = 0; i < count; i++) {
        TRY(set_up(renderer, &trials[i]));
    }
    for (int32_t frame = 0; frame < WARM_UP + FRAMES; frame++) {
        for (size_t i = 0; i < count; i++) {
            TRY(take_frame(renderer, &trials[i], frame));
        }
    }
    printf("%s\n%-24s %7s %9s %9s %6s\n", trp_renderer_device(renderer)->name, "", "count", "calls ms", "frame ms",
           "ratio");
    double base = 0;
    for (trial *each = trials; each < trials + count; each++) {
        const double frame = summarize_times(each->frames, FRAMES).median;
        base = each->is_base ? frame : base;
        printf("%-24s %7u %9.3f %9.3f %6.2f\n", each->name, each->count, summarize_times(each->calls, FRAMES).median,
               frame, frame / base);
    }
    return TRP_OK;
}

static trp_result measure_all(trp_renderer_desc desc) {
    static trial trials[] = {
        {"sprites", SPRITES, 10000, true},
        {"rectangles", RECTANGLES, 10000},
        {"circles", CIRCLES, 10000},
        {"lines", LINES, 10000},
        {"sprites and a circle", SPRITES_AND_A_CIRCLE, 10000},
        {"sprites and a line", SPRITES_AND_A_LINE, 10000},
        {"sprites, clipped", CLIPPED_SPRITES, 10000},
        {"sprites, masked", MASKED_SPRITES, 10000},
        {"circles", CIRCLES, MOST},
        {"points of a polyline", GRAPH, 10000, true},
        {"points of a polyline", GRAPH, MOST},
        {"points of a gear", GEAR, 400, true},
        {"points of a gear", GEAR, 4000},
        {"lists", LISTS, 100, true},
        {"lists, clipped", CLIPPED_LISTS, 100},
        {"lists, clipped", CLIPPED_LISTS, 1000},
    };
    trp_renderer *renderer = NULL;
    desc.size = (trp_size){WIDTH, HEIGHT};
    TRY(trp_renderer_create(&desc, &renderer));
    const trp_result result = measure(renderer, trials, COUNT_OF(trials));
    trp_renderer_destroy(renderer);
    return result;
}

static exit_code shapes_command(word_list words) {
    drawing_options drawing = {0};
    const option options[] = {DRAWING_OPTIONS(&drawing)};
    const usage use = {
        .command = "bench_shapes",
        .synopsis = "[OPTIONS]",
        .about =
            "Times frames of shapes, clip rectangles and masks beside frames of sprites, and at ten times the size.",
        .example = "bench_shapes --backend cpu",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    exit_code code = EXIT_OK;
    if (!parse_options(&use, &words, &code)) {
        return code;
    }
    return drawing_exit_code(&drawing, measure_all(drawing_renderer_desc(&drawing)));
}

int main(int count, char **words) {
    begin_output();
    return (int)end_output(shapes_command(program_words(count, words)));
}
