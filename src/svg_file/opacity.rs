//! Fades an SVG's element as a whole, so that its parts do not show through each other.

use super::budget::SvgBudget;
use super::drawing::SvgPart;
use super::fault::{SvgFault, SvgResult, XmlNode};
use super::paint::alpha_of;
use crate::limits;

/// There are no layers to fade, so each part gets a hole where a later one hides it.
pub fn fade_as_one(parts: &mut [SvgPart], opacity: f64, element: XmlNode, budget: &mut SvgBudget) -> SvgResult<()> {
    let alpha = alpha_of(opacity);
    if alpha == 255 {
        return Ok(());
    }
    let mut rest = parts;
    while let Some(part) = rest.split_off_first_mut() {
        budget.add_steps(rest.len(), element)?;
        let bounds = part.bounds;
        for later in rest.iter().filter(|later| later.bounds.overlaps(bounds) && hides(later)) {
            if part.clip_count() == limits::SVG_CLIPS {
                let message =
                    format!("in this translucent group, one shape lies under more than {} others", limits::SVG_CLIPS);
                let cure = "make the group opaque, and give the body an `alpha`; or merge its shapes";
                return Err(SvgFault::at(element, message, cure));
            }
            later.mark.geometry.to_outline().into_iter().for_each(|(outline, _)| part.add_clip(outline, true));
        }
        part.mark.paint = part.mark.paint.map_colours(|colour| colour.faded(alpha));
    }
    Ok(())
}

/// Whether nothing shows through any of its outline.
fn hides(SvgPart { mark, .. }: &SvgPart) -> bool {
    let mut stops = mark.gradient().into_iter().flat_map(|gradient| &gradient.stops);
    mark.paint.is_opaque() && mark.clip().is_none() && stops.all(|(_, colour)| colour.alpha() == 255)
}
