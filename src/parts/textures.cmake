orrery_add_optional_sources(render textures textures/gpu_textures.cpp)

# Only `Assets::compressTextures` names these.
orrery_add_optional_sources(assets compression
    textures/astc.cpp textures/block_formats.cpp textures/bptc.cpp textures/etc2.cpp textures/image_uses.cpp
    textures/line_fit.cpp textures/mipmaps.cpp textures/s3tc.cpp textures/texture_compressor.cpp
    textures/texture_encoder.cpp)
target_sources(orrery_assets PRIVATE assets/libraries/stb_dxt.cpp)
