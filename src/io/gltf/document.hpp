#pragma once

#include "io/json_value.hpp"
#include "luxel/error.hpp"
#include "luxel/scene.hpp"

#include <filesystem>
#include <map>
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
    /// What a data URI holds, or the side file of at most `most_bytes` that any other names.
    [[nodiscard]] std::string_view uri_bytes(const JsonValue& uri, std::uint64_t most_bytes) const;

private:
    template <typename Bytes> class Lazy {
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
        std::optional<Bytes> bytes_;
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
    mutable std::vector<Lazy<std::string_view>> buffers_;
    mutable std::vector<Lazy<std::string>> decompressed_views_;
    mutable std::mutex uris_mutex_;
    /// By a side file's real path, which is read once however often it is named, or by a data URI's
    /// path in the document.
    mutable std::map<std::string, Lazy<std::string>> uris_;
};

/// The index that `reference` holds, checked to name an item of `array`.
[[nodiscard]] std::size_t index_in(const JsonValue& array, const JsonValue& reference);

/// The `size` bytes at `offset`. `item` is blamed when they are not all there.
[[nodiscard]] std::string_view slice(std::string_view bytes, std::uint64_t offset,
                                     std::uint64_t size, const JsonValue& item);

} // namespace luxel::io::gltf
