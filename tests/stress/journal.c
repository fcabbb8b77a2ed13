#include "stress/journal.h"

#include "support/check.h"
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

journal *the_journal(void) {
    static journal *shared;
    if (shared == NULL) {
        FILE *file = tmpfile();
        assert_non_null(file);
        assert_int_equal(ftruncate(fileno(file), sizeof *shared), 0);
        shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
        assert_true(shared != MAP_FAILED);
        fclose(file);
    }
    return shared;
}

void note(const char *format, ...) {
    journal *kept = the_journal();
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(kept->text + kept->length, JOURNAL_SIZE - kept->length, format, arguments);
    va_end(arguments);
    kept->length += strlen(kept->text + kept->length);
}

function_tally *tally_of(const char *text) {
    char name[FUNCTION_NAME_SIZE] = "";
    uint32_t hash = 0;
    for (size_t i = 0; i + 1 < sizeof name && text[i] != '(' && text[i] != '\0'; i++) {
        name[i] = text[i];
        hash = hash * 31 + (uint8_t)text[i];
    }
    function_tally *tally = NULL;
    do {
        tally = &the_journal()->functions[hash++ % MOST_FUNCTIONS];
    } while (tally->name[0] != '\0' && strcmp(tally->name, name) != 0);
    memcpy(tally->name, name, sizeof name);
    return tally;
}
