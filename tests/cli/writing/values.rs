//! Whatever a document does with a result, the page is true or the run stops at a place.

use num_traits::{Signed, Zero};
use toolkit::BigRational;

use super::documents::run;
use crate::project::{Project, assert_has};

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

fn whole(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

/// A result from ((a + 2)ⁿ − aⁿ)/2, the published count of the lines, from 1 to far past 2¹²⁷.
fn result(random: &mut fastrand::Rng) -> Sum {
    let (side, dimension) = (random.i64(2..6), [1, 2, 3, 7, 24, 54, 55, 56, 90][random.usize(..9)]);
    let cells = whole(side).pow(dimension);
    let lines = (whole(side + 2).pow(dimension) - &cells) / whole(2);
    let (function, value) = match random.u8(..4) {
        0 => ("cells", cells),
        1 => ("lines_per_cell", lines / cells),
        _ => ("lines", lines),
    };
    Sum { text: format!("{function}(board=\"{side}^{dimension}\")"), value, binding: 9 }
}

fn sum(random: &mut fastrand::Rng, depth: u8) -> Sum {
    if depth == 0 {
        return result(random);
    }
    let typed = random.i64(1..4);
    let (left, right) = (sum(random, depth - 1), sum(random, random.clone().u8(..depth)));
    let right = match random.u8(..4) {
        0 => Sum { text: typed.to_string(), value: whole(typed), binding: 9 },
        1 => {
            Sum { text: format!("{typed}.1"), value: whole(10 * typed + 1) / whole(10), binding: 9 }
        }
        _ => right,
    };
    let (a, b) = (&left.value, &right.value);
    let (sign, binding, value) = match random.u8(..7) {
        0 | 1 => ("-", 1, a - b),
        2 => ("*", 2, a * b),
        3 if !b.is_zero() => ("/", 2, a / b),
        4 if b.is_positive() => ("//", 2, (a / b).floor()),
        5 if b.is_positive() => ("%", 2, a - (a / b).floor() * b),
        6 if right.text == typed.to_string() => ("**", 3, a.pow(typed as i32)),
        _ => ("+", 1, a + b),
    };
    let side = |side: Sum, least| match side.binding < least {
        true => format!("({})", side.text),
        false => side.text,
    };
    let (left, right) = (side(left, binding + u8::from(sign == "**")), side(right, binding + 1));
    Sum { text: format!("{left} {sign} {right}"), value, binding }
}

#[test]
fn random_expressions_agree_with_exact_arithmetic() {
    let random = &mut fastrand::Rng::with_seed(19);
    let mut rows = Vec::new();
    for depth in (0..4).cycle().take(400) {
        let (a, b) = (sum(random, depth), sum(random, depth / 2));
        let (x, y, larger) = (&a.text, &b.text, (&a.value).max(&b.value));
        let (order, count) = (a.value.cmp(&b.value), 1 + u8::from(a.value != b.value));
        rows.push(match random.u8(..8) {
            0 => (format!("{{{{ {x} < {y} }}}}"), order.is_lt().to_string()),
            1 => (
                format!("{{% if {x} >= {y} %}}true{{% else %}}false{{% endif %}}"),
                order.is_ge().to_string(),
            ),
            2 => (
                format!("{{{{ {x} == {y} }}}} {{{{ {x} in [0.5, ({x}) + 1 - 1] }}}}"),
                format!("{} true", order.is_eq()),
            ),
            3 => (format!("{{{{ [{x}, {y}] | sort_exact | last }}}}"), larger.to_string()),
            4 => (format!("{{{{ [{x}, {y}, {x}] | unique | length }}}}"), count.to_string()),
            5 => (
                format!("{{{{ \"is \" ~ ({x}) }}}}; {{{{ [{y}] | join }}}}"),
                format!("is {}; {}", a.value, b.value),
            ),
            6 => (
                format!("{{{{ value(formula=\"2 * \" ~ ({x}) ~ \"^2\") }}}}"),
                (a.value.pow(2) * whole(2)).to_string(),
            ),
            _ => (format!("{{{{ {x} }}}}"), a.value.to_string()),
        });
    }
    let body: String = rows.iter().map(|(row, _)| format!("= {row}\n\n")).collect();
    let (page, said) = page(&body);
    assert_eq!((page.split("\n\n").count(), &*said), (rows.len(), ""));
    for ((row, expected), printed) in rows.iter().zip(page.split("\n\n")) {
        assert_eq!(printed.replace(',', "").replace('−', "-"), format!("\\= {expected}"), "{row}");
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
        ("[all](https://example.org/{{ long }})", "[all](https://example.org/7448)"),
        ("{% for n in [2] %}$3^{{ n + 1 }} x^{{m+1}}${% endfor %}", "$3^{3} x^{{m+1}}$"),
        (
            "${% for n in [1, 2] %}{{ n }} + {% endfor %}{{ ratio | math }}$",
            r"${1} + {2} + {\frac{49}{8}}$",
        ),
        (
            "{% for n in [2, 3] %}\n    {{ n / 2 }}: {{ lines(board=\"3^\" ~ n) }}\n{% endfor %}",
            "```text\n1.0: 8\n\n1.5: 49\n```",
        ),
    ] {
        assert_eq!(page(&format!("{NAMES}{body}")).0, expected, "{body}");
    }
}

#[test]
fn what_cannot_be_exact_stops_at_its_place() {
    for (body, column, message) in [
        ("{{ [huge, ratio] | sort }}", 20, "`sort_exact`"),
        ("{{ ratio | length }}", 12, "cannot read a fraction"),
        ("{{ huge is integer }}", 9, "cannot read a fraction or a huge number"),
        ("{{ long | round }}", 11, "`rounded"),
        ("{{ (long ~ \"\") | length }}", 18, "formatted result"),
        ("{{ ratio | rounded(places=1) > 6 }}", 30, "format last"),
        ("{{ ratio | rounded(places=1) == 6.1 }}", 30, "format last"),
        ("{{ small * (1 / 3) }}", 10, "rounded float"),
        ("{{ (\"\" ~ long)[0:2] }}", 4, "cuts through a result"),
        ("{{ [small, long] }}", 4, "`join"),
        ("{{ huge ** huge }}", 9, "cannot compute"),
        ("{{ smal + 1 }}", 9, "no value"),
        ("{{ long | rounded(place=2) }}", 11, "did you mean `places`?"),
        ("{% for digit in huge %}x{% endfor %}", 1, "cannot read"),
    ] {
        let (project, run) = run(&format!("{NAMES}\n\n{body}"));
        let said = run.with_status(2).stderr;
        assert_has(&said, &format!("e.md:4:{column}\n"));
        assert_has(&said, message);
        assert!(project.reports().is_empty());
    }
}

#[test]
fn floats_and_undefined_names_still_run_with_a_warning() {
    let (page, said) = page("{{ 7 / 2 }} {{ nothing == 49 }}");
    assert_eq!(page, "3.5 false");
    assert_has(&said, "e.md:5:6: `/` on typed numbers goes through floats");
    assert_has(&said, "e.md:5:24: this compares a name that has no value");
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
    assert_has(&said, "unknown argument `place`; did you mean `places`?");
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
