add_library(holdfast-compiler STATIC compiler.c digest.c message.c plugin.c words.c)
target_link_libraries(holdfast-compiler PUBLIC holdfast-cache holdfast-common PkgConfig::NETTLE)

add_executable(holdfast-command main.c arguments.c cache_command.c cflags.c config.c doctor.c prove.c prove_c.c
                                results.c results_text.c scratch.c suppress.c)
add_subdirectory(eval)
add_subdirectory(report)
target_sources(
  holdfast-command PRIVATE
  doctor_java.c doctor_maven.c gradle_init.c prove_java.c prove_unshared.c annotate/batch.c
  annotate/command.c annotate/draft.c annotate/facts.c annotate/judge.c annotate/repeats.c annotate/sites.c
  annotate/suggested.c)
target_sources(holdfast-command PRIVATE build_command.c compile_commands.c engine_call.c describe/completion.c describe/manual.c)
add_executable(holdfast-cc cc/main.c cc/client.c cc/context.c cc/invocation.c cc/preprocess.c cc/run.c cc/worker.c
                           scratch.c)
set_target_properties(holdfast-command PROPERTIES OUTPUT_NAME holdfast)

foreach(program holdfast-command holdfast-cc)
  target_link_libraries(${program} PRIVATE holdfast-compiler)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOLDFAST_BIN_DIR})
  install(TARGETS ${program} DESTINATION bin)
endforeach()
