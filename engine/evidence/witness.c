/* A witness in SV-COMP's YAML format 2.0: the invariants that are C expressions, or the place of a refuted assert. */
#include "common/alloc.h"
#include "common/fs.h"
#include "common/sha256_hex.h"
#include "engine/evidence/annotations.h"
#include "engine/evidence/formats.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The first refuted assert. The metadata that must come first depend on whether there is one. */
static Site target;

/* YAML is Unicode, and a file's name is any bytes. One that is no character becomes the character with its number. */
static const char *quoted(const char *text) {
    char *printable = alloc_printable(text);
    const char *result = "";
    for (size_t i = 0; text[i]; i++) {
        if (printable[i] != text[i])
            result = arena_format("%s\\x%02x", result, (unsigned char)text[i]);
        else
            result = arena_format("%s%s%c", result, strchr("\"\\", text[i]) ? "\\" : "", text[i]);
    }
    free(printable);
    return arena_format("\"%s\"", result);
}

static void write_location(FILE *out, Site site, int column, const char *indent) {
    fprintf(out, "%slocation:\n%s  file_name: %s\n", indent, indent, quoted(site.function->file));
    fprintf(out, "%s  line: %d\n", indent, site.line);
    if (column > 0)
        fprintf(out, "%s  column: %d\n", indent, column);
    fprintf(out, "%s  function: %s\n", indent, quoted(site.function->name));
}

void emit_witness(FILE *out, Analysis *analysis) {
    (void)out;
    annotations_gather(analysis, witness_facts);
    EACH(finding, analysis->findings) {
        if (!target.function && finding->kind == CHECK_ASSERT && finding->verdict == VERDICT_REFUTED &&
            !analysis->function->is_inner_root)
            target = finding->statement->site;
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

static void write_invariants(FILE *out) {
    AnnotationList annotations = annotations_gathered();
    bool is_empty = true;
    fputs("  content:", out);
    EACH(annotation, annotations) {
        EACH(fact, annotation->facts) {
            fputs(is_empty ? "\n" : "", out);
            fputs("    - invariant:\n        type: loop_invariant\n", out);
            write_location(out, annotation->site, annotation->column, "        ");
            fprintf(out, "        value: %s\n        format: c_expression\n", quoted(*fact));
            is_empty = false;
        }
    }
    fputs(is_empty ? " []\n" : "", out);
}

void emit_witness_end(FILE *out, UnitList units) {
    fprintf(out, "- entry_type: %s\n", target.function ? "violation_sequence" : "invariant_set");
    write_metadata(out, units);
    if (!target.function) {
        write_invariants(out);
        return;
    }
    fputs("  content:\n    - segment:\n        - waypoint:\n", out);
    fputs("            type: target\n            action: follow\n", out);
    write_location(out, target, 0, "            ");
}
