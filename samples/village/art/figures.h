// The characters: one drawing each, which poses turn into clips.
#ifndef VILLAGE_FIGURES_H
#define VILLAGE_FIGURES_H

#include "atlas.h"

typedef enum figure_kind {
    FIGURE_HERO,
    FIGURE_HERO_BACK,
    FIGURE_LAD,
    FIGURE_LASS,
    FIGURE_FARMER,
    FIGURE_WIZARD,
    FIGURE_MUSHROOM,
    FIGURE_SHEEP,
    FIGURE_HEN,
    FIGURE_FOX,
    FIGURE_SLIME,
    FIGURE_FROG,
    FIGURE_DUCK,
    FIGURE_KINDS,
} figure_kind;

typedef enum gait {
    GAIT_PERSON, ///< Two feet, and arms to wave with.
    GAIT_TODDLE, ///< Two feet.
    GAIT_TROT,   ///< Four feet.
    GAIT_BOUNCE,
    GAIT_SWIM,
} gait;

/// Faces right. Each letter of `rows` is an ink; limbs, outline and shadow are added by the pose.
typedef struct figure {
    const char *const *rows; ///< Of one even length, and ended by null.
    gait gait;
    int waist;  ///< The row that gives way when it crouches; a person's shoulders.
    color legs; ///< Unused without feet.
} figure;

/// Each outfit is another choice of skin, hair and cloth.
enum { OUTFITS = 6 };

const figure *figure_of(figure_kind kind);
color ink_of(char letter, int outfit);

typedef struct figure_clips {
    trp_clip_index walk, idle;
    trp_clip_index trick; ///< A one-shot: people wave, and the rest hop.
} figure_clips;

enum { FIGURE_WIDTH = 24, FIGURE_HEIGHT = 32, FIGURE_FRAMES = 14 };

/// Adds the three clips, FIGURE_FRAMES frames in all, with the pivot between the feet.
figure_clips paint_figure(atlas *art, figure_kind kind, int outfit);

#endif
