// `troupe render` and `troupe inspect` on a map and a project.
#include "support/hero_scenes.h"

static const trp_rgba clear = {0, 0, 0, 0};
static const trp_rgba black = {0, 0, 0, 255};
static const trp_rgba magenta = {255, 0, 255, 255};

static const trp_picture *render(const char *words, int32_t width, int32_t height) {
    assert_exit(run_command("troupe render %s -o out.png", words), 0, "");
    const trp_picture *picture = scratch_picture("out.png");
    assert_int_equal(picture->width, width);
    assert_int_equal(picture->height, height);
    return picture;
}

/// That colour fills the square, and is nowhere else.
static void assert_square(const trp_picture *picture, trp_rgba color, int32_t x, int32_t y, int32_t side) {
    assert_int_equal(count_pixels_of(picture, color), side * side);
    assert_pixel(picture, x, y, color);
    assert_pixel(picture, x + side - 1, y + side - 1, color);
}

static void a_map_is_drawn_whole_at_any_zoom_and_scale(void **state) {
    (void)state;
    const trp_picture *plain = render("map.tmx --backend gl --validate", 12, 8);
    assert_square(plain, HERO_RED, 0, 0, 4);
    assert_square(plain, HERO_GREEN, 8, 4, 4);
    assert_pixel(plain, 5, 5, clear);
    assert_square(render("map.tmx --zoom 2 --scale 3 --backend vulkan --validate", 72, 48), HERO_GREEN, 48, 24, 24);
}

static void a_maps_camera_is_the_centre_of_the_picture(void **state) {
    (void)state;
    const trp_picture *picture = render("map.tmx --size 10x10 --camera 10,6 --zoom 2 --background 000000", 10, 10);
    assert_square(picture, HERO_GREEN, 1, 1, 8);
    assert_pixel(picture, 9, 9, black);
}

static void a_project_is_drawn_on_its_games_screen(void **state) {
    (void)state;
    const trp_picture *picture = render("game.json", 24, 16);
    assert_square(picture, HERO_RED, 4, 8, 4);
    assert_pixel(picture, 0, 0, black);
    assert_square(render("game.json --time 0.1 --scale 2", 48, 32), HERO_GREEN, 8, 16, 8);
    assert_square(render("game.json --layout title", 24, 16), HERO_BLUE, 10, 6, 4);
}

static void a_projects_camera_is_in_its_own_coordinates_with_y_up(void **state) {
    (void)state;
    assert_square(render("game.json --camera 46,28 --zoom 2", 24, 16), HERO_BLUE, 8, 0, 8);
}

static void the_filter_option_reaches_a_scenes_actors(void **state) {
    (void)state;
    write_png("pair.png", 2, 1, (trp_rgba[]){HERO_RED, HERO_GREEN});
    write_text("pair.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='1'>"
                           "<imagelayer><image source='pair.png'/></imagelayer></map>");
    assert_int_equal(count_pixels_of(render("pair.tmx --scale 8", 16, 8), HERO_RED), 64);
    assert_int_equal(count_pixels_of(render("pair.tmx --scale 8 --filter linear", 16, 8), HERO_RED), 32);
}

static void a_scene_may_be_wider_than_the_device_draws(void **state) {
    (void)state;
    const command_run run = run_command("troupe render map.tmx --size 36000x1 --zoom 1000 --camera 6,2 -o -");
    assert_int_equal(run.out_size, sizeof(trp_rgba[36000]));
    const trp_rgba bands[] = {clear, clear, clear, HERO_RED, clear, HERO_BLUE, clear, clear, clear};
    for (size_t x = 0; x < 36000; x++) {
        assert_memory_equal(run.out + x * sizeof(trp_rgba), &bands[x / 4000], sizeof(trp_rgba));
    }
}

static void a_scenes_missing_image_is_an_error_or_a_placeholder(void **state) {
    (void)state;
    assert_exit(run_command("mkdir -p bare && cp map.tmx tiles.tsx game.json hero.json bare"), 0, "");
    static const char *const files[] = {"bare/map.tmx", "bare/game.json"};
    static const size_t covered[] = {48, 16};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_exit(run_command("troupe render %s -o boxes.png", files[i]), 1, "hero.png");
        assert_exit(run_command("troupe render %s --placeholders -o boxes.png", files[i]), 0, "warning");
        const trp_picture *picture = scratch_picture("boxes.png");
        const size_t bright = count_pixels_of(picture, magenta);
        assert_true(bright > 0);
        assert_int_equal(bright + count_pixels_of(picture, (trp_rgba){48, 48, 48, 255}), covered[i]);
    }
}

static void an_option_for_another_kind_of_file_is_refused(void **state) {
    (void)state;
    static const char *const for_sheets[] = {"--frame a", "--index 0",  "--clip a",
                                             "--crowd 1", "--grid 4x4", "--image hero.png"};
    for (size_t i = 0; i < COUNT_OF(for_sheets); i++) {
        assert_exit(run_command("troupe render map.tmx %s -o no.png", for_sheets[i]), 1, "this is a scene");
    }
    assert_exit(run_command("troupe render hero.json --layout a -o no.png"), 1, "--layout is for a scene");
    assert_exit(run_command("troupe inspect hero.json --layout a"), 1, "--layout is for a scene");
    assert_exit(run_command("troupe render game.json --layout cave -o no.png"), 1, "\"title\", \"field\"");
}

static void a_file_may_come_through_a_pipe(void **state) {
    (void)state;
    static const char *const files[] = {"hero.json", "game.json"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *source = text_of("{ printf '%%200000s'; sed \"s|\\\"hero\\.|\\\"$PWD/hero.|\" %s; }", files[i]);
        assert_exit(run_command("%s | troupe inspect /dev/stdin", source), 0, "");
        assert_exit(run_command("%s | troupe render /dev/stdin -o piped.png", source), 0, "");
        assert_int_equal(count_pixels_of(scratch_picture("piped.png"), HERO_RED), 16);
    }
}

static void a_scenes_own_files_are_not_overwritten(void **state) {
    (void)state;
    assert_exit(run_command("troupe render map.tmx -o hero.png"), 1, "is what is being drawn");
    assert_exit(run_command("troupe render map.tmx -o tiles.tsx"), 1, "is what is being drawn");
    assert_exit(run_command("troupe render game.json -o hero.json"), 1, "is what is being drawn");
}

static void a_scenes_sequence_in_four_ranges_is_the_sequence_in_one(void **state) {
    (void)state;
    write_text("walking.tmx", hero_map("4,1,4,2,4,3"));
    // At 30 a second pictures fall exactly where frames change, and at 128 on half microseconds.
    static const char *const scenes[] = {"game.json --fps 30 --backend gl", "walking.tmx --fps 128 --backend vulkan"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        const char *command = text_of("troupe render %s --size 24x16 -o -", scenes[i]);
        const command_run whole = run_command("%s --frames 0..99", command);
        const command_run parts = run_command("for r in 0..2 3..8 9..63 64..99; do %s --frames $r; done", command);
        const size_t picture_size = sizeof(trp_rgba[24 * 16]);
        assert_int_equal(whole.out_size, 100 * picture_size);
        assert_int_equal(parts.out_size, whole.out_size);
        assert_memory_equal(whole.out, parts.out, whole.out_size);
        assert_memory_not_equal(whole.out, whole.out + 15 * picture_size, picture_size);
    }
}

static void late_pictures_of_a_scene_keep_their_timing(void **state) {
    (void)state;
    const command_run run =
        run_command("troupe render game.json --size 1x1 --camera 6,6 --frames 30000000..30000003 --fps 10 -o -");
    const trp_rgba colors[] = {HERO_RED, HERO_GREEN, HERO_RED, HERO_GREEN};
    assert_int_equal(run.out_size, sizeof colors);
    assert_memory_equal(run.out, colors, sizeof colors);
}

static void inspect_lists_a_projects_layers_from_the_back(void **state) {
    (void)state;
    const cJSON *json = json_printed_by(run_command("troupe inspect game.json --json"));
    assert_string_equal(json_text_at(json, "kind"), "scene");
    assert_string_equal(json_text_at(json, "format"), "gamekumo");
    assert_true(json_number_at(json, "width") == 24 && json_number_at(json, "height") == 16);
    assert_true(json_number_at(json, "actors") == 2);
    const cJSON *layers = cJSON_GetObjectItem(json, "layers");
    assert_int_equal(cJSON_GetArraySize(layers), 2);
    assert_string_equal(json_text_at(cJSON_GetArrayItem(layers, 0), "name"), "things");
    assert_true(json_number_at(cJSON_GetArrayItem(layers, 1), "actors") == 1);
    const cJSON *image = cJSON_GetArrayItem(cJSON_GetObjectItem(json, "images"), 0);
    assert_string_equal(json_text_at(image, "url"), "hero.png");
    assert_true(json_number_at(image, "width") == 12);
    assert_true(cJSON_IsArray(cJSON_GetObjectItem(json, "warnings")));
    const char *text = run_command("troupe inspect game.json --layout title").out;
    assert_contains(text, "title (listed here)");
    assert_contains(text, "1 actor   words\n");
}

static void inspects_layers_add_up_to_its_actors_with_text_among_them(void **state) {
    (void)state;
    const cJSON *json =
        json_printed_by(run_command("troupe inspect --json '" SOURCE_FOLDER "/samples/kumo/meadow.kumo'"));
    double sum = 0;
    for (const cJSON *layer = cJSON_GetObjectItem(json, "layers")->child; layer != NULL; layer = layer->next) {
        sum += json_number_at(layer, "actors");
    }
    assert_true(sum > 0 && sum == json_number_at(json, "actors"));
}

static void inspect_lists_a_map_whose_image_is_missing_or_damaged(void **state) {
    (void)state;
    assert_contains(run_command("troupe inspect map.tmx").out, "tiled format, 12 x 8, 3 actors in 1 layer\n");
    assert_exit(run_command("mkdir -p hurt && cp map.tmx tiles.tsx hurt"), 0, "");
    static const char *const harms[] = {"true", "head -c 45 hero.png >hurt/hero.png"};
    for (size_t i = 0; i < COUNT_OF(harms); i++) {
        const command_run run = run_command("%s; troupe inspect hurt/map.tmx", harms[i]);
        assert_exit(run, 1, "hero.png");
        assert_contains(run.out, "hero.png  cannot be read");
        assert_contains(run.out, "3 actors  ground");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_drawn_whole_at_any_zoom_and_scale),
        cmocka_unit_test(a_maps_camera_is_the_centre_of_the_picture),
        cmocka_unit_test(a_project_is_drawn_on_its_games_screen),
        cmocka_unit_test(a_projects_camera_is_in_its_own_coordinates_with_y_up),
        cmocka_unit_test(the_filter_option_reaches_a_scenes_actors),
        cmocka_unit_test(a_scene_may_be_wider_than_the_device_draws),
        cmocka_unit_test(a_scenes_missing_image_is_an_error_or_a_placeholder),
        cmocka_unit_test(an_option_for_another_kind_of_file_is_refused),
        cmocka_unit_test(a_file_may_come_through_a_pipe),
        cmocka_unit_test(a_scenes_own_files_are_not_overwritten),
        cmocka_unit_test(a_scenes_sequence_in_four_ranges_is_the_sequence_in_one),
        cmocka_unit_test(late_pictures_of_a_scene_keep_their_timing),
        cmocka_unit_test(inspect_lists_a_projects_layers_from_the_back),
        cmocka_unit_test(inspects_layers_add_up_to_its_actors_with_text_among_them),
        cmocka_unit_test(inspect_lists_a_map_whose_image_is_missing_or_damaged),
    };
    return cmocka_run_group_tests(tests, write_hero_scenes, NULL);
}
