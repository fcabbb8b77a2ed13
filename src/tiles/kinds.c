#include "tiles/kinds.h"

#include "scene/actors.h"
#include "scene/edits.h"
#include "scene/properties.h"
#include "sheet/frames.h"

static const float SIXTH_TURN = 1.04719755119659775F;
static const float QUARTER_TURN = 1.57079632679489662F;

bool trp_tile_orient(trp_actor_desc *actor, trp_tile tile, trp_orientation orientation) {
    const float x = (tile & TRP_TILE_FLIP_X) != 0 ? -1 : 1;
    const float y = (tile & TRP_TILE_FLIP_Y) != 0 ? -1 : 1;
    const bool diagonal = (tile & TRP_TILE_FLIP_DIAGONAL) != 0;
    if (orientation == TRP_ORIENTATION_HEXAGONAL) {
        actor->scale = (trp_vec2){x, y};
        actor->rotation = SIXTH_TURN * (float)(diagonal + ((tile & TRP_TILE_TURN_120) != 0 ? 2 : 0));
        return false;
    }
    actor->scale = diagonal ? (trp_vec2){y, -x} : (trp_vec2){x, y};
    actor->rotation = diagonal ? QUARTER_TURN : 0;
    return diagonal;
}

static trp_tile_desc desc_in(const trp_tile_range *range, trp_tile number) {
    trp_tile_desc desc = range->desc;
    desc.frame = (trp_frame_index)TRP_MIN((uint64_t)desc.frame + (number - range->first), UINT32_MAX);
    return desc;
}

// Sets `clip` to null for a tile that stands still.
static trp_result find_clip(const trp_tile_desc *desc, const trp_clip_desc **clip) {
    const trp_definition *definition = desc->sheet->definition;
    trp_clip_index index = 0;
    *clip = NULL;
    if (desc->clip != NULL) {
        TRP_TRY(trp_sheet_find_clip(desc->sheet, desc->clip, &index));
    } else {
        TRP_TRY(trp_frames_check_index(definition, desc->frame));
        const char *name = trp_frames_name(definition, desc->frame);
        if (name == NULL || trp_definition_find_clip(definition, name, &index) != TRP_OK) {
            return TRP_OK;
        }
    }
    *clip = &definition->desc.clips[index];
    return TRP_OK;
}

// The size is zero if only the image can tell.
static trp_gpu_box natural_box(const trp_scene *scene, const trp_sheet *sheet, trp_frame_index index) {
    const trp_sheet_desc *desc = &sheet->definition->desc;
    const trp_frame_desc cell = {.size = desc->grid.cell,
                                 .pivot = desc->grid.has_pivot ? desc->grid.pivot : (trp_vec2){0.5F, 0.5F}};
    const trp_frame_desc *frame = index < desc->frame_count ? &desc->frames[index] : &cell;
    const float unit = trp_bindings_unit(&scene->bindings, desc, frame);
    return (trp_gpu_box){{(float)frame->size.width * unit, (float)frame->size.height * unit}, frame->pivot};
}

// An actor is given a size or a pivot only if it needs one, since those are slower to draw.
static trp_result choose_frames(const trp_scene *scene, const trp_tile_desc *desc, trp_actor_desc *actor,
                                trp_tile_kind *kind) {
    const trp_clip_desc *clip = NULL;
    TRP_TRY(find_clip(desc, &clip));
    actor->sheet = desc->sheet;
    actor->clip = clip != NULL ? clip->name : NULL;
    actor->source = (trp_source){clip == NULL ? desc->sheet : NULL, .index = clip == NULL ? desc->frame : 0};
    const trp_vec2 natural =
        natural_box(scene, desc->sheet, clip != NULL && desc->clip != NULL ? clip->frames[0] : desc->frame).size;
    kind->size = desc->size.x > 0 ? desc->size : natural.x > 0 ? natural : kind->size;
    for (uint32_t step = 0; step < (clip != NULL ? clip->step_count : 1); step++) {
        const trp_gpu_box box = natural_box(scene, desc->sheet, clip != NULL ? clip->frames[step] : desc->frame);
        kind->has_pivots |= !trp_same_vector(box.pivot, actor->pivot);
        if (!trp_same_vector(box.size, kind->size)) {
            actor->size = kind->size;
            actor->fit = desc->fit != TRP_FIT_NATURAL ? desc->fit : TRP_FIT_STRETCH;
        }
    }
    return TRP_OK;
}

// A sprite sorts by its position, so in a y-sorted layer the pivot moves to where the tile is to sort.
static void stand(trp_scene *scene, const trp_tilemap_state *map, const trp_tile_kind *kind) {
    const float y = map->y_sorted ? trp_lattice_middle(&map->desc.grid).y + kind->sort_offset : kind->center.y;
    const float rise = y - kind->center.y;
    const trp_gpu_basis basis = scene->store.bases[kind->model];
    const trp_vec2 pivot = {0.5F + basis.b * rise / kind->size.x, 0.5F + basis.d * rise / kind->size.y};
    const trp_style_bits flag = trp_flag_bits(TRP_LOOK_PIVOT);
    trp_edit_position(scene, kind->model, (trp_vec2){kind->center.x, y});
    trp_edit_box(scene, kind->model, (trp_gpu_box){scene->store.boxes[kind->model].size, pivot});
    trp_edit_style(scene, kind->model, flag, kind->has_pivots || rise != 0 ? flag : 0);
}

static double seconds_of(const trp_scene *scene, const trp_tilemap_state *map) {
    return map->seconds + (scene->seconds - map->counted_at) * map->time_scale;
}

static trp_result make_kind(trp_scene *scene, const trp_tilemap_state *map, trp_tile tile, const trp_tile_desc *desc,
                            trp_tile_kind *kind) {
    const trp_tilemap_desc *common = &map->desc;
    trp_actor_desc actor = trp_actor_desc_default();
    actor.offset = fmin(seconds_of(scene, map), 1e300);
    actor.tint = common->tint;
    actor.opacity = 1 - desc->transparency;
    actor.blend = common->blend;
    actor.filter = common->filter;
    actor.layer = common->layer;
    actor.depth = common->depth;
    actor.user_data = desc->user_data;
    *kind = (trp_tile_kind){.size = {(float)common->grid.cell.width, (float)common->grid.cell.height},
                            .sort_offset = desc->sort_offset};
    TRP_TRY(desc->sheet != NULL ? choose_frames(scene, desc, &actor, kind) : TRP_OK);
    const trp_vec2 upright =
        trp_tile_orient(&actor, tile, common->grid.orientation) ? (trp_vec2){kind->size.y, kind->size.x} : kind->size;
    kind->center = (trp_vec2){upright.x / 2 + desc->offset.x, -upright.y / 2 + desc->offset.y};
    TRP_TRY(trp_actors_add_sprite(scene, &actor, map->first_birth, TRP_DETAIL_MODEL, &kind->model));
    scene->unseen_actors++;
    stand(scene, map, kind);
    return TRP_OK;
}

static void destroy_kind(trp_scene *scene, const trp_tile_kind *kind) {
    trp_actors_remove(scene, kind->model);
    scene->unseen_actors--;
}

static bool covers(const trp_tile_range *range, trp_tile tile) {
    return (tile & TRP_TILE_NUMBER) >= range->first && (tile & TRP_TILE_NUMBER) <= range->last;
}

static trp_result look_up_kind(trp_scene *scene, const trp_tilemap_state *map, trp_tile tile, trp_tile_kind *kind) {
    const trp_tile number = tile & TRP_TILE_NUMBER;
    trp_tile_desc desc = {0};
    for (size_t i = map->ranges.count; i-- > 0;) {
        if (covers(&map->ranges.items[i], tile)) {
            desc = desc_in(&map->ranges.items[i], number);
            return make_kind(scene, map, tile, &desc, kind);
        }
    }
    const trp_tile_library library = map->library;
    trp_result result =
        library.describe != NULL ? library.describe(library.context, number, &desc) : TRP_ERROR_NOT_FOUND;
    if (result == TRP_ERROR_NOT_FOUND) {
        return TRP_FAIL(TRP_ERROR_NOT_FOUND, "the tilemap has no tile %u; say what it shows with trp_tilemap_define()",
                        number);
    }
    result = result == TRP_OK ? make_kind(scene, map, tile, &desc, kind) : result;
    trp_sheet_release(library.gives_holds ? desc.sheet : NULL);
    return result;
}

trp_result trp_kinds_complete(trp_scene *scene, trp_tilemap_state *map) {
    TRP_TRY(TRP_RESERVE(scene->allocator, map->kinds, map->cells.palette.count));
    for (; map->kinds.count < map->cells.palette.count; map->kinds.count++) {
        const trp_tile tile = map->cells.palette.items[map->kinds.count];
        trp_tile_kind *kind = &map->kinds.items[map->kinds.count];
        *kind = (trp_tile_kind){TRP_NONE};
        TRP_TRY(tile != 0 ? look_up_kind(scene, map, tile, kind) : TRP_OK);
        map->kind_edits++;
    }
    return TRP_OK;
}

void trp_kinds_shorten(trp_scene *scene, trp_tilemap_state *map, size_t count) {
    while (map->kinds.count > TRP_MAX(count, 1)) {
        destroy_kind(scene, &map->kinds.items[--map->kinds.count]);
    }
}

// Makes the kinds that a range covers anew, all or none.
static trp_result remake_kinds(trp_scene *scene, trp_tilemap_state *map, const trp_tile_range *range) {
    const trp_tile *palette = map->cells.palette.items;
    TRP_ARRAY(trp_tile_kind) made = {0};
    trp_result result = TRP_OK;
    for (size_t i = 1; i < map->kinds.count && result == TRP_OK; i++) {
        if (covers(range, palette[i]) && (result = TRP_RESERVE(scene->allocator, made, made.count + 1)) == TRP_OK) {
            const trp_tile_desc desc = desc_in(range, palette[i] & TRP_TILE_NUMBER);
            result = make_kind(scene, map, palette[i], &desc, &made.items[made.count]);
            made.count += result == TRP_OK;
        }
    }
    for (size_t i = 1, next = 0; next < made.count; i++) {
        if (covers(range, palette[i])) {
            destroy_kind(scene, result == TRP_OK ? &map->kinds.items[i] : &made.items[next]);
            map->kinds.items[i] = result == TRP_OK ? made.items[next] : map->kinds.items[i];
            next++;
        }
    }
    scene->model_edits += made.count;
    trp_free(scene->allocator, made.items);
    return result;
}

static void free_range(const trp_tile_range *range, const trp_allocator *allocator) {
    trp_sheet_release(range->desc.sheet);
    trp_free(allocator, range->clip);
}

// Those that the range covers go, so that defining a tile again and again takes no more memory.
static void add_range(trp_tilemap_state *map, const trp_allocator *allocator, const trp_tile_range *range) {
    size_t kept = 0;
    for (size_t i = 0; i < map->ranges.count; i++) {
        const trp_tile_range *old = &map->ranges.items[i];
        if (covers(range, old->first) && covers(range, old->last)) {
            free_range(old, allocator);
        } else {
            map->ranges.items[kept++] = *old;
        }
    }
    map->ranges.items[kept] = *range;
    map->ranges.count = kept + 1;
}

static trp_result check_range(trp_tile first, uint32_t count, const trp_tile_desc *desc) {
    if (first == 0 || first > TRP_TILE_NUMBER || count > TRP_TILE_NUMBER - first + 1) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "tiles are numbered from 1 to %u", TRP_TILE_NUMBER);
    }
    const bool sized = desc->size.x > 0 && desc->size.y > 0;
    if (!trp_is_finite(desc->size) || !trp_is_finite(desc->offset) || !isfinite(desc->sort_offset) ||
        !isfinite(desc->transparency) || (!sized && (desc->size.x != 0 || desc->size.y != 0))) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a tile's numbers must be finite, and its size above 0 or left out");
    }
    if ((unsigned)desc->fit > TRP_FIT_CONTAIN) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "%u is no fit", (unsigned)desc->fit);
    }
    if (desc->sheet == NULL && desc->clip != NULL) {
        return TRP_FAIL(TRP_ERROR_CLIP_INVALID, "the tile has no sheet to find the clip \"%.200s\" in", desc->clip);
    }
    return desc->sheet != NULL ? find_clip(desc, &(const trp_clip_desc *){NULL}) : TRP_OK;
}

trp_result trp_kinds_define(trp_scene *scene, trp_tilemap_state *map, trp_tile first, uint32_t count,
                            const trp_tile_desc *desc) {
    TRP_TRY(check_range(first, count, desc));
    TRP_TRY(TRP_RESERVE(scene->allocator, map->ranges, map->ranges.count + 1));
    trp_tile_range range = {first, count > 0 ? first + count - 1 : TRP_TILE_NUMBER, *desc};
    if (desc->clip != NULL &&
        (range.desc.clip = range.clip = trp_duplicate_text(scene->allocator, desc->clip)) == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    range.desc.sheet = desc->sheet != NULL ? trp_sheet_retain(desc->sheet) : NULL;
    const trp_result result = remake_kinds(scene, map, &range);
    result == TRP_OK ? add_range(map, scene->allocator, &range) : free_range(&range, scene->allocator);
    return result;
}

void trp_kinds_follow_layer(trp_scene *scene, trp_tilemap_state *map) {
    const trp_layer_desc *layer = &scene->layers.items[map->layer].desc;
    if (layer->time_scale != map->time_scale) {
        map->seconds = seconds_of(scene, map);
        map->counted_at = scene->seconds;
        map->time_scale = layer->time_scale;
    }
    if (layer->y_sorted != map->y_sorted) {
        map->y_sorted = layer->y_sorted;
        for (size_t i = 1; i < map->kinds.count; i++) {
            stand(scene, map, &map->kinds.items[i]);
        }
        scene->model_edits++;
    }
}

void trp_kinds_measure(const trp_scene *scene, trp_tilemap_state *map) {
    const trp_frame_table *table = &scene->bindings.table;
    // Each of these only grows.
    const uint64_t now =
        map->kind_edits + scene->model_edits + scene->margin_version + table->extent_version + scene->cache_version;
    if (map->measured_at == now) {
        return;
    }
    const trp_streams streams = trp_scene_streams(scene);
    const trp_layer_state *layer = &scene->layers.items[map->layer];
    map->measured_at = now;
    map->reach = (trp_bounds){0};
    map->texel = INFINITY;
    map->unreadable = false;
    for (size_t i = 1; i < map->kinds.count; i++) {
        const uint32_t model = map->kinds.items[i].model;
        const trp_vec2 at = streams.positions[model];
        const float reach = trp_reach(&streams, layer->features, layer->margin, model);
        map->reach = (trp_bounds){fminf(map->reach.left, at.x - reach), fminf(map->reach.top, at.y - reach),
                                  fmaxf(map->reach.right, at.x + reach), fmaxf(map->reach.bottom, at.y + reach)};
        const uint32_t frame = streams.looks[model].first_frame;
        if (table->crops.items[frame] != NULL) {
            map->texel = fminf(map->texel, map->kinds.items[i].size.x / streams.frames[frame].size.x);
            map->unreadable |= trp_entry_is_surface(table->crops.items[frame]->entry);
        }
    }
}

void trp_kinds_free(trp_tilemap_state *map, const trp_allocator *allocator) {
    for (size_t i = 0; i < map->ranges.count; i++) {
        free_range(&map->ranges.items[i], allocator);
    }
    trp_free(allocator, map->ranges.items);
    trp_free(allocator, map->kinds.items);
}
