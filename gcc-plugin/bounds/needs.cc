/* Lists what a statement needs of the objects that it touches, less what the engine has proved. */
#include "gcc-plugin/bounds/bounds.h"

#include "gcc-plugin/lower/lower.h"

namespace holdfast {

static const int WHOLE_OPERAND = -1;

static int count_indexes(tree reference) {
    int count = 0;
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
        count += TREE_CODE(reference) == ARRAY_REF;
    return count;
}

static void note_index(Verdicts &verdicts, const Statement &check, unsigned operand, bool is_proved) {
    tree reference = gimple_op(check.source, operand);
    unsigned uid = gimple_uid(check.source);
    int depth = 0;
    tree part = reference;
    for (; part != check.indexed && handled_component_p(part); part = TREE_OPERAND(part, 0))
        depth++;
    if (part != check.indexed)
        return;
    const Operand &length = check.operands[1];
    if (length.is_constant && !is_proved)
        verdicts.open_indexes[Subject(uid, operand, depth)] = length.value;
    /* Only a variable-length array has no constant length. Its one index settles the whole access. */
    if (!length.is_constant && is_proved && count_indexes(reference) == 1)
        verdicts.inside.insert(Subject(uid, operand, WHOLE_OPERAND));
}

static void note_verdict(Verdicts &verdicts, const Statement &check, bool is_proved) {
    for (unsigned i = 0; i < gimple_num_ops(check.source); i++) {
        tree operand = gimple_op(check.source, i);
        if (operand && check.indexed)
            note_index(verdicts, check, i, is_proved);
        else if (operand && operand == check.enclosed && is_proved)
            verdicts.inside.insert(Subject(gimple_uid(check.source), i, WHOLE_OPERAND));
    }
}

void note_verdicts(Verdicts &verdicts, const Function &function, const std::set<const Statement *> &proved) {
    for (const Block &block : function.blocks) {
        for (const Statement &statement : block.code) {
            if (statement.source && (statement.indexed || statement.enclosed))
                note_verdict(verdicts, statement, proved.count(&statement) != 0);
        }
    }
}

/* Inner arrays come first, as the program evaluates them. */
static void add_indexes(const Verdicts &verdicts, gimple *statement, unsigned operand, tree part, int depth,
                        std::vector<Need> &needs) {
    if (!handled_component_p(part))
        return;
    add_indexes(verdicts, statement, operand, TREE_OPERAND(part, 0), depth + 1, needs);
    auto open = verdicts.open_indexes.find(Subject(gimple_uid(statement), operand, depth));
    if (open == verdicts.open_indexes.end() || TREE_CODE(part) != ARRAY_REF)
        return;
    Address index = {NULL_TREE, NULL_TREE, as_size(TREE_OPERAND(part, 1))};
    needs.push_back({statement, RULE_INDEX, part, index, size_int(open->second)});
}

/* The part of `s->a[i].x` that the indexes' own checks keep the access in: here `s->a`. Null when an index has none. */
static tree fixed_part_of(tree reference) {
    tree fixed = reference;
    for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0)) {
        if (TREE_CODE(part) != ARRAY_REF || TREE_CODE(TREE_OPERAND(part, 1)) == INTEGER_CST)
            continue;
        if (!has_reliable_length(TREE_OPERAND(part, 0)))
            return NULL_TREE;
        fixed = TREE_OPERAND(part, 0);
    }
    return fixed;
}

static HOST_WIDE_INT reach_of(const Address &address, HOST_WIDE_INT bytes) {
    bool is_near = tree_fits_uhwi_p(address.offset) && tree_to_uhwi(address.offset) < INT_MAX;
    return is_near && bytes >= 0 && bytes < INT_MAX ? tree_to_shwi(address.offset) + bytes : -1;
}

/* GCC merges tests of neighbouring fields into one BIT_FIELD_REF, which may be wider than what the program reads. */
static void add_value(gimple *statement, tree reference, std::vector<Need> &needs) {
    HOST_WIDE_INT bytes = -1;
    Address address = address_of(reference, &bytes);
    if (bytes <= 0 || TREE_CODE(reference) == BIT_FIELD_REF)
        return;
    Need need = {statement, RULE_VALUE, reference, address, size_int(bytes)};
    if (tree fixed = fixed_part_of(reference)) {
        Address start = address_of(fixed, &bytes);
        need.reach = reach_of(start, bytes);
    }
    needs.push_back(need);
}

static bool is_proved_inside(const Verdicts &verdicts, const Need &need) {
    for (unsigned i = 0; i < gimple_num_ops(need.statement); i++) {
        if (gimple_op(need.statement, i) == need.subject)
            return verdicts.inside.count(Subject(gimple_uid(need.statement), i, WHOLE_OPERAND)) != 0;
    }
    return false;
}

std::vector<Need> needs_of(const Verdicts &verdicts, gimple *statement) {
    std::vector<Need> needs;
    bool may_access = is_gimple_call(statement) || (is_gimple_assign(statement) && !gimple_clobber_p(statement));
    if (!may_access || gimple_uid(statement) == 0)
        return needs;
    /* The first operand is what is written, which happens last. A call may end the program before it does. */
    unsigned written = is_gimple_call(statement) ? 1 : 0;
    for (unsigned i = gimple_num_ops(statement); i-- > written;) {
        tree operand = gimple_op(statement, i);
        if (!operand || !REFERENCE_CLASS_P(operand))
            continue;
        add_indexes(verdicts, statement, i, operand, 0, needs);
        add_value(statement, operand, needs);
    }
    if (gcall *call = dyn_cast<gcall *>(statement))
        add_library_needs(call, needs);
    for (Need &need : needs) {
        bool is_limited = need.rule == RULE_BYTES || need.rule == RULE_FORMAT || is_input(need.rule);
        if (is_limited && need.length && tree_fits_shwi_p(need.length))
            need.reach = reach_of(need.address, tree_to_shwi(need.length));
    }
    auto is_proved = [&](const Need &need) { return need.rule != RULE_INDEX && is_proved_inside(verdicts, need); };
    needs.erase(std::remove_if(needs.begin(), needs.end(), is_proved), needs.end());
    for (Need need : std::vector<Need>(needs)) {
        need.address = counted_address(need);
        if (need.address.counted)
            needs.insert(needs.begin(), need);
    }
    return needs;
}

} // namespace holdfast
