/* A witness in SV-COMP's YAML format 2.0: the invariants that are C expressions, or the place of a refuted assert. Text
 * is written as JSON strings, which are YAML too. */
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/sha256_hex.h"
#include "engine/evidence/formats.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* What the analyses have said so far; the metadata that must come first depends on it. */
static json_object *invariants;
static json_object *target;

static const char *quoted(const char *text) {
    json_object *string = json_object_new_string(text);
    const char *result = arena_format("%s", json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
    return result;
}

static const char *location(Site site, const char *indent) {
    return arena_format("%slocation:\n%s  file_name: %s\n%s  line: %d\n%s  function: %s\n", indent, indent,
                        quoted(site.function->file), indent, site.line, indent, quoted(site.function->name));
}

static bool is_inlined_once(const Analysis *analysis, Site site) {
    int copies = 0;
    EACH(loop, analysis->flow->loops) {
        Site other = analysis->function->blocks.at[loop->head].site;
        copies += other.function == site.function && other.block == site.block;
    }
    return copies == 1;
}

void emit_witness(FILE *out, Analysis *analysis) {
    (void)out;
    invariants = invariants ? invariants : json_object_new_array();
    for (int loop = 0; loop < analysis->flow->loops.count; loop++) {
        int head = analysis->flow->loops.at[loop].head;
        Site site = loop_site(analysis->function, head);
        TextList facts = is_inlined_once(analysis, site) ? evidence_facts(analysis, loop) : (TextList){0};
        EACH(fact, facts) {
            if (strchr(*fact, '\\'))
                continue;
            const char *entry = arena_format(
                "    - invariant:\n        type: loop_invariant\n%s        value: %s\n        format: c_expression\n",
                location(site, "        "), quoted(*fact));
            json_object_array_add(invariants, json_object_new_string(entry));
        }
    }
    EACH(finding, analysis->findings) {
        Site site = finding->statement->site;
        if (!target && finding->kind == CHECK_ASSERT && finding->verdict == VERDICT_REFUTED)
            target = json_object_new_string(location(site, "            "));
    }
}

static const char *hash_of_file(const char *path) {
    size_t size = 0;
    char *bytes = fs_read_file(path, &size);
    const char *text = sha256_hex(bytes ? bytes : "", size);
    free(bytes);
    return text;
}

static void write_metadata(FILE *out, UnitList units) {
    char now[32];
    time_t seconds = time(NULL);
    strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime(&seconds));
    const char *id = hash_of_file(units.at[0]->file);
    fprintf(out, "  metadata:\n    format_version: \"2.0\"\n    uuid: \"%08x-%.4s-4%.3s-8%.3s-%.12s\"\n",
            (unsigned)seconds, id, id + 4, id + 7, id + 10);
    fprintf(out, "    creation_time: \"%s\"\n    producer:\n      name: Holdfast\n      version: \"%s\"\n", now,
            HOLDFAST_VERSION);
    fputs("    task:\n      input_files:\n", out);
    EACH(unit, units)
        fprintf(out, "        - %s\n", quoted((*unit)->file));
    fputs("      input_file_hashes:\n", out);
    EACH(unit, units)
        fprintf(out, "        %s: \"%s\"\n", quoted((*unit)->file), hash_of_file((*unit)->file));
    fputs("      specification: \"G ! call(reach_error())\"\n", out);
    fprintf(out, "      data_model: %s\n      language: C\n",
            units.at[0]->language.pointer_bits == 32 ? "ILP32" : "LP64");
}

void emit_witness_end(FILE *out, UnitList units) {
    fprintf(out, "- entry_type: %s\n", target ? "violation_sequence" : "invariant_set");
    write_metadata(out, units);
    if (target) {
        fprintf(
            out,
            "  content:\n    - segment:\n        - waypoint:\n            type: target\n            action: follow\n%s",
            json_text(target, ""));
        return;
    }
    fputs(json_count(invariants) > 0 ? "  content:\n" : "  content: []\n", out);
    for (int i = 0; i < json_count(invariants); i++)
        fputs(json_text(json_item(invariants, i), ""), out);
}
