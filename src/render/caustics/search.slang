// Finds the ways by which a light of no size reaches a point over smooth surfaces. Newton's method
// turns a ray until its chain meets the light. It starts once from the straight line, as in Hanika
// and others' manifold next-event estimation (2015), and once at random, for all other ways. Trials
// then estimate the chance of that find without bias, as in Zeltner and others (2020).

import core.hash;
import render.caustics.chain;
__exported import render.caustics.hard_light;
import render.caustics.starts;
import render.caustics.window;
import render.scatterer;
import render.vertex;
import shade.bsdf;
import trace.ray;

/// A chain meets the light within this, in the measure of `Chain.square_size`, and within its blur.
static const float tolerance = most_blur;
/// Chains that are so many times either of those apart are different ones.
static const float likeness = 8.0;
static const uint most_steps = 10;
/// Of the window's radius, for each trial that fails while it is fitted.
static const float narrowing = 0.9;
static const uint most_trials = 128;

struct Caustic {
    /// What the receiver scatters along the path.
    float3 light;
    uint crossings;
    /// It shines through the receiver.
    bool is_beyond;
}

/// A search on its way: whoever traces `ray` tells it what that has met.
struct CausticSearch {
    enum Stage {
        done,
        straight,
        random,
        /// The window narrows until trials succeed, so that a small facet needs few of them.
        fitting,
        counting,
    }

    Scatterer receiver;
    HardLight light;
    uint most_crossings;
    /// For the random start, which is made with `random_chance`.
    float2 random;
    float random_chance;
    uint seed;
    uint entropy;

    Stage stage;
    ChainWalk walk;
    /// Newton's steps from this start, and the direction that the last one left.
    uint steps;
    float3 last_direction;
    /// With which the random start picked its swerves.
    float chance;
    /// Around the last find.
    Window window;
    uint trials;

    property bool goes_on { get { return stage != Stage.done; } }
    property Ray ray { get { return walk.ray; } }

    [mutating]
    void stop() { stage = Stage.done; }

    [mutating]
    void place(Scatterer scatterer, uint crossings, float2 start_random, float start_chance, uint own_seed) {
        receiver = scatterer;
        most_crossings = crossings;
        random = float2(start_random.x / start_chance, start_random.y);
        random_chance = start_chance;
        seed = own_seed;
        entropy = pcg_hash(~own_seed);
    }

    [mutating]
    float draw() { return unit_float(pcg_hash(++entropy)); }

    [mutating]
    void begin(HardLight target) {
        light = target;
        window = {};
        trials = 0;
        stage = !light.exists ? Stage.done : may_bend_light() && starts().admits(starts().straight) ? Stage.straight : after_straight();
        set_out();
    }

    [mutating]
    Optional<Caustic> receive(Hit hit) {
        if (walk.passes(hit, light, most_crossings, draw()) || refines()) {
            return none;
        }
        const float weight = conclude();
        Optional<Caustic> found = none;
        if (weight > 0.0) {
            found = caustic(weight);
        }
        set_out();
        return found;
    }

    // The rest is internal.

    Starts starts() { return Starts(receiver, light); }

    Stage after_straight() { return random.x < 1.0 ? Stage.random : Stage.done; }

    /// From this stage's next start.
    [mutating]
    void set_out() {
        steps = 0;
        if (stage == Stage.straight) {
            aim(starts().straight, Steering.first_try, 0);
        } else if (stage == Stage.random) {
            aim(starts().sample(random), Steering.at_random, 0);
        } else if (goes_on) {
            const float first = draw();
            aim(window.sample(float2(first, draw())), Steering.by_plan, window.chain.plan);
        }
    }

    [mutating]
    void aim(float3 direction, Steering steering, uint64_t plan) {
        Side side = receiver.near;
        if (receiver.bsdf.transmits() && receiver.is_beyond(direction)) {
            side = receiver.far;
        }
        walk = ChainWalk(side, direction, seed, steering, plan);
    }

    /// Returns whether it has aimed anew. If not, the walk's chain is valid only if it meets the light.
    [mutating]
    bool refines() {
        const Chain chain = walk.chain;
        const bool is_straight = stage == Stage.straight;
        const float spread = abs(determinant(chain.miss_from_turn));
        const bool is_fit = (is_straight || steps > 0 ? chain.is_valid : chain.is_near) && starts().admits(chain.direction) &&
                            spread > 1e-8 && spread < 1e16;
        chance = stage == Stage.random && steps == 0 ? chain.chance : chance;
        const float2 turn = is_fit ? chain.correction() : 0.0;
        const bool has_met = is_fit && chain.square_size(turn) < tolerance * tolerance && length(turn) < chain.blur;
        walk.chain.is_valid = has_met && chain.is_clear;
        // The straight start is worth a second try: a step that has left the glass is halved.
        if (has_met || !(is_fit || (is_straight && steps > 0)) || ++steps == most_steps) {
            return false;
        }
        float3 direction = normalize(last_direction + chain.direction);
        if (is_fit) {
            last_direction = chain.direction;
            direction = chain.turned_by(turn * min(1.0, widest_window / length(turn)));
        }
        aim(direction, is_straight ? Steering.straight_on : Steering.by_plan, chain.plan);
        return true;
    }

    /// Goes on from a start that has come to its end. Returns the weight of the window's chain, if that
    /// is now known.
    [mutating]
    float conclude() {
        const Chain chain = walk.chain;
        const Window same = { window.chain, likeness * tolerance };
        const bool is_known = chain.is_valid && window.chain.is_valid && chain.plan == window.chain.plan && same.holds(chain.direction) &&
                              distance(chain.direction, window.chain.direction) < likeness * max(chain.blur, window.chain.blur);
        if (stage == Stage.straight) {
            window.chain = chain;
            stage = after_straight();
            return float(chain.is_valid);
        }
        if (!chain.is_valid && stage == Stage.random) {
            stage = Stage.done;
            return 0.0;
        }
        const float3 start = starts().sample(random);
        if (stage == Stage.random) {
            window = { chain, widest_window };
            stage = !is_known && window.holds(start) ? Stage.fitting : Stage.done;
        } else if (stage == Stage.fitting) {
            // Among many trials, one may succeed by luck while the window is still far too wide to count in.
            const bool is_fitted = is_known && (window.radius == widest_window || trials == 1);
            trials = is_fitted ? 0 : trials + uint(is_known);
            window.radius *= is_known ? 1.0 : narrowing;
            stage = is_fitted ? Stage.counting : window.holds(start) && window.radius > window.chain.blur ? Stage.fitting : Stage.done;
        } else if (++trials == most_trials || is_known) {
            stage = Stage.done;
            return float(trials) * window.pdf(start) / max(random_chance * starts().pdf(start) * chance, 1e-20);
        }
        return 0.0;
    }

    /// The light fills as much of the receiver's view as the chain's spread makes of its own size.
    Caustic caustic(float weight) {
        const Chain chain = window.chain;
        const float spread = abs(determinant(chain.miss_from_turn)) * chain.span * chain.span * light.chance / weight;
        const float3 arriving = spread > 1e-20 ? chain.light / spread : 0.0;
        return { receiver.respond(chain.direction, 0.0).whole * arriving, chain.crossings, receiver.is_beyond(chain.direction) };
    }
}
