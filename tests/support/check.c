#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void need_usual_limits(void) {
    if (getenv("TROUPE_TEST_LEAST_LIMITS") != NULL) {
        skip();
    }
}

void check_contains(const char *whole, const char *part, const char *file, int line) {
    if (whole == NULL || strstr(whole, part) == NULL) {
        print_error("\"%s\" lacks \"%s\"\n", whole != NULL ? whole : "(null)", part);
        _fail(file, line);
    }
}

void check_result(trp_result actual, trp_result expected, const char *text, const char *file, int line) {
    if (actual != expected) {
        print_error("%s, not %s: %s\n", trp_result_name(actual), trp_result_name(expected),
                    actual != TRP_OK ? trp_error_message() : "");
        _fail(file, line);
    }
    check_contains(trp_error_message(), text, file, line);
}
