#include "level.h"

#include <math.h>
#include <stdlib.h>

enum { ECHOES = 4 };

static const trp_node *only_object(const trp_world *world, const char *class_name) {
    const trp_node *node = trp_world_next_of_class(world, class_name, NULL);
    must(node != NULL ? TRP_OK : trp_error_set(TRP_ERROR_NOT_FOUND, "the map has no object of class %s", class_name));
    return node;
}

static void read_map(level *stage) {
    const trp_node *map = trp_world_describe(stage->world)->root;
    stage->title = trp_node_text(map, "title", "Untitled");
    stage->goal = (int)trp_node_number(map, "goal", 100);

    const trp_attribute *light = trp_node_attribute(map, "light");
    stage->light = light != NULL ? (trp_rgb){light->color.r, light->color.g, light->color.b} : (trp_rgb){255, 255, 255};

    const trp_node *fold = only_object(stage->world, "Fold");
    stage->fold = (trp_box){fold->position.x, fold->position.y, fold->size.x, fold->size.y};

    // Tiled's "Top Down" draw order makes this layer y-sorted, for the game's own actors too.
    trp_world_layer standing;
    must(trp_world_find_layer(stage->world, "Standing", &standing));
    stage->standing = standing.layer;

    stage->land = land_read(stage->world);
    route_plan(&stage->to_fold, &stage->land, box_point(stage->fold, 0.5F, 0.5F));
}

static void add_shepherd(level *stage) {
    const trp_vec2 start = only_object(stage->world, "Start")->position;
    stage->shepherd = character_create(stage, stage->art->shepherd, start, KIND_SHEPHERD);
    must(trp_actor_set_speed(stage->scene, stage->shepherd.actor, 1.6F));
    must(trp_actor_set_tint(stage->scene, stage->shepherd.actor, (trp_rgb){255, 255, 255}));
    route_plan(&stage->to_shepherd, &stage->land, start);

    // Depth comes before y, so the ring is behind everything that stands.
    trp_shape ring = trp_shape_circle(start, 11, (trp_rgb){255, 232, 140});
    ring.stroke = 2;
    ring.scale.y = 0.5F;
    ring.layer = stage->standing;
    ring.depth = -1;
    must(trp_shape_create(stage->scene, &ring, &stage->ring));
}

level *level_create(trp_renderer *renderer, const art *sheets, const char *path, uint32_t seed) {
    level *stage = allocate(1, sizeof *stage);
    stage->art = sheets;
    stage->luck = (dice){seed};
    must(trp_world_load(renderer, path, NULL, &stage->world));
    stage->scene = trp_world_scene(stage->world);
    read_map(stage);
    add_shepherd(stage);
    sheep_create_all(stage);
    foxes_create_all(stage);
    return stage;
}

void level_destroy(level *stage) {
    if (stage == NULL) {
        return;
    }
    trp_world_destroy(stage->world);
    route_destroy(&stage->to_fold);
    route_destroy(&stage->to_shepherd);
    route_destroy(&stage->to_click);
    land_destroy(&stage->land);
    free(stage->sheep.members);
    free(stage->foxes.members);
    free(stage);
}

// Null unless the user data is a sheep's or a fox's.
static character *animal_of(level *stage, uint64_t user_data) {
    const kind what = (kind)(user_data % KINDS);
    const crowd *all = what == KIND_SHEEP ? &stage->sheep : what == KIND_FOX ? &stage->foxes : NULL;
    return all != NULL ? &all->members[user_data / KINDS] : NULL;
}

static void finish_clip(level *stage, const trp_event *event) {
    character *animal = animal_of(stage, event->user_data);
    if (event->user_data == KIND_HEART) {
        must(trp_actor_destroy(stage->scene, event->actor));
    } else if (animal == NULL) {
        stage->shepherd.mood = MOOD_RESTING;
    } else if (animal->mood == MOOD_CALLING) {
        sheep_answer(stage, animal);
    } else {
        animal->mood = MOOD_FLEEING;
    }
}

void level_update(level *stage, trp_vec2 direction, float seconds) {
    must(trp_scene_advance(stage->scene, seconds));
    const trp_events events = trp_scene_events(stage->scene);
    for (size_t index = 0; index < events.count; index++) {
        if (events.items[index].kind == TRP_EVENT_COMPLETED) {
            finish_clip(stage, &events.items[index]);
        }
    }
    shepherd_update(stage, direction, seconds);
    foxes_update_all(stage, seconds);
    sheep_update_all(stage, seconds);
}

static float keep_inside(float middle, float view, float start, float length) {
    return start + (view > length ? length / 2 : fminf(fmaxf(middle - start, view / 2), length - view / 2));
}

void level_aim_camera(level *stage) {
    const trp_box bounds = trp_world_describe(stage->world)->bounds;
    trp_camera camera = trp_camera_default();
    camera.position.x = keep_inside(stage->shepherd.position.x, SCREEN_WIDTH, bounds.x, bounds.width);
    camera.position.y = keep_inside(stage->shepherd.position.y, SCREEN_HEIGHT, bounds.y, bounds.height);
    camera.anchor = (trp_vec2){0.5F, 0.5F};
    camera.snap = true;
    must(trp_scene_set_camera(stage->scene, &camera));
}

static bool is_stray(level *stage, trp_hit hit) {
    return hit.user_data % KINDS == KIND_SHEEP && sheep_is_stray(animal_of(stage, hit.user_data));
}

// A fox near the pointer comes first, then a stray that shows under it, and then one that is near it or hidden.
static trp_hit pick_animal(level *stage, const trp_view *view, trp_vec2 screen) {
    enum { MOST_HITS = 128 };
    trp_hit shown;
    trp_hit near[MOST_HITS];
    size_t count = 0;
    must(trp_view_pick(view, screen, TRP_PICK_PIXEL, &shown));
    must(trp_view_pick_all(view, (trp_box){screen.x, screen.y, 1, 1}, near, MOST_HITS, &count));

    trp_hit best = is_stray(stage, shown) ? shown : (trp_hit){0};
    for (size_t index = 0; index < count && index < MOST_HITS; index++) {
        if (near[index].user_data % KINDS == KIND_FOX) {
            return near[index];
        }
        best = best.actor.id == 0 && is_stray(stage, near[index]) ? near[index] : best;
    }
    return best;
}

void level_point(level *stage, trp_vec2 screen, bool click) {
    // Only this layer is looked at, so that hearts and lamplight do not get in the way.
    const trp_view view = {.scene = stage->scene, .layers = &stage->standing, .layer_count = 1};
    const trp_hit hit = pick_animal(stage, &view, screen);
    character *animal = animal_of(stage, hit.user_data);
    stage->hovered = hit;
    if (!click) {
        return;
    }
    if (animal == NULL) {
        trp_vec2 goal;
        must(trp_view_to_world(&view, stage->standing, screen, &goal));
        shepherd_send(stage, goal);
    } else if (hit.user_data % KINDS == KIND_FOX) {
        character_startle(stage, animal, stage->shepherd.position, 260);
    } else if (shepherd_wave(stage)) {
        sheep_call(stage, animal, ECHOES);
    }
}

// A sprite lasts for one frame, so there is nothing to undo when the pointer moves on.
void level_show_hovered(const level *stage) {
    if (!trp_actor_exists(stage->scene, stage->hovered.actor)) {
        return;
    }
    trp_actor_info actor;
    trp_frame_info frame;
    must(trp_actor_get_info(stage->scene, stage->hovered.actor, &actor));
    must(trp_actor_get_frame(stage->scene, stage->hovered.actor, &frame));
    trp_sprite copy = trp_sprite_default();
    copy.source.sheet = stage->hovered.user_data % KINDS == KIND_FOX ? stage->art->fox : stage->art->sheep;
    copy.source.index = frame.index;
    copy.matrix = &actor.matrix;
    copy.tint = (trp_rgb){255, 216, 64};
    must(trp_scene_submit(stage->scene, &copy, 0, 1));
}
