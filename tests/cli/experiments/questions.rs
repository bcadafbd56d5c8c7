//! Sweeps of boxes, conditions, tables and breakdowns. Expected counts come from `brute_force`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::project::{Project, assert_has};

/// The lines of `length` cells on a box, by Δ from 0, found by trying every step from every cell.
fn brute_force(sides: &[i64], length: i64) -> Vec<u64> {
    let mut walks = vec![(0, 1u64)];
    for &side in sides {
        let fits = |step: i64| {
            (0..side).filter(|start| (0..side).contains(&(start + step * (length - 1)))).count()
                as u64
        };
        walks = walks
            .iter()
            .flat_map(|&(delta, ways)| {
                [-1, 0, 1].map(|step| (delta + usize::from(step != 0), ways * fits(step)))
            })
            .collect();
    }
    let mut lines = vec![0; sides.len() + 1];
    walks.into_iter().filter(|walk| walk.0 > 0).for_each(|(delta, ways)| lines[delta] += ways);
    lines.into_iter().map(|walks| walks / 2).collect()
}

fn lines(sides: &[i64], length: i64) -> u64 {
    brute_force(sides, length).iter().sum()
}

fn count(args: &[&str]) -> String {
    Project::new().run_with(&[&["count"], args].concat()).with_status(0).stdout
}

#[test]
fn named_sides_are_fields_letters_and_the_variables_of_a_table() {
    let project = Project::after(
        "parameters: {sides: {w: 3..7, n: 4..6}, length: 4}\ncolumns: {area: w n}\ntables: {name: grid, rows: w, columns: n}",
    );
    let row =
        |w| format!("{w},{},{},{}\n", lines(&[w, 4], 4), lines(&[w, 5], 4), lines(&[w, 6], 4));
    assert_eq!(
        project.report("tables/grid.csv"),
        "w,4,5,6\n".to_owned() + &(3..=7).map(row).collect::<String>()
    );
    let square = &project.data()["rows"][3];
    assert_eq!(
        json!([
            square["w"],
            square["n"],
            square["board"],
            square["sides"],
            square["area"]["decimal"]
        ]),
        json!([4, 4, "4x4", [4, 4], "16"])
    );
    assert_has(&project.report("data.csv"), "\n7,6,2,4,7x6,42,69,");
    assert_has(
        &project.report("report.md"),
        &format!("| 7 | {} | {} | 69 |", lines(&[7, 4], 4), lines(&[7, 5], 4)),
    );
}

#[test]
fn first_picks_where_lines_overtake_cells() {
    let project = Project::after(
        "parameters: {side: 2..9, dimension: 1..5}\nwhere: lines > cells\nfirst: dimension",
    );
    let first = |side: i64| {
        (1..=5)
            .find(|&n| lines(&vec![side; n], side) > side.pow(n as u32) as u64)
            .map(|n| json!([side, n]))
    };
    let expected: Vec<Value> = (2..=9).filter_map(first).collect();
    let rows = project.data()["rows"].as_array().unwrap().clone();
    assert_eq!(
        rows.iter().map(|row| json!([row["side"], row["dimension"]])).collect::<Vec<_>>(),
        expected
    );
    assert_has(&project.report("report.md"), "Nothing was kept at side 9.");
    assert_has(&project.report("figures/first-dimension.svg"), "first dimension, side 3: 3");
}

#[test]
fn a_condition_that_keeps_nothing_is_a_result() {
    let project = Project::after(
        "parameters: {side: 3, dimension: 1..4}\nwhere: lines = 2\nformats: [markdown, html, latex, csv, json, bfile]\n\
         charts: [{y: lines}, {kind: bars}, {x: delta}]\ntables: [{rows: dimension, columns: delta}, {columns: lines}]",
    );
    assert_eq!(project.data()["rows"], json!([]));
    assert_eq!(project.report("data.csv").lines().count(), 1);
    assert_has(&project.report("report.md"), "There is none where lines = 2.");
}

#[test]
fn count_prints_a_sweep() {
    let flags = [
        "--sides",
        "w=1..40,h=1..40",
        "--length",
        "4",
        "--where",
        "lines = 69",
        "--metrics",
        "lines",
    ];
    let boards = (1..=40)
        .flat_map(|w| (1..=40).map(move |h| (w, h)))
        .filter(|&(w, h)| lines(&[w, h], 4) == 69);
    let rows: String = boards.map(|(w, h)| format!("{w},{h},2,4,{w}x{h},69\n")).collect();
    assert_eq!(
        count(&[&flags[..], &["--csv"]].concat()),
        format!("w,h,dimension,length,board,lines\n{rows}")
    );
    assert_eq!(
        count(&["--side", "3", "--dimension", "2..3", "--metrics", "lines,growth"]),
        "side  dimension  length  lines  growth\n   3          2       3      8       8\n   3          3       3     49   6.125\n"
    );
    let printed: Value =
        serde_json::from_str(&count(&["--side", "3", "--dimension", "1..4", "--json"])).unwrap();
    assert_eq!(printed, Project::after("parameters: {side: 3, dimension: 1..4}").data());
}

#[test]
fn streamed_files_are_those_of_held_rows() {
    // Past the size that is held for data files alone, but not for a report.
    let sweep = "parameters: {side: 1000000, dimension: 1..220}\nmetrics: [lines, growth, by_delta]\ncolumns: {twice: 2 lines}\n";
    let wide = "parameters: {side: 1, dimension: 1..820}\nmetrics: [cells, by_delta]\n";
    for sweep in [sweep, wide] {
        let streamed = Project::after(format!("{sweep}formats: [csv, json]"));
        let held = Project::after(format!("{sweep}formats: [csv, json, markdown]\ncharts: []"));
        for file in ["data.csv", "by_delta.csv", "data.json"] {
            assert!(streamed.report(file) == held.report(file), "{file}");
        }
    }
}

#[test]
fn delta_is_a_variable_and_a_formula_can_read_it() {
    let project = Project::after(
        "parameters: {side: 4, dimension: 1..4}\ncolumns: {mean: 'sum(j=1..n, j by_delta(j)) / lines'}\n\
         tables: {name: t, rows: dimension, columns: delta, where: delta <= 2}\nformats: [csv, json, bfile]",
    );
    let by_delta = |n| brute_force(&vec![4; n], 4);
    assert_eq!(
        project.report("tables/t.csv"),
        format!("dimension,1,2\n1,1,\n2,8,2\n3,48,24\n4,{},{}\n", by_delta(4)[1], by_delta(4)[2])
    );
    // (48 + 2·24 + 3·4)/76.
    assert_eq!(project.data()["rows"][2]["mean"]["numerator"], "27");
    let triangle = (1..=4).flat_map(|n| by_delta(n).split_off(1));
    assert_eq!(
        project.report("b-by_delta.txt"),
        (1..).zip(triangle).map(|(n, term)| format!("{n} {term}\n")).collect::<String>()
    );
}

#[test]
fn an_array_runs_by_whole_antidiagonals() {
    let project = Project::new();
    let run = project
        .run_experiment("parameters: {side: 2..4, dimension: 1..9}\nformats: bfile")
        .with_status(0);
    let terms = [(2, 1), (2, 2), (3, 1), (2, 3), (3, 2), (4, 1)]
        .map(|(side, n)| lines(&vec![side; n], side));
    assert_eq!(
        project.report("b-lines.txt"),
        (1..).zip(terms).map(|(n, term)| format!("{n} {term}\n")).collect::<String>()
    );
    assert_has(&run.stderr, "b-by_delta.txt was not written");
}

#[test]
fn a_b_file_keeps_its_rows_to_a_thousand_characters() {
    let project = Project::new();
    let run = project
        .run_experiment(
            "parameters: {side: 3, dimension: 1400..1500}\nmetrics: lines\nformats: bfile",
        )
        .with_status(0);
    assert_eq!(project.report("b-lines.txt").lines().map(str::len).max(), Some(1000));
    assert_has(&run.stderr, "stops after");
}

#[test]
fn two_things_that_vary_make_two_way_tables() {
    let page = Project::after("parameters: {side: 2..14, dimension: 1..5}\ncharts: []")
        .report("report.md");
    assert_has(&page, "| side | dimension 1 | 2 | 3 | 4 | 5 |");
    assert_has(&page, "| 4 | 1 | 10 | 76 | 520 | 3,376 |");
    // Too many sides for a sentence: 14⁵ has 255,376 lines on 537,824 cells.
    assert_has(&page, "| side 3 | 3 | 5 |");
    assert_has(&page, "| side 14 | not in this sweep | 16 |");
}

#[test]
fn a_users_column_hides_a_later_metric_or_a_key() {
    let project = Project::after(
        "parameters: {side: 9, dimension: 2..3}\ncolumns: {games: 2 lines, delta: games + 1}\ncharts: {y: delta, where: delta > 0}",
    );
    assert_eq!(project.data()["rows"][0]["delta"]["decimal"], "41");
}

#[test]
fn all_leaves_out_what_is_slow_or_refused() {
    let row = |board| {
        serde_json::from_str::<Value>(&count(&[board, "--metrics", "all", "--json"])).unwrap()
    };
    let (small, large) = (row("3x3"), row("3^3"));
    // OEIS A061526 to A061529.
    assert_eq!(
        small["games_by_result"],
        json!({"first": "131184", "second": "77904", "draw": "46080"})
    );
    assert_eq!(
        json!([small["positions"], small["distinct_positions"], large["cell_orbits"]]),
        json!(["5478", "765", "4"])
    );
    assert!(large.get("games").is_none());
}

#[test]
fn all_leaves_out_a_first_metric_that_is_past_a_limit() {
    let run = Project::new().run("count 2^100000 --length 3 --metrics all --json").with_status(0);
    assert_has(&run.stderr, "no place here: by_delta");
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["lines"], "0");
}

#[test]
fn a_slow_formula_is_announced_before_the_sweep() {
    let (project, sum) = (Project::new(), "sum(j=1..90000, j)");
    let sweep = "parameters: {side: 2..2000, dimension: 1..100}\nmetrics: []\nformats: csv";
    for use_of_it in [format!("where: '{sum} = 7'"), format!("columns: {{slow: '{sum}'}}")] {
        project.write("e.yaml", format!("{sweep}\n{use_of_it}"));
        let mut run = project.command(&["run", "e.yaml"]).stderr(Stdio::piped()).spawn().unwrap();
        let first_row = BufReader::new(run.stderr.take().unwrap()).lines().next();
        run.kill().unwrap();
        run.wait().unwrap();
        assert_has(&first_row.unwrap().unwrap(), "this may take roughly");
    }
}

#[test]
fn a_condition_ties_the_length_as_a_map_does() {
    let figure = |test: &str| {
        let sweep = "parameters: {side: 3..5, dimension: 2, length: 2..side}";
        let chart = format!("charts: {{name: c, x: side, y: lines, caption: A, where: {test}}}");
        let svg = Project::after(format!("{sweep}\n{chart}")).report("figures/c.svg");
        Vec::from_iter(svg.lines().filter(|row| row.contains("<polyline")).map(str::to_owned))
    };
    let one_curve = figure("{length: side}");
    assert_ne!(one_curve, figure("length <= side"));
    assert_eq!(
        [figure("length = side"), figure("a = k and n > 1")],
        [one_curve.clone(), one_curve]
    );
}

#[test]
fn result_is_the_key_of_whichever_breakdown_is_shown() {
    let project = Project::after(
        "boards: 3x3\nmetrics: [games_by_result, positions_by_result]\ntables:
  - {name: games, rows: board, columns: result}
  - {name: positions, rows: board, columns: result, value: positions_by_result}",
    );
    assert_has(&project.report("tables/games.csv"), ",131184,77904,46080");
    assert_has(&project.report("tables/positions.csv"), ",626,316,16");
    assert_has(&project.report("report.md"), "figures/share-of-positions-by-result.svg");
}

#[test]
fn the_classes_of_a_torus_use_its_shifts_and_make_a_b_file() {
    let project = Project::after(
        "boards: {board: 3x3, wrap: all}\nmetrics: distinct_positions_by_move\nformats: bfile",
    );
    // From playing every game, and comparing positions under all 72 symmetries.
    assert_eq!(
        project.report("b-distinct_positions_by_move.txt"),
        "0 1\n1 1\n2 2\n3 6\n4 16\n5 24\n6 24\n7 18\n8 7\n9 3\n"
    );
}

#[test]
fn an_anchor_is_never_misread() {
    let rest = "parameters:\n  side: *s\n  dimension: &d 2\nformats: json";
    let refused =
        Project::new().run_experiment(format!("_old: &s 3\n_new: &s 4\n{rest}")).with_status(2);
    assert_has(&refused.stderr, "e.yaml:2:7");
    let in_text = Project::after(format!("_new: &s 4\ntitle: 'a &s b' # &s\n{rest}"));
    assert_eq!(in_text.data()["rows"][0]["side"], 4);
}

#[test]
fn nesting_is_refused_just_past_its_limit() {
    // The experiment itself is the first level.
    let nested = |levels: usize| {
        format!(
            "boards: 3x3\nformats: csv\n_own: {}{}",
            "[".repeat(levels - 1),
            "]".repeat(levels - 1)
        )
    };
    Project::after(nested(128));
    for levels in [129, 5000] {
        assert_has(
            &Project::new().run_experiment(nested(levels)).with_status(2).stderr,
            "limit of 128 levels",
        );
    }
}
