// view.h.
#include "stress/values.h"

enum { MOST_VIEWS = 3, MOST_SIDE = 512 };

static trp_box any_box(void) {
    return (trp_box){any_float(-10, 40), any_float(-10, 40), any_float(1, 90), any_float(1, 90)};
}

static trp_view any_view(void) {
    static trp_camera cameras[MOST_VIEWS];
    static trp_layer layers[MOST_VIEWS][2];
    static size_t made;
    const size_t slot = made++ % MOST_VIEWS;
    trp_view view = {the_scene()};
    if (one_in(3)) {
        cameras[slot] = any_camera();
        view.camera = &cameras[slot];
    }
    view.viewport = one_in(3) ? any_box() : view.viewport;
    view.scissor = one_in(4) ? any_box() : view.scissor;
    if (one_in(4)) {
        layers[slot][0] = any_layer();
        layers[slot][1] = any_layer();
        view.layers = NEEDED(layers[slot]);
        view.layer_count = 2;
    }
    view.has_orders = one_in(5);
    view.first_order = any_int(-2, 0);
    view.last_order = any_int(0, 2);
    return view;
}

static trp_view any_queried_view(void) {
    trp_view view = any_view();
    if (holds_any(IMAGE) && one_in(3)) {
        const bool was_stale = run.expected.stale;
        view.target = any_target();
        // A null target is the screen.
        run.expected.stale = view.target.id != 0 ? run.expected.stale : was_stale;
    }
    return view;
}

size_t any_views(const trp_view **views) {
    static trp_view list[MOST_VIEWS];
    const size_t count = is_odd() ? 0 : 1 + below(MOST_VIEWS);
    for (size_t i = 0; i < count; i++) {
        const scene_slot *other = &run.scenes[below(SCENES)];
        const bool foreign = other->owner != run.renderer;
        const bool mixed = other->scene != NULL && one_in(3) && (!foreign || is_odd());
        run.expected.invalid |= mixed && foreign;
        list[i] = mixed ? (trp_view){other->scene} : any_view();
    }
    *views = count > 0 ? NEEDED(list) : list;
    return count;
}

static void draw(void) {
    const trp_view *views = NULL;
    const size_t count = any_views(&views);
    SETTLING_CALL(trp_renderer_draw(the_renderer(), views, count));
}

static void capture(void) {
    const trp_view *views = NULL;
    const size_t count = any_views(&views);
    trp_picture picture = {0};
    const trp_size size = one_in(2) ? any_size(one_in(10) ? 600 : 64) : (trp_size){0};
    SETTLING_CALL(trp_renderer_capture(the_renderer(), views, count, size, OUTPUT(&picture)));
    trp_picture_destroy(&picture);
}

static void fit_camera(void) {
    const trp_camera camera = PLAIN_CALL(trp_camera_fit(any_box(), any_vec2(0, 100)));
    run.expected = (verdict){0};
    INSIST(camera.zoom > 0);
    CALL(trp_scene_set_camera(the_scene(), &camera));
}

static void convert(void) {
    const trp_view view = any_queried_view();
    trp_vec2 point = {0};
    if (one_in(2)) {
        CALL(trp_view_to_world(NEEDED(&view), any_layer(), any_vec2(-50, 150), OUTPUT(&point)));
    } else {
        CALL(trp_view_to_screen(NEEDED(&view), any_layer(), any_vec2(-50, 150), OUTPUT(&point)));
    }
}

// This is how the actors of labels, panels and worlds come to be changed and destroyed behind their backs.
static void keep_hit(trp_hit hit) {
    if (hit.actor.id != 0) {
        INSIST(trp_actor_exists(run.scene->scene, hit.actor));
        keep_found(hit.actor);
    }
}

static void pick(void) {
    const trp_view view = any_queried_view();
    trp_hit hit = {0};
    if (SETTLING_CALL(trp_view_pick(NEEDED(&view), any_vec2(0, 50), any_enum(2), OUTPUT(&hit)))) {
        keep_hit(hit);
    }
}

static void pick_all(void) {
    const trp_view view = any_queried_view();
    trp_hit hits[3];
    const size_t capacity = below(COUNT_OF(hits) + 1);
    size_t count = 0;
    if (SETTLING_CALL(trp_view_pick_all(NEEDED(&view), any_box(), OPTIONAL(hits), capacity, OUTPUT(&count))) &&
        count > 0 && capacity > 0) {
        keep_hit(hits[0]);
    }
}

static void count_pixels(void) {
    static uint32_t overdraw[MOST_SIDE * MOST_SIDE];
    const trp_view view = any_queried_view();
    SETTLING_CALL(trp_view_count_pixels(NEEDED(&view), one_in(2) ? overdraw : NULL, OUTPUT(&(uint64_t){0})));
}

const step view_steps[] = {{draw, 10}, {capture, 2},  {fit_camera, 1},   {convert, 2},
                           {pick, 5},  {pick_all, 5}, {count_pixels, 2}, {0}};
