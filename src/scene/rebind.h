// Moving actors over to a sheet's new definition.
#ifndef TRP_REBIND_H
#define TRP_REBIND_H

#include "scene/scene.h"

bool trp_any_sheet_replaced(const trp_scene *scene);

/// Moves the actors and the holds of replaced sheets to the new definitions. Fails only if memory runs out, and can
/// then be called again.
trp_result trp_rebind_replaced(trp_scene *scene);

/// Changes the index of a frame of `old` to that of the same frame in the sheet as it is now, or fails with
/// TRP_ERROR_FRAME_BOUNDS.
trp_result trp_find_same_frame(const trp_definition *old, const trp_sheet *sheet, trp_frame_index *frame);

/// Queues TRP_EVENT_NAME_VANISHED, with this thread's message.
trp_result trp_report_vanished(trp_scene *scene, uint32_t slot, trp_result cause);

#endif
