#include "formats/ldtk/backdrop.h"

#include "sheet/frames.h"
#include <math.h>
#include <string.h>

// The editor's sums leave a crop this far past a whole pixel.
#define SLACK 1e-3

// A crop may cut through pixels, and a frame takes those whole.
static trp_ldtk_run crop_along(double from, double length, double start, double scale) {
    const double first = floor(from + SLACK);
    const int32_t count = (int32_t)(ceil(from + length - SLACK) - first);
    return (trp_ldtk_run){(int32_t)first, TRP_MAX(count, 1), start - (from - first) * scale, scale, 1};
}

static void add_run(trp_ldtk_runs *runs, trp_ldtk_run run) {
    if (run.length > 0 && run.count > 0) {
        runs->items[runs->count++] = run;
    }
}

// One copy lies where the pivot puts it, to the nearest pixel, and the others fill the level.
static void repeat_along(trp_ldtk_runs *runs, int32_t level, double pivot) {
    const trp_ldtk_run copy = runs->items[0];
    const int32_t before = (int32_t)ceil(pivot * TRP_MAX(level - copy.length, 0) - 0.5) % copy.length;
    const int32_t whole = (level - before) / copy.length;
    const int32_t after = (level - before) % copy.length;
    *runs = (trp_ldtk_runs){0};
    add_run(runs, (trp_ldtk_run){copy.source + copy.length - before, before, 0, 1, 1});
    add_run(runs, (trp_ldtk_run){copy.source, copy.length, before, 1, (uint32_t)whole});
    add_run(runs, (trp_ldtk_run){copy.source, after, level - after, 1, 1});
}

static double copies_in(const trp_ldtk_runs *runs) {
    return (double)runs->items[0].count + runs->items[1].count + runs->items[2].count;
}

static void repeat(const trp_field *level, trp_vec2 size, trp_ldtk_backdrop *backdrop) {
    const float pivot_x = trp_ldtk_fraction(trp_json_at(level, "bgPivotX"), 0, 0.5);
    const float pivot_y = trp_ldtk_fraction(trp_json_at(level, "bgPivotY"), 0, 0.5);
    repeat_along(&backdrop->across, (int32_t)size.x, pivot_x);
    repeat_along(&backdrop->down, (int32_t)size.y, pivot_y);
    const uint32_t most = level->place.loader->options.read.limits.actors;
    if (copies_in(&backdrop->across) * copies_in(&backdrop->down) > most) {
        trp_report(&level->place, TRP_ERROR_LIMIT,
                   "its background image repeats %.0f x %.0f times, over the limit actors of %u",
                   copies_in(&backdrop->across), copies_in(&backdrop->down), most);
    }
}

static bool read_placing(trp_field placing, trp_ldtk_backdrop *backdrop) {
    double crop[4];
    double start[2];
    double scale[2];
    if (!trp_json_need_object(placing) || !trp_ldtk_numbers(trp_json_at(&placing, "cropRect"), 4, crop) ||
        !trp_ldtk_numbers(trp_json_at(&placing, "topLeftPx"), 2, start) ||
        !trp_ldtk_numbers(trp_json_at(&placing, "scale"), 2, scale)) {
        return false;
    }
    backdrop->across.items[0] = crop_along(crop[0], crop[2], start[0], scale[0]);
    backdrop->down.items[0] = crop_along(crop[1], crop[3], start[1], scale[1]);
    backdrop->across.count = backdrop->down.count = 1;
    return true;
}

static trp_rect rect_of(const trp_ldtk_run *across, const trp_ldtk_run *down) {
    return (trp_rect){across->source, down->source, across->length, down->length};
}

static trp_sheet *create_sheet(trp_builder *builder, const trp_place *place, const trp_image_desc *image,
                               const trp_ldtk_backdrop *backdrop) {
    trp_frame_desc frames[TRP_COUNT_OF(backdrop->across.items) * TRP_COUNT_OF(backdrop->down.items)] = {0};
    const uint32_t columns = backdrop->across.count;
    const trp_sheet_desc desc = {image, 1, frames, columns * backdrop->down.count};
    for (uint32_t i = 0; i < desc.frame_count; i++) {
        frames[i].rect = rect_of(&backdrop->across.items[i % columns], &backdrop->down.items[i / columns]);
        frames[i].has_pivot = true;
    }
    return trp_builder_create_sheet(builder, place, &desc);
}

const trp_ldtk_backdrop *trp_ldtk_read_backdrop(trp_ldtk_project *project, const trp_field *level,
                                                const trp_node *parent) {
    const trp_field path = trp_json_at(level, "bgRelPath");
    const trp_field placing = trp_json_at(level, "__bgPos");
    trp_size size = {0};
    const trp_image_desc image =
        trp_field_exists(path) ? trp_ldtk_find_image(project, path, &size) : (trp_image_desc){0};
    trp_ldtk_backdrop made = {0};
    // The editor writes no position for an image that it could not find either.
    if (image.url == NULL || (size.width == 0 && !trp_field_exists(placing)) || !read_placing(placing, &made)) {
        return NULL;
    }
    const trp_rect crop = rect_of(made.across.items, made.down.items);
    if (size.width > 0 && !trp_place_check(&placing.place, trp_frame_check_bounds(crop, path.text, size))) {
        return NULL;
    }
    if (strcmp(trp_ldtk_name(level, "bgPos"), "Repeat") == 0) {
        repeat(level, parent->size, &made);
    }
    made.node = trp_builder_add_node(project->builder, &path.place,
                                     &(trp_node){"background", .name = "@background", .parent = parent});
    made.sheet = create_sheet(project->builder, &placing.place, &image, &made);
    return trp_builder_copy(project->builder, &made, 1, sizeof made);
}

static float start_of(const trp_ldtk_run *run, uint32_t copy) {
    return (float)(run->start + (double)copy * run->length);
}

void trp_ldtk_show_backdrop(trp_builder *builder, const trp_ldtk_backdrop *backdrop) {
    const trp_layer_number layer = trp_builder_add_layer(builder, backdrop->node, trp_layer_desc_default());
    trp_actor_desc actor = trp_actor_desc_default();
    actor.filter = trp_builder_filter(builder, false, TRP_FILTER_NEAREST);
    for (uint32_t frame = 0; frame < backdrop->across.count * backdrop->down.count; frame++) {
        const trp_ldtk_run *across = &backdrop->across.items[frame % backdrop->across.count];
        const trp_ldtk_run *down = &backdrop->down.items[frame / backdrop->across.count];
        actor.source = (trp_source){backdrop->sheet, .index = frame};
        actor.scale = (trp_vec2){(float)across->scale, (float)down->scale};
        for (uint32_t copy = 0; copy < across->count * down->count; copy++) {
            actor.position = (trp_vec2){start_of(across, copy % across->count), start_of(down, copy / across->count)};
            trp_builder_add_actor(builder, layer, &actor, backdrop->node);
        }
    }
}
