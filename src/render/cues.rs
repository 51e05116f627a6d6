//! Finds the frames at which a scene's timeline happens, with a run if it has conditions, and so its pacing.

use super::lockstep::Lockstep;
use crate::diagnostic::{Diagnostic, ErrorSink, Result, Span};
use crate::limits;
use crate::pacing::{Cue, CueAction, Pacing, TooLong};
use crate::scene::{EntryLength, Scene, TimelineEntry, Trigger, TriggerKind};
use crate::sim::{EntryFrames, known_beforehand};
use crate::source;

impl Scene {
    /// It is worked out when it is first asked for.
    pub(super) fn pacing(&self) -> Result<&Pacing> {
        self.paced.get_or_init(|| pace(self)).as_ref().map_err(Clone::clone)
    }

    /// Answers a question about its pacing. If that has an error, which a render will report, it goes by the frames alone.
    pub(super) fn with_pacing<T>(&self, ask: impl FnOnce(&Pacing) -> T) -> T {
        match self.pacing() {
            Ok(pacing) => ask(pacing),
            Err(_) => ask(&Pacing::plain(self.frames)),
        }
    }
}

fn pace(scene: &Scene) -> Result<Pacing> {
    let entries = || scene.models.iter().flat_map(|model| &model.timeline);
    let Some(last_entry) = entries().last() else { return Ok(Pacing::plain(scene.frames)) };
    let known = if entries().any(TimelineEntry::has_condition) {
        run_for_frames(scene)?
    } else {
        scene.models.iter().map(known_beforehand).collect()
    };
    let mut panels = Vec::new();
    let mut failures = Vec::new();
    for (model, known) in scene.models.iter().zip(known) {
        let cues = model.timeline.iter().zip(known).map(|(entry, frames)| {
            cue_of(entry, frames, scene).unwrap_or_else(|failure| {
                failures.push((&entry.span, failure));
                None
            })
        });
        panels.push(cues.collect::<Vec<_>>());
    }

    // Panels often differ in just this, so an entry need happen in only one of them.
    let cues = entries().zip(panels.iter().flatten());
    let happening: Vec<&Span> = cues.filter(|(_, cue)| cue.is_some()).map(|(entry, _)| &entry.span).collect();
    let mut errors = ErrorSink::default();
    for (span, failure) in failures {
        if !happening.contains(&span) {
            errors.add(failure);
        }
    }
    errors.finish()?;
    Pacing::new(scene.frames, &panels, limits::FRAMES).map_err(|TooLong| {
        let message =
            format!("with its timeline, the figure is past the limit of {} pictures", limits::grouped(limits::FRAMES));
        last_entry.span.error(message).hint("shorten the pauses, raise the `speed`, or lower `fps`").into()
    })
}

/// Runs without drawing until no condition is waited for.
fn run_for_frames(scene: &Scene) -> Result<Vec<Vec<EntryFrames>>> {
    let plain = Pacing::plain(scene.frames);
    let mut panels = Lockstep::new(scene, source::open(scene), &plain, &|| ());
    panels.restart_without_drawing()?;
    let is_waiting = |(entry, frames): (&TimelineEntry, &EntryFrames)| {
        let lacks_end = matches!(entry.length, EntryLength::Until(_)) && frames.last.is_none();
        entry.start.is_some() && (frames.first.is_none() || lacks_end)
    };
    let any_waits = |panels: &Lockstep| {
        let mut sources = scene.models.iter().zip(panels.sources());
        sources.any(|(model, source)| model.timeline.iter().zip(source.timeline_frames()).any(is_waiting))
    };
    while any_waits(&panels) && panels.advance()? {}
    Ok(panels.sources().iter().map(|source| source.timeline_frames().to_vec()).collect())
}

/// Nothing for an entry that is switched off. In a run that was cut short, it is no mistake if one is too.
fn cue_of(entry: &TimelineEntry, known: EntryFrames, scene: &Scene) -> Result<Option<Cue>, Diagnostic> {
    let is_shortened = scene.models[0].is_shortened;
    let Some(start) = &entry.start else { return Ok(None) };
    let Some(frame) = known.first.filter(|frame| *frame <= scene.frames) else {
        return if is_shortened { Ok(None) } else { Err(unreached(start, "happens", scene.frames)) };
    };
    let until = match &entry.length {
        EntryLength::Pause(seconds) => {
            let ticks = (seconds * scene.fps).round().max(if *seconds > 0.0 { 1.0 } else { 0.0 });
            return Ok(Some(Cue { frame, action: CueAction::Pause(ticks as u32) }));
        }
        EntryLength::Frames(count) => (frame + count - 1).min(scene.frames),
        EntryLength::Until(end) => match known.last {
            Some(last) if last < frame => {
                let error = end.span.error(format!("this entry would end before it starts, at frame {frame}"));
                return Err(error.hint("give a later frame, or write `frames` for how many it lasts"));
            }
            Some(last) if last <= scene.frames || is_shortened => last,
            None if is_shortened => scene.frames,
            _ => return Err(unreached(end, "ends", scene.frames)),
        },
    };
    Ok(Some(Cue { frame, action: CueAction::Play { until, speed: entry.speed } }))
}

fn unreached(trigger: &Trigger, verb: &str, frames: u32) -> Diagnostic {
    let (cause, hint) = match trigger.kind {
        TriggerKind::Frame(_) => ("the run is over by then", format!("give a frame up to {frames}, or raise `frames`")),
        TriggerKind::When(_) => {
            ("this holds at no frame", format!("mend the condition, or run for more than {frames} frames"))
        }
    };
    trigger.span.error(format!("this timeline entry never {verb}: {cause}")).hint(hint)
}
