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
