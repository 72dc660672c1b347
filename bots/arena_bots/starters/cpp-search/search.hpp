// A beam search over the bot's own next turns, between which the rivals follow one forecast.
#pragma once
#include <algorithm>
#include <functional>
#include <vector>

#include "pruning.hpp"

// One way to play from the present position.
struct Line {
  ist_state state;
  int first = -1;       // the action that it begins with
  int value = 0;        // of the position after its latest whole turn
  long long score = 0;  // the sum of its turns' gains in value, with later ones discounted
};

using Script = std::vector<int>;  // the rivals' actions in one round

struct Effort {
  int depth = 0;        // the turns searched in full
  long long nodes = 0;  // the actions tried
};

class Search {
 public:
  Effort effort;

  Search(const ist_state& root, const Options& options)
      : root(root), options(options), seat(root.to_move) {}

  int best_action(const std::function<bool()>& is_late) {
    uint16_t actions[IST_MAX_LEGAL];
    if (sensible(root, true, actions) == 1) return actions[0];
    std::vector<Line> beam = {{root}};
    for (int depth = 0; depth < options.depth; depth++) {
      next_beam.clear();
      const Script script = depth > 0 ? forecast() : Script{};
      for (Line& line : beam) {
        if (depth > 0 && is_late()) return beam[0].first;
        if (depth > 0) play_rivals(line.state, script);
        steps_left = STEPS_PER_TURN;
        ist_is_over(&line.state) ? keep(line) : play_on(line);
      }
      beam.swap(next_beam);
      effort.depth++;
      weight = weight * options.patience / 100;
      const auto agrees = [&](const Line& line) { return line.first == beam[0].first; };
      if (std::all_of(beam.begin(), beam.end(), agrees)) break;
    }
    return beam[0].first;
  }

 private:
  static constexpr int STEPS_PER_TURN = 2000;  // past this, a turn branches only at its move
  const ist_state& root;
  const Options& options;
  const int seat;
  std::vector<Line> next_beam;  // the best first
  int weight = 10'000;          // of a gain in the turn that is being searched
  int steps_left = 0;
  ist_state future = root;  // in which the rivals play, and the bot does nothing

  // The rivals' next turns, if each takes what is best for it at once.
  Script forecast() {
    Options greedy = options;
    greedy.width = greedy.depth = 1;
    Script script;
    while (!ist_is_over(&future) && future.active == seat) ist_skip_turn(&future);
    while (!ist_is_over(&future) && future.active != seat) {
      script.push_back(Search(future, greedy).best_action([] { return false; }));
      apply(future, script.back());
    }
    return script;
  }

  // The rivals follow the script for as long as it is legal, and then stand still.
  void play_rivals(ist_state& state, const Script& script) const {
    for (const int action : script) {
      uint16_t legal[IST_MAX_LEGAL], *end = legal + ist_legal(&state, legal);
      if (state.active == seat || std::find(legal, end, action) == end) break;
      apply(state, action);
    }
    while (!ist_is_over(&state) && state.active != seat) ist_skip_turn(&state);
  }

  // Returns the count, which is at least 1. At the root, every detail is searched.
  int sensible(const ist_state& state, bool is_root, uint16_t* actions) const {
    const int count = ist_legal(&state, actions);
    if (count == 1 || state.to_move != seat) return 1;
    const ist_player& me = state.players[seat];
    int kept = 0, detail = -1, best = 0;
    for (int i = 0; i < count; i++) {
      const int action = actions[i], kind = KINDS[action];
      if (kind == NEVER || plays_drawn_card(root.players[seat], action) ||
          (kind == CALL && action != average_call(me)) ||
          (kind == TOP_UP && state.phase != IST_PHASE_ACT) ||
          (kind == RECALL && (state.phase != IST_PHASE_ASSISTANT || me.stack > 0)))
        continue;
      if (kind == AT_ONCE) {
        actions[0] = action;
        return 1;
      } else if (kind == DETAIL && !is_root) {
        ist_state after = state;
        apply(after, action);
        const int value = evaluate(after, seat, options);
        if (detail < 0 || value > best) detail = action, best = value;
      } else {
        actions[kept++] = action;
      }
    }
    if (detail >= 0) actions[kept++] = detail;
    return std::max(kept, 1);
  }

  // Follows every sensible way to finish the line's turn.
  void play_on(const Line& line) {
    uint16_t actions[IST_MAX_LEGAL];
    const bool is_root = line.first < 0, is_move = line.state.phase == IST_PHASE_MOVE;
    const int count = sensible(line.state, is_root, actions);
    for (int i = 0; i < count && (i == 0 || is_root || is_move || steps_left > 0); i++) {
      steps_left--;
      effort.nodes++;
      Line next = line;
      if (is_root) next.first = actions[i];
      apply(next.state, actions[i]);
      const bool is_new_turn = !is_move && next.state.phase == IST_PHASE_MOVE;
      const bool is_done = is_new_turn || next.state.active != seat || ist_is_over(&next.state);
      is_done ? end_turn(next) : play_on(next);
    }
  }

  void end_turn(Line& line) {
    const ist_state& state = line.state;
    // A double move takes no round.
    const int rounds = state.round - root.round + (ist_is_over(&state) || state.active > seat);
    const int value = evaluate(state, seat, options) - options.tempo * rounds;
    line.score += static_cast<long long>(weight) * (value - line.value);
    line.value = value;
    keep(line);
  }

  // Many orders of the same actions end alike. Only the best of them may take room in the beam.
  void keep(const Line& line) {
    const auto is_ahead = [&](const Line& other) { return other.score >= line.score; };
    const auto is_twin = [&](const Line& other) {
      return other.value == line.value &&
             other.state.players[seat].merchant == line.state.players[seat].merchant;
    };
    auto& beam = next_beam;
    const int rank = std::partition_point(beam.begin(), beam.end(), is_ahead) - beam.begin();
    if (rank == options.width || std::any_of(beam.begin(), beam.begin() + rank, is_twin)) return;
    beam.erase(std::remove_if(beam.begin() + rank, beam.end(), is_twin), beam.end());
    beam.insert(beam.begin() + rank, line);
    if (static_cast<int>(beam.size()) > options.width) beam.pop_back();
  }
};
