# What `cmake --install` copies, and the packages that CPack makes of it.
include(GNUInstallDirs)

set(data ${CMAKE_INSTALL_DATADIR})
set(documents ${data}/doc/toroscope)
set(programs toroscope-cli)
if(TOROSCOPE_WINDOW)
    list(APPEND programs toroscope)
    install(FILES packaging/toroscope.desktop DESTINATION ${data}/applications)
    install(FILES resources/toroscope.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
endif()
# So that they still find libraries that are not the system's.
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs})
# Side by side, as in the source, so that the links between them hold.
install(DIRECTORY docs samples examples DESTINATION ${documents}
    USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md LICENSE packaging/copyright DESTINATION ${documents})

# Each program writes its own manual page, so it must run here.
if(WIN32 OR CMAKE_CROSSCOMPILING)
    set(programs)
endif()
foreach(program IN LISTS programs)
    set(page ${PROJECT_BINARY_DIR}/${program}.1)
    install(CODE "
        execute_process(COMMAND \"$<TARGET_FILE:${program}>\" --man OUTPUT_FILE \"${page}\"
            COMMAND_ERROR_IS_FATAL ANY)
        file(ARCHIVE_CREATE OUTPUT \"${page}.gz\" PATHS \"${page}\" FORMAT raw
            COMPRESSION GZip COMPRESSION_LEVEL 9)")
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME toroscope)
set(CPACK_PACKAGE_CONTACT "The Toroscope authors" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "\
Watch a job log fill a mesh or torus machine, step through an allocator's
decisions, cut a link to see what it costs, and compare topologies.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TOROSCOPE_WINDOW)
    # Loaded at run time, so that the linker's list leaves them out.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "qt6-qpa-plugins, qt6-wayland, libgl1-mesa-dri, libglx-mesa0, libegl-mesa0, fonts-dejavu-core")
    if(Qt6_VERSION VERSION_GREATER_EQUAL 6.7)
        string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-svg-plugins")
    endif()
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, python3")
else()
    set(CPACK_PACKAGE_NAME toroscope-cli)
    set(CPACK_DEBIAN_PACKAGE_CONFLICTS toroscope)
endif()

# A package of a build against conda-forge carries its libraries.
if(TOROSCOPE_WINDOW AND (EXISTS ${QT6_INSTALL_PREFIX}/conda-meta OR EXISTS ${QT6_INSTALL_PREFIX}/../conda-meta))
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
    set(CPACK_TOROSCOPE_LIBRARIES ${QT6_INSTALL_PREFIX})
    if(APPLE)
        set(CPACK_GENERATOR DragNDrop)
        get_target_property(CPACK_TOROSCOPE_DEPLOY_TOOL Qt6::macdeployqt LOCATION)
    elseif(WIN32)
        set(CPACK_GENERATOR ZIP)
        get_target_property(CPACK_TOROSCOPE_DEPLOY_TOOL Qt6::windeployqt LOCATION)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
endif()
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
