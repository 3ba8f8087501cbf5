// Traces the rays that a path asks for: those of its search for caustics, its shadow rays, and then its next segment.

import gpu.subgroup;
__exported import render.path;
import shade.bsdf;
import trace.ray;

/// It is made anew after each shading.
struct PathRays<Tracer : ITracer> {
    Tracer tracer;
    ShadowRay shadow;
    bool is_casting_shadow;
    /// The segment has been traced, and its `hit` waits to be shaded.
    bool has_hit;

    __init() {
        tracer = Tracer();
        shadow = ShadowRay({}, {}, {});
        is_casting_shadow = false;
        has_hit = false;
    }

    property Hit hit { get { return tracer.hit; } }

    /// Returns how many rays that took. `question` is for the segment.
    [mutating]
    uint trace_all<Film : IFilm>(inout Path<Film> path, Question question) {
        uint rays = 0;
        while (path.is_gathering) {
            rays += trace(path, true, question, Turn.alone());
        }
        if (are_needed(path)) {
            rays += trace(path, false, question, Turn.alone());
        }
        return rays;
    }

    /// The longest ray of a subgroup takes three times the mean. So here all kinds of ray share one
    /// loop, in which a thread goes on to its next as soon as enough others can. The loop ends once
    /// enough threads wait for shading; the rest take up their rays again at the next call.
    /// A subgroup calls this together, also the threads that have no path.
    [mutating]
    uint trace_most<Film : IFilm>(inout Path<Film> path) {
        // A CPU's subgroups are too narrow to gain, and a step of the search is too dear for that loop.
        if (!Tracer.can_pause || runs_on_cpu || seeks_caustics) {
            return trace_all(path, Question.closest_hit);
        }
        // The dearer shading is against a ray, the more threads should share it.
        const Quorum quorum = Quorum(has_transmission ? 0.25 : has_meshes ? 0.625 : 0.5, are_needed(path));
        uint rays = 0;
        while (quorum.is_met(are_needed(path))) {
            rays += trace(path, path.is_gathering, Question.closest_hit, { are_needed(path), true });
        }
        return rays;
    }

    // The rest is internal.

    bool are_needed<Film : IFilm>(Path<Film> path) { return path.is_gathering || (path.goes_on && !has_hit); }

    /// Returns one if that has finished a ray.
    [mutating]
    uint trace<Film : IFilm>(inout Path<Film> path, bool is_gathering, Question question, Turn turn) {
        const bool is_searching = is_gathering && path.is_searching;
        const bool is_shadow = is_gathering && !is_searching;
        // Without glass a shadow ray has no state, and it saves registers to make it anew.
        if (!has_transmission || (is_shadow && !is_casting_shadow)) {
            shadow = path.shadow_ray();
        }
        is_casting_shadow = is_shadow;
        Ray ray = path.ray();
        if (is_shadow) {
            ray = shadow.ray;
            question = ShadowRay.question(Path<Film>.measures_shadows());
        }
        if (is_searching) {
            ray = path.caustics.ray;
            question = Question.closest_hit;
        }
        if (!tracer.search(ray, question, turn) || !turn.has_ray) {
            return 0;
        }
        has_hit = !is_gathering;
        if (is_searching) {
            path.search_on(tracer.hit);
            tracer = Tracer();
        }
        if (is_shadow) {
            is_casting_shadow = shadow.passes(tracer);
            tracer = Tracer();
            if (!is_casting_shadow) {
                path.receive(shadow.shadow);
            }
        }
        return 1;
    }
}
