/* The plugin loads only into its own GCC, which must then stand in for a build's Clang or other GCC. That is sound only
 * when both have the same target, so that `char` and `long` are the same, and when the source does not ask which of
 * them reads it, as `#ifdef __clang__` does. */
#include "cli/lower/c.h"
#include "cli/lower/preprocessed.h"
#include "cli/message.h"
#include "common/alloc.h"
#include "common/json_fields.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define DEFINE "#define "

/* What the compiler prints, malloc'd; NULL when it fails. */
static char *ask(const Words *compiler, const Words *flags, const char *question) {
    Words command = {0};
    words_add_all(&command, compiler);
    words_add_all(&command, flags);
    words_add_split(&command, question);
    ProcessResult result;
    char *answer = NULL;
    if (process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result))
        answer = alloc_copy(result.output);
    process_result_free(&result);
    words_free(&command);
    return answer;
}

/* One target has several names, such as x86_64-pc-linux-gnu and x86_64-redhat-linux. */
static char *plain_target(const char *target) {
    static const char filler[] = "@(pc|unknown|none|redhat|suse|conda|alpine|gnu|)";
    char *copy = alloc_prefix(target, strcspn(target, "\n"));
    Words parts = {0};
    for (char *rest = copy; rest;) {
        const char *part = strsep(&rest, "-");
        if (fnmatch(filler, part, FNM_EXTMATCH) != 0)
            words_add(&parts, part);
    }
    char *plain = words_joined(&parts);
    words_free(&parts);
    free(copy);
    return plain;
}

static bool is_same_target(const char *one, const char *other) {
    char *plain_one = plain_target(one);
    char *plain_other = plain_target(other);
    bool is_same = strcmp(plain_one, plain_other) == 0;
    free(plain_other);
    free(plain_one);
    return is_same;
}

/* Where `gcc`, `cc` or `clang` starts in a name such as arm-none-eabi-gcc-12. */
static const char *family_in(const char *name) {
    const char *family = name;
    for (const char *dash = name; (dash = strchr(dash, '-')); dash++)
        if (fnmatch("-@(gcc|cc|clang)?(-*)", dash, FNM_EXTMATCH) == 0)
            family = dash + 1;
    return family;
}

/* A compiler that is not installed is known only by its name. NULL when that has no target in it. */
static char *target_of_build(const BuildCommand *build, const Words *compiler) {
    if (build->target)
        return alloc_copy(build->target);
    char *target = ask(compiler, &(Words){0}, "-dumpmachine");
    const char *family = family_in(build->compiler);
    if (!target && family > build->compiler)
        target = alloc_prefix(build->compiler, (size_t)(family - 1 - build->compiler));
    return target;
}

static bool has_same_target(const Recipe *recipe, const Words *compiler, const char *own_name) {
    char *wanted = target_of_build(&recipe->build, compiler);
    char *own = wanted ? ask(&recipe->compiler, &(Words){0}, "-dumpmachine") : NULL;
    bool is_same = !wanted || (own && is_same_target(wanted, own));
    if (!own && wanted)
        complain("%s does not say what its target is", own_name);
    else if (!is_same)
        complain("%s is built by %s for %.*s, but %s compiles for %.*s; HOLDFAST_CC can name a GCC for that target, "
                 "once Holdfast is built with it in HOLDFAST_COMPILERS",
                 recipe->source, recipe->build.compiler, (int)strcspn(wanted, "\n"), wanted, own_name,
                 (int)strcspn(own, "\n"), own);
    free(own);
    free(wanted);
    return is_same;
}

/* For each macro that is defined before the source starts, its definition as -D takes it. NULL when unknown. */
static json_object *predefined_macros(const Words *compiler, const Words *flags) {
    char *text = ask(compiler, flags, "-w -E -dM -xc /dev/null");
    json_object *macros = text ? json_object_new_object() : NULL;
    for (char *rest = text; rest;) {
        char *line = strsep(&rest, "\n");
        if (!word_starts_with(line, DEFINE))
            continue;
        char *definition = line + strlen(DEFINE);
        char *name = alloc_prefix(definition, strcspn(definition, "( "));
        char *blank = strchr(definition, ' ');
        if (blank)
            *blank = '=';
        json_set_text(macros, name, definition);
        free(name);
    }
    free(text);
    return macros;
}

/* The compilers spell the same limits and types in their own ways, so only plain numbers are compared. */
static bool are_different_numbers(const char *one, const char *other) {
    const char *values[] = {strchr(one, '='), strchr(other, '=')};
    unsigned long long numbers[2];
    for (int i = 0; i < 2; i++) {
        char *end;
        if (!values[i] || !isdigit((unsigned char)values[i][1]))
            return false;
        numbers[i] = strtoull(values[i] + 1, &end, 0);
        if (end[strspn(end, "UL")])
            return false;
    }
    return numbers[0] != numbers[1];
}

static void add_differences(Words *disguise, json_object *own, json_object *wanted) {
    json_object_object_foreach(own, own_name, unused) {
        (void)unused;
        if (!json_field(wanted, own_name))
            words_add_format(disguise, "-U%s", own_name);
    }
    json_object_object_foreach(wanted, name, definition) {
        const char *present = json_text(json_field(own, name), NULL);
        if (!present || are_different_numbers(present, json_text(definition, "")))
            words_add_format(disguise, "-D%s", json_text(definition, ""));
    }
}

/* All that the name of a compiler tells. */
static void add_guesses(Words *disguise, const char *family) {
    const char *dash = strchr(family, '-');
    long version = dash ? strtol(dash + 1, NULL, 10) : 0;
    if (word_starts_with(family, "clang")) {
        words_add_split(disguise, "-D__clang__ -D__llvm__ -D__GNUC__=4 -D__GNUC_MINOR__=2");
        words_add_format(disguise, "-D__clang_major__=%ld", version);
    } else if (version > 0) {
        words_add_format(disguise, "-D__GNUC__=%ld", version);
    }
}

/* The flags under which the recipe's GCC has the macros of the build's compiler. */
static Words disguise_for(const Recipe *recipe, const Words *compiler) {
    /* Forced headers are left out: what they define is the project's, and may depend on the compiler. */
    Words flags = {0};
    for (size_t i = 0; i < recipe->build.flags.count; i++)
        if (fnmatch("-@([fmO]*|std=*|ansi|pthread)", recipe->build.flags.items[i], FNM_EXTMATCH) == 0)
            words_add(&flags, recipe->build.flags.items[i]);
    json_object *own = predefined_macros(&recipe->compiler, &flags);
    /* Clang has -m flags that write files, so it gets only what GCC accepts. */
    json_object *wanted = own ? predefined_macros(compiler, &flags) : NULL;

    Words disguise = {0};
    if (own && wanted)
        add_differences(&disguise, own, wanted);
    else
        add_guesses(&disguise, family_in(recipe->build.compiler));
    /* These are built into Clang, which does not list them. */
    if (disguise.count > 0 && word_is_among("-D__GNUC__=4", words_argv(&disguise)))
        words_add_split(&disguise, "-D__has_feature(x)=1 -D__has_extension(x)=1 -D__has_warning(x)=1");
    json_object_put(wanted);
    json_object_put(own);
    words_free(&flags);
    return disguise;
}

/* Both runs are of one preprocessor, which marks what system headers supply. Those ask for the compiler all the time,
 * and give each the same meaning; but with _FORTIFY_SOURCE they would also rename the project's calls. */
static bool reads_the_same(const Recipe *recipe, const Words *disguise, const char *own_name) {
    static const char last_flags[] = WITH_ASSERTS ",-U_FORTIFY_SOURCE";
    Recipe disguised = *recipe;
    disguised.flags = (Words){0};
    words_add_all(&disguised.flags, disguise);
    words_add_all(&disguised.flags, &recipe->flags);
    char *own = recipe_preprocess(recipe, last_flags, recipe->source);
    char *other = own ? recipe_preprocess(&disguised, last_flags, recipe->source) : NULL;

    /* Why a source fails even without the disguise is told when it is compiled. */
    char *place = NULL;
    if (own)
        place = other ? preprocessed_difference(own, other, (Disregard){.system_text = true, .hints = true})
                      : alloc_copy(recipe->source);
    bool is_same = place == NULL;
    if (!is_same)
        complain("%s is built by %s, and at %s its text depends on the compiler, but only %s can analyse it; "
                 "to accept that reading, give the flags after --",
                 recipe->source, recipe->build.compiler, place, own_name);
    free(place);
    free(other);
    free(own);
    words_free(&disguised.flags);
    return is_same;
}

bool stand_in_agrees(const Recipe *recipe) {
    Words compiler = {0};
    words_add(&compiler, recipe->build.compiler);
    char *own_name = words_joined(&recipe->compiler);
    bool agrees = has_same_target(recipe, &compiler, own_name);
    if (agrees) {
        Words disguise = disguise_for(recipe, &compiler);
        agrees = disguise.count == 0 || reads_the_same(recipe, &disguise, own_name);
        words_free(&disguise);
    }
    free(own_name);
    words_free(&compiler);
    return agrees;
}
