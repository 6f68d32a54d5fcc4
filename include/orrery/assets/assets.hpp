#pragma once

#include <orrery/assets/font.hpp>
#include <orrery/assets/model.hpp>
#include <orrery/assets/music.hpp>
#include <orrery/assets/shelf.hpp>
#include <orrery/assets/sky.hpp>
#include <orrery/assets/sound_event.hpp>
#include <orrery/assets/tile_map.hpp>
#include <orrery/core/files.hpp>

#include <string_view>

namespace orrery {

/// All of a game's art and sound, as plain data. What is on the GPU can always be made again from here.
/// One thread at a time may use it.
///
/// It starts with the models "cube", "sphere" and "quad", each one unit across, and the font "default".
class Assets {
public:
    Assets();

    /// Loads each file that has a known extension (docs/assets.md lists them), named by its path without that:
    /// "sounds/jump.wav" is the sound "sounds/jump". An Ogg file in a folder named "music" is music, and an image in
    /// one named "skies" is a sky sphere. Fonts fall back on the standard one. A file that cannot be read does not stop
    /// the rest, and the first such is the error.
    Result<> load(EmbeddedFiles files);
    Result<> loadFolder(const std::string& folder);

    /// Loads what `orrery pack` wrote, as `load` does. Music is streamed from `bytes`, so they must outlive the assets.
    /// `name` is what messages call them.
    Result<> loadArchive(ByteSpan bytes, std::string_view name);

    /// For a mesh that changes as the game runs. Change its vertices and indices before the next frame is rendered.
    /// Only that model is sent to the GPU again, and nothing is allocated. It asserts that there is such a surface.
    Mesh& reshape(Id model, std::size_t surface = 0);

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
};

} // namespace orrery
