// Frames that are more than a rectangle of their image: polygons, mirrored ones, and those on pages of another scale.
#include "support/loading.h"
#include "support/maps.h"
#include "support/props.h"
#include <math.h>

#define SQUARE "'frame': {'x': 0, 'y': 0, 'w': 8, 'h': 8}"

static trp_actor show(stage *on, loaded from, const char *name) {
    assert_problem(from, TRP_OK, "");
    const trp_actor_desc desc = corner_desc((trp_source){from.sheet, .name = name}, 0, 0);
    trp_actor actor;
    assert_ok(trp_actor_create(on->scene, &desc, &actor));
    return actor;
}

static void a_polygon_shows_nothing_of_its_neighbours(void **state) {
    stage *on = *state;
    static const char *const files[] = {
        "{'frames': {'a': {" SQUARE ", 'vertices': [[0, 0], [8, 0], [0, 8]], 'verticesUV': [[0, 0], [8, 0], [0, 8]], "
        "'triangles': [[0, 1, 2]]}}, 'meta': {'image': 'tiles.png'}}",
        "<TextureAtlas imagePath='tiles.png'><SubTexture name='a' x='0' y='0' width='8' height='8'><vertices>0 0 8 0 0 "
        "8</vertices>"
        "<verticesUV>0 0 8 0 0 8</verticesUV><triangles>0 1 2</triangles></SubTexture></TextureAtlas>",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const trp_actor actor = show(on, load_text("s", files[i]), "a");
        const trp_picture *picture = stage_capture(on);
        for (int32_t x = 0; x < 7; x++) {
            assert_pixel(picture, x, 6 - x, tiles_pixel(x, 6 - x));
            assert_pixel(picture, x + 1, 7 - x, CLEAR);
        }
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void a_polygon_with_no_triangles_fails_by_name_and_the_rest_is_drawn(void **state) {
    stage *on = *state;
    const loaded sheet = load_text("s", "{'frames': {'a': {" SQUARE "}, 'b': {" SQUARE
                                        ", 'vertices': [[0, 0]]}}, 'meta': {'image': 'tiles.png'}}");
    show(on, sheet, "a");
    assert_pixel(stage_capture(on), 7, 7, tiles_pixel(7, 7));
    show(on, sheet, "b");
    assert_fails(trp_scene_wait(on->scene, INFINITY), TRP_ERROR_UNSUPPORTED, "\"b\": is a polygon");
}

// Stored turned, the frame's top left is the image's (3, 0). It is 2 x 4, at (1, 0) in 5 x 6.
static void a_flip_mirrors_the_whole_upright_frame(void **state) {
    stage *on = *state;
    for (int flips = 0; flips < 4; flips++) {
        const bool x = flips & 1;
        const bool y = flips & 2;
        const trp_actor actor = show(
            on,
            load_text(
                "s",
                text_of("<TextureAtlas imagePath='tiles.png'><SubTexture name='a' x='0' y='0' width='4' height='2' "
                        "rotated='true' "
                        "frameX='-1' frameY='0' frameWidth='5' frameHeight='6' flipX='%s' flipY='%s'/></TextureAtlas>",
                        x ? "true" : "false", y ? "true" : "false")),
            "a");
        assert_covers(on, x ? 2 : 1, y ? 2 : 0, 2, 4);
        assert_pixel(&on->picture, x ? 3 : 1, y ? 5 : 0, tiles_pixel(3, 0));
        assert_ok(trp_actor_destroy(on->scene, actor));
    }
}

static void each_page_has_its_own_scale(void **state) {
    stage *on = *state;
    const loaded sheet = load_text("s", "{'textures': [{'image': 'tiles.png', 'scale': 2, 'frames': {'a': {" SQUARE
                                        "}}}, {'image': 'tiles.png', 'scale': 0.5, 'frames': {'b': {" SQUARE "}}}]}");
    show(on, sheet, "a");
    assert_covers(on, 0, 0, 4, 4);
    show(on, sheet, "b");
    assert_covers(on, 0, 0, 16, 16);
}

int main(void) {
    write_tiles();
    const struct CMUnitTest tests[] = {
        ON_ONE(a_polygon_shows_nothing_of_its_neighbours),
        ON_ONE(a_polygon_with_no_triangles_fails_by_name_and_the_rest_is_drawn),
        ON_ONE(a_flip_mirrors_the_whole_upright_frame),
        ON_ONE(each_page_has_its_own_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
