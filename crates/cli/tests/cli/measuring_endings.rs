//! Matches with adjudication, resignations, several threads and equal time.

use crate::support::Sandbox;

#[test]
fn an_adjudicated_match_says_so_and_resumes() {
    let sandbox = Sandbox::new();
    let command = "match default material --depth 2 --games 4 --adjudicate-win 5,2 --log m.jsonl";
    let result = sandbox.json(command);
    assert!(result["adjudications"] == 4 && result["endings"]["rules"]["wins"] == 0, "{result}");
    let text = sandbox.printed(command, "");
    assert!(
        text.contains("in pawns: a win from 5 for 2 moves")
            && text.contains("adjudicated  4: A won"),
        "{text}"
    );
}

#[test]
fn an_adjudicated_win_is_saved_as_a_resignation_with_a_remark() {
    let sandbox = Sandbox::new();
    let flags = "--game shogi --depth 1 --games 6 --adjudicate-win 5,2 --save m.csa";
    assert_eq!(sandbox.json(&format!("match default material {flags}"))["adjudications"], 6);
    let saved = String::from_utf8(sandbox.read("m.csa")).unwrap();
    assert_eq!(saved.matches("adjudicated by the players' scores\n%TORYO").count(), 6, "{saved}");
}

#[test]
fn flags_that_cannot_work_are_wrong_usage() {
    for flags in [
        "classic default --adjudicate-win 20,3",
        "default default --adjudicate-win 20",
        "default default --adjudicate-win 1,1 --adjudicate-draw 2,1",
        "default default --draw-from 9",
        "default default --equal-time a",
        "default default --time 1 --equal-time c",
        "default default --search-threads 0",
    ] {
        Sandbox::new().run(&format!("match {flags}")).code(2);
    }
}

#[test]
fn each_side_has_its_own_threads_and_its_nodes_are_reported() {
    let result =
        Sandbox::new().json("match classic classic --depth 4 --search-threads a=2 --games 2");
    let [a, b] = [&result["players"][0], &result["players"][1]];
    assert!(a["limits"]["threads"] == 2 && b["limits"]["threads"].is_null(), "{result}");
    assert!(a["nodes"].as_u64() > a["moves"].as_u64(), "{result}");
}

#[test]
fn the_engine_searches_on_one_thread_unless_it_is_given_more() {
    for (flags, threads) in [("", 1), ("--threads 3", 3)] {
        let said = Sandbox::new().printed(&format!("engine {flags}"), "usi\ngo depth 4\n");
        assert!(
            said.contains(&format!("Threads type spin default {threads} "))
                && said.contains("bestmove"),
            "{said}"
        );
    }
}

#[test]
fn our_engine_behind_usi_resigns_and_that_is_counted() {
    let ours = shlex::try_quote(env!("CARGO_BIN_EXE_kifuforge")).unwrap();
    let engine = format!("usi:{ours} engine --model material");
    let options = "--option 'setoption name ResignValue value 300' --depth 2 --games 2";
    let result = Sandbox::new()
        .json(&format!("match default {} {options}", shlex::try_quote(&engine).unwrap()));
    assert!(
        result["resignations"] == 2 && result["endings"]["resignation"]["wins"] == 2,
        "{result}"
    );
}

#[test]
#[ignore = "needs /usr/games/gpsusi, from Debian's gpsshogi"]
fn peer_gps_shogi_plays_a_match_at_equal_time() {
    let command = "match material 'usi:/usr/games/gpsusi -N 1' --time 0.05 --equal-time a --games 2 --adjudicate-draw 100,3";
    let result = Sandbox::new().json(command);
    assert!(result["games"] == 2 && result["forfeits"] == 0, "{result}");
    assert!(
        result["players"][0]["equal_time"] == true && result["players"][1]["nodes"].is_u64(),
        "{result}"
    );
}
