//! `toolkit draw`, and the pages that it and `play --to` write. `.ci/live.py` uses them in browsers.

use std::fs;

use crate::project::{Project, assert_has};

fn written(command: &str, file: &str) -> String {
    let project = Project::new();
    project.run(&format!("{command} --to {file}")).with_status(0);
    fs::read_to_string(project.path(file)).unwrap()
}

#[test]
fn a_figure_has_the_same_bytes_as_in_an_experiment() {
    for (flags, keys) in [
        (
            "2^4 --kind hypercube --through 1,1,1,1",
            "board: 2^4, kind: hypercube, through: [1, 1, 1, 1]",
        ),
        (
            "4x3 -k 3 --moves [[2,2],[1,1]] --one-based",
            "board: 4x3, length: 3, moves: [[2, 2], [1, 1]], one_based: true",
        ),
        ("--y lines,cells --side 3 --dimension 1..9 --x-label n", "y: [lines, cells], x_label: n"),
        ("--kind bars --side 3 --dimension 1..9", "kind: bars"),
        ("2^3", "board: 2^3, kind: boxes"),
    ] {
        let project = Project::after(format!(
            "parameters: {{side: 3, dimension: 1..9}}\nformats: []\nfigure_formats: [svg, png, pdf]\ndpi: 40\ncharts: {{name: c, {keys}}}"
        ));
        for file in ["c.svg", "c.png", "c.pdf"] {
            let dpi = if file == "c.png" { " --dpi 40" } else { "" };
            project.run(&format!("draw {flags}{dpi} --to {file}")).with_status(0);
            let read = |path: &str| fs::read(project.path(path)).unwrap();
            assert!(read(file) == read(&format!("reports/e/figures/{file}")), "{flags}: {file}");
        }
    }
}

#[test]
fn any_picture_shows_a_position_and_counts_from_one() {
    for kind in ["board", "hypercube", "lines-through", "shell", "pairing"] {
        let position = format!("X.O../.X.../{}", ".".repeat(15));
        let svg =
            written(&format!("draw 5x5 --kind {kind} --position {position} --one-based"), "c.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let marked = document.descendants().filter_map(|node| {
            let name = node.first_child()?.text()?.get(..5)?;
            Some([node.attribute("data-cell")?, node.attribute("data-mark")?, name].join(" "))
        });
        assert_eq!(Vec::from_iter(marked), ["0 X (1,1)", "2 O (3,1)", "6 X (2,2)"], "{kind}");
    }
}

#[test]
fn an_own_board_keeps_its_coordinates_and_its_holes() {
    let project = Project::new();
    project.write("own.txt", "(-1,5) (0,5) (1,5)\n(1,5) (1,6) (0,7)\n");
    project.run("draw own.txt --through 1,5 --to c.svg").with_status(0);
    let svg = fs::read_to_string(project.path("c.svg")).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let titles = document.descendants().filter(|node| node.has_tag_name("title"));
    let names = Vec::from_iter(titles.filter_map(|node| node.text()));
    assert_eq!(names.join(" "), "(-1,5) (0,5) (1,5) (1,6) (0,7)");
}

#[test]
fn breakers_line_does_not_end_a_game() {
    let flags = "3x3 --position OOO/XX./X..";
    assert_has(&written(&format!("draw {flags}"), "c.svg"), "the winning line");
    let svg = written(&format!("draw {flags} --game maker-breaker"), "c.svg");
    assert!(svg.contains(">Breaker<") && !svg.contains("the winning line"));
}

#[test]
fn a_page_holds_only_the_script_that_it_uses() {
    let parts = ["function lightUp", "function turned", "function follower"];
    for (command, expected) in [
        ("draw --y lines --side 3 --dimension 1..3", [false, false, false]),
        ("draw 3x3", [true, false, false]),
        ("draw 2^3", [true, true, false]),
        ("play 3x3", [false, false, true]),
    ] {
        let page = written(command, "page.html");
        assert_eq!(parts.map(|part| page.contains(part)), expected, "{command}");
    }
}

#[test]
fn a_users_text_stays_text_in_a_page() {
    let (project, text) = (Project::new(), "</script><b>'\"");
    let args = [
        "draw",
        "3x3",
        "--title",
        text,
        "--caption",
        text,
        "--axes",
        "<b>,</svg>",
        "--to",
        "p.html",
    ];
    project.run_with(&args).with_status(0);
    project.write("own.txt", "<b> </script>\n<b> c\n");
    project.run("play own.txt --to q.html").with_status(0);
    for file in ["p.html", "q.html"] {
        let page = fs::read_to_string(project.path(file)).unwrap();
        assert!(!page.contains("<b>") && page.matches("</script>").count() == 1, "{file}");
    }
}

#[test]
fn what_cannot_be_drawn_or_played_is_refused_and_nothing_is_written() {
    for (command, message) in [
        ("draw 3x3 --to old.jpg", "end its name with `.svg`"),
        ("draw --to old.html", "nothing to draw"),
        ("draw 3x3 --through 5,5 --to old.html", "--through"),
        ("draw 3x3 --position XX./.../... --value games --to old.html", "2 X and 0 O"),
        ("draw 3x3 --position X../.../... --moves 4 --to old.html", "two ways"),
        ("draw 3^7 --kind hypercube --to old.html", "6 dimensions"),
        ("play 3x3 --to old.svg", "`.html`"),
        ("play 9^4 --to old.html", "too large"),
        ("play 5^3 --budget 10 --to old.html", "no strategy"),
    ] {
        let project = Project::new();
        project.write("old.html", "old");
        assert_has(&project.run(command).with_status(2).stderr, message);
        assert_eq!(fs::read_to_string(project.path("old.html")).unwrap(), "old");
        assert_eq!(project.path("").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_documents_game_and_charts_link_to_their_own_files() {
    let project = Project::new();
    project.write(
        "e.md",
        "---\nformats: [markdown, html, latex]\n---\n{{ game(name='g', board='3x3') }}\n\n\
         {{ figure(name='c', y='lines', side=3, dimension='1..3') }}\n",
    );
    project.run("run e.md").with_status(0);
    assert_has(&project.report("report.md"), "(figures/g.html)");
    assert_has(&project.report("report.tex"), "{figures/g.html}");
    assert_has(&project.report("figures/g.html"), "function follower");
    assert_has(&project.report("report.html"), "function follower");
    assert_has(&project.report("report.html"), "href=\"figures/c.csv\"");
    assert_has(&project.report("figures/c.csv"), ",3,49,49");
}
