#include "core/json.h"

#include <string.h>

enum { MAX_DEPTH = 64, MAX_DIGITS = 9 };

static bool is_digit(char c) { return '0' <= c && c <= '9'; }
static bool is_one_of(char c, const char *these) { return c && strchr(these, c); }

static const char *after_space(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

// Each of these returns the end of what starts there, or NULL if that is malformed.

static const char *after_digits(const char *at) {
    if (!is_digit(*at))
        return NULL;
    while (is_digit(*at))
        at++;
    return at;
}

static const char *after_number(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.')
        at = after_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = after_digits(at + 1 + is_one_of(at[1], "+-"));
    return at;
}

static const char *after_escape(const char *at) {
    if (at[1] != 'u')
        return is_one_of(at[1], "\"\\/bfnrt") ? at + 2 : NULL;
    for (int digit = 2; digit < 6; digit++)
        if (!is_one_of(at[digit], "0123456789abcdefABCDEF"))
            return NULL;
    return at + 6;
}

static const char *after_string(const char *at) {
    if (*at++ != '"')
        return NULL;
    while (at && *at != '"') {
        if ((unsigned char)*at < ' ')
            return NULL;
        at = *at == '\\' ? after_escape(at) : at + 1;
    }
    return at ? at + 1 : NULL;
}

static const char *after_word(const char *at, const char *word) {
    return strncmp(at, word, strlen(word)) == 0 ? at + strlen(word) : NULL;
}

static const char *after_value(const char *at, int depth);

static const char *after_member(const char *at, int depth) {
    if (!(at = after_string(at)) || *(at = after_space(at)) != ':')
        return NULL;
    return after_value(after_space(at + 1), depth);
}

static const char *after_container(const char *at, char closer, int depth) {
    if (depth == MAX_DEPTH)
        return NULL;
    if (*(at = after_space(at + 1)) == closer)
        return at + 1;
    while ((at = closer == '}' ? after_member(at, depth + 1) : after_value(at, depth + 1))) {
        if (*(at = after_space(at)) != ',')
            return *at == closer ? at + 1 : NULL;
        at = after_space(at + 1);
    }
    return NULL;
}

static const char *after_value(const char *at, int depth) {
    switch (*at) {
    case '{': return after_container(at, '}', depth);
    case '[': return after_container(at, ']', depth);
    case '"': return after_string(at);
    case 't': return after_word(at, "true");
    case 'f': return after_word(at, "false");
    case 'n': return after_word(at, "null");
    default: return after_number(at);
    }
}

json ist_json_parse(const char *text) {
    json object = after_space(text);
    const char *end = *object == '{' ? after_value(object, 0) : NULL;
    return end && !*after_space(end) ? object : NULL;
}

const char *ist_json_end(json value) { return after_value(value, 0); }

json ist_json_first(json container) {
    if (!container || (*container != '{' && *container != '['))
        return NULL;
    json item = after_space(container + 1);
    return *item == '}' || *item == ']' ? NULL : item;
}

json ist_json_value(json key) { return after_space(after_space(after_string(key)) + 1); }

json ist_json_next(json item) {
    const char *at = after_space(ist_json_end(item));
    if (*at == ':')
        at = after_space(ist_json_end(after_space(at + 1)));
    return *at == ',' ? after_space(at + 1) : NULL;
}

json ist_json_get(json object, const char *key) {
    if (!object || *object != '{')
        return NULL;
    for (json member = ist_json_first(object); member; member = ist_json_next(member))
        if (ist_json_is(member, key))
            return ist_json_value(member);
    return NULL;
}

bool ist_json_is(json value, const char *text) {
    if (!value || *value++ != '"')
        return false;
    while (*text && *value == *text)
        value++, text++;
    return !*text && *value == '"';
}

bool ist_json_int(json value, int *number) {
    if (!value)
        return false;
    const char *digits = value + (*value == '-'), *end = after_digits(digits);
    if (!end || end - digits > MAX_DIGITS || end != ist_json_end(value))
        return false;
    int size = 0;
    while (digits < end)
        size = 10 * size + (*digits++ - '0');
    *number = *value == '-' ? -size : size;
    return true;
}
