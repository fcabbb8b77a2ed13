// The URL schemes that troupe reads by itself, besides files. Messages leave the URL out.
#ifndef TRP_SCHEMES_H
#define TRP_SCHEMES_H

#include "image/request.h"
#include <troupe/picture.h>

trp_result trp_read_data_url(const trp_read_options *options, const char *url, trp_sink *sink);

/// After a redirect it sets `moved_to`, which the caller frees.
trp_result trp_read_network_url(const trp_read_options *options, trp_request request, trp_sink *sink, char **moved_to);

#endif
