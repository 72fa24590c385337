/* Errors and notes, on standard error. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

/* Writes "wythoff: ", the message and a newline. The message is escaped, so its arguments may come
 * from anywhere; only the library's caret under a mistake in a condition keeps its lines. */
[[gnu::format(printf, 1, 2)]] void report(const char *format, ...);

#endif
