# Reads a Java source whose comments hold suggestions, as programs/Suggested.java describes, and the records of a build of
# it with a model. Gives each suggestion with its function's name, its slot, and the verdict that it must get.
[$records[].unit.functions[] | select(.side.source)
    | .name as $name | .side.source.slots | to_entries[] | {$name, slot: .key, line: .value.line}] as $slots
| [[inputs] | to_entries[] | (.key + 1) as $line
    | .value | capture("^ *// (?<verdict>[a-z]+): (?<condition>.*)$")
    | . + ([$slots[] | select(.line > $line)] | min_by(.line))]
