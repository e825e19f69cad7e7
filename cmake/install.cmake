# What `cmake --install` puts where. Nothing installed names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ploy)
set(data_folder ${CMAKE_INSTALL_DATADIR}/ploy)
file(RELATIVE_PATH libraries_from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(APPLE)
    set(origin @loader_path)
else()
    set(origin $ORIGIN)
endif()

# Installs the target as ploy::NAME, with its public headers. Those under detail/ serve only other layers.
function(ploy_install_library target name export)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin})
    endif()
    install(TARGETS ${target} EXPORT ${export} COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    get_target_property(headers ${target} PLOY_HEADERS)
    if(headers)
        install(DIRECTORY ${headers} TYPE INCLUDE COMPONENT library PATTERN detail EXCLUDE)
    endif()
endfunction()

function(ploy_install_pkg_config pc_name pc_note pc_libs)
    file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" pc_prefix ${pc_prefix})
    file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
    configure_file(cmake/ploy.pc.in ${pc_name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${pc_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
endfunction()

function(ploy_install_program target component)
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin}/${libraries_from_programs})
    endif()
    install(TARGETS ${target} COMPONENT ${component})
endfunction()

# Each before those that it uses, as a linker wants them.
set(layers sim body body_core json explain agent search model steering core)
set(components ${layers})
if(TARGET ploy_c)
    list(APPEND components c c_shared)
    ploy_install_pkg_config(ploy-c ": the C API" -lploy_c)
    install(DIRECTORY planner/bindings/csharp DESTINATION ${data_folder} COMPONENT library)
endif()
foreach(name IN LISTS components)
    ploy_install_library(ploy_${name} ${name} ploy-targets)
endforeach()
# Public classes hold these by value, since a pointer would slow each tick.
install(FILES planner/core/include/ploy/core/detail/handle_table.hpp
    planner/core/include/ploy/core/detail/lazy.hpp planner/core/include/ploy/core/detail/small_vector.hpp
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ploy/core/detail COMPONENT library)
install(FILES planner/world/body/include/ploy/body/detail/actor_state.hpp
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ploy/body/detail COMPONENT library)
ploy_install_library(ploy_all ploy ploy-targets)
install(EXPORT ploy-targets NAMESPACE ploy:: DESTINATION ${package_folder} COMPONENT library)

if(TARGET ploy_detour)
    list(APPEND components detour)
    ploy_install_library(ploy_detour detour ploy-detour-targets)
    install(EXPORT ploy-detour-targets NAMESPACE ploy:: DESTINATION ${package_folder} COMPONENT library)
    install(FILES cmake/find_detour.cmake DESTINATION ${package_folder} COMPONENT library)
endif()

list(JOIN components ", " component_names)
configure_file(cmake/ploy-config.cmake.in package/ploy-config.cmake @ONLY)
write_basic_package_version_file(package/ploy-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder} COMPONENT library)

list(TRANSFORM layers PREPEND -lploy_)
list(JOIN layers " " link_flags)
ploy_install_pkg_config(ploy " (C++20)" ${link_flags})

file(GLOB samples CONFIGURE_DEPENDS samples/*.ploy.json)
install(FILES ${samples} DESTINATION ${data_folder}/samples COMPONENT data)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ploy COMPONENT data)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ploy COMPONENT data PATTERN Doxyfile EXCLUDE
    PATTERN *.dox EXCLUDE)
# The manual links to these.
install(FILES samples/sentry.c samples/sentry.cpp samples/Sentry.cs
    DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ploy/samples COMPONENT data)
install(DIRECTORY samples/lagoon DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ploy/samples COMPONENT data
    PATTERN build EXCLUDE PATTERN *.ployrec EXCLUDE)
# Their code is compiled into ours, so their notices go with it.
foreach(dependency nlohmann-json3-dev rapidjson-dev libglm-dev libhwy-dev libcli11-dev libfmt-dev libasio-dev librapidxml-dev)
    install(FILES /usr/share/doc/${dependency}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/ploy/notices
        RENAME ${dependency} COMPONENT data OPTIONAL)
endforeach()

if(TARGET ploy)
    ploy_install_program(ploy command)
endif()
if(TARGET ploy-schema)
    install(FILES ${PROJECT_BINARY_DIR}/ploy.schema.json DESTINATION ${data_folder} COMPONENT command)
endif()
if(TARGET ploy-editor)
    ploy_install_program(ploy-editor editor)
    if(UNIX AND NOT APPLE)
        set(share ${CMAKE_INSTALL_DATADIR})
        install(FILES editor/desktop/ploy-editor.desktop DESTINATION ${share}/applications COMPONENT editor)
        install(FILES editor/desktop/ploy-editor.svg DESTINATION ${share}/icons/hicolor/scalable/apps COMPONENT editor)
        install(FILES editor/desktop/ploy.xml DESTINATION ${share}/mime/packages COMPONENT editor)
    endif()
endif()
