#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Named Binary Tags, as the Java edition stores them.
namespace luxel::io::nbt {

inline constexpr std::size_t max_file_bytes = std::size_t{128} << 20U;
inline constexpr std::size_t max_inflated_bytes = std::size_t{320} << 20U;
inline constexpr int max_depth = 512;
/// The numbers in an array, or in a list of numbers, are not counted.
inline constexpr std::size_t max_tags = 16'000'000;
/// Of a list or a compound that is opened.
inline constexpr std::size_t max_children = 65'536;

enum class Type : std::uint8_t {
    end,
    int8,
    int16,
    int32,
    int64,
    float32,
    float64,
    int8_array,
    text,
    list,
    compound,
    int32_array,
    int64_array,
};

class Compound;

/// A view of a value in a Document. Whatever is asked of it wrongly throws an InputError that
/// names it.
struct Tag {
    Type type = Type::end;
    /// A list's items have their list's.
    std::string_view name;
    std::string_view payload;

    [[noreturn]] void refuse(std::string_view cause) const;

    /// Of any width.
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] std::string_view text() const;
    /// The bytes of an array of this type.
    [[nodiscard]] std::string_view array(Type wanted) const;
    [[nodiscard]] std::vector<Tag> items() const;
    [[nodiscard]] Compound compound() const;
};

class Compound {
public:
    explicit Compound(std::vector<Tag> members) : members_(std::move(members)) {}

    [[nodiscard]] const std::vector<Tag>& members() const { return members_; }
    [[nodiscard]] std::optional<Tag> find(std::string_view name) const;
    /// Throws an InputError if it is missing.
    [[nodiscard]] Tag at(std::string_view name) const;

private:
    std::vector<Tag> members_;
};

/// A file's bytes, inflated if they are in gzip's format. Nothing else is copied out of them, so a
/// document takes no more memory than they do.
class Document {
public:
    /// Throws an InputError that gives the cause, and leaves naming the file to the caller.
    explicit Document(const std::filesystem::path& file);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document() = default;

    /// Checks the whole document's structure and limits.
    [[nodiscard]] Compound root() const;

private:
    void inflate();

    std::string stored_;
    // A string would write to all the room that it is given.
    std::unique_ptr<char[]> inflated_; // NOLINT(*-avoid-c-arrays)
    std::string_view bytes_;
};

} // namespace luxel::io::nbt
