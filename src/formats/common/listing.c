#include "formats/common/listing.h"

#include "base/os.h"
#include "formats/common/memo.h"
#include "formats/common/text.h"
#include <string.h>

#if TRP_HAS_UTF8PROC
#include <utf8proc.h>
#endif

// No file system has names of over 255 characters, and none of those grows past this.
enum { MOST_CODES = 1024 };

typedef struct listing {
    trp_loader *loader;
    const trp_listed *first;
} listing;

/// A name in a folder, less its letter case and normal form.
typedef struct name_key {
    const listing *folder;
    int32_t codes[MOST_CODES];
} name_key;

static trp_bytes make_key(const listing *folder, trp_bytes name, name_key *key) {
    key->folder = folder;
    ptrdiff_t count = -1;
#if TRP_HAS_UTF8PROC
    count = utf8proc_decompose(name.data, (utf8proc_ssize_t)name.size, key->codes, MOST_CODES,
                               UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
#endif
    // In a name that is not UTF-8, only A to Z are known to be letters.
    for (size_t i = 0; count < 0 && i < TRP_MIN(name.size, MOST_CODES); i++) {
        key->codes[i] = trp_text_folded(((const char *)name.data)[i]);
    }
    const size_t length = TRP_MIN(count < 0 ? name.size : (size_t)count, MOST_CODES);
    return (trp_bytes){key, offsetof(name_key, codes) + length * sizeof *key->codes};
}

static bool add_name(void *context, const char *name) {
    listing *folder = context;
    trp_loader *loader = folder->loader;
    name_key room;
    const trp_bytes key = make_key(folder, trp_text_bytes(name), &room);
    const trp_listed **twins = trp_recall(&loader->listings, key);
    twins = twins != NULL ? twins : trp_remember(loader, &loader->listings, key, sizeof *twins);
    trp_listed *listed = trp_loader_allocate(loader, 1, sizeof *listed + strlen(name) + 1);
    if (twins == NULL || listed == NULL) {
        return false;
    }
    *listed = (trp_listed){folder->first, *twins};
    memcpy(listed->name, name, strlen(name) + 1);
    folder->first = *twins = listed;
    return true;
}

static const listing *find_listing(trp_loader *loader, const char *path) {
    loader = trp_loader_outermost(loader);
    listing *folder = trp_recall(&loader->listings, trp_text_bytes(path));
    if (folder == NULL && (folder = trp_remember(loader, &loader->listings, trp_text_bytes(path), sizeof *folder))) {
        folder->loader = loader;
        trp_os_list_folder(path, add_name, folder);
    }
    return folder;
}

const trp_listed *trp_list_folder(trp_loader *loader, const char *folder) {
    const listing *found = find_listing(loader, folder);
    return found != NULL ? found->first : NULL;
}

const trp_listed *trp_list_spellings(trp_loader *loader, const char *folder, trp_bytes name) {
    const listing *found = find_listing(loader, folder);
    name_key room;
    const trp_listed **twins =
        found != NULL ? trp_recall(&found->loader->listings, make_key(found, name, &room)) : NULL;
    return twins != NULL ? *twins : NULL;
}
