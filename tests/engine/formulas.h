/* Random formulas, and the models in which to judge them. */
#ifndef HOLDFAST_TESTS_ENGINE_FORMULAS_H
#define HOLDFAST_TESTS_ENGINE_FORMULAS_H

#include "tests/engine/fixture.h"

typedef LIST(Model) ModelList;

/* Three symbols with few enough values to try them all. */
TermList small_symbols(void);
ModelList every_model(TermList symbols);
/* Values near zero and near the ends of each symbol's range. */
Model edge_model(Random *random, TermList symbols);

Term random_number_term(Random *random, TermList symbols, int depth);
Term random_condition(Random *random, TermList symbols, int depth);
Query random_query(Random *random, TermList symbols);

bool is_counterexample(const Model *model, Query query);
bool has_counterexample(ModelList models, Query query);

#endif
