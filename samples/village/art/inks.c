// The colours behind the letters of figures.c.
#include "figures.h"

#include <string.h>

// Skin in light and shade, then three shades each of hair and cloth.
static const char outfit_letters[] = "sShHJcCD";
static const color outfits[OUTFITS][sizeof outfit_letters - 1] = {
    {0xffdcb8, 0xe8ac8c, 0xb9784e, 0x8f553e, 0x633a38, 0x78b4f0, 0x4a80d4, 0x3858a4},
    {0xffe2c4, 0xeeb496, 0xfff0a0, 0xf4c860, 0xcf9240, 0xff9484, 0xe8585c, 0xb03a54},
    {0xc98f66, 0xa46a50, 0x5c4c68, 0x3f3450, 0x30263e, 0xffdc78, 0xf4ac48, 0xcc7a3c},
    {0xffdcb8, 0xe8ac8c, 0xffa860, 0xe4743c, 0xac4a38, 0x80e0cc, 0x3cb0ac, 0x2c7c8c},
    {0xa8704e, 0x86523f, 0x6b4a44, 0x4c3238, 0x382430, 0xffbcd4, 0xec84b0, 0xb85890},
    {0xf4c8a0, 0xd89c78, 0x64648c, 0x45436a, 0x322e4e, 0xc0a0f4, 0x9070d8, 0x644ca8},
};

color ink_of(char letter, int outfit) {
    static const color inks[128] = {
        ['k'] = DUSK,     ['e'] = DUSK,     ['E'] = DUSK,     ['p'] = 0xf79c94, // Eyes and blush.
        ['w'] = 0xfffcf4, ['W'] = 0xdfdce6, ['V'] = 0xb0acc8,                   // White.
        ['x'] = 0xf0f0f4, ['X'] = 0xd8c8e0, ['z'] = 0xa890bc,                   // Jelly, which takes a tint well.
        ['y'] = 0xffe48c, ['Y'] = 0xf2b24a, ['O'] = 0xcc7f3c,                   // Gold.
        ['r'] = 0xff7860, ['R'] = 0xe03c48, ['Q'] = 0x9c2848,                   // Red.
        ['g'] = 0xc0e868, ['G'] = 0x88c450, ['L'] = 0x4c8c4c,                   // Green.
        ['f'] = 0xf8964c, ['F'] = 0xcc6438, ['N'] = 0x8c5840, ['M'] = 0x5e3c3c, // Fur and leather.
        ['a'] = 0xfff0d4, ['b'] = 0xe2c4a4,                                     // Cream.
        ['u'] = 0xf0c8b0, ['U'] = 0xd09c90, ['t'] = 0x8c7c94, ['T'] = 0x6c5c7c, // A sheep's face and ears.
    };
    const char *worn = strchr(outfit_letters, letter);
    return worn != NULL ? outfits[outfit][worn - outfit_letters] : inks[letter & 127];
}
