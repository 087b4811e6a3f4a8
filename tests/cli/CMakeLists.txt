foreach(topic usage cflags wrapper prove check reproduce annotate report left_out run)
  holdfast_script_test(cli-${topic} ${topic}.sh)
endforeach()
