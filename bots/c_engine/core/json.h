// Reads JSON where it lies. A value is a pointer to its first character, and NULL is a missing one.

#ifndef IST_CORE_JSON_H
#define IST_CORE_JSON_H

#include "istanbul.h"

typedef const char *json;

// The object that is the whole of this text, or NULL. The other functions trust its syntax.
json ist_json_parse(const char *text);

json ist_json_get(json object, const char *key);

// The items of an array, or the keys of an object. Both give NULL after the last.
json ist_json_first(json container);
json ist_json_next(json item);

json ist_json_value(json key);
const char *ist_json_end(json value);

// Whether it is this string, written with no escapes.
bool ist_json_is(json value, const char *text);

// Whether it is a whole number of up to nine digits, and so was stored.
bool ist_json_int(json value, int *number);

#endif
