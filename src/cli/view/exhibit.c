#include "view/exhibit.h"

#include "common/gallery.h"
#include <math.h>
#include <string.h>

// Both black and white sprites show on it.
static const trp_rgba sheet_background = {72, 76, 88, 255};

static size_t count_pages(const subject *opened) {
    if (opened->world != NULL) {
        const size_t layouts = trp_world_describe(opened->world)->layout_count;
        return layouts > 0 ? layouts : 1;
    }
    const size_t clips = trp_sheet_describe(opened->sheet)->clip_count;
    return (clips > 1) + clips + 1;
}

static page make_page(page_kind kind, const char *name, size_t number) {
    page made = {.kind = kind, .number = number};
    snprintf(made.name, sizeof made.name, "%s", name);
    return made;
}

static trp_clip_index clip_on_page(const trp_sheet_desc *sheet, size_t number) {
    return (trp_clip_index)number - (sheet->clip_count > 1);
}

static page page_at(const subject *opened, size_t number) {
    if (opened->world != NULL) {
        const trp_world_info *info = trp_world_describe(opened->world);
        return info->layout_count > 0 ? make_page(PAGE_LAYOUT, layout_name(info->layouts[number]), number)
                                      : make_page(PAGE_MAP, "whole map", number);
    }
    const trp_sheet_desc *sheet = trp_sheet_describe(opened->sheet);
    if (number + 1 == count_pages(opened)) {
        return make_page(PAGE_ALL_FRAMES, "all frames", number);
    }
    if (number == 0 && sheet->clip_count > 1) {
        return make_page(PAGE_ALL_CLIPS, "all clips", number);
    }
    return make_page(PAGE_CLIP, sheet->clips[clip_on_page(sheet, number)].name, number);
}

static size_t first_page(const subject *opened) {
    const trp_world_info *info = trp_world_describe(opened->world);
    for (size_t i = 0; info != NULL && i < info->layout_count; i++) {
        if (info->layouts[i] == info->layout) {
            return i;
        }
    }
    return 0;
}

static size_t find_page(const exhibit *shown, const page *wanted) {
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < shown->page_count; i++) {
        const page other = page_at(&shown->subject, i);
        if (other.kind == wanted->kind && strcmp(other.name, wanted->name) == 0 &&
            (found == SIZE_MAX || i == wanted->number)) {
            found = i;
        }
    }
    return found != SIZE_MAX ? found : first_page(&shown->subject);
}

static trp_result show_world(exhibit *shown, const page *next) {
    trp_world *world = shown->subject.world;
    const trp_world_info *info = trp_world_describe(world);
    if (next->kind == PAGE_LAYOUT && info->layouts[next->number] != info->layout) {
        const trp_node *layout = info->layouts[next->number];
        // Names may repeat, and ids do not.
        TRY(trp_world_show_layout(world, layout->id != NULL ? layout->id : layout->name));
        info = trp_world_describe(world);
    }
    const trp_camera *camera = &info->camera;
    const trp_vec2 size = {(float)info->size.width / camera->zoom, (float)info->size.height / camera->zoom};
    shown->scene = trp_world_scene(world);
    shown->bounds = info->bounds;
    shown->home = (trp_box){camera->position.x - size.x / 2, camera->position.y - size.y / 2, size.x, size.y};
    return TRP_OK;
}

static trp_result add_actors(trp_scene *scene, const subject *opened, const page *next, extent *area, trp_actor *lead) {
    const trp_sheet_desc *sheet = trp_sheet_describe(opened->sheet);
    if (next->kind == PAGE_ALL_FRAMES) {
        return add_all_frames(scene, opened, area);
    }
    if (next->kind == PAGE_ALL_CLIPS) {
        return add_clips(scene, opened, (whole_range){0, sheet->clip_count - 1}, area, &(trp_actor){0});
    }
    const trp_clip_index clip = clip_on_page(sheet, next->number);
    return add_clips(scene, opened, (whole_range){clip, clip}, area, lead);
}

static trp_result show_sheet(exhibit *shown, const page *next) {
    trp_scene *scene = NULL;
    extent area = {0};
    trp_actor lead = {0};
    TRY(trp_scene_create(shown->subject.renderer, &(trp_scene_desc){.background = sheet_background}, &scene));
    const trp_result result = add_actors(scene, &shown->subject, next, &area, &lead);
    trp_scene_destroy(result == TRP_OK ? shown->scene : scene);
    TRY(result);
    shown->scene = scene;
    shown->lead = lead;
    shown->home = shown->bounds = (trp_box){0, 0, (float)area.width, (float)area.height};
    return TRP_OK;
}

static trp_result show_page_at(exhibit *shown, size_t number) {
    const page next = page_at(&shown->subject, number);
    TRY(shown->subject.world != NULL ? show_world(shown, &next) : show_sheet(shown, &next));
    shown->page = next;
    shown->shown_at = trp_scene_time(shown->scene);
    return TRP_OK;
}

trp_result show_page(exhibit *shown, const page *wanted) {
    shown->page_count = count_pages(&shown->subject);
    return show_page_at(shown, find_page(shown, wanted));
}

trp_result wait_for_page(const exhibit *shown) {
    return wait_for_subject(&shown->subject, shown->scene);
}

trp_result turn_page(exhibit *shown, int steps) {
    const int64_t count = (int64_t)shown->page_count;
    TRY(show_page_at(shown, (size_t)(((int64_t)shown->page.number + steps % count + count) % count)));
    return wait_for_page(shown);
}

double page_seconds(const exhibit *shown) {
    return shown->scene != NULL ? trp_scene_time(shown->scene) - shown->shown_at : 0;
}

void close_exhibit(exhibit *shown) {
    if (shown->subject.world == NULL) {
        trp_scene_destroy(shown->scene);
    }
    close_subject(&shown->subject);
    *shown = (exhibit){0};
}
