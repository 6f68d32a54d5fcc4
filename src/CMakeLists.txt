# One target a layer, lowest first. docs/architecture.md says what each is for.

orrery_add_module(core SOURCES
    assert.cpp bounds.cpp bytes.cpp color.cpp device_event.cpp encodings.cpp exact.cpp files.cpp id_map.cpp ini.cpp
    log.cpp outputs.cpp parse.cpp program.cpp random.cpp spline.cpp state_text.cpp state_visitor.cpp stored_data.cpp
    text.cpp url.cpp workers.cpp)
target_include_directories(orrery_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_include_directories(orrery_core SYSTEM PRIVATE "${UTFCPP_INCLUDE_DIR}")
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

orrery_add_module(world USES core SOURCES
    archetype.cpp archetype_index.cpp hierarchy.cpp motion.cpp snapshot.cpp storage.cpp transform_cache.cpp
    type_registry.cpp value_list.cpp world.cpp)

orrery_add_module(collision USES core SOURCES
    broad/box_tree.cpp broad/broad_phase.cpp broad/grid_method.cpp broad/hilbert.cpp broad/sweep_method.cpp
    broad/tree_method.cpp narrow/contact.cpp narrow/epa.cpp narrow/flat.cpp narrow/gjk.cpp narrow/manifold.cpp
    narrow/pieces.cpp narrow/raycast.cpp narrow/separation.cpp narrow/sweep.cpp shapes/adjacency.cpp
    shapes/compound.cpp shapes/convex.cpp shapes/fit.cpp shapes/height_field.cpp shapes/hull.cpp shapes/outline.cpp
    shapes/placed_shapes.cpp shapes/point_cloud.cpp shapes/polytope.cpp shapes/shapes.cpp shapes/stored_shapes.cpp
    shapes/triangle_mesh.cpp)
target_include_directories(orrery_collision SYSTEM PRIVATE "${XSIMD_INCLUDE_DIR}")
_orrery_keep_rounding(orrery_collision) # it computes in doubles, and stores floats

orrery_add_module(sim USES world collision SOURCES
    collider.cpp collision_queries.cpp collisions.cpp descriptor.cpp input.cpp input_map.cpp input_track.cpp mover.cpp
    named_members.cpp playback.cpp ranking.cpp recorder.cpp replay.cpp replay_check.cpp running_rules.cpp seed_text.cpp
    collisions_state.cpp saved_run.cpp seats.cpp simulation.cpp snapshot.cpp stored_level.cpp surroundings.cpp sync_test.cpp
    mover_depenetration.cpp mover_footing.cpp mover_planes.cpp mover_state.cpp mover_triangles.cpp)

orrery_add_module(assets USES core SOURCES
    archive.cpp assets.cpp assets_load.cpp noise.cpp
    fonts/bitmap_font.cpp fonts/bmfont_file.cpp fonts/font.cpp fonts/glyph_outline.cpp fonts/true_type.cpp
    images/image.cpp images/orientation.cpp images/sky.cpp images/star_field.cpp
    maps/tile_map.cpp maps/tile_map_file.cpp maps/tile_map_layout.cpp
    models/animation.cpp models/gltf_check.cpp models/gltf_mesh.cpp models/gltf_read.cpp models/gltf_rig.cpp
    models/gltf_write.cpp models/mesh_builder.cpp models/model.cpp
    parsing/ini_fields.cpp parsing/json_check.cpp
    sound/music.cpp sound/oscillator.cpp sound/recipe.cpp sound/sequencer.cpp sound/sound.cpp sound/sound_event.cpp
    sound/sound_presets.cpp sound/synth.cpp sound/wav_chunks.cpp
    libraries/stb_image.cpp libraries/stb_vorbis.cpp libraries/tinygltf.cpp)
orrery_add_optional_sources(assets pieces models/model_pieces.cpp)
target_include_directories(orrery_assets SYSTEM PRIVATE ${STB_INCLUDE_DIR} "${TINYGLTF_INCLUDE_DIR}")
target_link_libraries(orrery_assets PRIVATE nlohmann_json::nlohmann_json)
cmake_path(GET ORRERY_DEFAULT_FONT PARENT_PATH font_folder)
cmake_path(GET ORRERY_DEFAULT_FONT FILENAME font_file)
orrery_embed(orrery_assets orrery::standardFontFiles "${font_folder}" "${font_file}")
# It runs only while loading, and takes twice as long to compile at -O3.
set_source_files_properties(assets/libraries/tinygltf.cpp PROPERTIES COMPILE_OPTIONS $<IF:$<CONFIG:MinSizeRel>,-Oz,-O1>)
# A linker takes a batch whole, with all that it refers to. These bring tinygltf, and with it the static initialisers of
# iostreams and locales, which are 35 KB of a download. So they share a batch with nothing that every game needs.
set_source_files_properties(assets/archive.cpp assets/assets_load.cpp assets/models/gltf_check.cpp
                            assets/models/gltf_mesh.cpp assets/models/gltf_read.cpp assets/models/gltf_rig.cpp
                            assets/models/gltf_write.cpp PROPERTIES UNITY_GROUP gltf)
include(assets/Assets.cmake)

include(animation/Animation.cmake)
include(physics/Physics.cmake)
include(net/Net.cmake)
include(sockets/Sockets.cmake)

foreach(module core world collision sim animation physics)
    _orrery_check_calls(orrery_${module})
    _orrery_check_options(orrery_${module})
endforeach()

if(ORRERY_RULES_ONLY)
    return()
endif()

if(ORRERY_BUILD_IMPORT)
    include(import/Import.cmake)
endif()

orrery_add_module(render USES assets world SOURCES
    camera.cpp camera_view.cpp canvas.cpp draw_map.cpp frame.cpp renderer.cpp gl/data_texture.cpp gl/gl.cpp
    gl/image_upload.cpp gl/instance_stream.cpp gl/program.cpp gl/shader_log.cpp gl/target.cpp
    materials/catalog_materials.cpp materials/glass_layers.cpp materials/gpu_materials.cpp materials/material_block.cpp
    materials/material_plan.cpp materials/transparent_pass.cpp passes/canvas_pass.cpp passes/finish_pass.cpp
    passes/line_pass.cpp passes/model_pass.cpp passes/pass_lists.cpp resources/catalog.cpp resources/glyph_atlas.cpp
    resources/gpu_assets.cpp textures/gpu_textures.cpp views/mirror_views.cpp views/planar_reflection.cpp
    views/render_context.cpp views/render_view.cpp views/scene_block.cpp views/scene_target.cpp
    views/texture_writer.cpp views/view_set.cpp visibility/clip_blender.cpp visibility/collector.cpp
    visibility/culling.cpp visibility/draw_queue.cpp visibility/frustum_culler.cpp visibility/pose_evaluator.cpp)
target_include_directories(orrery_render SYSTEM PRIVATE ${GLES3_INCLUDE_DIR} "${XSIMD_INCLUDE_DIR}")
# Not on Windows, where GCC does not align the stack for AVX.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT WIN32 AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
    target_sources(orrery_render PRIVATE render/visibility/culling_avx2.cpp)
    set_source_files_properties(render/visibility/culling_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
    set_source_files_properties(render/visibility/culling.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_HAS_AVX2_PATH)
endif()

include(render/Render.cmake)
include(render/Shaders.cmake)

orrery_add_module(audio USES assets SOURCES audio.cpp deck.cpp device.cpp mixer.cpp voices.cpp)
target_link_libraries(orrery_audio PRIVATE OpenAL::OpenAL)

orrery_add_module(ui USES render SOURCES hint.cpp scrolling.cpp text_field.cpp touch_controls.cpp ui.cpp widgets.cpp)

if(EMSCRIPTEN)
    orrery_add_module(platform USES core SOURCES crash.cpp http_web.cpp storage.cpp web_page.cpp)
    set(front startup/main_web.cpp)
elseif(ANDROID)
    orrery_add_module(platform USES core SOURCES
        crash.cpp http_android.cpp sdl_events.cpp sdl_window.cpp stop_requests.cpp storage.cpp x11_window.cpp)
    target_link_libraries(orrery_platform PRIVATE SDL2::SDL2)
    set(front startup/launch.cpp startup/main_android.cpp)
else()
    orrery_add_module(platform USES core SOURCES crash.cpp sdl_events.cpp sdl_window.cpp x11_window.cpp)
    target_link_libraries(orrery_platform PRIVATE SDL2::SDL2 Threads::Threads ${CMAKE_DL_LIBS})
    set(front
        capture/export.cpp capture/ffmpeg.cpp command_line/command_line.cpp command_line/list_commands.cpp
        command_line/play_command.cpp command_line/report.cpp command_line/solve_command.cpp
        command_line/submit_command.cpp command_line/verify_command.cpp session/sync_test_session.cpp startup/launch.cpp)
    if(WIN32)
        target_sources(orrery_platform PRIVATE platform/http_windows.cpp platform/stop_requests_windows.cpp
                       platform/storage_windows.cpp)
        target_link_libraries(orrery_platform PRIVATE winhttp)
        list(APPEND front capture/ffmpeg_windows.cpp)
    else()
        target_sources(orrery_platform PRIVATE platform/http_curl.cpp platform/stop_requests.cpp platform/storage.cpp
                       $<$<NOT:$<BOOL:${APPLE}>>:platform/headless.cpp>)
        target_include_directories(orrery_platform SYSTEM PRIVATE ${EGL_INCLUDE_DIR} ${CURL_INCLUDE_DIR})
        list(APPEND front capture/ffmpeg_posix.cpp)
    endif()
endif()

orrery_add_module(app USES physics sockets ui audio platform SOURCES
    app.cpp app_runs.cpp clock.cpp kernel.cpp presentation.cpp run.cpp seeds.cpp
    capture/crash_report.cpp
    display/debug_tools.cpp display/display.cpp display/draw_colliders.cpp display/frame_times.cpp
    display/draw_physics.cpp display/quality_governor.cpp
    input/bindings.cpp input/input_router.cpp input/stray_presses.cpp input/tilt.cpp
    online/json_answer.cpp online/online_scores.cpp online/outbox.cpp online/protocol.cpp
    screens/front.cpp screens/game_flow.cpp screens/help.cpp screens/levels.cpp screens/menus.cpp screens/pause.cpp
    screens/result.cpp screens/scores.cpp screens/seeds.cpp screens/settings.cpp screens/unfinished_run.cpp
    session/local_session.cpp session/replay_session.cpp
    startup/choices.cpp
    storage/input_journal.cpp storage/leftovers.cpp storage/run_file.cpp storage/save_slots.cpp storage/saves.cpp
    storage/score_keeper.cpp storage/sealed_file.cpp storage/setting.cpp storage/settings.cpp storage/settings_keeper.cpp
    storage/unfinished_runs.cpp
    ${front})
target_link_libraries(orrery_app PRIVATE $<TARGET_NAME_IF_EXISTS:CLI11::CLI11> nlohmann_json::nlohmann_json)
include(app/seats/Seats.cmake)
include(app/rooms/Rooms.cmake)
include(app/lobby/Lobby.cmake)
# A batch of its own, so that a game without physics links none.
set_source_files_properties(app/display/draw_physics.cpp PROPERTIES UNITY_GROUP physics)
orrery_add_optional_sources(app breakables display/draw_breakables.cpp display/fragment_meshes.cpp)
set_source_files_properties(app/command_line/command_line.cpp PROPERTIES COMPILE_DEFINITIONS "ORRERY_VERSION=\"${PROJECT_VERSION}\"")
set_source_files_properties(app/command_line/command_line.cpp PROPERTIES COMPILE_OPTIONS -O1) # as for tinygltf

if(EMSCRIPTEN) # where the download counts, and these do little in a frame
    foreach(module app audio platform ui)
        target_compile_options(orrery_${module} PRIVATE $<$<CONFIG:MinSizeRel>:-Oz>)
    endforeach()
    set_source_files_properties(
        assets/assets.cpp assets/fonts/font.cpp assets/fonts/glyph_outline.cpp assets/fonts/true_type.cpp
        assets/libraries/stb_vorbis.cpp assets/models/mesh_builder.cpp assets/models/model.cpp assets/sound/music.cpp
        assets/sound/recipe.cpp assets/sound/sound.cpp assets/sound/sound_event.cpp assets/sound/sound_presets.cpp
        assets/sound/wav_chunks.cpp collision/shapes/outline.cpp core/assert.cpp core/bytes.cpp core/device_event.cpp
        core/encodings.cpp core/files.cpp core/ini.cpp core/log.cpp core/outputs.cpp core/parse.cpp core/program.cpp
        core/state_text.cpp core/state_visitor.cpp core/stored_data.cpp core/text.cpp core/url.cpp render/camera.cpp
        render/camera_view.cpp render/frame.cpp render/gl/data_texture.cpp render/gl/gl.cpp render/gl/image_upload.cpp
        render/gl/instance_stream.cpp render/gl/program.cpp render/gl/shader_log.cpp render/gl/target.cpp
        render/materials/catalog_materials.cpp render/materials/glass_layers.cpp render/materials/gpu_materials.cpp
        render/materials/material_block.cpp render/materials/material_plan.cpp render/materials/transparent_pass.cpp
        render/passes/canvas_pass.cpp render/passes/finish_pass.cpp render/passes/line_pass.cpp
        render/passes/model_pass.cpp render/passes/pass_lists.cpp render/renderer.cpp render/resources/catalog.cpp
        render/resources/glyph_atlas.cpp render/resources/gpu_assets.cpp render/textures/gpu_textures.cpp
        render/views/render_context.cpp render/views/render_view.cpp render/views/scene_block.cpp
        render/views/scene_target.cpp sim/descriptor.cpp sim/input_map.cpp sim/input_track.cpp sim/named_members.cpp
        sim/playback.cpp sim/ranking.cpp sim/recorder.cpp sim/replay.cpp sim/replay_check.cpp sim/running_rules.cpp
        sim/saved_run.cpp sim/seats.cpp sim/seed_text.cpp sim/simulation.cpp sim/snapshot.cpp sim/stored_level.cpp
        world/archetype.cpp world/archetype_index.cpp world/snapshot.cpp world/type_registry.cpp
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
