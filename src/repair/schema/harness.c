/* Stands before a schema in C or C++. PECKING_EDITS holds the number of one edit, and the program then runs with it.
   Or it holds the microseconds and the bytes that a run may take, and then the numbers of several edits: the
   program is then forked for each, and this prints what it answered.

   A header would declare names that the source may use for its own, so the library is called by other names. */

#define PECKING_QUOTED(text) #text
#define PECKING_LABEL(prefix, name) __asm__(PECKING_QUOTED(prefix) #name)
#define PECKING_CALL(result, name, parameters) \
    extern result pecking_##name parameters PECKING_LABEL(__USER_LABEL_PREFIX__, name)

PECKING_CALL(char *, getenv, (const char *));
PECKING_CALL(long, strtol, (const char *, char **, int));

static long pecking_edit;

#ifndef _WIN32
/* Linux, macOS and the BSDs agree on these numbers, and on a time as two longs. */
enum { PECKING_ITIMER_PROF = 2, PECKING_SIGKILL = 9, PECKING_SIGALRM = 14, PECKING_SIGPROF = 27 };
/* The multiple of its limit that a run may take by the clock, with a second more, if it sleeps or waits for a core. */
enum { PECKING_CLOCK_FACTOR = 10, PECKING_MILLION = 1000000 };

PECKING_CALL(int, fork, (void));
PECKING_CALL(int, pipe, (int *));
PECKING_CALL(int, dup2, (int, int));
PECKING_CALL(int, close, (int));
PECKING_CALL(int, kill, (int, int));
PECKING_CALL(long, lseek, (int, long, int));
PECKING_CALL(long, read, (int, void *, unsigned long));
PECKING_CALL(int, dprintf, (int, const char *, ...));
PECKING_CALL(int, wait4, (int, int *, int, long *));
PECKING_CALL(int, setitimer, (int, const long *, long *));
PECKING_CALL(unsigned, alarm, (unsigned));
PECKING_CALL(void, _exit, (int));

/* Waits for a run, and prints its line. `answer` has room for twice as much as may be printed, and two bytes more. */
static void pecking_report(int child, int output, char *answer, long max_bytes) {
    long length = 0, more, usage[32], at;
    int status = 0;
    while (length <= max_bytes && (more = pecking_read(output, answer + length, max_bytes + 1 - length)) > 0)
        length += more;
    if (length > max_bytes) pecking_kill(child, PECKING_SIGKILL);
    pecking_wait4(child, &status, 0, usage);
    if (status != 0 || length > max_bytes) {
        pecking_dprintf(1, status == PECKING_SIGPROF || status == PECKING_SIGALRM ? "t\n" : "-\n");
        return;
    }
    for (answer[2 * length] = 0, at = length - 1; at >= 0; at--) {
        answer[2 * at + 1] = "0123456789abcdef"[answer[at] & 15];
        answer[2 * at] = "0123456789abcdef"[answer[at] >> 4 & 15];
    }
    pecking_dprintf(1, "%ld %s\n", (usage[0] + usage[2]) * PECKING_MILLION + (int) usage[1] + (int) usage[3], answer);
}

/* Returns only in the process of an edit. */
static void pecking_serve(long microseconds, char *words) {
    long max_bytes = pecking_strtol(words, &words, 10), timer[4] = {0};
    char *answer = (char *) __builtin_malloc(2 * max_bytes + 2);
    int ends[2], child;
    timer[2] = microseconds / PECKING_MILLION;
    timer[3] = microseconds % PECKING_MILLION;
    while (*words && pecking_pipe(ends) == 0 && pecking_lseek(0, 0, 0) == 0) {
        pecking_edit = pecking_strtol(words, &words, 10);
        if ((child = pecking_fork()) < 0) break;
        if (child == 0) {
            pecking_dup2(ends[1], 1);
            pecking_setitimer(PECKING_ITIMER_PROF, timer, 0);
            pecking_alarm(1 + PECKING_CLOCK_FACTOR * microseconds / PECKING_MILLION);
            return;
        }
        pecking_close(ends[1]);
        pecking_report(child, ends[0], answer, max_bytes);
        pecking_close(ends[0]);
    }
    pecking__exit(0);
}
#endif

__attribute__((constructor(101))) static void pecking_start(void) {
    char *words;
    pecking_edit = pecking_strtol(pecking_getenv("PECKING_EDITS"), &words, 10);
#ifndef _WIN32
    if (*words) pecking_serve(pecking_edit, words);
#endif
}
