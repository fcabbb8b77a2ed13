// A trace as one HTML page that needs no other file.
#ifndef CLI_REPORT_PAGE_H
#define CLI_REPORT_PAGE_H

#include "report/trace.h"

trp_result write_trace_page(FILE *stream, const trace *read);

#endif
