//! Playing a level to its end, and what that was worth. The tests share it.

use terra_world::{Bot, Command, Level, Outcome, Standing, Tool, World};

/// A command, and the tick before which it is played.
pub type Move = (u64, Command);

/// A game that has been played to its end.
#[derive(Clone)]
pub struct Game {
    /// Those that were not refused.
    pub moves: Vec<Move>,
    pub end: World,
}

pub fn solution(level: &Level) -> Vec<Move> {
    level.solution().map(|(tick, command)| (tick, command.clone())).collect()
}

impl Game {
    /// `player` is asked before each tick, and before a puzzle's first until it has no more to place.
    pub fn play(start: &World, mut player: impl FnMut(&World) -> Vec<Command>) -> Self {
        let (mut world, mut moves) = (start.clone(), Vec::new());
        while world.outcome().is_none() {
            let played = moves.len();
            for command in player(&world) {
                moves.extend(world.apply(&command).ok().map(|()| (world.now(), command)));
            }
            if !world.is_puzzle() || moves.len() == played {
                world.tick();
                world.take_events();
            }
        }
        Self { moves, end: world }
    }

    pub fn replay(start: &World, moves: &[Move]) -> Self {
        let mut moves = moves.iter().peekable();
        Self::play(start, |world| {
            std::iter::from_fn(|| moves.next_if(|(tick, _)| *tick <= world.now())).map(|(_, one)| one.clone()).collect()
        })
    }

    pub fn by_bot(start: &World, bot: Bot) -> Self {
        Self::play(start, |world| Vec::from_iter(bot.decide(world)))
    }

    /// A puzzle's whole hand, placed at random.
    pub fn at_random(start: &World, attempt: u64) -> Self {
        Self::play(start, |world| {
            Vec::from_iter((world.now() == 0).then(|| Bot::place_at_random(world, attempt)).flatten())
        })
    }

    pub fn is_won(&self) -> bool {
        self.end.outcome() == Some(Outcome::Won)
    }

    pub fn is_perfect(&self) -> bool {
        usize::from(self.end.stars()) == 1 + self.end.star_standings().len()
    }

    /// The same puzzle with one placement moved this far, in each of eight directions and for each placement. A reef
    /// or an eater snaps as it does under the pointer.
    pub fn nudged<'a>(&'a self, start: &'a World, cells: i32) -> impl Iterator<Item = Self> + 'a {
        let ways = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let nudges = (0..self.moves.len()).flat_map(move |index| ways.map(|way| (index, way)));
        nudges.map(move |(index, (dx, dy))| {
            let mut commands: Vec<_> = self.moves.iter().map(|(_, command)| command.clone()).collect();
            commands[index] = moved(&commands[index], dx * cells, dy * cells);
            Self::placing(start, &commands)
        })
    }

    /// A puzzle with these placements, each snapped.
    pub fn placing(start: &World, commands: &[Command]) -> Self {
        let mut commands = commands.iter();
        Self::play(start, |world| {
            let is_allowed = |command: &Command| world.footprint(command).refusal.is_none();
            Vec::from_iter(commands.by_ref().map(|command| world.snap(command.clone())).find(is_allowed))
        })
    }
}

pub fn moved(command: &Command, dx: i32, dy: i32) -> Command {
    let placed = Tool::of(command).zip(command.target());
    placed.map_or_else(|| command.clone(), |(tool, at)| tool.at(at.offset(dx, dy)))
}

/// How far a world is from its goals and stars; 0 when it has them all.
pub fn distance(world: &World) -> u64 {
    let of = |standing: &Standing| {
        if standing.holds { 0 } else { 1_000 + 100 * u64::from(standing.gap).isqrt() + u64::from(standing.gap.min(99)) }
    };
    let [goals, stars] = [world.goal_standings(), world.star_standings()].map(|all| all.iter().map(of).sum::<u64>());
    3 * goals + stars
}
