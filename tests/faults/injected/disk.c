/* Preloaded into the server. Syncs fail while $FAULTS/failing exists, and wait while $FAULTS/slow does. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int fault(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("FAULTS"), name);
    return access(path, F_OK) == 0;
}

int fsync(int fd) {
    while (fault("slow")) usleep(10000);
    if (!fault("failing")) return syscall(SYS_fsync, fd);
    errno = EIO;
    return -1;
}

int fdatasync(int fd) { return fsync(fd); }
