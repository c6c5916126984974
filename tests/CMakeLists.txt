find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
if(LINUX)
    find_program(XVFB_PROGRAM Xvfb)
    find_program(CHROMIUM_PROGRAM chromium)
endif()
include(GoogleTest)

set(TOROSCOPE_WORKLOADS "${PROJECT_SOURCE_DIR}/../shared/workloads" CACHE PATH
    "Folder of real job logs; tests that need one skip when it is absent")

toroscope_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC toroscope_core PRIVATE ZLIB::ZLIB)
if(TOROSCOPE_SANITIZE MATCHES "address")
    target_compile_options(test_support PRIVATE -O1) # its plain references are slow by design
endif()
set_source_files_properties(support/paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";WORKLOADS_DIR=\"${TOROSCOPE_WORKLOADS}\"")

# Takes out of the list `sources` the files that Windows cannot compile.
function(toroscope_skip_posix_tests)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} posix REGEX "#include <(sys/|unistd)|survivorsIn")
        if(posix)
            message(NOTICE "Skipping ${source}: it needs POSIX")
            list(REMOVE_ITEM sources ${source})
        endif()
    endforeach()
    return(PROPAGATE sources)
endfunction()

# Builds the tests of one folder as `<folder>_tests`, labelled with the folder's name.
function(toroscope_tests folder)
    toroscope_sources(sources ${folder})
    if(WIN32)
        toroscope_skip_posix_tests()
    endif()
    # Long tests start first, so that none is left to run alone at the end.
    if(folder STREQUAL "monkey")
        set(cost COST 100)
    endif()
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock ${ARGN})
    # Optimising assertions takes far longer than running them.
    target_compile_options(${folder}_tests PRIVATE
        $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O0>)
    if(Qt6::Test IN_LIST ARGN)
        target_link_libraries(${folder}_tests PRIVATE sanitizer_options)
        # Two windows on one display would take each other's focus.
        if(XVFB_PROGRAM)
            set_target_properties(${folder}_tests PROPERTIES
                CROSSCOMPILING_EMULATOR ${PROJECT_SOURCE_DIR}/scripts/with-display)
        else()
            set(lock RESOURCE_LOCK display)
        endif()
    endif()
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${folder} TIMEOUT 600 ${cost} ${lock})
endfunction()

toroscope_tests(core GTest::gtest_main nlohmann_json::nlohmann_json)
toroscope_tests(fuzz GTest::gtest_main)
if(WIN32)
    message(NOTICE "Skipping tests/cli and tests/monkey: they need POSIX")
else()
    toroscope_tests(cli GTest::gtest_main nlohmann_json::nlohmann_json)
    add_dependencies(cli_tests toroscope-cli)
    target_compile_definitions(cli_tests PRIVATE CLI_PROGRAM="$<TARGET_FILE:toroscope-cli>")
endif()
if(TOROSCOPE_WINDOW)
    set(sanitizers ${CMAKE_CURRENT_SOURCE_DIR}/sanitizers)
    add_library(sanitizer_options OBJECT ${sanitizers}/options.cpp)
    toroscope_tests(worker GTest::gtest_main toroscope_worker)
    toroscope_tests(ui toroscope_ui Qt6::Test)
    toroscope_tests(window toroscope_ui Qt6::Test)
    add_dependencies(window_tests toroscope)
    target_compile_definitions(window_tests PRIVATE WINDOW_PROGRAM="$<TARGET_FILE:toroscope>")
endif()

if(TOROSCOPE_WINDOW AND NOT WIN32)
    toroscope_tests(monkey toroscope_ui Qt6::Test)
    target_sources(monkey_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/window/main.cpp)
    # The sanitizers see far more of what goes wrong, so the monkey plays longer under them.
    set(rounds 1)
    if(TOROSCOPE_SANITIZE)
        set(rounds 2)
    endif()
    target_compile_definitions(monkey_tests PRIVATE MONKEY_ROUNDS=${rounds})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_library(thread_local_plugin MODULE ${sanitizers}/thread_local_plugin.cpp)
        add_dependencies(monkey_tests thread_local_plugin)
        target_sources(monkey_tests PRIVATE ${sanitizers}/leak_check_test.cpp)
        target_compile_definitions(monkey_tests PRIVATE
            THREAD_LOCAL_PLUGIN="$<TARGET_FILE:thread_local_plugin>")
    endif()
endif()

if(TOROSCOPE_WINDOW AND CHROMIUM_PROGRAM)
    # Exported pages, in Chromium. Each file is one test, since its cases share what it exports.
    foreach(name course handouts)
        add_test(NAME web.${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-display
            python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/web/${name}_test.py)
        set_tests_properties(web.${name} PROPERTIES LABELS web TIMEOUT 900 COST 100
            ENVIRONMENT TOROSCOPE_PROGRAMS=$<TARGET_FILE_DIR:toroscope>)
    endforeach()
elseif(TOROSCOPE_WINDOW)
    message(NOTICE "Skipping tests/web: they need Chromium, on Linux")
endif()

# The guide's commands. Other tests take the same code through the sanitizers.
if(TOROSCOPE_WINDOW AND NOT WIN32 AND NOT TOROSCOPE_SANITIZE)
    add_test(NAME guide.commands COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-display
        python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/guide/guide_test.py)
    set_tests_properties(guide.commands PROPERTIES LABELS guide TIMEOUT 600
        ENVIRONMENT TOROSCOPE_PROGRAMS=$<TARGET_FILE_DIR:toroscope>)
endif()

# A sanitized library cannot be linked into a plain program.
if(NOT TOROSCOPE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME package.consumer COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR}
        -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS} -DGENERATOR=${CMAKE_GENERATOR}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/package/try.cmake)
    set_tests_properties(package.consumer PROPERTIES LABELS package TIMEOUT 600)
endif()

if(TOROSCOPE_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
    set(prepend PYTHONPATH=path_list_prepend:)
    set(examples ${PROJECT_SOURCE_DIR}/examples/python)
    add_test(NAME python.module COMMAND Python::Interpreter -B -m unittest discover
        -s ${CMAKE_CURRENT_SOURCE_DIR}/python -p *_test.py)
    set_tests_properties(python.module PROPERTIES LABELS python TIMEOUT 600
        ENVIRONMENT TOROSCOPE_PROGRAMS=$<TARGET_FILE_DIR:toroscope-cli>
        ENVIRONMENT_MODIFICATION "${prepend}${PROJECT_BINARY_DIR}/python;${prepend}${examples}")
endif()

# Benchmarks are run by scripts/bench, and not by ctest. They ask Linux how much memory they use.
if(NOT LINUX)
    return()
endif()
find_package(benchmark REQUIRED)
file(GLOB core_bench_sources CONFIGURE_DEPENDS bench/core_*.cpp)
add_executable(core_bench ${core_bench_sources})
target_link_libraries(core_bench PRIVATE test_support benchmark::benchmark_main)
if(TOROSCOPE_WINDOW)
    file(GLOB window_bench_sources CONFIGURE_DEPENDS bench/window_*.cpp)
    add_executable(window_bench ${window_bench_sources})
    target_link_libraries(window_bench PRIVATE test_support toroscope_ui benchmark::benchmark)
endif()
