//! With no flag and no warning, an answer is right or there is none.

use crate::project::{Project, assert_has};

fn filled(calls: &str) -> crate::project::Run {
    let project = Project::new();
    project.write("in.txt", calls);
    project.run("fill in.txt")
}

#[test]
fn one_board_has_the_budget_of_solve_and_a_sweep_says_why_it_stopped() {
    // This win takes over the 1,000,000 positions of a sweep.
    let (project, board) = (Project::new(), "6x4 --length 4 --wrap 1");
    let solved = project.run(&format!("solve {board} --json")).stdout;
    let solved: serde_json::Value = serde_json::from_str(&solved).unwrap();
    assert!(solved["positions"].as_u64().unwrap() > 1_000_000, "{solved}");
    let outcome = solved["outcome"].as_str().unwrap();
    assert_has(&project.run(&format!("count {board} --metrics outcome")).stdout, outcome);
    let call = format!("{{{{ outcome(board='6x4', length=4, wrap=1) == '{outcome}' }}}}");
    assert_eq!(filled(&call).stdout, "true");
    assert_has(&project.run(&format!("count {board} --metrics all")).stdout, "reached its budget");
    let sweep = project.run("count --sides w=5..6,h=4 --length 4 --wrap 1 --metrics outcome");
    assert_has(&sweep.stdout, "unknown (budget)");
    assert_has(&sweep.stderr, "no gravity");
}

#[test]
fn an_unknown_or_undefined_value_is_neither_true_nor_false() {
    let holds = |condition: &str| {
        filled(&format!("{{{{ holds(condition='{condition}', board='5^3', budget=9) }}}}"))
    };
    for condition in ["outcome != first-player-win", "outcome = draw", "not outcome = draw"] {
        assert_has(&holds(condition).with_status(2).stderr, "neither true nor false");
    }
    assert_eq!(holds("outcome = draw or outcome = unknown").stdout, "true");
    assert_eq!(holds("outcome != unknown").stdout, "false");
    filled("{{ holds(condition='not growth > 1', board='7x6', length=4) }}").with_status(2);

    // With no search 3×3 is unknown, so 4×4 cannot be called the first draw.
    let count = |flags: &str| {
        Project::new().run(&format!(
            "count --side 2..5 --dimension 2 --budget 0 --csv --metrics lines {flags}"
        ))
    };
    let kept = count("--where outcome!=first-player-win");
    assert_eq!(kept.stdout, "side,dimension,length,lines\n4,2,4,10\n5,2,5,12\n");
    assert_has(&kept.stderr, "One board is left out because its outcome is unknown");
    assert_eq!(count("--where outcome=draw --first side").stdout, "side,dimension,length,lines\n");
}

#[test]
fn a_claim_is_judged_on_the_boards_that_it_names() {
    let check = |args: &[&str]| Project::new().run_with(&[&["check"], args].concat());
    assert_has(&check(&["7 for a > 12"]).with_status(1).stdout, "At side 13, dimension 1");
    assert_has(&check(&["((a+2)^n - a^n)/2 for a > 12"]).with_status(0).stdout, "proved");
    assert_has(&check(&["7 for a > 5 and a < 3"]).with_status(2).stderr, "cannot be tried");
    for label in [
        "With wraparound:",
        "Diagonals:",
        "On a donut:",
        "wrapped lines =",
        "torus_lines =",
        "Number of 3-lines:",
        "k lines:",
    ] {
        check(&[&format!("{label} ((a+2)^n - a^n)/2")]).with_status(2);
    }
    check(&["Total number of winning lines: ((a+2)^n - a^n)/2"]).with_status(0);
    let merged = check(&["w + h + 2", "--letters", "w=side,h=side", "--dimension", "2"]);
    assert_has(&merged.with_status(2).stderr, "--sides");
}

#[test]
fn a_page_says_that_a_quoted_formula_is_false() {
    let project = Project::new();
    let quoted = |formula| format!("${{{{ claim(formula='{formula}', side=3) | math }}}}$\n\n");
    project.write("d.md", quoted("5^n") + &quoted("(5^n - 3^n)/2"));
    project.run("run d.md").with_status(1);
    assert_eq!(project.read("reports/d/report.md").matches("formula is false").count(), 1);
}

#[test]
fn files_hold_every_digit_and_say_where_they_stop() {
    let spare = 5u128.pow(30) / 2 - 3u128.pow(30) / 2 - 3u128.pow(30);
    let project = Project::after(
        "boards: 3^30\ncolumns: {spare: lines - cells}\ntables: {name: t, columns: [spare]}",
    );
    assert_has(&project.report("tables/t.csv"), &format!(",{spare}\n"));

    let sweep = "parameters: {side: 3..12, dimension: 2}\nmetrics: lines\nformats: bfile\n";
    assert_eq!(project.run_experiment(sweep).stderr, "");
    assert_has(
        &project.run_experiment(format!("{sweep}where: side != 6")).stderr,
        "stops after 3 terms",
    );

    let csv = project.run("count --side 3 --dimension 1..2 --metrics lines,by_delta --csv").stdout;
    assert_eq!(
        csv,
        "side,dimension,length,lines,delta,by_delta\n3,1,3,1,1,1\n3,2,3,8,1,6\n3,2,3,8,2,2\n"
    );
    project.run("count 3x3 --metrics by_delta,lines_through --csv").with_status(2);
}

#[test]
fn a_page_of_outcomes_says_once_that_there_is_no_gravity() {
    let project =
        Project::after("boards: [3x3, 4x4]\nmetrics: outcome\ntables: {columns: [outcome]}");
    assert_eq!(project.report("report.md").matches("no gravity").count(), 1);
}

#[test]
fn a_board_or_a_position_that_may_be_misread_is_refused() {
    let project = Project::new();
    for command in ["count 33", "solve 43", "draw 33 --to a.svg"] {
        assert_has(&project.run(command).with_status(2).stderr, "3^1");
    }
    let solve = |position| project.run_with(&["solve", "4x3", "-k", "3", "--position", position]);
    for position in ["X../XO./.O./...", "X.. XO. .O. ..."] {
        assert_has(&solve(position).with_status(2).stderr, "inside a row");
    }
    for position in ["X..X/O..O/....", "X..XO..O/..../", "X . . X O . . O . . . ."] {
        solve(position).with_status(0);
    }
    project.write("short.txt", "A B C\nA D\nA E F\n");
    assert_has(
        &project.run_experiment("boards: [short.txt]").with_status(2).stderr,
        "short.txt:2:1",
    );
}

#[test]
fn what_lines_prints_is_read_back() {
    let project = Project::new();
    project.write("odd.json", r#"[["1.", "-", 0], ["2.", "n/a", 0]]"#);
    let mut boards =
        vec!["odd.json".to_owned(), "3x3 -k 1".into(), "3x2 -k 1 --through 2,1".into()];
    for board in ["3x3", "4x3 -k 2", "7 -k 3", "3^3", "4x4 -k 3 --wrap all", "5x2 -k 3 --wrap 1"] {
        boards.extend(
            ["", " --delta 1", " --through corner", " --without 1"]
                .map(|it| format!("{board}{it}")),
        );
    }
    for board in boards {
        for (flags, file) in [
            ("", "b.txt"),
            (" --csv", "b.csv"),
            (" --flat --one-based", "b.txt"),
            (" --flat", "b.txt"),
        ] {
            let printed = project.run(&format!("lines {board}{flags}"));
            if flags.contains("flat") && (printed.status != 0 || board.contains("-k 1")) {
                continue;
            }
            project.write(file, printed.with_status(0).stdout);
            let read = project.run(&format!("lines {file} --json")).with_status(0).stdout;
            let same = flags.replace(" --csv", "");
            assert_eq!(
                read,
                project.run(&format!("lines {board}{same} --json")).stdout,
                "{board}{flags}"
            );
        }
    }
}

#[test]
fn a_name_cannot_make_a_proof_speak_for_another_board() {
    let project = Project::new();
    project.run("solve 3x3 --without 1,1 --certificate c.json").with_status(0);
    let sound = project.read("c.json");
    for (old, new) in [
        ("3×3", "4³"),
        ("3×3", "3×3, wrapped"),
        ("3×3", "3×3 whole"),
        ("[0,1,2],", ""),
        ("[[1,1]]", "[[0,0]]"),
    ] {
        assert_has(&sound, old);
        project.write("c.json", sound.replace(old, new));
        assert_has(&project.run("solve --verify c.json").with_status(1).stdout, "rejected");
        project.run("play --certificate c.json --to a.html").with_status(1);
    }
}

#[test]
fn an_experiments_mistakes_come_together_each_with_one_suggestion() {
    let said = |yaml| Project::new().run_experiment(yaml).with_status(2).stderr;
    let keys = said(
        "name: A\ndimensions: 3\nplots:\n  - type: line\noutput: html\nfilter: side > 2\nzzz: 1",
    );
    for key in ["title", "charts", "kind", "formats", "where"] {
        assert_has(&keys, &format!("did you mean `{key}`?"));
    }
    assert!(keys.contains("under `parameters:`") && !keys.contains("choose from"), "{keys}");
    let values = said(
        "boards: 3^3\nformats: htlm\ncharts: [{y: linez}, {kind: bord}]\nclaims: 2 +\ntables: {rows: sid}",
    );
    assert_eq!(values.matches("error: ").count(), 5, "{values}");
}
