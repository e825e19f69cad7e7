# Fails unless the shared LIBRARY exports the header's FUNCTIONS and nothing else.
execute_process(COMMAND ${NM} --dynamic --defined-only --format=just-symbols ${LIBRARY}
    OUTPUT_VARIABLE exported OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" exported "${exported}")
set(missing ${FUNCTIONS})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${FUNCTIONS})
if(missing OR exported)
    message(FATAL_ERROR "Declared but not exported: ${missing}\nExported but not declared: ${exported}")
endif()
