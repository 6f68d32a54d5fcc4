#pragma once

#include <orrery/assets/font.hpp>
#include <orrery/assets/model.hpp>
#include <orrery/assets/music.hpp>
#include <orrery/assets/sky.hpp>
#include <orrery/assets/sound_event.hpp>
#include <orrery/assets/tile_map.hpp>
#include <orrery/core/files.hpp>
#include <orrery/core/id_map.hpp>

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace orrery {

/// The assets of one kind, by name. Each keeps its position when it is replaced.
template <class Asset> class Shelf {
public:
    struct Entry {
        Asset asset;
        std::uint32_t revision; ///< the shelf's, when this was added
        Id name;
        std::uint32_t edits = 0;
    };

    /// Adds an asset, or replaces the one of that name.
    void add(Id name, Asset asset) {
        Entry entry{std::move(asset), ++revision_, name};
        if (const std::uint32_t at = position(name); at != IdMap::none) {
            entries_[at] = std::move(entry);
        } else {
            positions_.set(name, static_cast<std::uint32_t>(entries_.size()));
            entries_.push_back(std::move(entry));
        }
    }

    /// Null where there is none. Good until the next `add`.
    const Asset* find(Id name) const {
        const std::uint32_t at = position(name);
        return at != IdMap::none ? &entries_[at].asset : nullptr;
    }

    // For the renderer and the mixer, which keep copies on their devices.
    std::uint32_t position(Id name) const { return positions_.find(name); }
    const std::vector<Entry>& entries() const { return entries_; }
    std::uint32_t revision() const { return revision_; }

private:
    friend class Assets;

    std::vector<Entry> entries_;
    IdMap positions_;
    std::uint32_t revision_ = 0;
};

/// All of a game's art and sound, as plain data. What is on the GPU can always be made again from here.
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

/// Warns of each missing asset once, so that a mistake costs one line and not one a frame.
class MissingAssets {
public:
    /// `kind` is a word such as "model".
    void report(std::string_view kind, Id name) { report(kind, name.label(), name); }

    /// For an id that was made at run time, and so does not know its own name.
    void report(std::string_view kind, std::string_view label, Id name);

private:
    std::vector<std::uint64_t> reported_;
};

} // namespace orrery
