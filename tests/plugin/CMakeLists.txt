foreach(name lowering injection driver placement programs quantified)
  holdfast_script_test(plugin-${name} ${name}.sh)
endforeach()
