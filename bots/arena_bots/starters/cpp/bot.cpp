// The protocol: one JSON object per line. Only "hello" and "act" take an answer.
#include <iostream>
#include <string>

#include "json.hpp"
#include "strategy.hpp"

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    const Json message = JsonReader(line).value();
    const std::string& type = message["type"].text;
    // std::endl flushes the answer. Action names hold nothing that JSON must escape.
    if (type == "hello") std::cout << R"({"type":"ready"})" << std::endl;
    if (type == "act") {
      const std::string action = act(message["view"], message["legal"]);
      std::cout << R"({"id":)" << message["id"].integer() << R"(,"action":")" << action << R"("})"
                << std::endl;
    }
  }
}
