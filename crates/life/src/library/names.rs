//! What hobbyists call the common objects of Conway's Life.

use crate::Rule;

const NAMES: &[(&str, &str)] = &[
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_696", "beehive"),
    ("xs6_356", "ship"),
    ("xs6_25a4", "barge"),
    ("xs6_bd", "snake"),
    ("xs6_39c", "aircraft carrier"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_178c", "eater 1"),
    ("xs7_3lo", "long snake"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs8_25ak8", "long barge"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_312ko", "canoe"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_rr", "bi-block"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs16_g88m996z1221", "bipond"),
    ("xs24_y1696z2552wgw2552zy1343", "honey farm"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_318c", "beacon"),
    ("xp2_2a54", "clock"),
    ("xp2_31ago", "bipole"),
    ("xp2_s01110szw222", "traffic light"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp4_37bkic", "mold"),
    ("xp5_idiidiz01w1", "octagon 2"),
    ("xp8_gk2gb3z11", "figure eight"),
    ("xp8_g3jgz1ut", "blocker"),
    ("xp8_wgovnz234z33", "Tim Coe's p8"),
    ("xp14_j9d0d9j", "tumbler"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xp30_w33z8kqrqk8zzzx33", "queen bee shuttle"),
    ("xp30_w33z8kqrqk8zzzw33", "queen bee shuttle"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
    ("xq7_3nw17862z6952", "loafer"),
    ("xq10_o5995ozes88sezw33", "copperhead"),
];

/// The common name of the object with this canonical apgcode. Names are known for Conway's Life only.
pub fn common_name(apgcode: &str, rule: Rule) -> Option<&'static str> {
    NAMES.iter().find(|&&(code, _)| rule == Rule::CONWAY && code == apgcode).map(|&(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format, identify};

    #[test]
    fn every_named_code_is_what_its_own_cells_identify_as() {
        let found = |code: &str| identify(&format::read(code.as_bytes()).unwrap().universe, 100).unwrap();
        let wrong: Vec<_> = NAMES
            .iter()
            .map(|&(code, _)| (code, found(code)))
            .filter(|(code, identity)| identity.apgcode.as_deref() != Some(code) || identity.after != 0)
            .collect();
        assert!(wrong.is_empty(), "{wrong:#?}");
        assert_eq!(common_name("xs4_33", Rule::TERRAIN), None);
    }
}
