//! A board with lines, shading, labels and moves on it.

use super::common::{self, DELTA, blank, by_delta, walk};
use super::{examples, panels};
use crate::base::diagnostic::{Result, counted};
use crate::maths::board::cell_text;
use crate::maths::enumerate::{Grid, Selection};
use crate::maths::game::{Game, Player};
use crate::publish::report::plot::{LegendSymbol, Panel, Picture, Shade, Stroke};
use crate::study::plan::picture::{Lines, Marks, Panels, Picture as Request};

type Legend = Vec<(LegendSymbol, String)>;

pub fn picture(request: &Request, marks: &Marks) -> Result<(Picture, String)> {
    let mut panel = Panel { strokes: strokes(request, marks)?, ..blank(&request.case.board)? };
    // A line of one cell has no Δ to tell apart.
    let groups =
        panel.strokes.iter().filter(|stroke| stroke.cells.len() > 1).map(|stroke| stroke.group);
    let mut legend = by_delta(groups, LegendSymbol::Stroke);
    let mut remarks = String::from(if legend.is_empty() { "" } else { DELTA });
    if panel.strokes.iter().any(Stroke::wraps) {
        remarks += " A short stub shows where a line leaves by one edge, and where it comes back.";
    }
    let mut caption = headline(request, marks, panel.strokes.len());
    shade(&mut panel, request, marks, &mut legend);
    if !marks.moves.is_empty() {
        let position = play(&mut panel, request, marks, &mut legend)?;
        caption = if panel.strokes.is_empty() { position } else { format!("{caption} {position}") };
    }
    for (cell, text) in &marks.labels {
        panel.cells[*cell as usize].label = Some(text.clone());
    }
    let may_tangle = matches!(marks.lines, Lines::All) && marks.through.is_none();
    let by = marks.panels.unwrap_or_else(|| {
        if may_tangle { panels::suitable(&panel.strokes) } else { Panels::None }
    });
    let (panels, sentence) = panels::split(panel, by, &request.axes)?;
    Ok((common::picture(request, panels, legend), caption + sentence + &remarks))
}

fn strokes(request: &Request, marks: &Marks) -> Result<Vec<Stroke>> {
    let board = &request.case.board;
    let all = || walk(board, Selection { delta: marks.delta.map(Into::into), through: marks.through.clone() });
    Ok(match &marks.lines {
        Lines::None => Vec::new(),
        Lines::All => all()?,
        Lines::Examples => examples::choose(
            &all()?,
            &board.shape().sides().collect::<Vec<_>>(),
            request.is_stacked,
        ),
        Lines::Chosen(lines) => {
            let grid = Grid::of(board)?;
            lines.iter().map(|line| Stroke::new(&grid, &line.cells, &line.step)).collect()
        }
    })
}

fn headline(request: &Request, marks: &Marks, lines: usize) -> String {
    let board = &request.case;
    let mut which = marks.delta.map_or_else(String::new, |delta| format!(" with Δ = {delta}"));
    which.extend(
        marks.through.as_ref().map(|cell| format!(" through the cell {}", cell_text(cell))),
    );
    match (&marks.lines, lines) {
        (Lines::None, _) | (Lines::Chosen(_), 0) => format!("The board {board}."),
        (_, 0) => format!("The board {board} has no line{which}."),
        (Lines::Examples | Lines::Chosen(_), 1) => format!("A line{which} on {board}."),
        (Lines::Examples, _) => format!("One line for each Δ{which} on {board}."),
        (Lines::Chosen(_), _) => format!("The board {board}, with {lines} of its lines."),
        (Lines::All, 1) => format!("The only line{which} on {board}."),
        (Lines::All, _) => format!("All {lines} lines{which} on {board}."),
    }
}

fn shade(panel: &mut Panel, request: &Request, marks: &Marks, legend: &mut Legend) {
    let (cells, planes): (Vec<_>, Vec<_>) =
        marks.regions.iter().partition(|region| region.is_one_cell());
    for cell in &mut panel.cells {
        let mut holding =
            planes.iter().enumerate().filter(|(_, plane)| plane.contains(&cell.coordinates));
        let is_marked = cells.iter().any(|one| one.contains(&cell.coordinates))
            || marks.through.as_ref() == Some(&cell.coordinates);
        cell.shade = match (holding.next(), holding.next()) {
            _ if is_marked => Shade::Marked,
            (None, _) => Shade::Plain,
            (Some((number, _)), None) => Shade::Region(number),
            (Some(_), Some(_)) => Shade::Overlap,
        };
    }
    legend.extend(planes.iter().enumerate().map(|(number, plane)| {
        (LegendSymbol::Shade(Shade::Region(number)), plane.describe(&request.axes))
    }));
    if panel.cells.iter().any(|cell| cell.shade == Shade::Overlap) {
        legend.push((
            LegendSymbol::Shade(Shade::Overlap),
            if planes.len() == 2 { "both" } else { "more than one" }.to_owned(),
        ));
    }
    match &Vec::from_iter(panel.cells.iter().filter(|cell| cell.shade == Shade::Marked))[..] {
        [] => {}
        [only] => legend.push((
            LegendSymbol::Shade(Shade::Marked),
            format!("the cell {}", cell_text(&only.coordinates)),
        )),
        _ => legend.push((LegendSymbol::Shade(Shade::Marked), "chosen cells".to_owned())),
    }
}

/// Puts the pieces on the board, and says how the game stands.
fn play(
    panel: &mut Panel,
    request: &Request,
    marks: &Marks,
    legend: &mut Legend,
) -> Result<String> {
    let mut game = Game::new(&request.case.board)?;
    for (number, &index) in (1..).zip(&marks.moves) {
        let cell = &mut panel.cells[index as usize];
        (cell.piece, cell.label) = (Some(game.to_move()), Some(format!("{number}")));
        cell.hover = cell.hover.take().map(|name| format!("{name}: move {number}"));
        game.play(index as usize)?;
    }
    legend.extend(
        [(Player::First, "first player"), (Player::Second, "second player")]
            .map(|(player, name)| (LegendSymbol::Piece(player), name.to_owned())),
    );
    let (cells, meaning) = match game.won_line() {
        Some(line) => (line.to_vec(), "the winning line"),
        None if marks.is_main_line => (game.threats(Player::First), "wins next move"),
        None => (Vec::new(), ""),
    };
    cells.iter().for_each(|&cell| panel.cells[cell].shade = Shade::Bold(2));
    legend.extend(
        (!cells.is_empty()).then(|| (LegendSymbol::Shade(Shade::Bold(2)), meaning.to_owned())),
    );
    let (board, moves) = (&request.case, counted(marks.moves.len(), "move"));
    Ok(match (marks.is_main_line, game.won_line()) {
        (true, None) => format!(
            "The main line of the winning strategy on {board}, with its moves numbered. After {moves} the first player has more than one way to finish, and only one can be blocked."
        ),
        _ => format!("A game on {board} after {moves}, which are numbered in order."),
    })
}
