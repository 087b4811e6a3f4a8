# shellcheck shell=bash
# What writing the fixtures and reading them share. The script sets $language to c or java first.
: "${language:?must be c or java}"
if [[ $language == java ]]; then
    # shellcheck source=tests/java/support.sh
    source "$(dirname "${BASH_SOURCE[0]}")/../java/support.sh"
else
    # shellcheck source=tests/model-c/support.sh
    source "$(dirname "${BASH_SOURCE[0]}")/../model-c/support.sh"
fi
# shellcheck disable=SC2034 # for the scripts
fixtures=$repository/tests/released/$language

# The project's holdfast.conf makes this a recorded build.
build_project() {
    if [[ $language == java ]]; then
        expect 0 holdfast-javac "${quick[@]}" -d classes Main.java Text.java
    else
        expect 0 holdfast-cc -O2 -c main.c text.c
    fi
}

# Suggests two checks for each function. The program's run fails the first, in `squeeze`.
serve_suggestions() {
    serve_model '[{"content": {"assertions": [{"slot": 0, "condition": "length != 0"},
                                              {"slot": 0, "condition": "length < 99"}]}}]'
    export HOLDFAST_LLM_LEVEL=E
}
