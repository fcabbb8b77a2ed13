// What the two Windows files share.
#ifndef TRP_OS_WINDOWS_H
#define TRP_OS_WINDOWS_H

#include "base/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/// Fails with "cannot `action`: " and the reason that GetLastError() gives.
trp_result trp_windows_failure(trp_result result, const char *action);

#endif
