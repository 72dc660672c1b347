// Plays at random. Its options only change the seed. It is in C so that it starts at once.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t hash(uint32_t value, const char *text) {
    while (*text)
        value = (value ^ (unsigned char)*text++) * 16777619u;
    return value;
}

static void answer(const char *id, char *legal) {
    *strchr(legal, ']') = '\0';
    const char *choice = NULL;
    int seen = 0;
    for (const char *action = strtok(legal, ","); action; action = strtok(NULL, ","))
        if (rand() % ++seen == 0)
            choice = action;
    printf("{\"id\":%d,\"action\":%s}\n", atoi(id), choice);
}

static char *after(char *line, const char *key) { return strstr(line, key) + strlen(key); }

int main(void) {
    char *line = NULL;
    size_t size = 0;
    uint32_t options = 0;
    while (getline(&line, &size, stdin) > 0) {
        if (strstr(line, "\"type\":\"hello\"")) {
            options = hash(0, after(line, "\"options\":"));
            puts("{\"type\":\"ready\"}");
        } else if (strstr(line, "\"type\":\"start\"")) {
            srand(hash(options, after(line, "\"seed\":")));
        } else if (strstr(line, "\"type\":\"act\"")) {
            answer(after(line, "\"id\":"), after(line, "\"legal\":["));
        }
        fflush(stdout);
    }
}
