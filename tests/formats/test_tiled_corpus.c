// Real maps against what a second parser found in them.
#include "support/command_output.h"
#include "support/loading.h"
#include "support/maps.h"
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    size_t tiles, flipped, gid_sum;
} tally;

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static size_t whole_at(const cJSON *object, const char *key) {
    return (size_t)json_number_at(object, key);
}

static size_t setting(const trp_node *node, const char *name) {
    const trp_attribute *found = trp_node_attribute(node, name);
    return found != NULL ? (size_t)found->number : 0;
}

static const trp_node *tileset_node(open_map map, size_t number) {
    return trp_world_find(map.world, text_of("tileset:%zu", number));
}

// An animated tile's clip has its name, as any other's frame does: "tile:TILESET:ID".
static size_t gid_of(open_map map, trp_actor actor) {
    trp_frame_info frame;
    trp_playback_info playback;
    assert_ok(trp_actor_get_frame(map.scene, actor, &frame));
    assert_ok(trp_actor_get_playback(map.scene, actor, &playback));
    char *rest = NULL;
    const size_t tileset =
        strtoul(strchr(playback.clip != NULL ? playback.clip : frame.frame.name, ':') + 1, &rest, 10);
    return setting(tileset_node(map, tileset), "@firstgid") + strtoul(rest + 1, NULL, 10);
}

static tally tally_of(open_map map, trp_layer layer, const trp_hit *hits, size_t count) {
    tally found = {0};
    for (size_t i = 0; i < count; i++) {
        trp_actor_info actor;
        assert_ok(trp_actor_get_info(map.scene, hits[i].actor, &actor));
        if (actor.layer.id == layer.id) {
            found.tiles++;
            found.flipped += actor.rotation != 0 || actor.scale.x < 0 || actor.scale.y < 0;
            found.gid_sum += gid_of(map, hits[i].actor);
        }
    }
    return found;
}

static void check_layers(trp_renderer *renderer, open_map map, const cJSON *expected) {
    size_t count = 0;
    const trp_hit *hits = map_actors(renderer, &count);
    const cJSON *wanted = member(expected, "tile_layers")->child;
    size_t tile_objects = 0;
    for (size_t i = 0; i < map.info->layer_count; i++) {
        const trp_world_layer *layer = &map.info->layers[i];
        tile_objects += strcmp(layer->node->type, "objectgroup") == 0 ? layer->actors : 0;
        if (strcmp(layer->node->type, "tilelayer") == 0) {
            const tally found = tally_of(map, layer->layer, hits, count);
            assert_string_equal(layer->name, json_text_at(wanted, "name"));
            assert_int_equal(found.tiles, whole_at(wanted, "nonempty"));
            assert_int_equal(found.flipped, whole_at(wanted, "flipped"));
            assert_int_equal(found.gid_sum, whole_at(wanted, "tile_id_sum"));
            wanted = wanted->next;
        }
    }
    assert_null(wanted);
    assert_int_equal(tile_objects, whole_at(expected, "tile_objects"));
}

static void check_tileset(const trp_node *node, const cJSON *expected) {
    assert_non_null(node);
    assert_string_equal(node->name, json_text_at(expected, "name"));
    assert_int_equal(setting(node, "@tilecount"), whole_at(expected, "frame_count"));
    assert_int_equal(setting(node, "@tilewidth"), whole_at(expected, "tile_w"));
    assert_int_equal(setting(node, "@tileheight"), whole_at(expected, "tile_h"));
    assert_int_equal(setting(node, "@margin"), whole_at(expected, "margin"));
    assert_int_equal(setting(node, "@spacing"), whole_at(expected, "spacing"));
}

static void check_map(trp_renderer *renderer, const char *path, const cJSON *expected) {
    const open_map map = open_map_file(renderer, path, (trp_world_options){0});
    assert_string_equal(map.problems, "");
    const trp_node *root = map.info->root;
    assert_string_equal(trp_node_attribute(root, "@orientation")->text, json_text_at(expected, "orientation"));
    assert_int_equal(setting(root, "@width"), whole_at(expected, "width"));
    assert_int_equal(setting(root, "@height"), whole_at(expected, "height"));
    assert_int_equal(setting(root, "@infinite"), cJSON_IsTrue(member(expected, "infinite")));
    size_t number = 0;
    for (const cJSON *tileset = member(expected, "tilesets")->child; tileset != NULL; tileset = tileset->next) {
        check_tileset(tileset_node(map, number), tileset);
        assert_int_equal(setting(tileset_node(map, number++), "@firstgid"), whole_at(tileset, "firstgid"));
    }
    assert_null(tileset_node(map, number));
    check_layers(renderer, map, expected);
}

static uint32_t step_at(open_map map, trp_actor actor, double milliseconds) {
    trp_playback_info playback;
    assert_ok(trp_actor_seek(map.scene, actor, milliseconds / 1000));
    assert_ok(trp_actor_get_playback(map.scene, actor, &playback));
    return playback.step;
}

// As a sheet, and through a map with an object for each of the tileset's animations.
static void check_tileset_file(trp_renderer *renderer, const char *path, const cJSON *expected) {
    const loaded sheet = load_file(path);
    assert_clean(sheet);
    assert_string_equal(sheet.desc->format, json_text_at(expected, "format"));
    assert_int_equal(sheet.desc->frame_count, whole_at(expected, "frame_count"));
    assert_int_equal(sheet.desc->clip_count, cJSON_GetArraySize(member(expected, "clips")));
    const char *objects = "";
    for (const cJSON *clip = member(expected, "clips")->child; clip != NULL; clip = clip->next) {
        const size_t gid = whole_at(clip, "tile_id") + 1;
        objects = text_of("%s<object id='%zu' gid='%zu'/>", objects, gid, gid);
    }
    const open_map map = open_clean_map(
        renderer, map_text(1, 1, "", text_of("<tileset source='%s'/><objectgroup>%s</objectgroup>", path, objects)));
    check_tileset(tileset_node(map, 0), expected);
    for (const cJSON *clip = member(expected, "clips")->child; clip != NULL; clip = clip->next) {
        const trp_actor actor =
            trp_node_actor(trp_world_find(map.world, text_of("%zu", whole_at(clip, "tile_id") + 1)));
        const double total = json_number_at(clip, "total_duration_ms");
        assert_int_equal(step_at(map, actor, total - 0.5) + 1, whole_at(clip, "frame_count"));
        assert_int_equal(step_at(map, actor, total + 0.5), 0);
    }
}

static void maps_and_tilesets_hold_what_is_expected(void **state) {
    need_usual_limits();
    static cJSON *all;
    cJSON_Delete(all);
    all = cJSON_Parse(read_bytes(corpus_path("expected.json")).data);
    assert_non_null(all);
    size_t count = 0;
    for (const cJSON *file = all->child; file != NULL; file = file->next) {
        const char *format = json_text_at(file, "format");
        if (strncmp(format, "tiled-", strlen("tiled-")) == 0) {
            (strcmp(format, "tiled-map") == 0 ? check_map : check_tileset_file)(renderer_of(state),
                                                                                corpus_path(file->string), file);
            count++;
        }
    }
    assert_true(count >= 25);
}

int main(void) {
    const struct CMUnitTest tests[] = {MAP_NULL(maps_and_tilesets_hold_what_is_expected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
