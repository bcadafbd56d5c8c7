//! Marks, notes, parts and themes of charts, and boards that show values.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};

use super::figures::{chart, texts};
use crate::project::{Project, assert_has};

type Point = (f64, f64);

fn points(node: Node) -> Vec<Point> {
    let pair =
        |pair: &str| pair.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()));
    node.attribute("points").unwrap_or_default().split(' ').filter_map(pair).collect()
}

/// The lines of the series, which are the only ones of this width.
fn lines(svg: &str, width: &str) -> Vec<Vec<Point>> {
    let document = Document::parse(svg).unwrap();
    let is_series = |node: &Node| {
        node.has_tag_name("polyline") && node.attribute("stroke-width") == Some(width)
    };
    document.descendants().filter(is_series).map(points).filter(|line| line.len() > 2).collect()
}

fn centres(svg: &str) -> Vec<Point> {
    let document = Document::parse(svg).unwrap();
    let at = |node: Node| {
        Some((node.attribute("cx")?.parse().ok()?, node.attribute("cy")?.parse().ok()?))
    };
    document.descendants().filter_map(at).collect()
}

#[test]
fn a_curve_is_worked_out_between_the_boards_and_across_the_range() {
    for (sweep, formula) in
        [("side: 3, dimension: 2..3", "n^2"), ("side: 2..3, dimension: 2", "a k")]
    {
        let svg = chart(sweep, &format!("y: {{value: {formula}, mark: curve}}, x_range: 0..8"));
        let [curve] = &lines(&svg, "16")[..] else { panic!("not one curve") };
        let (first, last) = (curve[0], curve[curve.len() - 1]);
        assert!(curve.len() > 100 && centres(&svg).is_empty());
        for (x, y) in curve {
            let (across, up) =
                ((x - first.0) / (last.0 - first.0), (y - first.1) / (last.1 - first.1));
            assert!((up - across * across).abs() < 0.002, "{formula} at {across} is {up}");
        }
    }
    // A count is known only at the boards, and a factorial only at whole numbers.
    for (value, corners) in [("lines + n", 4), ("n!", 6)] {
        let svg = chart(
            "side: 3, dimension: 1..4",
            &format!("y: {{value: {value}, mark: curve}}, x_range: 1..6"),
        );
        assert_eq!(lines(&svg, "16")[0].len(), corners, "{value}");
    }
}

#[test]
fn a_curve_shows_nothing_that_its_formula_does_not_do() {
    let curve = |sweep: &str, value: &str, more: &str| {
        lines(&chart(sweep, &format!("y: {{value: {value}, mark: curve}}, {more}")), "16")
    };
    for pole in ["1/(n - 6)", "1/(n - 3.3)", "1/(n - 3.3)^2"] {
        assert_eq!(curve("side: 3, dimension: 1..8", pole, "scale: linear").len(), 2, "{pole}");
    }
    // Downwards on the sheet is upwards in the numbers: log(a)/a is greatest at 3, and not at 2.
    let peak = &curve("side: 2..1000, dimension: 2", "log(a)/a", "")[0];
    assert!(peak[1].1 < peak[0].1 && peak[1].1 < peak[3].1);
    let parity = &curve("side: 3, dimension: 1..257", "n - 2 floor(n/2)", "")[0];
    assert!(parity.len() == 257 && parity.windows(2).all(|pair| pair[0].1 != pair[1].1));
    // One board cannot show how the dimension follows the cells.
    assert!(curve("side: 6, dimension: 2", "(a + 2)^n", "x: cells, x_range: 1..130").is_empty());
}

#[test]
fn a_file_has_a_share_as_a_fraction() {
    let project = Project::after(
        "boards: [3x3]\ncharts: {name: c, x: move, y: chance_by_move, show: shares}",
    );
    // Of the 15,120 ways to make five moves, 1,440 end the game.
    assert_has(&project.report("figures/c.csv"), ",5,2/21,");
}

#[test]
fn parts_take_the_keys_of_the_whole_and_a_position_can_keep_its_secret() {
    let svg = |settings: &str| chart("side: 3, dimension: 2", settings);
    let shared = svg("board: 3x3, one_based: true, parts: [{position: XXX/OO./...}, {board: 4x4}]");
    assert_eq!(
        shared,
        svg(
            "parts: [{board: 3x3, one_based: true, position: XXX/OO./...}, {board: 4x4, one_based: true}]"
        )
    );
    assert_has(&shared, "the winning line");
    assert!(!svg("board: 3x3, position: XXX/OO./..., lines: none").contains("winning"));
    let project = Project::new();
    project
        .run_with(&["draw", "3x3", "--parts", "[{value: outcome}, {lines: all}]", "--to", "c.svg"])
        .with_status(0);
}

#[test]
fn any_quantity_can_run_across() {
    let svg = chart("side: 3, dimension: 1..700", "x: cells, y: {value: lines, mark: points}");
    assert_has(&texts(&svg, "text").join(" "), "10³⁰⁰");
    assert_has(&svg, "lines, dimension 3, cells 27: 49");
    // The cells are powers of 3, and so evenly spaced on a log scale.
    let xs = Vec::from_iter(centres(&svg).into_iter().map(|it| it.0));
    assert!(xs.len() == 700 && (xs[699] - xs[0] - 3.0 * (xs[233] - xs[0])).abs() < 3.0);
    let ticks =
        texts(&chart("side: 2, dimension: 1..2", "x: cells, y: lines, y_range: 0..3"), "text");
    assert!(ticks.iter().all(|tick| !tick.contains('.')), "{ticks:?}");
}

#[test]
fn notes_and_the_legend_cover_no_data() {
    let notes =
        Vec::from_iter((2..8).map(|n| format!("{{x: {n}, y: 3^{n}, text: note number {n}}}")));
    let settings = format!(
        "y: [{{value: lines, label: all}}, cells], notes: [{}, {{y: 50, text: rule}}]",
        notes.join(", ")
    );
    let svg = chart("side: 3..4, dimension: 1..8", &settings);
    assert_eq!(texts(&svg, "text").iter().filter(|it| it.contains("number")).count(), 6);
    let document = Document::parse(&svg).unwrap();
    // Each text stands on a white box.
    let is_box =
        |node: &Node| node.has_tag_name("polygon") && node.attribute("fill") == Some("#FFFFFF");
    let boxes =
        Vec::from_iter(document.descendants().filter(is_box).map(points).map(|it| (it[0], it[2])));
    assert!(boxes.len() >= 7);
    let along = |ends: &[Point]| {
        let (from, to) = (ends[0], ends[1]);
        (0..=100).map(f64::from).map(move |it| {
            (from.0 + (to.0 - from.0) * it / 100.0, from.1 + (to.1 - from.1) * it / 100.0)
        })
    };
    let data =
        Vec::from_iter(lines(&svg, "16").iter().flat_map(|line| line.windows(2).flat_map(along)));
    for (number, (low, high)) in boxes.iter().enumerate() {
        assert!(
            !data.iter().any(|it| low.0 < it.0 && it.0 < high.0 && low.1 < it.1 && it.1 < high.1)
        );
        assert!(
            !boxes[..number]
                .iter()
                .any(|(a, b)| a.0 < high.0 && low.0 < b.0 && a.1 < high.1 && low.1 < b.1)
        );
    }
}

#[test]
fn series_differ_in_grey_and_are_related_in_colour() {
    let looks = |svg: &str, width| {
        let document = Document::parse(svg).unwrap();
        let is_series =
            |node: &Node| node.attribute("stroke-width") == Some(width) && points(*node).len() > 2;
        let look = |node: Node| {
            [node.attribute("stroke"), node.parent().unwrap().attribute("stroke-dasharray")]
                .map(|it| it.unwrap_or_default().to_owned())
        };
        Vec::from_iter(document.descendants().filter(is_series).map(look))
    };
    let grey = chart("side: 3..7, dimension: 1..5", "y: lines, palette: grey");
    assert_eq!(
        BTreeSet::from_iter(looks(&grey, "11").into_iter().map(|[_, dashes]| dashes)).len(),
        5
    );
    assert!(
        grey.split("\"#")
            .skip(1)
            .all(|colour| colour[..2] == colour[2..4] && colour[..2] == colour[4..6])
    );
    let [lines_3, lines_4, cells_3, cells_4] =
        &looks(&chart("side: 3..4, dimension: 1..5", "y: [lines, cells]"), "16")[..]
    else {
        panic!()
    };
    assert!(lines_3[0] == cells_3[0] && lines_4[0] == cells_4[0] && lines_3[0] != lines_4[0]);
    assert!(lines_3[1] == lines_4[1] && cells_3[1] == cells_4[1] && lines_3[1] != cells_3[1]);
}

#[test]
fn parts_line_up_and_share_a_file_of_their_numbers() {
    let parts = "[{y: lines, scale: linear}, {y: growth, title: Growth}, {y: directions}, {kind: terms, board: 3^3}]";
    let project = Project::after(format!(
        "parameters: {{side: 3, dimension: 1..9}}\ncharts: {{name: c, parts: {parts}}}"
    ));
    let svg = project.report("figures/c.svg");
    assert_has(&texts(&svg, "text").join("|"), "(b) Growth");
    let axes = Vec::from_iter(lines(&svg, "9").into_iter().map(|it| (it[0], it[1])));
    assert!(axes[0].0.1 == axes[1].0.1 && axes[0].1.1 == axes[1].1.1, "a row: {axes:?}");
    assert!(axes[0].0.0 == axes[2].0.0 && axes[1].0.0 == axes[3].0.0, "a column: {axes:?}");
    for row in ["a,lines,3,,,49,49\n", "b,growth,3,,,49/8,6.125\n", "d,,,by-delta,"] {
        assert_has(&project.report("figures/c.csv"), row);
    }
    assert_eq!(project.report("report.html").matches("<div class=\"part\">").count(), 4);
}

#[test]
fn a_figure_is_the_same_from_a_key_a_call_and_a_flag() {
    let (y, notes) =
        ("[{value: \"lines\", mark: \"points\", label: {math: \"$L$\"}}]", "[{y: 49}]");
    let expected = chart(
        "side: 3, dimension: 1..5",
        &format!("x: cells, y: {y}, notes: {notes}, font: paper"),
    );
    let project = Project::new();
    let flags = [
        "draw",
        "--side=3",
        "--dimension=1..5",
        "--x=cells",
        "--y",
        y,
        "--notes",
        notes,
        "--font=paper",
        "--to=c.svg",
    ];
    project.run_with(&flags).with_status(0);
    project.write("e.md", format!("---\nfont: paper\n---\n{{{{ figure(name='c', side=3, dimension='1..5', x='cells', y={y}, notes={notes}) }}}}"));
    project.run("run e.md").with_status(0);
    assert!(project.read("c.svg") == expected && project.report("figures/c.svg") == expected);
}

#[test]
fn a_key_that_would_mean_nothing_is_refused() {
    for (settings, why) in [
        ("y: {value: lines, mark: points, dash: dotted}", "no meaning for a mark with no line"),
        ("y: {value: lines, colour: teal}", "unknown colour"),
        ("y: lines, notes: {text: here}", "has no place"),
        ("y: lines, scale: log, notes: {y: 0}", "off the axis"),
        ("y: lines, notes: {x: n, y: 1, text: here}", "not one number"),
        ("y: lines, legend: [a]", "can only be `none`"),
        ("y: lines, y_label: {math: '\\sqrt[3]{x}'}", "cannot set"),
        ("kind: heatmap, notes: {y: 1}", "no meaning for a chart of kind"),
        ("parts: [{y: lines, width: 9cm}]", "for the whole figure"),
        ("parts: [{y: lines}], across: 2", "from 1 to 1"),
        ("board: 3x3, value: lines", "does not depend on the next move"),
        ("board: 3x3, value: games, position: XXX/.../...", "play cannot reach"),
    ] {
        let run = Project::new().run_experiment(format!(
            "parameters: {{side: 3, dimension: 1..4}}\ncharts: {{{settings}}}"
        ));
        assert_has(&run.with_status(2).stderr, why);
    }
}

#[test]
fn each_cell_shows_what_it_gives_as_the_next_move() {
    let shown = |settings: &str| {
        texts(
            &chart(
                "side: 3, dimension: 2",
                &format!("board: 3x3, coordinates: false, legend: none, {settings}"),
            ),
            "text",
        )
        .join(" ")
    };
    // The chances are 17/28, 15/28 and 97/140. Against a corner, only the centre draws.
    assert_eq!(shown("value: chance_by_result(first)"), "61% 54% 61% 54% 69% 54% 61% 54% 61%");
    assert_eq!(
        shown("value: outcome, position: X../.../..."),
        "loss loss loss draw loss loss loss loss"
    );
    // Here no symmetry is left. X wins at once, or blocks and cannot then lose, or lets O win.
    assert_eq!(shown("value: outcome, position: XX./OO./..."), "win draw loss loss loss");
}

#[test]
fn any_marks_are_drawn_and_a_wrapped_win_has_stubs() {
    let marks = |settings: &str| {
        chart("side: 3, dimension: 2", settings).matches("data-mark=\"X\"").count()
    };
    assert_eq!(marks("board: 3x3, position: XXX/XXX/..."), 6);
    assert_eq!(marks("board: 3^3, position: largest-line-free"), 16);
    let svg = chart("side: 3, dimension: 2", "board: 3x3, wrap: all, position: .XO/..X/XO.");
    let document = Document::parse(&svg).unwrap();
    let strokes = Vec::from_iter(
        document.descendants().filter(|it| it.attribute("stroke") == Some("#009E73")).map(points),
    );
    let is_diagonal =
        |it: &Vec<Point>| it.len() == 2 && ((it[1].0 - it[0].0) - (it[1].1 - it[0].1)).abs() < 2.0;
    assert!(strokes.len() >= 3 && strokes.iter().all(is_diagonal), "{strokes:?}");
}

#[test]
fn a_figure_with_no_number_does_not_float_and_a_paper_sets_its_text() {
    let project = Project::new();
    let calls = "{{ figure(name='a', board='3x3', number=false, font='paper', title='50% & $') }}\n\n{{ figure(board='4x4') }}\n";
    project.write("in.tex", format!("\\documentclass{{article}}\n{calls}"));
    project.run("fill in.tex --to p.tex").with_status(0);
    assert_eq!(project.read("p.tex").matches(r"\begin{figure}").count(), 1);
    assert_has(&project.read("p.tex"), r"\selectfont 50\% \& \$}");
    let shapes = std::fs::read(project.path("figures/p_a-shapes.pdf")).unwrap();
    assert!(!String::from_utf8_lossy(&shapes).contains("/BaseFont"));
    project.write("e.md", calls);
    project.run("run e.md").with_status(0);
    assert_eq!(project.report("report.md").matches("**Figure").count(), 1);
    assert_has(&project.report("report.md"), "**Figure 1.** One line");
    project.write("e.md", format!("{calls}\nSee {{{{ ref(name='a') }}}}."));
    assert_has(&project.run("run e.md").with_status(2).stderr, "has no number");
}
