#pragma once

#include "luxel/image_file.hpp"
#include "luxel/output_file.hpp"
#include "luxel/renderer.hpp"

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// From a renderer's picture to the bytes of its files.
namespace luxel::cli {

struct PictureRequest {
    std::filesystem::path file;
    std::set<Aov> aovs;
    /// Automatic when unset.
    std::optional<float> exposure;
    ToneMap tone_map = DisplaySettings().tone_map;
    bool has_alpha = false;
};

/// The file itself, and then those of its AOVs unless it is an EXR. Throws an InputError if they
/// cannot hold what is asked for.
[[nodiscard]] std::vector<std::filesystem::path> picture_paths(const PictureRequest& request);

/// On the host, so any thread may encode it.
struct Picture {
    /// Those of an EXR. For another format, only what its files take.
    LayeredImage linear;
    /// These two are a PNG's.
    DisplayImage display;
    std::optional<float> exposure;
};

/// If an outside denoiser fails, the samples are kept in OUT.noisy.pfm.
[[nodiscard]] Picture read_picture(Renderer& renderer, const RenderSettings& settings,
                                   const PictureRequest& request);

struct EncodedFile {
    std::filesystem::path path;
    std::string bytes;
};

/// In the order of `picture_paths`.
[[nodiscard]] std::vector<EncodedFile> encode_picture(const Picture& picture,
                                                      const std::filesystem::path& file);

/// All of them, or none.
void write_files(const std::vector<EncodedFile>& files, Durable durable = Durable::all);

} // namespace luxel::cli
