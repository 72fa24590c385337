#include "cli/engine.h"

wythoff_status engine_start(wythoff_error *)
{
    return WYTHOFF_OK;
}

void engine_stop(void)
{
}

wythoff_status engine_agree(wythoff_status status, wythoff_error *)
{
    return status;
}

wythoff_status engine_admit(const char *, wythoff_error *)
{
    return WYTHOFF_OK;
}

bool engine_leads(void)
{
    return true;
}

wythoff_status engine_generate(const char *path, const wythoff_job *job, wythoff_error *error)
{
    return wythoff_generate(path, job, error);
}

wythoff_status engine_solve(const wythoff_job *job, wythoff_table **table, wythoff_error *error)
{
    return wythoff_solve(job, table, error);
}

wythoff_status engine_may_verify(const char *spec, uint64_t size, const wythoff_check *check,
                                 wythoff_error *error)
{
    return wythoff_may_verify(spec, size, check, error);
}

wythoff_status engine_verify(const wythoff_table *table, const wythoff_check *check,
                             wythoff_error *error)
{
    return wythoff_verify(table, check, error);
}
