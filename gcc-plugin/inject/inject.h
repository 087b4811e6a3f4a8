/* What the parts of injection share. inject_checks is the way in. */
#ifndef HOLDFAST_PLUGIN_INJECT_INJECT_H
#define HOLDFAST_PLUGIN_INJECT_INJECT_H

#include "common/settings.h"
#include "gcc-plugin/inject/plan.h"

namespace holdfast {

/* Where new statements go: the end of a block. */
struct Cursor {
    const Function *function;
    basic_block block;
    location_t location;
    tree past;               /* in a sweep, the register that goes over the counter's values */
    tree result = NULL_TREE; /* before a return, its operand */
};

/* The function that a failed check calls, as `handler(site, check_number, value, …)`. */
struct Handler {
    tree decl = NULL_TREE;
    size_t value_count = 0;
};

/* What a file's probes use. */
struct Tracers {
    std::map<size_t, tree> by_count; /* the function that they call, by their number of values */
    std::map<size_t, tree> paces;    /* each one's counters, by its place in the trace */
};

/* What all of a file's checks share. */
struct Injection {
    Handler handler;
    Tracers tracers;
    const char *on_fail = nullptr;
    bool traps = false;       /* there is no handler */
    std::vector<Check> sites; /* by the number that the handler is given */
};

/* inject.cc. The checks that cannot be injected join the plan's `left_out`. */
void inject_checks(const Unit &unit, Plan &plan, const Settings *settings);
size_t add_site(Injection &injection, const Check &check);
/* Ends the cursor's block. If the failure is only logged, control goes on at `after`. */
void emit_failure(Injection &injection, const Cursor &cursor, size_t site, const std::vector<tree> &values,
                  basic_block after);
edge split_before(gimple *statement);
/* The function is GCC's current one between these two. */
void begin_changes(cgraph_node *node);
void end_changes(cgraph_node *node);
/* What is known to be left out before there is a plan. */
std::vector<Omission> foreseen_omissions(const Settings *settings);

/* evaluate.cc */
void append(const Cursor &cursor, gimple *statement);
basic_block new_block_after(basic_block previous);
tree unsigned_type_of(Type type);
tree exact_type_of(Type type);
tree read_variable(const Cursor &cursor, int number);
tree read_element(const Cursor &cursor, int array, tree index);
tree evaluate(const Cursor &cursor, const Expression &number);
tree evaluate_for_display(const Cursor &cursor, const Expression &number);
void branch_on(const Cursor &cursor, const Expression &condition, basic_block if_true, basic_block if_false);

/* formula.cc */
void branch_on_formula(const Cursor &cursor, const Formula &formula, basic_block if_true, basic_block if_false);

/* handler.cc */
void declare_handler(Handler &handler);
void define_handler(const Handler &handler, const std::vector<Check> &checks);
bool only_logs(const std::string &grade, const char *on_fail);
tree site_of(const Check &check, const char *on_fail);

/* For a function that Holdfast adds: no sanitizer, profiler or inliner touches it. */
void keep_out_of_the_way(tree decl);

/* tracer.cc. emit_probe ends the cursor's block. */
void emit_probe(Tracers &tracers, const Cursor &cursor, const Check &check, basic_block after);
void define_tracers(const Tracers &tracers, const TraceFile &trace);

/* temporaries.cc; the variable may be NONE */
bool needs_unset_temporary(const Function &function, int variable, Point point);
bool needs_unset_temporary(const Function &function, int variable, gimple *before);

} // namespace holdfast

#endif
