//! Seeded random clicks, drags, keys, resizes, reloads and crashes, in every mode.

use std::collections::BTreeMap;

use eframe::egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, Vec2, vec2};
use egui_kittest::kittest::Queryable;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use terra::Mode;
use terra::app::{Lab, Sandbox};

use crate::lab::{at, cells};
use crate::sandbox::{AT_SEA, stroke, world};
use crate::steward::under_way;
use crate::support::Window;

const SEEDS: u64 = 6;
const MOVES: usize = 70;
const MOST_QUESTIONS: usize = 50;
const MODES: [Mode; 3] = [Mode::Steward, Mode::Sandbox, Mode::Lab];
const SIZES: [Vec2; 4] = [vec2(1024.0, 600.0), vec2(1920.0, 1080.0), vec2(512.0, 300.0), vec2(390.0, 844.0)];
/// The ways to other work, which clicks at random would seldom find.
const ROUTES: [&[&str]; 8] = [
    &["Sandbox", "New world", "Create"],
    &["Sandbox", "Play this world"],
    &["Sandbox", "Send this land to the Lab"],
    &["Lab", "New"],
    &["Lab", "Soup", "New soup"],
    &["Lab", "Library", "Glider"],
    &["Lab", "Make this land"],
    &["Steward", "Menu", "Start screen", "Play"],
];
const LINKS: [&str; 3] = ["#mode=steward&seed=9", "#mode=sandbox&seed=9", "#mode=lab&rle=3o%21"];
const ANSWERS: [&str; 5] = ["Keep as a draft", "Keep as a draft", "Cancel", "Save first", "Discard"];
const MARKED_MAP: &str = "Marked map";
const MARKED_PATTERN: &str = "Marked pattern";

struct Monkey {
    dice: Pcg32,
    /// For each mode, a text by which Drafts shows the unsaved work that it began with, until that is knowingly dropped.
    marks: BTreeMap<Mode, &'static str>,
}

impl Monkey {
    fn below(&mut self, count: usize) -> usize {
        self.dice.next_u32() as usize % count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn share(&mut self) -> f32 {
        self.below(1001) as f32 / 1000.0
    }

    fn point(&mut self, window: &Window) -> Pos2 {
        window.harness.ctx.content_rect().lerp_inside(vec2(self.share(), self.share()))
    }

    fn act(&mut self, window: &mut Window) {
        match self.below(24) {
            0..8 => window.click_at(self.pick(&window.harness.ctx.interactive_rects_last_pass()).center()),
            8..11 => window.click_at(self.point(window)),
            11..13 => window.drag(&[self.point(window), self.point(window), self.point(window)]),
            13..16 => window.press(self.pick(Key::ALL)),
            16 => window.press_with(Modifiers::COMMAND, self.pick(&[Key::Z, Key::Y, Key::A, Key::N])),
            17 => window.harness.event(Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(0.0, 40.0 * self.share() - 20.0),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers: Modifiers::NONE,
            }),
            18 => window.resize(self.pick(&SIZES)),
            19 => window.harness.event(Event::Paste(self.pick(&LINKS).into())),
            20..23 => self.pick(&ROUTES).iter().for_each(|name| click_if_there(window, name)),
            _ => window.run_for(2.0, 2),
        }
    }

    /// Whatever could drop work for good is answered here, where it is known, and never by a stray click.
    fn answer_questions(&mut self, window: &mut Window) {
        window.finish_storing();
        let is_lab_blank = window.app().screen::<Lab>().is_some() && cells(window).is_empty();
        if is_lab_blank && window.texts().contains(&MARKED_PATTERN.into()) {
            // It has been rubbed out by hand.
            self.marks.remove(&Mode::Lab);
        }
        for _ in 0..MOST_QUESTIONS {
            if window.shows("Delete for good") {
                click_if_there(window, "Keep it");
            } else if window.shows("File name") {
                // The file dialog could lead out of the scratch folder.
                window.press(Key::Escape);
            } else if window.texts().contains(&"Unsaved work".into()) {
                let (mode, answer) = (window.app().mode(), self.pick(&ANSWERS));
                if answer == "Discard" && self.marks.get(&mode).is_some_and(|mark| window.shows(mark)) {
                    self.marks.remove(&mode);
                }
                click_if_there(window, answer);
            } else {
                return;
            }
            window.settle();
        }
        panic!("a question cannot be answered: {:#?}", window.texts());
    }
}

fn click_if_there(window: &mut Window, name: &str) {
    let Some(widget) = window.harness.query_all_by_label(name).last() else { return };
    window.click_at(widget.rect().center());
}

/// A window with unsaved work in every mode, and with no undo step that would take the marks away.
fn marked_window() -> (Window, BTreeMap<Mode, &'static str>) {
    let mut window = Window::continuing(&under_way());
    window.click("Sandbox");
    stroke(&mut window, &[AT_SEA]);
    window.click("Untitled");
    window.type_into("Name", MARKED_MAP);
    window.press(Key::Enter);
    ["Lab", "Save"].iter().for_each(|button| window.click(button));
    window.type_into("NAME", MARKED_PATTERN);
    window.click("Close");
    window.click_at(at(&window, 0, -6));
    (window.relaunch(), MODES.into_iter().zip(["calm · seed 1 · ", MARKED_MAP, MARKED_PATTERN]).collect())
}

/// What the mode in front holds, where that stands still.
fn work_in_front(window: &Window) -> Option<String> {
    match window.app().mode() {
        Mode::Steward => window.steward().world().map(|game| format!("game {}", game.hash())),
        Mode::Sandbox if window.shows("Let time run") => {
            window.app().screen::<Sandbox>().map(|_| format!("map {}", world(window).hash()))
        }
        Mode::Lab if window.texts().contains(&"Run".into()) => Some(format!("pattern {:?}", cells(window))),
        _ => None,
    }
}

/// `TERRA_MONKEYS=N` tries N seeds.
#[test]
fn random_input_never_panics_or_loses_the_window_or_any_work() {
    let seeds = std::env::var("TERRA_MONKEYS").map_or(SEEDS, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let (mut window, marks) = marked_window();
        let mut monkey = Monkey { dice: Pcg32::seed_from_u64(seed), marks };
        window.click(&MODES[seed as usize % MODES.len()].to_string());
        for _ in 0..MOVES {
            monkey.act(&mut window);
            window.settle();
            monkey.answer_questions(&mut window);
            if monkey.below(25) == 0 {
                let (mode, work) = (window.app().mode(), work_in_front(&window));
                window = window.relaunch();
                assert_eq!(window.app().mode(), mode);
                assert!(work.is_none() || work == work_in_front(&window), "a reload has changed {mode}");
            }
        }
        window.resize(SIZES[0]);
        (0..4).for_each(|_| window.press(Key::Escape));
        assert!(window.shows("Mode bar"));

        monkey.answer_questions(&mut window);
        window.wait_for_drafts();
        let mut window = window.crash();
        window.click("Drafts");
        for (mode, mark) in monkey.marks {
            assert!(window.shows(mark), "the work in {mode} is lost; Drafts shows {:#?}", window.texts());
        }
    }
}
