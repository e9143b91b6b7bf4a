# The web demo's module: the native demo's scenes, document, editor and stage, on a canvas in place of a window.
borrow_headers(stb::image stb stb_image.h)
file(GLOB_RECURSE scenes CONFIGURE_DEPENDS ${root}/src/app/scenes/*.cpp)
set(shared common/shapes common/thread_pool paint/art paint/bake paint/drawing paint/fog paint/props
           paint/triangles paint/uprights document/document document/level_edits document/request document/textures
           target/gl_sheet stage/diagrams stage/stage stage/working document/loose_files demo/editor
           demo/erasing demo/path_tool demo/tiles)
list(TRANSFORM shared REPLACE ".+" "${root}/src/app/\\0.cpp")

add_library(native_demo OBJECT ${shared} ${scenes})
target_include_directories(native_demo PUBLIC ${root}/src)
target_link_libraries(native_demo PUBLIC sightline::gl sightline::paths sightline::scene)
target_compile_options(native_demo PRIVATE -O2)

add_module(sandbox ${PROJECT_SOURCE_DIR}/demo/wasm "_command;_set_host" ccall,FS,addFunction,UTF8ToString
           canvas.cpp decode.cpp exports.cpp host.cpp sandbox.cpp)
target_link_libraries(sandbox PRIVATE native_demo stb::image nlohmann_json::nlohmann_json)
target_compile_options(sandbox PRIVATE -Os -Wall -Wextra)
target_link_options(sandbox PRIVATE ${webgl2} -sFORCE_FILESYSTEM -sALLOW_TABLE_GROWTH -sINCOMING_MODULE_JS_API=printErr)
