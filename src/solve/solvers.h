/* The table of solvers, and the choice of one for each stage of a job.
 *
 * To add a solver, give it a folder here, with the two functions of solver_job.h, and a row in
 * solvers.c.
 */
#ifndef SOLVE_SOLVERS_H
#define SOLVE_SOLVERS_H

#include "solve/solver_job.h"

/* What a solver makes. The first three have the numbers of their kinds of block. */
typedef enum { STAGE_OUTCOMES, STAGE_GRUNDY, STAGE_DEPTH, STAGE_LEVELS, STAGES } solver_stage;

typedef struct {
    const char *name;
    solver_stage stage;
    bool (*accepts)(const wythoff_rules *rules, wythoff_solver asked_for);
    solver_memory *memory;
    const char *why_not_ranks; /* nullptr if ranks can share the work; else it follows "because" */
    solver_run *run;
} solver;

/* Finds the first solver for this stage that accepts the job, or refuses the job. */
wythoff_status solver_choose(const wythoff_rules *rules, wythoff_solver asked_for,
                             solver_stage stage, const solver **chosen, wythoff_error *error);

#endif
