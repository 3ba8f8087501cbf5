#include "io/minecraft/block_table.hpp"

#include "core/color.hpp"
#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/minecraft/block_looks.hpp"
#include "io/minecraft/words.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <numeric>
#include <set>
#include <vector>

namespace luxel::io::minecraft {
namespace {

using scene_file::Field;
using scene_file::MaterialEdit;

/// Words that give a block another shape or state, and leave its material alone.
constexpr std::string_view forms =
    "waxed_ infested_ potted_ chiseled_ cracked_ cut_ smooth_ polished_ petrified_ deepslate_ "
    "wall_ hanging_ tube_ brain_ bubble_ fire_ horn_";
constexpr std::string_view shapes =
    "_stairs _slab _wall _fence _fence_gate _door _trapdoor _button _pressure_plate _sign _shelf "
    "_pane _fan _plant _cake _grate _bulb _bars _chain _chest _golem_statue _block";
/// What a block's name has that its stairs' name lacks. Planks come first, since "bamboo" alone is
/// the plant.
constexpr std::array<std::string_view, 4> endings{"_planks", "", "s", "_block"};

std::string_view without_namespace(std::string_view name) {
    constexpr std::string_view own = "minecraft:";
    return name.substr(name.starts_with(own) ? own.size() : 0);
}

/// `name`, then the names of the blocks that it may take after, nearest first.
std::vector<std::string> family_of(std::string_view name) {
    static const std::vector<std::string_view> each_form = split(forms, ' ');
    static const std::vector<std::string_view> each_shape = split(shapes, ' ');
    // These keep made-up names from taking long. No real one comes near them.
    constexpr std::size_t longest_name = 80;
    const std::size_t most_stems = name.size() <= longest_name ? 16 : 1;

    // A deque keeps `stem` valid while more are added.
    std::deque<std::string> stems{std::string(name)};
    const auto add = [&](std::string stem) {
        if (stems.size() < most_stems && std::ranges::count(stems, stem) == 0) {
            stems.push_back(std::move(stem));
        }
    };
    for (std::size_t done = 0; done < stems.size();) {
        const std::string& stem = stems[done++];
        for (const std::string_view shape : each_shape) {
            if (stem.ends_with(shape)) {
                add(stem.substr(0, stem.size() - shape.size()));
            }
        }
        for (const std::string_view form : each_form) {
            const std::size_t start = stem.find(form);
            if (start != std::string::npos && (start == 0 || stem[start - 1] == '_')) {
                add(std::string(stem).erase(start, form.size()));
            }
        }
    }
    std::vector<std::string> family{stems.front()};
    stems.pop_front();
    for (const std::string& stem : stems) {
        for (const std::string_view ending : endings) {
            family.push_back(std::string(stem).append(ending));
        }
    }
    return family;
}

/// Those of `entries` that fit a block: first the ones that ask for one of its properties, then the
/// one for its bare name. `properties` is as in ",facing=north,lit=true,".
template <typename Entries>
auto entries_for(const Entries& entries, const std::string& name, std::string_view properties) {
    std::vector<const typename Entries::value_type*> found;
    const std::string opening = name + '[';
    for (auto entry = entries.lower_bound(opening);
         entry != entries.end() && entry->first.starts_with(opening); ++entry) {
        std::string wanted = entry->first.substr(name.size());
        wanted.front() = wanted.back() = ',';
        if (properties.find(wanted) != std::string_view::npos) {
            found.push_back(&*entry);
        }
    }
    if (const auto bare = entries.find(name); bare != entries.end()) {
        found.push_back(&*bare);
    }
    return found;
}

std::optional<MaterialEdit> read_change(const Field& field) {
    constexpr int hexadecimal = 16;
    if (!field.is_text()) {
        return scene_file::read_material_edit(field);
    }
    const std::string text = field.text();
    if (text == "empty") {
        return std::nullopt;
    }
    std::uint32_t color = 0;
    if (text.size() != 7 || text.front() != '#' ||
        std::from_chars(&text[1], &text[7], color, hexadecimal).ptr != &text[7]) {
        field.refuse(R"(expected a colour such as "#80A040", "empty", or a material's keys)");
    }
    return MaterialEdit{.properties = {&scene_file::material_property("base_color")},
                        .values = {.base_color = linear_from_hex(color)}};
}

} // namespace

BlockTable::BlockTable(const LoadOptions& options)
    : voxel_size_(options.voxel_size.value_or(default_voxel_size)) {
    if (options.block_table.empty()) {
        return;
    }
    options.check_named_file(options.block_table);
    naming(options.block_table, [&] {
        for (const auto& [key, field] :
             Field::parse(read_text(options.block_table, max_description_bytes)).members()) {
            if (key.find(',') != std::string::npos) {
                field.refuse("a block may be named with one property at most");
            }
            if (!changes_.emplace(without_namespace(key), read_change(field)).second) {
                field.refuse("the block is named twice");
            }
        }
    });
}

BlockTable::Block BlockTable::find(std::string_view state) const {
    state = without_namespace(state);
    const std::string_view name = state.substr(0, state.find('['));
    std::string properties(state.substr(name.size()));
    if (!properties.empty()) {
        properties.front() = properties.back() = ',';
    }

    // The user's changes on the way to the nearest built-in entry apply to it, the nearest last.
    std::vector<const std::optional<MaterialEdit>*> changes;
    std::optional<Look> look;
    std::set<std::string> qualifiers;
    for (const std::string& relative : family_of(name)) {
        for (const auto* change : entries_for(changes_, relative, properties)) {
            changes.push_back(&change->second);
            qualifiers.insert(change->first.substr(relative.size()));
        }
        if (const auto entries = entries_for(built_in_looks(), relative, properties);
            !entries.empty()) {
            look = entries.front()->second;
            qualifiers.insert(entries.front()->first.substr(relative.size()));
            break;
        }
    }

    Block block{.is_known = look || !changes.empty()};
    if (changes.empty() ? look && look->finish == Finish::empty : !*changes.front()) {
        return block;
    }
    scene::Material& material = block.material.emplace(look.value_or(Look()).material(voxel_size_));
    std::ranges::reverse(changes);
    for (const std::optional<MaterialEdit>* change : changes) {
        if (*change) {
            scene_file::apply(**change, material);
        }
    }
    material.name = std::accumulate(qualifiers.begin(), qualifiers.end(), std::string(name));
    return block;
}

} // namespace luxel::io::minecraft
