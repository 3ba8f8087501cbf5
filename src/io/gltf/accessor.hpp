#pragma once

#include "io/gltf/document.hpp"

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <memory>
#include <vector>

namespace luxel::io::gltf {

/// Numbered as in the file.
enum class ComponentType : std::uint16_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    int32 = 5124,
    uint32 = 5125,
    float32 = 5126,
};

/// A typed array that is read in place. Its extent is checked when it is made.
class Accessor {
public:
    /// The one that `reference` gives the index of. The document must outlive it.
    Accessor(const Document& document, const JsonValue& reference);
    /// One that `json` describes, with tightly packed elements that came out of a decompressor.
    Accessor(JsonValue json, ComponentType type, std::size_t components, std::string elements);

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Each throws an InputError that names the accessor, unless it is as expected.
    void expect_components(std::size_t fewest, std::size_t most) const;
    void expect_components(std::size_t count) const { expect_components(count, count); }
    void expect_size(std::size_t expected) const;
    void expect_indices() const;
    [[noreturn]] void fail(std::string_view cause) const { json_.fail(cause); }

    /// Components that the accessor lacks are those of (0, 0, 0, `w`).
    [[nodiscard]] glm::vec4 vector(std::size_t element, float w = 1.0F) const;
    /// As `vector`, but throws an InputError at a NaN or an infinity.
    [[nodiscard]] glm::vec4 finite_vector(std::size_t element) const;
    /// Needs `expect_components(16)`.
    [[nodiscard]] glm::dmat4 matrix(std::size_t element) const;
    /// Needs `expect_indices()`.
    [[nodiscard]] std::vector<std::uint32_t> indices() const;

private:
    void read_sparse(const Document& document);
    [[nodiscard]] std::size_t element_size() const;
    [[nodiscard]] const char* address(std::size_t element) const;
    [[nodiscard]] float component(const char* element, std::size_t which) const;

    JsonValue json_;
    ComponentType type_;
    std::size_t components_;
    bool normalized_;
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
    std::string_view bytes_;
    std::shared_ptr<const std::string> owned_bytes_;
    /// Ascending. These elements come from `sparse_values_`.
    std::vector<std::uint32_t> sparse_elements_;
    std::string_view sparse_values_;
};

} // namespace luxel::io::gltf
