//! A Life rule in a file is its usual text, such as `B3/S23`. These are for serde's `with`.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use terra_life::Rule;

pub(crate) fn serialize<S: Serializer>(rule: &Rule, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(rule)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rule, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(Error::custom)
}

/// The same for a list of rules.
pub(crate) mod list {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(rules: &[Rule], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(rules.iter().map(Rule::to_string))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Rule>, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|text| text.parse().map_err(Error::custom)).collect()
    }
}
