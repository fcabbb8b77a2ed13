// The public calls on shapes. A shape is an actor that shows a white pixel, stretched over its box, and whose pieces
// cut that to its outline. So it is culled, sorted and batched as any other.
#include "cache/surfaces.h"
#include "scene/actors.h"
#include "scene/extras.h"
#include "scene/families.h"
#include "scene/lists.h"
#include "scene/playback.h"
#include "scene/properties.h"
#include "scene/sources.h"
#include "scene/submitted.h"

static trp_shape shape_of(trp_shape_kind kind, trp_rgb color) {
    return (trp_shape){.kind = kind, .scale = {1, 1}, .tint = color, .opacity = 1};
}

trp_shape trp_shape_rectangle(trp_box box, trp_rgb color) {
    trp_shape shape = shape_of(TRP_SHAPE_RECTANGLE, color);
    shape.position = (trp_vec2){box.x, box.y};
    shape.size = (trp_vec2){box.width, box.height};
    return shape;
}

trp_shape trp_shape_circle(trp_vec2 center, float radius, trp_rgb color) {
    trp_shape shape = shape_of(TRP_SHAPE_CIRCLE, color);
    shape.position = center;
    shape.radius = radius;
    return shape;
}

trp_shape trp_shape_line(trp_vec2 from, trp_vec2 to, float width, trp_rgb color) {
    trp_shape shape = shape_of(TRP_SHAPE_LINE, color);
    shape.from = from;
    shape.to = to;
    shape.stroke = width;
    return shape;
}

trp_shape trp_shape_polyline(const trp_vec2 *points, size_t count, float width, trp_rgb color) {
    trp_shape shape = shape_of(TRP_SHAPE_POLYLINE, color);
    shape.points = points;
    shape.point_count = count;
    shape.stroke = width;
    return shape;
}

trp_shape trp_shape_polygon(const trp_vec2 *points, size_t count, trp_rgb color) {
    trp_shape shape = trp_shape_polyline(points, count, 0, color);
    shape.kind = TRP_SHAPE_POLYGON;
    return shape;
}

// The next sweep destroys it, unless an actor shows it by then.
static trp_result find_white(trp_scene *scene) {
    if (scene->bindings.white != NULL) {
        return TRP_OK;
    }
    const trp_bitmap pixel = {{1, 1}, 1, trp_duplicate(scene->allocator, "\xff\xff\xff\xff", 4)};
    trp_entry *entry = NULL;
    trp_result result = pixel.rgba != NULL ? trp_surface_adopt(scene->cache, &pixel, &entry) : TRP_ERROR_OUT_OF_MEMORY;
    if (result != TRP_OK) {
        trp_free(scene->allocator, pixel.rgba);
        return result;
    }
    result = trp_source_resolve(scene, &(trp_source){.url = entry->desc.url}, &scene->bindings.white);
    trp_cache_release(scene->cache, entry);
    return result;
}

static trp_result read_shape(trp_scene *scene, const trp_shape *shape, trp_sprite *sprite) {
    if (shape->opacity == 0 && shape->scale.x == 0 && shape->scale.y == 0 && trp_color_bits(shape->tint) == 0) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT,
                        "the shape has no opacity, scale or tint; start from trp_shape_rectangle() or its like");
    }
    trp_tessellation *made = &scene->tessellation;
    TRP_TRY(trp_tessellate(made, scene->allocator, shape));
    const trp_gpu_box box = made->shapes.items[made->shapes.count - 1].box;
    *sprite = (trp_sprite){.position = shape->position,
                           .rotation = shape->rotation,
                           .scale = shape->scale,
                           .size = box.size,
                           .fit = TRP_FIT_STRETCH,
                           .has_pivot = true,
                           .pivot = box.pivot,
                           .tint = shape->tint,
                           .opacity = shape->opacity,
                           .blend = shape->blend,
                           .layer = shape->layer,
                           .depth = shape->depth,
                           .user_data = shape->user_data};
    return trp_properties_check(scene, sprite, &(uint16_t){0});
}

// Makes room for all that has been tessellated, in a store that has some capacity. It is the last step that may fail
// before a sweep.
static trp_result make_room(trp_scene *scene) {
    const trp_tessellation *made = &scene->tessellation;
    TRP_TRY(made->more_pieces > 0 ? trp_families_reserve(scene) : TRP_OK);
    TRP_TRY(made->run_texels > 0 ? trp_extras_reserve(scene, made->run_texels) : TRP_OK);
    return find_white(scene);
}

static void show_shape(trp_scene *scene, uint32_t slot, const trp_tessellated *shape,
                       void (*show)(trp_scene *scene, uint32_t slot, trp_track *track)) {
    trp_track *track = shape->pieces > 0 ? scene->bindings.white : NULL;
    if (scene->store.players[slot].tracks[TRP_ROLE_SHOWN] != track ||
        scene->store.players[slot].tracks[TRP_ROLE_WANTED] != NULL) {
        show(scene, slot, track);
    }
    if (shape->pieces > 0) {
        trp_extras_store_shape(scene, slot, scene->tessellation.records.items + shape->first, shape->count,
                               shape->pieces);
    }
}

static trp_result create(trp_scene *scene, const trp_shape *shape, trp_actor *actor) {
    trp_sprite sprite;
    TRP_TRY(read_shape(scene, shape, &sprite));
    const uint16_t layer = (uint16_t)sprite.layer.id;
    TRP_TRY(trp_scene_check_room(scene, scene->submitted.count, 1 + scene->tessellation.more_pieces));
    TRP_TRY(trp_store_reserve(&scene->store, scene->allocator, 1));
    TRP_TRY(trp_layer_reserve(&scene->layers.items[layer], scene->allocator, 1));
    TRP_TRY(make_room(scene));
    const uint32_t slot = trp_edit_add(scene, layer, trp_scene_next_birth(scene), true);
    trp_edit_enter(scene, slot);
    trp_properties_store_actor(scene, slot, &sprite, true);
    scene->store.players[slot].speed = 1;
    show_shape(scene, slot, scene->tessellation.shapes.items, trp_source_request);
    if (actor != NULL) {
        *actor = trp_store_handle(&scene->store, slot);
    }
    return TRP_OK;
}

trp_result trp_shape_create(trp_scene *scene, const trp_shape *shape, trp_actor *actor) {
    TRP_NEED(scene);
    TRP_NEED(shape);
    trp_tessellation_clear(&scene->tessellation);
    const trp_result result = create(scene, shape, actor);
    trp_bindings_sweep(&scene->bindings);
    return result;
}

static trp_result replace(trp_scene *scene, trp_actor actor, uint32_t slot, const trp_shape *shape) {
    const trp_tessellation *made = &scene->tessellation;
    TRP_TRY(trp_tessellate(&scene->tessellation, scene->allocator, shape));
    if (scene->store.ranks[slot].bare || (scene->store.ranks[slot].emits && made->more_pieces > 0)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%s",
                        scene->store.ranks[slot].bare ? "the root of a label or a panel cannot show a shape"
                                                      : "a particle cannot be a polyline or a polygon");
    }
    const size_t had = scene->store.extras != NULL ? TRP_MAX(scene->store.extras[slot].pieces, 1U) - 1 : 0;
    TRP_TRY(trp_scene_check_room(scene, scene->submitted.count, made->more_pieces - TRP_MIN(made->more_pieces, had)));
    TRP_TRY(trp_scene_lift(scene, actor, &slot));
    TRP_TRY(make_room(scene));
    trp_playback_remove(scene, slot, NULL);
    scene->store.players[slot].sheet_given = false;
    show_shape(scene, slot, made->shapes.items, trp_source_request);
    trp_edit_style(scene, slot, trp_flag_bits(TRP_LOOK_BOXED), trp_flag_bits(TRP_LOOK_STRETCH | TRP_LOOK_PIVOT));
    trp_edit_box(scene, slot, made->shapes.items->box);
    return TRP_OK;
}

trp_result trp_actor_set_shape(trp_scene *scene, trp_actor actor, const trp_shape *shape) {
    uint32_t slot = 0;
    TRP_TRY(trp_scene_find_actor(scene, actor, &slot));
    TRP_NEED(shape);
    trp_tessellation_clear(&scene->tessellation);
    const trp_result result = replace(scene, actor, slot, shape);
    trp_bindings_sweep(&scene->bindings);
    return result;
}

static trp_result prepare_sprites(trp_scene *scene, const trp_shape *shapes, size_t stride, size_t count) {
    trp_tessellation *made = &scene->tessellation;
    TRP_TRY(trp_submitted_reserve(scene, count, 0));
    TRP_TRY(TRP_RESERVE(scene->allocator, made->sprites, count));
    trp_scene_begin_joining(scene);
    for (size_t i = 0; i < count; i++) {
        trp_shape copy;
        trp_sprite *sprite = &made->sprites.items[i];
        const trp_result result = read_shape(scene, trp_strided_at(&copy, sizeof copy, shapes, stride, i), sprite);
        TRP_TRY(result == TRP_OK ? trp_scene_expect(scene, (uint16_t)sprite->layer.id, 1)
                                 : trp_fail_at_item(result, i, count));
    }
    TRP_TRY(trp_submitted_reserve(scene, count, made->more_pieces));
    return count > 0 ? make_room(scene) : TRP_OK;
}

trp_result trp_scene_submit_shapes(trp_scene *scene, const trp_shape *shapes, size_t stride, size_t count) {
    TRP_NEED(scene);
    if (count > 0) {
        TRP_NEED(shapes);
    }
    const trp_tessellation *made = &scene->tessellation;
    trp_tessellation_clear(&scene->tessellation);
    const trp_result result = prepare_sprites(scene, shapes, stride, count);
    if (result != TRP_OK) {
        trp_bindings_sweep(&scene->bindings);
        return result;
    }
    const uint32_t *slots = trp_submitted_append(scene, made->sprites.items, count);
    for (size_t i = 0; i < count; i++) {
        show_shape(scene, slots[i], &made->shapes.items[i], trp_submitted_show);
    }
    trp_bindings_sweep(&scene->bindings);
    return TRP_OK;
}
