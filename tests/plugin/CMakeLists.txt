foreach(name lowering injection driver placement programs)
  holdfast_script_test(plugin-${name} ${name}.sh)
endforeach()
