#include "gpu/acceleration.hpp"

#include "gpu/frame.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>
#include <ranges>
#include <set>

namespace luxel::gpu {

struct Structure {
    Buffer storage;
    vk::raii::AccelerationStructureKHR handle;
    vk::DeviceAddress address = 0;
    /// Of `storage`.
    vk::DeviceSize size = 0;
    /// For a top level: what it points to, and the distinct buffers that hold those.
    std::vector<BottomLevel> children;
    std::vector<Buffer> child_storage;
};

namespace {

using Level = vk::AccelerationStructureTypeKHR;
using BuildFlag = vk::BuildAccelerationStructureFlagBitsKHR;
using Mode = vk::CopyAccelerationStructureModeKHR;
using Structures = std::vector<std::shared_ptr<Structure>>;

// Both the required offset of a structure and the largest scratch alignment that Vulkan allows.
constexpr vk::DeviceSize alignment = 256;
// Keep one batch's submission short, and its scratch and uncompacted memory small.
constexpr std::uint64_t triangles_in_a_batch = 1U << 20U;
constexpr std::size_t structures_in_a_batch = 4096;
// Drivers limit the number of allocations, and each pass declares every buffer.
constexpr vk::DeviceSize small_buffer_bytes = 1U << 22U;
constexpr std::size_t most_small_buffers = 64;

struct Build {
    std::vector<vk::AccelerationStructureGeometryKHR> geometries;
    std::vector<vk::AccelerationStructureBuildRangeInfoKHR> ranges;
};

/// Structures of these sizes, side by side in one buffer.
Structures create_structures(Device& device, Level level, std::span<const vk::DeviceSize> sizes,
                             Category category) {
    vk::DeviceSize total = 0;
    for (const vk::DeviceSize size : sizes) {
        total += align_up(size, alignment);
    }
    const Buffer storage = device.create_buffer(total, {"acceleration structures", category});
    const vk::raii::Device& vulkan = device.context()->device;
    Structures structures;
    vk::DeviceSize offset = 0;
    for (const vk::DeviceSize size : sizes) {
        auto handle =
            vulkan.createAccelerationStructureKHR({.buffer = *storage.allocation()->buffer,
                                                   .offset = offset,
                                                   .size = size,
                                                   .type = level});
        const auto address =
            vulkan.getAccelerationStructureAddressKHR({.accelerationStructure = *handle});
        structures.push_back(std::make_shared<Structure>(storage, std::move(handle), address,
                                                         align_up(size, alignment)));
        offset += align_up(size, alignment);
    }
    return structures;
}

/// Builds in one submission, which reads `inputs`.
Structures build(Device& device, Level level, std::span<const Build> builds,
                 std::span<const Buffer> inputs) {
    const bool compacts = level == Level::eBottomLevel;
    std::vector<vk::AccelerationStructureBuildGeometryInfoKHR> infos;
    std::vector<const vk::AccelerationStructureBuildRangeInfoKHR*> ranges;
    std::vector<vk::DeviceSize> sizes;
    vk::DeviceSize scratch_size = 0;
    for (const Build& one : builds) {
        auto& info = infos.emplace_back().setType(level).setGeometries(one.geometries);
        std::vector<std::uint32_t> counts;
        std::ranges::transform(one.ranges, std::back_inserter(counts),
                               &vk::AccelerationStructureBuildRangeInfoKHR::primitiveCount);
        info.flags =
            BuildFlag::ePreferFastTrace | (compacts ? BuildFlag::eAllowCompaction : BuildFlag{});
        const auto needs = device.context()->device.getAccelerationStructureBuildSizesKHR(
            vk::AccelerationStructureBuildTypeKHR::eDevice, info, counts);
        info.scratchData.deviceAddress = scratch_size;
        scratch_size += align_up(needs.buildScratchSize, alignment);
        sizes.push_back(needs.accelerationStructureSize);
        ranges.push_back(one.ranges.data());
    }
    Structures structures = create_structures(
        device, level, sizes, compacts ? Category::scratch : Category::acceleration);
    const Buffer scratch = device.create_buffer(
        scratch_size + alignment, {"building acceleration structures", Category::scratch});

    device.wait(device.submit([&](Commands& commands) {
        Frame& frame = commands.frame();
        for (const Buffer& input : inputs) {
            frame.use(input, Stage::acceleration_build, Access::read);
        }
        frame.use(structures.front()->storage, Stage::acceleration_build, Access::write);
        const auto scratch_start = align_up(
            frame.use(scratch, Stage::acceleration_build, Access::write).address, alignment);
        for (std::size_t index = 0; index < infos.size(); ++index) {
            infos[index].scratchData.deviceAddress += scratch_start;
            infos[index].dstAccelerationStructure = *structures[index]->handle;
        }
        frame.after_barriers().buildAccelerationStructuresKHR(infos, ranges);
    }));
    return structures;
}

/// Copies, of these sizes, in one buffer.
template <typename Sources>
Structures copy_structures(Device& device, const Sources& sources,
                           std::span<const vk::DeviceSize> sizes, Mode mode) {
    Structures copies =
        create_structures(device, Level::eBottomLevel, sizes, Category::acceleration);
    device.wait(device.submit([&](Commands& commands) {
        for (const auto& source : sources) {
            commands.frame().use(source->storage, Stage::acceleration_build, Access::read);
        }
        commands.frame().use(copies.front()->storage, Stage::acceleration_build, Access::write);
        const auto& recorder = commands.frame().after_barriers();
        for (std::size_t index = 0; index < copies.size(); ++index) {
            recorder.copyAccelerationStructureKHR(
                {.src = *sources[index]->handle, .dst = *copies[index]->handle, .mode = mode});
        }
    }));
    return copies;
}

Structures compact(Device& device, const Structures& loose) {
    constexpr auto query = vk::QueryType::eAccelerationStructureCompactedSizeKHR;
    const auto count = static_cast<std::uint32_t>(loose.size());
    const auto pool =
        device.context()->device.createQueryPool({.queryType = query, .queryCount = count});
    std::vector<vk::AccelerationStructureKHR> handles;
    for (const auto& structure : loose) {
        handles.push_back(*structure->handle);
    }
    device.wait(device.submit([&](Commands& commands) {
        commands.frame().use(loose.front()->storage, Stage::acceleration_build, Access::read);
        const auto& recorder = commands.frame().after_barriers();
        recorder.resetQueryPool(*pool, 0, count);
        recorder.writeAccelerationStructuresPropertiesKHR(handles, query, *pool, 0);
    }));
    const auto sizes = pool.getResults<vk::DeviceSize>(
                               0, count, count * sizeof(vk::DeviceSize), sizeof(vk::DeviceSize),
                               vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait)
                           .second;
    return copy_structures(device, loose, sizes, Mode::eCompact);
}

void append(Build& build, const Triangles& triangles) {
    vk::AccelerationStructureGeometryTrianglesDataKHR data{.vertexFormat =
                                                               vk::Format::eR32G32B32Sfloat,
                                                           .vertexStride = triangles.vertex_stride,
                                                           .maxVertex = triangles.vertex_count - 1,
                                                           .indexType = vk::IndexType::eUint32};
    data.vertexData.deviceAddress = triangles.vertices.allocation()->address +
                                    (triangles.first_vertex * triangles.vertex_stride);
    data.indexData.deviceAddress =
        triangles.indices.allocation()->address + (triangles.first_triangle * sizeof(glm::uvec3));
    build.geometries.push_back(
        {.geometryType = vk::GeometryTypeKHR::eTriangles,
         .geometry = {.triangles = data},
         .flags = triangles.is_opaque ? vk::GeometryFlagBitsKHR::eOpaque : vk::GeometryFlagsKHR{}});
    build.ranges.push_back({.primitiveCount = triangles.triangle_count});
}

vk::AccelerationStructureInstanceKHR describe(const StructureInstance& instance) {
    vk::AccelerationStructureInstanceKHR record{
        .mask = 0xFF, .accelerationStructureReference = instance.geometry->address};
    record.setInstanceCustomIndex(instance.number);
    if (!instance.culls_backs) {
        record.setFlags(vk::GeometryInstanceFlagBitsKHR::eTriangleFacingCullDisable);
    }
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            record.transform.matrix[row][column] = instance.world_from_object[column][row];
        }
    }
    return record;
}

} // namespace

std::vector<BottomLevel> build_bottom_levels(Device& device,
                                             std::span<const Geometries> structures) {
    std::vector<BottomLevel> result;
    while (result.size() < structures.size()) {
        std::vector<Build> batch;
        std::vector<Buffer> inputs;
        std::uint64_t triangle_count = 0;
        for (const Geometries& geometries : structures.subspan(result.size())) {
            if (triangle_count >= triangles_in_a_batch || batch.size() == structures_in_a_batch) {
                break;
            }
            batch.emplace_back();
            for (const Triangles& triangles : geometries) {
                append(batch.back(), triangles);
                triangle_count += triangles.triangle_count;
                inputs.insert(inputs.end(), {triangles.vertices, triangles.indices});
            }
        }
        const Structures built = translating_errors(
            [&] { return compact(device, build(device, Level::eBottomLevel, batch, inputs)); });
        result.insert(result.end(), built.begin(), built.end());
    }
    return result;
}

void gather_bottom_levels(Device& device, std::span<BottomLevel* const> structures) {
    std::map<const Allocation*, vk::DeviceSize> used_bytes;
    for (const BottomLevel* structure : structures) {
        used_bytes[(*structure)->storage.allocation().get()] += (*structure)->size;
    }
    const auto is_small = [](const Allocation* buffer) {
        return buffer->size < small_buffer_bytes;
    };
    const bool are_too_many = std::ranges::count_if(used_bytes | std::views::keys, is_small) >
                              std::ptrdiff_t{most_small_buffers};
    std::vector<BottomLevel*> scattered;
    std::vector<BottomLevel> sources;
    std::vector<vk::DeviceSize> sizes;
    for (BottomLevel* structure : structures) {
        const Allocation* buffer = (*structure)->storage.allocation().get();
        if (2 * used_bytes[buffer] < buffer->size || (are_too_many && is_small(buffer))) {
            scattered.push_back(structure);
            sources.push_back(*structure);
            sizes.push_back((*structure)->size);
        }
    }
    if (sizes.empty() || 2 * std::reduce(sizes.begin(), sizes.end()) > device.ledger().headroom()) {
        return;
    }
    const Structures copies =
        translating_errors([&] { return copy_structures(device, sources, sizes, Mode::eClone); });
    for (std::size_t index = 0; index < copies.size(); ++index) {
        *scattered[index] = copies[index];
    }
}

TopLevel build_top_level(Device& device, std::span<const StructureInstance> instances) {
    const std::uint64_t most = device.context()->capabilities.acceleration.maxInstanceCount;
    if (instances.size() > most) {
        throw DeviceError(fmt::format("the driver takes {} instances, and the scene needs {}; use "
                                      "larger regions or the compute tracer",
                                      most, instances.size()));
    }
    std::vector<vk::AccelerationStructureInstanceKHR> records;
    std::vector<BottomLevel> children;
    std::vector<Buffer> child_storage;
    std::set<const Allocation*> seen;
    for (const StructureInstance& instance : instances) {
        records.push_back(describe(instance));
        children.push_back(instance.geometry);
        if (seen.insert(instance.geometry->storage.allocation().get()).second) {
            child_storage.push_back(instance.geometry->storage);
        }
    }
    std::vector<Buffer> inputs = child_storage;
    vk::AccelerationStructureGeometryInstancesDataKHR data;
    if (!records.empty()) {
        inputs.push_back(device.upload(records, {"instances", Category::scratch}));
        data.data.deviceAddress = inputs.back().allocation()->address;
    }
    Build top;
    top.geometries.push_back(
        {.geometryType = vk::GeometryTypeKHR::eInstances, .geometry = {.instances = data}});
    top.ranges.push_back({.primitiveCount = static_cast<std::uint32_t>(records.size())});
    const auto structure = translating_errors(
        [&] { return build(device, Level::eTopLevel, {&top, 1}, inputs).front(); });
    structure->children = std::move(children);
    structure->child_storage = std::move(child_storage);
    return {structure};
}

std::uint64_t declare_read(Frame& frame, const TopLevel& top, Stage stage) {
    frame.keep_alive(top.structure);
    frame.use(top.structure->storage, stage, Access::read);
    for (const Buffer& storage : top.structure->child_storage) {
        frame.use(storage, stage, Access::read);
    }
    return top.structure->address;
}

} // namespace luxel::gpu
