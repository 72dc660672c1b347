// The protocol: one JSON object per line. Only "hello" and "act" take an answer.
#include <chrono>
#include <ctime>
#include <iostream>

#include "json.hpp"
#include "search.hpp"

Options read_options(const Json& json) {
  std::map<std::string, double> given;
  for (const std::string& name : json.keys)
    given[name] = json[name].text.empty() ? json[name].number : NAN;
  const Options options{given};
  if (options.given.empty()) return options;
  throw std::invalid_argument("there is no option " + options.given.begin()->first);
}

double now_ms(bool is_cpu) {
  const auto wall = std::chrono::steady_clock::now().time_since_epoch();
  return is_cpu ? 1e3 * std::clock() / CLOCKS_PER_SEC
                : wall / std::chrono::duration<double, std::milli>(1);
}

// Returns one of the request's `legal`, whatever the engine makes of the request.
std::string act(const std::string& start_line, const std::string& line, const Json& request,
                const Options& options, Effort& effort) {
  const Json start = JsonReader(start_line).value();
  const bool is_cpu = start["clock"].text == "cpu";
  const double deadline = now_ms(is_cpu) + request["move_ms"].number / 2;
  const uint64_t seed = start["seed"].integer() + request["id"].integer();
  std::string choice;
  ist_state state;
  if (const int error = ist_from_request(&state, start_line.c_str(), line.c_str(), seed)) {
    std::cerr << "The engine refused a request: " << ist_error_text(error) << '\n';
  } else {
    const auto is_late = [&] { return now_ms(is_cpu) >= deadline; };
    Search search(state, options);
    choice = ist_action_name(for_real(search.best_action(is_late)));
    effort = search.effort;
  }
  const auto& legal = request["legal"].items;
  for (const Json& action : legal)
    if (action.text == choice) return choice;
  return legal[0].text;
}

int main() try {
  std::ios::sync_with_stdio(false);
  Options options;
  std::string start_line;
  for (std::string line; std::getline(std::cin, line);) {
    const Json message = JsonReader(line).value();
    const std::string& type = message["type"].text;
    if (type == "hello") {
      options = read_options(message["options"]);
      std::cout << R"({"type":"ready"})" << std::endl;  // std::endl flushes
    } else if (type == "start") {
      start_line = line;
      if (!ist_same_rules(line.c_str()))
        std::cerr << "Warning: this game's rules version is not the engine's, " IST_RULES_VERSION
                     ".\n";
    } else if (type == "act") {
      Effort effort;
      const std::string action = act(start_line, line, message, options, effort);
      std::cout << R"({"id":)" << message["id"].integer() << R"(,"action":")" << action << '"';
      if (effort.depth > 0)
        std::cout << R"(,"note":"depth )" << effort.depth << R"(","counters":{"nodes":)"
                  << effort.nodes << '}';
      std::cout << '}' << std::endl;
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
