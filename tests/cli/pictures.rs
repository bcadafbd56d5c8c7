//! Pictures of one board: chosen lines, shading, panels and positions.

use roxmltree::Document;

use crate::project::{Project, assert_has};

fn picture(chart: &str) -> (Vec<String>, String) {
    let project = Project::after(format!(
        "boards: {{name: Qubic, board: 4^3}}\ncharts: {{name: c, {chart}}}"
    ));
    let svg = project.report("figures/c.svg");
    let document = Document::parse(&svg).unwrap();
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text());
    (texts.map(str::to_owned).collect(), project.report("report.md"))
}

#[test]
fn every_colour_and_name_is_shown() {
    for (chart, shown) in [
        (
            "kind: planes, board: 3^3, axes: [x, y, z], lines: [[[2,0,0], [0,0,0]]], shade: [{z: 0}, {y: 0}], labels: {A: [1,1,1]}",
            &["Δ = 1", "z = 0", "y = 0", "both", "z = 2", "A"][..],
        ),
        ("board: 4x4, through: [1, 0]", &["the cell (1,0)"]),
        ("kind: pairing, board: 6x6", &["in no pair"]),
        ("kind: cover, board: 7^3", &["in a pair", "in a block", "A", "x₃ = 6"]),
        (
            "board: 3x3, moves: [[0,0], [0,1], [1,0], [1,1], [2,0]]",
            &["first player", "second player", "the winning line", "5"],
        ),
        ("board: 3^3, moves: main-line", &["wins next move"]),
    ] {
        let (texts, _) = picture(chart);
        assert!(
            shown.iter().all(|text| texts.iter().any(|drawn| drawn == text)),
            "{chart}: {texts:?}"
        );
    }
    assert_has(&picture("kind: lines-through").1, "each cell of Qubic (4³)");
    assert_has(&picture("board: 4x4, wrap: all").1, "A short stub");
}

#[test]
fn a_tangle_is_shared_out_among_panels() {
    // 3³ has 3·2 directions with Δ = 2 and 9 planes; 3⁴ has 2³ with Δ = 4.
    for (chart, start, panels) in [
        ("board: 3^3, delta: 2", "(", 6),
        ("board: 3^4, delta: 4", "(", 8),
        ("board: 3^3, delta: 2, panels: plane", "x", 9),
    ] {
        assert_eq!(
            picture(chart).0.iter().filter(|text| text.starts_with(start)).count(),
            panels,
            "{chart}"
        );
    }
    assert!(picture("board: 3^3, panels: delta").0.contains(&"Δ = 2: 18 lines".to_owned()));
}

#[test]
fn what_is_not_on_the_board_is_refused() {
    for (chart, message) in [
        ("lines: [[[0,0], [1,2]]]", "(0,0) to (1,2) is not a line of 3×3"),
        ("lines: [[[0,0], [1,1]]]", "is not a line"),
        ("lines: [[[0,0], [3,3]]]", "is not a cell"),
        ("lines: [[0,0], [2,2]]", "not a pair of cells"),
        ("shade: {x1: 3}", "not on the board"),
        ("shade: {q: 0}", "unknown axis"),
        ("axes: [x, x]", "2 different names"),
        ("moves: [[0,0], [0,0]]", "(0,0)"),
        ("moves: main-line", "no winning strategy"),
    ] {
        let run = Project::new()
            .run_experiment(format!("boards: 3x3\ncharts:\n  - {{board: 3x3, {chart}}}"))
            .with_status(2);
        assert_has(&run.stderr, message);
        assert_has(&run.stderr, "e.yaml:3:");
    }
}

#[test]
fn an_experiment_verifies_and_uses_its_certificates() {
    let project = Project::new();
    project.run("solve 3^3 --certificate proof.json").with_status(0);
    let experiment =
        "boards: 3^3\nmetrics: outcome\nbudget: 0\ncertificates: proof.json\ncharts: []";
    project.run_experiment(experiment).with_status(0);
    assert_eq!(project.data()["rows"][0]["outcome"], "first-player-win");
    assert_has(&project.report("report.md"), "## Why each outcome holds");
    let proof = std::fs::read_to_string(project.path("proof.json")).unwrap();
    project.write("proof.json", proof.replace("first-player-win", "draw"));
    assert_has(&project.run_experiment(experiment).with_status(2).stderr, "e.yaml:4:15");
}
