/* Preloaded, this makes zlib behave as zlib-ng 2.2 does: after deflateReset, a stream that has
 * been used finds other matches than a new one would. With -DNAMED it says that it is zlib-ng, and
 * packs Huffman-only streams its own way. */
#include <dlfcn.h>
#include <zlib.h>

static thread_local int is_starting; /* deflateInit2 calls deflateReset too */

#ifdef NAMED
const char *zlibVersion(void)
{
    return "1.3.1.zlib-ng";
}
#endif

int deflateInit2_(z_streamp stream, int level, int method, int window, int memory, int strategy,
                  const char *version, int size)
{
    typeof(deflateInit2_) *start = dlsym(RTLD_NEXT, "deflateInit2_");
#ifdef NAMED
    strategy = strategy == Z_HUFFMAN_ONLY ? Z_FIXED : strategy;
#endif
    is_starting = 1;
    int status = start(stream, level, method, window, memory, strategy, version, size);
    is_starting = 0;
    return status;
}

int deflateReset(z_streamp stream)
{
    typeof(deflateReset) *reset = dlsym(RTLD_NEXT, "deflateReset");
    int status = reset(stream);
    return status == Z_OK && !is_starting ? deflateTune(stream, 4, 4, 8, 1) : status;
}
