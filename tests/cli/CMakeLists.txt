foreach(topic usage cflags wrapper prove report)
  holdfast_script_test(cli-${topic} ${topic}.sh)
endforeach()
