// The libFuzzer target of the format that LUXEL_FUZZ_FORMAT names by its extension. In a text
// format, what follows the first zero character is a side file: an OBJ file's a.mtl, a glTF file's
// a.bin, or a scene file's a.chunks.

#include "core/vectors.hpp"
#include "io/image_decoders.hpp"
#include "io/load.hpp"
#include "io/save/draft.hpp"
#include "io/scratch_folder.hpp"
#include "io/texture_decoding.hpp"
#include "luxel/error.hpp"
#include "scene/census.hpp"
#include "scene/mip_chain.hpp"

#include <ImfHeader.h>
#include <oneapi/tbb/global_control.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace luxel {
namespace {

namespace fs = std::filesystem;

void check(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

template <typename Vector>
void check_attribute(const std::vector<Vector>& values, std::size_t size) {
    check(values.empty() || values.size() == size, "one value for each vertex");
    check(std::ranges::all_of(values, [](const Vector& value) { return is_finite(value); }),
          "finite attributes");
}

void check_primitive(const scene::Primitive& primitive) {
    const std::size_t size = primitive.positions.size();
    check(!primitive.triangles.empty(), "a primitive has triangles");
    for (const glm::uvec3& corners : primitive.triangles) {
        check(std::max({corners.x, corners.y, corners.z}) < size, "indices in range");
    }
    check_attribute(primitive.positions, size);
    check_attribute(primitive.normals, size);
    check_attribute(primitive.tangents, size);
    check_attribute(primitive.uv_sets[0], size);
    check_attribute(primitive.uv_sets[1], size);
    check_attribute(primitive.colors, size);
}

/// What the renderer takes on trust.
void check_world(const scene::Snapshot& world) {
    const Bounds bounds = scene::take_census(world).bounds;
    check(bounds.empty() || (is_finite(bounds.min) && is_finite(bounds.max)), "finite bounds");
    for (const scene::MeshInstance& instance : world.meshes) {
        std::ranges::for_each(instance.mesh->primitives, check_primitive);
    }
    for (const scene::Material& material : world.materials) {
        check(is_finite(material.base_color) && is_finite(material.emission) &&
                  is_finite(material.absorption) && is_finite(material.scattering),
              "finite materials");
        for (const auto& [slot, use] : material.textures) {
            check(use.texture < world.textures.size(), "textures in range");
        }
    }
    for (const PunctualLight& light : world.lights) {
        check(is_finite(light.position) && is_finite(light.direction) && is_finite(light.intensity),
              "finite lights");
    }
}

/// Large images are left out, as they would take all the time.
void decode_image(std::string_view bytes) {
    constexpr int longest_side = 1024;
    if (bytes.starts_with("#?")) {
        std::ignore = io::decode_hdr(bytes);
    } else if (bytes.starts_with("PF") || bytes.starts_with("Pf")) {
        std::ignore = io::decode_pfm(bytes);
    } else if (bytes.starts_with("v/1\1")) {
        Imf::Header::setMaxImageSize(longest_side, longest_side);
        Imf::Header::setMaxTileSize(longest_side, longest_side);
        std::ignore = io::decode_exr(std::string(bytes), "");
    } else if (io::count_texels(bytes) <= std::uint64_t{longest_side} * longest_side) {
        std::ignore = scene::smaller_levels(io::decode_texture(bytes), true);
        std::ignore = io::decode_png(bytes);
    }
}

/// The text and its side file. In UTF-16 a character is two bytes, of which one is often zero.
std::pair<std::string_view, std::string_view> split_off_side_file(std::string_view bytes) {
    const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    const std::string zero(is_utf16 ? 2 : 1, '\0');
    for (std::size_t end = 0; end < bytes.size(); end += zero.size()) {
        if (bytes.substr(end).starts_with(zero)) {
            return {bytes.substr(0, end), bytes.substr(end + zero.size())};
        }
    }
    return {bytes, {}};
}

/// In UTF-8 or UTF-16. These take seconds to build.
bool names_large_built_in(std::string text) {
    std::erase(text, '\0');
    return text.find("street") != std::string::npos || text.find("terrain") != std::string::npos;
}

class Target {
public:
    /// LUXEL_FUZZ_ASSETS is a folder of the files that inputs may name.
    Target(const char* format, const char* assets) {
        check(format != nullptr && assets != nullptr, "run this with tests/fuzz/run_fuzzer.py");
        format_ = format;
        fs::copy(assets, folder_.path());
    }

    void run(std::string_view bytes) const {
        if (format_ == "image") {
            decode_image(bytes);
            return;
        }
        if (format_ == "json" && names_large_built_in(std::string(bytes))) {
            return;
        }
        if (format_ == "obj" || format_ == "json" ||
            (format_ == "gltf" && !bytes.starts_with("glTF"))) {
            const auto [text, side_file] = split_off_side_file(bytes);
            write(format_ == "obj" ? "a.mtl" : format_ == "json" ? "a.chunks" : "a.bin", side_file);
            bytes = text;
        }
        const fs::path file = write("input." + format_, bytes);
        const scene::Snapshot world = io::load_scene(
            std::array{file}, {.time = format_ == "gltf" ? 0.5 : std::optional<double>(),
                               .check_named_file = [&](const fs::path& named) {
                                   if (named.parent_path() != folder_.path()) {
                                       throw InputError("it is not an asset");
                                   }
                               }});
        check_world(world);
        if (format_ == "json") {
            std::ignore = io::save::draft(world, folder_.path() / "saved.json", {});
        }
    }

private:
    fs::path write(const std::string& name, std::string_view bytes) const {
        fs::path file = folder_.path() / name;
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

    tbb::global_control one_thread_{tbb::global_control::max_allowed_parallelism, 1};
    io::ScratchFolder folder_;
    std::string format_;
};

} // namespace
} // namespace luxel

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const luxel::Target target(std::getenv("LUXEL_FUZZ_FORMAT"),
                                      std::getenv("LUXEL_FUZZ_ASSETS"));
    try {
        target.run({data, size});
    } catch (const luxel::InputError&) { // NOLINT(*-empty-catch): a refusal is a right answer.
    }
    return 0;
}
