// A sequence of PNGs. Each picture is encoded on a thread while later ones are drawn, and the files appear in order.
#ifndef CLI_RENDER_FILM_H
#define CLI_RENDER_FILM_H

#include "common/report.h"

typedef struct film film;

/// For pictures of that size, of which it holds about one for each core.
trp_result open_film(trp_size size, film **opened);

/// Takes over the picture, and `path`, which is from malloc(). A failure may be that of an earlier picture.
trp_result add_to_film(film *opened, trp_picture picture, char *path);

/// Writes the pictures that are left, unless one of its own has failed, and frees it. `result` is how drawing them
/// ended. Returns the failure of the earliest picture.
trp_result close_film(film *opened, trp_result result);

#endif
