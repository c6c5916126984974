set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules to look for, and the search costs a second pass over each file.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1
        ${CCACHE_PROGRAM})
endif()

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()
# The stack sizes are Linux's, for which the limits on nested input were chosen.
if(MSVC)
    add_compile_options(/utf-8 /permissive- /bigobj)
    add_link_options(/STACK:8388608)
elseif(MINGW)
    add_compile_options(-Wa,-mbig-obj)
    add_link_options(LINKER:--stack,8388608)
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # Structs are filled by naming the fields that differ from their defaults.
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    # Assertions name their file from the root, so that ccache serves every checkout.
    add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
    # Fused multiply-adds would make seeded draws differ between processors.
    add_compile_options(-ffp-contract=off)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_OSX_ARCHITECTURES MATCHES "arm")
        add_compile_options(-mpopcnt)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # The first misfires on unity builds, the second on std::string in g++ 12.
        add_compile_options(-Wno-subobject-linkage -Wno-restrict)
        # g++ 12 warns of its own std::stop_source in a debug build.
        add_compile_options($<$<CONFIG:Debug>:-Wno-maybe-uninitialized>)
    else()
        # Before version 20, libc++ hides std::jthread and std::stop_token without it.
        add_compile_options(-fexperimental-library)
    endif()
    if(TOROSCOPE_WERROR)
        add_compile_options(-Werror)
    endif()
    if(TOROSCOPE_SANITIZE)
        add_compile_options(-fsanitize=${TOROSCOPE_SANITIZE} -fno-sanitize-recover=all
                            -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
        add_link_options(-fsanitize=${TOROSCOPE_SANITIZE})
    endif()
endif()

# Sets `result` to the sources and headers below the given folders.
function(toroscope_sources result)
    set(patterns)
    foreach(folder IN LISTS ARGN)
        list(APPEND patterns ${folder}/*.cpp ${folder}/*.h)
    endforeach()
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Makes a unity unit of each folder's sources, or a few of a large folder's. A new file then
# rebuilds only its neighbours, and a private name need be unique only in its folder.
function(toroscope_group_by_folder target)
    set(most_in_unit 20)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(FILTER sources EXCLUDE REGEX "/qrc_[^/]*$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
        string(MAKE_C_IDENTIFIER ${folder} folder)
        list(APPEND folders ${folder})
        list(APPEND in_${folder} ${source})
    endforeach()
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
        list(LENGTH in_${folder} count)
        math(EXPR units "(${count} + ${most_in_unit} - 1) / ${most_in_unit}")
        set(index 0)
        foreach(source IN LISTS in_${folder})
            math(EXPR unit "${index} * ${units} / ${count}")
            set_source_files_properties(${source} TARGET_DIRECTORY ${target}
                PROPERTIES UNITY_GROUP ${folder}_${unit})
            math(EXPR index "${index} + 1")
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
