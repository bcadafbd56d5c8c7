//! Nothing given is ignored: each flag of each command changes the result, or is refused.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::project::{Project, files_under};

/// Each command, for one board and for a sweep where it takes both.
const RUNS: [&str; 20] = [
    "count 3^3",
    "count 3^3 --csv",
    "count 3^3 --metrics outcome",
    "count --side 3..4 --dimension 2..3",
    "count --sides w=3..4,h=3 --length 3 --metrics outcome --json",
    "check 2n+4 --side 3 --dimension 2",
    "check ((a+2)^n-a^n)/2",
    "formula --side 3",
    "formula --values 1,2,4,8,16,32,64,128",
    "lines 3^3",
    "lines b.txt",
    "lines 3x3 --audit table.txt",
    "solve 3^3",
    "solve 3^3 --after 0",
    "solve --verify c.json",
    "play 3^3 --to mine.html",
    "draw 3x3 --delta 2 --to a.svg",
    "draw --y lines --side 3..4 --dimension 1..4 --to a.png",
    "fill in.md --to out.md",
    "run e.yaml",
];

/// A value for each flag that takes one. It differs from the default, and from that in any run.
const VALUES: &str = "--side=5 --dimension=4 --sides=w=3..5,h=4 --length=2 --wrap=all --rule=hales-jewett \
    --without=1 --game=maker-breaker --metrics=directions --where=dimension>2 --first=side --cell=corner \
    --budget=0 --metric=cells --delta=1 --letters=s=dimension,n=side --values=1,2 --through=corner --format=csv \
    --audit=table.txt --certificate=c.json --verify=c.json --after=1 --position=X........ --to=other.html \
    --with=e.yaml --assets=img --assets-url=/img --out=site --name=n --kind=shell --title=T --caption=C --x=side \
    --y=cells --value=cells --x-label=X --y-label=Y --x-range=2..3 --y-range=1..9 --scale=linear --show=shares \
    --width=60mm --height=60mm --dpi=50 --board=4x4 --boards=4x4 --axes=p,q --lines=none --panels=each \
    --shade=[[0,0]] --labels=indices --moves=0 --marks=xo --font=paper --palette=grey --number=false --parts=[{y:cells}] --across=1 --notes={y:1} --x-scale=log --groups={a:[0,0]} --coordinates=false --offset=3 --column=lines=1 --data=absent.csv --legend=none --certificates=c.json";

/// `--watch` never ends, and `--force` matters only where a file is in the way. Both are tested apart.
const TESTED_APART: [&str; 3] = ["--help", "--watch", "--force"];

/// The exit status, and all that the run prints and writes.
fn result_of(run: &str) -> (i32, String, Vec<Vec<u8>>) {
    let project = Project::new();
    project.write("b.txt", "1 2 3\n3 4 5");
    project.write("table.txt", "0 1 2\n".repeat(20));
    project.write("in.md", "{{ figure(board='3x3') }} {{ outcome(board='3x3') }}");
    project.write("e.yaml", "boards: 3x3\nformats: csv\nbudget: 0");
    project.write("c.json", include_str!("../../data/certificates/win.json"));
    let done = project.run(run);
    let files = files_under(&project.path(""));
    (done.status, done.stdout, files.iter().map(|file| std::fs::read(file).unwrap()).collect())
}

fn flags_of(command: &str) -> BTreeSet<String> {
    let help = Project::new().run(&format!("{command} -h")).with_status(0).stdout;
    let options = help.split("Options:").nth(1).unwrap().split("\nExample").next().unwrap();
    let flag = |row: &str| {
        let mut words = row.split_whitespace().take_while(|word| word.starts_with('-'));
        words.find(|word| word.starts_with("--")).map(str::to_owned)
    };
    options.lines().filter_map(flag).filter(|flag| !TESTED_APART.contains(&&**flag)).collect()
}

#[test]
fn each_flag_takes_effect_or_is_refused() {
    let ignored = |run: &str| {
        let usual = result_of(run);
        assert!(usual.0 < 2, "{run}");
        let is_ignored = |flag: &String| {
            let given = VALUES.split(' ').find(|it| it.split('=').next() == Some(flag));
            if given.is_none() {
                let said = Project::new().run(&format!("{run} {flag}")).stderr;
                assert!(!said.contains("a value is required"), "{flag} needs a value here");
            }
            result_of(&format!("{run} {}", given.unwrap_or(flag))) == usual
        };
        let flags = flags_of(run.split(' ').next().unwrap());
        assert!(flags.len() > 1, "{run}");
        Vec::from_iter(flags.into_iter().filter(is_ignored).map(|flag| format!("{run}: {flag}")))
    };
    let all: Vec<String> = RUNS.into_par_iter().flat_map(ignored).collect();
    assert!(all.is_empty(), "{all:#?}");
}
