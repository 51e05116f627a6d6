//! Draws the links of one entry: a rod or a taut rope as a straight line, and a slack rope as a hanging curve.

use tiny_skia::LineJoin;

use crate::draw::labels::obstacles::CROWD;
use crate::draw::pass::DrawPass;
use crate::draw::reader::ValueReader;
use crate::formula::Body;
use crate::pen::{Stroke, length_along};
use crate::scene::{StyleFormulas, row};
use crate::sim::Store;
use crate::vector::{Vec2, vec2};

/// A rope whose ends are nearer than this share of its length is seen to hang.
const TAUT: f64 = 0.9995;
const PIECES: usize = 16;
const HALVINGS: usize = 12;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, linkage: usize, style: &StyleFormulas) {
    let store = read.store();
    let links = store.links(linkage);
    let Some(stroke) = read.line(style, pass.context.theme.ink) else { return };
    if pass.obstacles.are_wanted() && links.len() > CROWD {
        return;
    }
    let is_slack = store.model().mechanics.linkages[linkage].is_slack;
    let mut runs: Vec<Vec<Vec2>> = Vec::new();
    for link in links {
        let Some(ends) = store.ends_of(linkage, link) else { continue };
        let [from, to] = ends.map(|body| store.vector(body, row::POS));
        // Links that meet end to end make one line, so that dashes and see-through ink run on.
        if runs.last().and_then(|run| run.last()) != Some(&from) {
            runs.push(vec![from]);
        }
        let run = runs.last_mut().expect("there is a run by now");
        if is_slack && from.dist(to) < TAUT * link.length {
            run.extend(&hanging([from, to], link.length, downwards(store, ends, to - from))[1..]);
        } else {
            run.push(to);
        }
    }
    // Among so many, round joints would cost more than they show.
    let stroke = if links.len() > CROWD { Stroke { join: LineJoin::Bevel, ..stroke } } else { stroke.rounded() };
    for mut run in runs {
        run.iter_mut().for_each(|point| *point = pass.projection.point(*point));
        pass.pen.line(&run, false, &stroke);
        pass.avoid_line(run, Some(stroke));
    }
}

/// The way that gravity pulls the ends. Where there is none, a rope bows to one side.
fn downwards(store: &Store, ends: [Body; 2], chord: Vec2) -> Vec2 {
    let gravity = ends.into_iter().filter_map(|body| store.model().groups[body.group].steady_gravity());
    let mut ways = gravity.chain([chord.quarter_turn(), vec2(0.0, 1.0)]);
    ways.find(|way| *way != Vec2::ZERO).unwrap_or_default().normalize()
}

/// A parabola of this length between two points.
fn hanging([from, to]: [Vec2; 2], length: f64, down: Vec2) -> [Vec2; PIECES + 1] {
    let curve = |sag: f64| {
        let mut points: [Vec2; PIECES + 1] = std::array::from_fn(|piece| {
            let share = piece as f64 / PIECES as f64;
            from.lerp(to, share) + down * (4.0 * sag * share * (1.0 - share))
        });
        points[PIECES] = to;
        points
    };
    let mut sags = [0.0, length];
    for _ in 0..HALVINGS {
        let sag = (sags[0] + sags[1]) / 2.0;
        let is_too_long = length_along(&curve(sag)) > length;
        sags[usize::from(is_too_long)] = sag;
    }
    curve(sags[0])
}
