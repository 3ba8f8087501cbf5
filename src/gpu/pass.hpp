#pragma once

#include "gpu/barriers.hpp"
#include "gpu/buffer.hpp"
#include "gpu/shader_types.h"

#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace luxel::gpu {

class Frame;
class Pipeline;
struct Drawing;
struct TextureTable;
struct TopLevel;

/// One launch of a pipeline. Resources are had only by declaring their use, and barriers follow.
class Pass {
public:
    Pass(Frame& frame, std::string_view name, const Pipeline& pipeline);

    /// A null buffer gives an address that is harmless to read: lavapipe loads from uniform
    /// addresses even in branches that no thread takes.
    [[nodiscard]] Address read(const Buffer& buffer, std::uint64_t offset = 0);
    /// Covers reading as well.
    [[nodiscard]] Address write(const Buffer& buffer, std::uint64_t offset = 0);
    [[nodiscard]] Address trace(const TopLevel& structure);
    void sample(const std::shared_ptr<const TextureTable>& textures);

    /// Fills the shader's constant buffer `block`, if this variant of the shader has it.
    template <typename Parameters> void set(std::string_view block, const Parameters& parameters) {
        static_assert(std::is_trivially_copyable_v<Parameters>);
        set_bytes(block, std::as_bytes(std::span(&parameters, 1)));
    }

    /// Runs at least this many threads. Every constant buffer must have been set.
    void launch(std::uint32_t threads);
    /// The same for a graphics pipeline.
    void draw(const Drawing& drawing);

private:
    void set_bytes(std::string_view block, std::span<const std::byte> bytes);
    [[nodiscard]] std::vector<std::uint32_t> offsets_in_order() const;

    Frame* frame_;
    std::string name_;
    const Pipeline* pipeline_;
    const TextureTable* textures_ = nullptr;
    std::map<std::string_view, std::uint32_t> block_offsets_;
};

/// Records one submission.
class Commands {
public:
    explicit Commands(Frame& frame) : frame_(&frame) {}

    /// Passes of one name share their entry in the submission's times.
    [[nodiscard]] Pass pass(std::string_view name, const Pipeline& pipeline) {
        return {*frame_, name, pipeline};
    }

    void clear(const Buffer& buffer);

    struct Range {
        std::uint64_t from_offset = 0;
        std::uint64_t to_offset = 0;
        std::uint64_t size = 0;
    };
    void copy(const Buffer& from, const Buffer& to, const Range& range);

    [[nodiscard]] Frame& frame() const { return *frame_; }

private:
    Frame* frame_;
};

} // namespace luxel::gpu
