/* All that a run was given, as data from which a program can be written that makes the real code run the same way.
 * docs/ir.md describes the fields, under "Test cases". */
#ifndef HOLDFAST_ENGINE_EXEC_TEST_CASE_H
#define HOLDFAST_ENGINE_EXEC_TEST_CASE_H

#include "engine/exec/difference.h"
#include "engine/library/library.h"

/* A run's addresses are made up, so a pointer is an offset into an object, or what an earlier call returned. */
typedef struct {
    enum { CASE_ANY, CASE_NUMBER, CASE_OBJECT, CASE_RESULT } kind;
    Type type;
    Wide number; /* or the offset */
    int index;   /* of the object or the call */
} CaseValue;

/* Bytes that the run read before anything had written them. */
typedef struct {
    const char *name, *path; /* each may be NULL */
    int argument;            /* for a reply: the pointer from which the offset counts */
    int64_t offset;
    int size;
    CaseValue value;
} CaseCell;

typedef LIST(CaseCell) CaseCells;

typedef struct {
    const char *name, *type;
    const Object *global;   /* NULL for an object that the caller makes */
    const Unit *unit;       /* of a global */
    int64_t size;           /* negative when nothing decided it */
    int64_t low, high;      /* the bytes that the run touched lie between these */
    int64_t letters;        /* of the string in it, or NONE */
    const char *class_name; /* in Java, where the run chose it */
    bool has_plain_constructor;
    int region;
    CaseCells cells;
} CaseObject;

typedef struct {
    const Variable *parameter; /* NULL when it is not modelled */
    CaseValue value;
} CaseArgument;

typedef struct {
    const Function *function;
    LIST(CaseArgument) arguments;
} CaseCall;

/* What one call of a function outside the project did, such as `getchar`. */
typedef struct {
    const char *callee; /* NULL for a call through a pointer that was an input */
    CaseValue result;
    CaseCells cells;
    int filled; /* the argument under which the failing call may write too many bytes, or NONE */
    int64_t filled_size;
} CaseReply;

typedef struct TestCase {
    LIST(CaseObject) objects;
    LIST(CaseCall) calls;
    LIST(CaseReply) replies;
    TextList uncontrolled; /* inputs that no caller can set, such as uninitialised memory */
    bool is_confirmed;     /* the run got as far as its failure */
    const char *failing_callee;
    const char *obstacle; /* why there is no test case after all, or NULL */
    /* Of a comparison: what the old version does. For memory, the cell's `argument` is the number of its object. */
    Expectation expected;
    CaseCell expected_cell;
} TestCase;

/* For the observer of a run in a world. `failure` is NULL when the run has ended without one. It lies in the current
 * arena. */
TestCase *test_case_of_run(Machine *machine, const Library *library, const Failure *failure);
/* At the end of the second run of a comparison. */
void test_case_expect(TestCase *test_case, Machine *machine, Expectation expected);

#endif
