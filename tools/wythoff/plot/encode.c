/* libpng reports an error by longjmp. All that must be freed is therefore owned by encode_png, and
 * nothing below the setjmp holds anything. */
#include "plot/encode.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>

#include "base/error.h"

typedef struct {
    const png_job *job;
    wythoff_error *error;
    png_structp png;
    png_infop info;
    uint8_t *row;
} encoder;

static void on_error(png_structp png, png_const_charp message)
{
    const encoder *encoding = png_get_error_ptr(png);
    /* libpng has many words for a failed allocation, such as "too many text chunks". */
    error_write(encoding->error, 0, "can't make the picture: %s",
                errno == ENOMEM ? "out of memory" : message);
    png_longjmp(png, 1);
}

/* What libpng warns of while writing, it follows with an error if it matters. */
static void on_warning(png_structp, png_const_charp)
{
}

static void on_bytes(png_structp png, png_bytep bytes, size_t count)
{
    const encoder *encoding = png_get_io_ptr(png);
    if (encoding->job->put(encoding->job->context, bytes, count, encoding->error) != WYTHOFF_OK)
        png_longjmp(png, 1);
}

/* Without this, libpng would take the encoder for a FILE. */
static void on_flush(png_structp)
{
}

static void write_image(encoder *encoding)
{
    const png_job *job = encoding->job;
    png_set_write_fn(encoding->png, encoding, on_bytes, on_flush);
    png_set_IHDR(encoding->png, encoding->info, (png_uint_32)job->width, (png_uint_32)job->height,
                 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(encoding->png, PNG_FILTER_TYPE_BASE,
                   PNG_FILTER_NONE); /* few colours, in flat areas */
    /* The plain text chunk is Latin-1, so anything past ASCII takes the one for UTF-8. */
    png_text title = {
        .compression = PNG_TEXT_COMPRESSION_NONE, .key = "Title", .text = (char *)job->title};
    for (const char *byte = job->title; *byte; byte++)
        if (*byte & 0x80)
            title.compression = PNG_ITXT_COMPRESSION_NONE;
    png_set_text(encoding->png, encoding->info, &title, 1);
    png_write_info(encoding->png, encoding->info);
    for (int y = 0; y < job->height; y++) {
        const colour *pixels = job->row(job->context, y);
        uint8_t *byte = encoding->row;
        for (int x = 0; x < job->width; x++)
            for (int shift = 16; shift >= 0; shift -= 8)
                *byte++ = (uint8_t)(pixels[x] >> shift);
        png_write_row(encoding->png, encoding->row);
    }
    png_write_end(encoding->png, nullptr);
}

static wythoff_status try_writing(encoder *encoding)
{
    if (setjmp(png_jmpbuf(encoding->png)))
        return WYTHOFF_SYSTEM;
    write_image(encoding);
    return WYTHOFF_OK;
}

wythoff_status encode_png(const png_job *job, wythoff_error *error)
{
    encoder encoding = {.job = job, .error = error, .row = calloc((size_t)job->width, 3)};
    encoding.png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &encoding, on_error, on_warning);
    encoding.info = png_create_info_struct(encoding.png);
    wythoff_status status =
        encoding.row && encoding.info ? try_writing(&encoding) : FAIL_MEMORY(error);
    png_destroy_write_struct(&encoding.png, &encoding.info);
    free(encoding.row);
    return status;
}
