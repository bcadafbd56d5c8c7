//! `toolkit check`, as a user runs it.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// The exit status, and all that was printed.
fn check(first: &str, flags: &str) -> (i32, String) {
    let output = cargo_bin_cmd!("toolkit")
        .args(["check", first])
        .args(flags.split_whitespace())
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

fn transcript(status: i32, cases: &[(&str, &str)]) -> String {
    let run = |&(first, flags): &(&str, &str)| {
        let (actual, text) = check(first, flags);
        assert_eq!(actual, status, "{first} {flags}\n{text}");
        format!("$ toolkit check '{first}' {flags}").trim_end().to_owned() + "\n" + &text
    };
    cases.iter().map(run).collect::<Vec<_>>().join("\n")
}

#[test]
fn formulas_as_people_paste_them() {
    for row in include_str!("../../data/formulas.tsv").lines().skip(1) {
        let [formula, flags, verdict, failure, words] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}");
        };
        let (status, text) = check(formula, flags);
        assert!(text.contains(&words.replace("\\n", "\n")), "{row}\n{text}");
        assert_eq!(["proved", "fails", "refused"][status as usize], verdict, "{row}\n{text}");
        if verdict == "refused" {
            continue;
        }
        let entry: Value =
            serde_json::from_str(&check(formula, &format!("{flags} --json")).1).unwrap();
        assert_eq!(entry["verdict"], verdict, "{row}");
        let fields = ["side", "dimension", "length", "claimed", "actual"];
        let found = fields.map(|field| entry["counterexample"][field].to_string());
        assert_eq!(found.join(" ").replace('"', "").replace("null", "").trim(), failure, "{row}");
    }
}

#[test]
fn right_formulas() {
    let printed = transcript(
        0,
        &[
            ("sum(j=0..n-1, a^j (a-k+1) (3a-2k+2)^(n-1-j))", ""),
            ("-a^n/2 + sum(i=0..n, sum(j=0..i, C(n,i) C(i,j) a^j))/2", ""),
            ("((s+2)**d - s**d) // 2", "--letters s=side,d=dimension"),
            ("3^(n-1) (3^n - 1)/2", "--side 3 --wrap all"),
            ("((a+2)^n - a^n)/((a+2)^(n-1) - a^(n-1))", "--metric growth"),
            ("--values=1,8,49,272", "--side 3 --dimension 1..4"),
            ("((a+2)^n - a^n)/2", ""),
            ("sum(j=0..floor((n-1)/2), C(n,2j+1) (a+1)^(n-2j-1))", ""),
            ("h max(0, w-3) + w (h-3) + 2 max(0, w-3) (h-3)", "--sides w=1..6,h=3..6 --length 4"),
            ("G.f.: x/((1-4*x)*(1-6*x))", "--side 4"),
            ("L(n) = (a+2) L(n-1) + a^(n-1), L(1) = 1", ""),
        ],
    );
    insta::assert_snapshot!(printed);
}

#[test]
fn wrong_formulas() {
    let printed = transcript(
        1,
        &[
            ("((n+2)^a - n^a)/2", ""),
            ("3(5^n - 3^n)/2", "--side 3"),
            ("a((a+2)^n - a^n)/2", "--side 3"),
            ("3((a+2)^n - a^n)/2", "--side 3"),
            ("(a+1)^n - a^n", ""),
            ("((a+2)^n - a^n)/2", "--length 2..side"),
            ("((3a-2k+2)^n - a^n)/2", "--length 1..9 --side 2..5"),
            ("((a+2)^n - a^n)/2 * (a-50)/(a-50)", ""),
            ("--values=8,49,272", "--side 3 --dimension 1..3"),
            ("1/(n-1)", "--json --side 3"),
        ],
    );
    insta::assert_snapshot!(printed);
}

#[test]
fn refusals() {
    let printed = transcript(
        2,
        &[
            ("5", "--metric growth --dimension 1"),
            ("((a+2)^n - a^n/2", ""),
            ("a + * n", ""),
            ("a^2n", ""),
            ("3a2 + 6a + 4", ""),
            ("2 * n nCr 2", ""),
            (r"\sum_{k=1}^n 2^k + k", ""),
            ("a(n) = 3a(2a+2) + 4", ""),
            ("binomal(n, 2)", ""),
            (r"\sqrt{a}", ""),
            ("9^9^9^9", ""),
            ("sum(j=1..10^12, j)", ""),
            ("a^(1/2)", ""),
            ("a", "--letters side=s"),
            ("a", "--metric by_delta"),
            ("a", "--metric cells --delta 2"),
            ("a", "--delta 0"),
            ("a", "--cell middle"),
            ("--values=1,8", "--side 3"),
            ("--jsno", ""),
        ],
    );
    insta::assert_snapshot!(printed);
}
