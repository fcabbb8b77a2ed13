// Panels: from a cut frame and a size to pieces.
#include "scene/rebind.h"
#include "text/composite.h"
#include <math.h>

// A cell thinner than this many frame pixels is left out, since its stretch could not be divided by.
static const double LEAST_EXTENT = 1e-6;

// Two pieces reach their common edge by different sums. If it ran through pixel centres, their rounding errors could
// fall on either side and open a seam; this moves it clear of them, to the side that an exact sum would give.
static const float EDGE_BIAS = -1.0F / 1024;

/// What a panel holds of its desc. All zero is nothing.
typedef struct holdings {
    trp_sheet *sheet;
    char *name, *slice;
} holdings;

typedef struct panel_state {
    trp_composite composite;
    trp_panel_desc desc;
    holdings held;
    trp_cut *cut;
} panel_state;

/// Where the three cells along one side start, and the last ends: in frame pixels from the anchor.
typedef struct side {
    double edges[4];
} side;

trp_panel_desc trp_panel_desc_default(void) {
    return (trp_panel_desc){.scale = {1, 1}, .tint = {255, 255, 255}, .visible = true, .opacity = 1};
}

// Where there is no room for both borders, they shrink in proportion.
static side divide(double length, double anchor, int32_t near_border, int32_t far_border) {
    const double borders = (double)near_border + far_border;
    const double shrink = length < borders ? length / borders : 1;
    const double start = -length * anchor;
    return (side){{start, start + near_border * shrink, start + length - far_border * shrink, start + length}};
}

static trp_result show_pieces(trp_scene *scene, trp_composite *composite, const trp_panel_desc *desc,
                              const trp_cut *cut) {
    // With all nine from the start, a panel that grows makes no actors.
    const trp_style style = {TRP_STYLE_FIELDS(desc), .sheet = cut->sheet, .least_actors = TRP_CELL_COUNT};
    return trp_composite_show(scene, composite, &style);
}

static trp_result show(trp_scene *scene, trp_composite *composite, const trp_panel_desc *desc, const trp_cut *cut) {
    const float unit = cut->unit;
    const trp_rect bounds = cut->key.bounds;
    const trp_rect center = cut->key.center;
    const side across = divide(desc->size.x / unit, desc->anchor.x, center.x, bounds.width - center.x - center.width);
    const side down = divide(desc->size.y / unit, desc->anchor.y, center.y, bounds.height - center.y - center.height);

    trp_composites *all = scene->composites;
    TRP_TRY(TRP_RESERVE(scene->allocator, all->pieces, TRP_CELL_COUNT));
    all->pieces.count = 0;
    for (trp_frame_index frame = 0; frame < cut->frame_count; frame++) {
        const double *x = &across.edges[cut->cells[frame] % 3];
        const double *y = &down.edges[cut->cells[frame] / 3];
        if (x[1] - x[0] < LEAST_EXTENT || y[1] - y[0] < LEAST_EXTENT) {
            continue;
        }
        const trp_size size = trp_sheet_describe(cut->sheet)->frames[frame].size;
        const trp_vec2 stretch = {(float)((x[1] - x[0]) / size.width), (float)((y[1] - y[0]) / size.height)};
        trp_piece *piece = &all->pieces.items[all->pieces.count++];
        *piece = (trp_piece){NULL,
                             {((float)x[0] + EDGE_BIAS) * unit, ((float)y[0] + EDGE_BIAS) * unit},
                             {stretch.x * unit, stretch.y * unit},
                             trp_white(UINT8_MAX),
                             (uint8_t)desc->filter};
        TRP_TRY(trp_composites_find_track(scene, cut->sheet, frame, &piece->track));
    }
    return show_pieces(scene, composite, desc, cut);
}

static trp_result keep_name(const trp_scene *scene, const char *name, char **kept) {
    *kept = name != NULL ? trp_duplicate_text(scene->allocator, name) : NULL;
    return name != NULL && *kept == NULL ? TRP_ERROR_OUT_OF_MEMORY : TRP_OK;
}

static trp_result hold(trp_scene *scene, const trp_panel_desc *desc, holdings *held) {
    held->sheet = trp_sheet_retain(desc->sheet);
    TRP_TRY(keep_name(scene, desc->name, &held->name));
    return keep_name(scene, desc->slice, &held->slice);
}

// Gives the panel the cut that `desc` names now, or leaves it as it was.
static trp_result cut_and_show(trp_scene *scene, panel_state *panel, const trp_panel_desc *desc) {
    trp_cuts *cuts = &scene->composites->cuts;
    trp_cut *cut = NULL;
    trp_result result = trp_cut_acquire(cuts, &scene->bindings, desc, &cut);
    result = result == TRP_OK ? show(scene, &panel->composite, desc, cut) : result;
    trp_bindings_sweep(&scene->bindings);
    trp_cut_release(cuts, scene->allocator, result == TRP_OK ? panel->cut : cut);
    panel->cut = result == TRP_OK ? cut : panel->cut;
    return result;
}

static void let_go(trp_scene *scene, holdings held) {
    trp_sheet_release(held.sheet);
    trp_free(scene->allocator, held.name);
    trp_free(scene->allocator, held.slice);
}

static trp_result set_panel(trp_scene *scene, trp_composite *composite, const void *given) {
    panel_state *panel = (panel_state *)composite;
    const trp_panel_desc *desc = given;
    if (desc->sheet == NULL) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a panel needs a sheet");
    }
    if (!isfinite(desc->size.x) || !isfinite(desc->size.y) || desc->size.x < 0 || desc->size.y < 0 ||
        !isfinite(desc->anchor.x) || !isfinite(desc->anchor.y)) {
        return TRP_FAIL(TRP_ERROR_ARGUMENT, "a panel's size must be finite and not negative, and its anchor finite");
    }
    holdings held = {0};
    trp_result result = hold(scene, desc, &held);
    result = result == TRP_OK ? cut_and_show(scene, panel, desc) : result;
    if (result != TRP_OK) {
        let_go(scene, held);
        return result;
    }
    let_go(scene, panel->held);
    panel->held = held;
    panel->desc = *desc;
    panel->desc.name = held.name;
    panel->desc.slice = held.slice;
    return TRP_OK;
}

// It keeps the panel's names, which the host may have from trp_panel_get().
static trp_result rebind_panel(trp_scene *scene, trp_composite *composite) {
    panel_state *panel = (panel_state *)composite;
    if (!trp_cut_is_outdated(panel->cut)) {
        return TRP_OK;
    }
    trp_panel_desc desc = panel->desc;
    trp_result cause =
        desc.name == NULL ? trp_find_same_frame(panel->cut->key.definition, desc.sheet, &desc.index) : TRP_OK;
    cause = cause == TRP_OK ? cut_and_show(scene, panel, &desc) : cause;
    panel->desc.index = cause == TRP_OK ? desc.index : panel->desc.index;
    if (cause == TRP_OK || cause == TRP_ERROR_OUT_OF_MEMORY) {
        return cause;
    }
    scene->composites->pieces.count = 0;
    TRP_TRY(show_pieces(scene, composite, &panel->desc, panel->cut));
    return trp_report_vanished(scene, trp_store_slot(&scene->store, composite->actors.items[0]), cause);
}

static void release_panel(trp_scene *scene, trp_composite *composite) {
    const panel_state *panel = (const panel_state *)composite;
    trp_cut_release(&scene->composites->cuts, scene->allocator, panel->cut);
    let_go(scene, panel->held);
}

static const trp_composite_kind panel_kind = {"panel", sizeof(panel_state), set_panel, rebind_panel, release_panel};

trp_result trp_panel_create(trp_scene *scene, const trp_panel_desc *desc, trp_panel *panel) {
    return trp_composite_create(scene, &panel_kind, desc, panel != NULL ? &panel->id : NULL);
}

trp_result trp_panel_set(trp_scene *scene, trp_panel panel, const trp_panel_desc *desc) {
    return trp_composite_set(scene, &panel_kind, panel.id, desc);
}

trp_result trp_panel_get(const trp_scene *scene, trp_panel panel, trp_panel_desc *desc) {
    trp_composite *composite = NULL;
    TRP_TRY(trp_composite_find(scene, &panel_kind, panel.id, &composite));
    TRP_NEED(desc);
    *desc = ((const panel_state *)composite)->desc;
    return TRP_OK;
}

trp_result trp_panel_get_actor(const trp_scene *scene, trp_panel panel, trp_actor *actor) {
    return trp_composite_get_actor(scene, &panel_kind, panel.id, actor);
}

trp_result trp_panel_destroy(trp_scene *scene, trp_panel panel) {
    return trp_composite_destroy(scene, &panel_kind, panel.id);
}
