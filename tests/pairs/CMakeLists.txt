file(GLOB cases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.pairs)
foreach(case ${cases})
  holdfast_script_test(pairs/${case} run.sh ${CMAKE_CURRENT_SOURCE_DIR}/${case})
endforeach()
