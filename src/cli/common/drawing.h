// The options that subcommands share.
#ifndef CLI_DRAWING_H
#define CLI_DRAWING_H

#include "common/options.h"

/// Start from zero.
typedef struct drawing_options {
    trp_renderer_desc renderer; ///< The options land here; a command may set the rest.
    bool validate;
    _Atomic size_t validation_messages;
} drawing_options;

/// Rows for the table of any command that draws.
#define DRAWING_OPTIONS(drawing)                                                                                       \
    backend_option(drawing), device_option(drawing), threads_option(&(drawing)->renderer.threads),                     \
        occlusion_option(drawing), ordering_option(drawing), variants_option(drawing), validate_option(drawing)

option backend_option(drawing_options *drawing);
option device_option(drawing_options *drawing);
option threads_option(uint32_t *threads);
option occlusion_option(drawing_options *drawing);
option ordering_option(drawing_options *drawing);
option variants_option(drawing_options *drawing);
option validate_option(drawing_options *drawing);

/// A row for any command that reads a file.
option network_option(trp_io *io);

/// What to make the renderer or window from. `drawing` must outlive it.
trp_renderer_desc drawing_renderer_desc(drawing_options *drawing);

/// exit_code_of(), but validation messages are a failure too. Call it once the renderer is destroyed.
exit_code drawing_exit_code(const drawing_options *drawing, trp_result result);

#endif
