//! Figures by name, so that a level can change them and a save can hold the difference.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::model::{Ruleset, TICKS_PER_SECOND};

/// The value of one figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Switch(bool),
    Number(u64),
    List(Vec<u64>),
}

/// Values by section, and then by name.
pub(crate) type Changes = BTreeMap<String, BTreeMap<String, Value>>;

/// A field of the rules, of whatever type.
pub(super) trait Field {
    fn get(&self) -> Value;
    /// The value is of the shape that `get` gives, and within the field's range.
    fn set(&mut self, value: &Value);
}

macro_rules! number_fields {
    ($($number:ty),+) => {$(
        impl Field for $number {
            fn get(&self) -> Value {
                Value::Number(*self as u64)
            }

            fn set(&mut self, value: &Value) {
                if let Value::Number(number) = *value {
                    *self = number as Self;
                }
            }
        }

        impl<const N: usize> Field for [$number; N] {
            fn get(&self) -> Value {
                Value::List(self.iter().map(|&number| number as u64).collect())
            }

            fn set(&mut self, value: &Value) {
                if let Value::List(numbers) = value {
                    *self = std::array::from_fn(|index| numbers[index] as $number);
                }
            }
        }
    )+};
}

number_fields!(u8, i32, u32, u64, usize);

impl Field for bool {
    fn get(&self) -> Value {
        Value::Switch(*self)
    }

    fn set(&mut self, value: &Value) {
        *self = *value == Value::Switch(true);
    }
}

/// A field, with the range in which the game is known to run.
pub(super) struct Figure<'a> {
    pub name: &'static str,
    pub range: RangeInclusive<u64>,
    pub field: &'a mut dyn Field,
}

impl Figure<'_> {
    /// Sets it, or says what it takes.
    fn set(&mut self, value: Option<&Value>) -> Result<(), String> {
        let usual = self.field.get();
        let fits = |value: &&Value| match (&usual, value) {
            (Value::Switch(_), Value::Switch(_)) => true,
            (Value::Number(_), Value::Number(number)) => self.range.contains(number),
            (Value::List(usual), Value::List(numbers)) => {
                numbers.len() == usual.len() && numbers.iter().all(|number| self.range.contains(number))
            }
            _ => false,
        };
        if let Some(value) = value.filter(fits) {
            self.field.set(value);
            return Ok(());
        }
        let range = format!("from {} to {}", self.range.start(), self.range.end());
        Err(match usual {
            Value::Switch(_) => "true or false".into(),
            Value::Number(_) => format!("a whole number {range}"),
            Value::List(usual) => format!("a list of {} whole numbers, each {range}", usual.len()),
        })
    }
}

type Section = fn(&mut Rules) -> Vec<Figure<'_>>;

const SECTIONS: &[(&str, Section)] = &[
    ("terrain", |rules| {
        vec![Figure { name: "every", range: 1..=60 * TICKS_PER_SECOND, field: &mut rules.terrain_every }]
    }),
    ("soil", |rules| rules.soil.figures()),
    ("people", |rules| rules.people.figures()),
    ("crises", |rules| rules.crises.figures()),
    ("drought", |rules| rules.crises.drought.figures()),
    ("famine", |rules| rules.crises.famine.figures()),
    ("earthquake", |rules| rules.earthquake.figures()),
    ("tsunami", |rules| rules.tsunami.figures()),
    ("volcano", |rules| rules.volcano.figures()),
    ("storms", |rules| rules.storms.figures()),
    ("steward", |rules| rules.steward.figures()),
    ("trade", |rules| rules.trade.figures()),
    ("landings", |rules| rules.landings.figures()),
    ("kinship", |rules| rules.kinship.figures()),
    ("calm", |rules| rules.levels[0].figures()),
    ("normal", |rules| rules.levels[1].figures()),
    ("harsh", |rules| rules.levels[2].figures()),
];

impl Rules {
    /// Changes one figure, or says why not. `None` stands for a value of a kind that no figure takes.
    pub(crate) fn set(&mut self, section: &str, name: &str, value: Option<&Value>) -> Result<(), String> {
        let Some((_, figures_of)) = SECTIONS.iter().find(|(known, _)| *known == section) else {
            let known: Vec<_> = SECTIONS.iter().map(|(known, _)| *known).collect();
            return Err(format!("the rules have no section {section:?}; they have {}", known.join(", ")));
        };
        let mut figures = figures_of(self);
        let Some(figure) = figures.iter_mut().find(|figure| figure.name == name) else {
            let known: Vec<_> = figures.iter().map(|figure| figure.name).collect();
            return Err(format!("{section} has no figure {name:?}; it has {}", known.join(", ")));
        };
        figure.set(value).map_err(|wanted| format!("{section}.{name} must be {wanted}"))
    }

    /// A game's rules with these changes.
    pub(crate) fn with_changes(ruleset: Ruleset, changes: &Changes) -> Result<Self, String> {
        let mut rules = Self::of(ruleset);
        for (section, values) in changes {
            for (name, value) in values {
                rules.set(section, name, Some(value))?;
            }
        }
        Ok(rules)
    }

    /// Another game's rules, with the changes that these have.
    pub(crate) fn under(&self, ruleset: Ruleset) -> Self {
        Self::with_changes(ruleset, &self.changes()).expect("every game has the same figures and ranges")
    }

    /// The figures that differ from the usual ones of its game.
    pub(crate) fn changes(&self) -> Changes {
        let mut changes = Changes::new();
        for (section, figures_of) in SECTIONS {
            for (own, usual) in figures_of(&mut self.clone()).iter().zip(figures_of(&mut Self::of(self.ruleset))) {
                if own.field.get() != usual.field.get() {
                    changes.entry(section.to_string()).or_default().insert(own.name.into(), own.field.get());
                }
            }
        }
        changes
    }

    /// Every figure at the least and at the most of its range, as the lines of a level that would set it so.
    #[cfg(test)]
    pub(crate) fn extremes() -> Vec<String> {
        let mut lines = Vec::new();
        for (section, figures_of) in SECTIONS {
            for Figure { name, range, field } in figures_of(&mut Self::default()) {
                for end in [*range.start(), *range.end()] {
                    lines.push(match field.get() {
                        Value::Switch(_) => format!("{section}.{name} = {}", end > 0),
                        Value::Number(_) => format!("{section}.{name} = {end}"),
                        Value::List(usual) => format!("{section}.{name} = {:?}", vec![end; usual.len()]),
                    });
                }
            }
        }
        lines
    }
}
