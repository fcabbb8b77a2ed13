// image.h and picture.h.
#include "stress/assets.h"
#include "stress/values.h"
#include <string.h>

static void acquire(void) {
    const trp_image_desc desc = any_image_desc();
    trp_image image = {0};
    if (CALL(trp_image_acquire(the_renderer(), NEEDED(&desc), OUTPUT(&image)))) {
        keep_or_release(IMAGE, image.id);
    }
}

static void release(void) {
    const trp_image image = any_image();
    if (CALL(trp_image_release(the_renderer(), image))) {
        end_handle(IMAGE, image.id);
    }
}

static void wait_for_image(void) {
    SETTLING_CALL(trp_image_wait(the_renderer(), any_image(), any_patience()));
}

static void reload(void) {
    CALL(trp_image_reload(the_renderer(), any_image()));
}

static void overwrite(void) {
    const trp_pixels pixels = any_pixels();
    const trp_point corner = {one_in(2) ? any_int(0, 20) : 0, one_in(2) ? any_int(0, 20) : 0};
    CALL(trp_image_update(the_renderer(), any_image(), corner, NEEDED(&pixels)));
}

static void describe(void) {
    trp_image_info infos[4];
    CALL(trp_image_get_info(the_renderer(), any_image(), OUTPUT(infos)));
    const trp_renderer *renderer = the_renderer();
    const size_t capacity = below(COUNT_OF(infos) + 1);
    const size_t count = PLAIN_CALL(trp_renderer_list_images(renderer, capacity > 0 ? infos : NULL, capacity));
    for (size_t i = 0; i < count && i < capacity; i++) {
        INSIST(strlen(infos[i].url) > 0 && infos[i].status <= TRP_STATUS_FAILED);
    }
    const trp_progress progress = PLAIN_CALL(trp_renderer_progress(renderer));
    INSIST(progress.ready + progress.failed <= progress.total && count == trp_renderer_cache_stats(renderer).images);
}

static void load_and_save(void) {
    const trp_read_options options = any_read_options();
    trp_picture picture = {0};
    CALL(trp_picture_load(NEEDED(any_image_url()), OPTIONAL(&options), OUTPUT(&picture)));
    trp_file file = {0};
    CALL(trp_file_read(NEEDED(any_image_url()), OPTIONAL(&options), OUTPUT(&file)));
    PLAIN_CALL(trp_file_destroy(&file));
    trp_picture claimed = picture;
    claimed.height = is_odd() ? ONE_OF(int32_t, 0, -1, INT32_MAX) : claimed.height;
    CALL(trp_picture_encode(NEEDED(&claimed), OUTPUT(&file)));
    PLAIN_CALL(trp_file_destroy(&file));
    CALL(trp_picture_save(NEEDED(&claimed), NEEDED(ONE_OF(const char *, "/dev/null", "/dev/null/below", ""))));
    PLAIN_CALL(trp_picture_destroy(&picture));
    PLAIN_CALL(trp_picture_destroy(OPTIONAL(&picture)));
}

const step image_steps[] = {
    {acquire, 10},
    {release, 5, 1 << IMAGE},
    {wait_for_image, 8, 1 << IMAGE},
    {reload, 5, 1 << IMAGE},
    {overwrite, 8, 1 << IMAGE},
    {describe, 2},
    {load_and_save, 1},
    {0},
};
