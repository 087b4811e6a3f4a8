foreach(topic suggestions meaning client learner suppress)
  holdfast_script_test(model-c-${topic} ${topic}.sh)
endforeach()
holdfast_unit_test(http SOURCES http_test.c LIBRARIES holdfast-sandbox)
