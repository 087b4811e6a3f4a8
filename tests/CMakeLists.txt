# Every folder here with a CMakeLists.txt is a group of tests.
option(HOLDFAST_TESTS "Build the tests, if cmocka is installed" ON)
if(NOT HOLDFAST_TESTS)
  return()
endif()

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka was not found, so the tests are left out")
  return()
endif()

add_custom_target(unit-tests)

# The label `quick` is for the unit tests and for these: every verdict on C, and a few seconds of each other part.
set(quick_scripts
    "verdicts/.*\\.c" "verdicts/java/(Entry|Refutations|TrueAsserts)\\.java" "cli-(cflags|check|prove|report)"
    "plugin-(accesses|driver|lowering|placement|records)" "example-(cmake|demo|make)" baseline-gate engine-prove
    faults-cache incremental layers library-libc released-c remote-proof report-findings runtime-library)
list(JOIN quick_scripts "|" quick_scripts)

# holdfast_unit_test(NAME SOURCES file... LIBRARIES target...) builds test-NAME and runs it with the label `unit`.
function(holdfast_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${test_SOURCES})
  target_link_libraries(test-${name} PRIVATE ${test_LIBRARIES} PkgConfig::CMOCKA)
  add_dependencies(unit-tests test-${name})
  add_test(NAME ${name} COMMAND test-${name})
  set_tests_properties(${name} PROPERTIES LABELS "unit;quick")
endfunction()

# holdfast_script_test(NAME SCRIPT [argument...]) runs a bash script, which finds the build in $HOLDFAST_BUILD.
function(holdfast_script_test name script)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E env HOLDFAST_BUILD=${PROJECT_BINARY_DIR}
                                bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
  if(name MATCHES "^(${quick_scripts})$")
    set_tests_properties(${name} PROPERTIES LABELS quick)
  endif()
endfunction()

file(GLOB groups CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(group ${groups})
  get_filename_component(folder ${group} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
