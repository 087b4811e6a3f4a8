foreach(topic gate rewrites file runs)
  holdfast_script_test(baseline-${topic} ${topic}.sh)
endforeach()
