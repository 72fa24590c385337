#include "export/export_buffer.h"

#include <string.h>
#include <sys/stat.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/file.h"
#include "cli/digits.h"

void export_start(export_buffer *out, const output *file)
{
    struct stat status;
    *out = (export_buffer){.file = file};
    out->to_file = !fstat(fileno(file->stream), &status) && S_ISREG(status.st_mode);
    out->bar.lines_only = !out->to_file; /* what reads a pipe may be writing on the terminal */
}

static void show_progress(export_buffer *out)
{
    progress_show(&out->bar,
                  &(wythoff_progress){"exporting", out->written, out->expected, nullptr});
}

wythoff_status export_expect(export_buffer *out, uint64_t bytes, const char *narrower,
                             wythoff_error *error)
{
    out->expected = bytes;
    show_progress(out);
    uint64_t room = out->to_file ? file_room(fileno(out->file->stream)) : UINT64_MAX;
    if (bytes <= room)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_SYSTEM,
                "the export would take %s%s, but the disk of %s has room for %s; export a part "
                "with %s",
                bytes == UINT64_MAX ? "" : "about ", byte_size(bytes).text, out->file->name,
                byte_size(room).text, narrower);
}

wythoff_status export_flush(export_buffer *out, wythoff_error *error)
{
    out->written += fwrite(out->bytes, 1, out->used, out->file->stream);
    out->used = 0;
    TRY(output_check(out->file, error));
    show_progress(out);
    return WYTHOFF_OK;
}

wythoff_status export_finish(export_buffer *out, wythoff_status status, wythoff_error *error)
{
    if (status == WYTHOFF_OK)
        status = export_flush(out, error);
    progress_clear(&out->bar);
    return status;
}

void put_text(export_buffer *out, const char *text)
{
    for (; *text; text++)
        out->bytes[out->used++] = *text;
}

void put_number(export_buffer *out, uint64_t number, char after)
{
    char digits[MOST_WORD_DIGITS + 1], *end = digits + sizeof digits;
    digits[MOST_WORD_DIGITS] = after;
    const char *first = digits_before(digits + MOST_WORD_DIGITS, number);
    memcpy(out->bytes + out->used, first, (size_t)(end - first));
    out->used += (size_t)(end - first);
}

uint64_t digits_from(uint64_t first, uint64_t count)
{
    uint64_t digits = count, end = capped_add(first, count);
    for (uint64_t power = 10; power < end; power = capped_mul(power, 10))
        digits = capped_add(digits, end - MAX(first, power));
    return digits;
}
