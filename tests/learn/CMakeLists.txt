foreach(topic c java)
  holdfast_script_test(learn-${topic} ${topic}.sh)
endforeach()
