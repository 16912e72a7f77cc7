//! The files that a fit can be exported as.

mod csv;
mod python;

use super::Engine;
use crate::math::loss::Loss;
use crate::math::problem::Problem;
use crate::math::validation::Scores;
use crate::scene::Scene;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Fit,
    Points,
    Predictions,
    Python,
}

/// The names of the inputs and of the target. Labels are ±1, so the target's name says which class is which.
fn column_names(scene: &Scene) -> Vec<String> {
    let symbols = if scene.dimension == 1 { &["x"][..] } else { &["x1", "x2"] };
    let inputs = symbols.iter().enumerate().map(|(axis, &symbol)| scene.input_name(axis).unwrap_or(symbol).into());
    let mut target = if scene.names.y.is_empty() { "y".into() } else { scene.names.y.clone() };
    if scene.has_classes() && !scene.names.positive.is_empty() {
        target += &format!(" (1 is {}, -1 is {})", scene.class_name(1.0), scene.class_name(-1.0));
    }
    inputs.chain([target]).collect()
}

#[derive(Debug, Serialize)]
pub struct FitExport {
    pub scene: Scene,
    pub alpha: Vec<f64>,
    /// The coefficients of 1, x₁ and x₂, as many as are unpenalized, on the inputs as the kernel sees them.
    pub offset: Vec<f64>,
    pub fitted: Vec<f64>,
    pub ridge: f64,
    pub norm_squared: f64,
    pub objective: f64,
    /// For squared loss only.
    #[serde(flatten)]
    pub validation: Option<Validation>,
}

/// A score that does not exist for these data is `null`.
#[derive(Debug, Serialize)]
pub struct Validation {
    pub degrees_of_freedom: f64,
    pub loo: Option<f64>,
    pub gcv: Option<f64>,
}

impl Engine {
    pub fn file(&mut self, format: Format, scene: &Scene) -> Result<Vec<u8>, Problem> {
        match format {
            Format::Fit => Ok(serde_json::to_vec(&self.export(scene)?).expect("a fit has only string keys")),
            Format::Points => self.points_csv(scene),
            Format::Predictions => self.predictions_csv(scene),
            // A scene that has no fit here gets no script either.
            Format::Python => self.fit(scene).map(|_| python::script(scene).into()),
        }
    }

    pub fn export(&mut self, scene: &Scene) -> Result<FitExport, Problem> {
        let fit = self.fit(scene)?;
        // The scores need a factor of their own, and at the limit on points there is no room for two.
        self.ridge = Default::default();
        let scores = (scene.loss == Loss::Squared).then(|| self.with_task(scene, Scores::of)).transpose()?;
        Ok(FitExport {
            validation: scores.map(|scores| Validation {
                degrees_of_freedom: scores.degrees_of_freedom,
                loo: scores.loo(),
                gcv: scores.gcv,
            }),
            scene: scene.clone(),
            alpha: fit.function.weights.as_slice().to_vec(),
            offset: fit.function.offset.clone(),
            fitted: fit.fitted.as_slice().to_vec(),
            ridge: fit.weights.ridge(),
            norm_squared: fit.norm_squared,
            objective: fit.objective(),
        })
    }
}
