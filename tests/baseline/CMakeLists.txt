foreach(topic gate rewrites file runs records identity)
  holdfast_script_test(baseline-${topic} ${topic}.sh)
endforeach()
