#!/usr/bin/env bash
# Has a release write the fixtures for one project. They stand for files that users keep, so never write them again with a
# later build, and never edit their sources.
#
#     HOLDFAST_BUILD=RELEASE write.sh c|java
language=$1
# shellcheck source=tests/released/support.sh
source "$(dirname "$0")/support.sh"

run_project() {
    if [[ $language == java ]]; then
        java -ea -cp classes Main
    else
        gcc main.o text.o && ./a.out
    fi
}

write_fixtures() {
    cp "$fixtures"/*."$language" "$fixtures/holdfast.conf" .
    holdfast corpus . >holdfast.corpus
    serve_suggestions
    build_project
    run_project 2>failures
    holdfast suppress failures
    build_project
    holdfast accept records
    holdfast report --format json records >report.json
    cp -r records holdfast.{corpus,facts,suppressions} report.json "$fixtures"
}

run_tests write_fixtures
