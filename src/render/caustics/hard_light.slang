import core.channels;
import shade.distant_lights;
import shade.light_tree;

/// A light of no size, which no path can meet by chance.
struct HardLight {
    /// To a point or a spot in the light tree; zero for a distant light.
    uint link;
    /// For a distant one, the direction towards it.
    float3 position;
    /// Its intensity or irradiance, and the chance that this is still to be divided by.
    float3 strength;
    float chance;
    bool is_sun = false;

    property bool exists { get { return max_channel(strength) > 0.0; } }
    property bool is_distant { get { return !has_point_lights || link == 0; } }

    static HardLight sun() { return { 0, distant_lights.sun.direction, distant_lights.sun.weight, 1.0, true }; }

    /// One of the local lights near `receiver`, wherever it points. None if the pick has an area.
    static HardLight pick(float3 receiver, float pick_random, float2 random) {
        Chooser chooser;
        const uint link = pick_local_light({ receiver + light_tree.render_origin, float3(0.0), true }, pick_random, random, chooser);
        if (has_directional_lights && link == 0) {
            const LocalLightSample sample = sample_directional(chooser.chance, chooser.random);
            return { 0, sample.direction, sample.weight, 1.0 };
        }
        if (!links_to_punctual(link)) {
            return {};
        }
        const PackedEmitter emitter = load_emitter(linked_emitter(link));
        return { link, emitter.position - light_tree.render_origin, emitter.emission, chooser.chance };
    }

    /// As a ray along `direction` sees it, after `distance`.
    float3 strength_along(float3 direction, float distance) {
        return is_distant ? strength : strength * load_emitter(linked_emitter(link)).falloff(direction, distance);
    }
}
