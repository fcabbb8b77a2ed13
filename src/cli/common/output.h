// Makes sure that results on stdout arrive whole, or that the command says they did not.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "common/report.h"

/// Call first. A closed pipe and a file size limit then fail a write, and no longer end the program.
void begin_output(void);

/// Call last. Returns `code`, or EXIT_FAILED if stdout did not take all that was printed.
exit_code end_output(exit_code code);

/// Fails if stdout has not taken all that was printed so far.
trp_result flush_stdout(void);

/// Writes bytes to stdout, and flushes it.
trp_result write_stdout(trp_bytes bytes);

#endif
