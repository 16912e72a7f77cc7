//! Chooses the quickest route to a ridge fit from what has changed since the last one. Each route checks its own
//! answer, and what none of them can vouch for goes to the plain solver.

use super::gram::GramCache;
use super::task_of;
use crate::math::Vector;
use crate::math::fit::{Fit, Solution, Task};
use crate::math::kernel::Kernel;
use crate::math::loss::squared::is_sharp;
use crate::math::loss::{lanczos::Lanczos, low_rank::LowRank, moved::Factored};
use crate::math::null_space::Unpenalized;
use crate::math::points::Points;
use crate::math::problem::Problem;
use crate::scene::Scene;

/// Below this many points, factoring afresh is quicker than any way round it.
const FEW: usize = 150;

/// All that is kept is for one kernel and one unpenalized part.
#[derive(Default)]
pub struct RidgeCache {
    model: Option<(Kernel, Unpenalized)>,
    /// The last fit's ρ.
    ridge: f64,
    low_rank: Option<LowRank>,
    /// The rank that was last found, or more if the search was given up.
    rank: usize,
    /// With its ρ.
    factored: Option<(f64, Factored)>,
    /// With its data.
    lanczos: Option<(Points, Vector, Lanczos)>,
    /// The last ρ for which a new Krylov space did not converge in time. It outlives a change of kernel.
    hard_ridge: f64,
}

impl RidgeCache {
    pub fn fit(&mut self, scene: &Scene, points: &Points, y: &Vector, gram: &mut GramCache) -> Result<Fit, Problem> {
        let (model, ridge) = (Some((scene.kernel.clone(), scene.unpenalized)), scene.weights().ridge());
        if self.model != model {
            *self = Self { model, hard_ridge: self.hard_ridge, ..Self::default() };
        }
        // Only the data has changed, as in a drag, so a factor is likely to be used again.
        let dragging = std::mem::replace(&mut self.ridge, ridge) == ridge;
        if let Some(fit) =
            self.low_rank(scene, points, dragging).and_then(|low_rank| low_rank.solve(y, scene.weights()))
        {
            return Ok(fit);
        }
        let task = task_of(scene, points, gram.update(&scene.kernel, points)?, y);
        self.factored.take_if(|(kept, factored)| *kept != ridge || !factored.reaches(points));
        let solution = (self.factored.as_mut().and_then(|(_, factored)| factored.solve(&task)))
            .or_else(|| if dragging || y.len() < FEW { None } else { self.in_krylov_space(&task) })
            .or_else(|| self.by_new_factor(&task));
        match solution {
            Some(solution) if is_sharp(&task, &solution.alpha) || !task.is_singular() => task.checked(solution),
            _ => task.solve(None),
        }
    }

    /// A drag has to find the features again at each step, which only a very low rank makes quicker than a factor.
    fn low_rank(&mut self, scene: &Scene, points: &Points, dragging: bool) -> Option<&LowRank> {
        let n = points.len();
        let most = if dragging { 2 * n.isqrt() } else { n / 8 };
        self.low_rank.take_if(|kept| kept.points != *points);
        if self.low_rank.is_none() && n >= FEW && self.rank <= most {
            self.low_rank = LowRank::new(&scene.kernel, points, scene.unpenalized, most);
            self.rank = self.low_rank.as_ref().map_or(most + 1, LowRank::rank);
        }
        self.low_rank.as_ref()
    }

    fn in_krylov_space(&mut self, task: &Task) -> Option<Solution> {
        self.lanczos.take_if(|(points, y, _)| points != task.points || y != task.y);
        let (is_new, ridge) = (self.lanczos.is_none(), task.weights.ridge());
        if is_new {
            self.lanczos = Some((task.points.clone(), task.y.clone(), Lanczos::new(task)?));
        }
        // So many steps cost about what a factor does. While the width moves, a failure is not tried at every step.
        let steps = if is_new && ridge == self.hard_ridge { 0 } else { task.y.len() / 10 };
        let solution = self.lanczos.as_mut()?.2.solve(task, steps);
        if is_new && solution.is_none() {
            self.hard_ridge = ridge;
        }
        solution
    }

    fn by_new_factor(&mut self, task: &Task) -> Option<Solution> {
        // The old factor goes first: at the limit on points each takes 64 MB.
        self.factored = None;
        self.factored.insert((task.weights.ridge(), Factored::new(task).ok()?)).1.solve(task)
    }
}
