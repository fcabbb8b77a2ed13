// A renderer and a scene for each test, on a chosen backend, with validation on.
#ifndef SUPPORT_STAGE_H
#define SUPPORT_STAGE_H

#include "support/check.h"

typedef struct stage {
    trp_backend backend;
    trp_renderer *renderer; ///< Shared by a program's tests: 128 x 128, loading inline.
    trp_scene *scene;       ///< Fresh, with a transparent background.
    trp_picture picture;    ///< The latest stage_capture().
} stage;

/// Entries for a cmocka test list. `*state` is a stage. A backend that cannot start fails the test, and so does a
/// validation message, or anything left in the cache once the scene is destroyed.
/// ON_NULL is for a test that needs no pixel, ON_EACH for the conformance set, ON_DRIVERS for the part of that
/// which needs shaders, and ON_ONE for the rest.
#define ON_NULL(test) TEST_ON(TRP_BACKEND_NULL, test, stage_open, stage_close)
#define ON_ONE(test) TEST_ON(USUAL_BACKEND, test, stage_open, stage_close)
#define ON_DRIVERS(test) TEST_ON_DRIVERS(test, stage_open, stage_close)
#define ON_EACH(test) TEST_ON_EACH(test, stage_open, stage_close)

int stage_open(void **state);
int stage_close(void **state);

/// The options of a stage's renderer, for a test that needs one of its own. Its validation messages count too.
trp_renderer_desc stage_renderer_desc(trp_backend backend);

/// Waits for the scene's images, and captures it at the renderer's size.
const trp_picture *stage_capture(stage *on);

trp_rgba pixel_at(const trp_picture *picture, int32_t x, int32_t y);

/// The pixels of an area that have a colour, to within 1 in each channel. Only the second looks at alpha.
size_t count_near(const trp_picture *picture, trp_rect area, trp_rgba color);
size_t count_alike(const trp_picture *picture, trp_rect area, trp_rgba color);

/// The largest difference in any channel between two pictures of one size.
int picture_difference(const trp_picture *first, const trp_picture *second);

/// Asserts a pixel's colour, to within 1 in each channel.
#define assert_pixel(picture, x, y, ...) check_pixel(picture, x, y, __VA_ARGS__, __FILE__, __LINE__)
void check_pixel(const trp_picture *picture, int32_t x, int32_t y, trp_rgba expected, const char *file, int line);

/// A visible layer with the other defaults. Valid until the next call.
const trp_layer_desc *plain_layer(int32_t order, bool y_sorted);

#endif
