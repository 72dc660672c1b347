//! The protocol: one JSON object per line. Only "hello" and "act" take an answer.
mod engine;
mod evaluation;
mod json;
mod options;
mod pruning;
mod search;

use json::Json;
use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut options = options::Options::read(&Json::default())?;
    let actions: Vec<_> = engine::action_names().into_iter().map(pruning::Action::new).collect();
    let (mut start_line, mut start) = (String::new(), Json::default());
    for line in std::io::stdin().lines() {
        let line = line?;
        let message = Json::parse(&line);
        match message["type"].text.as_str() {
            "hello" => {
                options = options::Options::read(&message["options"])?;
                println!(r#"{{"type":"ready"}}"#); // println! flushes
            }
            "start" => {
                let own = engine::rules_version();
                if message["rules"].text != own {
                    eprintln!("Warning: this game's rules version is not the engine's, {own}.");
                }
                (start_line, start) = (line, message);
            }
            "act" => {
                let id = message["id"].integer();
                let is_late = alarm(&start["clock"].text, message["move_ms"].number / 2.0);
                let seed = (start["seed"].integer() + id) as u64;
                let mut effort = search::Effort::default();
                let choice = engine::State::from_request(&start_line, &line, seed)
                    .map(|state| {
                        search::best_action(&state, &options, &actions, &is_late, &mut effort)
                    })
                    .map(|action| actions[action].for_real())
                    .map_err(|error| eprintln!("The engine refused a request: {error}"));
                // The answer is one of `legal`, whatever the engine makes of the request.
                let legal = &message["legal"].items;
                let action = legal.iter().find(|name| choice == Ok(&name.text));
                print!(r#"{{"id":{id},"action":"{}""#, action.unwrap_or(&legal[0]).text);
                let search::Effort { depth, nodes } = effort;
                if depth > 0 {
                    print!(r#","note":"depth {depth}","counters":{{"nodes":{nodes}}}"#);
                }
                println!("}}");
            }
            _ => {}
        }
    }
    Ok(())
}

/// A function that says whether so many milliseconds have passed on this kind of clock.
fn alarm(clock: &str, ms: f64) -> impl Fn() -> bool {
    let (is_cpu, cpu, wall) = (clock == "cpu", engine::cpu_ms(), Instant::now());
    move || ms <= if is_cpu { engine::cpu_ms() - cpu } else { wall.elapsed().as_secs_f64() * 1e3 }
}
