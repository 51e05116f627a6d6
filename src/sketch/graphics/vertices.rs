//! Gives the open shape its vertices, and draws it when it ends.

use super::canvas::Graphics;
use super::open_shape::{OpenShape, ShapeKind, VertexKind};
use super::shapes::Drawn;
use crate::pen::Curves;
use crate::vector::Vec2;

impl Graphics {
    #[inline]
    pub fn vertex(&mut self, pos: Vec2, kind: VertexKind) {
        let styles = || [self.state.fill.clone(), self.state.stroke.clone()];
        self.shape.add(pos, kind, || self.shared.is_version_1.get().then(styles));
        self.took(OpenShape::VERTEX_BYTES);
    }

    pub fn begin_hole(&mut self) {
        self.shape.begin_hole();
        self.took(OpenShape::VERTEX_BYTES);
    }

    pub fn end_shape(&mut self, is_closed: bool) -> Drawn {
        let shape = std::mem::take(&mut self.shape);
        if !shape.is_one_path() {
            return self.draw_pieces(&shape);
        }
        let is_closed = is_closed || (shape.has_holes() && self.shared.is_version_1.get());
        self.draw_path(&shape.into_path(is_closed, self.state.curves))
    }

    /// p5 2 paints all the pieces as one path, and p5 1 each by itself.
    fn draw_pieces(&mut self, shape: &OpenShape) -> Drawn {
        let mut all = Curves::default();
        for (corners, styles) in shape.pieces() {
            let outline = Curves::polygon(&corners, corners.len() > 2);
            let draw = |graphics: &mut Self| {
                match corners[..] {
                    [only] => graphics.point(only),
                    _ => graphics.draw_path(&outline)?,
                }
                graphics.settle()
            };
            match styles {
                Some(styles) => self.with_settings(|state| [state.fill, state.stroke] = styles.clone(), draw)?,
                None if corners.len() == 1 => draw(self)?,
                None => all.append(&outline, |corner| corner),
            }
        }
        self.draw_path(&all)
    }

    /// A whole shape of one kind of vertex. It leaves the open shape as it is.
    pub fn draw_vertices(&mut self, points: &[Vec2], kind: VertexKind) -> Drawn {
        let mut shape = OpenShape::new(ShapeKind::Path);
        points.iter().for_each(|point| shape.add(*point, kind, || None));
        self.draw_path(&shape.into_path(false, self.state.curves))
    }
}
