#include "format/lookalike.h"

#include <string.h>

#include "base/arith.h"

#define COMPRESSED(tool) \
    "it is compressed with " tool "; unpack it first: " tool " -d <FILE >NEW.wtb"
#define ARCHIVE(kind) "it is a " kind " archive; take the table out of it first"
#define COPY_AGAIN                                                                      \
    ", which can't be undone; copy it again as binary (for Git, put '*.wtb binary' in " \
    ".gitattributes), or generate it again"
#define RECODED "it was converted to another text encoding" COPY_AGAIN
#define WEB_PAGE "it is a web page; download the raw file, not the page that shows it"

static const struct {
    const char *start, *advice;
} signatures[] = {
    {"\x1F\x8B", COMPRESSED("gzip")},
    {"BZh", COMPRESSED("bzip2")},
    {"\3757zXZ", COMPRESSED("xz")},
    {"\x28\xB5\x2F\xFD", COMPRESSED("zstd")},
    {"\x04\x22\x4D\x18", COMPRESSED("lz4")},
    {"LZIP", COMPRESSED("lzip")},
    {"\x1F\x9D", COMPRESSED("compress")},
    {"PK\3\4", ARCHIVE("zip")},
    {"7z\xBC\xAF", ARCHIVE("7z")},
    {"wythoff-proof ", "it is a proof; for this, generate a table of its rules"},
    {"version https://git-lfs.", "it is a Git LFS pointer; fetch the table with 'git lfs pull'"},
    {"/annex/objects/", "it is a git-annex pointer; fetch the table with 'git annex get'"},
    {"<!DOCTYPE html", WEB_PAGE},
    {"<!doctype html", WEB_PAGE},
    /* The signature's first byte in UTF-8: as Latin-1, as Windows-1252, and as a byte unknown. */
    {"\xC2\x89WTB", RECODED},
    {"\xE2\x80\xB0WTB", RECODED},
    {"\xEF\xBF\xBDWTB", RECODED},
};

static bool has_at(const uint8_t *bytes, size_t count, size_t offset, const char *text)
{
    return offset + strlen(text) <= count && !memcmp(bytes + offset, text, strlen(text));
}

/* The signature ends in CR LF, 1A, LF, so that any conversion of line ends shows. */
static bool has_other_line_ends(const uint8_t *bytes, size_t count)
{
    static const char *const converted[] = {
        "\n\x1A\n",       /* CR LF to LF */
        "\n\n\x1A\n",     /* CR to LF */
        "\r\n\x1A\r\n",   /* a lone LF to CR LF */
        "\r\r\n\x1A\r\n", /* every LF to CR LF */
        "\r\x1A\r",       /* both to CR */
        "\r\r\x1A\r",     /* LF to CR */
    };
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(converted); i++)
        found |= has_at(bytes, count, 4, converted[i]);
    return found && has_at(bytes, count, 0, "\x89WTB");
}

const char *lookalike_advice(const uint8_t *bytes, size_t count)
{
    enum { TAR_SIGNATURE_AT = 257 };
    if (has_other_line_ends(bytes, count))
        return "its line ends were changed, as if it were text" COPY_AGAIN;
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (has_at(bytes, count, 0, signatures[i].start))
            return signatures[i].advice;
    bool is_tar = has_at(bytes, count, TAR_SIGNATURE_AT, "ustar") && bytes[0] != 0x89;
    return is_tar ? ARCHIVE("tar") : nullptr;
}
