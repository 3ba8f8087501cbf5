#pragma once

#include "luxel/output_file.hpp"
#include "results.hpp"
#include "walk.hpp"

#include <array>

namespace luxel::cli {

/// Holds realtime pictures against the reference's, at one place on the walk. A picture of age N is
/// the last of the N frames that lead there.
class QualityJudge {
public:
    /// Renders the reference. With a `folder`, each picture is added to `files` as a PNG.
    QualityJudge(const Job& job, const Walk& walk, std::uint32_t samples,
                 std::optional<std::filesystem::path> folder, OutputFiles& files);

    /// `renderer` must show the job's scene. Its settings change.
    [[nodiscard]] Quality judge(Renderer& renderer, Reuse reuse, const std::string& name) const;

private:
    void walk_for(Renderer& renderer, std::uint32_t age, const RenderSettings& settings) const;
    [[nodiscard]] double unfiltered_rel_mse(Renderer& renderer, RenderSettings settings) const;
    [[nodiscard]] Sharpness sharpness(const Image& image) const;
    void keep_picture(Renderer& renderer, const std::string& name) const;

    const Walk* walk_;
    RenderSettings settings_;
    std::optional<std::filesystem::path> folder_;
    OutputFiles* files_;
    /// From two seeds; `reference_` is their mean.
    std::array<Image, 2> halves_;
    Image reference_;
    Image sunlight_;
    std::vector<PixelSurface> surfaces_;
    std::uint32_t samples_;
    float exposure_ = 0.0F;
};

} // namespace luxel::cli
