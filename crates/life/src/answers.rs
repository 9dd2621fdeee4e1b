//! Answers as serde gives them: the JSON of `terra life`, and the fields of the Python package's results.

use serde::{Serialize, Serializer};

use crate::{Census, Count, Explanation, Haul};

/// Numbers of generations that may be of any length elsewhere are strings here too.
fn text(value: Option<impl ToString>) -> Option<String> {
    value.as_ref().map(ToString::to_string)
}

impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Answer<'a> {
            settled: bool,
            lifespan: Option<String>,
            objects: &'a [Count],
            behaviour: Option<String>,
        }
        let behaviour = self.growth.as_ref().map(|growth| growth.behaviour);
        let answer = Answer {
            settled: self.lifespan.is_some(),
            lifespan: text(self.lifespan),
            objects: &self.counts,
            behaviour: text(behaviour.or(self.lifespan.map(|_| crate::Behaviour::Settles))),
        };
        answer.serialize(serializer)
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Answer<'a> {
            kind: String,
            period: Option<u64>,
            dx: Option<i64>,
            dy: Option<i64>,
            apgcode: Option<&'a str>,
            name: Option<&'a str>,
            speed: Option<String>,
            after: u64,
            behaviour: Option<String>,
            emits: Option<Vec<&'a str>>,
            emit_period: Option<u64>,
            engine_speed: Option<String>,
            growth: Option<String>,
            heat: Option<f64>,
            volatility: Option<f64>,
            r#mod: Option<u64>,
            lifespan: Option<String>,
            min_rule: Option<String>,
            max_rule: Option<String>,
            objects: Option<&'a [Count]>,
        }
        let (identity, measures, growth) = (&self.identity, self.measures.as_ref(), self.growth());
        let rule_range = measures.and_then(|measures| measures.rule_range.as_ref());
        let ash = self.census.as_ref().filter(|census| census.lifespan.is_some());
        let answer = Answer {
            kind: identity.kind.to_string(),
            period: identity.period,
            dx: identity.period.and(Some(identity.shift.0)),
            dy: identity.period.and(Some(identity.shift.1)),
            apgcode: identity.apgcode.as_deref(),
            name: identity.name,
            speed: identity.speed(),
            after: identity.after,
            behaviour: text(self.behaviour()),
            emits: growth.map(|growth| growth.emits.iter().map(|count| count.apgcode.as_str()).collect()),
            emit_period: growth.map(|growth| growth.period),
            engine_speed: growth.and_then(|growth| growth.speed()),
            growth: text(self.expansion),
            heat: measures.map(|measures| measures.heat),
            volatility: measures.and_then(|measures| measures.volatility),
            r#mod: measures.map(|measures| measures.modulus),
            lifespan: text(self.lifespan()),
            min_rule: text(rule_range.map(|(least, _)| least)),
            max_rule: text(rule_range.map(|(_, greatest)| greatest)),
            objects: ash.map(|census| &census.counts[..]),
        };
        answer.serialize(serializer)
    }
}

/// Pairs that serialize as a map, in their order.
struct Ordered<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for Ordered<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Haul {
    /// The result of a search, as opposed to its file.
    #[doc(hidden)]
    pub fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Answer<'a> {
            rule: &'a str,
            root: &'a str,
            symmetry: String,
            soups: u64,
            objects: u64,
            census: Ordered<u64>,
            samples: Ordered<&'a [u64]>,
            unsettled: &'a [u64],
            unsettled_count: u64,
        }
        let counts = self.counts();
        Answer {
            rule: self.rule(),
            root: self.root(),
            symmetry: self.symmetry().to_string(),
            soups: self.soups(),
            objects: self.objects(),
            census: Ordered(counts.iter().map(|count| (count.apgcode.clone(), count.count)).collect()),
            samples: Ordered(
                counts.iter().map(|count| (count.apgcode.clone(), self.samples(&count.apgcode))).collect(),
            ),
            unsettled: self.unsettled(),
            unsettled_count: self.unsettled_count(),
        }
    }
}
