use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use eframe::egui::Event;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use terra::platform::{Link, Notice};
use terra_world::{Difficulty, Ruleset, Scenario};

use crate::dialog::Desk;

const GLIDER: &str = "#N Île & 100%\nx = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!";

#[test]
fn every_kind_of_link_comes_back_from_its_address() {
    let games = Scenario::ALL.iter().zip(Difficulty::ALL.iter().cycle());
    let games = games.map(|(&scenario, &difficulty)| Link::Steward {
        game: Ruleset::Peoples,
        seed: u64::MAX,
        difficulty,
        scenario,
    });
    let others = [
        Link::Sandbox { game: Ruleset::Peoples, seed: 0 },
        Link::Lab { rle: GLIDER.into() },
        Link::Lab { rle: String::new() },
        Link::Voyage { level: "landfall" },
        Link::Level { text: format!("title = 'Île & 100%'\n{}", "OO..\n".repeat(9000)) },
    ];
    for link in games.chain(others) {
        let address = link.address().unwrap();
        assert!(address.bytes().all(|byte| byte.is_ascii_graphic()) && Link::is_one(&address), "{address}");
        assert_eq!(Link::parse(&address).unwrap(), link);
    }
}

#[test]
fn links_that_were_shared_keep_their_meaning() {
    let parse = |address| Link::parse(address).unwrap();
    let harsh =
        Link::Steward { game: Ruleset::Classic, seed: 7, difficulty: Difficulty::Harsh, scenario: Scenario::Island };
    assert_eq!(parse("https://example.org/terra/#mode=steward&seed=7&difficulty=harsh"), harsh);
    assert_eq!(parse(" terra:#mode=steward&difficulty=harsh&later=1&seed=7\n"), harsh);
    assert_eq!(
        parse("#mode=steward&seed=7&scenario=crater-lake"),
        Link::Steward {
            game: Ruleset::Classic,
            seed: 7,
            difficulty: Difficulty::Normal,
            scenario: Scenario::CraterLake
        }
    );
    assert_eq!(parse("#mode=lab&rle=bo$2bo$3o%21"), Link::Lab { rle: "bo$2bo$3o!".into() });
}

#[test]
fn a_malformed_link_says_what_is_wrong() {
    let endless = format!("#mode=lab&rle={}!", "o".repeat(30_000));
    for (address, cause) in [
        ("#seed=7", "names no mode"),
        ("#mode=chess", "its mode"),
        ("#mode=steward&seed=-1", "its seed"),
        ("#mode=sandbox&seed=99999999999999999999", "its seed"),
        ("#mode=steward&seed=7&difficulty=har", "its difficulty"),
        ("#mode=steward&seed=7&scenario=moon", "its scenario"),
        ("#mode=lab&rle=%FF!", "garbled"),
        ("#mode=lab&rle=bo$2bo$3", "cut short"),
        ("#mode=lab&rle=x=1,y=1,rule=B9/S23%0Ao!", "its pattern is unreadable: line 1"),
        (&endless, "too long"),
    ] {
        let message = format!("{:#}", Link::parse(address).unwrap_err());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_large_pattern_is_refused_a_link() {
    let error = Link::Lab { rle: "bo".repeat(5_000) + "!" }.address().unwrap_err();
    assert!(error.to_string().contains("too large for a link"));
}

#[test]
fn a_link_pasted_into_the_window_opens() {
    let mut desk = Desk::new();
    desk.window.event(Event::Paste("https://example.org/#mode=sandbox&seed=12".into()));
    assert!(matches!(desk.notice(), Notice::Link(Link::Sandbox { game: Ruleset::Classic, seed: 12 })));
}

#[test]
fn a_level_s_link_that_is_cut_unknown_or_too_large_says_so() {
    let complaint = |address: &str| format!("{:#}", Link::parse(address).unwrap_err());
    let squares: String = (0..200).map(|number| format!("{}\n", number * number)).collect();
    let whole = Link::Level { text: squares }.address().unwrap();
    let start = whole.find("text=").unwrap() + "text=".len();
    for end in start..whole.len() {
        assert!(complaint(&whole[..end]).contains("cut short"), "{end}");
    }
    assert!(complaint("#mode=steward&level=atlantis").contains("its level is unknown"));

    let noise: String = (0..9000_u64).map(|number| (number.pow(3) % 9973).to_string()).collect();
    assert!(Link::Level { text: noise }.address().unwrap_err().to_string().contains("level is too large for a link"));
    let mut swollen = Vec::new();
    ZlibEncoder::new(&vec![b'.'; 3 << 20][..], Compression::best()).read_to_end(&mut swollen).unwrap();
    let address = format!("#mode=steward&text={}", BASE64_URL_SAFE_NO_PAD.encode(swollen));
    assert!(complaint(&address).contains("over 2 MiB"));
}
