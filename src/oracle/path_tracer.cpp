#include "oracle/lights.hpp"
#include "oracle/optics.hpp"
#include "oracle/oracle.hpp"
#include "oracle/view.hpp"
#include "oracle/world.hpp"

#include <glm/exponential.hpp>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <stdexcept>

namespace luxel::oracle {
namespace {

using Kind = PixelSurface::Kind;
using std::numbers::pi;

enum class Source : std::uint8_t { lamp, sun, sky };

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

struct Path {
    Ray ray;
    Random& random;
    Tally& tally;
    /// What the ray travels through.
    scene::MaterialId medium = scene::air;
    glm::dvec3 throughput{1.0};
    std::uint32_t scatterings = 0;
    /// Scatterings at glass that have not been counted.
    std::uint32_t smooth_bounces = 0;
    /// Whether a shadow ray from the last scattering has already stood for the sun.
    bool sun_is_counted = false;

    void find(Source source, const glm::dvec3& radiance) const {
        tally.add(source, scatterings, throughput * radiance);
    }
};

/// Shadow rays find the sun and the punctual lights, and glass stops them. The path itself finds
/// all other light, and the sun's disc behind glass.
class PathTracer {
public:
    PathTracer(const scene::Snapshot& snapshot, const RenderSettings& settings)
        : world_(snapshot, settings), sky_(settings.environment), sun_(settings.environment.sun),
          bounces_(settings.bounces), smooth_bounces_(settings.smooth_bounces),
          solid_at_eye_(world_.solid_around(settings.camera.eye)),
          has_hard_light_(!snapshot.lights.empty() ||
                          (sun_ && settings.environment.sun->radius_degrees == 0.0)) {}

    void follow(const Ray& ray, Random& random, Tally& tally) const {
        const scene::MaterialId voxel = world_.material_around(ray.origin);
        Path path{ray, random, tally, voxel != scene::air ? voxel : solid_at_eye_};
        Hit hit = trace(ray, random, true);
        while (advance(path, hit)) {
            hit = trace(path.ray, random);
        }
    }

private:
    [[nodiscard]] Hit trace(const Ray& ray, Random& random, bool from_camera = false) const {
        return world_.trace(ray, [&](const MeshPoint& point) {
            return !(from_camera && point.is_culled()) && uniform(random) < point.coverage();
        });
    }

    /// Takes the path to `hit`, or to a scattering on the way there. False when it has ended.
    bool advance(Path& path, const Hit& hit) const {
        if (hit.kind == Kind::miss) {
            path.find(Source::sky, sky_.radiance(path.ray.direction));
            if (sun_ && !path.sun_is_counted) {
                path.find(Source::sun, sun_->radiance(path.ray.direction));
            }
            return false;
        }
        const double flight = fly(path, hit.distance);
        if (flight < hit.distance) {
            return scatter_in_medium(path, path.ray.at(flight));
        }
        const Finish finish = world_.finish(hit);
        path.find(Source::lamp, finish.emission);
        switch (finish.kind) {
        case Finish::Kind::lambertian:
            return scatter_diffusely(path, hit, finish);
        case Finish::Kind::glass:
        case Finish::Kind::thin_glass:
            return scatter_at_glass(path, hit, finish);
        case Finish::Kind::open:
            path.ray.origin = hit.beyond;
            path.medium = hit.into;
            return true;
        case Finish::Kind::unlit:
            return false;
        case Finish::Kind::other:
            break;
        }
        throw std::invalid_argument("the oracle cannot shade this material");
    }

    /// How far the path gets through its medium before it scatters, up to `limit`.
    double fly(Path& path, double limit) const {
        const glm::dvec3 scattering = material(path.medium).scattering;
        const double rate = (scattering.x + scattering.y + scattering.z) / 3.0;
        const double flight = rate > 0.0 ? -std::log1p(-uniform(path.random)) / rate : infinity;
        const double distance = std::min(flight, limit);
        path.throughput *= transmittance(path.medium, distance) / std::exp(-rate * distance);
        if (flight < limit) {
            path.throughput *= scattering / rate;
        }
        return distance;
    }

    bool scatter_in_medium(Path& path, const glm::dvec3& point) const {
        if (++path.scatterings > bounces_) {
            return false;
        }
        const double g = material(path.medium).anisotropy;
        const glm::dvec3 heading = path.ray.direction;
        aim_at_lights(path, point, [&](const glm::dvec3& direction) {
            return henyey_greenstein(glm::dot(heading, direction), g);
        });
        path.ray = {point, direction_around(heading, henyey_greenstein_cosine(g, path.random),
                                            path.random)};
        return true;
    }

    bool scatter_diffusely(Path& path, const Hit& hit, const Finish& finish) const {
        if (++path.scatterings > bounces_) {
            return false;
        }
        path.throughput *= finish.albedo;
        aim_at_lights(path, hit.before, [&](const glm::dvec3& direction) {
            return glm::dot(direction, hit.normal) / pi;
        });
        // The density cos θ / π cancels all of Lambert's law but the albedo.
        const double cosine = std::sqrt(1.0 - uniform(path.random));
        path.ray = {hit.before, direction_around(hit.normal, cosine, path.random)};
        return true;
    }

    bool scatter_at_glass(Path& path, const Hit& hit, const Finish& finish) const {
        ++(path.smooth_bounces < smooth_bounces_ ? path.smooth_bounces : path.scatterings);
        if (path.scatterings > bounces_) {
            return false;
        }
        if (has_hard_light_ && path.sun_is_counted) {
            throw std::invalid_argument("the oracle cannot find a light of no size behind glass");
        }
        path.sun_is_counted = false;
        const glm::dvec3 heading = path.ray.direction;
        if (uniform(path.random) < reflectance(-glm::dot(heading, hit.normal), finish.eta)) {
            path.ray = {hit.before, glm::reflect(heading, hit.normal)};
        } else if (finish.kind == Finish::Kind::thin_glass) {
            path.ray.origin = hit.beyond;
            path.throughput *= finish.albedo;
        } else {
            path.ray = {hit.beyond, glm::refract(heading, hit.normal, 1.0 / finish.eta)};
            path.throughput *= finish.albedo / (finish.eta * finish.eta);
            path.medium = hit.into;
        }
        return true;
    }

    /// `response` turns irradiance from a direction into radiance along the path.
    template <typename Response>
    void aim_at_lights(Path& path, const glm::dvec3& point, const Response& response) const {
        const auto aim = [&](Source source, const Beam& beam) {
            if (const double share = response(beam.direction); share > 0.0) {
                path.find(source, share * beam.irradiance * visibility(path, point, beam));
            }
        };
        if (sun_) {
            aim(Source::sun, sun_->sample(path.random));
        }
        for (const scene::PunctualLight& light : world_.snapshot().lights) {
            aim(Source::lamp, beam_from(light, point));
        }
        path.sun_is_counted = true;
    }

    [[nodiscard]] glm::dvec3 visibility(const Path& path, glm::dvec3 point, Beam beam) const {
        glm::dvec3 share{1.0};
        for (scene::MaterialId medium = path.medium;;) {
            const Hit hit = trace({point, beam.direction}, path.random);
            if (hit.kind == Kind::miss) {
                return share;
            }
            share *= transmittance(medium, std::min(hit.distance, beam.distance));
            if (hit.distance >= beam.distance) {
                return share;
            }
            if (world_.finish(hit).kind != Finish::Kind::open) {
                return glm::dvec3(0.0);
            }
            point = hit.beyond;
            medium = hit.into;
            beam.distance -= hit.distance;
        }
    }

    [[nodiscard]] glm::dvec3 transmittance(scene::MaterialId medium, double distance) const {
        const glm::dvec3 extinction = material(medium).absorption + material(medium).scattering;
        return glm::exp(-extinction * distance);
    }

    [[nodiscard]] const scene::Material& material(scene::MaterialId id) const {
        return world_.snapshot().materials.at(id);
    }

    World world_;
    SkyDome sky_;
    std::optional<SunDisc> sun_;
    std::uint32_t bounces_;
    std::uint32_t smooth_bounces_;
    scene::MaterialId solid_at_eye_;
    bool has_hard_light_;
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
                tracer.follow(view.through_lens(view.ray(position), random), random, tally);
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
