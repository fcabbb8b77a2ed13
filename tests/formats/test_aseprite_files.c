// Aseprite's own .ase and .aseprite files.
#include "support/ase_file.h"
#include "support/loading.h"
#include "support/meter.h"
#include <string.h>

enum { MULTIPLY = 1, HUE = 12 };

static const trp_rgba red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};
static ase_file file;

static loaded load_sprite(void) {
    return load_with(NULL, (trp_load_options){.content = {file.bytes, file.size}, .check_images = true});
}

static ase_cel dot(uint16_t layer, const trp_rgba *color) {
    return (ase_cel){.layer = layer, .width = 1, .height = 1, .data = {color, sizeof *color}};
}

// A frame's pixels, as "RRGGBBAA ...", with a dot for a transparent one.
static const char *pixels_of(trp_frame_index index) {
    const loaded sheet = load_sprite();
    assert_problem(sheet, TRP_OK, "");
    trp_picture frame = cut_frame(sheet.desc, index);
    const char *text = "";
    for (const uint8_t *next = frame.rgba; next < frame.rgba + (ptrdiff_t)4 * frame.width * frame.height; next += 4) {
        text = text_of("%s %s", text,
                       next[3] == 0 ? "." : text_of("%02x%02x%02x%02x", next[0], next[1], next[2], next[3]));
    }
    trp_picture_destroy(&frame);
    return text + 1;
}

static void raw_compressed_and_linked_cels_land_at_their_corner_and_are_clipped(void **state) {
    (void)state;
    const trp_rgba row[] = {red, green, blue};
    ase_begin(&file, (trp_size){2, 1}, 32, ASE_LAYER_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_cel(&file, (ase_cel){.x = -1, .width = 3, .height = 1, .data = {row, sizeof row}});
    ase_add_frame(&file, 0);
    ase_add_cel(&file, (ase_cel){.kind = ASE_COMPRESSED, .x = 1, .width = 3, .height = 1, .data = {row, sizeof row}});
    ase_add_frame(&file, 30);
    ase_add_cel(&file, (ase_cel){.kind = ASE_LINKED, .link = 1, .fading = 127});
    ase_add_frame(&file, 40);
    assert_string_equal(pixels_of(0), "00ff00ff 0000ffff");
    assert_string_equal(pixels_of(1), ". ff0000ff");
    assert_string_equal(pixels_of(2), "ff000080 00ff0080");
    assert_string_equal(pixels_of(3), ". .");
    assert_string_equal(clips_of(load_sprite()), "all: 0 1 2 3");
    assert_string_equal(timing_of(load_sprite(), 0), "100000 70000 30000 40000");
}

static void grey_and_indexed_pixels_become_colours(void **state) {
    (void)state;
    ase_begin(&file, (trp_size){1, 1}, 16, 0);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_cel(&file, (ase_cel){.width = 1, .height = 1, .data = {"\x40\x80", 2}});
    assert_string_equal(pixels_of(0), "40404080");
    for (int background = 0; background < 2; background++) {
        ase_begin(&file, (trp_size){2, 1}, 8, 0);
        ase_add_palette(&file, 0, (trp_rgba[]){red, green}, 2);
        ase_add_layer(&file, (ase_layer){.background = background});
        ase_add_cel(&file, (ase_cel){.width = 2, .height = 1, .data = {"\0\1", 2}});
        ase_add_frame(&file, 100);
        ase_add_palette(&file, 1, &blue, 1);
        ase_add_cel(&file, (ase_cel){.kind = ASE_LINKED});
        assert_string_equal(pixels_of(0), background ? "ff0000ff 00ff00ff" : ". 00ff00ff");
        assert_string_equal(pixels_of(1), background ? "ff0000ff 0000ffff" : ". 0000ffff");
    }
}

static void hidden_layers_hidden_groups_and_reference_layers_are_left_out(void **state) {
    (void)state;
    static const ase_layer layers[] = {{0},
                                       {.hidden = true, .mode = HUE},
                                       {.reference = true},
                                       {.kind = ASE_GROUP, .hidden = true},
                                       {.kind = ASE_GROUP, .depth = 1},
                                       {.depth = 2},
                                       {.fading = 128}};
    ase_begin(&file, (trp_size){1, 1}, 32, ASE_LAYER_OPACITY);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        ase_add_layer(&file, layers[i]);
    }
    ase_add_cel(&file, dot(6, &blue));
    ase_add_cel(&file, dot(0, &red));
    ase_add_cel(&file, dot(1, &green));
    ase_add_cel(&file, dot(2, &green));
    ase_add_cel(&file, dot(5, &green));
    assert_clean(load_sprite());
    assert_string_equal(pixels_of(0), "80007fff");
}

static void a_z_index_moves_a_cel_among_the_layers_and_wins_ties(void **state) {
    (void)state;
    static const struct {
        int16_t lower, upper;
        const char *top;
    } cases[] = {{0, 0, "00ff00ff"}, {1, 0, "ff0000ff"}, {0, -1, "ff0000ff"}, {1, 1, "00ff00ff"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ase_begin(&file, (trp_size){1, 1}, 32, 0);
        ase_add_layer(&file, (ase_layer){0});
        ase_add_layer(&file, (ase_layer){0});
        ase_add_cel(&file, (ase_cel){0, .z_index = cases[i].lower, .width = 1, .height = 1, .data = {&red, 4}});
        ase_add_cel(&file, (ase_cel){1, .z_index = cases[i].upper, .width = 1, .height = 1, .data = {&green, 4}});
        assert_string_equal(pixels_of(0), cases[i].top);
    }
}

static void a_group_fades_as_a_whole_only_where_the_file_says_so(void **state) {
    (void)state;
    for (uint32_t apart = 0; apart < 2; apart++) {
        ase_begin(&file, (trp_size){1, 1}, 32, ASE_LAYER_OPACITY | apart * ASE_GROUPS_APART);
        ase_add_layer(&file, (ase_layer){.kind = ASE_GROUP, .fading = 127});
        ase_add_layer(&file, (ase_layer){.depth = 1});
        ase_add_layer(&file, (ase_layer){.depth = 1});
        ase_add_cel(&file, dot(1, &red));
        ase_add_cel(&file, dot(2, &green));
        ase_add_frame(&file, 100);
        assert_string_equal(pixels_of(0), apart ? "00ff0080" : "00ff00ff");
        assert_string_equal(pixels_of(1), ".");
    }
}

static void blend(uint16_t mode, trp_rgba below, trp_rgba above) {
    ase_begin(&file, (trp_size){1, 1}, 32, ASE_LAYER_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_layer(&file, (ase_layer){.mode = mode});
    ase_add_cel(&file, dot(0, &below));
    ase_add_cel(&file, dot(1, &above));
}

static void each_blend_mode_follows_its_formula(void **state) {
    (void)state;
    // The W3C's formulas for (200, 100, 30) below and (60, 180, 240) above.
    static const char *const expected[] = {"3cb4f0", "2f471c", "d5d1f2", "ab8d38", "3c641e", "c8b4f0", "ffffff",
                                           "152310", "5ea4e5", "b17d4e", "8c50d2", "a68ad6", "2496ce", "cc6218",
                                           "1f97d3", "e4803a", "ffffff", "8c0000", "ff8e20"};
    for (size_t mode = 0; mode < COUNT_OF(expected); mode++) {
        blend((uint16_t)mode, (trp_rgba){200, 100, 30, 255}, (trp_rgba){60, 180, 240, 255});
        assert_clean(load_sprite());
        assert_string_equal(pixels_of(0), text_of("%sff", expected[mode]));
    }
    blend(MULTIPLY, (trp_rgba){0}, green);
    assert_string_equal(pixels_of(0), "00ff00ff");
}

static void a_frame_that_cannot_be_composed_fails_by_name_and_the_rest_load(void **state) {
    (void)state;
    blend(99, red, green);
    ase_add_frame(&file, 100);
    ase_add_cel(&file, dot(0, &blue));
    assert_problem(load_sprite(), TRP_ERROR_UNSUPPORTED, "the blend mode 99");
    const loaded sheet = load_with(NULL, (trp_load_options){.content = {file.bytes, file.size}});
    assert_contains(sheet.desc->frames[0].fault, "\"ink\"");
    assert_null(sheet.desc->frames[1].fault);
    ase_begin(&file, (trp_size){2, 2}, 32, 0);
    ase_add_layer(&file, (ase_layer){.kind = ASE_TILEMAP});
    ase_add_chunk(&file, 0x2023);
    ase_put(&file, "4442288244", 0, 1, 2, 2, 2, 0, 0, 0, 0, 0);
    ase_add_cel(&file, (ase_cel){.kind = ASE_TILES, .width = 1, .height = 1, .data = {"\1\0\0", 4}});
    assert_problem(load_sprite(), TRP_ERROR_UNSUPPORTED, "external tileset");
}

static void pixels_that_are_not_square_are_stretched(void **state) {
    (void)state;
    blend(0, red, green);
    memcpy(&file.bytes[34], (uint8_t[]){2, 1}, 2);
    assert_clean(load_sprite());
    assert_string_equal(pixels_of(0), "00ff00ff 00ff00ff");
}

static void tiles_swap_their_axes_before_they_flip(void **state) {
    (void)state;
    const trp_rgba tiles[8] = {blue, blue, blue, blue, red, green};
    static const struct {
        uint8_t reference[4];
        const char *pixels;
    } cases[] = {
        {{0}, ". . . ."},
        {{9}, ". . . ."},
        {{1}, "ff0000ff 00ff00ff . ."},
        {{1, 0, 0, 0x80}, "00ff00ff ff0000ff . ."},
        {{1, 0, 0, 0x40}, ". . ff0000ff 00ff00ff"},
        {{1, 0, 0, 0x20}, "ff0000ff . 00ff00ff ."},
        {{1, 0, 0, 0xa0}, ". ff0000ff . 00ff00ff"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ase_begin(&file, (trp_size){2, 2}, 32, 0);
        ase_add_chunk(&file, 0x2023);
        ase_put(&file, "44422882", 0, 6, 2, 2, 2, 0, 0, 0);
        ase_put_compressed(&file, (trp_bytes){tiles, sizeof tiles}, true);
        ase_add_layer(&file, (ase_layer){.kind = ASE_TILEMAP});
        ase_add_cel(&file, (ase_cel){.kind = ASE_TILES, .width = 1, .height = 1, .data = {cases[i].reference, 4}});
        assert_string_equal(pixels_of(0), cases[i].pixels);
    }
}

static void tags_and_slices_are_read(void **state) {
    (void)state;
    ase_begin(&file, (trp_size){4, 4}, 32, 0);
    ase_add_chunk(&file, 0x2018);
    ase_put(&file, "28221282", 1, 0, 0, 2, 2, 3, 0, 0);
    ase_put_name(&file, "sway");
    ase_add_chunk(&file, 0x2022);
    ase_put(&file, "444", 1, 2, 0);
    ase_put_name(&file, "hand");
    ase_put(&file, "4444444", 1, -1, 2, 3, 4, 5, 6);
    ase_add_frame(&file, 100);
    ase_add_frame(&file, 100);
    const loaded sheet = load_sprite();
    assert_string_equal(clips_of(sheet), "sway once: 0 1 2 1 0 1 2");
    trp_slice_key key;
    assert_ok(trp_sheet_find_slice(sheet.sheet, "hand", 2, &key));
    assert_true(key.bounds.x == -1 && key.bounds.height == 4 && key.has_pivot && key.pivot.y == 6);
}

static void loading_unpacks_nothing_so_damaged_pixels_show_when_they_are_decoded(void **state) {
    (void)state;
    ase_begin(&file, (trp_size){1, 1}, 32, 0);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_cel(&file, (ase_cel){.kind = ASE_COMPRESSED, .width = 1, .height = 1, .data = {&red, 4}});
    file.bytes[file.size - 1] ^= 1;
    assert_clean(load_with(NULL, (trp_load_options){.content = {file.bytes, file.size}}));
    assert_problem(load_sprite(), TRP_ERROR_FORMAT, "frames[0]: the compressed pixels of layer \"ink\" are damaged");
}

static void a_file_cut_short_anywhere_is_refused(void **state) {
    (void)state;
    blend(MULTIPLY, red, green);
    while (--file.size > 6) {
        assert_problem(load_sprite(), TRP_ERROR_FORMAT, "cut short");
    }
}

static void check_refused(trp_limits limits, const char *message) {
    meter counts = {0};
    const trp_load_options options = {
        .read = {meter_allocator(&counts), .limits = limits}, .content = {file.bytes, file.size}, .check_images = true};
    assert_problem(load_with(NULL, options), TRP_ERROR_LIMIT, message);
    assert_true(counts.peak_bytes < 64 << 10);
}

static void limits_refuse_a_file_before_its_memory_is_taken(void **state) {
    (void)state;
    static const uint8_t zeros[256 * 256 * 4];
    ase_begin(&file, (trp_size){10000, 10000}, 32, 0);
    ase_add_frame(&file, 100);
    check_refused((trp_limits){0}, "its 2 frames need 20000 x 10000, over the limit image_side of 16384");
    ase_begin(&file, (trp_size){256, 256}, 32, 0);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_cel(&file, (ase_cel){.kind = ASE_COMPRESSED, .width = 256, .height = 256, .data = {zeros, sizeof zeros}});
    check_refused((trp_limits){.file_bytes = sizeof zeros - 1}, "unpacks to 262144 bytes, over the limit file_bytes");
    for (int i = 0; i < 16; i++) {
        ase_add_frame(&file, 100);
        ase_add_cel(&file, (ase_cel){.kind = ASE_LINKED});
    }
    check_refused((trp_limits){.file_bytes = sizeof zeros}, "pixels to blend");
    ase_begin(&file, (trp_size){1, 1}, 32, 0);
    for (uint16_t depth = 0; depth < 4; depth++) {
        ase_add_layer(&file, (ase_layer){.kind = ASE_GROUP, .depth = depth});
    }
    check_refused((trp_limits){.nesting = 2}, "the limit nesting of 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_compressed_and_linked_cels_land_at_their_corner_and_are_clipped),
        cmocka_unit_test(grey_and_indexed_pixels_become_colours),
        cmocka_unit_test(hidden_layers_hidden_groups_and_reference_layers_are_left_out),
        cmocka_unit_test(a_z_index_moves_a_cel_among_the_layers_and_wins_ties),
        cmocka_unit_test(a_group_fades_as_a_whole_only_where_the_file_says_so),
        cmocka_unit_test(each_blend_mode_follows_its_formula),
        cmocka_unit_test(a_frame_that_cannot_be_composed_fails_by_name_and_the_rest_load),
        cmocka_unit_test(pixels_that_are_not_square_are_stretched),
        cmocka_unit_test(tiles_swap_their_axes_before_they_flip),
        cmocka_unit_test(tags_and_slices_are_read),
        cmocka_unit_test(loading_unpacks_nothing_so_damaged_pixels_show_when_they_are_decoded),
        cmocka_unit_test(a_file_cut_short_anywhere_is_refused),
        cmocka_unit_test(limits_refuse_a_file_before_its_memory_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
