#include "store/resume.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/file.h"
#include "format/strips.h"
#include "store/sections.h"

/* A header is described by seven details, so that a refusal can name the first that differs. */
enum { DETAILS = 7, RULES_DETAIL = 1, DETAIL_BYTES = 320 };

/* The least that a disk writes at once, and so the least that a power cut loses. */
enum { SECTOR_BYTES = 512 };

work_text describe_work(const table_header *header, strip_place next)
{
    work_text work = {"no whole strip"};
    bool outcomes = next.kind == KIND_OUTCOMES;
    uint64_t heaps = next.strip * (outcomes ? strip_width(header) : VALUE_TILE);
    char levels[48] = "";
    unsigned top_level = outcomes ? next.stream : stream_count(header) - 1;
    if (top_level)
        snprintf(levels, sizeof levels, top_level == 1 ? ", level 1" : ", levels 1 to %u, the last",
                 top_level);
    if (top_level && !outcomes)
        snprintf(levels, sizeof levels, ", the levels");
    const char *values = outcomes                          ? ""
                         : next.kind == KIND_GRUNDY        ? ", and Grundy values"
                         : header->values & WYTHOFF_GRUNDY ? ", Grundy values, and depth"
                                                           : ", and depth";
    if (heaps)
        snprintf(work.text, sizeof work.text, "the outcomes%s%s up to heap %s", levels, values,
                 grouped(MIN(heaps, header->size) - 1).text);
    return work;
}

static void list_details(const table_header *header, char details[DETAILS][DETAIL_BYTES])
{
    static const char *const values[] = {"no values", "values grundy", "values depth",
                                         "values grundy,depth"};
    snprintf(details[0], DETAIL_BYTES, "size %s", grouped(header->size).text);
    snprintf(details[1], DETAIL_BYTES, "rules %.300s", header->rules->name);
    snprintf(details[2], DETAIL_BYTES, "%s rows", grouped(header->rows).text);
    snprintf(details[3], DETAIL_BYTES, "layout %s", header->layout ? "dense" : "auto");
    snprintf(details[4], DETAIL_BYTES, "%s", values[header->values]);
    snprintf(details[5], DETAIL_BYTES, header->level_count ? "levels up to %u" : "no levels",
             header->level_count - 1);
    snprintf(details[6], DETAIL_BYTES, "a format with strips of %s heaps",
             grouped(strip_width(header)).text);
}

static wythoff_status refuse_header(const table_file *file, const uint8_t *bytes, size_t count,
                                    wythoff_error *error)
{
    const char *advice = "repeat the command that began it, or start again with `force` in place "
                         "of `resume`";
    table_header found;
    wythoff_error why;
    wythoff_status status = header_decode(bytes, count, file->name, &found, &why);
    if (status == WYTHOFF_SYSTEM)
        return FAIL(error, status, "%s", why.message);
    if (status)
        return FAIL(error, WYTHOFF_INVALID,
                    "can't resume: %s (start again with `force` in place of `resume`)",
                    why.message);
    char theirs[DETAILS][DETAIL_BYTES], ours[DETAILS][DETAIL_BYTES];
    list_details(&found, theirs);
    bool same_rules = rules_are(found.rules, file->header.rules->spec); /* long ones are cut */
    wythoff_rules_free(found.rules);
    list_details(&file->header, ours);
    int i = 0;
    while (i + 1 < DETAILS && (i == RULES_DETAIL ? same_rules : !strcmp(theirs[i], ours[i])))
        i++;
    return FAIL(error, WYTHOFF_INVALID, "can't resume: %s has %s, and this job has %s; %s",
                file->name, theirs[i], ours[i], advice);
}

/* What reading a section back has shown. */
typedef struct {
    buffer room;     /* for a payload */
    walk_state kept; /* on the last block that is whole and ends a strip, if there is one */
    bool is_whole;
} section_found;

typedef struct {
    sections cut;
    section_found *found; /* one for each section */
} reading_back;

/* Gives WYTHOFF_DAMAGED for a block that isn't whole. */
static wythoff_status check_block(void *context, const walk *blocks, wythoff_error *error)
{
    section_found *found = context;
    const uint8_t *payload;
    TRY(walk_payload(blocks, &found->room, &payload, error));
    if (checksum(payload, blocks->head.stored_bytes) != blocks->head.payload_crc)
        return FAIL_DAMAGED(error, blocks->file->name, "a block", blocks->at.offset,
                            "fails its checksum");
    if (blocks->at.last)
        found->kept = blocks->at;
    return WYTHOFF_OK;
}

static wythoff_status read_section(void *context, uint64_t section, unsigned, wythoff_error *error)
{
    const reading_back *back = context;
    section_found found = {};
    wythoff_status status = section_visit(&back->cut, section, check_block, &found, error);
    buffer_free(&found.room);
    found.is_whole = !status;
    back->found[section] = found;
    return status;
}

/* Moves the writer past the strips that come before the first damage. */
static wythoff_status read_back(reading_back *back, writer *out, wythoff_error *error)
{
    wythoff_error why;
    TRY(unless_damage(sections_find(&back->cut, &why), &why, error));
    uint64_t count = sections_count(&back->cut);
    if (!(back->found = calloc(count + 1, sizeof *back->found)))
        return FAIL_MEMORY(error);
    TRY(unless_damage(parallel_for(count, out->threads, read_section, back, &why), &why, error));
    for (uint64_t i = 0; i < count && (i == 0 || back->found[i - 1].is_whole); i++) {
        const walk_state *kept = &back->found[i].kept;
        if (kept->blocks) {
            out->end = kept->next;
            out->next = (strip_place){kept->kind, kept->stream, kept->strip + 1};
        }
    }
    return WYTHOFF_OK;
}

static wythoff_status keep_whole_strips(writer *out, uint64_t bytes, meter *progress,
                                        wythoff_error *error)
{
    reading_back back = {.cut = {&out->file, bytes, .threads = out->threads, .progress = progress}};
    meter_start(progress, "reading back", 0, 2 * bytes);
    wythoff_status status = read_back(&back, out, error);
    sections_free(&back.cut);
    free(back.found);
    return status;
}

/* After a power cut a file can have its length, and zeros where its data never arrived. */
static bool is_blank(const uint8_t *bytes, size_t from, size_t end)
{
    while (from < end && bytes[from] == 0)
        from++;
    return from == end;
}

wythoff_status resume_point(writer *out, uint64_t bytes, meter *progress, wythoff_error *error)
{
    const table_file *file = &out->file;
    uint8_t found[MAX_HEADER_BYTES], expected[MAX_HEADER_BYTES];
    size_t got, same = 0, length = header_encode(&file->header, expected);
    TRY(file_read(file->fd, file->name, 0, found, sizeof found, &got, error));
    while (same < MIN(got, length) && found[same] == expected[same])
        same++;
    if (same < length) {
        if (!is_blank(found, same, MIN(got, same + SECTOR_BYTES)))
            return refuse_header(file, found, got, error);
        meter_note(progress, "nothing of the unfinished work had reached the disk; starting again");
        return WYTHOFF_OK;
    }

    out->end = length;
    TRY(keep_whole_strips(out, bytes, progress, error));
    char note[256];
    snprintf(note, sizeof note, "resuming after %s of finished work: %s", byte_size(out->end).text,
             describe_work(&file->header, out->next).text);
    meter_note(progress, note);
    return WYTHOFF_OK;
}
