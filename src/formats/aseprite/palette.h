// The palette chunks of an Aseprite file. Each changes the palette from the last frame on.
#ifndef TRP_ASE_PALETTE_H
#define TRP_ASE_PALETTE_H

#include "formats/aseprite/sprite.h"

void trp_ase_read_palette(trp_ase_sprite *sprite, trp_cursor *chunk);

/// Files keep this form for old readers, so it counts only until one of the other has come.
void trp_ase_read_old_palette(const trp_ase_sprite *sprite, trp_cursor *chunk, bool six_bits);

#endif
