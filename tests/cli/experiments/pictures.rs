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
        ("legend: [rows]", "to stand for `Δ = 1` and `Δ = 2`"),
        ("one_based: true, through: [0, 1]", "runs from 1 to 3"),
        ("kind: boxes", "three dimensions"),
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

/// The middle of each cell that can be chosen, by its flat index.
fn centres(chart: &str) -> Vec<[f64; 2]> {
    let project = Project::after(format!("boards: 3x3\ncharts: {{name: c, {chart}}}"));
    let svg = project.report("figures/c.svg");
    let document = Document::parse(&svg).unwrap();
    let cells = document.descendants().filter(|node| node.has_attribute("data-cell"));
    let centre = |(index, node): (usize, roxmltree::Node)| {
        assert_eq!(node.attribute("data-cell").unwrap(), index.to_string());
        let numbers = node.attribute("points").unwrap().split([' ', ',']);
        let numbers: Vec<f64> = numbers.map(|number| number.parse().unwrap()).collect();
        // A drawing's units are tenths of a pixel.
        let corners = (numbers.len() / 2) as f64;
        [0, 1].map(|axis| numbers.iter().skip(axis).step_by(2).sum::<f64>() / corners / 10.0)
    };
    cells.enumerate().map(centre).collect()
}

#[test]
fn in_a_solid_no_cells_coincide_and_every_line_is_straight() {
    for (kind, board, cells, least_gap) in [
        ("hypercube", "3^4", 81, 18.0),
        ("hypercube", "2^5", 32, 30.0),
        ("hypercube", "2^6", 64, 15.0),
        ("hypercube", "4^4", 256, 8.0),
        ("hypercube", "3^6", 729, 4.0),
        ("hypercube", "5x5", 25, 50.0),
        ("boxes", "3^3", 27, 25.0),
        ("boxes", "4^3", 64, 20.0),
    ] {
        let at = centres(&format!("kind: {kind}, board: {board}"));
        assert_eq!(at.len(), cells);
        let distance = |a: usize, b: usize| (at[a][0] - at[b][0]).hypot(at[a][1] - at[b][1]);
        let gap = (0..cells).flat_map(|a| (0..a).map(move |b| distance(a, b)));
        let gap = gap.fold(f64::MAX, f64::min);
        assert!(gap > least_gap, "{kind} {board}: {gap}");
        let length = if board.starts_with('2') { 2 } else { 3 };
        let lines = Project::new().run(&format!("lines {board} -k {length} --flat --format json"));
        for line in serde_json::from_str::<Vec<Vec<usize>>>(&lines.stdout).unwrap() {
            let along: f64 = line.windows(2).map(|ends| distance(ends[0], ends[1])).sum();
            assert!(along - distance(line[0], line[length - 1]) < 0.05, "{board}: {line:?}");
        }
    }
}

#[test]
fn the_forty_lines_through_the_centre_of_the_hypercube_go_forty_ways() {
    let at = centres("kind: hypercube, board: 3^4, through: centre");
    let angle = |[x, y]: &[f64; 2]| (y - at[40][1]).atan2(x - at[40][0]).to_degrees();
    let mut angles: Vec<f64> = at[..40].iter().chain(&at[41..]).map(angle).collect();
    angles.sort_by(f64::total_cmp);
    assert!(angles.windows(2).all(|pair| pair[1] - pair[0] > 1.0), "{angles:?}");
}

#[test]
fn the_legend_takes_the_authors_words() {
    let (texts, _) = picture("board: 3x3, legend: ['a row, or a column', <diagonal>]");
    assert_eq!(texts[..2], ["a row, or a column", "<diagonal>"]);
    assert!(!picture("board: 3x3, legend: none").0.iter().any(|text| text.contains('Δ')));
}
