use kifuforge_learn::Recipe;
use kifuforge_othello::Patterns;

use crate::support::{SMALL, recipe};

fn refusal(text: &str) -> String {
    Recipe::parse::<Patterns>(text, &[("default", SMALL)]).unwrap_err().to_string()
}

#[test]
fn a_recipe_keeps_what_it_does_not_change_but_replaces_the_features_whole() {
    let changed = recipe("[features]\nterms = ['bias']\n[comparison]\nwindow = 3");
    assert!(changed.features.patterns.is_empty());
    assert!(changed.to_toml().contains("temperature = 2.0\ndepths = [0, 1]\nwindow = 3.0"));
}

#[test]
fn a_printed_recipe_is_the_same_recipe() {
    let changed = recipe("[teachers]\nyears = '1990-2000'\nweights = { 'club.pgn' = 2 }");
    assert_eq!(Recipe::parse::<Patterns>(&changed.to_toml(), &[]).unwrap(), changed);
}

const HOOK: &str = "name = 'hook'\nsquares = 'a1 b1 c1 a2 b2 a3'";

fn warnings(text: &str) -> Vec<String> {
    let built_in = [("default", SMALL), ("edge", EDGE)];
    Recipe::parse_with_warnings::<Patterns>(text, &built_in).unwrap().1
}

const EDGE: &str = "[features]\npatterns = [{ name = 'edge', squares = 'a1 b1 c1 d1' }]";

#[test]
fn a_lone_pattern_replaces_all_features_with_a_warning() {
    let lone = format!("\n[[features.patterns]]\n{HOOK}");
    let features = recipe(&lone).features;
    assert_eq!((features.patterns.len(), features.terms.len()), (1, 0));
    let [warning] = &warnings(&lone)[..] else { panic!("one warning is due") };
    assert!(warning.starts_with("line 2: ") && warning.contains("`add-features`"), "{warning}");
    assert!(warning.contains("drops 3 of `patterns` and 3 of `terms`"), "{warning}");
    assert!(warnings(&format!("extends = 'edge'{lone}"))[0].contains("drops 1 of `patterns`"));
}

#[test]
fn features_that_are_clearly_meant_to_replace_draw_no_warning() {
    let whole = format!("[features]\nterms = []\n[[features.patterns]]\n{HOOK}");
    for text in [&whole, &recipe(&whole).to_toml(), EDGE, "extends = 'edge'"] {
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn added_features_come_after_the_inherited_ones() {
    let text = format!("[add-features]\nterms = ['stable']\n[[add-features.patterns]]\n{HOOK}");
    let (added, inherited) = (recipe(&text).features, recipe("").features);
    assert_eq!((added.patterns.len(), added.terms.len()), (4, 4));
    assert!(added.patterns[..3] == inherited.patterns && added.terms[..3] == inherited.terms);
    assert!(warnings(&text).is_empty());
}

#[test]
fn a_printed_recipe_from_before_a_key_existed_does_not_inherit_that_key() {
    let sampling = SMALL.replace("[comparison]", "[comparison]\nsampling = 1.0");
    let parse = |text: &str| Recipe::parse::<Patterns>(text, &[("default", &sampling)]).unwrap();
    let old = recipe("").to_toml().replace("sampling = 0.0\n", "");
    assert!(!old.contains("sampling"));
    assert_eq!(parse(&old), recipe(""));
    assert!(parse(&old.replace("epochs = 1\n", "")).to_toml().contains("sampling = 1.0"));
}

#[test]
fn each_fault_is_refused_with_its_line() {
    let eleven = "a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2";
    let many = (0..17).map(|n| format!("{{ name = '{n}', squares = 'a1 b1' }},"));
    for (text, expected) in [
        ("[value]\n\nlamda = 1".into(), "line 3: unknown field `lamda`"),
        ("\n[optimizer]".into(), "line 2: unknown field `optimizer`"),
        ("[optimiser]\nrate = -1".into(), "line 2: expected a number above 0"),
        ("[optimiser]\nrate = nan".into(), "line 2: expected a number above 0"),
        ("[validation]\nshare = 1".into(), "line 2: the validation share is 1"),
        ("[phases]\nknots = [20, 10]".into(), "line 2: expected at most 6 phases"),
        ("\nextends = 'best'".into(), "line 2: `extends` names none of default"),
        ("[add-features]\nterms = ['moves', 'luck']".into(), "line 2: unknown variant `luck`"),
        ("\n[add-features]\nterms = ['bias']".into(), "line 2: "),
        ("[value]\nsolve =".into(), "line 2: "),
        (
            format!("[features]\npatterns = [\n{{ name = 'big', squares = '{eleven}' }}]"),
            "line 3: a pattern has 1 to 10 squares, and this has 11",
        ),
        (
            format!("\n[features]\npatterns = [{}]", many.collect::<String>()),
            "line 2: the patterns lie on the board in 136 places",
        ),
    ] {
        assert!(refusal(&text).starts_with(expected), "{}", refusal(&text));
    }
}
