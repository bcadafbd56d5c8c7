//! The checker of covers, against damage and against the game played out in full.

use super::super::block::BlockGame;
use super::*;

/// Whether the attacker, on move, can take a whole segment. It tries every move of both players.
fn attacker_wins(segments: &[u16], cells: usize, attacker: u16, defender: u16) -> bool {
    let free = |taken: u16| (0..cells).map(|cell| 1 << cell).filter(move |cell| taken & cell == 0);
    let has_segment = |marks: u16| segments.iter().any(|segment| segment & !marks == 0);
    has_segment(attacker)
        || free(attacker | defender).map(|cell| attacker | cell).any(|attacker| {
            let mut replies = free(attacker | defender).peekable();
            has_segment(attacker)
                || (replies.peek().is_some()
                    && replies
                        .all(|cell| attacker_wins(segments, cells, attacker, defender | cell)))
        })
}

#[test]
fn blocks_agree_with_brute_force() {
    let (mut random, mut held) = (fastrand::Rng::with_seed(49), 0);
    for _ in 0..400 {
        let segments: Vec<u16> = (0..random.usize(1..7)).map(|_| random.u16(..128)).collect();
        let is_held = BlockGame::new(&segments).is_held(0, 0);
        assert_eq!(is_held, !attacker_wins(&segments, 7, 0, 0), "{segments:?}");
        held += usize::from(is_held);
    }
    assert!((50..350).contains(&held), "{held}");
}

#[test]
fn a_damaged_cover_is_rejected() {
    let sound = certificate(&board("7^3", 7));
    let text = sound.to_json().unwrap();
    assert_eq!(Certificate::parse(&Source::new("test", &*text)).unwrap(), sound);
    assert!(flaw(&Certificate { outcome: Outcome::FirstPlayerWin, ..sound.clone() }).is_some());
    let assert_flaw = |message: &str, change: fn(&mut Cover)| {
        let mut certificate = sound.clone();
        let Proof::Cover(cover) = &mut certificate.proof else { unreachable!() };
        change(cover);
        let flaw = flaw(&certificate).unwrap_or_default();
        assert!(flaw.contains(message), "`{flaw}` lacks `{message}`");
    };
    assert_flaw("holds no pair or segment", |c| drop(c.blocks.pop()));
    assert_flaw("holds no pair or segment", |c| drop(c.blocks[0].pop()));
    assert_flaw("holds no pair or segment", |c| c.pairs.truncate(1));
    assert_flaw("twice", |c| c.pairs[0][0] = c.blocks[0][0][0]);
    assert_flaw("twice", |c| c.blocks.push(c.blocks[0].clone()));
    assert_flaw("not on the board", |c| c.blocks[0][0][0] = 343);
    assert_flaw("over 16 cells", |c| c.blocks[0].push((400..408).collect()));
    assert_flaw("can take a whole segment", |c| c.blocks[0].push(Vec::new()));
    assert_flaw("can take a whole segment", |c| c.blocks[1][0].truncate(1));
    assert_flaw("can take a whole segment", |c| c.blocks[1][0] = vec![c.blocks[1][0][0]; 3]);
}

#[test]
fn a_block_is_solved_and_not_taken_on_trust() {
    // Blocking alone loses noughts and crosses, and holds its rows and columns.
    let lines = Lines::of(&board("3x3", 3)).unwrap();
    let flaw = check_cover(&lines, &[], std::slice::from_ref(&lines.all)).unwrap_err();
    assert!(flaw.0.contains("can take a whole segment"));
    let straight = lines.all.iter().filter(|line| ![2, 4].contains(&(line[1] - line[0])));
    let flaw = check_cover(&lines, &[], &[straight.cloned().collect()]).unwrap_err();
    assert!(flaw.0.contains("(1,1)") && flaw.0.contains("holds no pair or segment"));
}
