// cmocka, and assertions about results.
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "support/backends.h"
#include <cmocka.h>
#include <troupe/troupe.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define assert_ok(call) check_result(call, TRP_OK, "", __FILE__, __LINE__)

/// Asserts the result, and that the message holds `text`.
#define assert_fails(call, result, text) check_result(call, result, text, __FILE__, __LINE__)

#define assert_contains(whole, part) check_contains(whole, part, __FILE__, __LINE__)

/// Skips a test that needs more of a device than the specifications promise, if TROUPE_TEST_LEAST_LIMITS is set.
void need_usual_limits(void);

void check_result(trp_result actual, trp_result expected, const char *text, const char *file, int line);
void check_contains(const char *whole, const char *part, const char *file, int line);

#endif
