use std::sync::mpsc::{self, Receiver};

use super::*;

const CORNER: Square = Square::new(0, 0);

/// An app whose worker has not answered, after a click on the corner.
fn waiting(size: usize) -> (App, Receiver<Job>) {
    let (sender, jobs) = mpsc::channel();
    let mut app = App::new(size, sender);
    app.handle(Control::Click(CORNER));
    assert_eq!(
        (app.awaited, app.survey().placed()),
        (Some(CORNER), &[][..])
    );
    (app, jobs)
}

#[test]
fn a_move_on_an_undecided_square_is_judged_when_the_answer_comes() {
    for (size, placed) in [(5, &[CORNER][..]), (4, &[])] {
        let (mut app, _jobs) = waiting(size);
        app.learn(Diagram::build(size).survey(&[]));
        assert_eq!((app.awaited, app.survey().placed()), (None, placed));
    }
}

#[test]
fn an_answer_about_another_position_is_ignored() {
    let (mut app, _jobs) = waiting(5);
    app.learn(Diagram::build(5).survey(&[Square::new(1, 2)]));
    assert_eq!(
        (app.awaited, app.survey().solutions()),
        (Some(CORNER), None)
    );
}

#[test]
fn undo_restart_and_stop_each_drop_a_waiting_move() {
    for control in [
        Control::Play(Action::Undo),
        Control::Play(Action::Restart),
        Control::Stop,
    ] {
        let (mut app, _jobs) = waiting(32);
        app.handle(control);
        assert_eq!((app.awaited, app.queue.len()), (None, 0));
    }
}
