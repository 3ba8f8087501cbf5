/// Each segment of a path has one pair of random numbers for each of these.
enum Draw {
    /// On the first segment, the place in the pixel.
    scatter,
    /// On the first segment, the place on the lens.
    sun,
    sky,
    local_light,
    /// Of a lobe, and of a local light.
    picks,
    roulette_and_flight,
    count,
}

uint dimension_of(uint segment, Draw use) {
    return segment * uint(Draw.count) + uint(use);
}
