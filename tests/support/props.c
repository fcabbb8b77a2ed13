#include "support/props.h"

#include "support/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const trp_frame_index reel_frames[REEL_CELLS] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                                 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

static trp_sheet *kept[512];
static size_t kept_count;

trp_rgba reel_color(trp_frame_index cell) {
    return (trp_rgba){(uint8_t)(cell * 8), (uint8_t)(255 - cell * 8), (uint8_t)(cell * 77), 255};
}

trp_rect reel_rect(trp_frame_index cell) {
    return (trp_rect){(int32_t)cell % REEL_COLUMNS * REEL_CELL, (int32_t)cell / REEL_COLUMNS * REEL_CELL, REEL_CELL,
                      REEL_CELL};
}

const char *reel_path(void) {
    enum { WIDTH = REEL_COLUMNS * REEL_CELL, HEIGHT = REEL_CELLS / REEL_COLUMNS * REEL_CELL };
    static const char *path;
    if (path == NULL) {
        trp_rgba pixels[WIDTH * HEIGHT];
        for (uint32_t i = 0; i < COUNT_OF(pixels); i++) {
            pixels[i] = reel_color(i / WIDTH / REEL_CELL * REEL_COLUMNS + i % WIDTH / REEL_CELL);
        }
        path = write_png("reel.png", WIDTH, HEIGHT, pixels);
    }
    return path;
}

trp_sheet_desc reel_desc(void) {
    static trp_image_desc image;
    image.url = reel_path();
    return (trp_sheet_desc){.images = &image, .image_count = 1, .grid = {.cell = {REEL_CELL, REEL_CELL}}};
}

static void release_kept(void) {
    while (kept_count > 0) {
        trp_sheet_release(kept[--kept_count]);
    }
}

trp_sheet *kept_sheet(const trp_sheet_desc *desc) {
    if (kept_count == 0) {
        atexit(release_kept);
    }
    assert_true(kept_count < COUNT_OF(kept));
    assert_ok(trp_sheet_create(desc, &kept[kept_count]));
    return kept[kept_count++];
}

trp_sheet *reel_sheet(const trp_clip_desc *clips, uint32_t count) {
    trp_sheet_desc desc = reel_desc();
    desc.clips = clips;
    desc.clip_count = count;
    return kept_sheet(&desc);
}

trp_sheet *hero_sheet(void) {
    static const trp_clip_desc clips[] = {
        {.name = "walk", .frames = reel_frames, .step_count = 4, .fps = 4},
        {.name = "run", .frames = reel_frames + 8, .step_count = 8, .fps = 4},
        {.name = "die", .frames = reel_frames + 16, .step_count = 4, .fps = 4, .once = true},
    };
    static trp_sheet *sheet;
    if (sheet == NULL) {
        sheet = reel_sheet(clips, COUNT_OF(clips));
    }
    return sheet;
}

const char *solid_path(trp_rgba color, int32_t width, int32_t height) {
    const size_t count = (size_t)width * (size_t)height;
    trp_rgba *pixels = test_malloc(count * sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = color;
    }
    const char *name = text_of("%02x%02x%02x%02x_%dx%d.png", color.r, color.g, color.b, color.a, width, height);
    const char *path = write_png(name, width, height, pixels);
    test_free(pixels);
    return path;
}

trp_actor_desc corner_desc(trp_source source, float x, float y) {
    trp_actor_desc desc = trp_actor_desc_default();
    desc.source = source;
    desc.position = (trp_vec2){x, y};
    desc.has_pivot = true;
    desc.pivot = (trp_vec2){0, 0};
    return desc;
}

trp_actor_desc block_desc(trp_rgba color, trp_rect rect) {
    return corner_desc((trp_source){.url = solid_path(color, rect.width, rect.height)}, (float)rect.x, (float)rect.y);
}

trp_actor_desc player_desc(trp_sheet *sheet, const char *clip) {
    trp_actor_desc desc = corner_desc((trp_source){0}, 0, 0);
    desc.sheet = sheet;
    desc.clip = clip;
    return desc;
}

trp_actor add_actor(stage *on, trp_actor_desc desc) {
    trp_actor actor = {0};
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    assert_ok(trp_scene_wait(on->scene, 60));
    return actor;
}

void advance_by(stage *on, double seconds) {
    assert_ok(trp_scene_advance(on->scene, seconds));
}

trp_frame_stats draw_stats(stage *on) {
    assert_ok(trp_scene_draw(on->scene));
    return trp_renderer_frame_stats(on->renderer);
}

trp_actor_info actor_info(const stage *on, trp_actor actor) {
    trp_actor_info info;
    assert_ok(trp_actor_get_info(on->scene, actor, &info));
    return info;
}

trp_frame_info actor_frame(const stage *on, trp_actor actor) {
    trp_frame_info info;
    assert_ok(trp_actor_get_frame(on->scene, actor, &info));
    return info;
}

trp_playback_info actor_playback(const stage *on, trp_actor actor) {
    trp_playback_info info;
    assert_ok(trp_actor_get_playback(on->scene, actor, &info));
    return info;
}

size_t count_events(const stage *on, trp_event_kind kind) {
    const trp_events events = trp_scene_events(on->scene);
    size_t count = 0;
    for (size_t i = 0; i < events.count; i++) {
        count += events.items[i].kind == kind;
    }
    return count;
}

trp_picture take_picture(stage *on) {
    const trp_picture picture = *stage_capture(on);
    on->picture = (trp_picture){0};
    return picture;
}

static trp_rect covered_rect(const trp_picture *picture) {
    trp_point low = {picture->width, picture->height};
    trp_point high = {0, 0};
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < picture->width; x++) {
            if (pixel_at(picture, x, y).a != 0) {
                low = (trp_point){x < low.x ? x : low.x, y < low.y ? y : low.y};
                high = (trp_point){x < high.x ? high.x : x + 1, y + 1};
            }
        }
    }
    return high.y == 0 ? (trp_rect){0} : (trp_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

void check_covers(const trp_picture *picture, trp_rect expected, const char *file, int line) {
    const trp_rect actual = covered_rect(picture);
    if (memcmp(&actual, &expected, sizeof actual) != 0) {
        print_error("covers (%d, %d, %d, %d), not (%d, %d, %d, %d)\n", actual.x, actual.y, actual.width, actual.height,
                    expected.x, expected.y, expected.width, expected.height);
        _fail(file, line);
    }
}

void check_shows(stage *on, trp_actor actor, trp_frame_index cell, const char *file, int line) {
    const trp_frame_info info = actor_frame(on, actor);
    const trp_rect rect = reel_rect(cell);
    if (!info.shown || memcmp(&info.frame.rect, &rect, sizeof rect) != 0) {
        print_error("shows frame %u at (%d, %d, %d, %d), not cell %u\n", info.index, info.frame.rect.x,
                    info.frame.rect.y, info.frame.rect.width, info.frame.rect.height, cell);
        _fail(file, line);
    }
    if (on->backend != TRP_BACKEND_NULL) {
        trp_picture_destroy(&on->picture);
        assert_ok(trp_scene_capture(on->scene, (trp_size){0}, &on->picture));
        check_pixel(&on->picture, 1, 1, reel_color(cell), file, line);
    }
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}
