#include "luxel/stills.hpp"

#include "luxel/error.hpp"

namespace luxel {

std::string fingerprint(const Scene& /*scene*/, const RenderSettings& /*settings*/) {
    throw InputError("fingerprints are not built yet");
}

DisplayImage display_image(const Device& /*device*/, const Image& /*radiance*/,
                           const DisplaySettings& /*settings*/, const Image& /*alpha*/) {
    throw InputError("showing an image is not built yet");
}

} // namespace luxel
