#include "io/obj/contents.hpp"

#include "io/error_context.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/obj/statements.hpp"
#include "io/progress.hpp"
#include "luxel/bounds.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for_each.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <exception>
#include <optional>
#include <utility>

namespace luxel::io::obj {
namespace {

constexpr std::size_t piece_bytes = 1U << 18U;
/// The lists that a corner indexes, in the order of `v/vt/vn`.
constexpr std::array list_names{"v", "vt", "vn"};

glm::ivec3 list_sizes(const Vertices& vertices) {
    return {vertices.positions.size(), vertices.uvs.size(), vertices.normals.size()};
}

template <typename Value> void append(std::vector<Value>& values, const std::vector<Value>& more) {
    values.insert(values.end(), more.begin(), more.end());
}

/// Old files have `fo`, for an outline.
bool is_face(std::string_view keyword) {
    return keyword == "f" || keyword == "fo";
}

/// As the C libraries of Linux and Windows print it.
bool is_not_a_number(std::string_view word) {
    const std::string text = lowercase(word);
    return text.find("nan") != std::string::npos || text.find("1.#") != std::string::npos;
}

/// The index that asks most of a list.
struct Demand {
    std::int64_t size = 0;
    std::string_view word;

    void include(const Demand& other) { *this = other.size > size ? other : *this; }

    void check(std::string_view text, int list, std::int32_t available) const {
        if (size > available) {
            refuse_line(text, word,
                        fmt::format("the {} index {} is out of range", list_names.at(list), word));
        }
    }
};

/// Statements that are read without knowing those before them.
struct Piece {
    /// Faces that no other statement comes between.
    struct Run {
        /// Where these are not set, they stay as they were.
        std::optional<std::string> material;
        std::optional<std::int32_t> smoothing_group;
        /// Of the piece's own lists. Negative indices count back from there.
        glm::ivec3 list_sizes{0};
        std::size_t face_count = 0;
    };

    void read(std::string_view keyword, Words words) {
        if (keyword == "v") {
            std::array<double, 6> numbers{};
            read_numbers(keyword, words, 3, numbers);
            vertices.positions.emplace_back(glm::dvec3(numbers[0], numbers[1], numbers[2]) -
                                            vertices.origin);
            if (words.size() >= numbers.size()) {
                vertices.colors.resize(vertices.positions.size() - 1, no_color);
                vertices.colors.emplace_back(numbers[3], numbers[4], numbers[5]);
            }
        } else if (keyword == "vt") {
            const glm::vec3 uv = read_or_zero(keyword, words, 1);
            vertices.uvs.emplace_back(uv.x, 1.0F - uv.y);
        } else if (keyword == "vn") {
            vertices.normals.push_back(read_or_zero(keyword, words, 3));
        } else if (is_face(keyword) && words.size() >= 3) {
            read_face(words);
        } else if (keyword == "usemtl") {
            open_run().material = material_name(words);
        } else if (keyword == "s" && !words.empty()) {
            std::int32_t group = 0; // Also for "off".
            std::from_chars(words[0].data(), words[0].data() + words[0].size(), group);
            open_run().smoothing_group = std::max(group, 0);
        } else if (keyword == "mtllib") {
            read_libraries(words);
        } else if (keyword == "surf") {
            throw InputError("free-form surfaces cannot be read; export polygons");
        } else if (keyword == "p" || keyword == "l" || is_face(keyword)) {
            has_points_or_lines = true;
        } else if (keyword != "o" && keyword != "g" && keyword != "s") {
            other_keyword = keyword;
        }
    }

    Vertices vertices;
    /// As written, and 0 where an index is left out.
    std::vector<glm::ivec3> corners;
    std::vector<std::uint32_t> face_sizes;
    std::vector<Run> runs;
    std::vector<std::string> libraries;
    /// Of each list: in the whole file, since a face may come before its vertices; and before this
    /// piece.
    std::array<Demand, 3> in_all;
    std::array<Demand, 3> before;
    bool has_points_or_lines = false;
    /// Of a statement that is not read.
    std::string_view other_keyword;
    std::exception_ptr error;

private:
    /// Exporters write NaN for degenerate faces. Zero normals shade flat.
    static glm::vec3 read_or_zero(std::string_view keyword, Words words, std::size_t fewest) {
        glm::vec3 vector(0.0F);
        try {
            read_numbers(keyword, words, fewest, {&vector.x, 3});
            return vector;
        } catch (const InputError&) {
            if (std::ranges::none_of(words, is_not_a_number)) {
                throw;
            }
            return glm::vec3(0.0F);
        }
    }

    Run& open_run() {
        return runs.empty() || runs.back().face_count > 0 ? runs.emplace_back() : runs.back();
    }

    void read_face(Words words) {
        const glm::ivec3 sizes = list_sizes(vertices);
        if (runs.empty() || runs.back().list_sizes != sizes) {
            open_run().list_sizes = sizes;
        }
        for (const std::string_view word : words) {
            corners.push_back(read_corner(word, sizes));
        }
        face_sizes.push_back(static_cast<std::uint32_t>(words.size()));
        ++runs.back().face_count;
    }

    glm::ivec3 read_corner(std::string_view word, const glm::ivec3& sizes) {
        glm::ivec3 corner(0);
        const char* const end = word.data() + word.size();
        const char* next = word.data();
        for (int list = 0; list < 3 && next != end; ++list) {
            if (list > 0 && *next == '/') {
                ++next;
                continue;
            }
            std::int32_t& index = corner[list];
            const auto [stop, fault] = std::from_chars(next + (*next == '+' ? 1 : 0), end, index);
            if (fault != std::errc() || (stop != end && *stop != '/')) {
                break;
            }
            if (index > 0) {
                in_all[list].include({index, {next, stop}});
            } else if (index < 0) {
                before[list].include({-std::int64_t{index} - sizes[list], {next, stop}});
            } else {
                throw InputError(fmt::format("the {} index 0 is out of range", list_names[list]));
            }
            next = stop == end ? end : stop + 1;
        }
        if (next != end) {
            throw InputError(in_quotes(word) + " is not an index, as in v, v/vt, v//vn or v/vt/vn");
        }
        return corner;
    }

    /// Blanks both separate names and occur in them.
    void read_libraries(Words words) {
        for (std::size_t count = 1; !words.empty(); ++count) {
            if (count == words.size() || lowercase(words[count - 1]).ends_with(".mtl")) {
                libraries.push_back(file_name(words.first(count)));
                words = words.subspan(std::exchange(count, 0));
            }
        }
    }
};

/// Joins pieces in the file's order.
class Joiner {
public:
    Joiner(std::string_view text, const glm::dvec3& origin)
        : text_(text), contents_{.vertices = {.origin = origin}} {}

    [[nodiscard]] std::span<const glm::vec3> positions() const {
        return contents_.vertices.positions;
    }

    void add(const Piece& piece) {
        const glm::ivec3 base = list_sizes(contents_.vertices);
        for (int list = 0; list < 3; ++list) {
            piece.before[list].check(text_, list, base[list]);
            demands_[list].include(piece.in_all[list]);
        }
        if (piece.error) {
            std::rethrow_exception(piece.error);
        }
        add_faces(piece, base);
        append(contents_.vertices.positions, piece.vertices.positions);
        if (!piece.vertices.colors.empty()) {
            contents_.vertices.colors.resize(base.x, no_color);
            append(contents_.vertices.colors, piece.vertices.colors);
        }
        append(contents_.vertices.uvs, piece.vertices.uvs);
        append(contents_.vertices.normals, piece.vertices.normals);
        append(contents_.libraries, piece.libraries);
        has_points_or_lines_ |= piece.has_points_or_lines;
        other_keyword_ = other_keyword_.empty() ? piece.other_keyword : other_keyword_;
    }

    [[nodiscard]] Contents finish() && {
        Vertices& vertices = contents_.vertices;
        for (int list = 0; list < 3; ++list) {
            demands_[list].check(text_, list, list_sizes(vertices)[list]);
        }
        // An exporter leaves a comment or an object in an empty model, and nothing else.
        if (contents_.faces.empty() &&
            (text_.empty() || !vertices.positions.empty() || !other_keyword_.empty())) {
            throw InputError("it holds no faces");
        }
        if (has_points_or_lines_) {
            warn("points and lines are skipped");
        }
        if (!other_keyword_.empty()) {
            warn(fmt::format("statements such as {} are skipped", in_quotes(other_keyword_)));
        }
        if (!vertices.colors.empty()) {
            vertices.colors.resize(vertices.positions.size(), no_color);
        }
        return std::move(contents_);
    }

private:
    void add_faces(const Piece& piece, const glm::ivec3& base) {
        auto size = piece.face_sizes.begin();
        auto written = piece.corners.begin();
        for (const Piece::Run& run : piece.runs) {
            if (run.material) {
                material_ = *run.material;
                faces_ = nullptr;
            }
            smoothing_group_ = run.smoothing_group.value_or(smoothing_group_);
            if (faces_ == nullptr && run.face_count > 0) {
                faces_ = &contents_.faces[material_];
            }
            const glm::ivec3 ends = base + run.list_sizes;
            const auto from_zero = [](std::int32_t index, std::int32_t end) {
                return index < 0 ? end + index : index - 1;
            };
            for (std::size_t face = 0; face < run.face_count; ++face, ++size) {
                faces_->sizes.push_back(*size);
                for (const auto last = written + *size; written != last; ++written) {
                    faces_->corners.push_back(
                        {from_zero(written->x, ends.x), from_zero(written->y, ends.y),
                         written->z != 0 ? from_zero(written->z, ends.z) : ~smoothing_group_});
                }
            }
        }
    }

    std::string_view text_;
    Contents contents_;
    std::array<Demand, 3> demands_;
    std::string material_;
    /// The material's, once it has any.
    Faces* faces_ = nullptr;
    std::int32_t smoothing_group_ = 0;
    bool has_points_or_lines_ = false;
    std::string_view other_keyword_;
};

/// Before the faces are stored, at up to 20 times their size in the file.
void check_triangle_count(std::string_view text, std::span<const std::string_view> parts) {
    constexpr std::size_t fewest_bytes_each = 2;
    if (text.size() <= fewest_bytes_each * max_stored_triangles) {
        return;
    }
    std::atomic<std::uint64_t> total = 0;
    tbb::parallel_for_each(parts, [&](std::string_view part) {
        std::uint64_t count = 0;
        for_each_statement(text, part, [&](std::string_view keyword, Words words) {
            count += is_face(keyword) && words.size() >= 3 ? words.size() - 2 : 0;
        });
        if ((total += count) > max_stored_triangles) {
            throw InputError(
                fmt::format("it has more than the limit of {} triangles", max_stored_triangles));
        }
    });
}

Joiner read_parts(std::string_view text, std::span<const std::string_view> parts,
                  const glm::dvec3& origin, const LoadOptions& options) {
    Joiner joiner(text, origin);
    Progress progress(options, "reading faces", parts.size());
    // Those in flight. The pipeline would leak its own if a stage threw.
    std::vector<Piece> pieces(2 *
                              static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
    std::size_t next = 0;
    const auto take = [&](tbb::flow_control& control) {
        if (next == parts.size()) {
            control.stop();
        }
        return next++;
    };
    const auto read = [&](std::size_t part) {
        Piece piece{.vertices = {.origin = origin}};
        try {
            for_each_statement(text, parts[part], [&](std::string_view keyword, Words words) {
                piece.read(keyword, words);
            });
        } catch (const InputError&) {
            piece.error = std::current_exception(); // An earlier piece's comes first.
        }
        pieces[part % pieces.size()] = std::move(piece);
        return part;
    };
    const auto join = [&](std::size_t part) {
        joiner.add(pieces[part % pieces.size()]);
        progress.advance();
    };
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(pieces.size(),
                           tbb::make_filter<void, std::size_t>(Mode::serial_in_order, take) &
                               tbb::make_filter<std::size_t, std::size_t>(Mode::parallel, read) &
                               tbb::make_filter<std::size_t, void>(Mode::serial_in_order, join));
    return joiner;
}

/// Zero along each axis on which they come near that, and else where they come nearest.
glm::dvec3 origin_for(std::span<const glm::vec3> positions) {
    // Floats are half a millimetre apart here.
    constexpr double far = 4096.0;
    Bounds bounds;
    for (const glm::vec3& position : positions) {
        bounds.include(position);
    }
    const glm::dvec3 nearest =
        bounds.empty() ? glm::dvec3(0.0) : glm::clamp(glm::dvec3(0.0), bounds.min, bounds.max);
    return nearest * glm::step(far, glm::abs(nearest));
}

} // namespace

Contents parse_contents(std::string_view file, const LoadOptions& options) {
    const std::string_view text = text_of(file);
    std::vector<std::string_view> parts;
    for (std::string_view rest = text; !rest.empty();) {
        parts.push_back(take_statements(rest, piece_bytes));
    }
    check_triangle_count(text, parts);
    Joiner joiner = read_parts(text, parts, glm::dvec3(0.0), options);
    // Keeping doubles until the origin is known would slow every other file.
    if (const glm::dvec3 origin = origin_for(joiner.positions()); origin != glm::dvec3(0.0)) {
        joiner = read_parts(text, parts, origin, options);
    }
    return std::move(joiner).finish();
}

} // namespace luxel::io::obj
