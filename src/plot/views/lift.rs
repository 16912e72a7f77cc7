//! Points of the plane lifted by three explicit features, where the fit's boundary is a flat cut.

use super::prelude::*;
use crate::math::contour::contours;
use crate::math::kernel::Kernel;
use crate::plot::space::{Camera, Spot};
use nalgebra::Vector3;
use settings::LIFT;
use std::f64::consts::{SQRT_2, TAU};

pub const ABOUT: About = About {
    controls: |scene| {
        let maps = vec![(Map::Bowl, "Bowl"), (Map::Squares, "Squares")];
        let choice = Control::choice("Features", maps, Map::of(scene).unwrap_or(Map::Bowl), Map::choose);
        if scene.dimension == 2 { vec![LIFT.control(scene), choice] } else { vec![] }
    },
    ..About::apart("Lifted into three dimensions", "Lift")
};

/// The feature maps of the plane that have exactly three features.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Map {
    Bowl,
    Squares,
}

impl Map {
    fn at(self, [a, b]: Point) -> Vector3<f64> {
        match self {
            Self::Bowl => Vector3::new(a, b, a * a + b * b),
            Self::Squares => Vector3::new(a * a, SQRT_2 * a * b, b * b),
        }
    }

    fn choose(scene: &mut Scene, map: Self) {
        scene.kernel = Kernel::named("polynomial", &[2.0, 0.0]);
        if map == Self::Bowl {
            scene.set_formula(0, "dot + (x1^2 + x2^2)(z1^2 + z2^2)").expect("a symmetric formula");
        }
    }

    /// The map whose dot product the scene's kernel is, however that was written.
    fn of(scene: &Scene) -> Option<Self> {
        let trials = [[0.3, -0.7], [1.9, 0.4], [-1.1, -2.3], [0.6, 1.2]];
        let agree = |map: &Self, x, z| (map.at(x).dot(&map.at(z)) - scene.kernel.value(2, x, z)).abs() < 1e-9;
        [Self::Bowl, Self::Squares]
            .into_iter()
            .find(|map| scene.dimension == 2 && trials.iter().all(|&x| trials.iter().all(|&z| agree(map, x, z))))
    }
}

/// The fit is normal·φ(x) + intercept.
#[derive(Serialize, Deserialize)]
pub struct Lift {
    map: Map,
    normal: Spot,
    intercept: f64,
    field: Shape,
}

/// Takes each feature's range to [−1, 1]. That keeps flat things flat.
struct Cube {
    center: Vector3<f64>,
    half: Vector3<f64>,
}

impl Lift {
    pub fn compute(engine: &mut Engine, scene: &Scene) -> Result<Self, Problem> {
        let map = Map::of(scene).filter(|_| scene.unpenalized != Unpenalized::Linear);
        let map =
            map.ok_or(Problem::Needs("two inputs, no linear part, and one of the two kernels under “Features”"))?;
        let (fit, field) = engine.fit_shape(scene, Detail::Inset)?;
        let f = &fit.function;
        let normal: Vector3<f64> = f.centers.iter().zip(&f.weights).map(|(&x, &alpha)| map.at(x) * alpha).sum();
        Ok(Self { map, normal: normal.into(), intercept: f.offset.first().copied().unwrap_or(0.0), field })
    }

    /// Where the plane of zeros meets the cube, corner by corner.
    fn cut(&self, cube: &Cube) -> Vec<Spot> {
        let normal = Vector3::from(self.normal);
        let (slope, level) = (normal.component_mul(&cube.half), normal.dot(&cube.center) + self.intercept);
        let mut corners: Vec<Vector3<f64>> = Vec::new();
        for (axis, [a, b]) in
            (0..3).flat_map(|axis| [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(|edge| (axis, edge)))
        {
            let mut spot = Vector3::zeros();
            (spot[(axis + 1) % 3], spot[(axis + 2) % 3]) = (a, b);
            spot[axis] = -(slope.dot(&spot) + level) / slope[axis];
            corners.extend((spot[axis].abs() <= 1.0).then_some(spot));
        }
        let Some(&first) = corners.first() else { return Vec::new() };
        let middle = corners.iter().sum::<Vector3<f64>>() / corners.len() as f64;
        let angle = |spot: &Vector3<f64>| {
            (first - middle)
                .cross(&(spot - middle))
                .dot(&slope.normalize())
                .atan2((first - middle).dot(&(spot - middle)))
        };
        sorted(&corners, |corner| angle(&corner)).into_iter().map(Into::into).collect()
    }

    fn draw_points(&self, scene: &Scene, sheet: &mut Sheet, camera: &Camera, spots: &[(usize, Spot)]) {
        let radius = if scene.len() > 150 { 2.5 } else { 4.2 };
        for &(i, spot) in spots.iter().filter(|(_, spot)| spot.iter().all(|v| v.abs() < 3.0)) {
            sheet.point(scene, camera.px(spot), scene.y[i], radius, false);
            sheet.layout.proxies.extend((scene.len() <= 20).then(|| (Rect::around(camera.px(spot), [6.0; 2]), i)));
            if i == scene.selected {
                sheet.ring(camera.px(spot), 8.5, Role::Ink.pen(1.5));
            }
        }
    }
}

impl View for Lift {
    fn draw(&self, scene: &Scene, sheet: &mut Sheet) {
        let (inputs, lift) = (scene.inputs(), LIFT.get(scene));
        let reach = sheet.steady(FIRST_SLOT, 1.05 * largest(inputs.iter().map(|x| x[0].hypot(x[1]))).max(1e-6));
        let top = reach * reach;
        let cube = match self.map {
            Map::Bowl => {
                Cube { center: Vector3::new(0.0, 0.0, top / 2.0), half: Vector3::new(reach, reach, top / 2.0) }
            }
            Map::Squares => Cube {
                center: Vector3::new(top / 2.0, 0.0, top / 2.0),
                half: Vector3::new(top / 2.0, top / SQRT_2, top / 2.0),
            },
        };
        let spot = |x: Point| -> Spot {
            let risen = (self.map.at(x) - cube.center).component_div(&cube.half);
            Vector3::new(x[0] / reach, x[1] / reach, -1.0).lerp(&risen, lift).into()
        };
        let camera = sheet.camera(sheet.rect.grown(-6.0), scene, [0.0, 0.0, -0.05], 1.58);
        let floor = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[a, b]| [a, b, -1.0]);
        sheet.fill(&floor.map(|corner| camera.px(corner)), Role::Ink.alpha(0.04));
        sheet.path_in_space(&camera, floor, Role::Rule.pen(1.0));
        let polar = |radius: f64, turn: f64| spot([radius * (TAU * turn).cos(), radius * (TAU * turn).sin()]);
        for k in 1..=12 {
            let wire = Role::Rule.alpha(0.6).pen(1.0);
            sheet.path_in_space(
                &camera,
                linspace([0.0, reach], 16).into_iter().map(|radius| polar(radius, f64::from(k) / 12.0)),
                wire,
            );
            if k % 3 == 0 {
                sheet.path_in_space(
                    &camera,
                    linspace([0.0, 1.0], 73).into_iter().map(|turn| polar(reach * f64::from(k) / 12.0, turn)),
                    wire,
                );
            }
        }

        // The points behind the plane, the plane, and then the points before it.
        let spots: Vec<(usize, Spot)> = inputs.iter().map(|&x| spot(x)).enumerate().collect();
        let spots = sorted(&spots, |(_, spot)| -camera.depth(spot));
        let normal = Vector3::from(self.normal);
        let positive_is_near = camera.faces(normal.component_mul(&cube.half).into());
        let (near, far): (Vec<_>, Vec<_>) = spots
            .into_iter()
            .partition(|(i, _)| (normal.dot(&self.map.at(inputs[*i])) + self.intercept > 0.0) == positive_is_near);
        self.draw_points(scene, sheet, &camera, &far);
        if lift == 1.0 {
            let cut = self.cut(&cube);
            sheet.fill(&cut.iter().map(|&corner| camera.px(corner)).collect::<Vec<_>>(), Role::Rule.alpha(0.4));
            sheet.path_in_space(&camera, cut.iter().chain(cut.first()).copied(), Role::Muted.pen(1.0));
        }
        for curve in self.field.field().map(|field| contours(field, 0.0)).unwrap_or_default() {
            let seen = curve
                .iter()
                .map(|shares| scene.standardized([0, 1].map(|axis| along(scene.window.x[axis], shares[axis]))));
            sheet.path_in_space(
                &camera,
                seen.map(|x| if x[0].hypot(x[1]) <= reach { spot(x) } else { [f64::NAN; 3] }),
                Role::Ink.pen(2.0),
            );
        }
        self.draw_points(scene, sheet, &camera, &near);
    }

    fn readout(&self, scene: &Scene) -> Readout {
        let notice = match LIFT.get(scene) == 1.0 {
            true => "Up here the curved boundary is a flat cut. Drag to turn the picture.",
            false => "Lift the points all the way, and a plane appears that makes this boundary.",
        };
        let square = |letter: &str| sup(letter, "2");
        let features = match self.map {
            Map::Bowl => [math!["a"], math!["b"], math![square("a"), "+", square("b")]],
            Map::Squares => [square("a"), math![math::notation::sqrt("2"), "ab"], square("b")],
        };
        Readout::new(notice, [math!["(a, b) ↦", tuple(features)]])
    }
}
