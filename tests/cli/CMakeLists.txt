foreach(topic usage cflags wrapper prove check diff reproduce annotate annotate_choice report left_out run)
  holdfast_script_test(cli-${topic} ${topic}.sh)
endforeach()
