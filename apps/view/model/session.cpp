#include "model/session.hpp"

#include "idle_options.hpp"
#include "luxel/sky_file.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace luxel::view {

Session Session::open(const cli::RenderOptions& options) {
    const cli::LoadedScene loaded = cli::load_listing_files(options.scene);
    cli::check_load_options(options.scene, loaded.files);
    // The viewer has both profiles, and the reference takes every option.
    cli::RenderOptions for_reference = options;
    for_reference.choices.mode = Mode::reference;
    return {Document(loaded.scene, options.scene.files, loaded.files), options,
            cli::resolve_settings(for_reference, loaded.scene)};
}

Session::Session(Document opened, const cli::RenderOptions& options, const RenderSettings& settings)
    : document(std::move(opened)), navigator(settings.camera),
      controls(options, document.scene(), settings.environment), voxels_(document.scene()),
      scene_floor_(document.scene().ground().height) {}

const Voxels& Session::voxels() {
    if (voxels_.scene().snapshot() != document.scene().snapshot()) {
        voxels_ = Voxels(document.scene());
    }
    return voxels_;
}

double Session::floor() const {
    return controls.environment.ground ? controls.environment.ground->height : scene_floor_;
}

void Session::jump_to(const Camera& camera) {
    navigator.camera = camera;
    is_cut = true;
}

void Session::pick(const PixelSurface& surface) {
    if (surface.kind == PixelSurface::Kind::voxel || surface.kind == PixelSurface::Kind::triangle) {
        // An undo may have taken the material away since the picture was traced.
        tool.material = std::clamp(surface.material, 1U, document.scene().material_count());
        placement.emplace(document.scene(), surface.instance);
    } else {
        placement.reset();
    }
}

std::optional<Edit::Stroke> Session::aim(const Ray& ray) {
    return tool.aim(before_strokes_ ? *before_strokes_ : voxels(), ray,
                    controls.environment.ground);
}

void Session::draw(const Edit::Stroke& stroke) {
    if (!before_strokes_) {
        before_strokes_ = voxels();
    }
    if (std::exchange(last_stroke_, stroke.box) == stroke.box) {
        return;
    }
    if (const Edit edit = edit_for(stroke, document.scene()); !edit.empty()) {
        document.apply(edit);
    }
}

void Session::end_step() {
    document.end_step();
    before_strokes_.reset();
    last_stroke_.reset();
    // Undo and redo may have changed these.
    tool.material = std::min(tool.material, document.scene().material_count());
    if (placement && placement->transform() != document.scene().transform(placement->instance())) {
        placement = Placement(document.scene(), placement->instance());
    }
}

void Session::use_sky_file(const std::filesystem::path& file) {
    controls.environment.sky = read_sky(file);
    controls.sky_file = file;
    // A photographed sky holds its own sun, and has its own brightness.
    controls.environment.sun.reset();
    controls.exposure.reset();
}

SaveOptions Session::save_options() const {
    const RenderChoices& stored = document.scene().choices();
    RenderChoices choices = stored.mode == Mode::realtime ? controls.realtime : controls.reference;
    choices.size = stored.size;
    choices.frames = stored.frames;
    choices.exposure = controls.exposure;
    choices.tone_map = controls.tone_map;
    if (choices.mode == Mode::realtime) {
        choices.samples = stored.samples;
        choices.noise = stored.noise;
        choices.background = stored.background;
    }
    return {.view = navigator.camera, .environment = controls.environment, .choices = choices};
}

Loading::Loading(cli::RenderOptions options) {
    options.scene.load.stop = stop_.get_token();
    options.scene.load.on_progress = [this](std::string_view step, double share) {
        const std::scoped_lock lock(mutex_);
        progress_ = {std::string(step), share};
    };
    session_ = std::async(std::launch::async, Session::open, std::move(options));
}

Loading::Progress Loading::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

std::optional<Session> Loading::take() {
    if (session_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    Session session = session_.get();
    if (stop_.stop_requested()) {
        throw LoadCancelled("loading was cancelled");
    }
    return session;
}

} // namespace luxel::view
