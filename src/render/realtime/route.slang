// A camera ray's way through glass and mirrors to the surface that a signal shows.
//
// A pixel's first path always takes the main way, so that it shows one surface from frame to frame.
// Its second path leaves that way at one of the turnings that the first passed by, and stands for
// them all.

import core.channels;
import render.guide;
import render.vertex;
import render.view;
import shade.bsdf;
import trace.ray;

enum Way {
    /// Scatter by the rough lobes.
    settle,
    reflect,
    transmit,
}

/// The light that goes each way, in the order of Way.
typealias WayWeights = float3;

Way main_way(WayWeights weights) {
    return weights.z > weights.x ? Way.transmit : weights.x == 0.0 && weights.y > 0.0 ? Way.reflect : Way.settle;
}

/// One of the ways that the first path did not take, picked in proportion to its light.
struct Turning {
    uint segment;
    Way way;
    float weight;
    /// Of all that were offered.
    float total;
    /// Each choice leaves it uniform again.
    float random;

    property bool exists { get { return total > 0.0; } }

    [mutating]
    void offer(uint own_segment, Way own_way, float own_weight) {
        if (own_weight > 0.0) {
            total += own_weight;
            const float chance = own_weight / total;
            const bool is_taken = random < chance || chance == 1.0;
            random = is_taken ? random / chance : (random - chance) / (1.0 - chance);
            segment = is_taken ? own_segment : segment;
            way = is_taken ? own_way : way;
            weight = is_taken ? own_weight : weight;
        }
    }
}

struct Route {
    bool is_second;
    Turning turning;

    /// The view depth at which the end of the route seems to lie.
    float depth;
    /// What a metre of air adds to that. Zero after a curved surface, whose image clings to it.
    float depth_per_metre;
    /// The mirrorings so far are this quaternion's rotation, times `handedness`.
    float4 rotor;
    float handedness;

    __init(bool second, Turning found, Ray ray, float ior) {
        is_second = second;
        turning = found;
        depth = 0.0;
        depth_per_metre = dot(ray.direction, view.forward) * ior;
        rotor = float4(0.0, 0.0, 0.0, 1.0);
        handedness = 1.0;
    }

    /// The first path has counted the light of all up to there.
    bool retraces(uint segment) { return is_second && segment <= turning.segment; }

    /// Returns the way on from the end of `segment`, and one over the chance of taking it.
    [mutating]
    Way choose(uint segment, WayWeights weights, float throughput, out float scale) {
        const Way main = main_way(weights);
        // The first path offers what it passes by. Past its turning, the second picks among all ways.
        const bool wanders = is_second && segment > turning.segment;
        Turning choice = turning;
        choice.total = wanders ? 0.0 : choice.total;
        [ForceUnroll]
        for (int way = 0; way < 3; ++way) {
            const bool is_offered = wanders || (!is_second && Way(way) != main);
            choice.offer(segment, Way(way), is_offered ? throughput * weights[way] : 0.0);
        }
        turning = is_second ? turning : choice;
        turning.random = choice.random;
        const bool turns = is_second && segment >= turning.segment && choice.exists;
        scale = turns ? choice.total / choice.weight : 1.0;
        return turns ? choice.way : main;
    }

    /// A dense medium draws things nearer.
    [mutating]
    void travel_to(Vertex vertex) { depth += depth_per_metre * vertex.distance / vertex.near.media.ior; }

    [mutating]
    void pass(Vertex vertex, Way way) {
        const bool goes_straight = way == Way.transmit && vertex.is_thin();
        if (has_meshes && !goes_straight && dot(vertex.normal, vertex.shading_normal) < 0.9999) {
            depth_per_metre = 0.0;
        }
        // A mirroring is half a turn about the normal, reversed.
        if (way == Way.reflect) {
            const float3 axis = vertex.shading_normal;
            rotor = float4(rotor.w * axis + cross(rotor.xyz, axis), -dot(rotor.xyz, axis));
            handedness = -handedness;
        }
    }

    /// A surface as its image stands in front of the camera.
    Guide image_of(Guide guide) {
        const float3 twice = 2.0 * cross(rotor.xyz, guide.normal);
        guide.normal = handedness * (guide.normal + rotor.w * twice + cross(rotor.xyz, twice));
        guide.depth = depth;
        return guide;
    }
}
