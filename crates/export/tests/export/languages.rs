//! Runs what each folder's README says, for models with random weights.
//!
//! The tests named `language_*` need `cc`, `python3`, `ruby`, `node` and `dotnet`.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use kifuforge_export::{Language, Portable, folder};
use kifuforge_game::{Evaluator, Game};
use kifuforge_model::Model;
use tempfile::TempDir;

use crate::models;

const MANY: usize = 100_000;
const FEW: usize = 2_000;

/// An evaluator's folder. It lies in the checkout, whose linters and `node_modules` it then finds.
struct Exported {
    folder: TempDir,
    vectors: usize,
    /// The score of the start, which the README's examples print.
    start: i32,
}

impl Exported {
    fn new<F: Portable>(model: &Model<F>, language: Language, vectors: usize) -> Exported {
        let place = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        for (name, file) in folder(model, language, vectors).unwrap() {
            fs::write(place.path().join(name), file).unwrap();
        }
        let start = model.own_points(model.evaluator().evaluate(&F::Game::start()));
        Exported { folder: place, vectors, start }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The README's blocks of code, each with its language.
    fn examples(&self) -> Vec<(String, String)> {
        let readme = fs::read_to_string(self.path().join("README.md")).unwrap();
        let blocks = readme.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
        blocks.map(|(language, code)| (language.to_owned(), code.to_owned())).collect()
    }

    fn shell(&self, command: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(self.path());
        shell.env("DOTNET_CLI_TELEMETRY_OPTOUT", "1").env("DOTNET_NOLOGO", "1");
        shell.env("DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE", "1");
        shell.env("UseSharedCompilation", "false").output().unwrap()
    }

    fn printed(&self, command: &str) -> String {
        let Output { status, stdout, stderr } = self.shell(command);
        let [stdout, stderr] = [stdout, stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(status.success() && stderr.is_empty(), "{command}\n{stderr}{stdout:.2000}");
        stdout
    }

    fn check_command(&self) -> String {
        self.examples().into_iter().find(|(language, _)| language == "sh").unwrap().1
    }

    fn passes(&self, command: &str) {
        let (printed, count) = (self.printed(command), self.vectors);
        assert!(
            printed.starts_with(&format!("{count} of {count} positions are right")),
            "{printed}"
        );
    }

    /// With one number of the vectors changed, the check must name its line and fail.
    fn notices_a_wrong_part(&self) {
        let path = self.path().join("vectors.csv");
        let text = fs::read_to_string(&path).unwrap();
        let lines = Vec::from_iter(text.lines().take(3));
        let (kept, _) = lines[2].rsplit_once(',').unwrap();
        fs::write(&path, format!("{}\n{}\n{kept},999999\n", lines[0], lines[1])).unwrap();
        let Output { status, stdout, .. } = self.shell(&self.check_command());
        let (printed, part) = (String::from_utf8(stdout).unwrap(), lines[0].rsplit(',').next());
        assert!(!status.success() && printed.contains("not 999999\n1 of 2 "), "{printed}");
        assert!(printed.starts_with(&format!("line 3: {} is ", part.unwrap())), "{printed}");
    }

    fn runs_its_examples(&self) {
        let project = include_str!("../../templates/csharp/Check.csproj.jinja");
        for (language, code) in self.examples() {
            let (name, command) = match language.as_str() {
                "sh" if code.contains("-shared") => {
                    self.printed(&code);
                    continue;
                }
                "sh" => continue,
                "c" => ("example.c", "cc -std=c99 example.c evaluator.c && ./a.out"),
                "python" => ("example.py", "python3 example.py"),
                "ruby" => ("example.rb", "ruby -w example.rb"),
                "javascript" => ("example.mjs", "node example.mjs"),
                _ => ("Check.cs", "dotnet run"),
            };
            fs::write(self.path().join("Check.csproj"), project).unwrap();
            fs::write(self.path().join(name), code).unwrap();
            assert_eq!(self.printed(command), format!("{}\n", self.start), "{name}");
        }
    }
}

/// With all warnings and the sanitisers, and without vector instructions.
const STRICT_C: &str = "cc -std=c99 -pedantic -Wall -Wextra -Werror -U__SSE2__ \
    -fsanitize=address,undefined -fno-sanitize-recover -o strict check.c evaluator.c && ./strict";

fn scores_alike_in_c<F: Portable>(main: &[Model<F>], others: &[Model<F>]) {
    for (model, vectors) in main.iter().zip([MANY, FEW]) {
        let exported = Exported::new(model, Language::C, vectors);
        exported.passes(&exported.check_command());
    }
    for model in main.iter().chain(others) {
        Exported::new(model, Language::C, FEW).passes(STRICT_C);
    }
    let exported = Exported::new(&main[0], Language::C, 2);
    exported.runs_its_examples();
    exported.notices_a_wrong_part();
    exported.printed("echo >> weights.bin");
    assert!(String::from_utf8_lossy(&exported.shell("./check").stderr).contains("weights.bin"));
}

#[test]
#[ignore = "needs compilers"]
fn language_c_scores_othello_as_we_do() {
    let each_term = models::TERMS.map(|term| models::othello(&[], &[term], None));
    let networks = models::OTHELLO_NETWORKS.map(|shape| models::othello(&[], &[], Some(shape)));
    let linear = models::othello(&models::PATTERNS, &models::TERMS, None);
    let both =
        models::othello(&models::PATTERNS, &models::TERMS, Some(models::OTHELLO_NETWORKS[0]));
    scores_alike_in_c(&[both, linear], &networks);
    // A term alone must bring all the code that it needs, and no more.
    for model in each_term {
        Exported::new(&model, Language::C, 1)
            .printed("cc -std=c99 -Wall -Wextra -Werror -c evaluator.c");
    }
}

#[test]
#[ignore = "needs compilers"]
fn language_c_scores_shogi_as_we_do() {
    let [kp, half_kp, kings] = models::SHOGI_NETWORKS.map(Some);
    let all = Some(&["king-piece", "piece-piece"][..]);
    let main = [models::shogi(None, kp), models::shogi(all, None)];
    let others = [
        models::shogi(None, half_kp),
        models::shogi(Some(&["piece-piece"]), kp),
        models::shogi(Some(&["king-piece"]), kings),
        models::shogi(Some(&[]), None),
    ];
    scores_alike_in_c(&main, &others);
}

#[test]
#[ignore = "needs compilers"]
fn language_c_reads_handicaps_and_refuses_what_is_no_sfen() {
    let model = models::shogi(Some(&["king-piece"]), Some(models::SHOGI_NETWORKS[1]));
    let exported = Exported::new(&model, Language::C, 1);
    exported.passes(STRICT_C);
    let answer = |sfen: &str| {
        fs::write(exported.path().join("vectors.csv"), format!("_\n{sfen},999999,0,0,0,0,0\n"))
            .unwrap();
        let Output { stdout, stderr, .. } = exported.shell("./strict");
        String::from_utf8([stderr, stdout].concat()).unwrap()
    };
    for sfen in
        ["sfen 4k4/9/9/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1", "4k4/9/4+P4/9/9/9/9/9/9 b G2r17p"]
    {
        let game = kifuforge_shogi::Shogi::from_position(sfen.parse().unwrap());
        let score = model.own_points(model.evaluator().evaluate(&game));
        assert!(answer(sfen).starts_with(&format!("line 2: score is {score},")), "{sfen}");
    }
    let empty = "9/9/9/9/9/9/9/9";
    let wrong = [
        "9", "9/9 b -", "8 b -", "9P b -", "8+ b -", "8+G b -", "9 x -", "9 b K", "9 b 19P",
        "9 b 2",
    ];
    for rest in wrong {
        assert!(answer(&format!("{empty}/{rest}")).starts_with("error: this is no SFEN"), "{rest}");
    }
}

/// `lint` must pass too.
fn scores_alike(language: Language, lint: &str) {
    let simple = models::othello(&models::PATTERNS, &["moves", "move-counts", "bias"], None);
    let others =
        [models::othello(&models::PATTERNS, &[], None), models::othello(&[], &["bias"], None)];
    for (model, vectors) in [(&simple, MANY), (&others[0], FEW), (&others[1], FEW)] {
        let exported = Exported::new(model, language, vectors);
        exported.passes(&exported.check_command());
        exported.printed(lint);
        if vectors == MANY {
            exported.notices_a_wrong_part();
            exported.runs_its_examples();
        }
    }
}

#[test]
#[ignore = "needs Python, ruff and mypy"]
fn language_python_scores_as_we_do() {
    scores_alike(Language::Python, "ruff check --no-cache *.py && mypy --strict evaluator.py");
}

#[test]
#[ignore = "needs Ruby"]
fn language_ruby_scores_as_we_do() {
    scores_alike(Language::Ruby, "ruby -wc evaluator.rb && ruby -wc check.rb");
}

#[test]
#[ignore = "needs Node.js and ESLint"]
fn language_javascript_scores_as_we_do() {
    scores_alike(Language::JavaScript, "eslint --no-ignore --max-warnings 0 *.mjs");
}

#[test]
#[ignore = "needs .NET"]
fn language_csharp_scores_as_we_do() {
    // Its compiler takes warnings for errors.
    scores_alike(Language::CSharp, "true");
}
