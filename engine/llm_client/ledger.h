/* What one build has spent on the model, and what it has learnt about the server. A build is many processes, so they
 * share a small locked file. */
#ifndef HOLDFAST_ENGINE_LLM_CLIENT_LEDGER_H
#define HOLDFAST_ENGINE_LLM_CLIENT_LEDGER_H

#include "common/settings.h"
#include "engine/llm_client/dialect.h"

/* Times are those of http_now. */
typedef struct {
    int64_t tokens;       /* spent, or set aside for requests on their way */
    int64_t waited_ms;    /* time in which at least one process waited for the server */
    int64_t waited_until; /* how far that has been counted */
    int64_t answered_at;
    int64_t quiet_until; /* the server asked for no request before this */
    Dialect dialect;
    char failure[400]; /* why the server is asked no more in this build, or empty */
} Account;

enum { LEDGER_MOST_SEATS = 256 };

typedef struct Ledger Ledger;

/* Never NULL. Where no file can be shared, the process is a build of its own. */
Ledger *ledger_open(const Settings *settings);
void ledger_close(Ledger *ledger);

/* Locks and reads; then writes and unlocks. */
Account *ledger_begin(Ledger *ledger);
void ledger_commit(Ledger *ledger);

/* A request needs one of the build's seats while it runs. Returns its number, or -1 when all are taken. */
int ledger_take_seat(Ledger *ledger);
void ledger_leave_seat(Ledger *ledger, int seat);

/* A script that runs the compiler itself is not known to be one build, so only a stall is passed on, and briefly. */
void ledger_note_stall(Ledger *ledger, bool stalled);
bool ledger_follows_stall(Ledger *ledger);

#endif
