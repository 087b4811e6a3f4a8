#!/usr/bin/env bash
# The real Gradle on the examples: checks, tests, incremental builds, the build cache, and a broken Holdfast.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

PATH=$repository/build/gradle/bin:$PATH
if [[ ! $(gradle --version 2>/dev/null) =~ Gradle\ ([89]|[1-9][0-9])\. ]]; then
    skip "there is no Gradle 8 or later; scripts/setup test installs one where micromamba is at hand"
fi

# A home of its own, so that --stop ends only the daemon that these tests started.
export GRADLE_USER_HOME=$build/gradle-home
mkdir -p "$GRADLE_USER_HOME"
echo 'org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC' >"$GRADLE_USER_HOME/gradle.properties"
rm -rf "$GRADLE_USER_HOME"/caches/build-cache-*
trap 'gradle --quiet --stop' EXIT

with_holdfast() {
    expect "$1" gradle --console=plain --warning-mode=fail -I "$(holdfast gradle-init)" "${@:2}"
}

classes=build/classes/java/main/example

test_groovy() {
    cp -r "$repository/examples/gradle-groovy/." .
    write_count
    { echo 'package example;' && cat Count.java; } >src/main/java/example/Count.java
    with_holdfast 0 --build-cache test
    has out '^holdfast: :compileJava: [1-9][0-9]* checks in 2 of 2 loops'
    has build/test-results/test/TEST-example.SearchTest.xml 'tests="2" skipped="0" failures="0"'

    with_holdfast 0 --build-cache compileJava
    has out ':compileJava UP-TO-DATE'
    with_holdfast 0 --build-cache clean compileJava
    has out ':compileJava FROM-CACHE'

    sed -i 's/values\[i\] > 0/values[i] > 1/' src/main/java/example/Count.java
    with_holdfast 0 compileJava
    has out 'in 1 of 1 loop$'
    [[ -f $classes/Search\$\$Holdfast.class ]] || fail "an incremental build lost a support class"

    rm src/main/java/example/Count.java
    with_holdfast 0 compileJava
    equal "$(find $classes -name 'Count*')" ""

    HOLDFAST_SOLVER=/absent/cvc5 HOLDFAST_CACHE_DIR=$PWD/empty with_holdfast 0 compileJava
    equal "$(cat out err | grep -c holdfast:)" 1
    has err '^holdfast: :compileJava: warning: .*cvc5'

    install_into copy
    echo rubbish >copy/lib/holdfast/holdfast-javac.jar
    PATH=$PWD/copy/bin:$PATH with_holdfast 0 compileJava
    has out '^holdfast: :compileJava: warning: .*incomplete'

    with_holdfast 0 compileJava
    expect 0 gradle jar
    jar tf build/libs/search.jar >out
    lacks out Holdfast
}

test_run() {
    cp -r "$repository/examples/gradle-groovy/." .
    expect 0 gradle testClasses
    expect 0 bash -c "$(readme_command 'Build with Gradle')"
    has err 'holds 2 records, 1 of them of tests$'
    equal "$(jq -r 'select(.test) | .file' .holdfast/records/*)" src/test/java/example/SearchTest.java

    script gradlew "exec '$(command -v gradle)' \"\$@\""
    expect 0 holdfast run -- ./gradlew testClasses
    says 'nothing was compiled; .* holds 2 records'
    has $classes/Search.class Holdfast

    expect 0 gradle jar
    lacks $classes Holdfast
}

test_kotlin_with_a_toolchain_and_the_configuration_cache() {
    cp -r "$repository/examples/gradle-kotlin/." .
    local newest version
    newest=$(printf '%s\n' "$JAVA_HOME" /usr/lib/jvm/* | while read -r home; do
        [[ ! -x $home/bin/javac ]] || echo "$(jdk_version "$home") $home"
    done | sort -n | tail -1)
    version=${newest%% *}
    with_holdfast 0 --configuration-cache "-Pjdk=$version" test
    has out '^holdfast: :compileJava: [1-9][0-9]* checks? in 1 of 1 loop$'
    "${newest#* }/bin/javap" -v $classes/Palindrome.class >out
    has out "major version: $((version + 44))"

    rm -r build
    with_holdfast 0 --configuration-cache "-Pjdk=$version" test
    has out 'Reusing configuration cache'
    has out '^holdfast: :compileJava: [1-9]'
}

test_a_nested_conf_is_noticed() {
    cp -r "$repository/examples/gradle-groovy/." .
    local folder=src/main/java/example support=$classes/Search\$\$Holdfast.class
    local build=(with_holdfast 0 --configuration-cache --build-cache compileJava)
    "${build[@]}"
    [[ -f $support ]] || fail "there are no checks"
    echo 'exclude-functions = *' >$folder/holdfast.conf
    "${build[@]}"
    has out 'Reusing configuration cache'
    [[ ! -f $support ]] || fail "a new file was not noticed"
    "${build[@]}"
    has out ':compileJava UP-TO-DATE'

    echo 'record = records' >$folder/holdfast.conf
    "${build[@]}"
    [[ -f $support ]] || fail "an edit was not noticed"
    rm -r $folder/records
    "${build[@]}"
    has_records=("$folder"/records/*.json)
    [[ -f ${has_records[0]} ]] || fail "a deleted record was not written again"

    echo 'exclude-functions = *' >$folder/holdfast.conf
    "${build[@]}"
    rm $folder/holdfast.conf
    "${build[@]}"
    [[ -f $support ]] || fail "a deleted file was not noticed"
}

test_strict_stops_and_does_not_say_that_it_goes_on() {
    cp -r "$repository/examples/gradle-groovy/." .
    echo 'strict = 1' >holdfast.conf
    for part in holdfast-javac.jar holdfast-engine; do
        install_into "$HOME/without-$part"
        echo rubbish >"$HOME/without-$part/lib/holdfast/$part"
        PATH=$HOME/without-$part/bin:$PATH with_holdfast 1 compileJava
        has err 'holdfast: .*(incomplete|engine)'
        cat out err >both
        lacks both 'compil(ing|ed) with'
    done
}

test_a_model_and_a_baseline() {
    cp -r "$repository/examples/gradle-groovy/." .
    echo "compileJava.options.compilerArgs << '-Werror'" >>build.gradle
    add_account_and_count
    model_script '[{"status": 401}]'
    with_holdfast 0 --build-cache --configuration-cache compileJava
    has err '^holdfast: :compileJava: warning: .*401'

    # Neither Gradle's caches nor its check for changes may keep that failure.
    model_script "$account_script"
    with_holdfast 0 --debug --build-cache --configuration-cache compileJava
    has out 'holdfast: :compileJava: .* loops, and 1 from the model$'
    has out 'Xplugin:Holdfast'
    equal "$(model_requests 'map(.authorization) | unique[]')" "Bearer $HOLDFAST_LLM_KEY"
    keeps_no_key . "$HOLDFAST_CACHE_DIR" "$GRADLE_USER_HOME/daemon" "$GRADLE_USER_HOME"/caches/build-cache-*
    local handed
    handed=$(grep -om1 'environment=[^ ,]*' out | sed 's/.*=//; s/%2F/\//g')
    [[ $handed == /* && ! -e $handed ]] || fail "the file with the key, '$handed', was left"
    HOLDFAST_LLM_KEY=another with_holdfast 0 --configuration-cache compileJava
    has out ':compileJava UP-TO-DATE'

    expect 0 holdfast accept records
    with_holdfast 0 --configuration-cache compileJava
    has out '^holdfast: :compileJava: '
    sed -i 's/i++/i += 2/' src/main/java/Count.java
    with_holdfast 0 --configuration-cache compileJava
    has out 'in 1 of 1 loop$'
    has err 'Count.java:4: warning: count breaks an accepted fact: .*\[holdfast:broken\]$'

    rm -r records
    with_holdfast 0 --configuration-cache compileJava
    expect 1 holdfast diff --format json records
    json '.not_compared == 0'
}

run_tests "$@"
