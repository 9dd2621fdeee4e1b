//! Real worlds, heard through the recorder and read back by another WAV reader.

use terra_sound::Recorder;
use terra_world::{Cell, Command, Crisis, Difficulty, Power, Rule, Scenario, World};

use crate::ear::{RATE, Sound, decibels};
use crate::mixing::assert_unclipped;

const MIDDLE: Cell = Cell::new(96, 54);

fn sandbox() -> World {
    let mut world = World::sandbox(&Scenario::Island.land(3), 3);
    world.apply(&Command::SetSettlers(false)).unwrap();
    world
}

fn record(mut world: World, commands: &[Command], ticks: usize) -> Sound {
    let mut recorder = Recorder::new();
    commands.iter().for_each(|command| world.apply(command).unwrap());
    for _ in 0..ticks {
        world.tick();
        let events = world.take_events();
        recorder.tick(&world, &events);
    }
    let mut file = Vec::new();
    recorder.write_wav(&mut file).unwrap();
    let reader = hound::WavReader::new(&file[..]).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate), (2, RATE as u32));
    let samples: Vec<f32> = reader.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32_767.0).collect();
    Sound(samples.as_chunks().0.to_vec())
}

#[test]
fn a_recording_lasts_as_long_as_its_ticks() {
    assert_eq!(record(sandbox(), &[], 0).0.len(), 0);
    assert_eq!(record(sandbox(), &[], 90).0.len(), RATE * 3 / 2);
}

#[test]
fn what_a_player_does_is_heard() {
    let afflict = |crisis| Command::Afflict { crisis, at: MIDDLE, radius: None };
    let mut settled = sandbox();
    settled.apply(&Command::Found { at: MIDDLE }).unwrap();
    settled.take_events();
    let quiet = record(settled.clone(), &[], 60).energy();
    for command in [
        Command::cast(Power::Earthquake, MIDDLE),
        Command::cast(Power::Tsunami, MIDDLE),
        Command::cast(Power::Volcano, MIDDLE),
        Command::cast(Power::Reef, Cell::new(10, 10)),
        Command::Found { at: MIDDLE.offset(9, 0) },
        Command::Storm { rule: Rule::CONWAY, at: MIDDLE, radius: None },
        afflict(Crisis::Drought),
        afflict(Crisis::Famine),
        afflict(Crisis::Plague),
    ] {
        let heard = record(settled.clone(), std::slice::from_ref(&command), 60).energy();
        assert!(decibels(heard / quiet) > 6.0, "{command:?}");
    }
}

#[test]
fn a_tsunami_is_lower_once_energy_is_spent() {
    let mut world = Scenario::Island.start(3, Difficulty::Calm).unwrap();
    world.apply(&Command::SetSettlers(false)).unwrap();
    let tsunami = [Command::cast(Power::Tsunami, MIDDLE)];
    let pitch = |world: &World| record(world.clone(), &tsunami, 90).part(0.8..1.5).spectrum().pitch();
    let rich = pitch(&world);
    world.apply(&Command::cast(Power::Reef, Cell::new(10, 10))).unwrap();
    world.take_events();
    assert!(pitch(&world) < 0.9 * rich);
}

#[test]
fn thirty_powers_at_once_do_not_clip() {
    let powers = [Power::Earthquake, Power::Tsunami, Power::Volcano].into_iter().cycle();
    let commands: Vec<_> = (0..30).zip(powers).map(|(x, power)| Command::cast(power, MIDDLE.offset(x, 0))).collect();
    assert_unclipped(&record(sandbox(), &commands, 120));
}

#[test]
fn a_storm_plucks_from_its_own_side() {
    let copy = Rule::new(0b1010_1010, 0b1010_1010);
    let coast = (0..).map(|x| Cell::new(x, MIDDLE.y)).find(|&cell| sandbox().tile(cell).land).unwrap();
    let storm = |at| record(sandbox(), &[Command::Storm { rule: copy, at, radius: Some(8) }], 290).part(3.5..4.8);
    // Nothing is born in open sea, where the storm sounds the same but for the plucks.
    let (busy, idle) = (storm(coast).sides(), storm(Cell::new(14, 14)).sides());
    assert!(decibels(busy[0] / idle[0]) > 3.0 && busy[0] - idle[0] > busy[1] - idle[1], "{busy:?} {idle:?}");
}
