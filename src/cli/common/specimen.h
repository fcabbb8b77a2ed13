// What the command shows of a font.
#ifndef CLI_SPECIMEN_H
#define CLI_SPECIMEN_H

#include "common/report.h"

/// Makes a sheet of one picture, named `url`, with the font's letters and a sentence at several sizes.
trp_result make_specimen(trp_font *font, const char *url, const trp_io *io, trp_sheet **sheet);

/// Whether a file's name says that it is a font.
bool is_named_as_font(const char *url);

#endif
