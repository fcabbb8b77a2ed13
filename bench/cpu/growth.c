// What one actor costs, and whether that stays the same in a scene ten times as large.
#include "findings.h"

#include <math.h>

enum {
    GROWTH = 10,
    MOST_GROWTH_RUNS = 5,
    SURVIVORS_APART = 1000,
    FAMILY_SIZE = 4,
    EMITTERS_APART = 100,
    LIFE_SECONDS = 2
};

// Time for each actor rises somewhat once the arrays outgrow the processor's caches. Memory has no such excuse.
static const double LINEAR_TIME = 1.5;
static const double LINEAR_MEMORY = 1.05;

// The null device takes its buffers from the allocator, and keeps no pixels.
static double device_bytes(const field *counted) {
    const trp_cache_stats stats = trp_renderer_cache_stats(counted->renderer);
    return (double)(stats.gpu_bytes - stats.page_bytes);
}

static double host_bytes(const field *counted) {
    return (double)counted->memory.bytes - device_bytes(counted);
}

// Index, order and staging buffers are made by the first draw, so the host's share is read before it.
trp_result measure_memory(suite *bench) {
    field *counted = &bench->fields[0];
    const double actors = bench->actors;
    TRY(open_field(counted, (field_desc){bench->actors, .elaborate = true}));
    const double empty = host_bytes(counted);
    TRY(plant_field(counted));
    report_finding(bench,
                   (finding){"host memory for an actor", "bytes", (host_bytes(counted) - empty) / actors, .most = 180});
    TRY(settle_field(counted));
    report_finding(
        bench, (finding){"  with its draw lists", "bytes", (host_bytes(counted) - empty) / actors, .most = INFINITY});
    report_finding(bench, (finding){"device memory for an actor", "bytes", device_bytes(counted) / actors, .most = 80});
    field *plain = &bench->fields[1];
    TRY(prepare_field(plain, (field_desc){bench->actors}));
    report_finding(bench,
                   (finding){"  if none is turned or sized", "bytes", device_bytes(plain) / actors, .most = INFINITY});
    return TRP_OK;
}

// The survivors are scattered over all the slots, and the null device's buffers count too.
trp_result measure_return(suite *bench) {
    field *counted = &bench->fields[0];
    TRY(prepare_field(counted, (field_desc){bench->actors}));
    const double full = (double)counted->memory.bytes;
    for (uint32_t i = 0; i < bench->actors; i++) {
        TRY(i % SURVIVORS_APART != SURVIVORS_APART - 1 ? trp_actor_destroy(counted->scene, counted->actors[i])
                                                       : TRP_OK);
    }
    for (int frame = 0; frame < 2 * 1000 / WORKLOAD_FRAME_MS; frame++) {
        TRY(draw_field(counted));
    }
    report_finding(bench, (finding){"held 2 s after 99.9% are destroyed", "MB", (double)counted->memory.bytes / 1e6,
                                    "before", full / 1e6, 0.15});
    return TRP_OK;
}

typedef enum cost {
    COST_CREATE,
    COST_FIRST_FRAMES,
    COST_MOVE,
    COST_DESTROY,
    COST_MEMORY,
    COST_ATTACH,
    COST_START,
    COST_MOVING_FRAMES,
    COST_EXPIRE,
    COST_MOVING_MEMORY,
    COST_COUNT,
} cost;

static void add_share(const suite *bench, const field *timed, series *values, double *mark) {
    const double now = read_clock(bench);
    add_value(values, 1e9 * (now - *mark) / timed->desc.actors);
    *mark = now;
}

static trp_result time_a_life(const suite *bench, field *timed, series costs[COST_COUNT]) {
    move_population(&timed->population);
    double mark = read_clock(bench);
    TRY(plant_field(timed));
    add_share(bench, timed, &costs[COST_CREATE], &mark);
    TRY(settle_field(timed));
    add_share(bench, timed, &costs[COST_FIRST_FRAMES], &mark);
    add_value(&costs[COST_MEMORY], (double)timed->memory.bytes / timed->desc.actors);
    move_population(&timed->population);
    mark = read_clock(bench);
    TRY(move_field(timed));
    add_share(bench, timed, &costs[COST_MOVE], &mark);
    for (uint32_t i = 0; i < timed->desc.actors; i++) {
        TRY(trp_actor_destroy(timed->scene, timed->actors[i]));
    }
    add_share(bench, timed, &costs[COST_DESTROY], &mark);
    trp_scene_destroy(timed->scene);
    return TRP_OK;
}

// Each family flies, fades and expires, and the last members of a few are emitters.
static trp_result start_families(const field *timed) {
    const trp_tween fade = {TRP_TWEEN_OPACITY, .to.opacity = 0, LIFE_SECONDS};
    trp_emitter_desc trail = trp_emitter_desc_default();
    trail.rate = 10;
    for (uint32_t i = 0; i < timed->desc.actors; i += FAMILY_SIZE) {
        TRY(set_field_actor_moving(timed, i));
        TRY(trp_actor_tween(timed->scene, timed->actors[i], &fade));
        TRY(trp_actor_set_lifetime(timed->scene, timed->actors[i], LIFE_SECONDS));
    }
    for (uint32_t i = FAMILY_SIZE - 1; i < timed->desc.actors; i += FAMILY_SIZE * EMITTERS_APART) {
        TRY(trp_actor_set_emitter(timed->scene, timed->actors[i], &trail));
    }
    return TRP_OK;
}

static trp_result time_a_moving_life(const suite *bench, field *timed, series costs[COST_COUNT]) {
    TRY(plant_field(timed));
    for (uint32_t i = 0; i < timed->desc.actors; i++) {
        TRY(i % FAMILY_SIZE > 0 ? trp_actor_set_position(timed->scene, timed->actors[i], (trp_vec2){2, 2}) : TRP_OK);
    }
    double mark = read_clock(bench);
    for (uint32_t i = 0; i < timed->desc.actors; i++) {
        const trp_actor root = timed->actors[i - i % FAMILY_SIZE];
        TRY(i % FAMILY_SIZE > 0 ? trp_actor_attach(timed->scene, timed->actors[i], root, TRP_FOLLOW_ALL) : TRP_OK);
    }
    add_share(bench, timed, &costs[COST_ATTACH], &mark);
    TRY(start_families(timed));
    add_share(bench, timed, &costs[COST_START], &mark);
    TRY(settle_field(timed));
    add_share(bench, timed, &costs[COST_MOVING_FRAMES], &mark);
    add_value(&costs[COST_MOVING_MEMORY], (double)timed->memory.bytes / timed->desc.actors);
    TRY(trp_scene_advance(timed->scene, LIFE_SECONDS));
    add_share(bench, timed, &costs[COST_EXPIRE], &mark);
    trp_scene_destroy(timed->scene);
    return TRP_OK;
}

trp_result measure_growth(suite *bench) {
    static const char *const names[COST_COUNT] = {
        "  created",
        "  first drawn",
        "  moved and drawn",
        "  destroyed",
        "  host and device memory",
        "  attached, in families of 4",
        "    set in motion",
        "    first drawn",
        "    expired",
        "    host and device memory",
    };
    const uint32_t many = 4 * bench->actors;
    TRY(open_field(&bench->fields[0], (field_desc){many}));
    TRY(open_field(&bench->fields[1], (field_desc){many / GROWTH}));
    series large[COST_COUNT] = {0};
    series small[COST_COUNT] = {0};
    for (uint32_t run = 0; run < bench->runs && run < MOST_GROWTH_RUNS; run++) {
        TRY(time_a_life(bench, &bench->fields[0], large));
        TRY(time_a_life(bench, &bench->fields[1], small));
    }
    for (uint32_t run = 0; run < bench->runs && run < MOST_GROWTH_RUNS; run++) {
        TRY(time_a_moving_life(bench, &bench->fields[0], large));
        TRY(time_a_moving_life(bench, &bench->fields[1], small));
    }
    char peer[32];
    snprintf(peer, sizeof peer, "one of %u", many / GROWTH);
    printf("one actor of %u\n", many);
    for (cost kind = 0; kind < COST_COUNT; kind++) {
        const bool is_time = kind != COST_MEMORY && kind != COST_MOVING_MEMORY;
        report_finding(bench, (finding){names[kind], is_time ? "ns" : "bytes", median_of(&large[kind]), peer,
                                        median_of(&small[kind]), is_time ? LINEAR_TIME : LINEAR_MEMORY});
    }
    return TRP_OK;
}
