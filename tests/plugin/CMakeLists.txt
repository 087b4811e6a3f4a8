foreach(name lowering injection driver programs)
  holdfast_script_test(plugin-${name} ${name}.sh)
endforeach()
