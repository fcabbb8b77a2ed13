// Turns a figure's one drawing into the frames of its clips.
#include "figures.h"

#include <string.h>

enum { LEG_LENGTH = 2, WALK_POSES = 4, IDLE_POSES = 4, TRICK_POSES = FIGURE_FRAMES - WALK_POSES - IDLE_POSES };

typedef struct pose {
    int milliseconds;
    int lift;   ///< Pixels off the ground.
    int crouch; ///< Pixels lost at the waist; negative stretches.
    int stride; ///< -1 or 1 with one foot forward.
    int wave;   ///< 1 or 2 with a hand in the air.
    bool blink;
} pose;

static const pose stepping[WALK_POSES] = {{130, .stride = 1}, {130, .lift = 1}, {130, .stride = -1}, {130, .lift = 1}};
static const pose bouncing[WALK_POSES] = {
    {150, .crouch = 2}, {110, .lift = 2, .crouch = -1}, {130, .lift = 4}, {110, .lift = 1, .crouch = -1}};
static const pose paddling[WALK_POSES] = {
    {200}, {200, .stride = 1}, {200, .crouch = 1}, {200, .crouch = 1, .stride = 1}};
static const pose idling[IDLE_POSES] = {{600}, {500, .crouch = 1}, {600}, {120, .blink = true}};
static const pose waving[TRICK_POSES] = {{100, .crouch = 1}, {170, .lift = 1, .wave = 1},
                                         {170, .wave = 2},   {170, .wave = 1},
                                         {170, .wave = 2},   {220, .wave = 1, .blink = true}};
static const pose hopping[TRICK_POSES] = {
    {140, .crouch = 2, .blink = true}, {70, .lift = 4, .crouch = -1}, {90, .lift = 7},
    {90, .lift = 8, .blink = true},    {70, .lift = 4, .crouch = -1}, {140, .crouch = 2}};

typedef struct model {
    const figure *figure;
    int outfit;
    trp_size size;
    int legs;
} model;

static void paint_legs(const canvas *on, const model *who, pose now) {
    const int top = -now.lift - LEG_LENGTH;
    const color ink = who->figure->legs;
    const bool four = who->figure->gait == GAIT_TROT;
    const int rear = four ? -5 : -3;
    const int front = four ? 2 : 1;
    box(on, (trp_rect){rear + now.stride, top - 1, 2, LEG_LENGTH + (now.stride <= 0)}, ink);
    box(on, (trp_rect){front - now.stride, top - 1, 2, LEG_LENGTH + (now.stride >= 0)}, ink);
}

// A body without bones spreads as it sinks, by repeating the second column from each side.
static int column_at(const model *who, int x, int spread) {
    const int half = who->size.width / 2;
    return x + half + (x < 1 - half ? spread : x > half - 2 ? -spread : 0);
}

static void paint_body(const canvas *on, const model *who, pose now) {
    const int spread = who->figure->gait == GAIT_BOUNCE && now.crouch > 0;
    const int half = who->size.width / 2 + spread;
    const int top = -now.lift - who->legs - who->size.height;
    for (int row = who->size.height - 1; row >= 0; row--) {
        const char *letters = who->figure->rows[row];
        const int y = top + row + (row < who->figure->waist ? now.crouch : 0);
        const int stretch = row == who->figure->waist && now.crouch < 0 ? -now.crouch : 0;
        for (int x = -half; x < half; x++) {
            const char *letter = letters + column_at(who, x, spread);
            // A capital E is the eye's top half, which the lid beside it covers.
            letter -= *letter == 'E' && now.blink;
            if (*letter != '.') {
                box(on, (trp_rect){x, y - stretch, 1, 1 + stretch}, ink_of(*letter, who->outfit));
            }
        }
    }
}

static void paint_arms(const canvas *on, const model *who, pose now) {
    const int shoulder = -now.lift - who->legs - who->size.height + who->figure->waist + now.crouch;
    const color sleeve = ink_of('C', who->outfit);
    const color skin = ink_of('s', who->outfit);
    box(on, (trp_rect){-4, shoulder, 1, 2}, sleeve);
    box(on, (trp_rect){-4 - now.stride, shoulder + 2, 2, 1}, skin);
    if (now.wave == 0) {
        box(on, (trp_rect){3, shoulder, 1, 2}, sleeve);
        dot(on, 3 + now.stride, shoulder + 2, skin);
        return;
    }
    box(on, (trp_rect){3, shoulder, 3, 1}, sleeve);
    box(on, (trp_rect){5, shoulder - 1, 2, 1}, sleeve);
    box(on, (trp_rect){5 + now.wave, shoulder - 5 + now.wave, 2, 4 - now.wave}, skin);
}

static void paint_pose(const canvas *on, const model *who, pose now) {
    if (who->legs > 0) {
        paint_legs(on, who, now);
    }
    paint_body(on, who, now);
    if (who->figure->gait == GAIT_PERSON) {
        paint_arms(on, who, now);
    }
    outline(on);
    if (who->figure->gait == GAIT_SWIM) {
        haze(on, (trp_point){-1 - now.stride, 0}, (trp_size){8 + now.stride, 3}, 0xe0fcf4, 130);
    } else {
        haze(on, (trp_point){0, 0}, (trp_size){(who->figure->gait == GAIT_TROT ? 9 : 7) - now.lift / 3, 3}, DUSK, 76);
    }
}

static trp_clip_index paint_clip(atlas *art, const model *who, const pose *poses, int count, bool once) {
    const trp_rect bounds = {-FIGURE_WIDTH / 2, 4 - FIGURE_HEIGHT, FIGURE_WIDTH, FIGURE_HEIGHT};
    const trp_clip_index clip = atlas_begin_clip(art, once);
    for (int index = 0; index < count; index++) {
        const canvas frame = atlas_add_frame(art, bounds, poses[index].milliseconds);
        paint_pose(&frame, who, poses[index]);
    }
    return clip;
}

figure_clips paint_figure(atlas *art, figure_kind kind, int outfit) {
    const figure *drawing = figure_of(kind);
    model who = {drawing, outfit, {(int32_t)strlen(drawing->rows[0]), 0}, 0};
    while (drawing->rows[who.size.height] != NULL) {
        who.size.height++;
    }
    const pose *walking = drawing->gait == GAIT_BOUNCE ? bouncing : drawing->gait == GAIT_SWIM ? paddling : stepping;
    who.legs = walking == stepping ? LEG_LENGTH : 0;

    figure_clips clips;
    clips.walk = paint_clip(art, &who, walking, WALK_POSES, false);
    clips.idle = paint_clip(art, &who, idling, IDLE_POSES, false);
    clips.trick = paint_clip(art, &who, drawing->gait == GAIT_PERSON ? waving : hopping, TRICK_POSES, true);
    return clips;
}
