// The characters of one paragraph, each with the font that is to show it, and spelt as that font has it.
#ifndef TRP_PARAGRAPH_H
#define TRP_PARAGRAPH_H

#include "text/font.h"

typedef struct trp_character {
    uint8_t font; ///< In the chain.
    bool starts_grapheme;
} trp_character;

/// All zero is empty. It keeps its memory from one text to the next.
typedef struct trp_paragraph {
    TRP_ARRAY(uint32_t) codes;
    // These have no count of their own.
    TRP_ARRAY(trp_character) characters;
    TRP_ARRAY(int8_t) levels; ///< As from trp_find_levels().
    TRP_ARRAY(char) breaks;   ///< As from trp_find_breaks(), if the text wraps; else 0.
    TRP_ARRAY(uint32_t) scratch;
} trp_paragraph;

/// Reads up to the next line end, and moves `text` past that, or makes it null if there is none. Of `desc`, this reads
/// the direction and the wrap width.
trp_result trp_paragraph_read(trp_paragraph *paragraph, const trp_allocator *allocator, const trp_font *font,
                              const trp_label_desc *desc, const char **text);

void trp_paragraph_free(trp_paragraph *paragraph, const trp_allocator *allocator);

#endif
