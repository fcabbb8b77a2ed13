// The immediate list, beside actors that are told the same through the bulk setters.
#include "findings.h"

#include <math.h>
#include <stdlib.h>

// A host fills a small array at a time, which stays in the cache.
enum { SPRITES_AT_ONCE = 1024 };

static trp_result submit_all(const field *from, trp_sprite *sprites) {
    const population *all = &from->population;
    for (uint32_t first = 0; first < all->count; first += SPRITES_AT_ONCE) {
        const uint32_t count = all->count - first < SPRITES_AT_ONCE ? all->count - first : SPRITES_AT_ONCE;
        for (uint32_t i = 0; i < count; i++) {
            sprites[i].source.index = all->offsets_ms[first + i] % WORKLOAD_CELLS;
            sprites[i].position = all->positions[first + i];
            sprites[i].tint = all->tints[first + i];
        }
        TRY(trp_scene_submit(from->scene, sprites, 0, count));
    }
    return draw_field(from);
}

static trp_result compare(suite *bench, field *listed, field *kept, trp_sprite *sprites) {
    for (size_t i = 0; i < SPRITES_AT_ONCE; i++) {
        sprites[i] = trp_sprite_default();
        sprites[i].source.sheet = listed->sheet;
    }
    TRY(trp_scene_create(listed->renderer, NULL, &listed->scene));
    TRY(submit_all(listed, sprites));
    TRY(trp_scene_wait(listed->scene, INFINITY));
    series submitted = {0};
    series moved = {0};
    for (uint32_t run = 0; run < bench->runs; run++) {
        move_population(&listed->population);
        double started = read_clock(bench);
        TRY(submit_all(listed, sprites));
        add_lap(&submitted, bench, started);
        move_population(&kept->population);
        started = read_clock(bench);
        TRY(move_field(kept));
        add_lap(&moved, bench, started);
    }
    report_finding(bench, (finding){"submitting all", "ms", median_of(&submitted), "moving all", median_of(&moved), 8});
    return TRP_OK;
}

trp_result measure_submitting(suite *bench) {
    TRY(open_field(&bench->fields[0], (field_desc){bench->actors}));
    TRY(prepare_field(&bench->fields[1], (field_desc){bench->actors}));
    trp_sprite *sprites = calloc(SPRITES_AT_ONCE, sizeof *sprites);
    const trp_result result =
        sprites != NULL ? compare(bench, &bench->fields[0], &bench->fields[1], sprites) : FAIL_OUT_OF_MEMORY();
    free(sprites);
    return result;
}
