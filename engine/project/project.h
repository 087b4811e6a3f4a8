/* Decides obligations with all of a project's functions in sight. The analysis of one function knows nothing of its
 * callers, and little of its callees. Here contracts are guessed from what it leaves open, compiled into copies of the
 * functions as assumptions and checks, and kept if they hold together. What still fails is refuted only by calls that
 * can happen. */
#ifndef HOLDFAST_ENGINE_PROJECT_PROJECT_H
#define HOLDFAST_ENGINE_PROJECT_PROJECT_H

#include "engine/driver/driver.h"
#include "engine/library/library.h"

/* units.c. The product's units, without those of its tests. Returns an error, or NULL. */
const char *units_of_records(const RecordSet *records, UnitList *units);
const char *unit_of_record(const RecordSet *records, const RecordEntry *entry, Unit **read);
/* Without those that the user did not name, and a compiler found by itself. */
UnitList units_without_helpers(UnitList units);
UnitList units_with_helpers_last(UnitList units);
UnitList units_of_same_files(UnitList units, UnitList others);
/* Frees most of what the unit took to read. No record can be written of it afterwards. */
void unit_drop_json_bodies(Unit *unit);
/* A build may compile a file twice to the same code, as for a static and a shared library. */
UnitList units_without_repeats(UnitList units);

/* Reads the installed contracts, and then the user's. Returns an error, or NULL. */
const char *project_read_library(const Settings *settings, Library *library);

/* For `prove --entry`: a promoted unit in which the library's contracts stand for its calls. */
Unit *project_promote_for_entry(const Library *library, UnitList addressed, const Unit *unit);

/* Gives each outcome its decisions and its contract. The outcomes are those of the driver's own units. */
void project_decide(Driver *driver, const Library *library, OutcomeList outcomes);

/* In place of that: what `holdfast annotate` may write of the contracts, as asserts or else as attributes. */
json_object *project_find_assertions(Driver *driver, const Library *library, OutcomeList outcomes, bool as_attributes);

/* As project_decide from the outcomes alone, for a build: it only takes back the refutations that no caller is known to
 * cause.
 */
void project_review(Driver *driver, OutcomeList outcomes);

/* For a whole program that has been linked and analysed: further outcomes, which have only the decisions on the
 * accesses that no front end checks, and on asserts if a recursion has left one open. `addressed` are its units as they
 * were read. */
OutcomeList project_decide_accesses(Driver *driver, const Library *library, UnitList addressed, OutcomeList analysed);

#endif
