foreach(name lowering injection accesses driver placement programs quantified records)
  holdfast_script_test(plugin-${name} ${name}.sh)
endforeach()
