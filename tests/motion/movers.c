#include "movers.h"

#include <math.h>
#include <stdio.h>

stage *start_stage(rig *on) {
    static stage current;
    on->desc.io = (trp_io){0};
    rig_start(on);
    current = (stage){on->desc.backend, on->renderer, on->scene};
    return &current;
}

stage second_stage(const stage *on) {
    stage second = {on->backend, on->renderer};
    assert_ok(trp_scene_create(on->renderer, NULL, &second.scene));
    return second;
}

trp_actor add_cell(stage *on, trp_frame_index cell, float x, float y) {
    return add_actor(on, corner_desc((trp_source){.sheet = hero_sheet(), .index = cell}, x, y));
}

trp_actor add_child(stage *on, trp_actor parent, uint32_t follows, float x, float y) {
    const trp_actor child = add_cell(on, 1, x, y);
    assert_ok(trp_actor_attach(on->scene, child, parent, follows));
    return child;
}

trp_actor dead_actor(stage *on) {
    const trp_actor actor = add_cell(on, 0, 0, 0);
    assert_ok(trp_actor_destroy(on->scene, actor));
    return actor;
}

trp_layer add_timed_layer(stage *on, float time_scale) {
    trp_layer_desc desc = trp_layer_desc_default();
    desc.time_scale = time_scale;
    trp_layer layer = {0};
    assert_ok(trp_layer_create(on->scene, &desc, &layer));
    return layer;
}

void set_time_scale(stage *on, trp_layer layer, float time_scale) {
    trp_layer_desc desc;
    assert_ok(trp_layer_get(on->scene, layer, &desc));
    desc.time_scale = time_scale;
    assert_ok(trp_layer_set(on->scene, layer, &desc));
}

void place(stage *on, trp_actor actor, float x, float y) {
    assert_ok(trp_actor_set_position(on->scene, actor, (trp_vec2){x, y}));
}

trp_pose pose_of(const stage *on, trp_actor actor) {
    trp_pose pose = {0};
    assert_ok(trp_actor_get_pose(on->scene, actor, &pose));
    return pose;
}

trp_motion motion_of(const stage *on, trp_actor actor) {
    trp_motion motion = {.spin = NAN};
    assert_ok(trp_actor_get_motion(on->scene, actor, &motion));
    return motion;
}

trp_actor parent_of(const stage *on, trp_actor actor) {
    trp_actor parent = actor;
    assert_ok(trp_actor_get_parent(on->scene, actor, &parent, NULL));
    return parent;
}

double lifetime_of(const stage *on, trp_actor actor) {
    double seconds = NAN;
    assert_ok(trp_actor_get_lifetime(on->scene, actor, &seconds));
    return seconds;
}

trp_actor actor_at(const stage *on, float x, float y) {
    trp_hit hit = {0};
    assert_ok(trp_view_pick(&(trp_view){on->scene}, (trp_vec2){x, y}, TRP_PICK_BOX, &hit));
    return hit.actor;
}

trp_emitter_desc lasting(float life) {
    trp_emitter_desc desc = trp_emitter_desc_default();
    desc.life = (trp_range){life, life};
    return desc;
}

trp_actor add_emitter(stage *on, trp_emitter_desc desc, float x, float y) {
    const trp_actor actor = add_cell(on, 0, x, y);
    assert_ok(trp_actor_set_emitter(on->scene, actor, &desc));
    return actor;
}

particles particles_of(stage *on, trp_actor emitter) {
    static trp_particle items[MOST_PARTICLES];
    particles all = {items};
    assert_ok(trp_actor_get_particles(on->scene, emitter, items, MOST_PARTICLES, &all.count));
    assert_in_range(all.count, 0, MOST_PARTICLES);
    return all;
}

const char *events_of(const stage *on) {
    static char text[1 << 14];
    const trp_events events = trp_scene_events(on->scene);
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < events.count; i++) {
        const trp_event *event = &events.items[i];
        assert_non_null(event->text);
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%u %s", i > 0 ? ", " : "",
                                   (unsigned)event->user_data,
                                   event->kind == TRP_EVENT_EMITTER_ENDED ? "emitter" : event->text);
        assert_true(length < sizeof text);
    }
    return text;
}

void check_at(trp_matrix matrix, double x, double y, const char *file, int line) {
    check_near(matrix.tx, x, 1e-3, file, line);
    check_near(matrix.ty, y, 1e-3, file, line);
}

void check_matrix(trp_matrix actual, trp_matrix expected, const char *file, int line) {
    check_near(actual.a, expected.a, 1e-3, file, line);
    check_near(actual.b, expected.b, 1e-3, file, line);
    check_near(actual.c, expected.c, 1e-3, file, line);
    check_near(actual.d, expected.d, 1e-3, file, line);
    check_at(actual, expected.tx, expected.ty, file, line);
}

trp_matrix matrix_of(double x, double y, double radians, double scale_x, double scale_y) {
    const double cosine = cos(radians);
    const double sine = sin(radians);
    return (trp_matrix){(float)(cosine * scale_x),
                        (float)(sine * scale_x),
                        (float)(-sine * scale_y),
                        (float)(cosine * scale_y),
                        (float)x,
                        (float)y};
}

trp_matrix product(trp_matrix outer, trp_matrix inner) {
    return (trp_matrix){outer.a * inner.a + outer.c * inner.b,
                        outer.b * inner.a + outer.d * inner.b,
                        outer.a * inner.c + outer.c * inner.d,
                        outer.b * inner.c + outer.d * inner.d,
                        outer.a * inner.tx + outer.c * inner.ty + outer.tx,
                        outer.b * inner.tx + outer.d * inner.ty + outer.ty};
}

void assert_same_pictures(stage *first, stage *second, int tolerance) {
    trp_picture pictures[] = {take_picture(first), take_picture(second)};
    const int difference = picture_difference(&pictures[0], &pictures[1]);
    const trp_rect all = {0, 0, pictures[0].width, pictures[0].height};
    const size_t empty = count_near(&pictures[0], all, CLEAR);
    trp_picture_destroy(&pictures[0]);
    trp_picture_destroy(&pictures[1]);
    assert_in_range(difference, 0, tolerance);
    assert_true(first->backend == TRP_BACKEND_NULL || empty < (size_t)(all.width * all.height));
}
