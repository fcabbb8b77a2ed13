// What a map keeps for the host: layers, tilesets, objects and properties, alike from XML and from JSON.
#include "support/maps.h"
#include <string.h>

static const char *describe_node(const trp_node *node);

static const char *describe_attributes(const trp_node *node) {
    const char *text = "";
    for (const trp_attribute *at = NULL; (at = trp_node_next_attribute(node, at)) != NULL;) {
        const char *value = at->text;
        if (at->kind == TRP_ATTRIBUTE_COLOR) {
            value = text_of("%d,%d,%d,%d", at->color.r, at->color.g, at->color.b, at->color.a);
        } else if (at->kind == TRP_ATTRIBUTE_NODE) {
            value = at->node == NULL ? "none" : at->node->id != NULL ? at->node->id : describe_node(at->node);
        } else if (at->kind != TRP_ATTRIBUTE_TEXT) {
            value = text_of("%g", at->number);
        }
        text = text_of("%s %s=%c:%s", text, at->name, "tinfco"[at->kind], value);
    }
    return text;
}

// As `(type name.class attribute=kind:value (child))`.
static const char *describe_node(const trp_node *node) {
    assert_non_null(node);
    const char *text = text_of("(%s %s.%s%s", node->type, node->name, node->class_name, describe_attributes(node));
    for (size_t i = 0; trp_node_child(node, i) != NULL; i++) {
        text = text_of("%s %s", text, describe_node(trp_node_child(node, i)));
    }
    return text_of("%s)", text);
}

static const char *describe_shape(const trp_node *node) {
    const char *text = text_of("%s %g,%g %gx%g %.2f", trp_node_attribute(node, "@shape")->text, node->position.x,
                               node->position.y, node->size.x, node->size.y, node->rotation);
    for (size_t i = 0; i < node->point_count; i++) {
        text = text_of("%s %g,%g", text, node->points[i].x, node->points[i].y);
    }
    return text;
}

static const char *json_map(const char *members) {
    return text_of("{'type': 'map', 'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 8, "
                   "'tileheight': 8, %s}",
                   members);
}

#define MAP_SETTINGS " @orientation=t:orthogonal @width=i:1 @height=i:1 @tilewidth=i:8 @tileheight=i:8"

static void properties_keep_their_types(void **state) {
    const char *forms[] = {
        map_text(
            1, 1, "class='Level'",
            "<properties><property name='s'>two\nlines</property><property name='i' type='int' value='-3'/>"
            "<property name='n' type='float' value='0.25'/><property name='b' type='bool' value='true'/>"
            "<property name='c' type='color' value='#80010203'/><property name='e' type='color' value=''/>"
            "<property name='o' type='object' value='7'/><property name='z' type='object' value='0'/>"
            "<property name='k' type='class' propertytype='Body'><properties>"
            "<property name='mass' type='float' value='2'/><property name='tag' value='x'/></properties></property>"
            "<property name='l' type='list'><item type='int' value='1'/><item value='a'/></property></properties>"
            "<objectgroup><object id='7'/></objectgroup>"),
        json_map("'class': 'Level', 'properties': [{'name': 's', 'type': 'string', 'value': 'two\\nlines'},"
                 "{'name': 'i', 'type': 'int', 'value': -3}, {'name': 'n', 'type': 'float', 'value': 0.25},"
                 "{'name': 'b', 'type': 'bool', 'value': true}, {'name': 'c', 'type': 'color', 'value': '#80010203'},"
                 "{'name': 'e', 'type': 'color', 'value': ''}, {'name': 'o', 'type': 'object', 'value': 7},"
                 "{'name': 'z', 'type': 'object', 'value': 0},"
                 "{'name': 'k', 'type': 'class', 'propertytype': 'Body', 'value': {'mass': 2, 'tag': 'x'}},"
                 "{'name': 'l', 'type': 'list', 'value': [{'type': 'int', 'value': 1}, {'value': 'a'}]}],"
                 "'layers': [{'type': 'objectgroup', 'objects': [{'id': 7}]}]"),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const open_map map = open_clean_map(renderer_of(state), forms[i]);
        assert_string_equal(map.info->format, "tiled");
        assert_string_equal(describe_node(map.info->root),
                            "(map .Level s=t:two\nlines i=i:-3 n=n:0.25 b=f:1 c=c:1,2,3,128 e=c:0,0,0,0 o=o:7 z=o:none "
                            "k=o:(class .Body mass=n:2 tag=t:x) l=o:(list . 0=i:1 1=t:a)" MAP_SETTINGS
                            " (objectgroup . (object . @shape=t:rectangle)))");
    }
}

static void layers_tilesets_and_tiles_are_nodes_with_properties(void **state) {
#define XML_P "<properties><property name='p' value='v'/></properties>"
#define JSON_P "'properties': [{'name': 'p', 'value': 'v'}]"
    const char *forms[] = {
        map_text(1, 1, "",
                 "<tileset firstgid='5' name='set' tilewidth='8' tileheight='8'>" XML_P "<image source='tiles.png'/>"
                 "<tile id='2' type='wall'>" XML_P
                 "<objectgroup><object id='1'><ellipse/></object></objectgroup></tile>"
                 "</tileset><group name='g'>" XML_P "<layer name='t' class='floor'>" XML_P "</layer></group>"
                 "<imagelayer name='i'/>"),
        json_map(
            "'tilesets': [{'firstgid': 5, 'name': 'set', 'tilewidth': 8, 'tileheight': 8, 'image': 'tiles.png', " JSON_P
            ", 'tiles': [{'id': 2, 'class': 'wall', " JSON_P
            ", 'objectgroup': {'objects': [{'id': 1, 'ellipse': true}]}}]}],"
            "'layers': [{'type': 'group', 'name': 'g', " JSON_P ", 'layers': [{'type': 'tilelayer', 'name': 't', "
            "'class': 'floor', " JSON_P "}]}, {'type': 'imagelayer', 'name': 'i', 'image': ''}]"),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const open_map map = open_clean_map(renderer_of(state), forms[i]);
        assert_string_equal(describe_node(map.info->root),
                            "(map ." MAP_SETTINGS
                            " (tileset set. p=t:v @tilewidth=i:8 @tileheight=i:8 @tilecount=i:8 @firstgid=i:5 "
                            "(tile .wall p=t:v (object . @shape=t:ellipse))) "
                            "(group g. p=t:v (tilelayer t.floor p=t:v)) (imagelayer i.))");
        assert_int_equal(map.info->layer_count, 2);
        assert_string_equal(map.info->layers[0].name, "t");
    }
}

static void json_from_before_tiled_1_2_is_read(void **state) {
    const open_map map = open_clean_map(
        renderer_of(state),
        json_map(
            "'properties': {'a': 1, 'c': '#010203'}, 'propertytypes': {'a': 'int', 'c': 'color'}, 'tilesets': [{"
            "'firstgid': 1, 'tilewidth': 8, 'tileheight': 8, 'image': 'tiles.png', 'tiles': {'3': {'type': 'k'}},"
            "'tileproperties': {'3': {'n': 2}, '4': {'solid': true}}, 'tilepropertytypes': {'3': {'n': 'int'}}}]"));
    assert_string_equal(describe_attributes(map.info->root), " a=i:1 c=c:1,2,3,255" MAP_SETTINGS);
    assert_string_equal(describe_node(trp_world_find(map.world, "tile:0:3")), "(tile .k n=i:2)");
    assert_string_equal(describe_node(trp_world_find(map.world, "tile:0:4")), "(tile . solid=f:1)");
}

static void shapes_and_text_are_kept_and_not_drawn(void **state) {
    const char *forms[] = {
        map_text(
            1, 1, "",
            "<objectgroup><object id='1' x='1.5' y='2' width='3' height='4' rotation='90'/>"
            "<object id='2' x='1'><polygon points=' 0,0  2.5, -1\n3,4 '/></object>"
            "<object id='3'><polyline points='0,0 1,1'/></object><object id='4'><point/></object>"
            "<object id='5' visible='0'><text pixelsize='9' color='#ff0000'>a &amp; b</text></object></objectgroup>"),
        json_map("'layers': [{'type': 'objectgroup', 'objects': ["
                 "{'id': 1, 'x': 1.5, 'y': 2, 'width': 3, 'height': 4, 'rotation': 90, 'ellipse': false},"
                 "{'id': 2, 'x': 1, 'polygon': [{'x': 0, 'y': 0}, {'x': 2.5, 'y': -1}, {'x': 3, 'y': 4}]},"
                 "{'id': 3, 'polyline': [{'x': 0, 'y': 0}, {'x': 1, 'y': 1}]}, {'id': 4, 'point': true},"
                 "{'id': 5, 'visible': false, 'text': {'text': 'a & b', 'pixelsize': 9, 'color': '#ff0000'}}]}]"),
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const open_map map = open_clean_map(renderer_of(state), forms[i]);
        assert_string_equal(describe_shape(trp_world_find(map.world, "1")), "rectangle 1.5,2 3x4 1.57");
        assert_string_equal(describe_shape(trp_world_find(map.world, "2")), "polygon 1,0 0x0 0.00 0,0 2.5,-1 3,4");
        assert_string_equal(describe_shape(trp_world_find(map.world, "3")), "polyline 0,0 0x0 0.00 0,0 1,1");
        assert_string_equal(describe_shape(trp_world_find(map.world, "4")), "point 0,0 0x0 0.00");
        assert_string_equal(describe_attributes(trp_world_find(map.world, "5")),
                            " @visible=f:0 @text=t:a & b @pixelsize=i:9 @color=c:255,0,0,255 @shape=t:text");
        assert_int_equal(trp_scene_actor_count(map.scene), 0);
    }
}

static void isometric_objects_are_given_in_the_scenes_coordinates(void **state) {
    const open_map map =
        open_clean_map(renderer_of(state),
                       "<map orientation='isometric' width='3' height='4' tilewidth='16' tileheight='8'><objectgroup>"
                       "<object id='1' x='8' y='0'><polyline points='0,0 0,8'/></object></objectgroup></map>");
    assert_string_equal(describe_shape(trp_world_find(map.world, "1")), "polyline 40,4 0x0 0.00 0,0 -8,4");
}

static void an_object_inherits_from_its_template_and_then_from_its_tile(void **state) {
    write_quoted("set.tsx",
                 "<tileset tilewidth='8' tileheight='8'><image source='tiles.png'/>"
                 "<tile id='0' type='coin'><properties><property name='a' value='tile'/>"
                 "<property name='b' value='tile'/><property name='c' value='tile'/></properties></tile>"
                 "<tile id='1'><properties><property name='a' value='other'/></properties></tile></tileset>");
    write_quoted("kinds/coin.tj",
                 "{'tileset': {'firstgid': 1, 'source': '../set.tsx'}, 'object': {'name': 'gold', "
                 "'gid': 1, 'width': 5, 'rotation': 180, 'properties': [{'name': 'b', 'value': 'template'}, "
                 "{'name': 'c', 'value': 'template'}, {'name': 'f', 'type': 'file', 'value': 'ding.ogg'}]}}");
    const open_map map = open_clean_map(
        renderer_of(state),
        map_text(1, 1, "",
                 "<tileset firstgid='21' source='set.tsx'/><objectgroup><object id='1' template='kinds/coin.tj' x='3'>"
                 "<properties><property name='c' value='own'/></properties></object>"
                 "<object id='2' template='kinds/coin.tj' gid='22' name='silver'/></objectgroup>"));
    const trp_node *gold = trp_world_find(map.world, "1");
    const trp_node *silver = trp_world_find(map.world, "2");
    assert_string_equal(describe_node(gold),
                        text_of("(object gold.coin c=t:own @visible=f:1 @shape=t:tile b=t:template f=t:%s a=t:tile)",
                                scratch_path("kinds/ding.ogg")));
    assert_string_equal(describe_shape(gold), "tile 3,0 5x8 3.14");
    assert_string_equal(silver->name, "silver");
    assert_string_equal(trp_node_attribute(silver, "a")->text, "other");
    assert_string_equal(trp_node_attribute(silver, "b")->text, "template");
    assert_int_equal(map.info->file_count, 3);
    assert_null(trp_world_find(map.world, "tileset:1"));
}

static void an_actor_leads_to_its_object_and_a_frame_to_its_tile(void **state) {
    const open_map map = open_clean_map(
        renderer_of(state), map_text(1, 1, "",
                                     "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='tiles.png'/>"
                                     "<tile id='2' type='lava'/></tileset><layer><data encoding='csv'>3</data></layer>"
                                     "<objectgroup><object id='9' gid='1' x='2' y='7'/></objectgroup>"));
    size_t count = 0;
    const trp_hit *hits = map_actors(renderer_of(state), &count);
    assert_int_equal(count, 2);
    trp_frame_info frame;
    assert_ok(trp_actor_get_frame(map.scene, hits[0].actor, &frame));
    assert_string_equal(trp_world_find(map.world, frame.frame.name)->class_name, "lava");
    assert_ptr_equal(trp_world_node_of(map.world, hits[1].actor), trp_world_find(map.world, "9"));
    trp_actor_info info;
    assert_ok(trp_actor_get_info(map.scene, trp_node_actor(trp_world_find(map.world, "9")), &info));
    assert_true(info.position.x == 2 && info.position.y == 7);
}

static void a_repeated_id_and_a_dangling_reference_are_warnings(void **state) {
    const open_map map =
        open_map_text(renderer_of(state),
                      map_text(1, 1, "",
                               "<objectgroup><object id='1' name='first'/><object id='1'><properties>"
                               "<property name='door' type='object' value='4'/></properties></object></objectgroup>"));
    assert_ok(map.result);
    assert_contains(map.problems, "line 2: id: an earlier object has the id 1 too");
    assert_contains(map.problems, "the property \"door\" refers to object 4, which is not in the map");
    assert_string_equal(trp_world_find(map.world, "1")->name, "first");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MAP_NULL(properties_keep_their_types),
        MAP_NULL(layers_tilesets_and_tiles_are_nodes_with_properties),
        MAP_NULL(json_from_before_tiled_1_2_is_read),
        MAP_NULL(shapes_and_text_are_kept_and_not_drawn),
        MAP_NULL(isometric_objects_are_given_in_the_scenes_coordinates),
        MAP_NULL(an_object_inherits_from_its_template_and_then_from_its_tile),
        MAP_NULL(an_actor_leads_to_its_object_and_a_frame_to_its_tile),
        MAP_NULL(a_repeated_id_and_a_dangling_reference_are_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
