// Pages that need no other file. They have no script, and their policy forbids any, so a name could run none.
#ifndef CLI_HTML_H
#define CLI_HTML_H

#include "common/report.h"

/// Writes all up to the heading, which is `title`. The two styles follow the rules that all pages share.
void begin_page(FILE *stream, const char *title, const char *style, const char *more_style);
void end_page(FILE *stream);

/// Text of unknown origin, escaped.
void write_html_text(FILE *stream, const char *text);

/// Such as "troupe 1.0.0, gl on llvmpipe".
void write_html_device(FILE *stream, const trp_device_info *device);

/// A paragraph for a backend of that name whose times are not a GPU's; otherwise nothing.
void write_device_notice(FILE *stream, const char *backend, bool software);

/// One entry of a definition list.
void begin_fact(FILE *stream, const char *name);
void end_fact(FILE *stream);

/// An image element that holds the picture. `description` is not escaped.
trp_result write_html_picture(FILE *stream, const trp_picture *picture, const char *description);

#endif
