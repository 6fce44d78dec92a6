// Accepts an input that keeps the judge's exact format and limits. It needs pecking on the PATH.
#include <stdlib.h>
#include <sys/wait.h>

enum { ACCEPTED = 42, REJECTED = 43 };

int main(void) {
    int status = system("pecking validate PROBLEM");
    // Any other end is no verdict on the input.
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) return EXIT_FAILURE;
    return WEXITSTATUS(status) == 0 ? ACCEPTED : REJECTED;
}
