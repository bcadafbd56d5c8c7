//! `toolkit formula`, as a user runs it.

use serde_json::Value;

use crate::project::{Project, assert_has};

fn found(args: &[&str], status: i32) -> Value {
    let run = Project::new().run_with(&[&["formula", "--json"], args].concat()).with_status(status);
    serde_json::from_str(&run.stdout).unwrap()
}

fn words(flags: &str) -> Vec<&str> {
    flags.split(' ').collect()
}

#[test]
fn families_get_the_formulas_that_people_write() {
    for (flags, formula, python, condition) in [
        ("--side 3", "(5^n - 3^n)/2", "(5**n - 3**n)//2", "n ≥ 1"),
        ("--dimension 3", "3a^2 + 6a + 4", "3*a**2 + 6*a + 4", "a ≥ 2"),
        ("--dimension 3 --letters s=side --delta 2", "6s", "6*s", "Δ = 2"),
        (
            "--sides w=3..9,h=3..9 --length 4",
            "4w h - 9w - 9h + 18",
            "4*w*h - 9*w - 9*h + 18",
            "h ≥ 3",
        ),
        ("--side 3 --wrap all", "(9^n - 3^n)/6", "(9**n - 3**n)//6", "wrap = all"),
        (
            "--side 3 --metric lines_per_cell",
            "((5/3)^n - 1)/2",
            "Fraction(5**n - 3**n, 2*3**n)",
            "a = 3",
        ),
        // At n = 1, Python's a**(n - 2) would be a float.
        ("--delta 2", "(n^2 - n) a^(n - 2)", "(n**2 - n)*a**n//a**2", "n ≥ 1"),
    ] {
        let entry = found(&words(flags), 0);
        assert_eq!(
            [&entry["verdict"], &entry["formula"], &entry["python"]],
            ["proved", formula, python]
        );
        assert_has(&entry["conditions"].to_string(), condition);
    }
}

#[test]
fn formulas_are_fit_to_print() {
    for (flags, pretty) in [
        ("--length 5 --delta 1", "n max(0, a − 4) aⁿ⁻¹"),
        ("--metric growth --side 3", "(5ⁿ − 3ⁿ)/(5ⁿ⁻¹ − 3ⁿ⁻¹)"),
        ("--metric growth --wrap all", "a (3ⁿ − 1)/(3ⁿ⁻¹ − 1)"),
        ("--metric lines_per_cell", "((a + 2)ⁿ − aⁿ)/(2aⁿ)"),
        ("--delta 1..dimension", "C(n, Δ)·2^(Δ − 1) a^(n − Δ)"),
    ] {
        let entry = found(&words(flags), 0);
        assert_eq!([&entry["verdict"], &entry["pretty"]], ["proved", pretty]);
    }
    let printed = Project::new().run("formula --length 5 --delta 1").stdout;
    assert!(printed.starts_with("lines with Δ = 1:\n  where a ≥ 4: n (a − 4) aⁿ⁻¹\n"), "{printed}");
}

#[test]
fn collinear_sets_in_cubes_of_a_fixed_side() {
    // The formulas and second terms of OEIS A178294, A178298, A178352 and A178295.
    for (flags, formula, on_square) in [
        ("--side 4 --length 3", "8^n/2 + 6^n - 3 * 4^n/2", "a(2) = 44"),
        ("--side 5 --length 3", "13^n/2 + 9^n + 7^n - 5 * 5^n/2", "a(2) = 152"),
        ("--side 6 --length 3", "18^n/2 + 12^n + 10^n + 2 * 8^n - 9 * 6^n/2", "a(2) = 372"),
        ("--side 5 --length 4", "9^n/2 + 3 * 7^n/2 - 2 * 5^n", "a(2) = 64"),
    ] {
        let entry = found(&words(&format!("{flags} --metric collinear_sets")), 0);
        assert_eq!([&entry["verdict"], &entry["formula"]], ["proved", formula]);
        assert_has(&entry["recurrence"].to_string(), on_square);
    }
}

#[test]
fn check_proves_whatever_is_printed_for_it() {
    for flags in
        ["--side 4", "--dimension 2 --length 3 --rule progression", "--dimension 2 --wrap 1"]
    {
        let entry = found(&words(flags), 0);
        for (field, prefix) in
            [("formula", ""), ("recurrence", ""), ("generating_function", "G.f.: ")]
        {
            let text = format!("{prefix}{}", entry[field].as_str().unwrap());
            // The cylinder's closed form starts at side 3.
            let sides = if flags.contains("wrap") && field != "formula" {
                &["--side", "3..12"][..]
            } else {
                &[]
            };
            let run =
                Project::new().run_with(&[&["check", &text], &words(flags)[..], sides].concat());
            assert_has(&run.stdout, "\nproved: ");
        }
    }
}

#[test]
fn a_fit_is_not_called_proved_unless_the_count_proves_it() {
    let qubic = "1, 10, 76, 520, 3376, 21280, 131776";
    assert_eq!(found(&["--values", qubic], 0)["verdict"], "fitted");
    assert_eq!(found(&["--values", qubic, "--side", "4"], 0)["verdict"], "proved");
    let wrong = found(&["--values", qubic, "--side", "3"], 1);
    assert_eq!([&wrong["verdict"], &wrong["formula"]], [&Value::from("none"), &Value::Null]);
    // The formula is right from n = 2, but the recurrence would repeat the wrong first term.
    let slip = found(
        &["--values", "7, 10, 76, 520, 3376, 21280, 131776, 807040, 4907776", "--side", "4"],
        0,
    );
    assert_eq!(
        [&slip["formula"], &slip["recurrence"]],
        [&Value::from("(6^n - 4^n)/2 for n ≥ 2"), &Value::Null]
    );
    let no_closed_form = found(&words("--side 3 --dimension 1..30 --metric commonest_delta"), 0);
    assert_eq!(no_closed_form["verdict"], "agrees");
}

#[test]
fn transcripts() {
    let run = |(flags, status)| {
        let run = Project::new().run(&format!("formula {flags}")).with_status(status);
        format!("$ toolkit formula {flags}\n{}{}", run.stdout, run.stderr)
    };
    let printed = [
        ("--side 3", 0),
        ("--dimension 2 --length 3 --rule progression", 0),
        ("--values 2,4,6,17,28,39,50,61,72", 0),
        ("--values 1,1,2,3,5,8,13,21", 0),
        ("--values 1,8,49,272,1441", 1),
        ("--values 2,3,5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71", 1),
        ("--metric commonest_delta", 1),
        ("--side 3 --dimension 3", 2),
    ];
    insta::assert_snapshot!(printed.map(run).join("\n"));
}

#[test]
fn no_recurrence_runs_across_a_change_of_formula() {
    let found = |flags: &str| found(&Vec::from_iter(flags.split(' ')), 0);
    // These counts are 0 beyond some length, or before some side.
    for flags in [
        "--side 9 --dimension 2 --length 2..20",
        "--side 100 --dimension 2 --length 2..side",
        "--side 2..300 --dimension 2 --length 250",
    ] {
        let found = found(flags);
        assert_eq!(found["verdict"], "proved", "{flags}");
        assert!(found["recurrence"].is_null() && found["generating_function"].is_null(), "{found}");
    }
    let late = found("--side 3 --values 999,8,49,272,1441,7448,37969,192032,966721,4853288");
    assert_has(late["remark"].as_str().unwrap(), "999 is not the count");
}
