/* Writing terms back as a SPEC: plainly, or with the name that accounts for the most of them. */
#ifndef RULES_NAMING_H
#define RULES_NAMING_H

#include "rules/terms.h"

/* "rook+bishop+slide:1,2+misere" */
void write_spec(const term_list *terms, char spec[SPEC_BYTES]);

/* "gdwn:1,2+misere". Returns the game's title if one name accounts for every term, else nullptr. */
const char *write_name(const term_list *terms, char name[SPEC_BYTES]);

#endif
