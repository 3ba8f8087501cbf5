#pragma once

#include "render/profile.hpp"
#include "render/still/film.hpp"
#include "render/still/sample_plan.hpp"
#include "render/still/sweeper.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace luxel::render {

/// The reference profile: a progressive, unbiased picture of one stage.
class Reference : public Profile {
public:
    Reference(gpu::Device& device, const RenderSettings& settings);

    /// Restarts the picture.
    void show(const Stage& stage, bool is_cut) override;
    void show_again(const Stage& stage) override;
    void render(std::uint32_t samples, const ProgressCallback& progress) override;

    [[nodiscard]] gpu::Buffer radiance() override;
    [[nodiscard]] Image aov(Aov which) override;
    void visit_surfaces(const SurfaceVisitor& visit) override;
    [[nodiscard]] RenderStats stats() override;

    /// Unlike `radiance`, these three need no room on the device for the whole picture.
    [[nodiscard]] Image image();
    [[nodiscard]] DisplayImage display_image(const DisplaySettings& settings);
    [[nodiscard]] float exposure();

    [[nodiscard]] std::string checkpoint();
    void resume(std::string_view checkpoint);

private:
    [[nodiscard]] const Stage& stage() const { return stage_.value(); }
    [[nodiscard]] Film& film() { return film_.value(); }
    /// The film's own buffer holds the finished picture.
    [[nodiscard]] bool is_on_device();
    /// The finished picture where it lies on the host, else in `storage`.
    [[nodiscard]] ImageView on_host(Image& storage);
    [[nodiscard]] Image denoise();
    [[nodiscard]] Image alpha();
    [[nodiscard]] Image sample_counts() const;

    gpu::Device* device_;
    std::optional<Stage> stage_;
    /// It is made with the first stage, whose scene has first claim on the device's memory.
    std::optional<Film> film_;
    SamplePlan plan_;
    Sweeper sweeper_;
    /// None until it is asked for, and again after more samples.
    std::optional<Image> denoised_;
};

} // namespace luxel::render
