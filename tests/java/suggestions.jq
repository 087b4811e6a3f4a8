# Reads a Java source whose comments hold suggestions, as programs/Suggested.java describes, and the records of a build of
# it with a model. Gives each suggestion with its method's signature, its slot, and the verdict that it must get.
[$records[].unit.functions[] | select(.side.source)
    | .side.source.signature as $signature | .side.source.slots | to_entries[] | {$signature, slot: .key, line: .value.line}] as $slots
| [[inputs] | to_entries[] | (.key + 1) as $line
    | .value | capture("^ *// (?<verdict>[a-z]+): (?<condition>.*)$")
    | . + ([$slots[] | select(.line > $line)] | min_by(.line))]
