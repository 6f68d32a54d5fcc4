#include "../gl/image_upload.hpp"
#include "../resources/gpu_assets.hpp"

namespace orrery {

GlObject GpuAssets::upload(const Catalog::Resource<Image>& resource) const {
    return uploadImage(gl_, *resource.data, resource.linear ? Texels::numbers : Texels::light, resource.coverage);
}

} // namespace orrery
