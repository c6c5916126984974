# CPack runs this before it packs a build against conda-forge. It adds the libraries, Qt's plug-ins
# and their licences, so that the package needs no environment.
cmake_minimum_required(VERSION 3.25...4.4)

set(tree ${CPACK_TEMPORARY_DIRECTORY})
set(prefix ${CPACK_TOROSCOPE_LIBRARIES})
set(share ${tree}/share)

function(must)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

if(CMAKE_HOST_APPLE)
    set(contents ${tree}/Toroscope.app/Contents)
    file(MAKE_DIRECTORY ${contents})
    file(RENAME ${tree}/bin ${contents}/MacOS)
    file(RENAME ${share} ${contents}/share)
    set(share ${contents}/share)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/../packaging/Info.plist ${contents}/Info.plist @ONLY)
    must(${CPACK_TOROSCOPE_DEPLOY_TOOL} ${tree}/Toroscope.app -libpath=${prefix}/lib
        -executable=${contents}/MacOS/toroscope-cli)
    file(GLOB libraries ${contents}/Frameworks/*)
elseif(CMAKE_HOST_WIN32)
    must(${CPACK_TOROSCOPE_DEPLOY_TOOL} --no-translations --no-opengl-sw --no-compiler-runtime
        ${tree}/bin/toroscope.exe)
    # That tool copies only Qt.
    file(GLOB programs ${tree}/bin/*.exe)
    file(GLOB plugins ${tree}/bin/*/*.dll)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins}
        DIRECTORIES ${prefix}/bin ${prefix}/.. RESOLVED_DEPENDENCIES_VAR libraries
        CONFLICTING_DEPENDENCIES_PREFIX twice PRE_EXCLUDE_REGEXES "^(api|ext)-ms-"
        POST_EXCLUDE_REGEXES "[Ss]ystem32")
    # Not every Windows has the C++ runtime in System32.
    file(GLOB runtime ${prefix}/bin/msvcp140*.dll ${prefix}/bin/vcruntime140*.dll)
    list(APPEND libraries ${runtime})
    file(COPY ${libraries} DESTINATION ${tree}/bin)
else()
    set(plugins)
    foreach(pattern platforms/libqxcb platforms/libqwayland* xcbglintegrations/* wayland-*/*
            iconengines/libqsvgicon imageformats/libqsvg platforminputcontexts/libcompose*)
        file(GLOB found ${prefix}/lib/qt6/plugins/${pattern}.so)
        list(APPEND plugins ${found})
    endforeach()
    file(GLOB programs ${tree}/bin/*)
    must(${prefix}/bin/patchelf --set-rpath ${prefix}/lib ${programs})
    # The desktop's own serve its drivers, and know where its fonts and keyboard maps are.
    set(desktop "GL|EGL|GLX|OpenGL|X11|X11-xcb|xcb|drm|fontconfig|xkbcommon|xkbcommon-x11")
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins}
        RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX twice
        PRE_EXCLUDE_REGEXES "^lib(${desktop})\\.so" POST_EXCLUDE_REGEXES "^/(usr/)?lib")
    file(COPY ${libraries} DESTINATION ${tree}/lib FOLLOW_SYMLINK_CHAIN)
    # conda-forge's files find each other by relative paths, so the layout is kept.
    foreach(plugin IN LISTS plugins)
        cmake_path(GET plugin PARENT_PATH folder)
        cmake_path(GET folder FILENAME kind)
        file(COPY ${plugin} DESTINATION ${tree}/lib/qt6/plugins/${kind})
    endforeach()
    must(${prefix}/bin/patchelf --set-rpath "$ORIGIN/../lib" ${programs})
    file(WRITE ${tree}/bin/qt.conf "[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n")
endif()

list(TRANSFORM libraries REPLACE ".*/" "")
list(TRANSFORM libraries TOLOWER)
file(GLOB records ${prefix}/conda-meta/*.json ${prefix}/../conda-meta/*.json)
foreach(record IN LISTS records)
    file(READ ${record} package)
    string(TOLOWER "${package}" files)
    foreach(library IN LISTS libraries)
        string(FIND "${files}" "/${library}\"" place)
        if(place GREATER_EQUAL 0)
            cmake_path(GET record STEM LAST_ONLY name)
            string(JSON licence GET "${package}" license)
            string(JSON source GET "${package}" extracted_package_dir)
            file(APPEND ${share}/licences/SOURCES "conda-forge's ${name}: ${licence}\n")
            file(GLOB notices ${source}/info/licenses/*)
            file(COPY ${notices} DESTINATION ${share}/licences/${name})
            break()
        endif()
    endforeach()
endforeach()

if(CMAKE_HOST_APPLE)
    # Apple's processors run no program that has changed since it was signed. This names nobody.
    must(codesign --force --deep --sign - ${tree}/Toroscope.app)
endif()
