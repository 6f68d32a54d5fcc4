#pragma once

#include <orrery/assets/color_table.hpp>
#include <orrery/assets/font.hpp>
#include <orrery/assets/irradiance_grid.hpp>
#include <orrery/assets/model.hpp>
#include <orrery/assets/music.hpp>
#include <orrery/assets/shelf.hpp>
#include <orrery/assets/sky.hpp>
#include <orrery/assets/sound_event.hpp>
#include <orrery/assets/texture_compression.hpp>
#include <orrery/assets/tile_map.hpp>
#include <orrery/core/files.hpp>

#include <memory>
#include <optional>
#include <string_view>

namespace orrery {

/// All of a game's assets, as plain data in CPU memory. Every GPU resource can be recreated from it. It is not
/// thread-safe.
///
/// It starts with the models "cube", "sphere" and "quad", each one unit across, and the font "default".
class Assets {
public:
    Assets();

    /// Loads each file that has a known extension (docs/assets.md lists them). An asset's name is its path without the
    /// extension, so "sounds/jump.wav" is the sound "sounds/jump". An Ogg file in a folder named "music" is streamed as
    /// music, and an image in a folder named "skies" is an equirectangular sky. Fonts fall back on the standard one. If
    /// a file cannot be read the rest are still loaded, and the first error is returned.
    Result<> load(EmbeddedFiles files);
    Result<> loadFolder(const std::string& folder);

    /// Loads an archive that `orrery pack` wrote, as `load` does. Music is streamed from `bytes`, so they must outlive
    /// the assets. `name` is used in error messages.
    Result<> loadArchive(ByteSpan bytes, std::string_view name);

    /// Gives access to a dynamic mesh. Change its vertices and indices before the next frame is rendered. Only that
    /// model is uploaded to the GPU again, and nothing is allocated. It asserts that the surface exists.
    Mesh& reshape(Id model, std::size_t surface = 0);

    /// Lets the GPU hold the images that are here now, the models' own included, in a quarter of the memory or less
    /// where materials use them. Images that are added or replaced later stay as they are, until it is called again.
    /// `loadArchive` and `loadFolder` call it, and so does a game that `orrery_add_game` builds. See docs/textures.md.
    void compressTextures();

    /// Decides for the image of this name, and for the images of the model of this name or else for one of them. It
    /// holds for whatever is later added under that name too.
    void setTextureCompression(Id name, TextureCompression compression, std::optional<std::size_t> modelImage = {});

    /// For the renderer. It is null until one of those two is called.
    const detail::TextureCompressor* textureCompressor() const { return textureCompressor_.get(); }

    Shelf<Model> models;
    Shelf<Material> materials;
    Shelf<Image> images;
    Shelf<Sky> skies;
    Shelf<Shader> shaders;
    Shelf<Sound> sounds;
    Shelf<SoundEvent> soundEvents;
    Shelf<Music> music;
    Shelf<Font> fonts;
    Shelf<TileMap> maps;
    Shelf<ColorTable> colorTables;
    Shelf<IrradianceGrid> irradianceGrids;

private:
    std::shared_ptr<const detail::TextureCompressor> textureCompressor_;
};

} // namespace orrery
