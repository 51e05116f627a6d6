//! The numbers: each living body at the end of each frame, at full precision.

use std::io::{self, Write};

use crate::formula::Env;
use crate::scene::row;
use crate::sim::State;

pub const HEADER: &str = "frame,name,index,x,y,vx,vy,life\n";

/// With panels, each name starts with its panel's number, as in `2/chick`.
pub fn write_frame(state: &State, panel: Option<usize>, out: &mut impl Write) -> io::Result<()> {
    let mut digits = zmij::Buffer::new();
    for (id, group) in state.model.groups.iter().enumerate().skip(1) {
        let name = panel.map_or(group.name.clone(), |panel| format!("{panel}/{}", group.name));
        let start = format!("{},{},", state.frame(), field(&name));
        let lives = state.members(id).map(|body| (body, state.stored(body, row::LIFE).number()));
        for (index, (body, life)) in lives.filter(|(_, life)| *life >= 0.0 || life.is_nan()).enumerate() {
            write!(out, "{start}{index}")?;
            let pos = state.vector(body, row::POS);
            let vel = state.vector(body, row::VEL);
            for number in [pos.x, pos.y, vel.x, vel.y, life] {
                // Adding zero drops the sign of -0, as JavaScript does.
                let text = digits.format(number + 0.0);
                out.write_all(b",")?;
                out.write_all(text.strip_suffix(".0").unwrap_or(text).as_bytes())?;
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

/// Quoted as RFC 4180 asks, and with an apostrophe before what a spreadsheet would run as a formula.
fn field(name: &str) -> String {
    let name = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.into() };
    if name.contains([',', '"', '\n', '\r']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}
