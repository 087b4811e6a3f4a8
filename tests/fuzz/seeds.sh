#!/usr/bin/env bash
# usage: seeds.sh PREFIX FOLDER
# Has the Holdfast in PREFIX write real inputs of each kind into FOLDER/seeds/TARGET, and beside them the unit and the
# source that they are about.
set -euo pipefail

here=$(realpath "$(dirname "$0")")
prefix=$(realpath "$1")
mkdir -p "$2"/seeds/{argfiles,cache,facts,ir,model,plans,settings,solver,traces}
cd "$2"
cp "$here/sample.c" .
: >holdfast.conf
rm -rf holdfast.facts records seed-cache
export PATH=$prefix/bin:$PATH HOLDFAST_CACHE_DIR=$PWD/seed-cache

HOLDFAST_RECORD=records holdfast-cc -O2 -c sample.c
holdfast accept records >/dev/null
mv holdfast.facts seeds/facts/accepted
jq -c .unit records/*.json >seeds/ir/c
HOLDFAST_RECORD=records HOLDFAST_LLM_MODEL=none holdfast-cc -O2 -c sample.c 2>/dev/null
jq -c .unit records/*.json >unit.json
for checks in necessary contracts quantified; do
    "$prefix/lib/holdfast/holdfast-engine" build --checks=$checks <seeds/ir/c >seeds/plans/$checks
done

printf '%s\n' 'int next(int n) { return n + 1; }' 'int main(void) { return next(next(-2)); }' >traced.c
holdfast learn -- sh -c 'gcc -o traced traced.c && ./traced' &>/dev/null
mv .holdfast/kept.trace seeds/traces

for entry in seed-cache/*/*.entry; do
    cp "$entry" seeds/cache
    python3 -c 'import sys, zlib; sys.stdout.buffer.write(zlib.decompress(sys.stdin.buffer.read()[48:]))' \
        <"$entry" >"seeds/cache/${entry##*/}.content"
done
cp -r "$here"/samples/* seeds
