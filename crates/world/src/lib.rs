//! Terra's living world: terrain, people, crises, powers and bots.
