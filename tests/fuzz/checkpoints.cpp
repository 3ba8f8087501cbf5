// The libFuzzer target for checkpoints, which needs a device. An input is a list of changes to a
// sound checkpoint, each a 16-bit offset and a byte. The checksum is put right afterwards, or it
// would refuse them all.

#include "core/digest.hpp"
#include "io/input_file.hpp"
#include "io/scratch_folder.hpp"
#include "luxel/error.hpp"
#include "luxel/renderer.hpp"

#include <cstring>
#include <fstream>

namespace luxel {
namespace {

class Target {
public:
    Target() {
        const Scene scene = Scene::blank().edited(Edit().fill(0, {{0, 0, 0}, {4, 4, 4}}, 1));
        RenderSettings settings;
        settings.width = 20;
        settings.height = 4;
        settings.noise = 0.1F;
        settings.camera = scene.default_camera(5.0);
        settings.environment = scene.environment();
        renderer_.set_scene(scene, settings);
        renderer_.render(2);
        renderer_.save_checkpoint(file_);
        sound_ = io::read_file(file_);
    }

    void run(std::span<const std::uint8_t> changes) {
        std::string bytes = sound_;
        for (; changes.size() >= 3; changes = changes.subspan(3)) {
            bytes[(changes[0] + (256 * changes[1])) % bytes.size()] = static_cast<char>(changes[2]);
        }
        // What is left over makes it shorter or longer.
        bytes.resize(changes.size() == 2 ? changes[0] * std::size_t{changes[1]} : bytes.size());
        if (constexpr std::size_t size = sizeof(std::uint64_t); bytes.size() >= size) {
            Digest digest;
            digest.add_bytes(std::as_bytes(std::span(bytes).first(bytes.size() - size)));
            const std::uint64_t checksum = digest.value();
            std::memcpy(&bytes[bytes.size() - size], &checksum, size);
        }
        std::ofstream(file_, std::ios::binary) << bytes;
        renderer_.resume(file_);
        renderer_.render(1);
    }

private:
    io::ScratchFolder folder_;
    std::filesystem::path file_ = folder_.path() / "input.checkpoint";
    Renderer renderer_{Device()};
    std::string sound_;
};

} // namespace
} // namespace luxel

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static luxel::Target target;
    try {
        target.run({data, size});
    } catch (const luxel::InputError&) { // NOLINT(*-empty-catch): a refusal is a right answer.
    }
    return 0;
}
