// Nine-slice panels, against pictures worked out pixel by pixel.
#include "conformance/dice.h"
#include "support/loading.h"
#include "support/props.h"
#include <math.h>

// The frame is 10 x 8, with borders of 2 and 5 at the sides, and of 1 and 3 at the top and bottom.
enum { WIDTH = 10, HEIGHT = 8, PAGE = 16 };
static const trp_rect WHOLE = {0, 0, WIDTH, HEIGHT};
static const trp_rect CENTER = {2, 1, 3, 4};

static trp_rgba color_at(trp_rect kept, int32_t x, int32_t y) {
    const bool inside = x >= kept.x && y >= kept.y && x < kept.x + kept.width && y < kept.y + kept.height;
    return inside ? (trp_rgba){(uint8_t)(20 * x), (uint8_t)(30 * y), 99, 255} : CLEAR;
}

// The frame, trimmed to `kept` and turned, amid white. Its slices are "box", with borders, and "plain".
static trp_sheet_desc *packed(trp_rect kept, trp_turn turn) {
    static trp_rgba page[PAGE][PAGE];
    static trp_image_desc image;
    static trp_frame_desc frame;
    static trp_sheet_desc desc;
    static const trp_slice_key keys[] = {{.bounds = {1, 2, 7, 5}, .center = {2, 1, 3, 2}}, {.bounds = {0, 0, 4, 4}}};
    static const trp_slice_desc slices[] = {{"box", &keys[0], 1}, {"plain", &keys[1], 1}, {"hidden"}};
    for (int32_t i = 0; i < PAGE * PAGE; i++) {
        page[i / PAGE][i % PAGE] = WHITE;
    }
    for (int32_t i = 0; i < kept.width * kept.height; i++) {
        trp_point at = {i % kept.width, i / kept.width};
        trp_size size = {kept.width, kept.height};
        const trp_rgba color = color_at(kept, kept.x + at.x, kept.y + at.y);
        for (trp_turn done = TRP_TURN_NONE; done < turn; done++) {
            at = (trp_point){size.height - 1 - at.y, at.x};
            size = (trp_size){size.height, size.width};
        }
        page[2 + at.y][3 + at.x] = color;
        frame = (trp_frame_desc){
            "frame", {3, 2, size.width, size.height}, 0, turn, {kept.x, kept.y}, {WIDTH, HEIGHT}, .center = CENTER};
    }
    image = (trp_image_desc){text_of("mem:/%d/%d", kept.width, turn), .pixels = {&page[0][0].r, PAGE, PAGE}};
    desc = (trp_sheet_desc){&image, 1, &frame, 1, .slices = slices, .slice_count = COUNT_OF(slices)};
    return &desc;
}

static trp_panel_desc panel_of(const trp_sheet_desc *sheet, float width, float height) {
    trp_panel_desc desc = trp_panel_desc_default();
    desc.sheet = kept_sheet(sheet);
    desc.size = (trp_vec2){width, height};
    return desc;
}

// Which of a side's source pixels shows at `pixel`, when its middle is stretched `times`.
static int32_t source_pixel(int32_t pixel, int32_t start, int32_t length, int32_t times) {
    if (pixel < start) {
        return pixel;
    }
    return pixel < start + length * times ? start + (pixel - start) / times : pixel - length * (times - 1);
}

// Shows the part `shape` of the frame with its middle stretched 5 times across and 3 times down, and checks it.
static void check_stretched(stage *on, trp_panel_desc desc, trp_rect kept, trp_slice_key shape) {
    const trp_size size = {shape.bounds.width + 4 * shape.center.width, shape.bounds.height + 2 * shape.center.height};
    desc.size = (trp_vec2){(float)size.width, (float)size.height};
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    const trp_picture *picture = stage_capture(on);
    for (int32_t y = 0; y <= size.height; y++) {
        for (int32_t x = 0; x <= size.width; x++) {
            const trp_rgba color =
                color_at(kept, shape.bounds.x + source_pixel(x, shape.center.x, shape.center.width, 5),
                         shape.bounds.y + source_pixel(y, shape.center.y, shape.center.height, 3));
            assert_pixel(picture, x, y, x < size.width && y < size.height ? color : CLEAR);
        }
    }
    assert_ok(trp_panel_destroy(on->scene, panel));
}

static void corners_stay_and_the_rest_stretches_however_the_frame_is_stored(void **state) {
    const trp_rect trims[] = {WHOLE, {1, 0, 7, 7}, {3, 2, 4, 2}, {9, 7, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(trims) * 4; i++) {
        trp_panel_desc desc = panel_of(packed(trims[i / 4], (trp_turn)(i % 4)), 0, 0);
        check_stretched(*state, desc, trims[i / 4], (trp_slice_key){.bounds = WHOLE, .center = CENTER});
        desc.slice = "box";
        check_stretched(*state, desc, trims[i / 4], trp_sheet_describe(desc.sheet)->slices[0].keys[0]);
    }
}

static void borders_that_do_not_fit_shrink_in_proportion(void **state) {
    stage *on = *state;
    trp_panel_desc desc = panel_of(packed(WHOLE, TRP_TURN_NONE), 3.5F, 2);
    desc.scale = (trp_vec2){2, 2};
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    assert_covers(on, 0, 0, 7, 4);
    for (int32_t i = 0; i < 7 * 4; i++) {
        const int32_t x = i % 7;
        const int32_t y = i / 7;
        assert_pixel(&on->picture, x, y, color_at(WHOLE, x < 2 ? x : x + 3, y < 1 ? y : y + 4));
    }
    desc.size.x = 0;
    assert_ok(trp_panel_set(on->scene, panel, &desc));
    assert_pixel(stage_capture(on), 0, 0, CLEAR);
}

static void borders_that_meet_leave_no_gap(void **state) {
    stage *on = *state;
    trp_sheet_desc *sheet = packed(WHOLE, TRP_TURN_NONE);
    trp_frame_desc frame = sheet->frames[0];
    frame.center = (trp_rect){4, HEIGHT, 0, 0};
    sheet->frames = &frame;
    const trp_panel_desc desc = panel_of(sheet, 40, 40);
    assert_ok(trp_panel_create(on->scene, &desc, NULL));
    assert_pixel(stage_capture(on), 20, 20, color_at(WHOLE, 4, HEIGHT - 1));
}

static void size_and_anchor_are_world_units_at_any_resolution(void **state) {
    stage *on = *state;
    trp_sheet_desc *sheet = packed(WHOLE, TRP_TURN_NONE);
    sheet->resolution = 0.25F;
    trp_panel_desc desc = panel_of(sheet, 60, 40);
    desc.position = (trp_vec2){64, 64};
    desc.anchor = (trp_vec2){0.5F, 1};
    assert_ok(trp_panel_create(on->scene, &desc, NULL));
    assert_covers(on, 34, 24, 60, 40);
    assert_pixel(&on->picture, 34 + 7, 24 + 3, color_at(WHOLE, 1, 0));
    assert_pixel(&on->picture, 34 + 8, 24 + 4, color_at(WHOLE, 2, 1));
}

// Of a half-transparent convex shape: a gap splits a row or column in two, and an overlap is more opaque.
static void check_seamless(const trp_picture *picture) {
    size_t covered = 0;
    for (int32_t line = 0; line < picture->height; line++) {
        int edges[2] = {0};
        for (int32_t i = 1; i < picture->width; i++) {
            const uint8_t alpha = pixel_at(picture, i, line).a;
            assert_true(alpha == 0 || alpha == 128);
            covered += alpha != 0;
            edges[0] += alpha != pixel_at(picture, i - 1, line).a;
            edges[1] += pixel_at(picture, line, i).a != pixel_at(picture, line, i - 1).a;
        }
        assert_true(edges[0] <= 2 && edges[1] <= 2);
    }
    assert_true(covered > 0);
}

static void no_seam_shows_at_any_size_place_zoom_angle_or_filter(void **state) {
    stage *on = *state;
    trp_panel_desc desc = panel_of(packed(WHOLE, TRP_TURN_90), 0, 0);
    desc.opacity = 0.5F;
    desc.anchor = (trp_vec2){0.5F, 0.5F};
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    dice rolls = {1};
    for (int i = 0; i < 120; i++) {
        // Whole sizes about their centre often put an edge exactly on pixel centres.
        const bool whole = i % 3 != 0;
        const trp_vec2 size = {roll_float(&rolls, 3, 40), roll_float(&rolls, 3, 40)};
        desc.size = whole ? (trp_vec2){roundf(size.x), roundf(size.y)} : size;
        desc.position = (trp_vec2){(float)roll_whole(&rolls, -2, 2) + (i % 5 == 0 ? 1e6F : 0), 0};
        desc.rotation = whole ? (float)roll_below(&rolls, 4) * acosf(0) : roll_float(&rolls, 0, 7);
        desc.scale.x = roll_chance(&rolls, 0.3) ? -1 : 1;
        desc.filter = (trp_filter)roll_below(&rolls, 3);
        const float zoom = whole ? (float)roll_whole(&rolls, 2, 4) / 2 : roll_float(&rolls, 1, 2);
        const trp_camera camera = {{i % 5 == 0 ? 1e6F : 0, 0}, {0.5F, 0.5F}, zoom, .snap = i % 4 == 0};
        assert_ok(trp_scene_set_camera(on->scene, &camera));
        assert_ok(trp_panel_set(on->scene, panel, &desc));
        check_seamless(stage_capture(on));
    }
}

static void no_seam_shows_far_from_the_anchor_where_edges_lie_on_pixel_centres(void **state) {
    stage *on = *state;
    trp_panel_desc desc = panel_of(packed(WHOLE, TRP_TURN_NONE), 0, 0);
    desc.opacity = 0.5F;
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    dice rolls = {2};
    for (int i = 0; i < 40; i++) {
        desc.size = (trp_vec2){(float)roll_whole(&rolls, 100, 4000), (float)roll_whole(&rolls, 100, 4000)};
        desc.position = (trp_vec2){20.5F - desc.size.x, 20.5F - desc.size.y};
        assert_ok(trp_panel_set(on->scene, panel, &desc));
        assert_covers(on, 0, 0, 20, 20);
        check_seamless(&on->picture);
    }
}

static void a_panel_keeps_its_place_in_the_draw_order_as_it_grows(void **state) {
    stage *on = *state;
    trp_panel_desc desc = panel_of(packed(WHOLE, TRP_TURN_NONE), 0, 0);
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    add_actor(on, block_desc(RED, (trp_rect){10, 10, 30, 30}));
    desc.size = (trp_vec2){40, 40};
    assert_ok(trp_panel_set(on->scene, panel, &desc));
    assert_pixel(stage_capture(on), 39, 39, RED);
    assert_int_equal(draw_stats(on).draw_calls, 1);
}

static void a_panel_follows_a_replaced_sheet(void **state) {
    stage *on = *state;
    const trp_panel_desc desc = panel_of(packed(WHOLE, TRP_TURN_NONE), WIDTH, HEIGHT);
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    assert_ok(trp_sheet_replace(desc.sheet, kept_sheet(packed((trp_rect){1, 0, 7, 7}, TRP_TURN_90))));
    assert_covers(on, 1, 0, 7, 7);
}

static void the_names_from_a_panel_outlive_a_change_of_its_sheet(void **state) {
    stage *on = *state;
    trp_panel_desc desc = panel_of(packed(WHOLE, TRP_TURN_NONE), WIDTH, HEIGHT);
    desc.name = trp_sheet_describe(desc.sheet)->frames[0].name;
    trp_panel panel;
    assert_ok(trp_panel_create(on->scene, &desc, &panel));
    assert_ok(trp_panel_get(on->scene, panel, &desc));
    assert_non_null(desc.name);
    assert_ok(trp_sheet_replace(desc.sheet, kept_sheet(packed((trp_rect){1, 0, 7, 7}, TRP_TURN_90))));
    assert_covers(on, 1, 0, 7, 7);
    assert_ok(trp_panel_set(on->scene, panel, &desc));
    assert_covers(on, 1, 0, 7, 7);
}

static void what_has_no_borders_is_refused_by_name(void **state) {
    const stage *on = *state;
    trp_sheet_desc *sheet = packed(WHOLE, TRP_TURN_NONE);
    sheet->frames = &(trp_frame_desc){"flat", WHOLE};
    trp_panel_desc desc = panel_of(sheet, 20, 20);
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_FRAME_INVALID,
                 "\"flat\" has no nine-slice borders");
    desc.slice = "plain";
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_FRAME_INVALID,
                 "\"plain\" has no nine-slice borders");
    desc.slice = "hidden";
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_FRAME_INVALID, "is hidden on frame 0");
    desc.slice = "lost";
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_NOT_FOUND, "\"lost\"");
    desc.index = 1;
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_FRAME_BOUNDS, "no frame 1");
    desc.size.x = -1;
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_ARGUMENT, "size");
    desc = trp_panel_desc_default();
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_ARGUMENT, "needs a sheet");
    desc.sheet = hero_sheet();
    assert_fails(trp_panel_create(on->scene, &desc, NULL), TRP_ERROR_FRAME_INVALID, "no nine-slice borders");
    assert_int_equal(trp_scene_actor_count(on->scene), 0);
}

static void a_real_skin_at_its_own_size_looks_like_its_frames(void **state) {
    stage *on = *state;
    const loaded skin = load_file(corpus_path("libgdx/czyzby+gdx-skins-flat-earth/flat-earth-ui.atlas"));
    size_t checked = 0;
    for (trp_frame_index i = 0; i < skin.desc->frame_count; i++) {
        const trp_frame_desc *frame = &skin.desc->frames[i];
        if (frame->center.width == 0) {
            continue;
        }
        const trp_actor actor = add_actor(on, corner_desc((trp_source){skin.sheet, .index = i}, 0, 0));
        trp_picture plain = take_picture(on);
        assert_ok(trp_actor_destroy(on->scene, actor));
        trp_panel_desc desc = panel_of(skin.desc, (float)frame->size.width, (float)frame->size.height);
        desc.index = i;
        trp_panel panel;
        assert_ok(trp_panel_create(on->scene, &desc, &panel));
        assert_looks_like(on, &plain);
        assert_ok(trp_panel_destroy(on->scene, panel));
        trp_picture_destroy(&plain);
        checked++;
    }
    assert_true(checked > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ONE(corners_stay_and_the_rest_stretches_however_the_frame_is_stored),
        ON_ONE(borders_that_do_not_fit_shrink_in_proportion),
        ON_ONE(borders_that_meet_leave_no_gap),
        ON_ONE(size_and_anchor_are_world_units_at_any_resolution),
        ON_EACH(no_seam_shows_at_any_size_place_zoom_angle_or_filter),
        ON_EACH(no_seam_shows_far_from_the_anchor_where_edges_lie_on_pixel_centres),
        ON_ONE(a_panel_keeps_its_place_in_the_draw_order_as_it_grows),
        ON_ONE(a_panel_follows_a_replaced_sheet),
        ON_ONE(the_names_from_a_panel_outlive_a_change_of_its_sheet),
        ON_NULL(what_has_no_borders_is_refused_by_name),
        ON_ONE(a_real_skin_at_its_own_size_looks_like_its_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
