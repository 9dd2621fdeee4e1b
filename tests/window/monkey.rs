//! Seeded random clicks, drags, keys and resizes, in every mode.

use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, Vec2, vec2};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use terra::Mode;

use crate::support::Window;

const MOVES: usize = 60;
const SIZES: [Vec2; 4] = [vec2(1024.0, 600.0), vec2(1920.0, 1080.0), vec2(512.0, 300.0), vec2(390.0, 844.0)];

struct Monkey(Pcg32);

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn share(&mut self) -> f32 {
        self.below(1001) as f32 / 1000.0
    }

    fn point(&mut self, window: &Window) -> Pos2 {
        window.harness.ctx.content_rect().lerp_inside(vec2(self.share(), self.share()))
    }

    fn act(&mut self, window: &mut Window) {
        match self.below(20) {
            0..8 => {
                let widgets = window.harness.ctx.interactive_rects_last_pass();
                window.click_at(widgets[self.below(widgets.len())].center());
            }
            8..11 => window.click_at(self.point(window)),
            11..13 => window.drag(&[self.point(window), self.point(window), self.point(window)]),
            13..16 => window.press(Key::ALL[self.below(Key::ALL.len())]),
            16 => window.press_with(Modifiers::COMMAND, [Key::Z, Key::Y, Key::A][self.below(3)]),
            17 => window.harness.event(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, 40.0 * self.share() - 20.0),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers: Modifiers::NONE,
            }),
            18 => window.resize(SIZES[self.below(SIZES.len())]),
            _ => window.run_for(2.0, 2),
        }
    }
}

/// `TERRA_MONKEYS=N` tries N seeds for each mode.
#[test]
fn random_input_never_panics_or_loses_the_window() {
    let seeds = std::env::var("TERRA_MONKEYS").map_or(1, |count| count.parse().unwrap());
    for (seed, mode) in (0..seeds).flat_map(|seed| [Mode::Steward, Mode::Sandbox, Mode::Lab].map(|mode| (seed, mode))) {
        println!("seed {seed}, from {mode}");
        let (mut window, mut monkey) = (Window::open(mode), Monkey(Pcg32::seed_from_u64(3 * seed + mode as u64)));
        for _ in 0..MOVES {
            monkey.act(&mut window);
            window.settle();
            // The file dialog could lead out of the scratch folder.
            while window.shows("File name") {
                window.press(Key::Escape);
            }
        }
        window.resize(SIZES[0]);
        (0..4).for_each(|_| window.press(Key::Escape));
        assert!(window.shows("Mode bar"));
    }
}
