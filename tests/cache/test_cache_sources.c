// Where an image comes from and how it is decoded, as the picture shows it.
#include "support/files.h"
#include "support/image_files.h"
#include "support/rig.h"
#include <stdio.h>
#include <string.h>

static trp_image show_image(rig *on, trp_image_desc desc, int32_t x, int32_t y) {
    trp_image image = {0};
    assert_ok(trp_image_acquire(on->renderer, &desc, &image));
    rig_show(on, (trp_source){.image = image}, x, y);
    return image;
}

static trp_pixels pixels_of(const trp_rgba *pixels, int32_t width, int32_t height) {
    return (trp_pixels){(const uint8_t *)pixels, width, height};
}

static void every_form_of_url_shows(void **state) {
    rig *on = *state;
    char base[1024];
    snprintf(base, sizeof base, "%s", scratch_path("art"));
    on->desc.io.base_url = base;
    rig_start(on);
    memset(base, 'x', strlen(base));
    write_png("art/勇者 50%25 #1.png", 1, 1, &RED);
    const char *urls[] = {
        "勇者 50%25 #1.png",
        text_of("file://%s", scratch_path("art/%E5%8B%87者%2050%2525%20%231.png")),
        data_url_of(solid_png_file((trp_size){1, 1}, RED)),
        archive_solid(&on->art, 0, (trp_size){1, 1}, RED),
    };
    for (int32_t i = 0; i < (int32_t)COUNT_OF(urls); i++) {
        rig_show(on, (trp_source){.url = urls[i]}, i, 0);
        assert_ok(trp_scene_wait(on->scene, 0));
        assert_pixel(rig_capture(on), i, 0, RED);
    }
    assert_int_equal(rig_stats(on).images, 3);
}

static void pixels_and_encoded_bytes_from_memory_are_copied_and_named_by_their_url(void **state) {
    rig *on = rig_start(*state);
    trp_rgba rows[2][3] = {{RED, GREEN, WHITE}, {BLUE, BLACK, WHITE}};
    show_image(on, (trp_image_desc){"mem:/rows", .pixels = {(const uint8_t *)rows, 2, 2, sizeof rows[0]}}, 0, 0);
    memset(rows, 0, sizeof rows);
    uint8_t encoded[256];
    const trp_bytes file = solid_png_file((trp_size){2, 2}, GREEN);
    show_image(on, (trp_image_desc){"mem:/png", .encoded = {memcpy(encoded, file.data, file.size), file.size}}, 10, 0);
    memset(encoded, 0, sizeof encoded);
    rig_show(on, (trp_source){.url = "mem:/rows"}, 20, 0);

    assert_pixel(rig_capture(on), 1, 0, GREEN);
    assert_pixel(&on->picture, 0, 1, BLUE);
    assert_pixel(&on->picture, 2, 0, CLEAR);
    assert_pixel(&on->picture, 11, 1, GREEN);
    assert_pixel(&on->picture, 20, 0, RED);
    assert_int_equal(on->art.reads, 0);
}

static void a_bad_description_is_refused_at_once_and_bad_content_by_the_wait(void **state) {
    rig *on = rig_start(*state);
    const uint8_t bytes[16] = {0};
    const trp_image_desc descs[] = {
        {NULL},
        {""},
        {"a", .encoded = {NULL, 1}},
        {"a", .pixels = {NULL, 1, 1}},
        {"a", .pixels = {bytes, 0, 1}},
        {"a", .pixels = {bytes, 2, 2, 7}},
        {"a", .encoded = {bytes, 1}, .pixels = {bytes, 1, 1}},
    };
    trp_image image;
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        assert_fails(trp_image_acquire(on->renderer, &descs[i], &image), TRP_ERROR_ARGUMENT, "");
    }
    assert_fails(trp_image_acquire(on->renderer, NULL, &image), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_image_acquire(on->renderer, &(trp_image_desc){"a"}, NULL), TRP_ERROR_ARGUMENT, "");
    assert_fails(trp_image_acquire(NULL, &(trp_image_desc){"a"}, &image), TRP_ERROR_ARGUMENT, "");
    assert_empties(on);
    image = show_image(on, (trp_image_desc){"mem:/junk", .encoded = {bytes, sizeof bytes}}, 0, 0);
    assert_fails(trp_image_wait(on->renderer, image, 0), TRP_ERROR_FORMAT, "mem:/junk: is not a PNG");
}

static void a_bad_file_is_refused_by_name_in_little_memory_and_with_nothing_on_the_device(void **state) {
    rig *on = rig_start(*state);
    const trp_bytes whole = solid_png_file((trp_size){64, 64}, RED);
    const struct {
        trp_bytes file;
        trp_result result;
    } cases[] = {
        {{"", 0}, TRP_ERROR_FORMAT},
        {{whole.data, whole.size / 2}, TRP_ERROR_FORMAT},
        {{"<html>", 6}, TRP_ERROR_FORMAT},
        {png_file(&(png_recipe){{60000, 60000}, PNG_RGBA, 8}), TRP_ERROR_LIMIT},
        {png_file(&(png_recipe){{1, 1}, PNG_GREY, 8, .samples = (uint16_t[]){0}, .surplus_megabytes = 400}),
         TRP_ERROR_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = write_bytes(text_of("bad%zu.png", i), cases[i].file.data, cases[i].file.size);
        assert_fails(trp_image_wait(on->renderer, rig_acquire(on, path), 0), cases[i].result, path);
    }
    assert_in_range(on->memory.peak_bytes, 0, 3 << 20);
    assert_int_equal(on->device.peak_bytes, 0);
}

static trp_result decode_as_blue(void *context, trp_bytes file, trp_canvas *canvas) {
    (void)context;
    (void)file;
    uint8_t *rgba = NULL;
    assert_ok(trp_canvas_allocate(canvas, (trp_size){1, 1}, &rgba));
    memcpy(rgba, &BLUE, 4);
    return TRP_OK;
}

static void an_images_own_decoder_is_asked_before_the_renderers(void **state) {
    rig *on = rig_start(*state);
    show_image(on, (trp_image_desc){archive_solid(&on->art, 0, (trp_size){1, 1}, RED), .decoder = {decode_as_blue}}, 0,
               0);
    assert_pixel(rig_capture(on), 0, 0, BLUE);
    assert_int_equal(on->art.decodes, 0);
}

static void a_colour_key_makes_exactly_that_colour_transparent_and_leaves_no_fringe(void **state) {
    rig *on = rig_start(*state);
    const trp_rgba row[] = {GREEN, {255, 0, 255, 255}, {255, 0, 254, 255}};
    const trp_image_desc desc = {write_png("keyed.png", 3, 1, row), .has_color_key = true, .color_key = {255, 0, 255}};
    const trp_image keyed = show_image(on, desc, 0, 0);
    rig_show(on, (trp_source){.url = desc.url}, 0, 1);
    const trp_actor smooth = rig_show(on, (trp_source){.image = keyed, .rect = {0, 0, 2, 1}}, 0, 10);
    assert_ok(trp_actor_set_scale(on->scene, smooth, (trp_vec2){16, 16}));
    assert_ok(trp_actor_set_filter(on->scene, smooth, TRP_FILTER_LINEAR));
    assert_pixel(rig_capture(on), 1, 0, CLEAR);
    assert_pixel(&on->picture, 2, 0, row[2]);
    assert_pixel(&on->picture, 1, 1, row[1]);
    const trp_rgba between = pixel_at(&on->picture, 16, 18);
    assert_true(between.r == 0 && between.g == 255 && between.a > 100 && between.a < 155);
}

static void premultiplied_pixels_are_not_multiplied_again(void **state) {
    rig *on = rig_start(*state);
    assert_ok(trp_scene_set_background(on->scene, BLACK));
    const char *path = write_png("half.png", 1, 1, &(trp_rgba){128, 64, 0, 128});
    show_image(on, (trp_image_desc){path}, 0, 0);
    show_image(on, (trp_image_desc){path, .premultiplied = true}, 1, 0);
    assert_pixel(rig_capture(on), 0, 0, (trp_rgba){64, 32, 0, 255});
    assert_pixel(&on->picture, 1, 0, (trp_rgba){128, 64, 0, 255});
}

static void show_scaled(rig *on, trp_source source, trp_vec2 corner, float scale, trp_filter filter) {
    trp_actor_desc desc = corner_desc(source, corner.x, corner.y);
    desc.scale = (trp_vec2){scale, scale};
    desc.filter = filter;
    assert_ok(trp_actor_create(on->scene, &desc, NULL));
}

static void mipmaps_are_smooth_when_far_out_and_exact_up_close(void **state) {
    rig *on = rig_start(*state);
    enum { WIDTH = 100, HEIGHT = 67 };
    static trp_rgba stripes[WIDTH * HEIGHT];
    for (size_t i = 0; i < COUNT_OF(stripes); i++) {
        stripes[i] = i % 4 == 0 ? WHITE : BLACK;
    }
    const trp_image_desc desc = {"mem:/stripes", .mipmaps = true, .pixels = pixels_of(stripes, WIDTH, HEIGHT)};
    const trp_source source = {.image = show_image(on, desc, 0, 60)};
    show_scaled(on, source, (trp_vec2){0, 0}, 0.11F, TRP_FILTER_LINEAR);
    show_scaled(on, source, (trp_vec2){0, 20}, 0.11F, TRP_FILTER_PIXEL_ART);
    show_scaled(on, source, (trp_vec2){0, 40}, 0.11F, TRP_FILTER_NEAREST);
    rig_capture(on);
    for (int32_t x = 1; x < 10; x++) {
        assert_in_range(pixel_at(&on->picture, x, 3).r, 62, 66);
        assert_in_range(pixel_at(&on->picture, x, 23).r, 62, 66);
        assert_int_equal(pixel_at(&on->picture, x, 43).r % 255, 0);
        assert_pixel(&on->picture, x, 60 + HEIGHT - 1, stripes[x]);
    }
    assert_in_range(rig_info(on, source.image).bytes, sizeof stripes * 5 / 4, sizeof stripes * 2);
}

static void mipmaps_let_no_neighbouring_frame_bleed_in(void **state) {
    rig *on = rig_start(*state);
    enum { SIDE = 96 };
    const trp_rect frame = {21, 13, 45, 51};
    static trp_rgba pixels[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const trp_point at = {i % SIDE - frame.x, i / SIDE - frame.y};
        pixels[i] = at.x >= 0 && at.x < frame.width && at.y >= 0 && at.y < frame.height ? RED : GREEN;
    }
    trp_source source = {.rect = frame};
    const trp_image_desc desc = {"mem:/frames", .mipmaps = true, .pixels = pixels_of(pixels, SIDE, SIDE)};
    assert_ok(trp_image_acquire(on->renderer, &desc, &source.image));
    float scale = 0.7F;
    for (int32_t i = 0; i < 16; i++, scale *= 0.8F) {
        const trp_point cell = {i % 4 * 32, i / 4 * 32};
        show_scaled(on, source, (trp_vec2){(float)cell.x + 0.3F, (float)cell.y + 0.2F}, scale,
                    i % 2 == 0 ? TRP_FILTER_LINEAR : TRP_FILTER_PIXEL_ART);
    }
    rig_capture(on);
    for (int32_t i = 0; i < RIG_SIDE * RIG_SIDE; i++) {
        assert_int_equal(pixel_at(&on->picture, i % RIG_SIDE, i / RIG_SIDE).g, 0);
    }
    assert_int_equal(pixel_at(&on->picture, 96, 96).r, 255);
}

static void an_image_larger_than_a_page_keeps_its_pixels_and_its_place_in_the_order(void **state) {
    rig *on = *state;
    on->desc.size = (trp_size){RIG_PAGE_SIDE + 1, 64};
    rig_start(on);
    rig_show(on, (trp_source){.url = archive_solid(&on->art, 0, (trp_size){8, 50}, RED)}, 0, 0);
    rig_show(on, (trp_source){.url = archive_pattern(&on->art, 1, (trp_size){RIG_PAGE_SIDE + 1, 40})}, 0, 0);
    assert_art(rig_capture(on), &on->art.files[1], 0, 0);
    assert_pixel(&on->picture, 0, 45, RED);
    rig_show(on, (trp_source){.url = "art:/0"}, 100, 0);
    assert_art(rig_capture(on), &on->art.files[0], 100, 0);
    assert_int_equal(rig_stats(on).pages, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_ONE(every_form_of_url_shows),
        RIG_ONE(pixels_and_encoded_bytes_from_memory_are_copied_and_named_by_their_url),
        RIG_NULL(a_bad_description_is_refused_at_once_and_bad_content_by_the_wait),
        RIG_NULL(a_bad_file_is_refused_by_name_in_little_memory_and_with_nothing_on_the_device),
        RIG_ONE(an_images_own_decoder_is_asked_before_the_renderers),
        RIG_ONE(a_colour_key_makes_exactly_that_colour_transparent_and_leaves_no_fringe),
        RIG_ONE(premultiplied_pixels_are_not_multiplied_again),
        RIG_EACH(mipmaps_are_smooth_when_far_out_and_exact_up_close),
        RIG_EACH(mipmaps_let_no_neighbouring_frame_bleed_in),
        RIG_EACH(an_image_larger_than_a_page_keeps_its_pixels_and_its_place_in_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
