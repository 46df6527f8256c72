/* Preloaded into the bot, this adds SYNC_MS milliseconds to each sync of the disk. */
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) { return usleep(SYNC_MS * 1000), syscall(SYS_fsync, file); }
int fdatasync(int file) { return usleep(SYNC_MS * 1000), syscall(SYS_fdatasync, file); }
