// Just enough JSON to read the arena's messages, which are always well formed.
#pragma once
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// Any value. The members that do not apply to it are empty, and all are for null.
struct Json {
  double number = 0;  // true is 1
  std::string text;
  std::vector<Json> items;        // of an array, or the values of an object
  std::vector<std::string> keys;  // of an object

  long long integer() const { return static_cast<long long>(number); }

  // A missing key reads as null.
  const Json& operator[](std::string_view key) const {
    static const Json null;
    for (size_t i = 0; i < keys.size(); i++)
      if (keys[i] == key) return items[i];
    return null;
  }
};

class JsonReader {
 public:
  // The line must outlive the reader.
  explicit JsonReader(const std::string& line) : at(line.c_str()) {}

  Json value() {
    Json json;
    if (take("{")) {
      for (; !take("}"); take(",")) {
        json.keys.push_back(value().text);
        if (!take(":")) fail();
        json.items.push_back(value());
      }
    } else if (take("[")) {
      for (; !take("]"); take(",")) json.items.push_back(value());
    } else if (take("\"")) {
      while (*at != '"') character(json.text);
      at++;
    } else if (take("true")) {
      json.number = 1;
    } else if (!take("false") && !take("null")) {
      json.number = number();
    }
    return json;
  }

 private:
  const char* at;

  [[noreturn]] void fail() const { throw std::runtime_error("bad JSON at: " + std::string(at)); }

  bool take(const char* token) {
    at += std::strspn(at, " \t\r\n");
    if (std::strncmp(at, token, std::strlen(token)) != 0) return false;
    at += std::strlen(token);
    return true;
  }

  double number() {
    char* end;
    const double found = std::strtod(at, &end);
    if (end == at) fail();
    at = end;
    return found;
  }

  // The arena sends UTF-8, and uses \u for control characters alone.
  void character(std::string& text) {
    static constexpr std::string_view written = "\"\\/bfnrt", meant = "\"\\/\b\f\n\r\t";
    if (*at == '\0') fail();
    if (*at != '\\') {
      text += *at++;
    } else if (const size_t escape = written.find(at[1]); escape != written.npos) {
      text += meant[escape];
      at += 2;
    } else if (at[1] == 'u' && std::strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
      const int code = std::stoi(std::string(at + 2, 4), nullptr, 16);
      text += code < 0x80 ? static_cast<char>(code) : '?';
      at += 6;
    } else {
      fail();
    }
  }
};
