/* The engine's reply, after it has been checked against the unit. */
#ifndef HOLDFAST_PLUGIN_INJECT_PLAN_H
#define HOLDFAST_PLUGIN_INJECT_PLAN_H

#include "gcc-plugin/ir.h"

namespace holdfast {

enum Form {
    FORM_VARIABLE,
    FORM_CONSTANT,
    FORM_ARITHMETIC,
    FORM_WRAP,
    FORM_ENTRY,
    FORM_ELEMENT,
    FORM_PAST,
    FORM_RESULT,
    FORM_COMPARISON,
    FORM_AND,
    FORM_OR,
    FORM_SWEEP, /* its parts are the counter at the loop's entry and now, its step, and a condition */
};

/* A condition or a number. "False" is an `or` of nothing. */
struct Expression {
    Form form = FORM_OR;
    tree_code code = ERROR_MARK; /* of arithmetic or a comparison */
    Type type;                   /* of a number; for a comparison, of its sides */
    int variable = NONE;
    tree value = NULL_TREE; /* a constant, or the register that injection saves an entry value in */
    std::vector<Expression> parts;
};

/* A model's assertion, with C's types. Its code is also INTEGER_CST, VAR_DECL, ARRAY_REF or COND_EXPR. */
struct Formula {
    tree_code code = ERROR_MARK;
    Type type;
    int variable = NONE;
    tree value = NULL_TREE;
    std::vector<Formula> parts;
};

/* An edge, or with `to` of NONE the start of a block. */
struct Point {
    int from = NONE;
    int to = NONE;
};

struct Value {
    std::string name;
    Expression number;
};

struct Check {
    const Function *function = nullptr;
    std::string grade;
    std::string where;
    std::string text;
    std::string result; /* where it stands in the record; empty without one */
    int head = NONE;
    std::vector<Point> entries;
    std::vector<Point> points;
    std::vector<greturn *> returns; /* that it stands before, besides its points */
    size_t probe = 0;               /* where in the trace its failures are noted; 0 when they are reported */
    Expression condition;
    const Slot *slot = nullptr; /* with one, the formula takes the place of the condition */
    Formula formula;
    std::vector<Value> values;
};

struct Warning {
    location_t location;
    std::string text;
};

const char *const RESULTS_ARE_NOT_CHECKED = "facts about a result are not compiled into C";

/* The file that probes write to. */
struct TraceFile {
    std::string path; /* empty when there is none */
    size_t size = 0;
};

struct Plan {
    TraceFile trace;
    std::string record;                           /* its path, or empty */
    std::map<std::string, const char *> left_out; /* by a check's `result`, why it is not compiled in */
    std::string notice;
    std::string dry_run;
    std::vector<Warning> warnings;
    std::vector<Check> checks;
    std::set<const Statement *> proved; /* obligations that need no check */
};

/* Null on success; otherwise what is wrong, and nothing of the plan but `record` may be used. The unit gains the
 * variables that the engine made for memory. */
const char *read_plan(Unit &unit, json_object *reply, Plan &plan);

} // namespace holdfast

#endif
