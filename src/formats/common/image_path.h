// Finding the image that a file names, when the path in it is wrong, absolute or missing.
#ifndef TRP_IMAGE_PATH_H
#define TRP_IMAGE_PATH_H

#include "formats/common/document.h"

/// The resolved URL of the image that `document` names at `place`, in the load's memory; `path` may be null.
/// It tries the path; then, with a warning, its base name beside the file, that in another letter case, and, if
/// `try_stem` is set, the file's own stem with ".png". If all fail it reports what it tried, and returns null unless
/// the load allows missing images.
const char *trp_find_image(const trp_document *document, const trp_place *place, const char *path, bool try_stem);

/// The same for a URL that the load's caller gave, which is taken as it is.
const char *trp_find_given_image(const trp_place *place, const char *url);

/// A resolved URL as the document would name it: without the document's folder, if it lies in that.
const char *trp_short_url(const trp_document *document, const char *url);

#endif
