foreach(topic usage cflags wrapper prove annotate report)
  holdfast_script_test(cli-${topic} ${topic}.sh)
endforeach()
