// Files and folders on Windows, whose calls take UTF-16.
#include "base/os_windows.h"

#include "base/error.h"
#include "base/memory.h"
#include <stdio.h>
#include <string.h>
#include <wchar.h>

enum {
    PATH_ROOM = 64, ///< For a prefix in front of a path, and a suffix after it.
    READ_SIZE = 1 << 15,
    WRITE_SIZE = 1 << 30,
    TEMPORARY_TRIES = 100,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

typedef struct wide_path {
    wchar_t text[TRP_PATH_SIZE + PATH_ROOM];
} wide_path;

// The prefix lifts the limit of 260 characters, and is only valid before a full path with backslashes.
static trp_result widen(const char *path, wide_path *wide) {
    wchar_t given[TRP_PATH_SIZE];
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, TRP_PATH_SIZE) == 0) {
        return trp_windows_failure(TRP_ERROR_IO, "take the path as UTF-8");
    }
    wchar_t full[TRP_PATH_SIZE];
    const DWORD length = GetFullPathNameW(given, TRP_PATH_SIZE, full, NULL);
    if (length == 0 || length >= TRP_PATH_SIZE) {
        return TRP_FAIL(TRP_ERROR_IO, "is not a valid path, or is too long");
    }
    const bool has_drive = full[1] == L':';
    const bool has_share = !has_drive && full[2] != L'?' && full[2] != L'.';
    wcscpy(wide->text, has_drive ? L"\\\\?\\" : has_share ? L"\\\\?\\UNC" : L"");
    wcscat(wide->text, has_share ? full + 1 : full);
    return TRP_OK;
}

static bool narrow(const wchar_t *wide, char *text, int size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) != 0;
}

static void turn_slashes(char *path) {
    for (char *slash = strchr(path, '\\'); slash != NULL; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
}

trp_result trp_os_working_folder(const trp_allocator *allocator, char **path) {
    wchar_t wide[TRP_PATH_SIZE];
    char folder[3 * TRP_PATH_SIZE];
    const DWORD length = GetCurrentDirectoryW(TRP_PATH_SIZE, wide);
    if (length == 0 || length >= TRP_PATH_SIZE || !narrow(wide, folder, sizeof folder)) {
        return trp_windows_failure(TRP_ERROR_IO, "find the working directory");
    }
    turn_slashes(folder);
    *path = trp_duplicate_text(allocator, folder);
    return *path != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

static trp_result read_open_file(HANDLE file, size_t most, trp_result (*take)(void *, const void *, size_t),
                                 void *context) {
    LARGE_INTEGER length;
    if (GetFileSizeEx(file, &length) && (uint64_t)length.QuadPart > most) {
        return TRP_FAIL(TRP_ERROR_LIMIT, "is %lld bytes, over the limit file_bytes of %zu", length.QuadPart, most);
    }
    char piece[READ_SIZE];
    for (;;) {
        DWORD size = 0;
        if (!ReadFile(file, piece, sizeof piece, &size, NULL) && GetLastError() != ERROR_BROKEN_PIPE) {
            return trp_windows_failure(TRP_ERROR_IO, "read");
        }
        if (size == 0) {
            return TRP_OK;
        }
        TRP_TRY(take(context, piece, size));
    }
}

trp_result trp_os_read_file(const char *path, size_t most,
                            trp_result (*take)(void *context, const void *data, size_t size), void *context) {
    wide_path wide;
    TRP_TRY(widen(path, &wide));
    HANDLE file = CreateFileW(wide.text, GENERIC_READ, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_SEQUENTIAL_SCAN, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        const DWORD code = GetLastError();
        const bool absent = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME;
        return trp_windows_failure(absent ? TRP_ERROR_NOT_FOUND : TRP_ERROR_IO, "open");
    }
    const trp_result result = read_open_file(file, most, take, context);
    CloseHandle(file);
    return result;
}

static trp_result write_and_close(HANDLE file, trp_bytes content) {
    for (size_t done = 0; done < content.size;) {
        DWORD size = (DWORD)TRP_MIN(content.size - done, WRITE_SIZE);
        if (!WriteFile(file, (const char *)content.data + done, size, &size, NULL)) {
            const trp_result result = trp_windows_failure(TRP_ERROR_IO, "write");
            CloseHandle(file);
            return result;
        }
        done += size;
    }
    return CloseHandle(file) ? TRP_OK : trp_windows_failure(TRP_ERROR_IO, "write");
}

static trp_result write_beside(const wide_path *path, trp_bytes content) {
    wide_path temporary;
    HANDLE file = INVALID_HANDLE_VALUE;
    for (int attempt = 0; attempt < TEMPORARY_TRIES && file == INVALID_HANDLE_VALUE; attempt++) {
        swprintf(temporary.text, TRP_COUNT_OF(temporary.text), L"%ls.%lu-%d.part", path->text, GetCurrentProcessId(),
                 attempt);
        file = CreateFileW(temporary.text, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file == INVALID_HANDLE_VALUE && GetLastError() != ERROR_FILE_EXISTS) {
            break;
        }
    }
    if (file == INVALID_HANDLE_VALUE) {
        return trp_windows_failure(TRP_ERROR_IO, "create");
    }
    trp_result result = write_and_close(file, content);
    if (result == TRP_OK && !MoveFileExW(temporary.text, path->text, MOVEFILE_REPLACE_EXISTING)) {
        result = trp_windows_failure(TRP_ERROR_IO, "replace");
    }
    if (result != TRP_OK) {
        DeleteFileW(temporary.text);
    }
    return result;
}

trp_result trp_os_write_file(const trp_allocator *allocator, const char *path, trp_bytes content) {
    (void)allocator;
    wide_path wide;
    TRP_TRY(widen(path, &wide));
    if (wcsncmp(wide.text, L"\\\\.\\", 4) != 0) {
        return write_beside(&wide, content);
    }
    // A pipe or a device, such as NUL, cannot be replaced.
    HANDLE file = CreateFileW(wide.text, GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    return file != INVALID_HANDLE_VALUE ? write_and_close(file, content) : trp_windows_failure(TRP_ERROR_IO, "open");
}

static bool has_attribute(const char *path, DWORD attribute, wide_path *wide) {
    const DWORD attributes = widen(path, wide) == TRP_OK ? GetFileAttributesW(wide->text) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

bool trp_os_follow_link(const char *path, char target[TRP_PATH_SIZE]) {
    wide_path wide;
    if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT, &wide)) {
        return false;
    }
    HANDLE file = CreateFileW(wide.text, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, TRP_PATH_SIZE, 0);
    CloseHandle(file);
    // The answer has the prefix that widen() adds. Of a share's, the last letter makes way for a second slash.
    const bool has_share = wcsncmp(wide.text, L"\\\\?\\UNC\\", 8) == 0;
    if (length == 0 || length >= TRP_PATH_SIZE || !narrow(wide.text + (has_share ? 6 : 4), target, TRP_PATH_SIZE)) {
        return false;
    }
    if (has_share) {
        target[0] = '/';
    }
    turn_slashes(target);
    return true;
}

bool trp_os_is_folder(const char *path) {
    return has_attribute(path, FILE_ATTRIBUTE_DIRECTORY, &(wide_path){0});
}

void trp_os_list_folder(const char *path, bool (*visit)(void *context, const char *name), void *context) {
    wide_path pattern;
    if (widen(path, &pattern) != TRP_OK) {
        return;
    }
    wcscat(pattern.text, pattern.text[wcslen(pattern.text) - 1] == L'\\' ? L"*" : L"\\*");
    WIN32_FIND_DATAW entry;
    HANDLE folder = FindFirstFileW(pattern.text, &entry);
    if (folder == INVALID_HANDLE_VALUE) {
        return;
    }
    char name[3 * MAX_PATH];
    while (narrow(entry.cFileName, name, sizeof name) && visit(context, name) && FindNextFileW(folder, &entry)) {
    }
    FindClose(folder);
}
