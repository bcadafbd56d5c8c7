//! A user's CSV file joins the sweep. The counts of 3ⁿ are those of OEIS A005059.

use crate::project::{Project, Run, assert_has};

fn count(file: &str, metrics: &str) -> Run {
    let project = Project::new();
    project.write("mine.csv", file);
    project.run(&format!("count --side 3 --dimension 1..3 --data mine.csv --metrics {metrics}"))
}

#[test]
fn a_file_is_the_same_however_a_spreadsheet_saved_it() {
    let clean =
        count("side,dimension,time\n3,1,0.5\n3,3,1234.25\n", "2*time").with_status(0).stdout;
    assert_has(&clean, "2468.5");
    for saved in [
        "\u{feff}Side;Dimension;Time\r\n3;1;0,5\r\n;;\r\n\r\n3;3;1234,25\r\n",
        "sep=;\nside;dimension;time;\n3;1;0,5;\n3;3;1.234,25;\n",
        "SIDE\tDIMENSION\tTIME\n3.0\t1\t.5\n3\t2\t\n3\t3\t1234.25",
        "\"side\", dimension ,time,who\n3,1,50%,me\n3,3,\"1,234.25\",you\n",
        "board,time\n3^1,1/2\n3x3x3,1234.25\n",
    ] {
        assert_eq!(count(saved, "2*time").with_status(0).stdout, clean, "{saved}");
    }
}

#[test]
fn a_bad_row_is_an_error_at_that_row() {
    for (rows, cause) in [
        ("3,2,1O", "cannot read `1O`"),
        ("3,2,#DIV/0!", "cannot read"),
        ("3,1,5", "same board"),
        ("3,2,1,234", "4 fields"),
        ("3,2,\"1,234\"", "thousands"),
        ("3,2.5,1", "whole number"),
    ] {
        let said =
            count(&format!("side,dimension,time\n3,1,1\n{rows}\n"), "time").with_status(2).stderr;
        assert_has(&said, cause);
        assert_has(&said, "mine.csv:3");
    }
}

#[test]
fn a_number_that_a_spreadsheet_cut_is_approximate() {
    let shown = count("dimension,big\n1,4.66E+20\n", "big").with_status(0).stdout;
    assert_has(&shown, "≈");
    assert!(shown.contains("4.66") && !shown.contains("4.660"), "{shown}");
    assert_has(&count("dimension,big\n1,1E+05\n2,-1E+20\n", "big").with_status(0).stdout, "≈");
}

#[test]
fn another_programs_counts_are_checked_and_never_proved() {
    let check = |last: u32| {
        let project = Project::new();
        project.write("theirs.csv", format!("dimension,lines\n1,1\n2,8\n4,{last}\n"));
        project.run("check given_lines --side 3 --dimension 1..5 --data theirs.csv")
    };
    assert_has(&check(272).with_status(0).stdout, "\nagrees: It equals the count on 3 boards");
    assert_has(&check(273).with_status(1).stdout, "272");
}

#[test]
fn a_column_of_cells_does_not_turn_points_into_thousands() {
    let said = count("dimension,time,cell\n2,1.250,\"1,1\"\n", "time").with_status(2).stderr;
    assert_has(&said, "may be a decimal");
}

#[test]
fn a_decimal_of_the_file_stays_one_in_prose() {
    let project = Project::new();
    project.write("d.csv", "side,dimension,seconds\n3,2,12.19\n");
    project.write(
        "e.md",
        "---\ndata: d.csv\n---\nIt took {{ value(formula='seconds', board='3x3') }} s.",
    );
    project.run("run e.md").with_status(0);
    assert_has(&project.report("report.md"), "It took 12.19 s.");
}
