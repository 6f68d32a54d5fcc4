#include "art.hpp"

using namespace orrery;
using namespace droid_runner::art;

Named<Bytes> art::files() {
    Named<Bytes> files{{"glow.png", encodePng(glowTexture())}, {"levels/crate-tile.png", encodePng(crateTexture(64))}};
    for (const Named<Model>& models : {characters(), props(), scenery()}) {
        for (const auto& [name, model] : models) files.emplace_back(name + ".glb", encodeGlb(model));
    }
    return files;
}
