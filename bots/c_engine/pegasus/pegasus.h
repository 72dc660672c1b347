// What the Pegasus Depot offers the rest of the engine.

#ifndef IST_PEGASUS_H
#define IST_PEGASUS_H

#include "core/reader.h"

void ist_pegasus_set_up(ist_state *s);
void ist_pegasus_restore(reader *r, json view);

#endif
