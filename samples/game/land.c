#include "land.h"

#include <stdlib.h>

static const trp_point sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// -1 for a cell outside the map.
static int32_t index_of(const land *ground, trp_point cell) {
    const trp_rect all = ground->cells;
    const bool inside = cell.x >= all.x && cell.x < all.x + all.width && cell.y >= all.y && cell.y < all.y + all.height;
    return inside ? (cell.y - all.y) * all.width + cell.x - all.x : -1;
}

static size_t cell_count(const land *ground) {
    return (size_t)ground->cells.width * (size_t)ground->cells.height;
}

// The frontmost tile that says so decides, which lets a bridge open the water under it.
static bool is_solid(const trp_world_info *map, trp_point cell) {
    bool solid = false;
    for (size_t index = 0; index < map->layer_count; index++) {
        const trp_cell found = trp_node_cell(map->layers[index].node, cell);
        solid = trp_node_number(found.tile, "solid", solid) != 0;
    }
    return solid;
}

static void block(land *ground, const trp_node *obstacle) {
    const float reach = (float)trp_node_number(obstacle, "footprint", 0);
    const trp_point first = trp_world_to_cell(ground->world, plus(obstacle->position, (trp_vec2){-reach, -reach}));
    const trp_point last = trp_world_to_cell(ground->world, plus(obstacle->position, (trp_vec2){reach, 0}));
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            const int32_t index = index_of(ground, (trp_point){x, y});
            if (index >= 0) {
                ground->open[index] = false;
            }
        }
    }
}

land land_read(const trp_world *world) {
    const trp_world_info *map = trp_world_describe(world);
    land ground = {.world = world, .cells = map->cells};
    ground.open = allocate(cell_count(&ground), sizeof *ground.open);
    for (int32_t y = map->cells.y; y < map->cells.y + map->cells.height; y++) {
        for (int32_t x = map->cells.x; x < map->cells.x + map->cells.width; x++) {
            ground.open[index_of(&ground, (trp_point){x, y})] = !is_solid(map, (trp_point){x, y});
        }
    }
    for (const trp_node *node = NULL; (node = trp_world_next_of_class(world, "Obstacle", node)) != NULL;) {
        block(&ground, node);
    }
    return ground;
}

void land_destroy(land *ground) {
    free(ground->open);
}

bool land_is_open(const land *ground, trp_vec2 point) {
    const int32_t index = index_of(ground, trp_world_to_cell(ground->world, point));
    return index >= 0 && ground->open[index];
}

// Spreads outwards from the goal, one step at a time.
static void flood(route *way, const land *ground, trp_point goal) {
    trp_point *queue = allocate(cell_count(ground), sizeof *queue);
    size_t length = 0;
    queue[length++] = goal;
    way->steps[index_of(ground, goal)] = 0;
    for (size_t done = 0; done < length; done++) {
        const int32_t steps = way->steps[index_of(ground, queue[done])] + 1;
        for (size_t side = 0; side < sizeof sides / sizeof *sides; side++) {
            const trp_point cell = {queue[done].x + sides[side].x, queue[done].y + sides[side].y};
            const int32_t index = index_of(ground, cell);
            if (index >= 0 && ground->open[index] && way->steps[index] == UNREACHABLE) {
                way->steps[index] = steps;
                queue[length++] = cell;
            }
        }
    }
    free(queue);
}

void route_plan(route *way, const land *ground, trp_vec2 goal) {
    const trp_point cell = trp_world_to_cell(ground->world, goal);
    const int32_t start = index_of(ground, cell);
    way->goal = goal;
    if (way->steps == NULL) {
        way->steps = allocate(cell_count(ground), sizeof *way->steps);
    } else if (start >= 0 && way->steps[start] == 0) {
        return;
    }
    for (size_t index = 0; index < cell_count(ground); index++) {
        way->steps[index] = UNREACHABLE;
    }
    if (start >= 0) {
        flood(way, ground, cell);
    }
}

void route_destroy(route *way) {
    free(way->steps);
}

static int32_t steps_at(const route *way, const land *ground, int32_t x, int32_t y) {
    const int32_t index = index_of(ground, (trp_point){x, y});
    return index >= 0 ? way->steps[index] : UNREACHABLE;
}

int32_t route_steps(const route *way, const land *ground, trp_vec2 from) {
    const trp_point cell = trp_world_to_cell(ground->world, from);
    return steps_at(way, ground, cell.x, cell.y);
}

trp_vec2 route_next(const route *way, const land *ground, trp_vec2 from) {
    const trp_point here = trp_world_to_cell(ground->world, from);
    trp_point best = here;
    int32_t fewest = steps_at(way, ground, here.x, here.y);
    for (int32_t y = here.y - 1; y <= here.y + 1; y++) {
        for (int32_t x = here.x - 1; x <= here.x + 1; x++) {
            // A diagonal step must not cut the corner of anything solid.
            if (steps_at(way, ground, x, y) < fewest && steps_at(way, ground, x, here.y) != UNREACHABLE &&
                steps_at(way, ground, here.x, y) != UNREACHABLE) {
                fewest = steps_at(way, ground, x, y);
                best = (trp_point){x, y};
            }
        }
    }
    return fewest == 0 || fewest == UNREACHABLE ? way->goal : trp_world_from_cell(ground->world, best);
}
