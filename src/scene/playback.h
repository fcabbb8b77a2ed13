// Finding, starting and removing clips, for the calls that create, control and rebind actors.
#ifndef TRP_SCENE_PLAYBACK_H
#define TRP_SCENE_PLAYBACK_H

#include "scene/scene.h"

/// The track of the clip that `desc` names, in a sheet that may be null.
trp_result trp_playback_resolve(trp_scene *scene, trp_sheet *sheet, const trp_play_desc *desc, trp_track **clip);

/// The track that stands for a sheet.
trp_result trp_playback_sheet_track(trp_scene *scene, trp_sheet *sheet, trp_track **track);

/// Plays a resolved clip from its start, or as `desc` says. Needs trp_cursor_reserve().
void trp_playback_start(trp_scene *scene, uint32_t slot, trp_track *clip, const trp_play_desc *desc);

/// Shows the actor's clip at a phase, in place of any source set by hand. With `fresh`, the markers there are reported.
void trp_playback_jump(trp_scene *scene, uint32_t slot, trp_play_state state, uint64_t phase, bool fresh);

/// Forgets the clip and freezes the cursor. `sheet_track` keeps the actor's sheet, and may be null.
void trp_playback_remove(trp_scene *scene, uint32_t slot, trp_track *sheet_track);

#endif
