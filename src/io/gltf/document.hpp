#pragma once

#include "io/json_value.hpp"
#include "luxel/error.hpp"
#include "luxel/scene.hpp"

#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

namespace luxel::io::gltf {

/// A file's JSON and the bytes behind it. Buffers are read and decompressed when first asked for,
/// from any thread.
class Document {
public:
    Document(const std::filesystem::path& file, LoadOptions options);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    [[nodiscard]] const LoadOptions& options() const { return options_; }

    /// A member of the top-level object.
    [[nodiscard]] JsonValue operator[](std::string_view key) const { return root_[key]; }

    /// The item of a top-level array that `reference` gives the index of.
    [[nodiscard]] JsonValue follow(const JsonValue& reference, std::string_view array) const;

    /// The bytes of the buffer view that `reference` gives the index of.
    [[nodiscard]] std::string_view view_bytes(const JsonValue& reference) const;
    /// What a data URI holds, or the side file that any other names.
    [[nodiscard]] std::string read_uri(const JsonValue& uri) const;

private:
    class LazyBytes {
    public:
        template <typename Read> std::string_view get(Read read) {
            const std::scoped_lock lock(mutex_);
            if (!bytes_) {
                bytes_ = read();
            }
            return *bytes_;
        }

    private:
        std::mutex mutex_;
        std::optional<std::string> bytes_;
    };

    struct Chunks {
        std::string_view json;
        std::optional<std::string_view> binary;
    };

    [[nodiscard]] static Chunks split(std::string_view bytes);
    [[nodiscard]] std::string_view buffer_bytes(const JsonValue& reference) const;
    /// Of an object with `buffer`, `byteOffset` and `byteLength`.
    [[nodiscard]] std::string_view range_bytes(const JsonValue& range) const;

    std::filesystem::path file_;
    LoadOptions options_;
    std::string bytes_;
    Chunks chunks_;
    JsonValue root_;
    mutable std::vector<LazyBytes> buffers_;
    mutable std::vector<LazyBytes> decompressed_views_;
};

/// The index that `reference` holds, checked to name an item of `array`.
[[nodiscard]] std::size_t index_in(const JsonValue& array, const JsonValue& reference);

/// The `size` bytes at `offset`. `item` is blamed when they are not all there.
[[nodiscard]] std::string_view slice(std::string_view bytes, std::uint64_t offset,
                                     std::uint64_t size, const JsonValue& item);

} // namespace luxel::io::gltf
