/* Preloaded into Redis, it sets the wall clock back by the milliseconds in the file $MS_BACK. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

int gettimeofday(struct timeval *restrict time, void *restrict zone) {
  char ms[24] = {0};
  int file = open(getenv("MS_BACK"), O_RDONLY);
  if (read(file, ms, sizeof ms - 1) < 0) abort();
  close(file);
  /* jemalloc's thread sleeps until a time by this clock, and would spin if that had passed. */
  long long ms_back = gettid() == getpid() ? atoll(ms) : 0;
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  long long us = now.tv_sec * 1000000LL + now.tv_nsec / 1000 - ms_back * 1000;
  *time = (struct timeval){us / 1000000, us % 1000000};
  return 0;
}
