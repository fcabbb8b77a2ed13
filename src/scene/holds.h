// Sheets whose images a scene keeps though no actor shows them.
#ifndef TRP_HOLDS_H
#define TRP_HOLDS_H

#include "scene/bindings.h"

/// Moves the holds on each replaced sheet to its new definition.
trp_result trp_holds_follow_sheets(trp_bindings *bindings);

#endif
