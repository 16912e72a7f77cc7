//! The scene: all that the lab or a figure shows, as one value. `docs/formats.md` describes its file.

pub mod compose;
pub mod control;
pub mod deck;
mod edit;
pub mod figure;
pub mod history;
mod kernel_file;
mod link;
pub mod preset;
pub mod progress;
mod restore;
mod row;
pub mod settings;
mod settle;
pub mod table;
mod view_id;
mod window;

pub use link::MAX_LINK;
pub use restore::{Invalid, MAX_CAPTION, MAX_FILE_BYTES, MAX_NAME, MAX_POINTS, check_file_size, merge, parsed};
pub use row::Row;
pub use view_id::ViewId;
pub(crate) use view_id::with_every_view;
pub use window::{Window, around};

use crate::math::Vector;
use crate::math::fit::{Convention, Weights};
use crate::math::kernel::Kernel;
use crate::math::loss::Loss;
use crate::math::null_space::Unpenalized;
use crate::math::order::sorted;
use crate::math::points::{Interval, Point, Points};
use serde::{Deserialize, Serialize};

/// The version of the scene format that this release writes.
pub const VERSION: u32 = 1;

/// The two inputs in the plane. Subscripts are taken: they number the points.
pub const INPUT_SYMBOLS: [&str; 2] = ["x⁽¹⁾", "x⁽²⁾"];

/// A scene from outside comes through [`Scene::from_json`], which checks it and fills in what it leaves out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub version: u32,
    pub x: Vec<Row>,
    pub y: Vec<f64>,
    #[serde(with = "kernel_file")]
    pub kernel: Kernel,
    pub loss: Loss,
    pub lambda: f64,
    #[serde(default)]
    pub convention: Convention,
    #[serde(default)]
    pub unpenalized: Unpenalized,
    #[serde(default)]
    pub standardize: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub center: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scale: Vec<f64>,
    /// The number of inputs, which a scene with no points could not otherwise tell.
    #[serde(default)]
    pub dimension: usize,
    #[serde(default)]
    pub names: Names,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<preset::Source>,
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    pub window: Window,
    #[serde(default)]
    pub measure: MeasureKind,
    /// Where a measure other than the data's lives. It also sets the travel of the width sliders.
    #[serde(default)]
    pub domain: Vec<Interval>,
    #[serde(default)]
    pub selected: usize,
    #[serde(default)]
    pub views: Vec<ViewId>,
    /// The handles that shape the candidate f.
    #[serde(default)]
    pub candidate: Sample,
    /// The last freehand sketch of f, from left to right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stroke: Vec<Point>,
    /// When the points are a population, their probabilities, up to a common factor.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub masses: Vec<f64>,
    /// What to try and what to notice.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub caption: String,
    /// Points that the fit is judged on and not fitted to.
    #[serde(default, skip_serializing_if = "Sample::is_empty")]
    pub held_out: Sample,
    /// Coefficients set by hand, one for each point.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hand_weights: Vec<f64>,
    /// The numbers that were turned into labels, kept for a return to squared loss.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlabelled: Vec<f64>,
    #[serde(default, skip_serializing_if = "settings::Settings::is_empty")]
    pub settings: settings::Settings,
    /// An earlier scene, whose fit is drawn for comparison.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ghost: Option<Box<Scene>>,
}

/// Inputs with a value at each.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sample {
    pub x: Vec<Row>,
    pub y: Vec<f64>,
}

impl Sample {
    pub fn is_empty(&self) -> bool {
        self.x.is_empty() && self.y.is_empty()
    }

    pub fn push(&mut self, x: Row, y: f64) {
        self.x.push(x);
        self.y.push(y);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, f64)> {
        self.x.iter().map(|row| row.at).zip(self.y.iter().copied())
    }
}

/// What the axes and classes are called. An empty name stands for the usual symbol.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    pub x: Vec<String>,
    pub y: String,
    pub positive: String,
    pub negative: String,
}

/// The measure under which Mercer pairs are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MeasureKind {
    #[default]
    Data,
    Uniform,
    /// Normal, with the domain as its mean ± 2 standard deviations.
    Gaussian,
}

impl Scene {
    /// A scene with no points and a Gaussian kernel. It must be settled before it is shown.
    fn blank(dimension: usize) -> Self {
        Self {
            version: VERSION,
            x: Vec::new(),
            y: Vec::new(),
            kernel: Kernel::named("gaussian", &[1.0]),
            loss: Loss::Squared,
            lambda: 0.01,
            convention: Convention::default(),
            unpenalized: Unpenalized::default(),
            standardize: false,
            center: Vec::new(),
            scale: Vec::new(),
            dimension,
            names: Names::default(),
            source: None,
            seed: 0,
            window: Window::default(),
            measure: MeasureKind::default(),
            domain: Vec::new(),
            selected: 0,
            views: Vec::new(),
            candidate: Sample::default(),
            stroke: Vec::new(),
            masses: Vec::new(),
            caption: String::new(),
            held_out: Sample::default(),
            hand_weights: Vec::new(),
            unlabelled: Vec::new(),
            settings: settings::Settings::default(),
            ghost: None,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a scene has only string keys")
    }

    pub fn len(&self) -> usize {
        self.y.len()
    }

    pub fn is_empty(&self) -> bool {
        self.y.is_empty()
    }

    /// Each input with its target.
    pub fn data(&self) -> impl Iterator<Item = (Point, f64)> {
        self.x.iter().map(|row| row.at).zip(self.y.iter().copied())
    }

    pub fn targets(&self) -> Vector {
        Vector::from_column_slice(&self.y)
    }

    pub fn weights(&self) -> Weights {
        self.convention.weights(self.lambda, self.len())
    }

    /// The selected point, unless there are no points.
    pub fn selection(&self) -> Option<usize> {
        (self.selected < self.len()).then_some(self.selected)
    }

    /// Whether the points are drawn and edited as two classes. In the plane that includes ±1 under squared loss.
    pub fn has_classes(&self) -> bool {
        self.loss.classifies() || self.dimension == 2 && !self.is_empty() && self.y.iter().all(|y| y.abs() == 1.0)
    }

    /// An input in the data's units, as the kernel sees it.
    pub fn standardized(&self, mut x: Point) -> Point {
        if self.standardize {
            for (axis, (center, scale)) in self.center.iter().zip(&self.scale).enumerate() {
                x[axis] = (x[axis] - center) / scale;
            }
        }
        x
    }

    /// The inverse of [`Scene::standardized`].
    pub fn in_data_units(&self, mut x: Point) -> Point {
        for (axis, (center, scale)) in self.center.iter().zip(&self.scale).enumerate().filter(|_| self.standardize) {
            x[axis] = center + scale * x[axis];
        }
        x
    }

    /// For views of a pair: the selected point and the next, or the last two.
    pub fn pair(&self) -> Option<[usize; 2]> {
        (self.len() > 1).then(|| {
            let first = self.selected.min(self.len() - 2);
            [first, first + 1]
        })
    }

    /// The scene less what is only a matter of looking, and less λ: a key for work that serves every λ.
    pub fn essentials(&self) -> Self {
        Self { lambda: 1.0, selected: 0, window: Window::default(), ..self.clone() }
    }

    /// Inputs in the data's units, as the kernel sees them.
    pub fn seen(&self, xs: impl IntoIterator<Item = Point>) -> Points {
        Points::new(self.dimension, xs.into_iter().map(|x| self.standardized(x)))
    }

    /// Rows of the scene, as the kernel sees them.
    pub fn seen_rows(&self, rows: &[Row]) -> Points {
        self.seen(rows.iter().map(|row| row.at))
    }

    /// The data's inputs, as the kernel sees them.
    pub fn inputs(&self) -> Points {
        self.seen_rows(&self.x)
    }

    /// The domain, as the kernel sees it.
    pub fn seen_domain(&self) -> Vec<Interval> {
        let corner =
            |end: usize| self.standardized([0, 1].map(|axis| self.domain.get(axis).map_or(0.0, |side| side[end])));
        (0..self.dimension).map(|axis| [corner(0)[axis], corner(1)[axis]]).collect()
    }

    /// The longest side of the domain, as the kernel sees it: the yardstick for widths.
    pub fn reach(&self) -> f64 {
        self.seen_domain().iter().map(|[low, high]| high - low).fold(0.0, f64::max)
    }

    /// The name that the user gave an input axis, if any.
    pub fn input_name(&self, axis: usize) -> Option<&str> {
        self.names.x.get(axis).map(String::as_str).filter(|name| !name.is_empty())
    }

    pub fn class_name(&self, label: f64) -> &str {
        let (name, symbol) = if label > 0.0 { (&self.names.positive, "+1") } else { (&self.names.negative, "−1") };
        if name.is_empty() { symbol } else { name }
    }

    /// The points that the projection view uses, in rising order. They are spread over the list, depend on no
    /// position, so that a drag cannot change them, and include the selected one.
    pub fn sites(&self) -> Vec<usize> {
        let n = self.len();
        let m = settings::SITES.whole(self).max(self.fewest_sites()).min(n);
        // Multiples of the golden ratio fill the list evenly, and each count of them extends the one before.
        let mut rest: Vec<usize> = (0..n).collect();
        let mut pick =
            |k: usize| rest.remove(((0.5 + k as f64 * 0.618_033_988_749_895).fract() * rest.len() as f64) as usize);
        let mut sites: Vec<usize> = (0..m).map(&mut pick).collect();
        if let Some(selected) = self.selection().filter(|selected| !sites.contains(selected)) {
            let nearest = (0..m).min_by_key(|&k| sites[k].abs_diff(selected)).unwrap_or(0);
            sites[nearest] = selected;
        }
        sorted(&sites, |i| i as f64)
    }

    /// A conditional kernel needs enough sites to fix its linear part.
    pub fn fewest_sites(&self) -> usize {
        if self.kernel.is_conditional() { self.dimension + 1 } else { 1 }
    }
}
