// Windows runs the handler on a thread of its own, and ends the program once that returns false.
#include "common/interrupts.h"

#include "common/system.h"
#include <stdatomic.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static mutex busy = MUTEX_INITIALIZER;
static _Atomic(const char *) idle_folder;
static atomic_bool interrupted;

static BOOL WINAPI hold_event(DWORD event) {
    (void)event;
    const char *folder = idle_folder;
    interrupted = true;
    if (folder == NULL || !remove_folder(folder)) {
        lock_mutex(&busy);
    }
    return FALSE;
}

void hold_interrupts(const char *folder) {
    lock_mutex(&busy);
    idle_folder = folder;
    SetConsoleCtrlHandler(hold_event, TRUE);
}

void release_interrupts(void) {
    idle_folder = NULL;
    unlock_mutex(&busy);
    if (interrupted) {
        Sleep(INFINITE);
    }
    SetConsoleCtrlHandler(hold_event, FALSE);
}
