// GameKumo projects: what is drawn, what the host can ask, and what is refused.
#include "support/files.h"
#include "support/meter.h"
#include "support/props.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// A game of 128 x 128 with two textures: "red", 8 x 4, and "reel", a sheet with the clip "walk" over cells 1 and 2.
#define GAME(classes, layers)                                                                                          \
    "{'type': 'game', 'config': {'width': 128, 'height': 128}, 'classes': [" classes "],\n"                            \
    "'textures': [{'id': 'red', 'config': {'src': 'red'}}, {'id': 'reel', 'config': {'src': 'reel.json'}}],\n"         \
    "'layouts': [{'id': 'one', 'layers': [" layers "]},\n"                                                             \
    "{'id': 'two', 'layers': [{'instances': [{'id': 'other', 'config': {'image': 'red'}}]}]}]}"
#define INSTANCES(list) "{'instances': [" list "]}"
#define ONE(config) GAME("", INSTANCES("{'id': 'a', 'config': {" config "}}"))

static const char family[] = GAME(
    "{'id': 'animal', 'config': {'name': 'Animal', 'image': 'reel', 'legs': 4, 'x': 5, 'defaultAnimation': 'walk'},"
    " 'behaviours': [{'id': 'eat', 'config': {'rate': {'t': 'f', 'v': '1.5'}}}]},"
    "{'id': 'hen', 'it': 'animal', 'cg': {'name': 'Hen', 'legs': 2}, 'cn': {'bs': [{'id': 'peck', 'it': 'eat'}]}}",
    INSTANCES("{'id': 'a', 'inherit': 'hen', 'behaviours': [{'id': 'flee'}], 'config': {'x': '', 'frame': 7,"
              " 'friend': {'type': 'instance-reference', 'value': 'b'}}},"
              "{'id': 'b', 'inherit': 'animal', 'config': {'text': 'Moo', 'paused': true}}"));

static trp_world *world;
static const char *problems;

static void note(void *context, trp_severity severity, const char *message) {
    (void)context;
    problems = text_of("%s%s: %s\n", problems, severity == TRP_SEVERITY_ERROR ? "error" : "warning", message);
}

static const char *write_json(const char *name, const char *text) {
    char *json = strdup(text);
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    const char *path = write_text(name, json);
    free(json);
    return path;
}

static int write_textures(void **state) {
    (void)state;
    const trp_bytes red = read_bytes(solid_path(RED, 8, 4));
    const trp_bytes reel = read_bytes(reel_path());
    write_bytes("red.png", red.data, red.size);
    write_bytes("reel.png", reel.data, reel.size);
    write_json("reel.json", "{'texture': 'reel.png', 'tile_grid': {'tile_width': 4, 'tile_height': 4}, 'animations':"
                            "[{'name': 'walk', 'loop': true, 'frames': [{'frame': 1, 'duration_ms': 100},"
                            " {'frame': 2, 'duration_ms': 100}]}]}");
    return 0;
}

static void unload(void) {
    trp_world_destroy(world);
    world = NULL;
}

static trp_result load_path(trp_renderer *renderer, const char *path, trp_world_options options) {
    unload();
    problems = "";
    options.problems.report = note;
    return trp_world_load(renderer, path, &options, &world);
}

static trp_result load(const stage *on, const char *text) {
    return load_path(on->renderer, write_json("game.kumo", text), (trp_world_options){0});
}

static const trp_picture *capture(stage *on) {
    trp_picture_destroy(&on->picture);
    assert_ok(trp_scene_wait(trp_world_scene(world), INFINITY));
    assert_ok(trp_scene_capture(trp_world_scene(world), trp_world_describe(world)->size, &on->picture));
    return &on->picture;
}

static const trp_picture *draw(stage *on, const char *text) {
    assert_ok(load(on, text));
    assert_string_equal(problems, "");
    return capture(on);
}

#define assert_draws(on, text, ...) check_covers(draw(on, text), (trp_rect){__VA_ARGS__}, __FILE__, __LINE__)

static void three_dialects_give_one_picture(void **state) {
    static const char *const dialects[] = {"meadow", "meadow-short", "meadow-editor"};
    stage *on = *state;
    trp_picture first = {0};
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        const char *path = text_of("%s/samples/kumo/%s.kumo", SOURCE_FOLDER, dialects[i]);
        assert_ok(load_path(on->renderer, path, (trp_world_options){0}));
        assert_string_equal(problems, "");
        assert_ok(trp_scene_advance(trp_world_scene(world), 0.7));
        capture(on);
        assert_int_equal(trp_renderer_frame_stats(on->renderer).draw_calls, 1);
        if (i == 0) {
            first = on->picture;
            on->picture = (trp_picture){0};
        } else {
            assert_int_equal(picture_difference(&on->picture, &first), 0);
        }
    }
    assert_ok(trp_scene_advance(trp_world_scene(world), 0.2));
    assert_true(picture_difference(capture(on), &first) > 0);
    trp_picture_destroy(&first);
    unload();
}

static void y_is_up_and_angles_run_anticlockwise(void **state) {
    assert_draws(*state, ONE("'image': 'red', 'x': 20, 'y': '10'"), 16, 116, 8, 4);
    assert_draws(*state, ONE("'src': 'red', 'x': 20, 'y': 10, 'anchorX': 0, 'anchorY': 0"), 20, 114, 8, 4);
    assert_draws(*state, ONE("'src': 'red', 'x': 20, 'y': 10, 'anchorX': 0, 'angle': 90"), 18, 110, 4, 8);
    assert_draws(*state, ONE("'src': 'red', 'x': 20, 'y': 10, 'anchorX': 0, 'scaleX': -2"), 4, 116, 16, 4);
    assert_draws(*state, ONE("'src': 'red', 'x': 20, 'y': 10, 'width': 30"), 5, 116, 30, 4);
    const trp_vec2 point = trp_world_from_file(world, (trp_vec2){20, 10});
    assert_true(point.x == 20 && point.y == 118 && trp_world_to_file(world, point).y == 10);
    unload();
}

static void layers_follow_z_and_line_up_in_the_first_view(void **state) {
    const trp_picture *picture =
        draw(*state, GAME("{'id': 'c', 'config': {'image': 'red', 'x': 20, 'y': 10}}",
                          "{'config': {'name': 'front', 'z': 2, 'opacity': 0.5, 'scrollX': 0.5, 'scrollY': 0},"
                          " 'instances': [{'inherit': 'c', 'config': {'tint': 'rgba(0, 0, 0, 1)'}}]},"
                          "{'config': {'z': 3, 'visible': '0'}, 'instances': [{'inherit': 'c'}]},"
                          "{'config': {'name': 'back', 'z': '-1'}, 'instances': [{'inherit': 'c'}]}"));
    assert_pixel(picture, 16, 116, (trp_rgba){128, 0, 0, 255});
    check_covers(picture, (trp_rect){16, 116, 8, 4}, __FILE__, __LINE__);
    assert_string_equal(trp_world_describe(world)->layers[0].name, "back");
    trp_camera camera = trp_world_describe(world)->camera;
    camera.position.x += 16;
    assert_ok(trp_scene_set_camera(trp_world_scene(world), &camera));
    check_covers(capture(*state), (trp_rect){0, 116, 16, 4}, __FILE__, __LINE__);
    unload();
}

static void text_is_drawn_and_picked(void **state) {
    const trp_picture *picture =
        draw(*state, ONE("'text': 'HH', 'fontSize': 24, 'colour': '00FF00', 'x': 64, 'y': 64"));
    size_t green = 0;
    for (int32_t x = 52; x < 76; x++) {
        green += pixel_at(picture, x, 64).g == 255 && pixel_at(picture, x, 64).r == 0;
    }
    assert_true(green >= 8);
    trp_hit hit = {0};
    assert_ok(trp_view_pick(&(trp_view){trp_world_scene(world)}, (trp_vec2){56, 64}, TRP_PICK_BOX, &hit));
    assert_ptr_equal(trp_world_node_of(world, hit.actor), trp_world_find(world, "a"));
    unload();
}

static void objects_inherit_attributes_and_behaviours(void **state) {
    assert_ok(load(*state, family));
    const trp_node *hen = trp_world_find(world, "a");
    const char *all = "";
    for (const trp_attribute *at = NULL; (at = trp_node_next_attribute(hen, at)) != NULL;) {
        all = text_of("%s%s=%s ", all, at->name, at->text);
    }
    assert_string_equal(all, "frame=7 friend=b name=Hen legs=2 image=reel x=5 defaultAnimation=walk ");
    assert_int_equal(trp_node_attribute(hen, "legs")->kind, TRP_ATTRIBUTE_INTEGER);
    assert_ptr_equal(trp_node_attribute(hen, "friend")->node, trp_world_find(world, "b"));
    assert_string_equal(trp_node_child(hen, 0)->id, "eat");
    assert_true(trp_node_attribute(trp_node_child(hen, 1), "rate")->number == 1.5);
    assert_string_equal(trp_node_child(hen, 2)->id, "flee");
    assert_null(trp_node_child(hen, 3));

    size_t animals = 0;
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(world, "Animal", node)) != NULL;) {
        animals++;
    }
    assert_int_equal(animals, 2);
    const trp_node *found = trp_world_next_of_class(world, "hen", NULL);
    assert_null(trp_world_next_of_class(world, "hen", found));
    assert_int_equal(trp_world_to_cell(world, (trp_vec2){40, 40}).x, 0);
    assert_true(trp_world_from_cell(world, (trp_point){2, 2}).x == 0);
    assert_null(trp_node_cell(hen, (trp_point){0, 0}).tileset);
    assert_ptr_equal(trp_world_node_of(world, trp_node_actor(found)), hen);

    trp_scene *scene = trp_world_scene(world);
    trp_frame_info frame;
    trp_playback_info playback;
    assert_ok(trp_scene_wait(scene, INFINITY));
    assert_ok(trp_actor_get_frame(scene, trp_node_actor(hen), &frame));
    assert_int_equal(frame.index, 7);
    assert_ok(trp_actor_get_playback(scene, trp_node_actor(trp_world_find(world, "b")), &playback));
    assert_int_equal(playback.state, TRP_PLAY_PAUSED);
    unload();
}

static void a_switch_keeps_shared_images_and_the_hosts_actors(void **state) {
    assert_ok(load(*state, ONE("'image': 'red', 'text': 'gone'")));
    trp_scene *scene = trp_world_scene(world);
    const trp_actor_desc desc = trp_actor_desc_default();
    assert_ok(trp_actor_create(scene, &desc, NULL));
    assert_ok(trp_scene_wait(scene, INFINITY));
    assert_fails(trp_world_show_layout(world, "three"), TRP_ERROR_NOT_FOUND, "\"one\", \"two\"");
    assert_ok(trp_world_show_layout(world, "two"));
    assert_int_equal(trp_scene_actor_count(scene), 2);
    assert_int_equal(trp_scene_progress(scene).ready, 1);
    assert_int_equal(trp_node_actor(trp_world_find(world, "a")).id, 0);
    assert_int_equal(trp_node_label(trp_world_find(world, "a")).id, 0);
    assert_ok(trp_actor_destroy(scene, trp_node_actor(trp_world_find(world, "other"))));
    assert_ok(trp_world_show_layout(world, "two"));
    assert_int_equal(trp_scene_actor_count(scene), 2);
    unload();
}

static void each_fault_names_its_object(void **state) {
    static const struct {
        const char *project, *message;
        trp_result result;
    } faults[] = {
        {ONE("'image': 'blue'"), "instance \"a\": image: no texture has the id \"blue\"", TRP_ERROR_FORMAT},
        {ONE("'to': {'t': 'ir', 'v': 'z'}"), "instance \"a\": to: no instance has the id \"z\"", TRP_ERROR_FORMAT},
        {ONE("'image': 'one'"), "refers to layout \"one\", which is no texture", TRP_ERROR_FORMAT},
        {GAME("", INSTANCES("{'it': 'z'}")), "instance 1 of layer 1 of layout \"one\": inherit", TRP_ERROR_FORMAT},
        {GAME("{'id': 'red'}", ""), "texture \"red\": repeats the id of class \"red\"", TRP_ERROR_FORMAT},
        {GAME("{'id': 'p', 'it': 'q'}, {'id': 'q', 'it': 'p'}", ""),
         "class \"p\": inherit: forms a cycle: \"p\" -> \"q\" -> \"p\"", TRP_ERROR_FORMAT},
        {GAME("{'id': 18446744073709551615}", ""), "an id must be text in quotes", TRP_ERROR_FORMAT},
        {ONE("'x': 'far', 'name': 'Bob'"), "instance \"Bob\" (id \"a\"): x: must be a number", TRP_ERROR_FORMAT},
        {ONE("'image': 'reel', 'defaultAnimation': 'fly'"), "has no clip \"fly\"", TRP_ERROR_CLIP_INVALID},
        {ONE("'image': 'reel', 'frame': 'fly'"), "has no frame \"fly\"", TRP_ERROR_FRAME_BOUNDS},
        {ONE("'image': 'reel', 'frame': '1.2.3'"), "has no frame \"1.2.3\"", TRP_ERROR_FRAME_BOUNDS},
        {ONE("'enableStroke': '1'"), "warning: ", TRP_OK},
        {GAME("{'id': 'c', 'animations': [{}]}", ""), "class \"c\": animations: are not played", TRP_OK},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        assert_int_equal(load(*state, faults[i].project), faults[i].result);
        assert_contains(problems, faults[i].message);
    }
    unload();
}

static void a_missing_image_is_an_error_unless_allowed(void **state) {
    const stage *on = *state;
    const char *path = write_json("elsewhere/game.kumo", ONE(""));
    assert_fails(load_path(on->renderer, path, (trp_world_options){0}), TRP_ERROR_NOT_FOUND, "texture \"red\"");
    assert_ok(load_path(on->renderer, path, (trp_world_options){.allow_missing_images = true, .layout = "two"}));
    assert_contains(problems, "red.png");
    assert_int_equal(trp_world_describe(world)->layers[0].actors, 1);
    unload();
}

static void inheritance_and_json_stop_at_the_nesting_limit(void **state) {
    const char *chain = "{'id': 0}";
    for (int i = 1; i < 256; i++) {
        chain = text_of("%s, {'id': %d, 'it': %d}", chain, i, i - 1);
    }
    assert_ok(load(*state, text_of(GAME("%s", ""), chain)));
    assert_fails(load(*state, text_of(GAME("%s, {'id': 'z', 'it': 255}", ""), chain)), TRP_ERROR_LIMIT, "class \"z\"");
    char brackets[300] = "";
    memset(brackets, '[', sizeof brackets - 1);
    assert_fails(load(*state, text_of(GAME("%s", ""), brackets)), TRP_ERROR_LIMIT, "nesting of 256");
}

static void text_reads_as_people_save_it(void **state) {
    const stage *on = *state;
    const char *text = read_bytes(write_json("plain", "// Mine\n" ONE("'image': 'red', 'x': '32.0',"))).data;
    uint16_t wide[1000] = {0xFEFF};
    size_t count = 1;
    for (; *text != '\0'; text++) {
        wide[count] = '\r';
        count += *text == '\n';
        wide[count++] = (uint8_t)*text;
    }
    const char *path = write_bytes("моя игра.txt", wide, count * sizeof *wide);
    assert_ok(load_path(on->renderer, path, (trp_world_options){0}));
    assert_true(trp_world_find(world, "a")->position.x == 32);
    bool is_world = false;
    assert_ok(trp_world_detect(path, NULL, &is_world));
    assert_true(is_world);
    assert_ok(trp_world_detect(scratch_path("reel.json"), NULL, &is_world));
    assert_false(is_world);
    unload();
}

// Returns whether the request was ever made.
static bool refuse_request(const char *path, size_t request) {
    meter counts = {0};
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_NULL);
    desc.allocator = meter_allocator(&counts);
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(&desc, &renderer));
    counts.fail_at = counts.requests + request;
    trp_result result = load_path(renderer, path, (trp_world_options){.layout = "two"});
    if (result == TRP_OK) {
        result = trp_world_show_layout(world, "one");
        assert_string_equal(trp_world_describe(world)->layout->id, result == TRP_OK ? "one" : "two");
        assert_true(result == TRP_OK || trp_scene_actor_count(trp_world_scene(world)) == 1);
    }
    assert_true(result == TRP_OK || result == TRP_ERROR_OUT_OF_MEMORY);
    const bool refused = meter_has_refused(&counts);
    unload();
    trp_renderer_destroy(renderer);
    assert_int_equal(counts.blocks, 0);
    return refused;
}

static void a_layout_that_has_no_memory_to_retime_a_layer_keeps_the_camera(void **state) {
    (void)state;
    meter counts = {0};
    trp_renderer_desc desc = stage_renderer_desc(TRP_BACKEND_NULL);
    desc.allocator = meter_allocator(&counts);
    trp_renderer *renderer = NULL;
    assert_ok(trp_renderer_create(&desc, &renderer));
    assert_ok(load_path(renderer, write_json("game.kumo", family), (trp_world_options){.layout = "two"}));
    trp_scene *scene = trp_world_scene(world);
    trp_actor_desc extra = trp_actor_desc_default();
    extra.layer = trp_world_describe(world)->layers[0].layer;
    trp_layer_desc slow = trp_layer_desc_default();
    slow.time_scale = 0.5F;
    assert_ok(trp_layer_set(scene, extra.layer, &slow));
    for (int i = 0; i < 100; i++) {
        assert_ok(trp_actor_create(scene, &extra, NULL));
    }
    assert_ok(trp_scene_set_camera(scene, &(trp_camera){.zoom = 7}));
    trp_result result = TRP_ERROR_OUT_OF_MEMORY;
    for (size_t request = 1; result == TRP_ERROR_OUT_OF_MEMORY; request++) {
        assert_true(trp_scene_camera(scene).zoom == 7);
        counts.fail_at = counts.requests + request;
        result = trp_world_show_layout(world, "one");
    }
    assert_ok(result);
    unload();
    trp_renderer_destroy(renderer);
}

static void failed_allocations_leak_nothing_and_keep_the_layout(void **state) {
    (void)state;
    const char *path = write_json("game.kumo", family);
    size_t request = 1;
    while (refuse_request(path, request)) {
        request++;
    }
    assert_true(request > 20);
}

static trp_actor_info info_of(const char *id) {
    trp_actor_info info;
    assert_ok(trp_actor_get_info(trp_world_scene(world), trp_node_actor(trp_world_find(world, id)), &info));
    return info;
}

static void the_files_filter_wins_unless_the_hosts_is_forced(void **state) {
    const stage *on = *state;
    const char *path =
        write_json("game.kumo", GAME("", INSTANCES("{'id': 'open', 'config': {'src': 'red'}},"
                                                   "{'id': 'sharp', 'config': {'src': 'red', 'useNearest': true}},"
                                                   "{'id': 'soft', 'config': {'src': 'red', 'useNearest': false}}")));
    assert_ok(load_path(on->renderer, path, (trp_world_options){.filter = TRP_FILTER_PIXEL_ART}));
    assert_int_equal(info_of("open").filter, TRP_FILTER_PIXEL_ART);
    assert_int_equal(info_of("sharp").filter, TRP_FILTER_NEAREST);
    assert_int_equal(info_of("soft").filter, TRP_FILTER_LINEAR);
    assert_ok(load_path(on->renderer, path, (trp_world_options){.filter = TRP_FILTER_PIXEL_ART, .force_filter = true}));
    assert_int_equal(info_of("sharp").filter, TRP_FILTER_PIXEL_ART);
    unload();
}

static void flips_mirror_and_a_layer_can_be_paused_or_sorted(void **state) {
    assert_ok(load(*state, GAME("", "{'config': {'paused': true, 'ySort': true}, 'instances': ["
                                    "{'id': 'a', 'config': {'src': 'reel', 'defaultAnimation': 'walk', 'flipX': true}},"
                                    "{'id': 'b', 'config': {'src': 'red', 'flipY': true}}]}")));
    assert_true(info_of("a").scale.x == -1 && info_of("a").scale.y == 1);
    assert_true(info_of("b").scale.x == 1 && info_of("b").scale.y == -1);
    trp_scene *scene = trp_world_scene(world);
    trp_layer_desc layer;
    assert_ok(trp_layer_get(scene, info_of("a").layer, &layer));
    assert_true(layer.y_sorted);
    trp_playback_info playback;
    assert_ok(trp_scene_advance(scene, 0.15));
    assert_ok(trp_actor_get_playback(scene, trp_node_actor(trp_world_find(world, "a")), &playback));
    assert_int_equal(playback.step, 0);
    unload();
}

static void text_on_a_sorted_layer_sorts_by_its_position(void **state) {
    // The image stands just behind the text's position, and so below the tops of its glyphs.
    const char *project = GAME("", "{'config': {'ySort': true}, 'instances': ["
                                   "{'id': 'a', 'config': {'text': 'M', 'x': 64, 'y': 64}},"
                                   "{'id': 'b', 'config': {'image': 'red', 'x': 64, 'y': 65}}]}");
    assert_ok(load(*state, project));
    trp_scene *scene = trp_world_scene(world);
    trp_hit hit;
    assert_ok(trp_scene_wait(scene, INFINITY));
    assert_ok(trp_view_pick(&(trp_view){.scene = scene}, (trp_vec2){64, 63}, TRP_PICK_BOX, &hit));
    assert_string_equal(trp_world_node_of(world, hit.actor)->id, "a");
    unload();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_NULL(the_files_filter_wins_unless_the_hosts_is_forced),
        ON_NULL(flips_mirror_and_a_layer_can_be_paused_or_sorted),
        ON_ONE(three_dialects_give_one_picture),
        ON_ONE(y_is_up_and_angles_run_anticlockwise),
        ON_ONE(layers_follow_z_and_line_up_in_the_first_view),
        ON_ONE(text_is_drawn_and_picked),
        ON_NULL(objects_inherit_attributes_and_behaviours),
        ON_NULL(a_switch_keeps_shared_images_and_the_hosts_actors),
        ON_NULL(each_fault_names_its_object),
        ON_NULL(a_missing_image_is_an_error_unless_allowed),
        ON_NULL(inheritance_and_json_stop_at_the_nesting_limit),
        ON_NULL(text_reads_as_people_save_it),
        ON_NULL(text_on_a_sorted_layer_sorts_by_its_position),
        cmocka_unit_test(failed_allocations_leak_nothing_and_keep_the_layout),
        cmocka_unit_test(a_layout_that_has_no_memory_to_retime_a_layer_keeps_the_camera),
    };
    return cmocka_run_group_tests(tests, write_textures, NULL);
}
