// Clocks, threads, shared libraries and locales on Windows.
#include "base/os_windows.h"

#include "base/error.h"
#include "base/memory.h"
#include <locale.h>
#include <math.h>
#include <process.h>
#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(trp_mutex) == sizeof(SRWLOCK), "a mutex holds an SRWLOCK");
_Static_assert(sizeof(trp_condition) == sizeof(CONDITION_VARIABLE), "a condition holds a CONDITION_VARIABLE");

trp_result trp_windows_failure(trp_result result, const char *action) {
    const DWORD code = GetLastError();
    wchar_t wide[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide,
                                  TRP_COUNT_OF(wide), NULL);
    while (length > 0 && wcschr(L".\r\n ", wide[length - 1]) != NULL) {
        length--;
    }
    char reason[3 * TRP_COUNT_OF(wide)];
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, (int)length, reason, sizeof reason, NULL, NULL);
    return TRP_FAIL(result, "cannot %s: %.*s (error %lu)", action, size, reason, code);
}

double trp_os_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

bool trp_os_wait_for_input(int descriptor, double deadline) {
    (void)descriptor;
    (void)deadline;
    return false;
}

// Large pages need a privilege here.
void trp_os_prefer_huge_pages(void *block, size_t bytes) {
    (void)block;
    (void)bytes;
}

uint32_t trp_os_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void trp_mutex_init(trp_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void trp_mutex_destroy(trp_mutex *mutex) {
    (void)mutex;
}

void trp_mutex_lock(trp_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void trp_mutex_unlock(trp_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void trp_condition_init(trp_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void trp_condition_destroy(trp_condition *condition) {
    (void)condition;
}

void trp_condition_wake_all(trp_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void trp_condition_wait(trp_condition *condition, trp_mutex *mutex, double deadline) {
    const double milliseconds = fmin(fmax(ceil((deadline - trp_os_seconds()) * 1000), 0), INFINITE);
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, (DWORD)milliseconds, 0);
}

static unsigned __stdcall run_thread(void *argument) {
    const trp_thread *thread = argument;
    if (thread->priority == TRP_PRIORITY_BACKGROUND) {
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
    }
    thread->run(thread->context);
    return 0;
}

trp_result trp_thread_start(trp_thread *thread, trp_priority priority, void (*run)(void *context), void *context) {
    thread->priority = priority;
    thread->run = run;
    thread->context = context;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as an integer.
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    if (thread->handle == NULL) {
        return TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "cannot start a thread; TRP_LOADING_INLINE needs none");
    }
    return TRP_OK;
}

void trp_thread_join(trp_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void *trp_os_open_library(const char *name) {
    HMODULE library = LoadLibraryA(name);
    if (library == NULL) {
        trp_error_at(trp_windows_failure(TRP_ERROR_NOT_FOUND, "load"), name);
    }
    return library;
}

void *trp_os_find_library(const char *name) {
    HMODULE library = NULL;
    return GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &library) ? library : NULL;
}

uint64_t trp_os_library_loads(void) {
    return 0;
}

trp_function trp_os_find_function(void *library, const char *name) {
    return (trp_function)GetProcAddress(library, name);
}

// The old msvcrt.dll has no locale for each thread. There the host's is left alone, since other threads may be using
// it.
trp_locale trp_os_use_plain_locale(void) {
    trp_locale locale = {0};
    if (strcmp(localeconv()->decimal_point, ".") == 0) {
        return locale;
    }
    const int threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    if (threading != -1) {
        locale.threading = threading;
        snprintf(locale.name, sizeof locale.name, "%s", setlocale(LC_NUMERIC, NULL));
        setlocale(LC_NUMERIC, "C");
    }
    return locale;
}

void trp_os_restore_locale(const trp_locale *locale) {
    if (locale->threading != 0) {
        setlocale(LC_NUMERIC, locale->name);
        _configthreadlocale(locale->threading);
    }
}
