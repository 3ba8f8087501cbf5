#pragma once

#include "model/controls.hpp"
#include "model/document.hpp"
#include "model/navigator.hpp"
#include "model/tools.hpp"
#include "model/voxels.hpp"
#include "render_options.hpp"

#include <future>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

namespace luxel::view {

/// An open world, and how the user looks at it and works on it.
class Session {
public:
    /// Loads the options' files. Their size is the window's.
    [[nodiscard]] static Session open(const cli::RenderOptions& options);

    /// Of the document as it is now.
    [[nodiscard]] const Voxels& voxels();
    /// The height that a walker cannot fall below.
    [[nodiscard]] double floor() const;

    void jump_to(const Camera& camera);
    /// Takes the surface's material for the brush, and its instance for placing.
    void pick(const PixelSurface& surface);
    /// Strokes until `end_step` aim at the world as the first of them found it, so that a drag does
    /// not build on itself.
    [[nodiscard]] std::optional<Edit::Stroke> aim(const Ray& ray);
    void draw(const Edit::Stroke& stroke);
    void end_step();
    /// Throws an InputError that names the file and the cause.
    void use_sky_file(const std::filesystem::path& file);

    /// The view, the light and the settings, for a scene file.
    [[nodiscard]] SaveOptions save_options() const;

    Document document;
    Navigator navigator;
    Controls controls;
    Tool tool;
    std::optional<Placement> placement;
    /// The camera has jumped since the last picture.
    bool is_cut = false;

private:
    Session(Document opened, const cli::RenderOptions& options, const RenderSettings& settings);

    Voxels voxels_;
    double scene_floor_;
    std::optional<Voxels> before_strokes_;
    std::optional<CellBox> last_stroke_;
};

/// Opens a session on another thread, and stops that when it is destroyed.
class Loading {
public:
    struct Progress {
        std::string step = "reading";
        double share = 0.0;
    };

    explicit Loading(cli::RenderOptions options);
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;
    ~Loading() { cancel(); }

    void cancel() { stop_.request_stop(); }
    [[nodiscard]] Progress progress() const;
    /// None while it goes on. Throws what the loading threw, LoadCancelled included.
    [[nodiscard]] std::optional<Session> take();

private:
    mutable std::mutex mutex_;
    Progress progress_;
    std::stop_source stop_;
    std::future<Session> session_;
};

} // namespace luxel::view
