// Small sheets and actors whose pixels say which frame they show, and short ways to ask about them.
#ifndef SUPPORT_PROPS_H
#define SUPPORT_PROPS_H

#include "support/stage.h"

#define RED ((trp_rgba){255, 0, 0, 255})
#define GREEN ((trp_rgba){0, 255, 0, 255})
#define BLUE ((trp_rgba){0, 0, 255, 255})
#define WHITE ((trp_rgba){255, 255, 255, 255})
#define BLACK ((trp_rgba){0, 0, 0, 255})
#define CLEAR ((trp_rgba){0, 0, 0, 0})

/// The reel is an image of 8 x 4 square cells, each filled with its own reel_color().
enum { REEL_CELL = 4, REEL_COLUMNS = 8, REEL_CELLS = 32 };

/// 0, 1, 2 and so on, for a clip that runs through the reel.
extern const trp_frame_index reel_frames[REEL_CELLS];

trp_rgba reel_color(trp_frame_index cell);
trp_rect reel_rect(trp_frame_index cell);
const char *reel_path(void);

/// A grid over the reel, with no clips.
trp_sheet_desc reel_desc(void);

/// These sheets are released when the program ends.
trp_sheet *kept_sheet(const trp_sheet_desc *desc);
trp_sheet *reel_sheet(const trp_clip_desc *clips, uint32_t count);

/// The reel with three clips at 4 fps: "walk" loops over cells 0 to 3, "run" over 8 to 15, and "die" shows 16 to 19
/// once.
trp_sheet *hero_sheet(void);

/// Writes a PNG of one colour, and returns its path.
const char *solid_path(trp_rgba color, int32_t width, int32_t height);

/// An actor that shows `source` with its top left corner at (x, y).
trp_actor_desc corner_desc(trp_source source, float x, float y);

/// An actor of one colour that covers `rect`.
trp_actor_desc block_desc(trp_rgba color, trp_rect rect);

/// An actor that plays `clip` with its top left corner at the origin.
trp_actor_desc player_desc(trp_sheet *sheet, const char *clip);

/// Creates an actor, and waits for its images.
trp_actor add_actor(stage *on, trp_actor_desc desc);

void advance_by(stage *on, double seconds);

/// Draws the scene, and returns what that took.
trp_frame_stats draw_stats(stage *on);

trp_actor_info actor_info(const stage *on, trp_actor actor);
trp_frame_info actor_frame(const stage *on, trp_actor actor);
trp_playback_info actor_playback(const stage *on, trp_actor actor);

/// How many events of that kind the latest advance reported.
size_t count_events(const stage *on, trp_event_kind kind);

/// Captures the scene into a picture that the caller frees.
trp_picture take_picture(stage *on);

/// Asserts that the scene now looks exactly like `picture`.
#define assert_looks_like(on, picture) assert_int_equal(picture_difference(stage_capture(on), picture), 0)

/// Asserts the smallest rectangle around everything that the scene draws: x, y, width, height.
#define assert_covers(on, ...) check_covers(stage_capture(on), (trp_rect){__VA_ARGS__}, __FILE__, __LINE__)
void check_covers(const trp_picture *picture, trp_rect expected, const char *file, int line);

/// Asserts that an actor at the origin reports a cell of the reel and, where there are pixels, draws it.
#define assert_shows(on, actor, cell) check_shows(on, actor, cell, __FILE__, __LINE__)
void check_shows(stage *on, trp_actor actor, trp_frame_index cell, const char *file, int line);

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *file, int line);

#endif
