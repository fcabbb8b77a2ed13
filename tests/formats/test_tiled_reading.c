// Reading maps: encodings, refusals, limits and memory.
#include "support/image_files.h"
#include "support/loading.h"
#include "support/maps.h"
#include "support/metered.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

static const char *const compressions[] = {"", "zlib", "gzip", "zstd"};

static size_t deflate_into(void *packed, size_t room, trp_bytes plain, bool gzip) {
    z_stream stream = {
        .next_in = plain.data, .avail_in = (uInt)plain.size, .next_out = packed, .avail_out = (uInt)room};
    assert_int_equal(deflateInit2(&stream, 1, Z_DEFLATED, gzip ? 31 : 15, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

// Base64 of `count` gids that run from 1 to 8 over and over, packed, less the last `cut` bytes.
static const char *packed_gids(const char *compression, size_t count, size_t cut) {
    const size_t room = count * 4 + 64;
    uint8_t *plain = calloc(2, room);
    assert_non_null(plain);
    for (size_t i = 0; i < count; i++) {
        plain[i * 4] = (uint8_t)(i % 8 + 1);
    }
    trp_bytes packed = {plain, count * 4};
    if (strcmp(compression, "zstd") == 0) {
        packed = (trp_bytes){plain + room, ZSTD_compress(plain + room, room, plain, count * 4, 1)};
    } else if (compression[0] != '\0') {
        packed = (trp_bytes){plain + room, deflate_into(plain + room, room, packed, compression[0] == 'g')};
    }
    packed.size -= cut;
    const char *text = strchr(data_url_of(packed), ',') + 1;
    free(plain);
    return text;
}

static const char *packed_layer(const char *compression, size_t count, size_t cut) {
    return text_of("<layer><data encoding='base64' compression='%s'>\n  %s\n </data></layer>", compression,
                   packed_gids(compression, count, cut));
}

static const char *tiled_text(int32_t width, int32_t height, const char *layers) {
    return map_text(width, height, "", text_of(MAP_TILESET "\n%s", layers));
}

static const char *json_text(const char *layer) {
    return text_of("{'width': 4, 'height': 2, 'tilewidth': 8, 'tileheight': 8, 'tilesets': [" MAP_JSON_TILESET "], "
                   "'layers': [{'type': 'tilelayer', %s}]}",
                   layer);
}

static void check_shows_tiles(void **state, const char *text) {
    open_clean_map(renderer_of(state), text);
    const trp_picture *picture = draw_map();
    for (int32_t i = 0; i < 16 * 32; i++) {
        assert_pixel(picture, i % 32, i / 32, tiles_pixel(i % 32, i / 32));
    }
}

static void every_encoding_gives_the_same_picture(void **state) {
    check_shows_tiles(state, tiled_text(4, 2, csv_layer("", "\n1,2,3,4,\r\n5, 6.0,7,8,\n")));
    check_shows_tiles(state, tiled_text(4, 2,
                                        "<layer><data><tile gid='1'/><tile gid='2'/><tile gid='3'/><tile gid='4'/>"
                                        "<tile gid='5'/><tile gid='6'/><tile gid='7'/><tile gid='8'/></data></layer>"));
    check_shows_tiles(state, json_text("'data': [1, 2, 3, '4', 5, 6, 7, 8]"));
    check_shows_tiles(state, json_text("'chunks': [{'x': 0, 'y': 1, 'width': 4, 'height': 1, 'data': [5, 6, 7, 8]}, "
                                       "{'x': 0, 'y': 0, 'width': 4, 'height': 1, 'data': [1, 2, 3, 4]}]"));
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        check_shows_tiles(state, tiled_text(4, 2, packed_layer(compressions[i], 8, 0)));
        check_shows_tiles(state, json_text(text_of("'encoding': 'base64', 'compression': '%s', 'data': '%s'",
                                                   compressions[i], packed_gids(compressions[i], 8, 0))));
    }
}

static void an_image_may_be_embedded(void **state) {
    write_tiles();
    const char *png = strchr(data_url_of(read_bytes(scratch_path("tiles.png"))), ',') + 1;
    check_shows_tiles(state, map_text(4, 2, "",
                                      text_of("<imagelayer><image format='png'><data encoding='base64'>\n%s\n</data>"
                                              "</image></imagelayer>",
                                              png)));
}

static void data_of_the_wrong_length_is_refused(void **state) {
    trp_renderer *renderer = renderer_of(state);
    for (size_t i = 0; i < COUNT_OF(compressions); i++) {
        assert_outcome(open_map_text(renderer, tiled_text(4, 2, packed_layer(compressions[i], 7, 0))), TRP_ERROR_FORMAT,
                       "line 3: holds 7 tiles, where its width and height make 8");
        assert_outcome(open_map_text(renderer, tiled_text(4, 2, packed_layer(compressions[i], 9, 0))), TRP_ERROR_FORMAT,
                       "holds more than the 8 tiles");
        assert_outcome(open_map_text(renderer, tiled_text(4, 2, packed_layer(compressions[i], 8, 3))), TRP_ERROR_FORMAT,
                       i == 0 ? "holds 7 tiles" : "damaged or cut short");
    }
}

static void a_fault_is_named_with_its_place(void **state) {
    write_quoted("other.json", "{'frames': []}");
    write_text("fake.png", "GIF89a");
    const struct {
        const char *text;
        trp_result result;
        const char *message;
    } faults[] = {
        {tiled_text(2, 1, csv_layer("", "1")), TRP_ERROR_FORMAT, "line 3: holds 1 tiles"},
        {tiled_text(2, 1, csv_layer("", "1,2,3")), TRP_ERROR_FORMAT, "holds more than the 2 tiles"},
        {tiled_text(2, 1, csv_layer("", "1,-2")), TRP_ERROR_FORMAT, "tile 1 must be a number from 0 to 4294967295"},
        {tiled_text(2, 1, "<layer><data encoding='base64'>!</data></layer>"), TRP_ERROR_FORMAT, "is not base64"},
        {tiled_text(2, 1, packed_layer("lzma", 2, 0)), TRP_ERROR_UNSUPPORTED, "compression: \"lzma\" is not supported"},
        {tiled_text(2, 1, "<layer tintcolor='red'/>"), TRP_ERROR_FORMAT, "line 3: tintcolor: must be a colour"},
        {tiled_text(2, 1, "<objectgroup><object template='other.json'/></objectgroup>"), TRP_ERROR_FORMAT,
         "other.json: is not a template"},
        {tiled_text(2, 1, "<imagelayer><image source='gone.png'/></imagelayer>"), TRP_ERROR_NOT_FOUND,
         "tried gone.png"},
        {tiled_text(2, 1, "<imagelayer><image source='fake.png'/></imagelayer>"), TRP_ERROR_FORMAT,
         "line 3: fake.png: "},
        {tiled_text(2, 1, "<tileset><tile id='0' x='1'><image source='tiles.png'/></tile></tileset>"),
         TRP_ERROR_FRAME_BOUNDS, "rectangle (1, 0, 32, 16) ends outside its image, which is 32 x 16"},
        {tiled_text(1 << 22, 1, ""), TRP_ERROR_LIMIT, "reaches more than 16777216 pixels"},
        {"<map orientation='round' width='1' height='1' tilewidth='8' tileheight='8'/>", TRP_ERROR_UNSUPPORTED,
         "orientation: \"round\" is not supported"},
        {"<map width='1' height='1' tilewidth='0' tileheight='8'/>", TRP_ERROR_FORMAT, "tilewidth: must be at least 1"},
        {json_text("'data': [1, 2, 3, 4, 5, 6, 7, 1.5]"), TRP_ERROR_FORMAT,
         "layers[0].data[7]: must be a tile's number"},
        {json_text("'properties': [{'name': 'n', 'type': 'int', 'value': 'x'}]"), TRP_ERROR_FORMAT,
         "layers[0].properties[0].value: must be a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_outcome(open_map_text(renderer_of(state), faults[i].text), faults[i].result, faults[i].message);
    }
}

static void an_image_is_found_beside_its_file_or_may_be_missing(void **state) {
    const char *moved = "<imagelayer><image source='C:\\art\\Tiles.PNG'/></imagelayer>";
    const char *gone = "<imagelayer><image source='gone.png' width='4' height='4'/></imagelayer>";
    assert_outcome(open_map_text(renderer_of(state), tiled_text(1, 1, moved)), TRP_OK, "; using tiles.png");
    const open_map map = open_map_file(renderer_of(state), write_quoted("map", tiled_text(1, 1, gone)),
                                       (trp_world_options){.allow_missing_images = true});
    assert_outcome(map, TRP_OK, "warning: ");
    assert_int_equal(map.info->layers[0].actors, 1);
}

static void only_the_images_that_are_shown_are_loaded(void **state) {
    write_png("spare.png", 1, 1, &(trp_rgba){0});
    const open_map map = open_clean_map(
        renderer_of(state), tiled_text(1, 1,
                                       "<tileset firstgid='9'><tile id='0'><image source='spare.png'/></tile></tileset>"
                                       "<layer><data encoding='csv'>1</data></layer>"));
    assert_int_equal(map.info->image_count, 2);
    assert_int_equal(trp_scene_progress(map.scene).total, 1);
}

static void check_sheet(const char *text, const char *frames, const char *clips) {
    const char *path = write_quoted("set", text);
    const loaded sheet = load_file(path);
    assert_clean(sheet);
    assert_string_equal(frames_of(sheet), frames);
    assert_string_equal(clips_of(sheet), clips);
    for (size_t request = 1;; request++) {
        meter memory = {.fail_at = request};
        trp_sheet *made = NULL;
        const trp_load_options options = {.read.allocator = meter_allocator(&memory)};
        const trp_result result = trp_sheet_load(path, &options, &made);
        trp_sheet_release(made);
        assert_int_equal(memory.blocks, 0);
        assert_true(result == TRP_OK || result == TRP_ERROR_OUT_OF_MEMORY);
        if (!meter_has_refused(&memory)) {
            return;
        }
    }
}

static void a_tileset_alone_is_a_sheet(void **state) {
    (void)state;
    write_tiles();
    check_sheet("<tileset tilewidth='9' tileheight='9' spacing='1'><image source='tiles.png'/><tile id='1'><animation>"
                "<frame tileid='2' duration='5'/><frame tileid='0' duration='5'/></animation></tile></tileset>",
                "0 0,0,9,9; 1 10,0,9,9; 2 20,0,9,9", "1: 2 0");
    check_sheet("{'tilewidth': 1, 'tiles': [{'id': 7, 'image': 'tiles.png', 'x': 2, 'width': 3}, {'id': 8}]}",
                "7 2,0,3,16", "");
}

static void packed_data_cannot_unpack_past_its_size_or_the_limits(void **state) {
    (void)state;
    enum { MEGABYTE = 1 << 20 };
    metered run = {0};
    start_metered(&run, (trp_limits){.file_bytes = MEGABYTE, .actors = 1000});
    for (size_t i = 1; i < COUNT_OF(compressions); i++) {
        const char *bomb = packed_layer(compressions[i], MEGABYTE, 0);
        assert_outcome(open_map_text(run.renderer, tiled_text(4, 2, bomb)), TRP_ERROR_FORMAT, "more than the 8 tiles");
        assert_outcome(open_map_text(run.renderer, tiled_text(1024, 1024, bomb)), TRP_ERROR_LIMIT, "limit file_bytes");
    }
    assert_in_range(run.memory.peak_bytes, 0, 2 * MEGABYTE);
    const char *half = packed_layer("zlib", 400 * (size_t)400, 0);
    assert_outcome(open_map_text(run.renderer, tiled_text(400, 400, text_of("%s%s", half, half))), TRP_ERROR_LIMIT,
                   "400 x 400 tiles take the map, unpacked, over the limit file_bytes");
    assert_ok(open_map_text(run.renderer, tiled_text(400, 400, half)).result);
    assert_outcome(open_map_text(run.renderer, tiled_text(400, 400,
                                                          "<imagelayer repeatx='1' repeaty='1'>"
                                                          "<image source='tiles.png'/></imagelayer>")),
                   TRP_ERROR_LIMIT, "repeats 100 x 200 times");
    stop_metered(&run);
}

static void a_million_tiles_take_five_bytes_each_and_one_draw_call(void **state) {
    (void)state;
    enum { SIDE = 1000, TILES = SIDE * SIDE };
    metered run = {0};
    start_metered(&run, (trp_limits){0});
    const size_t before = run.memory.bytes;
    const open_map map = open_clean_map(run.renderer, tiled_text(SIDE, SIDE, packed_layer("zstd", TILES, 0)));
    assert_int_equal(map.info->layers[0].actors, TILES);
    assert_in_range(run.memory.bytes - before, 4 * TILES, 5 * TILES);
    assert_in_range(run.memory.peak_bytes - before, 4 * TILES, 10 * TILES);
    trp_camera whole = map.info->camera;
    whole.zoom = 0.005F;
    assert_ok(trp_scene_wait(map.scene, INFINITY));
    assert_ok(trp_renderer_draw(run.renderer, &(trp_view){map.scene, &whole}, 1));
    assert_int_equal(trp_renderer_frame_stats(run.renderer).draw_calls, 1);
    stop_metered(&run);
}

// Long text is read where it lies in the file, unless it has something that XML rewrites.
static void long_data_reads_the_same_however_it_is_broken_up(void **state) {
    enum { WIDTH = 512, HEIGHT = 64, TILES = WIDTH * HEIGHT };
    static const char *const breaks[] = {"", "\n", "\r\n", "&#10;", "<!-- note -->", "<![CDATA[ ]]>"};
    static char list[2 * TILES];
    for (size_t i = 0; i < TILES; i++) {
        list[2 * i] = (char)('1' + i % 8);
        list[2 * i + 1] = i + 1 < TILES ? ',' : '\0';
    }
    for (size_t i = 0; i < 2 * COUNT_OF(breaks); i++) {
        const char *data = i % 2 == 0 ? list : packed_gids("", TILES, 0);
        const int head = 5002 + (int)i / 2 * 6;
        const char *layer = text_of("<layer><data encoding='%s'>%.*s%s%s</data></layer>", i % 2 == 0 ? "csv" : "base64",
                                    head, data, breaks[i / 2], data + head);
        const open_map map = open_clean_map(renderer_of(state), tiled_text(WIDTH, HEIGHT, layer));
        static trp_tile tiles[TILES];
        assert_ok(trp_tilemap_read(map.scene, trp_node_tilemap(map.info->layers[0].node, 0), map.info->cells, tiles));
        for (size_t cell = 0; cell < TILES; cell++) {
            assert_int_equal(tiles[cell], cell % 8 + 1);
        }
    }
}

// The padding moves the points at which the load needs a fresh block of memory, and so can fail.
static void failed_allocations_leak_nothing(void **state) {
    (void)state;
    write_tiles();
    write_quoted("set.tsx", "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/><tile id='0'>"
                            "<objectgroup><object><polygon points='0,0 1,1'/></object></objectgroup>"
                            "<animation><frame tileid='1' duration='5'/></animation></tile></tileset>");
    write_quoted("thing.tj", "{'tileset': {'firstgid': 1, 'source': 'set.tsx'}, 'object': {'gid': 1, 'properties': ["
                             "{'name': 'c', 'type': 'class', 'value': {'n': 1}}, "
                             "{'name': 'f', 'type': 'file', 'value': 'x'}]}}");
    for (int padding = 0; padding < 2048; padding += 256) {
        const char *body =
            text_of("<tileset source='set.tsx'/>%s%s<group><imagelayer repeatx='1'><image source='tiles.png'/>"
                    "</imagelayer></group><objectgroup><object id='1' template='thing.tj' gid='2'><properties>"
                    "<property name='o' type='object' value='1'/></properties></object></objectgroup>",
                    packed_layer("zstd", 8, 0), packed_layer("gzip", 8, 0));
        check_each_failure(write_quoted("map", map_text(4, 2, text_of("class='%*s'", padding, ""), body)));
    }
}

static void a_broken_tileset_is_an_error_only_if_the_map_uses_it(void **state) {
    write_quoted("other.json", "{'frames': []}");
    write_text("torn.tsx", "<tileset");
    write_text("fake.png", "GIF89a");
    write_quoted("blind.tsx", "<tileset tilewidth='8' tileheight='8'><image source='gone.png'/></tileset>");
    static const struct {
        const char *rest;
        trp_result result;
        const char *message;
    } tilesets[] = {
        {"source='gone.tsx'>", TRP_ERROR_NOT_FOUND, "gone.tsx"},
        {"source='other.json'>", TRP_ERROR_FORMAT, "\"other.json\" is not a tileset"},
        {"source='torn.tsx'>", TRP_ERROR_FORMAT, "is not valid XML"},
        {"source='blind.tsx'>", TRP_ERROR_NOT_FOUND, "gone.png"},
        {"tilewidth='8' tileheight='8'><image source='fake.png'/>", TRP_ERROR_FORMAT, "fake.png"},
        {"><tile id='0'><image source='gone.png'/></tile>", TRP_ERROR_NOT_FOUND, "gone.png"},
        {"><tile id='0'><image source='tiles.png'/><animation><frame tileid='1' duration='9'/></animation></tile>"
         "<tile id='1'><image source='gone.png'/></tile>",
         TRP_ERROR_NOT_FOUND, "gone.png"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(tilesets); i++) {
        const bool used = i % 2 == 1;
        const char *body =
            text_of("<tileset firstgid='9' %s</tileset>%s", tilesets[i / 2].rest, csv_layer("", used ? "1,9" : "1,2"));
        const open_map map = open_map_text(renderer_of(state), tiled_text(2, 1, body));
        assert_outcome(map, used ? tilesets[i / 2].result : TRP_OK, tilesets[i / 2].message);
        assert_contains(map.problems, used ? "error: " : "nothing uses it");
    }
    assert_outcome(open_map_text(renderer_of(state),
                                 tiled_text(2, 1, "<imagelayer visible='0'><image source='gone.png'/></imagelayer>")),
                   TRP_OK, "nothing uses it");
}

static void a_tileset_and_a_template_are_found_in_another_letter_case(void **state) {
    write_quoted("sets/grass.tsx", "<tileset tilewidth='8' tileheight='8'><image source='../TILES.png'/></tileset>");
    write_quoted("sets/tree.tx", "<template><tileset firstgid='1' source='Grass.tsx'/><object gid='2'/></template>");
    const char *body =
        "<tileset firstgid='1' source='Sets/GRASS.tsx'/><objectgroup><object template='SETS\\Tree.tx'/></objectgroup>";
    const open_map map = open_map_text(renderer_of(state), map_text(1, 1, "", body));
    assert_outcome(map, TRP_OK, "using sets/grass.tsx");
    assert_int_equal(trp_scene_actor_count(map.scene), 1);
}

static void an_error_never_quotes_a_file_that_the_map_points_at(void **state) {
    static const char *const files[] = {"hunter2",    "{\"key\": hunter2}", "{hunter2", "<hunter2",
                                        "<hunter2/>", "<a hunter2></a>",    "[hunter2]"};
    static const char *const references[] = {"<tileset firstgid='9' source='private'/>",
                                             "<objectgroup><object template='private'/></objectgroup>",
                                             "<imagelayer><image source='private'/></imagelayer>"};
    for (size_t i = 0; i < COUNT_OF(files) * COUNT_OF(references); i++) {
        write_text("private", files[i / COUNT_OF(references)]);
        const open_map map = open_map_text(renderer_of(state), tiled_text(1, 1, references[i % COUNT_OF(references)]));
        assert_contains(map.problems, "private");
        assert_null(strstr(map.problems, "hunter"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_ONE(every_encoding_gives_the_same_picture),
        MAP_ONE(an_image_may_be_embedded),
        MAP_NULL(data_of_the_wrong_length_is_refused),
        MAP_NULL(a_fault_is_named_with_its_place),
        MAP_NULL(an_image_is_found_beside_its_file_or_may_be_missing),
        MAP_NULL(only_the_images_that_are_shown_are_loaded),
        cmocka_unit_test(a_tileset_alone_is_a_sheet),
        cmocka_unit_test(packed_data_cannot_unpack_past_its_size_or_the_limits),
        cmocka_unit_test(a_million_tiles_take_five_bytes_each_and_one_draw_call),
        MAP_NULL(long_data_reads_the_same_however_it_is_broken_up),
        cmocka_unit_test(failed_allocations_leak_nothing),
        MAP_NULL(a_broken_tileset_is_an_error_only_if_the_map_uses_it),
        MAP_NULL(a_tileset_and_a_template_are_found_in_another_letter_case),
        MAP_NULL(an_error_never_quotes_a_file_that_the_map_points_at),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
