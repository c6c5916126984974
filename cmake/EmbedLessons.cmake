# Writes the lesson files of FOLDER to OUTPUT as C++ initialisers, so that core needs no Qt resources.
file(GLOB lessons ${FOLDER}/*.toml)
set(code "")
foreach(lesson IN LISTS lessons)
    get_filename_component(name ${lesson} NAME)
    file(READ ${lesson} text)
    string(APPEND code "{\"${name}\", R\"lesson_file(${text})lesson_file\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}")
