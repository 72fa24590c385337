#include "store/table.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "format/strips.h"
#include "store/index_page.h"
#include "store/reader.h"

wythoff_status table_read_header(table_file *file, uint32_t *crc, wythoff_error *error)
{
    uint8_t bytes[MAX_HEADER_BYTES];
    size_t got;
    TRY(file_read(file->fd, file->name, 0, bytes, sizeof bytes, &got, error));
    TRY(header_decode(bytes, got, file->name, &file->header, error));
    if (crc)
        *crc = checksum(bytes, header_bytes(&file->header) - CRC_BYTES);
    return WYTHOFF_OK;
}

static wythoff_status read_trailer(wythoff_table *table, uint64_t bytes, uint32_t header_crc,
                                   wythoff_error *error)
{
    const table_file *file = &table->file;
    table_trailer *trailer = &table->trailer;
    uint64_t start = header_bytes(&file->header);
    uint64_t offset = MAX(bytes, start + TRAILER_BYTES) - TRAILER_BYTES;
    uint8_t stored[TRAILER_BYTES];
    TRY(table_read(file, "the trailer", offset, stored, sizeof stored, error));
    if (!trailer_decode(stored, trailer))
        return FAIL_DAMAGED(error, file->name, "the trailer", offset,
                            "is missing or fails its checksum: the file is unfinished, cut short, "
                            "added to or altered");
    if (trailer->header_crc != header_crc || trailer->index_offset < start ||
        trailer->index_offset > offset || trailer->root_bytes > offset - trailer->index_offset ||
        trailer->bytes != bytes || trailer->blocks > bytes / head_bytes(&file->header) ||
        trailer->pairs > capped_mul(trailer->blocks, MAX_BLOCK_PAIRS))
        return FAIL_DAMAGED(error, file->name, "the trailer", offset, "doesn't fit this file");

    index_entry top = {.offset = offset - trailer->root_bytes,
                       .bytes = trailer->root_bytes,
                       .crc = trailer->root_crc,
                       .tier = ROOT_TIER};
    table->root = malloc(most_root_entries(&file->header) * entry_stride(&file->header));
    if (!table->root)
        return FAIL_MEMORY(error);
    return index_page_read(table, &top, table->root, &table->root_entries, error);
}

/* A lower bound for any rules without conditions. From MAX_NUMBER up in both heaps every position
 * has an option, so it is P or moves to a P-position; on a board of 4 MAX_NUMBER rows or more, that
 * is over half of the rows' square. A pair is two P-positions, and each accounts for at most
 * `lines` times the rows. */
static uint64_t fewest_pairs(const table_header *header)
{
    const wythoff_rules *rules = header->rules;
    uint64_t lines =
        rules->shapes.slide_count + rules->shapes.leap_count + 2 * rules->shapes.band + 3;
    return rules->has_conditions || header->rows < 4 * MAX_NUMBER ? 0 : header->rows / (4 * lines);
}

static uint64_t fewest_blocks(const table_header *header)
{
    uint64_t tiles = 0;
    for (block_kind kind = KIND_OUTCOMES; kind < KINDS; kind++)
        if (kind == KIND_OUTCOMES ? is_tiled(header, kind) : header->values & kind)
            tiles = capped_add(tiles, tile_count(header, kind));
    return tiles;
}

/* The pairs in the streams before this one. The root says where each stream's trees begin. */
static uint64_t pairs_before_stream(const wythoff_table *table, unsigned stream)
{
    uint64_t before = stream ? table->trailer.pairs : 0;
    for (size_t i = 0; i < table->root_entries; i++) {
        const index_entry *top = entry_at(&table->file.header, table->root, i);
        if (top->kind == KIND_OUTCOMES && top->stream >= stream)
            before = MIN(before, top->pairs_before);
    }
    return before;
}

static wythoff_status read_ends(wythoff_table *table, const level_view *view, wythoff_error *error)
{
    table_file *file = &table->file;
    struct stat status;
    if (fstat(file->fd, &status))
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't read %s", file->name);
    if (!S_ISREG(status.st_mode))
        return FAIL(error, WYTHOFF_INVALID, "%s is not a wythoff table: it is %s", file->name,
                    S_ISDIR(status.st_mode) ? "a folder"
                                            : "a pipe or a device, and a table must be a file");
    uint32_t header_crc;
    TRY(table_read_header(file, &header_crc, error));
    TRY(read_trailer(table, (uint64_t)status.st_size, header_crc, error));
    const table_header *header = &file->header;
    table->stream = view ? view->stream : 0;
    table->first_pair = pairs_before_stream(table, table->stream);
    uint64_t pairs = pairs_before_stream(table, table->stream + 1) - table->first_pair;
    /* Readers size their memory and their loops by the board. A level's has been seen already. */
    if (!view && (pairs < fewest_pairs(header) || table->trailer.blocks < fewest_blocks(header)))
        return FAIL_DAMAGED(error, file->name, "the header", 0,
                            "claims a larger board than the file holds");
    table->info = (wythoff_info){.rules = header->rules,
                                 .size = header->size,
                                 .rows = header->rows,
                                 .pairs = pairs,
                                 .blocks = table->trailer.blocks,
                                 .bytes = table->trailer.bytes,
                                 .values = view ? 0 : header->values,
                                 .layout = header->layout,
                                 .format_version = format_version(header),
                                 .level_count = view ? 0 : header->level_count,
                                 .is_level = view && (view->level || !view->is_window),
                                 .level = view ? view->level : 0};
    return WYTHOFF_OK;
}

wythoff_status table_adopt(int fd, const char *name, const level_view *view, wythoff_table **table,
                           wythoff_error *error)
{
    *table = nullptr;
    wythoff_table *opened = calloc(1, sizeof *opened);
    if (!opened) {
        close(fd);
        return FAIL_MEMORY(error);
    }
    opened->file.fd = fd;
    opened->file.name = strdup(name);
    opened->idle = calloc(IDLE_READERS, sizeof *opened->idle);
    wythoff_status status =
        opened->file.name && opened->idle ? read_ends(opened, view, error) : FAIL_MEMORY(error);
    if (status)
        wythoff_close(opened);
    else
        *table = opened;
    return status;
}

wythoff_status wythoff_open(const char *path, wythoff_table **table, wythoff_error *error)
{
    REQUIRE(error, table);
    *table = nullptr;
    REQUIRE(error, path);
    int fd = file_open(path, O_RDONLY), code = errno;
    if (fd < 0)
        return FAIL_ERRNO(error, code == EACCES ? WYTHOFF_INVALID : file_blame(code), code,
                          "can't open %s", path);
    return table_adopt(fd, path, nullptr, table, error);
}

wythoff_status table_open_stream(const wythoff_table *table, unsigned stream, wythoff_table **view,
                                 wythoff_error *error)
{
    *view = nullptr;
    int fd = fcntl(table->file.fd, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't open %s again", table->file.name);
    wythoff_status status = table_adopt(
        fd, table->file.name, &(level_view){.stream = stream, .level = stream}, view, error);
    if (status && status != WYTHOFF_INVALID) /* which says that the file has ceased to be a table */
        return status;
    if (!status && (*view)->trailer.header_crc == table->trailer.header_crc &&
        (*view)->trailer.root_crc == table->trailer.root_crc)
        return WYTHOFF_OK;
    wythoff_close(*view);
    *view = nullptr;
    return FAIL(error, WYTHOFF_DAMAGED, "%s has changed since it was opened", table->file.name);
}

void wythoff_close(wythoff_table *table)
{
    if (!table)
        return;
    for (int i = 0; table->idle && i < IDLE_READERS; i++)
        reader_free(table->idle[i]);
    close(table->file.fd);
    free((void *)table->idle);
    free((void *)table->file.name);
    wythoff_rules_free(table->file.header.rules);
    free(table->root);
    free(table);
}

const wythoff_info *wythoff_table_info(const wythoff_table *table)
{
    return table ? &table->info : nullptr;
}
