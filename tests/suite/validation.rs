//! Leave-one-out, GCV, and the choice of λ.

use crate::common::*;
use representer::engine::Engine;
use representer::math::fit::Convention;
use representer::math::kernel::Kernel;
use representer::math::null_space::Unpenalized;
use representer::math::random::Random;
use representer::math::validation::{Path, Scores, cross_validated};
use representer::scene::control::Errand;
use representer::scene::{Scene, preset};
use serde_json::json;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// The prediction at point i of a fit, at the same ρ, that has not seen the points `hidden`.
fn unseen(scene: &Scene, hidden: &[usize], i: usize) -> f64 {
    let mut rest = Scene { convention: Convention::Sum, lambda: scene.weights().ridge(), ..scene.clone() };
    hidden.iter().rev().for_each(|&i| rest.remove_point(i));
    fit(&rest).function.at(&scene.kernel, &scene.seen_rows(&scene.x[i..=i]))[0]
}

#[test]
fn the_spline_s_scores() {
    let scene = scene(
        &[0.0, 1.0, 2.0, 3.0, 4.0],
        &[0.0, 1.0, 0.0, 2.0, 1.0],
        plain("spline"),
        json!({ "unpenalized": "linear" }),
    );
    all_close(
        &Engine::default().with_task(&scene, Scores::of).unwrap().left_out.unwrap(),
        &[-0.619048, 0.775, -1.35, 1.35, -1.349206],
        5e-7,
    );
    let export = serde_json::to_value(Engine::default().export(&scene).unwrap()).unwrap();
    all_close(
        &["degrees_of_freedom", "loo", "gcv"].map(|key| export[key].as_f64().unwrap()),
        &[1046.0 / 391.0, 1.289840545, 1.598890087],
        5e-10,
    );
}

#[test]
fn scores_that_do_not_exist_are_null_or_absent() {
    let export = |y: &[f64], more| {
        serde_json::to_value(Engine::default().export(&scene(&[0.0, 1.0], y, gaussian(1.0), more)).unwrap()).unwrap()
    };
    let line = export(&[0.0, 1.0], json!({ "unpenalized": "linear" }));
    assert_eq!([&line["loo"], &line["gcv"], &line["degrees_of_freedom"]], [&json!(null), &json!(null), &json!(2.0)]);
    assert!(export(&[1.0, -1.0], json!({ "loss": "hinge" })).get("loo").is_none());
}

#[test]
fn the_shortcut_equals_brute_force_by_both_routes() {
    let mut random = Random::new(1);
    for (name, size) in [("wave", 9), ("wave", 90), ("surface", 14)] {
        for kernel in kernels(&mut random).into_iter().chain([Kernel::named("spline", &[])]) {
            let free = [Unpenalized::Linear, Unpenalized::Constant, Unpenalized::None]
                [if kernel.is_conditional() { 0 } else { below(&mut random, 3) }];
            let mut scene = Scene {
                kernel,
                unpenalized: free,
                lambda: 1e-5f64.powf(random.uniform()),
                ..preset::find(name).unwrap().scene()
            };
            scene.redraw(|source| source.size = size);
            scene.x[1] = scene.x[0];
            let brute: Vec<f64> = (0..size).step_by(size / 9).map(|i| scene.y[i] - unseen(&scene, &[i], i)).collect();
            let both = |task: &representer::math::fit::Task| {
                Ok([Scores::of(task)?, Path::new(task)?.scores(&[scene.weights().ridge()]).remove(0)])
            };
            let [direct, spectral] = Engine::default().with_task(&scene, both).unwrap();
            all_close(
                &[direct.degrees_of_freedom, direct.gcv.unwrap()],
                &[spectral.degrees_of_freedom, spectral.gcv.unwrap()],
                1e-7,
            );
            for scores in [direct, spectral] {
                all_close(scores.left_out.unwrap().iter().step_by(size / 9), &brute, 1e-7);
            }
        }
    }
}

#[test]
fn a_fold_s_predictions_come_from_a_fit_without_it() {
    let scene = preset::find("xor").unwrap().scene();
    let predictions =
        Engine::default().with_task(&scene, |task| cross_validated(task, &[1.0, scene.weights().ridge()])).unwrap();
    // The classes alternate, so each class's every fifth point is every tenth of the scene.
    let fold = [0, 1, 10, 11, 20, 21, 30, 31];
    all_close(&predictions[1].select_rows(&fold), &fold.map(|i| unseen(&scene, &fold, i)), 1e-8);
}

#[test]
fn the_choice_does_not_depend_on_the_units() {
    for (kernel, errand) in [(plain("spline"), Errand::ChooseLambda), (gaussian(1.0), Errand::ChooseLambdaAndWidth)] {
        let mut data = preset::first(1).scene();
        data.redraw(|source| source.size = 40);
        let [small, large] = [1.0, 1000.0].map(|unit| {
            let (x, y): (Vec<f64>, Vec<f64>) = data.data().map(|(x, y)| (unit * x[0], unit * y)).unzip();
            let chosen = Engine::default()
                .run(errand, &scene(&x, &y, kernel.clone(), json!({ "unpenalized": "linear" })))
                .unwrap();
            &fit(&chosen).fitted / unit
        });
        all_close(&large, small.as_slice(), 1e-8);
        // The chosen fit is nearer to the function behind the data than the data are.
        let truth = data.targets().map_with_location(|i, _, _| data.truth().unwrap().0(data.x[i].at));
        assert!((small - &truth).norm() < 0.8 * (data.targets() - truth).norm());
    }
}

#[test]
fn a_chosen_classifier_makes_few_mistakes() {
    let poor =
        Scene { lambda: 10.0, kernel: Kernel::named("gaussian", &[5.0]), ..preset::find("rings").unwrap().scene() };
    let chosen = Engine::default().run(Errand::ChooseLambdaAndWidth, &poor).unwrap();
    assert!(chosen.data().zip(&fit(&chosen).fitted).all(|((_, y), t)| y * t > 0.0));
}
