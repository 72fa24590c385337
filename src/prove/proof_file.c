#include "prove/proof_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "automata/walnut_text.h"
#include "base/error.h"
#include "base/file.h"
#include "format/header.h"
#include "format/lookalike.h"

#define SIGNATURE "wythoff-proof "

enum { MOST_BYTES = 1 << 30, OPENING_BYTES = 1 << 14 };

static uint32_t crc_with(uint32_t crc, const void *data, size_t bytes)
{
    return (uint32_t)crc32_z(crc, data, bytes);
}

void proof_write(const wythoff_proof *proof, buffer *text)
{
    buffer_print(text, SIGNATURE "%d\nrules %s\nnumeration %s\n", PROOF_VERSION, proof->rules->spec,
                 proof->numbers.name);
    for (size_t level = 0; level < proof->level_count; level++) {
        buffer_print(text, "level %zu\n", level);
        walnut_write_states(&proof->numbers, proof->levels[level], text);
    }
    buffer_print(text, "crc32 %08x\n", crc_with(0, text->data, text->length));
}

/* What follows `start` in the current line; nullptr if that begins otherwise. */
static const char *after(const text_lines *in, const char *start)
{
    return in->line && !strncmp(in->line, start, strlen(start)) ? in->line + strlen(start)
                                                                : nullptr;
}

/* A file that is cut short in its signature, or that has a proof's next two lines whatever became
 * of the first, is a damaged proof rather than another file. */
static bool begins_as_proof(text_lines in)
{
    enum { PIECES = 2 }; /* into which a wrong byte may have broken the first line */
    const char *first = in.line;
    if (!first || after(&in, SIGNATURE))
        return first;
    for (int passed = 0; in.line && passed <= PIECES; passed++) {
        bool has_rules = after(&in, "rules ");
        text_lines_next(&in);
        if (has_rules && after(&in, "numeration "))
            return true;
        if (!passed && !in.line)
            return !strncmp(first, SIGNATURE, strlen(first));
    }
    return false;
}

/* Only a plain file is looked into: what is read from a pipe would be lost to its real reader. */
wythoff_status wythoff_is_proof_file(const char *path, bool *is_proof, wythoff_error *error)
{
    REQUIRE(error, is_proof);
    *is_proof = false;
    REQUIRE(error, path);
    struct stat file;
    if (stat(path, &file) || !S_ISREG(file.st_mode))
        return WYTHOFF_OK;
    text_lines in;
    wythoff_error why;
    wythoff_status status = text_lines_read(path, OPENING_BYTES, &in, &why);
    *is_proof = !status && begins_as_proof(in);
    buffer_free(&in.text);
    return status == WYTHOFF_SYSTEM ? FAIL(error, status, "%s", why.message) : WYTHOFF_OK;
}

wythoff_status automata_file_read(const char *path, text_lines *in, wythoff_error *error)
{
    TRY(text_lines_read(path, MOST_BYTES, in, error));
    if (in->is_cut)
        return FAIL(error, WYTHOFF_INVALID, "%s is longer than the limit of %s", path,
                    byte_size(MOST_BYTES).text);
    return WYTHOFF_OK;
}

static wythoff_status refuse_damaged(const char *path, const char *why, wythoff_error *error)
{
    return FAIL(error, WYTHOFF_DAMAGED, "%s is damaged: %s; copy it or prove it again", path, why);
}

static wythoff_status check_sum(text_lines in, wythoff_error *error)
{
    uint32_t crc = 0;
    for (; in.line && !after(&in, "crc32 "); text_lines_next(&in))
        crc = crc_with(crc_with(crc, in.line, strlen(in.line)), "\n", 1);
    if (!in.line)
        return refuse_damaged(in.name, "its last line, the checksum, is missing", error);
    char expected[16];
    snprintf(expected, sizeof expected, "%08x", crc);
    if (strcmp(after(&in, "crc32 "), expected) != 0)
        return refuse_damaged(in.name, "it fails its checksum", error);
    text_lines_next(&in);
    return in.line ? refuse_damaged(in.name, "more follows its checksum", error) : WYTHOFF_OK;
}

/* Moves past a line that must begin so, and gives the rest of it. */
static wythoff_status take_line(text_lines *in, const char *start, const char **rest,
                                wythoff_error *error)
{
    if (!(*rest = after(in, start)))
        return FAIL(error, WYTHOFF_DAMAGED, "%s is damaged: line %zu should begin with '%s'",
                    in->name, in->number, start);
    text_lines_next(in);
    return WYTHOFF_OK;
}

/* The checksum has passed, so what this release can't read was meant. */
static wythoff_status refuse_newer(const char *path, const char *part, const char *text,
                                   wythoff_error *error)
{
    return FAIL(
        error, WYTHOFF_INVALID,
        "%s is from a newer release: this one doesn't know its %s, '%.300s'; upgrade wythoff", path,
        part, text);
}

static wythoff_status read_head(text_lines *in, wythoff_proof **proof, wythoff_error *error)
{
    const char *version, *spec, *name;
    numeration numbers;
    TRY(take_line(in, SIGNATURE, &version, error));
    if (strcmp(version, "1") != 0)
        return refuse_newer(in->name, "format version", version, error);
    TRY(take_line(in, "rules ", &spec, error));
    TRY(take_line(in, "numeration ", &name, error));
    if (numeration_parse(name, &numbers, nullptr))
        return refuse_newer(in->name, "numeration", name, error);
    wythoff_status status = proof_begin(spec, &numbers, proof, error);
    return status == WYTHOFF_INVALID ? refuse_newer(in->name, "rules", spec, error) : status;
}

static wythoff_status read_levels(text_lines *in, wythoff_proof *proof, wythoff_error *error)
{
    do {
        char heading[32];
        const char *rest;
        snprintf(heading, sizeof heading, "level %zu", proof->level_count);
        TRY(take_line(in, heading, &rest, error));
        if (*rest || game_allow(proof->rules, (uint32_t)proof->level_count, nullptr))
            return refuse_damaged(in->name, "it has a level that no proof of its rules can have",
                                  error);
        proof->levels[proof->level_count++] = walnut_read_states(&proof->work, in);
        if (proof->work.status == WYTHOFF_INVALID)
            return refuse_damaged(in->name, proof->work.why.message, error);
        if (proof->work.status)
            return FAIL(error, WYTHOFF_SYSTEM, "%s", proof->work.why.message);
    } while (!after(in, "crc32 "));
    return WYTHOFF_OK;
}

static wythoff_status refuse_other_file(const char *path, wythoff_error *error)
{
    uint8_t start[512];
    size_t got = 0;
    int fd = file_open(path, O_RDONLY);
    if (fd >= 0) {
        (void)file_read(fd, path, 0, start, sizeof start, &got, nullptr);
        close(fd);
    }
    const char *advice = header_begins(start, got) ? "it is a table" : lookalike_advice(start, got);
    return FAIL(error, WYTHOFF_INVALID, "%s is not a wythoff proof: %s", path,
                advice ? advice : "it doesn't begin like one");
}

static wythoff_status read_proof(const char *path, text_lines *in, wythoff_proof **proof,
                                 wythoff_error *error)
{
    struct stat status; /* a table may be huge, so a file's beginning is looked at first */
    bool may_be_proof = true;
    if (!stat(path, &status) && status.st_size > MOST_BYTES / 1024)
        TRY(wythoff_is_proof_file(path, &may_be_proof, error));
    if (!may_be_proof)
        return refuse_other_file(path, error);
    TRY(automata_file_read(path, in, error));
    if (!begins_as_proof(*in))
        return refuse_other_file(path, error);
    TRY(check_sum(*in, error));
    TRY(read_head(in, proof, error));
    snprintf((*proof)->name, sizeof(*proof)->name, "%s", path);
    (*proof)->facts.bytes = in->bytes;
    TRY(read_levels(in, *proof, error));
    return proof_finish(*proof, error);
}

wythoff_status wythoff_proof_open(const char *path, wythoff_proof **proof, wythoff_error *error)
{
    REQUIRE(error, proof);
    *proof = nullptr;
    REQUIRE(error, path);
    text_lines in = {};
    wythoff_status status = read_proof(path, &in, proof, error);
    buffer_free(&in.text);
    if (status) {
        wythoff_proof_close(*proof);
        *proof = nullptr;
    }
    return status;
}
