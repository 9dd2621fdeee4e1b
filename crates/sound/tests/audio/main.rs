//! Tests that listen: each renders sound and measures the samples.

mod ambience;
mod cues;
mod ear;
mod mixing;
mod peoples;
mod worlds;
