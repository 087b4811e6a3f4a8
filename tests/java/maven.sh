#!/usr/bin/env bash
# The real Maven on the example, and what doctor says when Maven skips the wrapper.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

export MAVEN_OPTS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
flags=(-Dmaven.compiler.fork=true -Dmaven.compiler.executable=holdfast-javac)

test_the_example() {
    cp -r "$repository/examples/maven/." .
    expect 0 mvn -B "${flags[@]}" test
    has out 'holdfast: [1-9][0-9]* checks? in 1 of 1 loop$'
    has out 'Tests run: 2, Failures: 0, Errors: 0'
    expect 0 holdfast doctor
    has out '^ok +maven +1 of the compiled classes'

    rm -r target
    HOLDFAST_SOLVER=/absent/cvc5 expect 0 mvn -B -Pholdfast compile
    equal "$(grep -c holdfast: out)" 1
    has out '^\[WARNING\] .*holdfast: .*cvc5'
    expect 2 holdfast doctor
    has out '^FAILED +maven .*mvn clean'

    sed -i 's/return w;/return missing;/' src/main/java/example/Text.java
    expect 1 mvn -B -Pholdfast compile
    has out '^\[ERROR\] .*Text.java:\[15,1[56]\] .*cannot find symbol'
}

# configure_compiler XML: gives the example's compiler plugin this configuration.
configure_compiler() {
    sed "s|<version>3.14.0</version>|&<configuration>$1</configuration>|" "$repository/examples/maven/pom.xml" >pom.xml
}

test_run_on_a_built_tree_whose_pom_has_its_own_ideas() {
    cp -r "$repository/examples/maven/." .
    configure_compiler '<fork>false</fork><compilerArgs><arg>-parameters</arg></compilerArgs>'
    expect 0 mvn -B compile
    expect 0 bash -c "$(readme_command 'Build with Maven') -B jar:jar"
    has err 'holds 2 records, 1 of them of tests$'
    equal "$(jq -r 'select(.test) | .file' .holdfast/records/*)" src/test/java/example/TextTest.java
    has target/classes/example/Text.class MethodParameters
    has target/classes/example/Text.class Holdfast
    expect 0 holdfast report
    mvn -B org.apache.rat:apache-rat-plugin:0.13:check >out || true
    has target/rat.txt '^ +\.holdfast/records/Text'
    lacks target/rat.txt '\?\? +\.holdfast'

    expect 0 mvn -B package -Dmaven.test.skip
    jar tf target/text-1.0.jar >out
    lacks out Holdfast
    lacks target/classes Holdfast
}

test_run_keeps_the_javac_that_a_pom_names() {
    cp -r "$repository/examples/maven/." .
    script own-javac "touch '$PWD/was-run'" "exec '$JAVA_HOME/bin/javac' \"\$@\""
    configure_compiler "<fork>true</fork><executable>$PWD/own-javac</executable>"
    sed -i 's|<configuration>|&<useIncrementalCompilation>false</useIncrementalCompilation>|' pom.xml
    expect 0 holdfast run -- sh -c 'mvn -B compile'
    has err 'holds 1 record$'
    [[ -f was-run ]] || fail "the POM's javac was not run"
    expect 0 mvn -B compile
    lacks target/classes Holdfast
}

test_a_model_and_a_baseline() {
    cp -r "$repository/examples/maven/." .
    add_account_and_count
    expect 0 mvn -B -Pholdfast compile
    has out 'holdfast: .* loops, and 1 from the model$'
    keeps_no_key . "$HOLDFAST_CACHE_DIR"
    expect 0 holdfast accept records

    model_script "$account_script"
    sed -i 's/i++/i += 2/' src/main/java/Count.java
    expect 0 mvn -B -Pholdfast -Dmaven.compiler.failOnWarning compile
    has out '^\[WARNING\] .*Count.java:\[4[],].* count breaks an accepted fact: .*\[holdfast:broken\]$'
    has out 'BUILD SUCCESS'
    equal "$(model_requests 'map(select(.body | tostring | contains("Name: withdraw"))) | length')" 0
}

test_the_oldest_compiler_plugin_shows_the_warning() {
    cp -r "$repository/examples/maven/." .
    sed -i 's/3\.14\.0/3.1/' pom.xml
    install_into copy
    echo rubbish >copy/lib/holdfast/holdfast-javac.jar
    PATH=$PWD/copy/bin:$PATH expect 0 mvn -B "${flags[@]}" -Dmaven.compiler.source=8 -Dmaven.compiler.target=8 compile
    has out '^\[WARNING\] .*holdfast: .*compiled without checks'
    expect 0 holdfast run -- mvn -B -Dmaven.compiler.source=8 -Dmaven.compiler.target=8 compile
    has err 'recorded 1 compilation'
}

test_maven_4_with_both_kinds_of_compiler_plugin() {
    fetch_from_maven org.apache.maven:apache-maven:4.0.0-rc-5:tar.gz:bin
    mkdir "$HOME/maven4" .mvn
    tar -xf apache-maven-bin.tar.gz --strip-components=1 -C "$HOME/maven4"
    cp -r "$repository/examples/maven/." .
    # By default it would ask every repository that any POM names for an index.
    local maven4=("$HOME/maven4/bin/mvn" -B -Daether.remoteRepositoryFilter.prefixes=false -Pholdfast compile)
    for version in 3.14.0 4.0.0-beta-4; do
        sed "s/3\.14\.0/$version/" "$repository/examples/maven/pom.xml" >pom.xml
        rm -rf target
        expect 0 "${maven4[@]}"
        has out '^\[WARNING\] .*holdfast: [1-9][0-9]* checks? in 1 of 1 loop$'
        lacks out 'Note: holdfast'
        rm -r target
        HOLDFAST_SOLVER=/absent/cvc5 HOLDFAST_CACHE_DIR=$PWD/empty expect 0 "${maven4[@]}"
        has out '^\[WARNING\] .*holdfast: .*cvc5'
        expect 0 holdfast run -- "${maven4[@]}" -P-holdfast
        has err 'recorded 1 compilation'
    done
}

# with_plugins XML: writes a POM with these plugins.
with_plugins() {
    printf '%s\n' '<?xml version="1.0" encoding="windows-1252"?>' '<project xmlns="http://maven.apache.org/POM/4.0.0">' \
        $'<name>Caf\xe9 &oslash;</name>' "<build><plugins>$1</plugins></build></project>" >pom.xml
}

test_doctor_reads_a_pom_as_xml() {
    local compiler='<artifactId> maven-compiler-plugin </artifactId>' setting
    for setting in '<fork combine.self="override">false</fork>' '<fork><![CDATA[false]]></fork>' '<fork >&#102;alse</fork >'; do
        with_plugins "<plugin><configuration>$setting</configuration>$compiler</plugin>"
        expect 2 holdfast doctor
        has out '^FAILED +maven +pom.xml sets <fork>false</fork>'
    done
    with_plugins "<plugin>$compiler<configuration><fork>true</fork></configuration>
        <executions><execution><configuration><compilerId>eclipse</compilerId></configuration></execution></executions></plugin>"
    expect 2 holdfast doctor
    has out '^FAILED +maven +pom.xml sets a <compilerId>'
    with_plugins "<plugin><artifactId>other</artifactId><dependencies><dependency>${compiler// /}</dependency></dependencies>
        <configuration><fork>false</fork></configuration></plugin>"
    expect 0 holdfast doctor
    with_plugins '<plugin>'
    expect 2 holdfast doctor
    has out '^FAILED +maven +cannot read pom.xml:4: mismatched tag'
}

test_doctor_finds_fork_false() {
    cp -r "$repository/examples/maven/." .
    sed -i 's|<version>3.14.0</version>|&<configuration><!-- <fork>false</fork> --></configuration>|' pom.xml
    expect 0 holdfast doctor
    sed -i 's|<!-- \(<fork>false</fork>\) -->|\1|' pom.xml
    expect 2 holdfast doctor
    has out '^FAILED +maven +pom.xml sets <fork>false</fork>'
    sed -i "s|<fork>false|<fork>\${own.fork}|" pom.xml
    expect 0 holdfast doctor
    has out 'build with -Down.fork=true -Dmaven.compiler.executable=holdfast-javac'
}

run_tests "$@"
