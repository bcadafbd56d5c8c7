//! What is written holds up in other people's tools. The checks that run those tools are in `.ci`.

use base64::prelude::{BASE64_STANDARD, Engine};
use ttf_parser::{Face, name_id};

use crate::project::{Project, assert_has};

const CUBES: &str = "parameters: {side: 3, dimension: 1..3}\n";

fn embedded_fonts(text: &str) -> Vec<Vec<u8>> {
    let decoded = |rest: &str| BASE64_STANDARD.decode(rest.split_once(')').unwrap().0).unwrap();
    text.split("data:font/ttf;base64,").skip(1).map(decoded).collect()
}

#[test]
fn embedded_fonts_keep_their_licence() {
    let project = Project::after(format!("{CUBES}charts: {{name: c, y: lines}}"));
    for file in ["figures/c.svg", "report.html"] {
        let font = &embedded_fonts(&project.report(file))[0];
        let names = Face::parse(font, 0).unwrap().names();
        let licence = names.into_iter().find(|name| name.name_id == name_id::LICENSE).unwrap();
        assert_has(&licence.to_string().unwrap(), "Permission is hereby granted");
    }
    assert_has(&project.report("report.html"), include_str!("../../../fonts/LICENSE"));
}

#[test]
fn a_page_embeds_only_the_mathematics_that_it_uses() {
    let page = |body: &str| {
        let project = Project::new();
        project.write("e.md", format!("---\ntitle: T\n---\n{body}"));
        project.run("run e.md").with_status(0);
        embedded_fonts(&project.report("report.html"))
    };
    assert!(page("No formula.").is_empty());
    let fonts = page(r"$\sum Q$");
    let face = Face::parse(&fonts[0], 0).unwrap();
    assert!(face.glyph_index('𝑄').is_some() && face.glyph_index('∫').is_none());
    let sizes = face.tables().math.unwrap().variants.unwrap().vertical_constructions;
    let larger_sum = sizes.get(face.glyph_index('∑').unwrap()).unwrap().variants.last().unwrap();
    assert!(face.glyph_bounding_box(larger_sum.variant_glyph).is_some());
}

#[test]
fn columns_that_want_the_same_macro_each_get_one() {
    let columns = "top_2: lines, top_two: 2 lines, top_two_again: 3 lines, x_in_words: 4, x: 5";
    let project =
        Project::after(format!("{CUBES}columns: {{{columns}}}\nformats: latex\ncharts: []"));
    for (name, value) in [
        ("TopTwo", 49),
        ("TopTwoAgainAgain", 98),
        ("TopTwoAgain", 147),
        ("XInWords", 4),
        ("XInWordsAgain", 5),
    ] {
        assert_has(&project.report("macros.tex"), &format!(r"{{\Last{name}}}{{{value}}}"));
    }
}

#[test]
fn text_that_pdflatex_lacks_is_kept_for_other_engines() {
    let project = Project::new();
    let run = project.run_experiment("boards: {name: Куб, board: 3^3}\nformats: latex\ncharts: []");
    assert_has(&run.with_status(0).stderr, "compile with lualatex or xelatex");
    assert_has(&project.report("tables/main.tex"), r"\providecommand{\unicodetext}");
    assert_has(&project.report("tables/main.tex"), r"\unicodetext{Куб}{{[}U+041A{]}");
}

/// pandoc is content with backslashes here, so its check in `.ci` would not notice.
#[test]
fn github_finds_no_emoji_or_mathematics_in_text() {
    let project = Project::after(format!("{CUBES}charts: []\ndescription: 'So: 1:100:9 and $x$'"));
    assert_has(
        &project.report("report.md"),
        r"So: 1<span>\:</span>100:9 and <span>\$</span>x<span>\$</span>",
    );
}
