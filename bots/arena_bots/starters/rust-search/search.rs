//! A beam search over the bot's own next turns, between which the rivals follow one forecast.
use crate::engine::{Choice, State, PHASE_MOVE};
use crate::pruning::{Action, Kind};
use crate::{evaluation::evaluate, options::Options};

const STEPS_PER_TURN: i32 = 2000; // past this, a turn branches only at its move

/// One way to play from the present position.
#[derive(Clone)]
struct Line {
    state: State,
    first: Option<usize>, // the action that it begins with
    value: i32,           // of the position after its latest whole turn
    score: i64,           // the sum of its turns' gains in value, with later ones discounted
}

#[derive(Default)]
pub struct Effort {
    pub depth: u32, // the turns searched in full
    pub nodes: u64, // the actions tried
}

struct Search<'a> {
    root: &'a State,
    options: &'a Options,
    actions: &'a [Action],
    next_beam: Vec<Line>, // the best first
    weight: i32,          // of a gain in the turn that is being searched
    steps_left: i32,
    effort: &'a mut Effort,
}

pub fn best_action(
    root: &State,
    options: &Options,
    actions: &[Action],
    is_late: &dyn Fn() -> bool,
    effort: &mut Effort,
) -> usize {
    let mut search =
        Search { root, options, actions, next_beam: vec![], weight: 10_000, steps_left: 0, effort };
    if let [only] = search.sensible(root, true)[..] {
        return only.action();
    }
    let mut beam = vec![Line { state: root.clone(), first: None, value: 0, score: 0 }];
    let mut future = root.clone(); // in which the rivals play, and the bot does nothing
    'turns: for depth in 0..options.depth {
        let script = if depth > 0 { search.forecast(&mut future) } else { vec![] };
        for line in &mut beam {
            if depth > 0 {
                if is_late() {
                    break 'turns;
                }
                search.play_rivals(&mut line.state, &script);
            }
            search.steps_left = STEPS_PER_TURN;
            search.play_on(line);
        }
        beam = std::mem::take(&mut search.next_beam);
        search.effort.depth += 1;
        search.weight = search.weight * options.patience / 100;
        if beam.iter().all(|line| line.first == beam[0].first) {
            break;
        }
    }
    beam[0].first.unwrap_or_default()
}

impl Search<'_> {
    /// The rivals' next turns, if each takes what is best for it at once.
    fn forecast(&self, future: &mut State) -> Vec<usize> {
        let (greedy, mut script) = (Options { width: 1, depth: 1, ..*self.options }, vec![]);
        while !future.is_over() && future.active == self.root.to_move {
            future.skip_turn();
        }
        while !future.is_over() && future.active != self.root.to_move {
            let action =
                best_action(future, &greedy, self.actions, &|| false, &mut Effort::default());
            *future = self.after(future, action).expect("a legal action");
            script.push(action);
        }
        script
    }

    /// The rivals follow the script for as long as it is legal, and then stand still.
    fn play_rivals(&self, state: &mut State, script: &[usize]) {
        for &action in script {
            match self.after(state, action) {
                Some(next) if state.active != self.root.to_move => *state = next,
                _ => break,
            }
        }
        while !state.is_over() && state.active != self.root.to_move {
            state.skip_turn();
        }
    }

    fn after(&self, state: &State, action: usize) -> Option<State> {
        let choice = state.legal().find(|choice| choice.action() == action)?;
        Some(choice.play(self.actions[action].roll))
    }

    /// At least one, unless the game is over. At the root, every detail is searched.
    fn sensible<'s>(&self, state: &'s State, is_root: bool) -> Vec<Choice<'s>> {
        let (seat, mut legal) = (self.root.to_move, state.legal().collect::<Vec<_>>());
        if legal.len() > 1 && state.to_move == seat {
            let of = |choice: &Choice| &self.actions[choice.action()];
            let first = legal[0];
            legal.retain(|choice| of(choice).is_timely(state, &self.root.players[seat as usize]));
            if let Some(&choice) = legal.iter().find(|choice| of(choice).kind == Kind::AtOnce) {
                return vec![choice];
            }
            let is_detail = |choice: &Choice| !is_root && of(choice).kind == Kind::Detail;
            let loss =
                |choice: &Choice| -evaluate(&choice.play(of(choice).roll), seat, self.options);
            let best = legal.iter().copied().filter(is_detail).min_by_key(loss);
            legal.retain(|choice| !is_detail(choice));
            legal.extend(best.or_else(|| legal.is_empty().then_some(first)));
        } else {
            legal.truncate(1);
        }
        legal
    }

    /// Follows every sensible way to finish the line's turn.
    fn play_on(&mut self, line: &Line) {
        if line.state.is_over() {
            return self.keep(line.clone());
        }
        let (is_root, is_move) = (line.first.is_none(), line.state.phase == PHASE_MOVE);
        for choice in self.sensible(&line.state, is_root) {
            self.steps_left -= 1;
            self.effort.nodes += 1;
            let state = choice.play(self.actions[choice.action()].roll);
            let is_new_turn = !is_move && state.phase == PHASE_MOVE;
            let is_done = is_new_turn || state.active != self.root.to_move || state.is_over();
            let first = if is_root { Some(choice.action()) } else { line.first };
            let next = Line { state, first, ..*line };
            if is_done {
                self.end_turn(next)
            } else {
                self.play_on(&next)
            }
            if self.steps_left <= 0 && !is_root && !is_move {
                break;
            }
        }
    }

    fn end_turn(&mut self, mut line: Line) {
        let (state, seat) = (&line.state, self.root.to_move);
        // A double move takes no round.
        let rounds =
            state.round - self.root.round + i32::from(state.is_over() || state.active > seat);
        let value = evaluate(state, seat, self.options) - self.options.tempo * rounds;
        line.score += i64::from(self.weight) * i64::from(value - line.value);
        self.keep(Line { value, ..line });
    }

    /// Many orders of the same actions end alike. Only the best of them may take room in the beam.
    fn keep(&mut self, line: Line) {
        let (beam, seat) = (&mut self.next_beam, usize::from(self.root.to_move));
        let (rank, width) =
            (beam.partition_point(|other| other.score >= line.score), self.options.width as usize);
        let end = |line: &Line| (line.value, line.state.players[seat].merchant);
        if rank < width && !beam[..rank].iter().any(|other| end(other) == end(&line)) {
            beam.retain(|other| end(other) != end(&line));
            beam.insert(rank, line);
            beam.truncate(width);
        }
    }
}
