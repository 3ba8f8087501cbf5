#include "io/gltf/accessor.hpp"

#include "core/vectors.hpp"

#include <fmt/core.h>
#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

namespace luxel::io::gltf {
namespace {

/// No data backs the count of an accessor without a buffer view, so it has a limit of its own.
constexpr std::uint64_t max_unbacked_elements = 1U << 24U;
constexpr std::uint64_t max_stride = 1U << 15U;
constexpr std::array<char, sizeof(glm::mat4)> zero_element{};

/// Calls `visitor` with a value of the C++ type that `type` stands for.
template <typename Visitor> auto visit(ComponentType type, Visitor visitor) {
    switch (type) {
    case ComponentType::int8:
        return visitor(std::int8_t{});
    case ComponentType::uint8:
        return visitor(std::uint8_t{});
    case ComponentType::int16:
        return visitor(std::int16_t{});
    case ComponentType::uint16:
        return visitor(std::uint16_t{});
    case ComponentType::int32:
        return visitor(std::int32_t{});
    case ComponentType::uint32:
        return visitor(std::uint32_t{});
    case ComponentType::float32:
        break;
    }
    return visitor(float{});
}

std::size_t size_of(ComponentType type) {
    return visit(type, [](auto value) { return sizeof value; });
}

bool is_unsigned(ComponentType type) {
    return visit(type, []<typename T>(T) { return std::is_unsigned_v<T>; });
}

std::uint32_t read_unsigned(const char* bytes, ComponentType type) {
    std::uint32_t value = 0;
    std::memcpy(&value, bytes, size_of(type));
    return value;
}

ComponentType component_type(const JsonValue& code) {
    const std::uint64_t value = code.whole();
    if (value < static_cast<std::uint64_t>(ComponentType::int8) ||
        value > static_cast<std::uint64_t>(ComponentType::float32)) {
        code.fail(fmt::format("{} is not a component type", value));
    }
    return static_cast<ComponentType>(value);
}

std::size_t component_count(const JsonValue& type) {
    using Shape = std::pair<std::string_view, std::size_t>;
    constexpr std::array<Shape, 5> shapes{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    const auto* shape = std::ranges::find(shapes, type.text(), &Shape::first);
    if (shape == shapes.end()) {
        type.fail(in_quotes(type.text()) + " is not SCALAR, VEC2, VEC3, VEC4 or MAT4");
    }
    return shape->second;
}

/// Of an object with `bufferView` and `byteOffset`.
std::string_view bytes_of(const Document& document, const JsonValue& item, std::uint64_t size) {
    return slice(document.view_bytes(item["bufferView"]), item["byteOffset"].whole(0), size, item);
}

} // namespace

Accessor::Accessor(const Document& document, const JsonValue& reference)
    : json_(document.follow(reference, "accessors")), type_(component_type(json_["componentType"])),
      components_(component_count(json_["type"])), normalized_(json_["normalized"].flag(false)),
      size_(json_["count"].whole()) {
    if (const JsonValue view = json_["bufferView"]) {
        const JsonValue stride = document.follow(view, "bufferViews")["byteStride"];
        stride_ = stride.whole(0) == 0 ? element_size() : stride.whole();
        if (stride_ < element_size() || stride_ > max_stride) {
            stride.fail(fmt::format("{} does not suit {}, whose elements take {} bytes", stride_,
                                    json_.path(), element_size()));
        }
        bytes_ =
            bytes_of(document, json_, size_ == 0 ? 0 : ((size_ - 1) * stride_) + element_size());
    } else if (size_ <= max_unbacked_elements) {
        bytes_ = {zero_element.data(), zero_element.size()};
    } else {
        fail(fmt::format("has {} elements and no buffer view; the limit is {}", size_,
                         max_unbacked_elements));
    }
    read_sparse(document);
}

Accessor::Accessor(JsonValue json, ComponentType type, std::size_t components, std::string elements)
    : json_(std::move(json)), type_(type), components_(components),
      normalized_(json_["normalized"].flag(false)), size_(elements.size() / element_size()),
      stride_(element_size()),
      owned_bytes_(std::make_shared<const std::string>(std::move(elements))) {
    bytes_ = *owned_bytes_;
}

void Accessor::read_sparse(const Document& document) {
    const JsonValue sparse = json_["sparse"];
    if (!sparse) {
        return;
    }
    const std::uint64_t count = sparse["count"].whole();
    const JsonValue indices = sparse["indices"];
    const ComponentType type = component_type(indices["componentType"]);
    if (!is_unsigned(type)) {
        indices.fail("must be unsigned integers");
    }
    const std::string_view bytes = bytes_of(document, indices, count * size_of(type));
    sparse_values_ = bytes_of(document, sparse["values"], count * element_size());
    for (std::size_t offset = 0; offset < bytes.size(); offset += size_of(type)) {
        const std::uint32_t element = read_unsigned(&bytes[offset], type);
        if (element >= size_ || (!sparse_elements_.empty() && element <= sparse_elements_.back())) {
            indices.fail(fmt::format("{} is out of order, or not below {}", element, size_));
        }
        sparse_elements_.push_back(element);
    }
}

void Accessor::expect_components(std::size_t fewest, std::size_t most) const {
    if (components_ < fewest || components_ > most) {
        fail(fmt::format("has {} components where {} belong", components_,
                         std::clamp(components_, fewest, most)));
    }
}

void Accessor::expect_size(std::size_t expected) const {
    if (size_ != expected) {
        fail(fmt::format("has {} elements where {} belong", size_, expected));
    }
}

void Accessor::expect_indices() const {
    if (components_ != 1 || !is_unsigned(type_)) {
        fail("indices must be unsigned integer scalars");
    }
}

std::size_t Accessor::element_size() const {
    return components_ * size_of(type_);
}

const char* Accessor::address(std::size_t element) const {
    const auto sparse = std::ranges::lower_bound(sparse_elements_, element);
    return sparse != sparse_elements_.end() && *sparse == element
               ? &sparse_values_[(sparse - sparse_elements_.begin()) * element_size()]
               : &bytes_[element * stride_];
}

float Accessor::component(const char* element, std::size_t which) const {
    return visit(type_, [&]<typename T>(T stored) {
        std::memcpy(&stored, element + (which * sizeof stored), sizeof stored);
        const auto value = static_cast<float>(stored);
        return std::is_integral_v<T> && normalized_
                   ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0F)
                   : value;
    });
}

glm::vec4 Accessor::vector(std::size_t element, float w) const {
    const char* bytes = address(element);
    glm::vec4 value(0.0F, 0.0F, 0.0F, w);
    for (int which = 0; which < std::min(static_cast<int>(components_), 4); ++which) {
        value[which] = component(bytes, which);
    }
    return value;
}

glm::vec4 Accessor::finite_vector(std::size_t element) const {
    const glm::vec4 value = vector(element);
    if (!is_finite(value)) {
        fail(fmt::format("element {} is NaN or infinite", element));
    }
    return value;
}

glm::dmat4 Accessor::matrix(std::size_t element) const {
    glm::dmat4 value;
    for (int which = 0; which < 16; ++which) {
        value[which / 4][which % 4] = component(address(element), which);
    }
    return value;
}

std::vector<std::uint32_t> Accessor::indices() const {
    std::vector<std::uint32_t> values(size_);
    visit(type_, [&]<typename T>(T /*type*/) {
        for (std::size_t element = 0; element < size_; ++element) {
            std::memcpy(&values[element], &bytes_[element * stride_], sizeof(T));
        }
    });
    for (const std::uint32_t element : sparse_elements_) {
        values[element] = read_unsigned(address(element), type_);
    }
    return values;
}

} // namespace luxel::io::gltf
