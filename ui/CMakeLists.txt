find_package(VTK 9 REQUIRED COMPONENTS CommonCore CommonDataModel RenderingCore RenderingOpenGL2)

# The worker thread is a library of its own, so that sanitizer builds need no widgets.
toroscope_sources(worker_sources model/worker)
add_library(toroscope_worker STATIC ${worker_sources})
target_link_libraries(toroscope_worker PUBLIC toroscope_core)

toroscope_sources(sources .)
list(REMOVE_ITEM sources ${worker_sources})
add_library(toroscope_ui STATIC ${sources})
# Qt 6.4's moc cannot parse libstdc++'s <concepts>, so it is told that it has seen it already.
set_target_properties(toroscope_ui PROPERTIES AUTOMOC ON AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS)
target_link_libraries(toroscope_ui
    PUBLIC toroscope_worker Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg ${VTK_LIBRARIES})
if(WIN32)
    # Qt's OpenGL headers bring in windows.h, which makes macros of `near` and `far`.
    set_source_files_properties(views/scene/offscreen_context.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
vtk_module_autoinit(TARGETS toroscope_ui MODULES ${VTK_LIBRARIES})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/samples/*.toml ${PROJECT_SOURCE_DIR}/resources/*.svg
    ${PROJECT_SOURCE_DIR}/samples/week/*
    ${PROJECT_SOURCE_DIR}/resources/*.csv ${PROJECT_SOURCE_DIR}/resources/web/*)
qt_add_resources(toroscope_ui embedded PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${embedded}
    ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/packaging/copyright
    ${PROJECT_SOURCE_DIR}/packaging/GPL-3)
