/* What a conditional verdict rests on. A function may assume a dozen things, and an obligation need one. So it is
 * analysed again without each, and then with only those that were missed. */
#include "engine/project/private.h"

#include <string.h>

/* A set of a variant's assumptions, as bits: these two, and then its clauses. */
enum { ENVIRONMENT, START, FIRST_CLAUSE, MOST_ASSUMPTIONS = 64, MOST_SETS = 6 };
typedef uint64_t Assumptions;

static Assumptions bit(int number) {
    return UINT64_C(1) << number;
}

static Assumptions all_of(const Variant *variant) {
    Assumptions all = bit(ENVIRONMENT) | (variant->starts_program ? bit(START) : 0);
    for (int i = 0; i < variant->assumed.count && FIRST_CLAUSE + i < MOST_ASSUMPTIONS; i++)
        all |= bit(FIRST_CLAUSE + i);
    return all;
}

static bool includes(Assumptions set, int clause) {
    return FIRST_CLAUSE + clause >= MOST_ASSUMPTIONS || (set & bit(FIRST_CLAUSE + clause));
}

static Variant with_only(const Variant *whole, Assumptions set) {
    Variant variant = {whole->node, TO_DECIDE, TRUST_ALL, .distrusts_environment = !(set & bit(ENVIRONMENT)),
                       .distrusts_start = !(set & bit(START))};
    for (int i = 0; i < whole->assumed.count; i++) {
        if (!includes(set, i))
            PUSH(variant.left_out, whole->assumed.at[i]);
    }
    return variant;
}

static bool proves(const Variant *variant, const Decision *decision) {
    bool is_there = false;
    EACH(obligation, variant->outcome.obligations) {
        Site site = statement_by_id(variant->function, obligation->statement)->site;
        if (!decision_is_about(decision, site, obligation->kind))
            continue;
        if (obligation->verdict != VERDICT_PROVED)
            return false;
        is_there = true;
    }
    return is_there;
}

static void add_requirement(RequirementList *list, const char *text, Source source) {
    requirements_add(list, (Requirement){text, source});
}

static void add_environment(const Node *node, RequirementList *list) {
    bool has_buffers = node->function->unit->language.pointer_arithmetic;
    unsigned rules = node->bodies[TRUST_ALL].relies_on;
    rules = rules ? rules : has_buffers ? RELIES_ON_APARTNESS : RELIES_ON_THREADS;
    if (rules & RELIES_ON_THREADS)
        add_requirement(list, "no other thread writes it", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_REFLECTION)
        add_requirement(list, "reflection changes no final field", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_APARTNESS)
        add_requirement(list, "buffers that are reached apart do not overlap, and memory keeps its type",
                        SOURCE_ENVIRONMENT);
    if ((rules & RELIES_ON_STREAMS) && has_buffers)
        add_requirement(list, "no stream has a buffer or a callback of the caller's", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_POINTERS)
        add_requirement(list,
                        "pointers point at whole objects, those that it never tests are not null, and strings that it "
                        "only reads end in a zero",
                        SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_REFERENCES)
        add_requirement(list, "references that it never tests, and what collections hold, are not null",
                        SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_ROWS)
        add_requirement(list, "an array of arrays that it makes or measures as a rectangle is one", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_SIZES)
        add_requirement(list, "no array is to have more than Integer.MAX_VALUE elements", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_CALLBACKS)
        add_requirement(list, "equals, hashCode, compareTo and toString change nothing", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_HOOKS)
        add_requirement(list, "hooks that are named like malloc, realloc or free do what those do", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_OVERRIDES)
        add_requirement(list, "overrides keep the contracts of what they override", SOURCE_ENVIRONMENT);
    if (rules & RELIES_ON_LINKING)
        add_requirement(list, "no function that it calls is replaced when linking", SOURCE_ENVIRONMENT);
}

static RequirementList requirements_of(const Variant *whole, Assumptions set) {
    RequirementList list = {0};
    for (int i = 0; i < whole->assumed.count; i++) {
        const Clause *clause = whole->assumed.at[i];
        if (includes(set, i))
            add_requirement(&list, predicate_text(whole->node, &clause->predicate), clause->source);
    }
    if (set & bit(START))
        add_requirement(&list, "no code writes a global before main", SOURCE_ENVIRONMENT);
    if (set & bit(ENVIRONMENT))
        add_environment(whole->node, &list);
    if ((set & bit(ENVIRONMENT)) && whole->trusts_callees)
        add_requirement(&list, "the functions that it calls keep the invariants of types", SOURCE_ENVIRONMENT);
    return list;
}

RequirementList conditions_of_variant(const Variant *variant) {
    return requirements_of(variant, all_of(variant));
}

/* One decision, and the assumptions that are known to be enough for it. */
typedef struct {
    const Variant *whole;
    Decision *decision;
    Assumptions enough, trial;
    int next; /* the assumption to try without */
    int tried_in;
} Search;

typedef LIST(Search) SearchList;

/* Assumptions may stand in for each other, as `n <= 7` does for `n <= 8`, so they are given up one after another.
 * Decisions of one function that have got equally far share an analysis. */
static VariantList next_trials(SearchList searches) {
    VariantList trials = {0};
    int sets = 0;
    for (int i = 0; i < searches.count; i++) {
        Search *search = &searches.at[i];
        sets = i > 0 && search[-1].whole == search->whole ? sets : 0;
        while (search->next < MOST_ASSUMPTIONS && !(search->enough & bit(search->next)))
            search->next++;
        search->tried_in = NONE;
        if (search->next == MOST_ASSUMPTIONS)
            continue;
        search->trial = search->enough & ~bit(search->next++);
        for (const Search *other = search; other-- > searches.at && other->whole == search->whole;)
            search->tried_in =
                other->tried_in != NONE && other->trial == search->trial ? other->tried_in : search->tried_in;
        if (search->tried_in == NONE && search->trial != 0 && sets++ < MOST_SETS) {
            search->tried_in = trials.count;
            PUSH(trials, with_only(search->whole, search->trial));
        }
    }
    return trials;
}

static bool is_unfinished(SearchList searches) {
    EACH(search, searches) {
        if (search->next < MOST_ASSUMPTIONS)
            return true;
    }
    return false;
}

typedef struct {
    SearchList searches;
    VariantList trials;
} Round;

static void take_trial(Project *project, Variant *trial, void *context) {
    (void)project;
    const Round *round = context;
    EACH(search, round->searches) {
        if (search->tried_in == trial - round->trials.at && proves(trial, search->decision))
            search->enough = search->trial;
    }
}

void conditions_find(Project *project, VariantList variants, const Effort *effort) {
    SearchList searches = {0};
    EACH(variant, variants) {
        EACH(decision, variant->node->outcome->decisions) {
            if (decision->verdict == VERDICT_CONDITIONAL && decision->requirements.count == 0)
                PUSH(searches, ((Search){variant, decision, .enough = all_of(variant)}));
        }
    }
    /* To fail at deep effort takes long. */
    while (is_unfinished(searches) && !effort->pursues_obligations) {
        Round round = {searches, next_trials(searches)};
        variants_analyse(project, round.trials, effort, (Consumer){"naming conditions", take_trial, &round});
    }
    EACH(search, searches)
        search->decision->requirements = requirements_of(search->whole, search->enough);
}

static void add_text(TextList *texts, const char *text) {
    EACH(known, *texts) {
        if (strcmp(*known, text) == 0)
            return;
    }
    PUSH(*texts, text);
}

/* A contract shows what a verdict needs and what callers were told, and not each guess that happens to hold. */
void contracts_describe(Project *project) {
    EACH(node, project->nodes) {
        if (!node->outcome)
            continue;
        Contract *contract = &node->outcome->contract;
        EACH(decision, node->outcome->decisions) {
            EACH(requirement, decision->requirements) {
                if (requirement->source != SOURCE_ENVIRONMENT)
                    add_text(&contract->preconditions, requirement->text);
            }
        }
        EACH(clause, node->clauses) {
            bool is_shown = (*clause)->holds[TRUST_NOTHING] && (*clause)->source != SOURCE_ENVIRONMENT;
            if (is_shown)
                add_text((*clause)->is_postcondition ? &contract->postconditions : &contract->preconditions,
                         predicate_text(node, &(*clause)->predicate));
        }
        EACH(invariant, project->invariants) {
            bool is_proved = (*invariant)->holds[TRUST_NOTHING] && (*invariant)->unit == node->function->unit;
            if (is_proved && node_names_any(project, node, (*invariant)->fields))
                add_text(&contract->invariants, predicate_text(node, &(*invariant)->predicate));
        }
    }
}
