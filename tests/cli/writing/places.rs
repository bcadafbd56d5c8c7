//! How `fill` writes a value in each kind of place. `.ci/read_back.py` has the hosts read them back.

use super::fill::{fill, filled};
use crate::project::{Project, assert_has};

/// With a call for each sign: 21,280; 49; 19/16; −5; 2²·19; 2a + 2; and an outcome.
fn with_calls(text: &str) -> String {
    let calls = [
        ("§L", "lines(board='4^6')"),
        ("§N", "lines(board='3^3')"),
        ("§F", "lines_per_cell(board='4^3')"),
        ("§M", "value(formula='0-5')"),
        ("§P", "factors(board='4^3')"),
        ("§S", "claim(formula='2a+2', dimension=2) | math"),
        ("§W", "outcome(board='3^3')"),
    ];
    calls.iter().fold(text.to_owned(), |text, (sign, call)| {
        text.replace(sign, &format!("{{{{ {call} }}}}"))
    })
}

#[test]
fn a_value_is_grouped_only_in_prose_and_is_whole_everywhere() {
    for (suffix, text, expected) in [
        ("json", r#"[§L, §M, §W, "§F"]"#, r#"[21280, -5, "first player wins", "19/16"]"#),
        ("ipynb", r#"["${{ growth(board=\"3^3\") | math }}$"]"#, r#"["$\\frac{49}{8}$"]"#),
        ("csv", "§L,{{ lines(board='4^6') | grouped }}", "21280,\"21,280\""),
        ("py", "[§L, §F, 1/§F, §M**2, 1/§P]", "[21280, 19/16, 1/(19/16), (-5)**2, 1/(2*2*19)]"),
        (
            "html",
            "<p a='§L'\nb=\"§L\">§L $\\frac§N§N$</p>",
            "<p a='21280'\nb=\"21280\">21,280 $\\frac{49}{49}$</p>",
        ),
        (
            "html",
            r"<script>/\(/; §L; /\)/; 1/§F</script>",
            r"<script>/\(/; 21280; /\)/; 1/(19/16)</script>",
        ),
        (
            "md",
            "{{< a b=\"§L\" >}} {% c §L %} §L\n\n[d]: /§L",
            "{{< a b=\"21280\" >}} {% c 21280 %} 21,280\n\n[d]: /21280",
        ),
        ("md", "{{< a >}}\n[§L]\n{{< /a >}} §L", "{{< a >}}\n[21280]\n{{< /a >}} 21,280"),
        (
            "md",
            r"$ \sqrt§N $ and $ §F^2 $",
            r"$ \sqrt{49} $ and $ \left({\frac{19}{16}}\right)^2 $",
        ),
        ("md", "# A\n§N. That is all.", "# A\n49\\. That is all."),
        ("md", "{{ (100 * growth(board='3^3')) | rounded(places=1) }}%", "612.5%"),
        ("Rmd", "$2^§N$", "$2^{49}$"),
        ("qmd", r"\[The §W.\] US$5, §L, CA$7", r"\[The first player wins.\] US$5, 21,280, CA$7"),
        ("qmd", "```{=html}\n<b>§N</b>\n```", "```{=html}\n<b>49</b>\n```"),
        ("tex", r"\num{§L} §L \the\numexpr 2*§L", r"\num{21280} 21{,}280 \the\numexpr 2*21280"),
        (
            "tex",
            "\\addplot coordinates {(6,\n§L)};\n§L",
            "\\addplot coordinates {(6,\n21280)};\n21{,}280",
        ),
        (
            "tex",
            r"\begin{axis} §L \end{axis} \emph{§L}",
            r"\begin{axis} 21280 \end{axis} \emph{21{,}280}",
        ),
        (
            "tex",
            r"$\frac1§N + \binom n§N + \sqrt[3]§M$",
            r"$\frac1{49} + \binom n{49} + \sqrt[3]{-5}$",
        ),
        (
            "tex",
            r"$1/§P$ $3§M$ $5 - §S$ $2§N$ $x = §M$",
            r"$1/(2^{2} \cdot 19)$ $3(-5)$ $5 - (2 a + 2)$ $2(49)$ $x = -5$",
        ),
        (
            "tex",
            r"\verb|$| §L \lstinline|%| §N \url{a%} §N",
            r"\verb|$| 21{,}280 \lstinline|%| 49 \url{a%} 49",
        ),
        (
            "typ",
            "§L $§L / 2 + x^§F$ #f(§L)[§L]",
            "21,280 $21280 / 2 + x^(19/16)$ #f(21280)[21,280]",
        ),
    ] {
        assert_eq!(filled(suffix, &with_calls(text)), expected, "{text}");
    }
}

#[test]
fn code_comments_and_raw_are_left_alone() {
    for (suffix, text) in [
        ("md", "{% raw %}§N{% endraw %}"),
        ("mdx", "`§N`"),
        ("html", "<!-- §N --><code>§N</code>"),
        ("tex", r"\iffalse \ifx ab\fi §N \fi \begin{comment}§N\end{comment} \verb+§N+"),
        ("typ", "// §N\n/* §N */ `§N`"),
    ] {
        assert_eq!(filled(suffix, &with_calls(text)), with_calls(text));
    }
}

#[test]
fn a_value_that_its_place_cannot_hold_is_refused() {
    for (suffix, text, cause) in [
        ("json", "[§F]", "rounded"),
        ("csv", "a,§P", "rounded"),
        ("tex", r"\num{§F}", "rounded"),
        ("rst", "x^§N", "brackets"),
        ("md", "a    b\n---  ---\n§N   2", "by position"),
    ] {
        assert_has(&fill(suffix, with_calls(text)).1.with_status(2).stderr, cause);
    }
    let latin = b"{{ figure(board='3x3', caption='caf\xe9') }}";
    assert_has(&fill("md", latin).1.with_status(2).stderr, "UTF-8");
    assert_has(
        &fill("md", with_calls("§N").repeat(100_001)).1.with_status(2).stderr,
        "100,000 calls",
    );
}

#[test]
fn a_thesis_is_filled_a_chapter_at_a_time() {
    let project = Project::new();
    project.write("main.tex", r"\documentclass{book}\input{parts/a}\include{parts/b}");
    for name in ["a", "b"] {
        project.write(
            &format!("{name}.in.tex"),
            "{{ ref(name='other') }}\n\n{{ figure(board='3x3') }}",
        );
        project.run(&format!("fill {name}.in.tex --to parts/{name}.tex")).with_status(0);
        let text = std::fs::read_to_string(project.path(&format!("parts/{name}.tex"))).unwrap();
        assert_has(&text, r"\ref{fig:other}");
        assert_has(&text, &format!(r"\label{{fig:parts-{name}-figure-1}}"));
        let image = text.split(r"\includegraphics{").nth(1).unwrap().split('}').next().unwrap();
        assert!(project.path(image).exists(), "{image}");
    }
    let whole = r"\documentclass{book} {{ ref(name='other') }}";
    assert_has(&fill("tex", whole).1.with_status(2).stderr, "unknown figure or table");
}
