# One target a layer, lowest first. docs/architecture.md says what each is for.

orrery_add_module(core SOURCES
    assert.cpp bounds.cpp bytes.cpp color.cpp device_event.cpp encodings.cpp exact.cpp files.cpp id_map.cpp ini.cpp
    json_object.cpp log.cpp parse.cpp program.cpp random.cpp show.cpp spline.cpp text.cpp url.cpp workers.cpp)
target_include_directories(orrery_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_compile_features(orrery_core PUBLIC cxx_std_20)
target_link_libraries(orrery_core PUBLIC glm::glm tl::expected Boost::headers PRIVATE fmt::fmt-header-only)
# Public, because rules inline the engine's arithmetic: fusing a multiply and an add would change its results.
target_compile_options(orrery_core PUBLIC -ffp-contract=off)
if(EMSCRIPTEN)
    target_compile_options(orrery_core PUBLIC -msimd128 -msse2) # xsimd reaches wasm's vectors through SSE2's names
elseif(ANDROID)
    target_link_libraries(orrery_core PRIVATE log)
else()
    find_package(Threads REQUIRED)
    target_link_libraries(orrery_core PRIVATE Threads::Threads)
endif()

orrery_add_module(world USES core SOURCES hierarchy.cpp motion.cpp storage.cpp table.cpp value_list.cpp world.cpp)

orrery_add_module(collision USES core SOURCES
    broad/box_tree.cpp broad/broad_phase.cpp broad/grid_method.cpp broad/hilbert.cpp broad/sweep_method.cpp
    broad/tree_method.cpp narrow/contact.cpp narrow/epa.cpp narrow/flat.cpp narrow/gjk.cpp narrow/manifold.cpp
    narrow/pieces.cpp narrow/raycast.cpp narrow/separation.cpp narrow/sweep.cpp shapes/convex.cpp shapes/fit.cpp
    shapes/hull.cpp shapes/outline.cpp shapes/point_cloud.cpp shapes/polytope.cpp shapes/shapes.cpp
    shapes/triangle_mesh.cpp)
target_include_directories(orrery_collision SYSTEM PRIVATE "${XSIMD_INCLUDE_DIR}")

orrery_add_module(sim USES world collision SOURCES
    collider.cpp collision_queries.cpp collisions.cpp descriptor.cpp input.cpp input_map.cpp input_track.cpp mover.cpp
    playback.cpp ranking.cpp recorder.cpp replay.cpp simulation.cpp surroundings.cpp)

foreach(module core world collision sim)
    orrery_check_exactness(orrery_${module})
endforeach()

orrery_add_module(assets USES core SOURCES
    animation.cpp assets.cpp assets_load.cpp bitmap_font.cpp bmfont_file.cpp font.cpp gltf_check.cpp gltf_mesh.cpp
    gltf_read.cpp gltf_rig.cpp gltf_write.cpp image.cpp ini_fields.cpp json_check.cpp mesh_builder.cpp model.cpp
    music.cpp noise.cpp oscillator.cpp recipe.cpp sequencer.cpp sky.cpp sound.cpp sound_event.cpp sound_presets.cpp
    star_field.cpp synth.cpp tile_map.cpp true_type.cpp archive.cpp tile_map_file.cpp tile_map_layout.cpp
    libraries/stb_image.cpp libraries/stb_vorbis.cpp libraries/tinygltf.cpp)
target_include_directories(orrery_assets SYSTEM PRIVATE ${STB_INCLUDE_DIR} "${TINYGLTF_INCLUDE_DIR}")
target_link_libraries(orrery_assets PRIVATE nlohmann_json::nlohmann_json)
cmake_path(GET ORRERY_DEFAULT_FONT PARENT_PATH font_folder)
cmake_path(GET ORRERY_DEFAULT_FONT FILENAME font_file)
orrery_embed(orrery_assets orrery::standardFontFiles "${font_folder}" "${font_file}")
# It runs only while loading, and takes twice as long to compile at -O3.
set_source_files_properties(assets/libraries/tinygltf.cpp PROPERTIES COMPILE_OPTIONS -O1)

if(ORRERY_RULES_ONLY)
    return()
endif()

if(ORRERY_BUILD_IMPORT)
    include(import/Import.cmake)
endif()

orrery_add_module(render USES assets world SOURCES
    bloom_pass.cpp camera.cpp canvas.cpp canvas_pass.cpp catalog.cpp coarse_mesh.cpp collector.cpp culling.cpp
    data_texture.cpp draw_queue.cpp finish_pass.cpp frame.cpp gl.cpp glyph_atlas.cpp gpu_assets.cpp gpu_sky.cpp
    instance_stream.cpp light_cells.cpp line_pass.cpp model_pass.cpp particle_pass.cpp poser.cpp probe_map.cpp
    program.cpp renderer.cpp draw_map.cpp scene_block.cpp scene_target.cpp shader_log.cpp shadow_map.cpp
    spotter.cpp target.cpp)
target_include_directories(orrery_render SYSTEM PRIVATE ${GLES3_INCLUDE_DIR} "${XSIMD_INCLUDE_DIR}")
# Not on Windows, where GCC does not align the stack for AVX.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT WIN32 AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
    target_sources(orrery_render PRIVATE render/culling_avx2.cpp)
    set_source_files_properties(render/culling_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(render/culling.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_HAS_AVX2_PATH)
endif()

orrery_embed(orrery_render orrery::shaderFiles render/shaders *.glsl)

orrery_add_module(audio USES assets SOURCES audio.cpp deck.cpp device.cpp voices.cpp)
target_link_libraries(orrery_audio PRIVATE OpenAL::OpenAL)

orrery_add_module(ui USES render SOURCES hint.cpp scrolling.cpp text_field.cpp touch_controls.cpp ui.cpp widgets.cpp)

if(EMSCRIPTEN)
    orrery_add_module(platform USES core SOURCES crash.cpp http_web.cpp storage.cpp web_page.cpp)
    set(front main_web.cpp)
elseif(ANDROID)
    orrery_add_module(platform USES core SOURCES crash.cpp http_android.cpp sdl_events.cpp sdl_window.cpp storage.cpp)
    target_link_libraries(orrery_platform PRIVATE SDL2::SDL2)
    set(front launch.cpp main_android.cpp)
else()
    orrery_add_module(platform USES core SOURCES crash.cpp sdl_events.cpp sdl_window.cpp)
    target_link_libraries(orrery_platform PRIVATE SDL2::SDL2 Threads::Threads ${CMAKE_DL_LIBS})
    set(front
        command_line.cpp export.cpp ffmpeg.cpp launch.cpp list_commands.cpp play_command.cpp report.cpp
        solve_command.cpp submit_command.cpp verify_command.cpp)
    if(WIN32)
        target_sources(orrery_platform PRIVATE platform/http_windows.cpp platform/storage_windows.cpp)
        target_link_libraries(orrery_platform PRIVATE winhttp)
        list(APPEND front ffmpeg_windows.cpp)
    else()
        target_sources(orrery_platform PRIVATE platform/http_curl.cpp platform/storage.cpp
                       $<$<NOT:$<BOOL:${APPLE}>>:platform/headless.cpp>)
        target_include_directories(orrery_platform SYSTEM PRIVATE ${EGL_INCLUDE_DIR} ${CURL_INCLUDE_DIR})
        list(APPEND front ffmpeg_posix.cpp)
    endif()
endif()

orrery_add_module(app USES sim ui audio platform SOURCES
    app.cpp app_events.cpp app_pictures.cpp app_runs.cpp bindings.cpp choices.cpp clock.cpp crash_report.cpp
    debug_tools.cpp draw_colliders.cpp frame_times.cpp kernel.cpp presentation.cpp quality_governor.cpp run.cpp saves.cpp
    sealed_file.cpp seeds.cpp setting.cpp settings.cpp tilt.cpp online/online_scores.cpp online/outbox.cpp online/protocol.cpp
    screens/front.cpp screens/help.cpp screens/in_play.cpp screens/levels.cpp screens/menus.cpp screens/scores.cpp
    screens/seeds.cpp screens/settings.cpp ${front})
target_link_libraries(orrery_app PRIVATE $<TARGET_NAME_IF_EXISTS:CLI11::CLI11> nlohmann_json::nlohmann_json)
set_source_files_properties(app/command_line.cpp PROPERTIES COMPILE_DEFINITIONS "ORRERY_VERSION=\"${PROJECT_VERSION}\"")
set_source_files_properties(app/command_line.cpp PROPERTIES COMPILE_OPTIONS -O1) # as for tinygltf

if(EMSCRIPTEN) # where the download counts, and these do little in a frame
    foreach(module app audio platform ui)
        target_compile_options(orrery_${module} PRIVATE $<$<CONFIG:MinSizeRel>:-Oz>)
    endforeach()
    set_source_files_properties(
        assets/assets.cpp assets/libraries/stb_vorbis.cpp assets/model.cpp assets/music.cpp assets/true_type.cpp
        collision/shapes/outline.cpp core/encodings.cpp core/files.cpp core/ini.cpp core/parse.cpp core/text.cpp
        render/bloom_pass.cpp render/catalog.cpp render/coarse_mesh.cpp render/finish_pass.cpp render/gl.cpp
        render/glyph_atlas.cpp render/gpu_assets.cpp render/gpu_sky.cpp render/model_pass.cpp render/particle_pass.cpp
        render/probe_map.cpp render/program.cpp render/renderer.cpp render/scene_block.cpp render/scene_target.cpp
        render/shader_log.cpp render/target.cpp sim/descriptor.cpp sim/playback.cpp sim/ranking.cpp sim/recorder.cpp
        sim/replay.cpp
        PROPERTIES COMPILE_OPTIONS $<$<CONFIG:MinSizeRel>:-Oz>)
endif()

# What a game links.
add_library(orrery_engine INTERFACE)
target_link_libraries(orrery_engine INTERFACE Orrery::app)
orrery_export(orrery_engine Orrery)

if(EMSCRIPTEN OR ANDROID)
    return()
endif()

orrery_add_module(testing USES app SOURCES playtest.cpp)
add_library(orrery_test_main STATIC testing/test_main.cpp)
target_link_libraries(orrery_test_main PUBLIC Orrery::testing)
orrery_export(orrery_test_main test_main)

if(ORRERY_BUILD_IMPORT)
    orrery_add_module(development USES app import SOURCES
        asset_watch.cpp develop.cpp folder_watch.cpp imgui_canvas.cpp inspector.cpp reloader.cpp state_text.cpp timeline.cpp)
    target_link_libraries(orrery_development PRIVATE orrery_found::imgui Threads::Threads)
    # GCC 12's own std::stable_sort sets this off in Clang 19. Builds with GCC have it on.
    foreach(module import development)
        target_compile_options(orrery_${module} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
    endforeach()
    if(NOT ORRERY_DOWNLOAD_LIBRARIES)
        add_library(orrery_imgui_stb STATIC development/libraries/stb.cpp)
        target_include_directories(orrery_imgui_stb SYSTEM PRIVATE ${STB_INCLUDE_DIR})
        target_link_libraries(orrery_development PRIVATE orrery_imgui_stb)
        orrery_export(orrery_imgui_stb imgui_stb)
    endif()
endif()
