// The files that an episode can name: the project's own, and made-up images, sound and damaged.
#ifndef STRESS_ASSETS_H
#define STRESS_ASSETS_H

#include <troupe/troupe.h>

/// Call before each episode.
void reset_assets(void);

/// With the episode's allocator, a reader, a decoder, and now and then low limits.
trp_read_options any_read_options(void);
trp_load_options any_load_options(void);

const char *any_image_url(void);
trp_image_desc any_image_desc(void);

trp_pixels any_pixels(void);

/// Each is now and then a file of another kind.
const char *any_sheet_url(void);
const char *any_font_url(void);
const char *any_world_url(void);

#endif
