//! `review` of one player's games, and into a record.

use serde_json::json;

use crate::support::Sandbox;

/// Black gives a corner away at move 7, by g7.
const GAME: &str = "f5 f6 e6 f4 e3 f2 g7 h8";

fn season() -> Sandbox {
    let sandbox = Sandbox::new();
    let game = |(black, white, date, moves): (&str, &str, &str, &str)| {
        format!("[Black \"{black}\"]\n[White \"{white}\"]\n[Date \"{date}\"]\n\n{moves} *\n\n")
    };
    let games = [
        ("Ann Lee", "<b>Bo</b>", "2025.02.01", GAME),
        ("Ann Ray", "LEE, ann", "2025.01.01", "f5 d6 c3 d3 c4 f4"),
        ("Ann Ray", "Cy", "2024.01.01", "f5 f4 e3"),
    ];
    sandbox.write("season.pgn", games.map(game).concat());
    sandbox
}

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn a_study_adds_up_the_reviews_of_one_player_however_the_name_is_spelt() {
    let sandbox = season();
    let mistakes = |number: u32, side: &str| {
        let said =
            sandbox.json(&format!("review season.pgn --number {number} --depth 2 -o one.html"));
        said["mistakes"][side].as_array().unwrap().len()
    };
    let said = sandbox.json("review season.pgn --player lee --depth 2 -o lee.html");
    assert_eq!(
        (&said["games"], &said["mistakes"]),
        (&json!(2), &json!(mistakes(1, "black") + mistakes(2, "white")))
    );
    let page = text_of(&sandbox, "lee.html");
    for part in [
        "Tiger, as White",
        "Cow, as Black",
        "moves 1 to 10",
        "2025-01",
        "data-puzzle",
        "against &lt;b&gt;Bo",
    ] {
        assert!(page.contains(part), "{part}");
    }

    assert_eq!(
        sandbox.json("review season.pgn --player 'Ann Ray' --games 1 --depth 2 -o ray.pgn")["games"],
        1
    );
    assert!(text_of(&sandbox, "ray.pgn").contains("2025.01.01"));
}

#[test]
fn a_name_that_fits_nobody_or_several_gets_the_names_that_there_are() {
    let sandbox = season();
    let several = sandbox.failure("review season.pgn --player ann -o ann.html");
    assert!(several.contains("matches 3 names") && several.contains("Ann Ray (2)"), "{several}");
    let nobody = sandbox.failure("review season.pgn --player Dee -o dee.html");
    assert!(
        nobody.contains("season.pgn: no player matches \"Dee\"") && nobody.contains("Cy (1)"),
        "{nobody}"
    );
    sandbox.write("bare.txt", GAME);
    assert!(
        sandbox.failure("review bare.txt --player Dee -o dee.html").contains("name no players")
    );
}

#[test]
fn an_annotated_record_is_the_same_game_with_its_own_comments_and_the_verdicts() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "othello.txt",
        format!("[Black \"Ann\"]\n\n{} *\n", GAME.replace("f6", "f6 {mine}")),
    );
    sandbox.write("shogi.txt", "▲７六歩 △３四歩\n*mine\n▲３三角成 △同角\n");
    for (game, extension) in
        [("othello", "sgf"), ("othello", "pgn"), ("shogi", "kif"), ("shogi", "csa")]
    {
        let file = format!("judged.{extension}");
        sandbox.run(&format!("review {game}.txt --depth 2 -o {file}")).success();
        let text = text_of(&sandbox, &file);
        assert!(text.contains("mine") && text.contains(". Better was "), "{text}");
        let moves = |file: &str| sandbox.printed(&format!("convert {file} --to transcript"), "");
        assert_eq!(moves(&file), moves(&format!("{game}.txt")));
    }
    let refusal = sandbox.run("review othello.txt -o judged.wtb").code(2);
    assert!(
        String::from_utf8_lossy(&refusal.get_output().stderr)
            .contains("judged.html or .pgn or .sgf")
    );
}
