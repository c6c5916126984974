find_package(VTK 9 REQUIRED COMPONENTS
    CommonCore CommonDataModel FiltersCore FiltersSources InteractionStyle
    RenderingCore RenderingFreeType RenderingOpenGL2 RenderingUI)

# The worker thread is a library of its own, so that sanitizer builds need no widgets.
toroscope_sources(worker_sources worker)
add_library(toroscope_worker STATIC ${worker_sources})
target_link_libraries(toroscope_worker PUBLIC toroscope_core)

toroscope_sources(sources model scene line charts panels window)
add_library(toroscope_ui STATIC ${sources})
set_target_properties(toroscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(toroscope_ui
    PUBLIC toroscope_worker Qt6::Widgets Qt6::OpenGLWidgets
    PRIVATE Qt6::Charts Qt6::Svg ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS toroscope_ui MODULES ${VTK_LIBRARIES})

file(GLOB_RECURSE embedded CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/samples/*.toml ${PROJECT_SOURCE_DIR}/resources/*.svg)
if(embedded)
    qt_add_resources(toroscope_ui embedded BASE ${PROJECT_SOURCE_DIR} FILES ${embedded})
endif()
