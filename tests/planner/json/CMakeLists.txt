ploy_add_tests(json ploy::json)

# Few machines have a German locale installed, so the test of one makes its own.
find_program(PLOY_LOCALEDEF localedef)
if(PLOY_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
    set(locale ${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8)
    add_custom_command(OUTPUT ${locale}/LC_NUMERIC COMMAND ${PLOY_LOCALEDEF} -i de_DE -f UTF-8 ${locale})
    target_sources(test-json PRIVATE ${locale}/LC_NUMERIC)
    target_compile_definitions(test-json PRIVATE PLOY_LOCALES="${CMAKE_CURRENT_BINARY_DIR}")
endif()
