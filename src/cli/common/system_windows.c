// The command's manifest makes UTF-8 its code page, so the narrow calls take UTF-8, and so do its arguments.
#include "common/system.h"

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

// MinGW's start-up code then expands *.png, which shells here leave to the program.
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier): the C library looks for this name.

void prepare_streams(void) {
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode)) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool is_terminal(FILE *stream) {
    DWORD mode = 0;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle as an integer.
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

double now_seconds(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

void sleep_seconds(double seconds) {
    Sleep((DWORD)(seconds * 1000));
}

void lock_mutex(mutex *lock) {
    AcquireSRWLockExclusive((SRWLOCK *)lock);
}

void unlock_mutex(mutex *lock) {
    ReleaseSRWLockExclusive((SRWLOCK *)lock);
}

uint32_t core_count(void) {
    return GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static DWORD WINAPI run_thread(void *argument) {
    const thread *started = argument;
    started->run(started->context);
    return 0;
}

bool start_thread(thread *started, void (*run)(void *context), void *context) {
    *started = (thread){.run = run, .context = context};
    started->handle = CreateThread(NULL, 0, run_thread, started, 0, NULL);
    return started->handle != NULL;
}

void join_thread(thread *started) {
    WaitForSingleObject(started->handle, INFINITE);
    CloseHandle(started->handle);
}

bool is_absolute_path(const char *path) {
    return strspn(path, SLASHES) > 0 || (path[0] != '\0' && path[1] == ':');
}

file_status status_of(const char *path) {
    HANDLE file = CreateFileA(path, FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return (file_status){KIND_ABSENT};
    }
    file_status status = {GetFileType(file) == FILE_TYPE_PIPE ? KIND_PIPE : KIND_DEVICE};
    BY_HANDLE_FILE_INFORMATION about;
    FILE_BASIC_INFO times;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about) &&
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        status = (file_status){
            .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? KIND_FOLDER : KIND_PLAIN,
            .volume = about.dwVolumeSerialNumber,
            .index = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow,
            .size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow,
            // FAT keeps no time of change.
            .changed = (uint64_t)times.ChangeTime.QuadPart + (uint64_t)times.LastWriteTime.QuadPart,
        };
    }
    CloseHandle(file);
    return status;
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems write it.
bool read_link(const char *path, char link[PATH_ROOM]) {
    (void)path;
    (void)link;
    return false;
}

FILE *open_pipe(const char *path) {
    return fopen(path, "rb");
}

// Only trying can tell what a folder's access list allows.
bool can_write_in(const char *folder) {
    errno = ENOENT;
    return status_of(folder).kind == KIND_FOLDER;
}

bool make_folder(const char *path) {
    return _mkdir(path) == 0;
}

bool make_unique_folder(char *path) {
    char *digits = path + strlen(path) - strlen("XXXXXX");
    for (unsigned number = 0; number < 1000; number++) {
        snprintf(digits, sizeof "XXXXXX", "%03lx%03u", GetCurrentProcessId() % 0x1000, number);
        if (make_folder(path)) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return false;
}

bool remove_folder(const char *path) {
    return _rmdir(path) == 0;
}

bool replace_file(const char *from, const char *to) {
    const bool moved = MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
    errno = EACCES;
    return moved;
}

void copy_permissions(const char *from, const char *to) {
    (void)from;
    (void)to;
}
