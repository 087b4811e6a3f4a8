foreach(suite arithmetic memory arrays calls control open_world)
  holdfast_script_test(soundness-${suite} false_asserts.sh ${suite})
endforeach()
