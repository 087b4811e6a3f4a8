# What holdfast and holdfast-cc share.
add_library(holdfast-compiler STATIC compiler.c message.c plugin.c plugin_key.c words.c)
target_link_libraries(holdfast-compiler PUBLIC holdfast-cache holdfast-common PkgConfig::NETTLE)

# The first plugin fits the C compiler of this build, and a message about any other compiler says so.
execute_process(COMMAND ${CMAKE_C_COMPILER} -dumpmachine OUTPUT_VARIABLE gcc_target OUTPUT_STRIP_TRAILING_WHITESPACE)
target_compile_definitions(holdfast-compiler PRIVATE HOLDFAST_GCC_VERSION="${CMAKE_C_COMPILER_VERSION}"
                                                     HOLDFAST_GCC_TARGET="${gcc_target}")

# A command of one file lies here, and a larger one has a folder.
file(GLOB parts CONFIGURE_DEPENDS annotate/*.c check/*.c describe/*.c diff/*.c doctor/*.c eval/*.c learn/*.c lower/*.c
     prove/*.c reproduce/*.c run/*.c)
add_executable(holdfast-command main.c arguments.c engine_call.c progress.c record_lookup.c results.c results_text.c
                                results_words.c scratch.c cache_command.c cflags.c config.c gradle_init.c suppress.c
                                accesses.c excerpt.c results_copies.c shim/gradle.c ${parts})
target_link_libraries(holdfast-command PRIVATE PkgConfig::EXPAT)
add_subdirectory(report)

add_executable(holdfast-cc cc/main.c cc/client.c cc/context.c cc/invocation.c cc/preprocess.c cc/run.c cc/worker.c
                           scratch.c)
set_target_properties(holdfast-command PROPERTIES OUTPUT_NAME holdfast)

foreach(program holdfast-command holdfast-cc)
  target_link_libraries(${program} PRIVATE holdfast-compiler)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOLDFAST_BIN_DIR})
  install(TARGETS ${program} DESTINATION bin)
endforeach()

# `holdfast run` puts the folders of these links on search paths.
add_executable(holdfast-shim shim/main.c shim/gcc.c shim/gradle.c cc/invocation.c run/probe.c)
target_link_libraries(holdfast-shim PRIVATE holdfast-compiler)
set_target_properties(holdfast-shim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${HOLDFAST_PRIVATE_DIR})
add_dependencies(holdfast-command holdfast-shim)
foreach(link gcc/cc1 gcc/lto1 javac/javac gradle/gradle)
  get_filename_component(folder ${HOLDFAST_PRIVATE_DIR}/shims/${link} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ../../holdfast-shim ${HOLDFAST_PRIVATE_DIR}/shims/${link} SYMBOLIC)
endforeach()
install(TARGETS holdfast-shim DESTINATION lib/holdfast)
install(DIRECTORY ${HOLDFAST_PRIVATE_DIR}/shims DESTINATION lib/holdfast)
