# Routes that compile Ploy again are only configured here. `./dev package` builds and runs them.
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check)
add_test(NAME package.subdirectory COMMAND ${check} subdirectory configure)
add_test(NAME package.fetch COMMAND ${check} fetch configure)
if(PLOY_INSTALL)
    add_test(NAME package.installed COMMAND ${check} installed ${PROJECT_BINARY_DIR})
endif()
