#include "format/header.h"

#include "base/bytes.h"
#include "base/error.h"
#include "format/lookalike.h"

/* As in PNG, a byte with its top bit set and both kinds of line end show a copy made as text. */
static const uint8_t magic[8] = {0x89, 'W', 'T', 'B', '\r', '\n', 0x1A, '\n'};

enum {
    COMMON_FIELDS_END = 35, /* version 1 has its SPEC here */
    MORE_FIELDS = 3,        /* version 2 first has the number of levels, and a byte of flags */
    SHORTEST_HEADER = 20    /* in any version: the signature, the version, the length and the CRC */
};

wythoff_status size_check(uint64_t size, wythoff_error *error)
{
    if (size >= 1 && size <= WYTHOFF_MAX_SIZE)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID, "size %s is outside the limit of 1 to 2^50",
                grouped(size).text);
}

wythoff_status header_allow(const table_header *header, wythoff_error *error)
{
    const wythoff_rules *rules = header->rules;
    unsigned meant = header->values | (header->level_count ? WYTHOFF_GRUNDY : 0);
    if (header->level_count > WYTHOFF_MAX_LEVEL + 1)
        return FAIL(error, WYTHOFF_INVALID, "Grundy levels go up to the limit of 255");
    if (header->level_count && header->layout == WYTHOFF_LAYOUT_DENSE)
        return FAIL(error, WYTHOFF_INVALID,
                    "`levels` is refused in the dense layout, which has one bit for a position");
    if (header->level_count && rules->shapes.reflect)
        return FAIL(error, WYTHOFF_INVALID,
                    "`levels` is refused under reflect: a level's position can depend on a later "
                    "column; store every Grundy value instead, and choose a level from those");
    TRY(rules_allow(rules, meant, header->rows < header->size, error));
    return rules_allow_size(rules, header->size, error);
}

bool header_begins(const uint8_t *bytes, size_t count)
{
    /* With one wrong byte in a whole signature, it is a damaged table rather than another file. */
    size_t wrong = 0;
    for (size_t i = 0; i < MIN(count, sizeof magic); i++)
        wrong += bytes[i] != magic[i];
    return count > 0 && wrong <= (count >= sizeof magic);
}

static size_t spec_offset(uint64_t version)
{
    return COMMON_FIELDS_END + (version > 1 ? MORE_FIELDS : 0);
}

size_t header_bytes(const table_header *header)
{
    return spec_offset(format_version(header)) + strlen(header->rules->spec) + CRC_BYTES;
}

size_t header_encode(const table_header *header, uint8_t bytes[MAX_HEADER_BYTES])
{
    size_t length = header_bytes(header);
    memcpy(bytes, magic, sizeof magic);
    uint8_t *out = put_le(bytes + sizeof magic, format_version(header), 4);
    out = put_le(out, length, 4);
    out = put_le(out, header->size, 8);
    out = put_le(out, header->rows, 8);
    out = put_le(out, header->layout, 1);
    out = put_le(out, header->values, 1);
    out = put_le(out, header->strip_log, 1);
    if (format_version(header) > 1)
        out = put_le(put_le(out, header->level_count, 2), 0, 1);
    memcpy(out, header->rules->spec, strlen(header->rules->spec));
    record_seal(bytes, length);
    return length;
}

/* Reads what follows the version and the length. */
static bool read_fields(const uint8_t *in, uint64_t version, table_header *header)
{
    header->size = take_le(&in, 8);
    header->rows = take_le(&in, 8);
    uint64_t layout = take_le(&in, 1);
    header->layout = layout ? WYTHOFF_LAYOUT_DENSE : WYTHOFF_LAYOUT_AUTO;
    header->values = (unsigned)take_le(&in, 1);
    header->strip_log = (unsigned)take_le(&in, 1);
    header->level_count = version > 1 ? (unsigned)take_le(&in, 2) : 0;
    return header->rows >= 1 && header->rows <= header->size && header->size <= WYTHOFF_MAX_SIZE &&
           layout <= 1 && header->values <= (WYTHOFF_GRUNDY | WYTHOFF_DEPTH) &&
           header->strip_log >= MIN_STRIP_LOG &&
           header->strip_log <= (layout ? DENSE_TILE_LOG : MAX_STRIP_LOG);
}

static wythoff_status refuse_fields(const char *name, wythoff_error *error)
{
    return FAIL_DAMAGED(error, name, "the header", 0, "describes no possible table");
}

static bool could_be_spec(const char *text, size_t length)
{
    size_t printable = 0;
    while (printable < length && text[printable] >= ' ' && text[printable] <= '~')
        printable++;
    return length > 0 && printable == length;
}

/* The header has passed its checksum, so rules that this release can't read were meant. */
static wythoff_status read_rules(const char *text, size_t length, uint64_t version,
                                 const char *name, table_header *header, wythoff_error *error)
{
    char spec[MAX_HEADER_BYTES] = "";
    wythoff_error why;
    if (!could_be_spec(text, length))
        return refuse_fields(name, error);
    memcpy(spec, text, length);
    wythoff_status status = wythoff_rules_parse(spec, &header->rules, &why);
    if (status == WYTHOFF_INVALID)
        return FAIL(error, status,
                    "%s is from a newer release: this one doesn't know its rules, '%s'; upgrade "
                    "wythoff",
                    name, spec);
    if (status)
        return FAIL(error, status, "%s", why.message);
    if (rules_are(header->rules, spec) && format_version(header) == version &&
        !header_allow(header, nullptr))
        return WYTHOFF_OK;
    wythoff_rules_free(header->rules);
    header->rules = nullptr;
    return refuse_fields(name, error);
}

wythoff_status header_decode(const uint8_t *bytes, size_t count, const char *name,
                             table_header *header, wythoff_error *error)
{
    const char *advice = lookalike_advice(bytes, count);
    if (advice && header_begins(bytes, count))
        return FAIL(error, WYTHOFF_DAMAGED, "%s is damaged: %s", name, advice);
    if (advice)
        return FAIL(error, WYTHOFF_INVALID, "%s is not a wythoff table: %s", name, advice);
    if (!header_begins(bytes, count))
        return FAIL(error, WYTHOFF_INVALID, "%s is not a wythoff table: %s", name,
                    count ? "it doesn't begin like one" : "it is empty");
    if (count < SHORTEST_HEADER)
        return FAIL_DAMAGED(error, name, "the header", 0, "is cut short");
    const uint8_t *in = bytes + sizeof magic;
    uint64_t version = take_le(&in, 4), length = take_le(&in, 4);
    if (length < SHORTEST_HEADER || length > count || !record_is_sealed(bytes, length))
        return FAIL_DAMAGED(error, name, "the header", 0, "is cut short or fails its checksum");
    if (version > NEWEST_VERSION)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s has the newer format version %u, and this release reads up to version %d; "
                    "upgrade wythoff",
                    name, (unsigned)version, NEWEST_VERSION);
    size_t spec_at = spec_offset(version);
    if (version == 0 || memcmp(bytes, magic, sizeof magic) != 0 || length < spec_at + CRC_BYTES ||
        !read_fields(in, version, header))
        return refuse_fields(name, error);
    if (version > 1 && bytes[spec_at - 1] != 0)
        return FAIL(error, WYTHOFF_INVALID,
                    "%s is from a newer release: its header has flags that this one doesn't know; "
                    "upgrade wythoff",
                    name);
    return read_rules((const char *)bytes + spec_at, length - spec_at - CRC_BYTES, version, name,
                      header, error);
}
