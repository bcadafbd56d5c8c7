//! One question has one answer, whether a flag, a key or a call asks it.

use serde_json::Value;

use crate::project::{Project, assert_has};

/// Every metric of 3×3: its name, the arguments that pick one part of a breakdown, where that value
/// is in its JSON, and the value. Positions and games are OEIS A061526 to A061529 and A008907, and
/// the rest can be counted by eye.
const ON_3X3: [[&str; 4]; 34] = [
    ["cells", "", "", "9"],
    ["lines", "", "", "8"],
    ["lines_per_cell", "", "/decimal", "0.888889"],
    ["growth", "", "/decimal", "8"],
    ["lines_per_cell_growth", "", "/decimal", "2.666667"],
    ["by_delta", "delta=1", "/0", "6"],
    ["directions", "", "", "4"],
    ["commonest_delta", "", "", "1"],
    ["factors", "", "/text", "2^3"],
    ["lines_through", "cell='centre'", "/2", "4"],
    ["outcome", "", "", "draw"],
    ["collinear_sets", "", "", "8"],
    ["symmetries", "", "", "8"],
    ["cell_orbits", "", "", "3"],
    ["positions", "", "", "5478"],
    ["positions_by_move", "move=4", "/4", "756"],
    ["distinct_positions", "", "", "765"],
    ["games", "", "", "255168"],
    ["games_by_result", "result='second'", "/second", "77904"],
    ["final_positions", "", "", "958"],
    ["positions_by_result", "result='first'", "/first", "626"],
    ["tree_nodes", "", "", "549946"],
    ["games_by_move", "move=6", "/6", "5328"],
    ["chance_by_result", "result='draw'", "/draw/decimal", "0.126984"],
    ["chance_by_move", "move=9", "/9/decimal", "0.352381"],
    ["distinct_positions_by_move", "move=4", "/4", "108"],
    ["distinct_final_positions", "", "", "138"],
    ["full_boards_by_winner", "winner='first'", "/first", "62"],
    ["full_boards_by_lines", "complete=0", "/0", "16"],
    ["drawn_boards", "", "", "16"],
    ["line_free_sets", "size=3", "/3", "76"],
    ["largest_line_free", "", "", "6"],
    ["planes", "", "", "1"],
    ["subspaces", "rank=1", "/1", "8"],
];

pub fn json(project: &Project, args: &[&str]) -> Value {
    serde_json::from_str(&project.run_with(args).with_status(0).stdout).unwrap()
}

/// What each of these calls prints in a document, with no grouping.
pub fn printed_by(project: &Project, front_matter: &str, calls: &[String]) -> Vec<String> {
    let body: String = calls.iter().map(|call| format!("Answer: {{{{ {call} }}}}\n\n")).collect();
    project.write("d.md", format!("---\nformats: markdown\n{front_matter}\n---\n{body}"));
    project.run("run d.md").with_status(0);
    let page = std::fs::read_to_string(project.path("reports/d/report.md")).unwrap();
    let ungrouped = |answer: &str| match answer.starts_with('(') {
        true => answer.to_owned(),
        false => answer.replace([',', '\\'], ""),
    };
    page.lines().filter_map(|row| row.strip_prefix("Answer: ")).map(ungrouped).collect()
}

#[test]
fn every_metric_has_its_value_in_every_output() {
    let schema = json(&Project::new(), &["schema"]);
    assert_eq!(
        schema["definitions"]["metric"]["anyOf"][0]["enum"],
        Value::from_iter(ON_3X3.map(|row| row[0]))
    );
    for [name, _, pointer, value] in ON_3X3 {
        let project = Project::after(format!(
            "parameters: {{side: 3, dimension: 2}}\nmetrics: {name}\ncharts: []\nformats: [markdown, html, latex, csv, json]"
        ));
        let filed = &project.data()["rows"][0][name];
        assert_eq!(filed.pointer(pointer).unwrap().to_string().trim_matches('"'), value, "{name}");

        let typeset = if name == "factors" { "2³" } else { value };
        let has = |text: &str, value: &str| {
            let mut words = text.split(|c: char| !c.is_alphanumeric() && !".^".contains(c));
            assert!(words.any(|word| word == value), "{name} is not {value} in:\n{text}");
        };
        let own = std::fs::read_to_string(project.path(&format!("reports/e/{name}.csv")));
        has(&own.unwrap_or_else(|_| project.report("data.csv")).replace("\n3,2,3,", "\n"), value);
        let page = project.report("report.md");
        let row = page.lines().find_map(|row| row.strip_prefix("| 3 | 2 | 3 | ")).unwrap();
        has(&row.replace(',', ""), typeset);
        let cells = 3 + row.matches('|').count();
        assert_eq!(project.report("report.html").matches("<td").count(), cells, "{name}");
        assert_has(&project.report("report.tex"), r"\input{tables/");

        let after_first_row = |args: &str| {
            let printed = project.run(&format!("count {args} --metrics {name}")).stdout;
            printed.split_once('\n').unwrap().1.to_owned()
        };
        has(&after_first_row("3x3"), typeset);
        let row = after_first_row("--side 3 --dimension 2");
        has(row.split_whitespace().nth(3).unwrap(), value);
    }
}

/// The calls that ask for this value of a metric, each with what it must print.
fn calls_for(name: &str, board: &str, value: &Value) -> Vec<(String, String)> {
    let text = |value: &Value| value.to_string().trim_matches('"').to_owned();
    let number = |value: &Value| match [&value["numerator"], &value["denominator"]] {
        [Value::Null, _] => text(value),
        [top, bottom] if bottom == "1" => text(top),
        [top, bottom] => format!("{}/{}", text(top), text(bottom)),
    };
    let variable = ON_3X3.iter().find(|row| row[0] == name).and_then(|row| row[1].split_once('='));
    let part = |key: &str, count: &Value| match variable.unwrap().0 {
        "cell" => (format!("value(formula='lines_through({key})', {board})"), text(count)),
        variable => (format!("{name}({board}, {variable}='{key}')"), number(count)),
    };
    let whole = match value {
        Value::Null => return Vec::new(),
        Value::Array(counts) => {
            return (1..).zip(counts).map(|(key, count)| part(&format!("{key}"), count)).collect();
        }
        Value::Object(ratio) if ratio.contains_key("numerator") => number(value),
        Value::Object(factors) if name == "factors" => {
            text(&factors["text"]).replace(" * ", "·").replace("^2", "²").replace("^3", "³")
        }
        Value::Object(parts) => return parts.iter().map(|(key, count)| part(key, count)).collect(),
        value => text(value)
            .replace("first-player-win", "first player wins")
            .replace("maker-win", "Maker wins"),
    };
    vec![(format!("{name}({board})"), whole)]
}

#[test]
fn count_an_experiment_and_a_document_agree_on_every_metric() {
    let names = ON_3X3.map(|row| row[0]).join(",");
    for options in [
        &[("board", "3x3")][..],
        &[("board", "4x3"), ("length", "3"), ("budget", "0")],
        &[("board", "3x3"), ("wrap", "all")],
        &[("board", "2^3"), ("rule", "hales-jewett")],
        &[("board", "3x3"), ("game", "maker-breaker")],
        &[("board", "3x3"), ("without", "0,1")],
    ] {
        let written = |form: fn(&str, &str) -> String| {
            String::from_iter(options.iter().map(|(name, value)| form(name, value)))
        };
        let flags = written(|name, value| format!(" --{name} {value}")).replace("--board ", "");
        let arguments = written(|name, value| format!(", {name}='{value}'"));
        let keys = written(|name, value| match name {
            "board" => format!("boards:\n- board: {value}\n"),
            "budget" => format!("budget: {value}\n"),
            _ => format!("  {name}: {value}\n"),
        });
        let project = Project::after(format!("{keys}metrics: [{names}]\nformats: json"));
        let command = format!("count{flags} --json --metrics {names}");
        let counted = json(&project, &Vec::from_iter(command.split(' ')));
        let mut asked = Vec::new();
        for name in names.split(',') {
            assert_eq!(counted[name], project.data()["rows"][0][name], "{name} on{flags}");
            asked.extend(calls_for(name, &arguments[2..], &counted[name]));
        }
        let (calls, expected): (Vec<_>, Vec<_>) = asked.into_iter().unzip();
        assert_eq!(printed_by(&project, "", &calls), expected, "{calls:#?}");
    }
    let calls = ON_3X3.iter().filter(|row| !row[1].is_empty() && !row[2].ends_with("decimal"));
    let (calls, expected): (Vec<_>, Vec<_>) = calls
        .map(|[name, part, _, value]| (format!("{name}(board='3x3', {part})"), *value))
        .unzip();
    assert_eq!(printed_by(&Project::new(), "", &calls), expected);
}

#[test]
fn a_cell_and_a_delta_are_spelt_alike_everywhere() {
    // 3³ has 27, 18 and 4 lines of Δ = 1, 2 and 3; 7 through a corner; and 13 through the centre.
    let deltas = ["2..3", "2-3", "2 to 3", "2, 3", "2..dimension"].map(|text| ("delta", text, 22));
    let cells = [("corner", 7), ("Centre", 13), ("1,1,1", 13), ("(0, 0, 2)", 7), ("[1, 1, 1]", 13)];
    for (name, text, lines) in
        deltas.into_iter().chain(cells.map(|(text, lines)| ("cell", text, lines)))
    {
        let (project, flag) = (Project::new(), &format!("--{name}"));
        let of_lines = if name == "cell" { "--through" } else { flag };
        assert_eq!(
            json(&project, &["lines", "3^3", of_lines, text, "--json"]).as_array().unwrap().len(),
            lines
        );
        let formula = if name == "cell" { format!("{lines}") } else { "46 - 14 delta".to_owned() };
        project
            .run_with(&["check", &formula, "--side", "3", "--dimension", "3", flag, text])
            .with_status(0);
        let claim = format!("boards: 3^3\nclaims: {{formula: {formula}, {name}: '{text}'}}");
        let call = format!("lines(board='3^3', {name}='{text}')");
        assert_eq!(printed_by(&project, &claim, &[call]), [lines.to_string()]);
        if name == "cell" {
            let row = json(&project, &["count", "3^3", flag, text, "--json"]);
            assert_eq!(row["lines_through_cell"], lines.to_string());
        }
    }
}

#[test]
fn a_game_in_progress_gives_values() {
    // An edge loses against the centre, a corner draws, and an open two must be blocked.
    let calls = [
        ("outcome(board='3x3', after='1,1 0,1')", "first player wins"),
        ("outcome(board='3x3', after='centre corner')", "draw"),
        ("outcome(board='3x3', after='0,0 1,1 0,1 0,2 1,0')", "second player wins"),
        ("best_move(board='3x3', after='0,0 1,1 0,1')", "(0,2)"),
        ("best_move(board='3x3', after='0,0')", "(1,1)"),
        ("best_move(board='3x3', after='1,1', one_based=true)", "(2,2)"),
        ("outcome(board='3x3', position='.O./.X./...')", "first player wins"),
        ("lines(board='3x3', through='2,2', one_based=true)", "4"),
        ("chance_by_result(board='3x3', after='centre', result='first')", "97/140"),
        ("value(formula='chance_by_result(first)', board='3x3', position='X../.../...')", "17/28"),
        ("games_by_move(board='3x3', position='XX./OO./...', move=5)", "1"),
        ("games(board='3x3', position='XXX/OO./...')", "1"),
    ];
    let project = Project::new();
    assert_eq!(
        printed_by(&project, "", &calls.map(|call| call.0.to_owned())),
        calls.map(|call| call.1)
    );
    for (moves, why) in [("1,1 0,1 0,0", "every move loses"), ("0 3 1 4 2", "the game is over")] {
        project.write("d.md", format!("{{{{ best_move(board='3x3', after='{moves}') }}}}"));
        assert_has(&project.run("run d.md").with_status(2).stderr, why);
    }
}

#[test]
fn a_position_is_refused_where_it_would_be_ignored() {
    let project = Project::new();
    let row = json(&project, &["count", "3x3", "--after", "1,0", "--json"]);
    assert_eq!(
        [&row["position"], &row["chance_by_result"]["first"]["numerator"]],
        [".X./.../...", "15"]
    );
    for (metric, why) in
        [("lines", "nothing here depends on"), ("games,positions", "not counted from a position")]
    {
        assert_has(
            &project.run(&format!("count 3x3 --after 0 --metrics {metric}")).with_status(2).stderr,
            why,
        );
    }
    assert_has(&project.run("count 6x6 --after 0").with_status(2).stderr, "27 free cells");
}

#[test]
fn a_claim_about_subspaces_is_proved() {
    // The planes of a cube: 3a parallel to a face, and six through opposite edges.
    for (formula, flags, verdict) in [
        ("3a+6", "--metric planes --side 2..6 --dimension 3", "proved"),
        ("(7^n-2*5^n+3^n)/8", "--metric subspaces(2) --side 3", "proved"),
        ("4a+12", "--metric subspaces(3) --side 2..6 --dimension 4", "proved"),
        ("(5^n-2*4^n+3^n)/2", "--metric planes --side 3 --rule hales-jewett", "proved"),
        ("3a+4", "--metric planes --side 2..6 --dimension 3", "fails"),
    ] {
        let printed = Project::new().run(&format!("check {formula} {flags} --json")).stdout;
        assert_has(&printed, &format!("\"{verdict}\""));
    }
}
