/* A front end that compiles one class at a time cannot know which callees a project has. So its blocks say what holds
 * of any callee, and its links say what to put in their place when the callee has a body or a contract here. */
#include "engine/project/private.h"

/* A contract of a supertype's method holds of this one only if it speaks for overrides. */
static bool name_row(const Project *project, Statement *call) {
    for (int i = 0; project->library && i < call->rows->count; i++) {
        call->callee = call->rows->at[i];
        const Row *row = library_row(project->library, call);
        if (row && (i == 0 || row->is_overridable))
            return true;
    }
    return false;
}

/* False when the callee is not known. */
static bool append_call(const Project *project, Statement call, StatementList *code) {
    static const Effect BARRIER = {CAUSE_BARRIER, .kind = ""};
    const Node *callee = call.rows ? NULL : node_called(project, &call);
    if (call.rows ? !name_row(project, &call) : !callee || callee->is_overridden)
        return false;
    if (callee && call.may_initialise && callee->function->has_initialiser) {
        Statement initialiser = {OP_FORGET, NONE, .group = NONE, .effect = &BARRIER, .origin = ORIGIN_APPROX};
        initialiser.barrier = true;
        initialiser.site = call.site;
        PUSH(initialiser.operands, operand_of(OPERAND_ABSENT));
        PUSH(initialiser.operands, operand_of(OPERAND_ABSENT));
        PUSH(*code, initialiser);
    }
    PUSH(*code, call);
    return true;
}

/* Appends nothing unless all of its callees are known. */
static bool append_link(const Project *project, const Patch *link, StatementList *code) {
    int count = code->count;
    EACH(statement, link->code) {
        if (statement->op != OP_CALL || (statement->callee && statement->callee[0] == '\\')) {
            PUSH(*code, *statement);
        } else if (!append_call(project, *statement, code)) {
            code->count = count;
            return false;
        }
    }
    return true;
}

static void link_block(const Project *project, const Function *original, int block, StatementList *code) {
    StatementList own = original->blocks.at[block].code;
    int next = 0;
    EACH(link, original->links) {
        if (link->block != block || link->first < next)
            continue;
        while (next < link->first)
            PUSH(*code, own.at[next++]);
        next += append_link(project, link, code) ? link->count : 0;
    }
    while (next < own.count)
        PUSH(*code, own.at[next++]);
}

void links_resolve(const Project *project, Node *node) {
    node->function->escapes &= !node->function->has_linked_callers;
    if (node->addressed->links.count == 0)
        return;
    Function *linked = function_without_code(node->addressed);
    for (int b = 0; b < linked->blocks.count; b++)
        link_block(project, node->addressed, b, &linked->blocks.at[b].code);
    link_finish(linked);
    node->addressed = linked;
}
