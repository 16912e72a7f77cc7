//! One view of a session: it asks for the result, draws it, and prints what the view says of it.

use super::board::Board;
use super::keep;
use super::session::Session;
use crate::browser::{canvas, page, watch, worker::now};
use crate::math::notation::escaped;
use crate::plot::job::Job;
use crate::plot::layout::Layout;
use crate::plot::sheet::{Scales, Sheet};
use crate::plot::views::{self, Readout, View};
use crate::scene::deck::Veil;
use crate::scene::{Scene, ViewId};
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;

/// With more points than this, a view that follows the main plot pauses between its pictures during a gesture, for
/// so many milliseconds plus three times as long as it took. The main plot gets the time, and only glimpses.
const CROWD: usize = 400;
const PAUSE: f64 = 100.0;

/// The least time between two changes of a panel's words during a gesture, in milliseconds.
const READING: f64 = 70.0;

/// Work that takes longer than this shows progress.
const PATIENCE: Duration = Duration::from_millis(333);

/// A result with the scene that it belongs to. They are always drawn together, so a picture is never a mixture.
struct Shown {
    scene: Arc<Scene>,
    /// It will do only while the gesture lasts.
    glimpse: bool,
    result: Result<Box<dyn View + Send + Sync>, String>,
}

#[component]
pub fn Panel(
    session: Session,
    view: ViewId,
    /// The first panel: it has the selected point's handle, and is the one that is timed.
    #[prop(optional)]
    leads: bool,
    /// See [`Board`].
    #[prop(optional)]
    roams: bool,
    /// What goes before and after the notice. Without a heading there is no header.
    #[prop(optional_no_strip)]
    heading: Option<(AnyView, AnyView)>,
    /// What goes after the equations.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (id, about) = (page::unique(), views::about(view));
    let shown = RwSignal::new(None::<Arc<Shown>>);
    page::set_busy(id, true);
    on_cleanup(move || page::set_busy(id, false));

    let resting = Memo::new(move |_| !session.in_gesture());
    let pausing = RwSignal::new(false);
    let is_of_the_scene = move |result: RwSignal<Option<Arc<Shown>>>| {
        let is_final = |result: &Shown| !(result.glimpse && resting.get());
        result.read().as_ref().is_some_and(|result| Arc::ptr_eq(&result.scene, &session.scene()) && is_final(result))
    };
    Effect::new(move || {
        // When a gesture ends ahead of its result, asking again lets the workers drop what is obsolete.
        let (scene, _) = (session.scene(), resting.get());
        // A panel hears of a scene with other views just before it is taken away.
        if untrack(|| is_of_the_scene(shown)) || !scene.views.contains(&view) {
            return;
        }
        let crowded = scene.len() > CROWD && !resting.get();
        if crowded && !leads {
            if pausing.get() {
                return;
            }
            pausing.update_untracked(|pausing| *pausing = true);
        }
        let glimpse = crowded && leads;
        let job = if glimpse { Job::Glimpse(view) } else { Job::View(view) };
        session.ask(id, job, &scene.clone(), move |outcome, milliseconds| {
            if pausing.try_get_untracked() == Some(true) {
                page::after(PAUSE + 3.0 * milliseconds, move || _ = pausing.try_set(false));
            }
            let result = outcome.and_then(|bytes| views::decode(view, &bytes));
            // A reply may outlive its panel.
            if shown.try_set(Some(Arc::new(Shown { scene, glimpse, result }))).is_none() && leads {
                page::measure("compute", milliseconds);
            }
        });
    });

    // In a gesture the words about a result follow at a pace that can be read, since the page has to be laid out
    // for them. They change just before a frame, or the next picture's text would force a layout of its own.
    let (told, telling) = (RwSignal::new(None::<Arc<Shown>>), StoredValue::new(false));
    Effect::new(move || {
        shown.track();
        let tell = move || {
            telling.try_set_value(false);
            told.try_set(shown.try_get_untracked().flatten());
        };
        if resting.get() {
            tell();
        } else if !std::mem::replace(&mut telling.write_value(), true) {
            page::after(READING, move || request_animation_frame(tell));
        }
    });
    let waiting = Memo::new(move |_| !is_of_the_scene(told));
    let drawn = RwSignal::new(None::<Arc<Shown>>);
    Effect::new(move || page::set_busy(id, waiting.get() || !is_of_the_scene(drawn)));

    // Each result starts the wait anew, so a gesture that keeps pace shows no progress.
    let (outdated, overdue) = (Memo::new(move |_| !is_of_the_scene(shown)), RwSignal::new(false));
    Effect::new(move |timer: Option<Option<TimeoutHandle>>| {
        shown.track();
        timer.flatten().inspect(TimeoutHandle::clear);
        overdue.maybe_update(std::mem::take);
        outdated.get().then(|| set_timeout_with_handle(move || _ = overdue.try_set(true), PATIENCE).ok()).flatten()
    });

    let veiled =
        Memo::new(move |_| session.veil.get() == Veil::All || session.veil.get() == Veil::OtherViews && !leads);
    let (node, size, layout) = (NodeRef::new(), RwSignal::new([0.0; 2]), RwSignal::new(Layout::default()));
    let (scales, appearance) = (StoredValue::new(Scales::default()), Trigger::new());
    watch::appearance(move || appearance.notify()).into_iter().for_each(keep);
    // The scales are let go at the end of a gesture, by the next result if one is on its way.
    Effect::new(move |was_resting: Option<bool>| {
        if resting.get() && was_resting == Some(false) && !outdated.get_untracked() {
            appearance.notify();
        }
        resting.get()
    });
    Effect::new(move || {
        appearance.track();
        let (Some(node), Some(shown), size) = (node.get(), shown.get(), size.get()) else {
            return;
        };
        if size[0] > 0.0 {
            let (start, mut scales) = (now(), scales.write_value());
            scales.held = !resting.get_untracked();
            let result = shown.result.as_deref().ok().map(|result| result as &dyn View);
            let draw = |sheet: &mut Sheet| match result.filter(|_| veiled.get()) {
                Some(result) => views::draw_veiled(view, result, &shown.scene, sheet),
                None => views::draw(view, result, &shown.scene, sheet),
            };
            layout.set(canvas::paint(&node, size, session.magnification.get(), &mut scales, draw));
            if leads {
                page::measure("draw", now() - start);
            }
            drawn.set(Some(shown));
        }
    });

    let readout = Memo::new(move |_| {
        let said =
            |shown: Arc<Shown>| shown.result.as_ref().map(|result| result.readout(&shown.scene)).map_err(String::clone);
        told.get().map_or(Ok(Readout::default()), said)
    });
    let notice = Memo::new(move |_| readout.get().map(|readout| readout.notice).unwrap_or_default());
    let problem = Memo::new(move |_| readout.get().err().filter(|_| !veiled.get()));
    let equations =
        move || readout.get().unwrap_or_default().equations.iter().map(|math| math.markup()).collect::<String>();
    let description = Signal::<String>::from(Memo::new(move |_| match veiled.get() {
        true => format!("{}. Held back until the next click.", about.title),
        false => readout.get().unwrap_or_default().description(view),
    }));
    let outcome = Signal::derive(move || {
        let settled = resting.get() && !waiting.get() && !veiled.get();
        settled.then(|| escaped(&description.get()) + " " + &equations())
    });
    let phrases = move || {
        views::phrases(&notice.get())
            .map(|(class, text)| view! { <span class=class.to_owned()>{text.to_owned()}</span> })
            .collect_view()
    };
    // At one width the footer only grows, or the plot would jump whenever an equation wrapped differently.
    let (footer, footer_size) = (NodeRef::<leptos::html::Footer>::new(), RwSignal::new([0.0; 2]));
    Effect::new(move || {
        let Some(footer) = footer.get() else { return };
        keep(watch::size(&footer, move |[width, height]| {
            let resized = ![0.0, width].contains(&footer_size.get_untracked()[0]);
            // A size must not change while the browser is reporting sizes.
            page::after(0.0, move || _ = footer_size.try_set([width, if resized { 0.0 } else { height }]));
        }));
    });
    // An empty scene is an invitation and not an error, and one alert is enough for all the panels.
    let role = move || if leads && !session.peek().is_empty() { "alert" } else { "status" };

    view! {
        <section class="panel" class:overdue=overdue class:resting=resting class:veiled=veiled class:staged=about.staged aria-label=about.title>
            {heading.map(|(before, after)| view! { <header>{before}<p class="notice">{phrases}</p>{after}</header> })}
            <Board session layout canvas=node size description leads roams />
            {move || problem.get().map(|problem| view! { <p class="problem" role=role()>{problem}</p> })}
            <footer node_ref=footer style:min-height=move || format!("{}px", footer_size.get()[1])>
                <div class="equations" inner_html=equations></div>
                {children.map(|children| children())}
            </footer>
            {leads.then(|| super::voice::voice(outcome))}
        </section>
    }
}
