/* A proof's automaton, as text for Walnut or Graphviz. */
#include <stdlib.h>

#include "base/error.h"
#include "cli/arguments.h"
#include "export/export.h"

static wythoff_status write_text(const arguments *args, const char *text, wythoff_error *error)
{
    output file;
    TRY(output_open(&file, option_text(args, "--output"), args->operands[0], error));
    fputs(text, file.stream);
    return output_close(&file, WYTHOFF_OK, error);
}

wythoff_status export_proof_text(const arguments *args, wythoff_proof_format format,
                                 wythoff_error *error)
{
    proof_source source;
    TRY(proof_source_open(args, &source, error));
    char *text = nullptr;
    wythoff_status status = wythoff_proof_export(source.proof, source.level, format, &text, error);
    wythoff_proof_close(source.proof);
    if (status == WYTHOFF_OK)
        status = write_text(args, text, error);
    free(text);
    return status;
}
