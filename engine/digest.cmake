# Writes OUTPUT, a C file with a digest of the SOURCES, so that no cache entry outlives the engine that made it.
set(hashes "")
foreach(source IN LISTS SOURCES)
  file(SHA256 ${source} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 digest "${hashes}")
file(WRITE ${OUTPUT} "const char ENGINE_DIGEST[] = \"${digest}\";\n")
