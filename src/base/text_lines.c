#include "base/text_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/file.h"

enum { READ_BYTES = 1 << 16 };

static wythoff_status read_bytes(int fd, size_t most_bytes, text_lines *in, wythoff_error *error)
{
    (void)fcntl(fd, F_SETFL, 0); /* a pipe's writer is waited for */
    for (ssize_t got = -1; got && in->text.length < most_bytes;) {
        if (!buffer_reserve(&in->text, READ_BYTES))
            return FAIL_MEMORY(error);
        got = read(fd, (char *)in->text.data + in->text.length,
                   MIN(READ_BYTES, most_bytes - in->text.length));
        if (got < 0 && errno != EINTR)
            return FAIL_ERRNO(error, file_blame(errno), errno, "can't read %s", in->name);
        in->text.length += (size_t)MAX(got, 0);
    }
    return WYTHOFF_OK;
}

/* Leaves one byte for each character of ASCII, and no byte order mark. */
static void narrow(buffer *text)
{
    uint8_t *bytes = text->data;
    size_t count = 0, from = text->length >= 3 && !memcmp(bytes, "\xEF\xBB\xBF", 3) ? 3 : 0;
    bool low_first =
        text->length >= 4 && (!memcmp(bytes, "\xFF\xFE", 2) || (!bytes[1] && !bytes[3]));
    bool high_first =
        text->length >= 4 && (!memcmp(bytes, "\xFE\xFF", 2) || (!bytes[0] && !bytes[2]));
    if (low_first || high_first)
        for (from = bytes[0] && bytes[1] ? 2 : 0; from + 1 < text->length; from += 2)
            bytes[count++] = bytes[from + low_first] ? '?' : bytes[from + high_first];
    else
        while (from < text->length)
            bytes[count++] = bytes[from++];
    text->length = count;
}

/* Ends each line with a NUL, in place of its line end and its trailing space. */
static void cut_lines(buffer *text)
{
    char *bytes = text->data;
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++) {
        char each = bytes[i];
        if (each != '\n' && each != '\r') {
            bytes[count++] = (char)((unsigned char)each < ' ' && each != '\t' ? '?' : each);
            continue;
        }
        i += each == '\r' && i + 1 < text->length && bytes[i + 1] == '\n';
        while (count && (bytes[count - 1] == ' ' || bytes[count - 1] == '\t'))
            count--;
        bytes[count++] = '\0';
    }
    text->length = count;
}

wythoff_status text_lines_read(const char *path, size_t most_bytes, text_lines *in,
                               wythoff_error *error)
{
    *in = (text_lines){.name = path};
    int fd = file_open(path, O_RDONLY);
    if (fd < 0)
        return FAIL_ERRNO(error, file_blame(errno), errno, "can't open %s", path);
    wythoff_status status = read_bytes(fd, most_bytes, in, error);
    close(fd);
    TRY(status);
    in->bytes = in->text.length;
    in->is_cut = in->bytes == most_bytes;
    narrow(&in->text);
    buffer_append(&in->text, "\n", 1);
    if (in->text.failed)
        return FAIL_MEMORY(error);
    cut_lines(&in->text);
    text_lines_next(in);
    return WYTHOFF_OK;
}

void text_lines_next(text_lines *in)
{
    for (in->line = nullptr; !in->line && in->next < in->text.length; in->number++) {
        const char *line = (const char *)in->text.data + in->next;
        in->next += strlen(line) + 1;
        line += strspn(line, " \t");
        in->line = *line && *line != '#' ? line : nullptr;
    }
}
