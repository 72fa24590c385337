#include "store/writer.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "store/index.h"

enum {
    JOINED_BYTES = 1 << 14,   /* small enough for the stack */
    WORTH_A_THREAD = 1 << 12, /* bytes to write */
    SYNC_BYTES = 1 << 21      /* sent to the disk by one task */
};

/* Buffers to be written one after another, in `parts` lots. */
typedef struct {
    const table_file *file;
    uint64_t offset;
    const buffer *blocks;
    size_t count, parts;
    strip_place next; /* after the last whole strip among them, if there is one */
} writing;

static wythoff_status write_at(const table_file *file, uint64_t offset, const void *bytes,
                               size_t count, wythoff_error *error)
{
    return file_write(file->fd, file->name, offset, bytes, count, error);
}

wythoff_status writer_start(writer *out, wythoff_error *error)
{
    uint8_t bytes[MAX_HEADER_BYTES];
    out->end = header_encode(&out->file.header, bytes);
    return write_at(&out->file, 0, bytes, out->end, error);
}

wythoff_status writer_cut(const writer *out, wythoff_error *error)
{
    while (ftruncate(out->file.fd, (off_t)out->end))
        if (errno != EINTR)
            return FAIL_ERRNO(error, WYTHOFF_SYSTEM, errno, "can't write %s", out->file.name);
    return WYTHOFF_OK;
}

/* Writes the buffers one after another. A thin board's blocks are some dozens of bytes each, and a
 * write costs more than making one, so small buffers are joined first. */
static wythoff_status write_buffers(const table_file *file, uint64_t offset, const buffer *blocks,
                                    size_t count, wythoff_error *error)
{
    uint8_t joined[JOINED_BYTES];
    size_t waiting = 0; /* bytes in `joined`, which belong just before `offset` */
    for (size_t i = 0; i < count; i++) {
        const buffer *next = &blocks[i];
        if (waiting + next->length > sizeof joined) {
            TRY(write_at(file, offset - waiting, joined, waiting, error));
            waiting = 0;
        }
        if (next->length > sizeof joined) {
            TRY(write_at(file, offset, next->data, next->length, error));
        } else if (next->length) {
            memcpy(joined + waiting, next->data, next->length);
            waiting += next->length;
        }
        offset += next->length;
    }
    return write_at(file, offset - waiting, joined, waiting, error);
}

/* Moves *next past each strip that ends among these blocks. */
static void pass_whole_strips(const table_header *header, const buffer *blocks, strip_place *next)
{
    block_head head;
    for (size_t at = 0; at < blocks->length; at += head_bytes(header) + head.stored_bytes) {
        head_decode(header, (const uint8_t *)blocks->data + at, &head);
        if (head.last)
            *next = (strip_place){head.kind, head.stream, head.strip + 1};
    }
}

static wythoff_status write_part(void *context, uint64_t part, unsigned, wythoff_error *error)
{
    writing *all = context;
    size_t first = all->count * part / all->parts, end = all->count * (part + 1) / all->parts;
    uint64_t offset = all->offset;
    for (size_t i = 0; i < first; i++)
        offset += all->blocks[i].length;
    /* Looking from the end, since the last buffer nearly always ends a strip. */
    for (size_t i = all->count; part == 0 && i > 0 && !all->next.strip; i--)
        pass_whole_strips(&all->file->header, &all->blocks[i - 1], &all->next);
    return write_buffers(all->file, offset, all->blocks + first, end - first, error);
}

wythoff_status writer_append(writer *out, wythoff_status status, buffer *blocks, size_t count,
                             wythoff_error *error)
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        bytes += blocks[i].length;
        if (blocks[i].failed && !status)
            status = FAIL_MEMORY(error);
    }
    TRY(ranks_agree(out->ranks, status, error));
    uint64_t offset = out->end + (out->ranks ? out->ranks->sum_below(bytes) : 0);
    size_t parts = MAX(MIN(MIN(out->threads, count), bytes / WORTH_A_THREAD), 1);
    writing all = {&out->file, offset, blocks, count, .parts = parts};
    TRY(ranks_agree(out->ranks, parallel_for(parts, out->threads, write_part, &all, error), error));
    for (size_t i = 0; i < count; i++)
        blocks[i].length = 0;
    strip_place next = all.next;
    if (out->ranks) /* ranks write only outcomes; this finds the furthest strip of any */
        next.strip = UINT64_MAX - out->ranks->lowest(UINT64_MAX - next.strip);
    if (next.strip)
        out->next = next;
    out->end += out->ranks ? out->ranks->sum(bytes) : bytes;
    return WYTHOFF_OK;
}

bool writer_should_send(const writer *out)
{
    return out->durable && out->end >= out->sent + SYNC_BYTES;
}

/* It leaves the last page, which the next append would have to wait for. */
void writer_send(writer *out)
{
    uint64_t end = out->end - out->end % SYNC_BYTES;
    file_start_sync(out->file.fd, out->sent, end - out->sent);
    out->sent = end;
}

static wythoff_status start_sync(void *context, uint64_t item, unsigned, wythoff_error *)
{
    const writer *out = context;
    file_start_sync(out->file.fd, out->sent + item * SYNC_BYTES, SYNC_BYTES);
    return WYTHOFF_OK;
}

/* Handing pages to the disk takes CPU time, which the threads can share. */
static wythoff_status make_durable(writer *out, wythoff_error *error)
{
    if (out->end > SYNC_BYTES)
        TRY(parallel_for(divide_up(out->end - out->sent, SYNC_BYTES), out->threads, start_sync, out,
                         error));
    return file_sync(out->file.fd, out->file.name, error);
}

wythoff_status writer_finish(writer *out, meter *progress, wythoff_error *error)
{
    sections cut = {&out->file, out->end, out->ranks, out->threads, .progress = progress};
    meter_start(progress, "indexing", 0, 2 * out->end / ranks_count(out->ranks));
    wythoff_status status = sections_find(&cut, error);
    if (!status)
        status = index_build(&cut, write_at, &out->end, error);
    sections_free(&cut);
    if (!status && ranks_this_one(out->ranks) == 0)
        status = writer_cut(out, error);
    if (out->durable && !status)
        status = make_durable(out, error);
    return ranks_agree(out->ranks, status, error);
}
