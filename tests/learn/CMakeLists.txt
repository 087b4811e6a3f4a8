foreach(topic c java model)
  holdfast_script_test(learn-${topic} ${topic}.sh)
endforeach()
