//! What the page asks of a worker, and what it gets back.

use super::views;
use crate::engine::exercise::Computation;
use crate::engine::{Engine, Format};
use crate::scene::control::Errand;
use crate::scene::{MAX_POINTS, Scene, ViewId};
use serde::{Deserialize, Serialize};

/// Engines are kept for this many figures, the most recently used.
const ENGINES: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    View(ViewId),
    /// A view for one step of a gesture, whose fit may be [hurried](Engine::hurried).
    Glimpse(ViewId),
    Export(Format),
    /// Answers with the edited scene.
    Errand(Errand),
    /// Answers with one byte, which is 1 if the expression holds of the scene.
    Goal(String),
    /// Answers with an exercise's numbers as JSON: this seed's, or if `fresh` some others. It needs no scene.
    Pose {
        computation: Box<Computation>,
        seed: u32,
        fresh: bool,
    },
}

/// Which worker does a job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// The fit and whatever must keep up with the pointer.
    Fit,
    Slow,
    /// For chores, which are not jobs.
    Clerk,
}

impl Job {
    pub fn lane(&self) -> Lane {
        match self {
            Self::View(view) | Self::Glimpse(view) => views::about(*view).lane,
            Self::Export(_) => Lane::Fit,
            Self::Errand(_) | Self::Goal(_) | Self::Pose { .. } => Lane::Slow,
        }
    }
}

/// A request travels as JSON. `S` lets the sender lend its scene.
#[derive(Serialize, Deserialize)]
pub struct Request<S = Scene> {
    pub figure: u32,
    /// Changes when the figure is given a new scene, which must not be matched to the old one.
    pub epoch: u32,
    pub job: Job,
    pub scene: Option<S>,
}

/// A job's encoded result, or a sentence that says why there is none.
pub type Outcome = Result<Vec<u8>, String>;

#[derive(Default)]
pub struct Server {
    engines: Vec<Kept>,
}

struct Kept {
    figure: u32,
    epoch: u32,
    points: usize,
    engine: Engine,
}

impl Server {
    fn engine(&mut self, figure: u32, epoch: u32, points: usize) -> &mut Engine {
        let kept = self.engines.iter().position(|kept| kept.figure == figure).map(|i| self.engines.remove(i));
        let engine = kept.filter(|kept| kept.epoch == epoch).map(|kept| kept.engine).unwrap_or_default();
        self.engines.truncate(ENGINES - 1);
        self.engines.insert(0, Kept { figure, epoch, points, engine });
        // Together they may take the memory of one scene at the limit.
        let mut entries = 0;
        self.engines.retain(|kept| {
            entries += kept.points * kept.points;
            entries <= MAX_POINTS * MAX_POINTS || kept.figure == figure
        });
        &mut self.engines[0].engine
    }

    pub fn answer(&mut self, request: &str) -> Outcome {
        let Request { figure, epoch, job, scene }: Request =
            serde_json::from_str(request).map_err(|error| error.to_string())?;
        if let Job::Pose { computation, seed, fresh } = &job {
            let instance = if *fresh { computation.pose_another(*seed) } else { computation.pose(*seed) }?;
            return Ok(serde_json::to_vec(&instance).expect("an instance is plain data"));
        }
        let scene = scene.ok_or("The request has no scene.")?;
        let engine = self.engine(figure, epoch, scene.len());
        engine.hurried = matches!(job, Job::Glimpse(_));
        let result = match job {
            Job::View(view) | Job::Glimpse(view) => views::compute(view, engine, &scene),
            Job::Errand(errand) => engine.run(errand, &scene).map(|scene| scene.to_json().into()),
            Job::Goal(goal) => Ok(vec![views::evaluate(&goal, engine, &scene).is_ok_and(|value| value > 0.0).into()]),
            Job::Pose { .. } => unreachable!("it was answered above"),
            Job::Export(format) => engine.file(format, &scene),
        };
        result.map_err(|problem| problem.to_string())
    }
}
