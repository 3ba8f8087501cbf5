#include "render/still/denoiser.hpp"

#include "render/still/denoise.h"
#include "render/still/spread_light.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace luxel::render {
namespace {

constexpr std::uint32_t level_count = 5;
// How far the steps reach in all: 4 pixels before the levels, and then two taps for the totals, two
// for the exchange and one pixel for the patches.
constexpr std::uint32_t margin = 4 + (4 * ((1U << level_count) - 1)) + level_count;
constexpr std::uint32_t least_core_side = 32;
// One step over so many pixels is a short submission. It holds 1920 by 1080.
constexpr std::uint64_t largest_block = 2'500'000;

enum class Subject : std::uint8_t { light, shadows };

/// The images of DenoiseBlock.
struct Workspace {
    static constexpr std::uint64_t pixel_bytes =
        (8 * sizeof(glm::vec3)) + ((shared::denoise_links + 1) * sizeof(float));

    Workspace(gpu::Device& device, std::uint64_t pixels) {
        const auto images = [&](std::uint64_t bytes) {
            return device.create_buffer(pixels * bytes, {"the denoiser", gpu::Category::scratch});
        };
        for (gpu::Buffer* image : {&albedo, &normal, &nearness, &shaved}) {
            *image = images(sizeof(glm::vec3));
        }
        light = images(2 * sizeof(glm::vec3));
        next_light = images(2 * sizeof(glm::vec3));
        weights = images((shared::denoise_links + 1) * sizeof(float));
    }

    gpu::Buffer tile_samples;
    gpu::Buffer albedo;
    gpu::Buffer normal;
    gpu::Buffer nearness;
    gpu::Buffer light;
    gpu::Buffer next_light;
    gpu::Buffer weights;
    gpu::Buffer shaved;
};

std::vector<std::uint32_t> tile_samples(const SamplePlan& plan, const glm::uvec2& size) {
    std::vector<std::uint32_t> samples;
    for (std::uint32_t y = 0; y < size.y; y += shared::tile_side) {
        for (std::uint32_t x = 0; x < size.x; x += shared::tile_side) {
            samples.push_back(plan.samples_at({x, y}));
        }
    }
    return samples;
}

/// The size of what one block finishes, if it may hold `area` pixels with its margins.
glm::uvec2 core_size(const glm::uvec2& picture, std::uint64_t area) {
    const auto core_side = [](std::uint32_t whole, std::uint64_t room) {
        const std::uint64_t side = std::max<std::uint64_t>(room, least_core_side + (2 * margin));
        return whole <= side ? whole : static_cast<std::uint32_t>(side - (2 * margin));
    };
    const auto square_side = static_cast<std::uint64_t>(std::sqrt(area));
    const std::uint32_t width = core_side(picture.x, std::max(square_side, area / picture.y));
    return {width, core_side(picture.y, area / std::min(width + (2 * margin), picture.x))};
}

const gpu::Pipeline& step_pipeline(gpu::Device& device, std::uint32_t step) {
    return device.start_pipeline("denoise", {{"denoise_step", step}});
}

/// Leaves the block's radiance first in `work.light`.
void denoise_block(gpu::Device& device, const Film& film, const Rectangle& block, Subject subject,
                   Workspace& work) {
    const auto run = [&](std::uint32_t step, std::uint32_t spacing = 1) {
        const gpu::Pipeline& pipeline = gpu::compiled(step_pipeline(device, step));
        device.submit([&](gpu::Commands& commands) {
            gpu::Pass pass = commands.pass("denoise", pipeline);
            film.bind_to_read(pass);
            pass.set("block", shared::DenoiseBlock{
                                  .tile_samples = pass.read(work.tile_samples),
                                  .albedo = pass.write(work.albedo),
                                  .normal = pass.write(work.normal),
                                  .nearness = pass.write(work.nearness),
                                  .light = pass.read(work.light),
                                  .next_light = pass.write(work.next_light),
                                  .weights = pass.write(work.weights),
                                  .shaved = pass.write(work.shaved),
                                  .corner = block.corner,
                                  .size = block.size,
                                  .tiles_in_a_row = ((film.size().x - 1) / shared::tile_side) + 1,
                                  .spacing = spacing});
            pass.launch(block.area());
        });
        if (step != shared::denoise_weigh && step != shared::denoise_total) {
            std::swap(work.light, work.next_light);
        }
    };
    if (subject == Subject::shadows) {
        run(shared::denoise_describe_shadows);
    } else {
        run(shared::denoise_describe);
        run(shared::denoise_shave);
    }
    run(shared::denoise_share_variance);
    for (std::uint32_t spacing = 1; spacing < 1U << level_count; spacing *= 2) {
        run(shared::denoise_weigh, spacing);
        run(shared::denoise_total, spacing);
        run(shared::denoise_exchange, spacing);
    }
    run(shared::denoise_finish);
}

/// Copies `core` of the image of `block` that starts `buffer` to its place in `picture`.
void read_core(gpu::Device& device, const gpu::Buffer& buffer, const Rectangle& block,
               const Rectangle& core, Image& picture) {
    const glm::uvec2 inset = core.corner - block.corner;
    Image rows(block.size.x, core.size.y, 3);
    device.read(buffer, sizeof(glm::vec3) * inset.y * block.size.x,
                std::as_writable_bytes(std::span(rows.values)));
    for (std::uint32_t y = 0; y < core.size.y; ++y) {
        std::copy_n(&rows.at(inset.x, y), 3 * core.size.x,
                    &picture.at(core.corner.x, core.corner.y + y));
    }
}

/// The film's scattered light or its alpha, denoised.
Image denoise_blocks(gpu::Device& device, Film& film, const SamplePlan& plan, Subject subject) {
    // So that they compile side by side.
    for (std::uint32_t step = shared::denoise_describe; step <= shared::denoise_finish; ++step) {
        step_pipeline(device, step);
    }
    const glm::uvec2 size = film.size();
    const std::uint64_t pixel_bytes =
        Workspace::pixel_bytes + (film.is_paged() ? film.layers().all * sizeof(glm::vec3) : 0);
    const glm::uvec2 step =
        core_size(size, std::min(device.ledger().headroom() / 4 * 3 / pixel_bytes, largest_block));
    Workspace work(device, Rectangle{.size = glm::min(step + (2 * margin), size)}.area());
    work.tile_samples = device.upload(tile_samples(plan, size), {"the denoiser"});

    Image light(size.x, size.y, 3);
    const bool has_fireflies = subject == Subject::light;
    Image shaved(size.x, size.y, has_fireflies ? 3 : 0);
    for (std::uint32_t top = 0; top < size.y; top += step.y) {
        for (std::uint32_t left = 0; left < size.x; left += step.x) {
            const glm::uvec2 corner(left, top);
            const Rectangle core{corner, glm::min(step, size - corner)};
            const glm::uvec2 low = glm::max(corner, margin) - margin;
            const Rectangle block{low, glm::min(corner + step + margin, size) - low};
            film.open(block);
            denoise_block(device, film, block, subject, work);
            read_core(device, work.light, block, core, light);
            if (has_fireflies) {
                read_core(device, work.shaved, block, core, shaved);
            }
        }
    }
    if (has_fireflies) {
        spread_light(shaved, light);
    }
    return light;
}

} // namespace

Image denoise_film(gpu::Device& device, Film& film, const SamplePlan& plan) {
    Image picture = denoise_blocks(device, film, plan, Subject::light);
    const Image seen = film.image(film.layers().light + shared::extra_seen);
    std::ranges::transform(picture.values, seen.values, picture.values.begin(), std::plus());
    return picture;
}

Image denoise_shadows(gpu::Device& device, Film& film, const SamplePlan& plan) {
    return denoise_blocks(device, film, plan, Subject::shadows);
}

} // namespace luxel::render
