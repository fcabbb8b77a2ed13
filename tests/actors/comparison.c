#include "comparison.h"

#include "support/seeds.h"

trial_outcome compare_with_oracle(const stage *on, const conformance_scene *scene, size_t percent_checked) {
    assert_non_null(scene);
    const trp_renderer_desc desc = stage_renderer_desc(on->backend);
    const uint64_t seeds = seed_count(1);
    trial_outcome total = {0};
    for (uint64_t i = 0; i < seeds; i++) {
        const uint64_t seed = (i * BACKEND_LIMIT + on->backend) * 1000003 + scene->recipe.features;
        trial_outcome outcome = run_trial(scene, &desc, seed, &strict_tolerance);
        destroy_evidence(&outcome.pictures);
        if (outcome.status != TRIAL_PASSED) {
            fail_msg("seed %llu: %s", (unsigned long long)seed, outcome.reason);
        }
        total.pixels.covered += outcome.pixels.covered;
        total.pixels.checked += outcome.pixels.checked;
        total.pixels.exact += outcome.pixels.exact;
        total.most_pages = outcome.most_pages > total.most_pages ? outcome.most_pages : total.most_pages;
        total.most_drawn += outcome.most_drawn;
        total.most_hidden += outcome.most_hidden;
        total.most_device_ordered += outcome.most_device_ordered;
    }
    assert_true(total.pixels.covered > seeds * (size_t)scene->recipe.size.width * (size_t)scene->recipe.size.height);
    assert_true(total.pixels.checked * 100 >= total.pixels.covered * percent_checked);
    return total;
}
