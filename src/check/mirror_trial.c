/* Reading some stored values on both sides of the diagonal.
 *
 * A file holds only x <= y, and that is all that the checks of values read. An export reads the
 * other side too. So the first row is read, across a few tiles, and must equal the first column.
 */
#include "base/error.h"
#include "check/check.h"

enum { TRIAL_LENGTH = 3 * VALUE_TILE };

wythoff_status check_mirror(const checking *job, wythoff_value kind, wythoff_error *error)
{
    const wythoff_table *table = job->table;
    uint64_t length = MIN(table->info.size, TRIAL_LENGTH);
    uint32_t column[TRIAL_LENGTH] = {}, row[TRIAL_LENGTH] = {};
    TRY(wythoff_read_values(table, kind, (wythoff_window){0, 0, 1, length}, column, error));
    TRY(wythoff_read_values(table, kind, (wythoff_window){0, 0, length, 1}, row, error));
    if (memcmp(column, row, sizeof row) == 0)
        return WYTHOFF_OK;
    return FAIL(error, WYTHOFF_INVALID, MISREAD "the values below the diagonal", table->file.name,
                table->info.rules->name);
}
