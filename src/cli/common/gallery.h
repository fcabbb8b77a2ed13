// A sheet's frames or clips laid out in rows from the origin, with one image pixel to a world unit.
#ifndef CLI_GALLERY_H
#define CLI_GALLERY_H

#include "common/extent.h"
#include "common/subject.h"

/// An actor that shows that frame's image pixels one to one, from its top left.
trp_actor_desc plain_actor(const subject *opened, trp_frame_index frame);

/// The size at which the plain actor of `first` shows `frame`, which may be on a page of another scale.
trp_result shown_size(const subject *opened, trp_frame_index first, trp_frame_index frame, extent *size);

/// Each of these adds actors to `scene`, and grows `area` to hold them.
trp_result add_frame(trp_scene *scene, const subject *opened, trp_frame_index frame, trp_vec2 corner, extent *area);
trp_result add_all_frames(trp_scene *scene, const subject *opened, extent *area);

/// The clips loop for ever, each about its frames' pivots. `last` receives the last one's actor.
trp_result add_clips(trp_scene *scene, const subject *opened, whole_range clips, extent *area, trp_actor *last);

#endif
