#!/usr/bin/env bash
# Every #include points the way that the tables of docs/architecture.md say, and no files of the engine call each other
# in a circle.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# rows HEADING: the rows of the table whose first column has this heading, without their backquotes.
rows() {
    tr -d '`' <"$repository/docs/architecture.md" | sed -n "\\#^| $1 |#,/^\$/p" | tail -n +3
}

# includes ROOT FOLDER: "FILE:HEADER" for each include of a header by its path from the root.
includes() {
    (cd "$1" && grep -rE --include='*.[ch]' --include='*.cc' '^#include "[^"]*/' "$2") | sed 's/#include "//; s/".*//'
}

# Each of these prints what breaks its table, in the tree at ROOT.
wrong_between_folders() {
    local folder uses file header
    while IFS='|' read -r _ folder _ uses _; do
        folder=${folder// /}
        [[ -d $1/$folder ]] || continue
        while IFS=: read -r file header; do
            [[ " $folder ${uses//[,\']/ } " == *" ${header%%/*} "* ]] || echo "$file includes $header"
        done < <(includes "$1" "$folder")
    done < <(rows Folder)
}

wrong_within_engine() {
    local -A rank
    local row=0 parts part file header from to
    while IFS='|' read -r _ parts _; do
        row=$((row + 1))
        for part in ${parts//,/ }; do
            rank[$part]=$row
        done
    done < <(rows 'In engine/')
    while IFS=: read -r file header; do
        IFS=/ read -r _ from _ <<<"$file"
        IFS=/ read -r _ to _ <<<"$header"
        if [[ -z ${rank[$from]:-} ]]; then
            echo "$file is in no row"
        elif [[ $header == engine/* && ${rank[$to]:-0} -gt ${rank[$from]} ]]; then
            echo "$file includes $header"
        fi
    done < <(includes "$1" engine)
}

# uses OBJECT...: "USER DEFINER" for each symbol that one of the objects takes from another.
uses() {
    nm --print-file-name --extern-only --format=posix "$@" | awk '
        $3 == "U" { users[$1, $2] = 1 }
        $3 != "U" { definer[$2] = $1 }
        END { for (use in users) { split(use, part, SUBSEP); if (part[2] in definer) print part[1], definer[part[2]] } }'
}

test_the_files_of_the_engine_form_no_cycle() {
    local objects
    mapfile -t objects < <(cd "$repository/engine" && find . -name '*.c' ! -path ./main.c -printf '%P.o\n')
    (cd "$build/engine/CMakeFiles/holdfast-analysis.dir" && uses "${objects[@]}") >pairs
    has pairs '^schedule/schedule.c.o: teach/'
    expect 0 tsort pairs
}

test_a_cycle_is_found() {
    echo 'void b(void); void a(void) { b(); }' >a.c
    echo 'void a(void); void b(void) { a(); }' >b.c
    gcc -c a.c b.c
    uses a.o b.o >pairs
    expect 1 tsort pairs
}

test_a_folder_includes_only_those_that_it_uses() {
    equal "$(wrong_between_folders "$repository")" ''
}

test_a_part_of_the_engine_includes_only_earlier_ones() {
    equal "$(wrong_within_engine "$repository")" ''
}

test_wrong_directions_are_found() {
    mkdir -p cache engine/term engine/new
    printf '#include "%s"\n' common/fs.h engine/term/term.h >cache/a.c
    printf '#include "%s"\n' engine/random.h engine/driver/driver.h >engine/term/b.c
    equal "$(wrong_between_folders .)" 'cache/a.c includes engine/term/term.h'
    equal "$(wrong_within_engine .)" 'engine/term/b.c includes engine/driver/driver.h'
    mv engine/term/b.c engine/new
    equal "$(wrong_within_engine . | uniq)" 'engine/new/b.c is in no row'
}

run_tests "$@"
