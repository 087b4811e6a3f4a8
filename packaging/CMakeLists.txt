# What an installation holds besides the programs, and the .deb and the tarball that `cpack` makes of it.
include(CMakePackageConfigHelpers)

write_basic_package_version_file(HoldfastConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES HoldfastConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/HoldfastConfigVersion.cmake
        DESTINATION lib/cmake/Holdfast)

configure_file(holdfast.pc.in holdfast.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/holdfast.pc DESTINATION lib/pkgconfig)

add_custom_command(
  OUTPUT completion.bash
  COMMAND ${CMAKE_COMMAND} -E rm -rf man
  COMMAND holdfast-command manual man
  COMMAND holdfast-command completion > completion.bash
  DEPENDS holdfast-command
  COMMENT "Writing the man pages and the bash completion")
add_custom_target(holdfast-manual ALL DEPENDS completion.bash)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/man DESTINATION share)
install(FILES holdfast-cc.1 holdfast-javac.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/completion.bash DESTINATION share/bash-completion/completions RENAME holdfast)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/holdfast RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION share/doc/holdfast)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples DESTINATION share/doc/holdfast
        USE_SOURCE_PERMISSIONS PATTERN build EXCLUDE PATTERN target EXCLUDE PATTERN .gradle EXCLUDE)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME holdfast-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "proved run-time checks for the loops of C and Java programs")
set(CPACK_PACKAGE_DESCRIPTION "A GCC plugin and a javac wrapper infer what each loop keeps true, prove it
with cvc5, and compile it in as run-time checks. A program's own asserts get
a proof, or the input that breaks them.")
if(NOT CPACK_PACKAGE_CONTACT)
  set(CPACK_PACKAGE_CONTACT "The Holdfast authors")
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/compress_manual.cmake)
set(CPACK_HOLDFAST_COMPILER ${CMAKE_C_COMPILER})
set(CPACK_HOLDFAST_COMPILER_VERSION ${CMAKE_C_COMPILER_VERSION})
find_library(CURL_LIBRARY curl)
set(CPACK_HOLDFAST_OPENED_LIBRARIES ${FLINT_LIBRARY} ${CURL_LIBRARY})
include(CPack)
