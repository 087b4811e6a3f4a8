# Run by cpack on the staged files: Debian keeps man pages compressed.
if(CPACK_GENERATOR STREQUAL DEB)
  execute_process(COMMAND gzip --best --no-name --recursive ${CPACK_TEMPORARY_DIRECTORY}/usr/share/man
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
