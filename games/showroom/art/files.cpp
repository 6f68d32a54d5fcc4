#include "art.hpp"

using namespace orrery;
using namespace showroom::art;

Named<Bytes> art::files() {
    Named<Bytes> files{{"car.glb", encodeGlb(car())}};
    for (const Named<Model>& models : {plaza(), statues()}) {
        for (const auto& [name, model] : models) files.emplace_back(name + ".glb", encodeGlb(model));
    }
    return files;
}
