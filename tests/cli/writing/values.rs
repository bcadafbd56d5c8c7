//! Whatever a document does with a result, the page is true or the run stops at a place.

use num_traits::{Signed, Zero};
use toolkit::BigRational;

use super::documents::run;
use crate::project::{Project, assert_has, files_under};

/// The page of a document, less its title, and what the run said.
#[track_caller]
fn page(body: &str) -> (String, String) {
    let (project, run) = run(&format!("---\ntitle: T\nformats: [markdown]\n---\n{body}"));
    let said = run.with_status(0).stderr;
    (project.report("report.md").trim_start_matches("# T").trim().to_owned(), said)
}

/// An expression as Tera reads it, and its value by exact arithmetic.
struct Sum {
    text: String,
    value: BigRational,
    /// How tightly its outermost operator binds.
    binding: u8,
}

impl Sum {
    fn atom(text: String, value: BigRational) -> Self {
        Self { text, value, binding: 9 }
    }

    /// In brackets, unless it binds this tightly.
    fn binding(self, least: u8) -> String {
        if self.binding < least { format!("({})", self.text) } else { self.text }
    }
}

fn whole(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

const DIMENSIONS: [i32; 9] = [1, 2, 3, 7, 24, 54, 55, 56, 90];

/// A result from ((a + 2)ⁿ − aⁿ)/2, the published count of the lines, from 1 to far past 2¹²⁷.
/// In a template it is a field of a row, and elsewhere a call.
fn result(random: &mut fastrand::Rng, is_in_template: bool) -> Sum {
    let (side, place) = (random.i64(2..6), random.usize(..9));
    let cells = whole(side).pow(DIMENSIONS[place]);
    let lines = (whole(side + 2).pow(DIMENSIONS[place]) - &cells) / whole(2);
    let (metric, value) = match random.u8(..4) {
        0 => ("cells", cells),
        1 => ("lines_per_cell", lines / cells),
        _ => ("lines", lines),
    };
    let text = match is_in_template {
        true => format!("rows[{}].{metric}", (side as usize - 2) * 9 + place),
        false => format!("{metric}(board=\"{side}^{}\")", DIMENSIONS[place]),
    };
    Sum::atom(text, value)
}

fn typed(random: &mut fastrand::Rng) -> Sum {
    let (number, places) = (random.i64(1..4), [0, 0, 1, 2, 20][random.usize(..5)]);
    match places {
        0 => Sum::atom(number.to_string(), whole(number)),
        _ => Sum::atom(
            format!("{number}.{:0places$}", 1),
            whole(number) + whole(10).pow(-(places as i32)),
        ),
    }
}

fn sum(random: &mut fastrand::Rng, depth: u8, is_in_template: bool) -> Sum {
    if depth == 0 {
        return result(random, is_in_template);
    }
    let side = |random: &mut fastrand::Rng, depth| match random.u8(..3) {
        0 => typed(random),
        _ => sum(random, depth, is_in_template),
    };
    let lesser = random.u8(..depth);
    let (left, right) = (side(random, depth - 1), side(random, lesser));
    let (a, b) = (left.value.clone(), right.value.clone());
    let (sign, binding, value) = match random.u8(..12) {
        0 | 1 => ("-", 1, a - b),
        2 => ("*", 2, a * b),
        3 if !b.is_zero() => ("/", 2, a / b),
        4 if b.is_positive() => ("//", 2, (a / b).floor()),
        5 if b.is_positive() => ("%", 2, &a - (&a / &b).floor() * b),
        6 if let Ok(power) = right.text.parse() => ("**", 3, a.pow(power)),
        7 => return Sum { text: format!("-{}", left.binding(9)), value: -a, binding: 3 },
        8 => return Sum { text: format!("{} | abs", left.binding(4)), value: a.abs(), binding: 4 },
        9 => {
            let text = format!("{} | compare(to={})", left.binding(4), right.text);
            return Sum { text, value: whole(a.cmp(&b) as i64), binding: 4 };
        }
        10 if depth == 1 => {
            return Sum::atom(format!("[{}, {}][::-1][1]", left.text, right.text), a);
        }
        _ => ("+", 1, a + b),
    };
    let (left, right) =
        (left.binding(binding + u8::from(sign == "**")), right.binding(binding + 1));
    Sum { text: format!("{left} {sign} {right}"), value, binding }
}

/// Tags, and the number or the truth that each prints.
fn tags(is_in_template: bool) -> Vec<(String, String)> {
    let random = &mut fastrand::Rng::with_seed(19);
    let tag = |depth| {
        let (a, b) = (sum(random, depth, is_in_template), result(random, is_in_template));
        let (x, y, order) = (&a.text, &b.text, a.value.cmp(&b.value));
        let digits = (&b.value * b.value.denom()).to_string();
        let (text, value) = match random.u8(..9) {
            0 => (format!("{x} < {y}"), order.is_lt().to_string()),
            1 => (format!("true if ({x}) - {y} else false"), order.is_ne().to_string()),
            2 => (format!("{x} == {y}"), order.is_eq().to_string()),
            3 => (format!("{y} in [0.5, ({x}) + {y} - ({x})]"), true.to_string()),
            4 => (format!("[{x}, {y}] | sort | last"), a.value.max(b.value).to_string()),
            5 => (
                format!("[{x}, {y} + 0, {x}] | unique | first ~ \"\" if {y} else 0"),
                a.value.to_string(),
            ),
            6 if b.value.is_integer() => (
                format!("({y} | plain)[-3:] | int"),
                digits[digits.len().saturating_sub(3)..].parse::<u32>().unwrap().to_string(),
            ),
            _ => (format!("{x} + 0 * {y}"), a.value.to_string()),
        };
        (format!("{{{{ {text} }}}}"), value)
    };
    (0..4).cycle().take(400).map(tag).collect()
}

/// A decimal as a fraction, and any other number with no commas.
fn in_lowest_terms(printed: &str) -> String {
    let text = printed.trim_start_matches("is ").replace([',', '\\'], "").replace('−', "-");
    let Some((units, places)) = text.split_once('.') else { return text };
    let digits: BigRational = format!("{units}{places}").parse().unwrap();
    (digits / whole(10).pow(places.len() as i32)).to_string()
}

#[test]
fn random_expressions_are_exact_in_a_document_in_fill_and_in_a_template() {
    let body = |tags: &[(String, String)]| {
        String::from_iter(tags.iter().map(|it| format!("is {}\n\n", it.0)))
    };
    let (calls, fields, project) = (tags(false), tags(true), Project::new());
    project.write("in.md", body(&calls));
    project.write("own/page.txt", body(&fields));
    let sweep = format!("parameters: {{side: 2..5, dimension: {DIMENSIONS:?}}}\n");
    project
        .run_experiment(
            &(sweep + "metrics: [cells, lines, lines_per_cell]\nformats: [json]\ntemplates: own"),
        )
        .with_status(0);
    for (tags, text) in [
        (&calls, page(&body(&calls)).0),
        (&calls, project.run("fill in.md").with_status(0).stdout),
        (&fields, project.report("page.txt")),
    ] {
        let printed = Vec::from_iter(text.trim().split("\n\n"));
        assert_eq!(printed.len(), tags.len());
        for ((tag, value), printed) in tags.iter().zip(printed) {
            assert_eq!(in_lowest_terms(printed), *value, "{tag}");
        }
    }
}

const NAMES: &str = r#"{% set small = lines(board="3^3") %}{% set long = lines(board="3^6") %}
{%- set ratio = growth(board="3^3") %}{% set huge = lines(board="3^60") %}"#;

#[test]
fn results_behave_as_their_values() {
    for (body, expected) in [
        (
            r#"{{ small == value(formula="(5^3-3^3)/2") }} {{ ratio == 6.125 }} {{ small == "49" }}"#,
            "true true true",
        ),
        (r#"{{ [lines(board="4^3"), small] | sort | last }}"#, "76"),
        (r#"{{ "some" if lines(board="3x3", length=5) else "none" }}"#, "none"),
        (
            r#"{{ outcome(board="3x3") == "draw" }} {{ outcome(board="3^3") == "first-player-win" }}"#,
            "true true",
        ),
        (
            r#"{{ outcome(board="3^3") | capitalize }}; {{ ratio | in_words | capitalize }}"#,
            "First player wins; About 6.13",
        ),
        (
            "{{ long + 1 }} {{ 2026 + 1 }} {{ long | plain | length }} {{ long | str }}",
            "7,449 2027 4 7448",
        ),
        (
            "{{ small is odd }} line{{ small | pluralize }} {{ range(end=small) | length }}",
            "true lines 49",
        ),
        (
            "{% set text %}*{{ long }}*{% endset %}{{ text }} {% filter upper %}a {{ ratio }}{% endfilter %}",
            "*7,448* A 49/8",
        ),
        (
            r#"{{ value(formula="1/{2^{3}}") }} {{ value(formula="2 \times \frac{1}{4}") }}"#,
            "1/8 1/2",
        ),
        (
            r#"{% set s %}{{ long }}{% endset %}{{ s != "" }} {{ ("a " ~ long) | split(pat=" ") | last }}"#,
            "true 7,448",
        ),
        (r#"{% set words = {"draw": "no one"} %}{{ words[outcome(board="3x3")] }}"#, "no one"),
        (
            r#"{{ value(formula="2 * " ~ -ratio ~ "^2") }} {{ value(formula=0.1 + 0.2) }}"#,
            "2,401/32 3/10",
        ),
        (
            "{{ 7 / 2 }} {{ 0.1 + 0.2 }} {{ 1 / 3 }} {{ 10 ** 20 }}",
            "3.5 0.3 1/3 100000000000000000000",
        ),
        (
            "{{ (737 / 1260) | percent }} {{ ratio | round(precision=2) }} {{ ratio | float }}",
            "58.5% 6.13 6.125",
        ),
        (
            "{{ ratio | rounded(places=small - 48) }} {{ huge is divisible_by(divisor=small - 47) }}",
            "6.1 true",
        ),
        (
            "{% if (small - 49) | plain %}some{% else %}none{% endif %}{% if unset %}?{% endif %}",
            "none",
        ),
        (
            "{% set s %}hello world{% endset %}{{ s[:7] }} {{ [d for d in long | plain] | length }}",
            "hello w 4",
        ),
        ("{% component show(x) %}{{ x }}{% endcomponent %}{{ <show x={long / 3} /> }}", "7,448/3"),
        (r#"{{ cells(board="3x3", without=['centre', [0, small - 49]]) }} {{ {a: 1}.a }}"#, "7 1"),
        (
            r#"{{ outcome(board="3x3") == "Draw" }} {{ outcome(board="5^3", budget=9) in ["draw", "unknown"] }}"#,
            "true true",
        ),
        ("[all](https://example.org/{{ long }})", "[all](https://example.org/7448)"),
        ("{% for n in [2] %}$3^{{ n + 1 }} x^{{m+1}}${% endfor %}", "$3^{3} x^{{m+1}}$"),
        (
            "${% for n in [1, 2] %}{{ n }} + {% endfor %}{{ ratio | math }}$",
            r"${1} + {2} + {\frac{49}{8}}$",
        ),
        (
            "{% for n in [2, 3] %}\n    {{ n / 2 }}: {{ lines(board=\"3^\" ~ n) }}\n{% endfor %}",
            "```text\n1: 8\n\n1.5: 49\n```",
        ),
    ] {
        assert_eq!(page(&format!("{NAMES}{body}")).0, expected, "{body}");
    }
}

#[test]
fn what_cannot_be_exact_stops_at_its_place() {
    for (body, column, message) in [
        ("{{ -small ** 2 }}", 4, "two ways"),
        ("{{ nothing == 49 }}", 12, "no value"),
        ("{{ \"a\" ~ nothing }}", 8, "no value"),
        ("{{ outcome(board='3x3') == 'drawn' }}", 25, "unknown outcome `drawn`"),
        ("{{ outcome(board='5^3', budget=9) != 'draw' }}", 35, "neither true nor false"),
        ("{{ 'wins' in outcome(board='5^3', budget=9) }}", 11, "neither true nor false"),
        ("{{ small / 2 | rounded(places=1) }}", 10, "format last"),
        ("{{ ratio | length }}", 12, "no items"),
        ("{{ (long ~ \"\") | length }}", 18, "formatted result"),
        ("{{ ratio | rounded(places=1) > 6 }}", 30, "format last"),
        ("{{ ratio | rounded(places=1) == 6.1 }}", 30, "format last"),
        ("{{ (\"\" ~ long)[0:2] }}", 15, "formatted result"),
        ("{{ [small, long] }}", 4, "`join"),
        ("{{ huge ** huge }}", 9, "cannot compute"),
        ("| a |\n|---|\n| b | c |", 0, "more cells"),
        ("a <!-- b", 3, "never closed"),
        ("{{ smal + 1 }}", 9, "no value"),
        ("{{ long | rounded(place=2) }}", 11, "did you mean `places`?"),
        ("{% for digit in huge %}x{% endfor %}", 17, "no items"),
    ] {
        let (project, run) = run(&format!("{NAMES}\n\n{body}"));
        let said = run.with_status(2).stderr;
        assert_has(
            &said,
            &if column == 0 { "e.md:6:1\n".into() } else { format!("e.md:4:{column}\n") },
        );
        assert_has(&said, message);
        assert!(project.reports().is_empty());
    }
}

#[test]
fn templates_have_the_same_filters() {
    let project = Project::new();
    project.write(
        "own/probe.txt",
        r#"{{ "1234.567" | rounded(places=3) | grouped(separator=".") }} {{ rows[0].lines | math }}"#,
    );
    project.run_experiment("boards: 3^6\ntemplates: own").with_status(0);
    assert_eq!(project.report("probe.txt"), "1.234,567 7{,}448");
    project.write("own/probe.txt", "{{ 1.5 | rounded(place=2) }}");
    let said = project.run("run e.yaml").with_status(2).stderr;
    assert_has(&said, "did you mean `places`?");
}

#[test]
fn a_caption_has_the_results_and_variables_of_its_call() {
    let body = r#"{% for n in [10, 11] %}{{ figure(name="a " ~ n, board="3x3", caption="$2^{{ n }} + " ~ ratio ~ "^2$") }}{% endfor %}
{{ ref(name="a 11") }}"#;
    let page = page(&format!("{NAMES}{body}")).0;
    for part in [r"$2^{10} + \left({\frac{49}{8}}\right)^2$", "$2^{11} + ", "[Figure 2]"] {
        assert_has(&page, part);
    }
}

#[test]
fn text_stays_text_in_a_json_or_csv_template() {
    let project = Project::new();
    project.write("own/a.json", r#"["{{ title }}", {{ title | json }}, {{ (rows[0].lines + 1) | json }}, {{ (7 / 2) | json }}]"#);
    project.write(
        "own/a.csv",
        "{{ title }},\"({{ title }})\"{{ ',' }}{{ [title, 1] | join(sep=',') }}",
    );
    project.run_experiment("title: 'A \"b\", c'\nboards: 3^3\ntemplates: own").with_status(0);
    let json: serde_json::Value = serde_json::from_str(&project.report("a.json")).unwrap();
    assert_eq!(json, serde_json::json!(["A \"b\", c", "A \"b\", c", "50", 3.5]));
    assert_eq!(project.report("a.csv"), r#""A ""b"", c","(A ""b"", c)","A ""b"", c",1"#);
    project.write("own/a.csv", "Title: {{ title }}");
    assert_has(&project.run("run e.yaml").with_status(2).stderr, "a.csv:1:11");
}

#[test]
fn a_comment_reaches_no_output() {
    let (project, run) = run(concat!(
        "---\nformats: [markdown, html, latex, json]\n---\nShown<!-- secret `a\n\n```\nb -->. `<!-- code -->`\n\n",
        "<!-- {{ lines(secret) }} -->\n\n    <!-- secret -->\n\n# A <!-- secret -->\n\n| a |\n|---|\n<!-- secret -->\n| b |\n\n",
        "{{ figure(board='3x3', caption='Flat<!-- secret -->.') }}{% raw %}<!-- secret -->{% endraw %}"
    ));
    assert_eq!(run.with_status(0).stderr, "");
    for file in files_under(&project.path("reports")) {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("secret"),
            "{file:?}"
        );
    }
    ["Shown. `<!-- code -->`", "| b |", "Flat."]
        .iter()
        .for_each(|part| assert_has(&project.report("report.md"), part));
}
