// Takes the first legal action.
#include <cstdio>
#include <cstring>

int main() {
    static char line[1 << 20], action[100];
    int id = 0;
    while (std::fgets(line, sizeof line, stdin)) {
        if (std::strstr(line, "\"type\":\"hello\"")) {
            std::puts("{\"type\":\"ready\"}");
        } else if (const char* legal = std::strstr(line, "\"legal\":")) {
            std::sscanf(legal, "\"legal\":[\"%99[^\"]", action);
            std::printf("{\"id\":%d,\"action\":\"%s\"}\n", ++id, action);
        }
        std::fflush(stdout);
    }
}
