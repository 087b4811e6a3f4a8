# Read by cpack: the fields of the .deb. dpkg-shlibdeps finds the libraries that the programs link; this adds the
# programs that they run, and the libraries that they open at run time.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

function(package_of file package)
  get_filename_component(file ${file} REALPATH)
  execute_process(COMMAND dpkg-query --search ${file} OUTPUT_VARIABLE owner RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${file} is not from a Debian package, so a .deb cannot depend on it; use cpack -G TGZ")
  endif()
  string(REGEX MATCH "^[^:,]+" owner ${owner})
  set(${package} ${owner} PARENT_SCOPE)
endfunction()

# The plugin fits one release of GCC, in any of Debian's revisions.
package_of(${CPACK_HOLDFAST_COMPILER} gcc)
set(release ${CPACK_HOLDFAST_COMPILER_VERSION})
set(depends gcc "${gcc} (>= ${release})" "${gcc} (<< ${release}.0)" "libc6-dev | libc-dev" cvc5)
foreach(library ${CPACK_HOLDFAST_OPENED_LIBRARIES})
  package_of(${library} package)
  list(APPEND depends ${package})
endforeach()

list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless (>= 2:1.17) | java17-sdk-headless, maven, bash-completion")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
