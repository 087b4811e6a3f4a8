#include "engine/checks/checks.h"
void choose_contracts(Chooser *chooser) {
    (void)chooser;
}
