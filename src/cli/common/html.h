// Pages that need no other file. They have no script, and their policy forbids any, so a name could run none.
#ifndef CLI_HTML_H
#define CLI_HTML_H

#include "common/report.h"

/// Writes all up to the heading, which is `title`. `style` follows the rules that all pages share.
void begin_page(FILE *stream, const char *title, const char *style);
void end_page(FILE *stream);

/// Text of unknown origin, escaped.
void write_html_text(FILE *stream, const char *text);

/// Such as "troupe 1.0.0, gl on llvmpipe".
void write_html_device(FILE *stream, const trp_device_info *device);

/// An image element that holds the picture. `description` is not escaped.
trp_result write_html_picture(FILE *stream, const trp_picture *picture, const char *description);

#endif
