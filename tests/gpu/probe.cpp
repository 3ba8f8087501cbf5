#include "gpu/probe.hpp"

#include "gpu/harness.hpp"

#include <glm/geometric.hpp>

#include <random>

namespace luxel::testing {

gpu::Device& probe_device() {
    return *test_device().handle();
}

std::vector<ProbeAnswer> Subject::draw(std::size_t count, std::uint32_t seed) const {
    std::mt19937 generator(seed);
    const auto next = [&] { return (static_cast<float>(generator() >> 9U) + 0.5F) * 0x1p-23F; };
    std::vector<ProbeQuery> queries(count);
    for (ProbeQuery& query : queries) {
        query.input = {next(), next(), next()};
    }
    return sample(queries);
}

ProbeAnswer Subject::at(const glm::vec3& direction) const {
    return evaluate(std::array{ProbeQuery{glm::normalize(direction)}}).front();
}

Subject probe(const std::string& shader, const gpu::Constants& constants,
              const std::function<void(gpu::Pass&)>& bind) {
    const auto asking = [&](bool is_sampling) {
        return [=](std::span<const ProbeQuery> queries) {
            gpu::Device& device = probe_device();
            const auto count = static_cast<std::uint32_t>(queries.size());
            const gpu::Buffer asked = device.upload(queries, {"queries"});
            const gpu::Buffer answers =
                device.create_buffer(count * sizeof(ProbeAnswer), {"answers"});
            const gpu::Pipeline& pipeline = device.pipeline(shader, constants);
            device.submit([&](gpu::Commands& commands) {
                gpu::Pass pass = commands.pass(shader, pipeline);
                bind(pass);
                pass.set("probe",
                         shared::Probe{pass.read(asked), pass.write(answers), count, is_sampling});
                pass.launch(count);
            });
            return device.download<ProbeAnswer>(answers);
        };
    };
    return {asking(true), asking(false)};
}

} // namespace luxel::testing
