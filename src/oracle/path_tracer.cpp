#include "oracle/oracle.hpp"
#include "oracle/view.hpp"
#include "oracle/world.hpp"
#include "scene/daylight.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace luxel::oracle {
namespace {

using Kind = PixelSurface::Kind;
using Random = std::mt19937_64;
using std::numbers::pi;

double uniform(Random& random) {
    return std::uniform_real_distribution<double>()(random);
}

/// A direction at this cosine to the unit vector `axis`, turned about it at random.
glm::dvec3 direction_around(const glm::dvec3& axis, double cosine, Random& random) {
    const glm::dvec3 other = std::abs(axis.x) < 0.5 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    const glm::dvec3 first = glm::normalize(glm::cross(axis, other));
    const glm::dvec3 second = glm::cross(axis, first);
    const double turn = 2.0 * pi * uniform(random);
    const double sine = std::sqrt(1.0 - (cosine * cosine));
    return (cosine * axis) + (sine * ((std::cos(turn) * first) + (std::sin(turn) * second)));
}

glm::dvec3 sky_radiance(const scene::SkyGradient& sky, const glm::dvec3& direction) {
    const double low = std::pow(1.0 - std::abs(direction.y), 4.0);
    const double sunward = std::max(0.0, glm::dot(direction, glm::dvec3(sky.sun_direction)));
    return (glm::dvec3(sky.zenith) * (1.0 - low)) + (glm::dvec3(sky.horizon) * low) +
           (glm::dvec3(sky.glow) * std::pow(sunward, 8.0) * (0.25 + (0.75 * low)));
}

class SunDisc {
public:
    explicit SunDisc(const Sun& sun)
        : centre_(glm::normalize(sun.direction)), irradiance_(sun.irradiance),
          rim_cosine_(std::cos(glm::radians(sun.radius_degrees))) {}

    [[nodiscard]] glm::dvec3 radiance(const glm::dvec3& direction) const {
        const bool on_disc = rim_cosine_ < 1.0 && glm::dot(direction, centre_) > rim_cosine_;
        return on_disc ? irradiance_ / (pi * (1.0 - (rim_cosine_ * rim_cosine_))) : glm::dvec3(0.0);
    }

    /// Uniform over the disc's solid angle.
    [[nodiscard]] glm::dvec3 sample(Random& random) const {
        return direction_around(centre_, std::lerp(1.0, rim_cosine_, uniform(random)), random);
    }

    /// E / (π sin² r) times 2π (1 - cos r), in a form that also holds at radius 0.
    [[nodiscard]] glm::dvec3 radiance_times_solid_angle() const {
        return irradiance_ * 2.0 / (1.0 + rim_cosine_);
    }

private:
    glm::dvec3 centre_;
    glm::dvec3 irradiance_;
    double rim_cosine_;
};

enum class Source : std::uint8_t { emitter, sun, sky };

/// The light that one pixel's paths have found.
struct Tally {
    glm::dvec3 all{0.0};
    glm::dvec3 sun{0.0};
    glm::dvec3 sky{0.0};
    glm::dvec3 indirect{0.0};

    void add(Source source, std::uint32_t scatterings, const glm::dvec3& light) {
        all += light;
        if (scatterings >= 2) {
            indirect += light;
        } else if (scatterings == 1 && source == Source::sun) {
            sun += light;
        } else if (scatterings == 1 && source == Source::sky) {
            sky += light;
        }
    }
};

/// Scattered sunlight is found only by shadow rays, and all other light only by the path itself.
class PathTracer {
public:
    PathTracer(const scene::Snapshot& snapshot, const RenderSettings& settings)
        : world_(snapshot, settings), sky_(scene::sky_gradient(settings.environment)),
          sun_(settings.environment.sun), bounces_(settings.bounces) {}

    void follow(Ray ray, Random& random, Tally& tally) const {
        glm::dvec3 throughput{1.0};
        for (std::uint32_t scatterings = 0;; ++scatterings) {
            const Hit hit = world_.trace(ray);
            if (hit.kind == Kind::miss) {
                tally.add(Source::sky, scatterings, throughput * sky_radiance(sky_, ray.direction));
                if (sun_ && scatterings == 0) {
                    tally.add(Source::sun, scatterings, sun_->radiance(ray.direction));
                }
                return;
            }
            const Finish finish = world_.finish(hit);
            tally.add(Source::emitter, scatterings, throughput * finish.emission);
            if (hit.kind == Kind::buried || scatterings == bounces_) {
                return;
            }
            throughput *= finish.albedo;
            tally.add(Source::sun, scatterings + 1, throughput * sun_irradiance(hit, random) / pi);
            // The density cos θ / π cancels all of Lambert's law but the albedo.
            const double cosine = std::sqrt(1.0 - uniform(random));
            ray = {hit.departure, direction_around(hit.normal, cosine, random)};
        }
    }

private:
    /// An estimate from one shadow ray.
    [[nodiscard]] glm::dvec3 sun_irradiance(const Hit& hit, Random& random) const {
        if (!sun_) {
            return glm::dvec3(0.0);
        }
        const Ray shadow{hit.departure, sun_->sample(random)};
        const double cosine = glm::dot(shadow.direction, hit.normal);
        const bool lit = cosine > 0.0 && world_.trace(shadow).kind == Kind::miss;
        return lit ? sun_->radiance_times_solid_angle() * cosine : glm::dvec3(0.0);
    }

    World world_;
    scene::SkyGradient sky_;
    std::optional<SunDisc> sun_;
    std::uint32_t bounces_;
};

} // namespace

Picture render(const scene::Snapshot& snapshot, const RenderSettings& settings,
               std::uint32_t samples) {
    const View view(settings);
    const PathTracer tracer(snapshot, settings);
    const Image black(settings.width, settings.height, 3);
    Picture picture{black, black, black, black};
    tbb::parallel_for(0U, settings.height, [&](std::uint32_t y) {
        Random random((std::uint64_t{settings.seed} << 32U) | y);
        for (std::uint32_t x = 0; x < settings.width; ++x) {
            Tally tally;
            for (std::uint32_t sample = 0; sample < samples; ++sample) {
                const glm::dvec2 position{x + uniform(random), y + uniform(random)};
                tracer.follow(view.ray(position), random, tally);
            }
            const auto store_mean = [&](Image& image, const glm::dvec3& sum) {
                for (int channel = 0; channel < 3; ++channel) {
                    image.at(x, y, channel) = static_cast<float>(sum[channel] / samples);
                }
            };
            store_mean(picture.image, tally.all);
            store_mean(picture.sun, tally.sun);
            store_mean(picture.sky, tally.sky);
            store_mean(picture.indirect, tally.indirect);
        }
    });
    return picture;
}

} // namespace luxel::oracle
