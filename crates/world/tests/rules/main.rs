//! The rules of the world, each measured through the public interface.

mod classic;
mod crises;
mod generate;
mod invariants;
mod layers;
mod levels;
mod people;
mod peoples;
mod powers;
mod sandbox;
mod saves;
mod sea;
mod steward;
mod support;
mod terrain;
mod voyage;
