holdfast_unit_test(source-text SOURCES source_text_test.c LIBRARIES holdfast-sandbox)
holdfast_unit_test(eval-similarity SOURCES similarity_test.c ${PROJECT_SOURCE_DIR}/cli/eval/similarity.c
                   LIBRARIES holdfast-sandbox holdfast-compiler)
foreach(suite prompts eval eval_java real_server)
  holdfast_script_test(assertify-${suite} ${suite}.sh)
endforeach()
