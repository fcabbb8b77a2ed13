// world.h.
#include "stress/assets.h"
#include "stress/values.h"
#include <math.h>
#include <string.h>

static trp_world *the_world(void) {
    run.expected.invalid |= run.scene->world == NULL;
    return NEEDED(run.scene->world);
}

static const char *any_layout(void) {
    const trp_world_info *info = PLAIN_CALL(trp_world_describe(run.scene->world));
    run.expected.unsure = true;
    return info == NULL || info->layout_count == 0 || is_odd() ? "night"
                                                               : info->layouts[below((uint32_t)info->layout_count)]->id;
}

static void detect(void) {
    const trp_load_options options = any_load_options();
    CALL(trp_world_detect(OPTIONAL(any_world_url()), OPTIONAL(&options), OUTPUT(&(bool){false})));
}

static void load(void) {
    const trp_world_options options = {.problems = any_load_options().problems,
                                       .layout = one_in(8) ? "night" : NULL,
                                       .allow_missing_images = one_in(2),
                                       .filter = any_enum(3),
                                       .force_filter = one_in(2),
                                       .allow_other_files = one_in(4),
                                       .fresh_images = one_in(4)};
    const bool has_options = run.expected.invalid || !one_in(8);
    trp_world *world = NULL;
    const trp_world_options *given = has_options ? &options : NULL;
    if (one_in(2) ? !CALL(trp_world_load(the_renderer(), NEEDED(any_world_url()), given, OUTPUT(&world)))
                  : !CALL(trp_world_begin_load(the_renderer(), NEEDED(any_world_url()), given, OUTPUT(&world)))) {
        return;
    }
    close_scene();
    *run.scene = (scene_slot){PLAIN_CALL(trp_world_scene(world)), ++run.serials, run.renderer, world};
    const trp_world_info *info = trp_world_describe(world);
    if (info->layer_count > 0 && info->layers[0].layer.id != 0) {
        keep_handle(LAYER, info->layers[0].layer.id, LIFE_HELD);
    }
}

// These build the world even if they go on to fail for its images, so they are no calls that change nothing.
static void follow_load(void) {
    trp_world *world = run.scene->world;
    if (one_in(2)) {
        const trp_result result = PLAIN_CALL(trp_world_wait(world, INFINITY));
        INSIST(result != TRP_ERROR_TIMEOUT && trp_world_poll(world).status != TRP_STATUS_PENDING);
    }
    const trp_world_progress progress = PLAIN_CALL(trp_world_poll(world));
    INSIST((progress.status == TRP_STATUS_FAILED) == (progress.result != TRP_OK));
    INSIST((progress.status == TRP_STATUS_READY) == (progress.fraction == 1));
    INSIST(progress.is_built || world == NULL || trp_world_describe(world)->root == NULL);
}

static void show_layout(void) {
    const char *layout = any_layout();
    CALL(trp_world_show_layout(the_world(), NEEDED(layout)));
}

static void visit(const trp_node *node) {
    for (const trp_attribute *next = PLAIN_CALL(trp_node_next_attribute(node, NULL)); next != NULL;
         next = trp_node_next_attribute(node, next)) {
        INSIST(trp_node_attribute(node, next->name) == next && strlen(next->text) < 100000);
    }
    INSIST(PLAIN_CALL(trp_node_attribute(node, OPTIONAL("no such attribute"))) == NULL);
    INSIST(PLAIN_CALL(trp_node_number(node, OPTIONAL("no such attribute"), 7)) == 7);
    INSIST(PLAIN_CALL(trp_node_text(node, OPTIONAL("no such attribute"), NULL)) == NULL);
    const trp_cell cell = PLAIN_CALL(trp_node_cell(node, (trp_point){any_int(-2, 3), any_int(-2, 3)}));
    if (trp_actor_exists(run.scene->scene, cell.actor)) {
        keep_found(cell.actor);
    }
    const trp_tilemap tilemap = PLAIN_CALL(trp_node_tilemap(node, (size_t)any_int(0, 1)));
    if (trp_tilemap_get_info(run.scene->scene, tilemap, &(trp_tilemap_info){0}) == TRP_OK) {
        keep_handle(TILEMAP, tilemap.id, LIFE_UNKNOWN);
    }
    const trp_actor actor = PLAIN_CALL(trp_node_actor(node));
    const trp_label label = PLAIN_CALL(trp_node_label(node));
    if (trp_actor_exists(run.scene->scene, actor)) {
        keep_handle(ACTOR, actor.id, LIFE_UNKNOWN);
    }
    if (trp_label_get(run.scene->scene, label, &(trp_label_desc){0}) == TRP_OK) {
        keep_handle(LABEL, label.id, LIFE_UNKNOWN);
    }
}

static void explore(void) {
    const trp_world *world = the_world();
    const trp_node *node = world != NULL ? trp_world_describe(world)->root : NULL;
    do {
        visit(node);
        INSIST(node == NULL || node->id == NULL || trp_world_find(world, node->id) == node);
        const trp_node *child = PLAIN_CALL(trp_node_child(node, (size_t)any_int(0, 14)));
        node = child != NULL ? child : trp_node_child(node, below(2));
    } while (node != NULL);
    const trp_node *first = PLAIN_CALL(trp_world_next_of_class(world, OPTIONAL("Animal"), NULL));
    visit(trp_world_next_of_class(world, "Animal", first));
    visit(PLAIN_CALL(trp_world_find(world, OPTIONAL("hero"))));
    visit(PLAIN_CALL(trp_world_node_of(world, any_actor())));
    (void)PLAIN_CALL(trp_world_from_file(world, any_vec2(-9, 9)));
    (void)PLAIN_CALL(trp_world_to_file(world, any_vec2(-9, 9)));
    (void)PLAIN_CALL(trp_world_to_cell(world, any_vec2(-99, 99)));
    (void)PLAIN_CALL(trp_world_from_cell(world, (trp_point){any_int(-9, 9), any_int(-9, 9)}));
}

static void find_layer(void) {
    const trp_world_info *info = trp_world_describe(run.scene->world);
    const bool exists = info != NULL && info->layer_count > 0 && !is_odd();
    const char *name = exists ? info->layers[below((uint32_t)info->layer_count)].name : "no such layer";
    CALL(trp_world_find_layer(the_world(), NEEDED(name), OUTPUT(&(trp_world_layer){0})));
}

const step world_steps[] = {{detect, 1},     {load, 3}, {follow_load, 4}, {show_layout, 3}, {explore, 3},
                            {find_layer, 1}, {0}};
