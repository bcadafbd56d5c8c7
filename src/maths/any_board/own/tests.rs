use super::*;
use crate::base::diagnostic::Source;

fn read(name: &str, text: &str) -> Result<OwnBoard> {
    OwnBoard::parse(name, &Source::new(name, text))
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let named = ["7,a,b,,\n,,\n\"# one, two\",,\nb,c,10,,", "sep=;\n\"7\";a;b\nb; c; 10 # end"];
    let named = [&named[..], &["\"7 a b\"\nb\tc 10", r#"[["7","a","b"],["b","c",10]]"#]].concat();
    let points = [
        "[0, 1], [-1, 2]\n[3 3],[0 1]",
        "\"(0,1)\",\"(-1,2)\"\n(3,3),(0,1)",
        "cell_1_axis_1,cell_1_axis_2,cell_2_axis_1,cell_2_axis_2\n0,1,-1,2\n3,3,0,1",
        "[[[0,1],[-1,2]],[[3,3],[0,1]]]",
    ];
    for (clean, cells, saved) in [
        ("7 a b\nb c 10", "7 10 a b c", named),
        ("(0,1) (-1,2)\n(3,3) (0,1)", "(0,1) (-1,2) (3,3)", points.into()),
    ] {
        let clean = read("b.txt", clean).unwrap();
        assert_eq!(Vec::from_iter(clean.cells().iter().map(CellName::to_string)).join(" "), cells);
        for text in saved {
            assert_eq!(read("b.csv", text).unwrap(), clean, "{text}");
        }
    }
}

#[test]
fn a_bad_row_is_an_error_at_that_row() {
    for (name, text, message) in [
        ("b.txt", "a b c\nd e", "has 2 cells, where the board's lines have 3"),
        ("b.txt", "a b c\nc b a", "same cells as an earlier one"),
        ("b.txt", "a b c\nd d e", "the cell d twice"),
        ("b.txt", "# none\n0,0 1,0 2,0", "more than one way"),
        ("b.txt", "(0,0) (1,0)\n(0,1) (1,1,1)", "is not written as"),
        ("b.txt", "a b\n(0,1 c", "cannot read"),
        ("b.csv", "cell_1_axis_1,cell_1_axis_2\n1,2,3", "2 whole coordinates"),
        ("b.json", "[[1,2],\n[2,1],\n[3,4]]", "same cells as an earlier one"),
        ("b.json", "[[1,2],\n[2,1.5]]", "a cell is a whole number"),
    ] {
        let error = read(name, text).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains(&format!("{name}:2:")), "{error}");
    }
}

const FANO: [&str; 7] = ["1 2 3", "1 4 5", "1 6 7", "2 4 6", "2 5 7", "3 4 7", "3 5 6"];

fn fano(row: impl Fn(usize, &str) -> String) -> String {
    (1..).zip(FANO).map(|(number, cells)| row(number, cells) + "\n").collect()
}

#[test]
fn labels_comments_and_other_spellings_change_nothing() {
    let clean = read("b.txt", &FANO.join("\n")).unwrap();
    for text in [
        fano(|number, cells| format!("{number}. {cells}")),
        fano(|_, cells| cells.replace('7', "7.00E+00").replace('4', "４")),
        fano(|_, cells| cells.replace(' ', ". ") + "."),
        fano(|number, cells| format!(" {number}) {cells}")),
        fano(|number, cells| format!("Line {number}: {cells} // note")),
        fano(|number, cells| {
            format!("\u{feff}{cells}{}", if number > 3 { ".0" } else { "\u{200b}" })
        }),
    ] {
        assert_eq!(read("b.txt", &text).unwrap(), clean, "{text}");
    }
    assert_eq!(read("b.txt", "caf\u{e9} B\ncafe\u{301} C").unwrap().cells().len(), 3);
}

#[test]
fn a_file_that_may_mean_something_else_is_refused_unless_it_insists() {
    let letters = |cells: &str| {
        String::from_iter(
            cells.bytes().map(|it| if it == b' ' { ',' } else { char::from(it + 16) }),
        )
    };
    for (text, cause) in [
        (fano(|_, cells| format!("{cells} 0")), "same marker"),
        (fano(|_, cells| format!("{cells} -1")), "same marker"),
        (fano(|number, cells| format!("L{number} {cells}")), "first column"),
        (fano(|number, cells| format!("{number},{}", letters(cells))), "first column"),
        (
            fano(|number, cells| format!("{},{}", "x".repeat(number + 1), letters(cells))),
            "first column",
        ),
        ("0,4,5,9\n1,4,6,7\n2,5,6,3".into(), "first column"),
        (fano(|number, cells| format!("{cells} e{number}")), "last column"),
        (fano(|_, cells| format!("- {cells}")), "no cell"),
        (fano(|_, cells| cells.replace(' ', "")), "one cell"),
        (fano(|_, cells| cells.replace(' ', "-")), "one cell"),
        (fano(|_, cells| format!("[{}]", cells.replace(' ', ", "))), "one cell"),
        (fano(|_, cells| format!("({})", cells.replace(' ', ","))), "one cell"),
        ("[1, 2, 3], [3, 4, 5], [5, 6, 1],\n[1, 7, 4], [3, 7, 6], [5, 7, 2]".into(), "like a line"),
        ("first,second,third\nA,B,C\nA,D,E".into(), "heading"),
        ("p1,p2\na1,a2\na2,b1".into(), "heading"),
        ("x,y\n1,2".into(), "heading"),
        ("0,1,2\nA,B,C\nA,D,E".into(), "heading"),
        ("Line 1 A B C\nLine 2 A D E\nLine 3 B D F".into(), "first column"),
        ("row,1,2\nrow,3,4\ncol,1,3\ncol,2,4".into(), "first column"),
        (FANO.join("\n") + "\nFound 7 lines", "remark"),
        ("cell_1,cell_2\n0,5,6\n1,6,7".into(), "heading names"),
        ("1 2\nn/a 3".into(), "missing value"),
        ("1 7\n07 2".into(), "another way"),
    ] {
        let error = read("b.txt", &text).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("b.txt:"), "{text}\n{error}");
        read("b.txt", &format!("# as written\n{text}")).unwrap();
    }
    assert!(read("b.txt", "C# D\nF# G").unwrap_err().to_string().contains("`C#`"));
}

#[test]
fn plain_designs_show_no_sign() {
    for text in [
        "0 1 3\n1 2 4\n2 3 5\n3 4 6\n4 5 0\n5 6 1\n6 0 2",
        "a1 b1 c1\na2 b2 c2\na3 b3 c3",
        "1 2 9\n3 4 9\n5 6 9",
        "A B C\nD E F\nD G H\nE G I",
        "hub 1 2\nhub 3 4",
        "1 2\n2 3\n3 1\n4 1",
        "(0,0) (1,0) (0,1)\n(1,0) (1,1) (2,1)",
    ] {
        read("b.txt", text).unwrap();
    }
}
