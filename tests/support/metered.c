#include "support/metered.h"

#include "support/maps.h"

void start_metered(metered *run, trp_limits limits) {
    const trp_renderer_desc desc = {.backend = TRP_BACKEND_NULL,
                                    .loading = TRP_LOADING_INLINE,
                                    .allocator = meter_allocator(&run->memory),
                                    .limits = limits};
    assert_ok(trp_renderer_create(&desc, &run->renderer));
}

void stop_metered(metered *run) {
    close_map();
    trp_renderer_destroy(run->renderer);
    assert_int_equal(run->memory.blocks, 0);
}

void check_each_failure(const char *path) {
    for (size_t request = 1;; request++) {
        metered run = {0};
        start_metered(&run, (trp_limits){0});
        run.memory.fail_at = run.memory.requests + request;
        run.memory.keep_failing = request % 2 == 0;
        const trp_result result = open_map_file(run.renderer, path, (trp_world_options){0}).result;
        const bool refused = meter_has_refused(&run.memory);
        assert_true(result == TRP_OK || (refused && result == TRP_ERROR_OUT_OF_MEMORY));
        run.memory.fail_at = 0;
        stop_metered(&run);
        if (!refused) {
            assert_true(request > 20);
            return;
        }
    }
}
