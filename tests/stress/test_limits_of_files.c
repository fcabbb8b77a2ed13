// The limits of each file format, just inside and just past.
#include "stress/edges.h"
#include "support/ase_file.h"
#include "support/loading.h"
#include "support/maps.h"
#include <stdlib.h>
#include <string.h>

#define RECT "{'x': 0, 'y': 0, 'w': 4, 'h': 4}"

/// For every load of a test, which sets it first.
static trp_limits limits;

static const char *repeated(const char *text, size_t count) {
    const size_t length = strlen(text);
    char *whole = calloc(count * length + 1, 1);
    for (size_t i = 0; i < count * length; i++) {
        whole[i] = text[i % length];
    }
    const char *kept = text_of("%s", whole);
    free(whole);
    return kept;
}

static trp_result load_sheet(const char *path, trp_bytes content) {
    trp_sheet *sheet = NULL;
    const trp_load_options options = {.read.limits = limits, .content = content, .allow_missing_images = true};
    const trp_result result = trp_sheet_load(path, &options, &sheet);
    trp_sheet_release(sheet);
    return result;
}

static trp_result load_sheet_text(const char *text) {
    return load_sheet(write_quoted("sheet", text), (trp_bytes){0});
}

static trp_result nest_json(size_t depth) {
    return load_sheet_text(text_of("{'frames': {'a': {'frame': " RECT "}}, 'meta': {'image': 'a.png'}, 'deep': %s%s}",
                                   repeated("[", depth - 1), repeated("]", depth - 1)));
}

static trp_result nest_xml(size_t depth) {
    return load_sheet_text(text_of("<TextureAtlas imagePath='a.png'><SubTexture name='a' x='0' y='0' width='4' "
                                   "height='4'/>%s%s</TextureAtlas>",
                                   repeated("<a>", depth - 1), repeated("</a>", depth - 1)));
}

static void json_and_xml_nest_256_deep(void **state) {
    (void)state;
    limits = (trp_limits){0};
    assert_limit(nest_json, 256, "nesting of 256");
    assert_limit(nest_xml, 256, "nesting of 256");
}

// Each file has 200 bytes.
static trp_result load_siblings(int count) {
    for (int i = 0; i <= count; i++) {
        const char *next = i < count ? text_of("'pack%d.json'", i + 1) : "";
        const char *text =
            text_of("{'frames': {'f%d': {'frame': " RECT "}}, 'meta': {'image': 'a.png', 'related_multi_packs': [%s]}}",
                    i, next);
        write_quoted(text_of("pack%d.json", i), text_of("%-200s", text));
    }
    return load_sheet(scratch_path("pack0.json"), (trp_bytes){0});
}

static void siblings_count_towards_nesting_and_file_bytes(void **state) {
    (void)state;
    limits = (trp_limits){.nesting = 5};
    assert_limit(load_siblings, 5, "nesting of 5");
    limits = (trp_limits){.file_bytes = 600};
    assert_limit(load_siblings, 2, "file_bytes of 600");
    limits.file_bytes--;
    assert_fails(load_siblings(2), TRP_ERROR_LIMIT, "file_bytes of 599");
}

static trp_result load_clips_of(int steps) {
    const char *tag = "{'name': '%s', 'from': 0, 'to': 0, 'repeat': '%d'}";
    return load_sheet_text(text_of("{'frames': [{'frame': " RECT ", 'duration': 9}], 'meta': {'image': 'a.png', "
                                   "'frameTags': [%s, %s]}}",
                                   text_of(tag, "a", 40000), text_of(tag, "b", steps - 40000)));
}

static void a_files_clips_have_a_step_for_every_64_bytes_of_the_limit_and_at_least_65536(void **state) {
    (void)state;
    limits = (trp_limits){.file_bytes = 1000};
    assert_limit(load_clips_of, 65536, "past 65536 steps");
    limits = (trp_limits){.file_bytes = (size_t)70000 * 64};
    assert_limit(load_clips_of, 70000, "past 70000 steps");
}

static ase_file sprite;

static trp_result load_sprite(void) {
    return load_sheet(NULL, (trp_bytes){sprite.bytes, sprite.size});
}

static trp_result load_sprite_frames(int count) {
    ase_begin(&sprite, (trp_size){10, 10}, 32, 0);
    for (int i = 1; i < count; i++) {
        ase_add_frame(&sprite, 100);
    }
    return load_sprite();
}

static trp_result load_sprite_cel(uint16_t pixels) {
    static const uint8_t zeros[1001 * 4];
    ase_begin(&sprite, (trp_size){1, 1}, 32, 0);
    ase_add_layer(&sprite, (ase_layer){0});
    ase_add_cel(&sprite,
                (ase_cel){.kind = ASE_COMPRESSED, .width = pixels, .height = 1, .data = {zeros, pixels * 4UL}});
    return load_sprite();
}

static trp_result nest_sprite_groups(uint16_t groups) {
    ase_begin(&sprite, (trp_size){1, 1}, 32, 0);
    for (uint16_t depth = 0; depth <= groups; depth++) {
        ase_add_layer(&sprite, (ase_layer){.kind = depth < groups ? ASE_GROUP : ASE_IMAGE, .depth = depth});
    }
    return load_sprite();
}

static void an_aseprite_file_keeps_to_image_side_file_bytes_and_nesting(void **state) {
    (void)state;
    limits = (trp_limits){30, 4000, 3};
    assert_limit(load_sprite_frames, 9, "image_side of 30");
    assert_limit(load_sprite_cel, 1000, "file_bytes of 4000");
    assert_limit(nest_sprite_groups, 3, "nesting of 3");
}

static trp_result load_font_of(int bytes) {
    const char *text = text_of(
        "%-*s", bytes, "common lineHeight=4\npage file=a.png\nchar id=97 x=0 y=0 width=4 height=4 xadvance=4\n");
    const trp_load_options options = {
        .read.limits = limits, .content = {text, strlen(text)}, .allow_missing_images = true};
    trp_font *font = NULL;
    const trp_result result = trp_font_load(NULL, &options, &font);
    trp_font_release(font);
    return result;
}

static void a_font_keeps_to_file_bytes(void **state) {
    (void)state;
    limits = (trp_limits){.file_bytes = 200};
    assert_limit(load_font_of, 200, "file_bytes of 200");
}

static trp_result load_map(const char *text) {
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(&(trp_renderer_desc){TRP_BACKEND_NULL, .limits = limits}, &renderer));
    write_tiles();
    const trp_result result = trp_world_load(renderer, write_quoted("map.tmx", text), NULL, &(trp_world *){NULL});
    const char *message = text_of("%s", trp_error_message());
    trp_renderer_destroy(renderer);
    return trp_error_set(result, "%s", message);
}

// Two rows, as layers of their own, since the limits are on all together.
static trp_result load_rows(int32_t columns, const char *gid) {
    const char *layer = csv_layer("", text_of("%s%s", gid, repeated(text_of(",%s", gid), (size_t)columns - 1)));
    return load_map(map_text(columns, 1, "", text_of(MAP_TILESET "%s%s", layer, layer)));
}

static trp_result load_empty_rows(int32_t columns) {
    return load_rows(columns, "0");
}

static trp_result load_full_rows(int32_t columns) {
    return load_rows(columns, "1");
}

// The image is as wide as four cells, and as high as two.
static trp_result repeat_image(int32_t times) {
    return load_map(map_text(4 * times, 2, "", "<imagelayer repeatx='1'><image source='tiles.png'/></imagelayer>"));
}

static void a_maps_cells_count_towards_file_bytes_and_its_images_towards_actors(void **state) {
    (void)state;
    limits = (trp_limits){.file_bytes = 8000, .actors = 100};
    assert_limit(load_empty_rows, 1000, "file_bytes of 8000");
    assert_limit(load_full_rows, 1000, "file_bytes of 8000");
    assert_limit(repeat_image, 100, "actors of 100");
}

static trp_result load_layers(size_t count) {
    return load_map(map_text(1, 1, "", repeated("<objectgroup/>", count)));
}

static trp_result reach_pixels(int32_t pixels) {
    return load_map(
        text_of("<map orientation='orthogonal' width='%d' height='1' tilewidth='1' tileheight='1'/>", pixels));
}

static void a_map_has_4095_layers_and_reaches_16777216_pixels(void **state) {
    (void)state;
    limits = (trp_limits){0};
    assert_limit(load_layers, 4095, "TRP_MAX_LAYERS");
    assert_limit(reach_pixels, 16777216, "16777216 pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_and_xml_nest_256_deep),
        cmocka_unit_test(siblings_count_towards_nesting_and_file_bytes),
        cmocka_unit_test(a_files_clips_have_a_step_for_every_64_bytes_of_the_limit_and_at_least_65536),
        cmocka_unit_test(an_aseprite_file_keeps_to_image_side_file_bytes_and_nesting),
        cmocka_unit_test(a_font_keeps_to_file_bytes),
        cmocka_unit_test(a_maps_cells_count_towards_file_bytes_and_its_images_towards_actors),
        cmocka_unit_test(a_map_has_4095_layers_and_reaches_16777216_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
