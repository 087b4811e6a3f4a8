# With HOLDFAST_FUZZ the targets are fuzzers, for bench/parsers. Otherwise each only reads the files that it is given.
add_library(fuzz-support STATIC fuzz.c ${PROJECT_SOURCE_DIR}/cli/lower/build_command.c
                                ${PROJECT_SOURCE_DIR}/cli/lower/compile_commands.c ${PROJECT_SOURCE_DIR}/cli/lower/flags.c)
target_link_libraries(fuzz-support PUBLIC holdfast-analysis holdfast-compiler ZLIB::ZLIB)

add_custom_target(fuzzers)
foreach(target argfiles cache facts ir model settings solver traces)
  if(HOLDFAST_FUZZ)
    add_executable(fuzz-${target} ${target}.c mutator.c)
    target_link_options(fuzz-${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_executable(fuzz-${target} ${target}.c read_files.c)
  endif()
  target_link_libraries(fuzz-${target} PRIVATE fuzz-support)
  add_dependencies(fuzzers fuzz-${target})
endforeach()

if(NOT HOLDFAST_FUZZ)
  # Only libFuzzer can link it, but every build compiles it.
  add_library(fuzz-mutator OBJECT mutator.c)
  target_link_libraries(fuzz-mutator PRIVATE holdfast-common)
  holdfast_script_test(fuzz-targets targets.sh)
endif()
